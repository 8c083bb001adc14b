"""One line on each ball, for the scorebook."""

from cricket_engine.games.cricket_the_game.rules.board import OVER_THE_ROPE, PLACE_NAMES, SECTORS, ZONES
from cricket_engine.games.cricket_the_game.rules.match_rules import Rules
from cricket_engine.games.cricket_the_game.rules.state import Ball, PublicState

_STRUCK = {
    "glance": {"defensive": "glanced", "aggressive": "hooked"},
    "pull": {"defensive": "worked", "aggressive": "pulled"},
    "drive": {"defensive": "pushed", "aggressive": "driven"},
    "cover": {"defensive": "eased", "aggressive": "lashed"},
    "cut": {"defensive": "dabbed", "aggressive": "cut"},
}
_NOT_STRUCK = {"block": "blocked", "miss": "past the bat", "bad-miss": "beats him all ends up", "wide": "called wide"}
_PLACES = {sector: {zone: f"{sector}-{zone}" for zone in ZONES} for sector in SECTORS}
_OFF_THE_BAT = ("strike", "block")
_RUNS = ("no run", "one run", "two runs", "three runs", "four runs", "five runs")


def describe(rules: Rules, table: PublicState, ball: Ball) -> str:
    delivery = rules.kit.deliveries[ball.delivery].name_for(ball.style)
    no_ball = "no-ball" in ball.effects
    reviewed = to_hand = False
    for attempt in ball.attempts:
        reviewed = reviewed or attempt.purpose == "The review"
        to_hand = to_hand or attempt.purpose.endswith("catch")
    what = _shot(ball) if ball.contact == "strike" else _no_shot(ball, no_ball, to_hand)
    line = f"{'No-ball. ' if no_ball else ''}{delivery}, {what}"
    if ball.dismissal:
        by = f" by {rules.fielder(table, ball.fielder).name}" if ball.fielder else ""
        taken, batter = f"{_runs(ball)}, then " if ball.runs else "", rules.batter(table, ball.batter).name
        return f"{line}: {taken}{batter} is {ball.dismissal}{by}{' after a review' * reviewed}!"
    if ball.boundary:
        return f"{line}: {'six' if ball.boundary == 6 else 'four'}!"
    if reviewed:
        line += ", not out on review"
    elif to_hand:
        line += ", not held"
    if ball.contact == "wide" and not ball.runs:
        return f"{line}."
    return f"{line}: {_runs(ball)}{', well run' if ball.ran_extra and ball.contact in _OFF_THE_BAT else ''}."


def _runs(ball: Ball) -> str:
    if ball.contact in _OFF_THE_BAT or not ball.runs:
        return _RUNS[ball.runs]
    if ball.contact == "wide" and "no-ball" not in ball.effects:
        return f"{_RUNS[ball.runs]} more"
    return f"{_RUNS[ball.runs].split()[0]} {'leg ' * ('leg-bye' in ball.effects)}bye{'s' * (ball.runs > 1)}"


def _no_shot(ball: Ball, no_ball: bool, to_hand: bool) -> str:
    if ball.dismissal == "caught" or to_hand:
        return "edged"
    return _NOT_STRUCK["miss" if no_ball and ball.contact == "wide" else ball.contact]


def _shot(ball: Ball) -> str:
    verb = _STRUCK[ball.stroke][ball.stance]
    if ball.stopped == OVER_THE_ROPE:
        return f"{verb} {'over' if ball.landed == OVER_THE_ROPE else 'past'} {PLACE_NAMES[f'{ball.stroke}-4']}"
    place = _PLACES[ball.stroke][ball.stopped]
    return f"{verb} {'to' if place in ball.field else 'towards'} {PLACE_NAMES[place]}"
