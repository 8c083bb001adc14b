"""A ball in words: one line for the scorebook, and step by step for the table."""

from cricket_engine.games.runs_on_the_board.rules.ball import BallInPlay
from cricket_engine.games.runs_on_the_board.rules.board import LINES, line_name, sector_of
from cricket_engine.games.runs_on_the_board.rules.components import Components
from cricket_engine.games.runs_on_the_board.rules.state import Ball, Step

_WHERE = {
    "behind": "behind the wicket",
    "point": "towards point",
    "cover": "into the covers",
    "straight": "down the ground",
    "midwicket": "towards midwicket",
    "square-leg": "behind square leg",
}
_RUNS = ("no run", "one run", "two runs", "three runs", "four runs", "five runs", "six runs")
_WICKETS = {"bowled": "OUT, bowled", "lbw": "OUT, lbw", "caught": "OUT, caught", "run out": "RUN OUT"}

# By a step's first two parts: a phrase for the commentary, and a sentence for the table.
_STEPS = {
    ("pace", "snick"): ("snicked", "Wrong colour to a fast bowler: always a snick."),
    ("spin", "air"): ("spun up into the air", "A spinner's red ball goes in the air."),
    ("wrong-colour", "bowled"): ("through the gate", "Wrong colour: it hits the stumps."),
    ("wrong-colour", "appeal"): ("struck on the pad", "Wrong colour: on the pad, and an appeal for lbw."),
    ("wrong-colour", "snick"): ("snicked", "Wrong colour: a snick."),
    ("wrong-colour", "miss"): ("beaten", "Wrong colour: a play and a miss."),
    ("wrong-colour", "mishit"): ("mistimed", "Wrong colour: a mishit."),
    ("wrong-colour", "wide"): ("out of reach", "Wrong colour, but it is a wide. The cards are replaced."),
    ("wrong-colour", "no-ball"): ("overstepped", "Wrong colour, but it is a no-ball. A free hit follows."),
    ("snick", "keeper"): ("through to the keeper", "Line {die} is the keeper's: an appeal for caught behind."),
    ("snick", "slip"): ("to slip", "Line {die}: it carries to a slip."),
    ("slip", "yes"): ("", "The slip holds it."),
    ("slip", "no"): ("put down", "The slip puts it down."),
    ("line", "gap"): ("{where}", "{line}: into the gap."),
    ("line", "cut-off"): ("{where}, cut off", "{line}: cut off from the next line."),
    ("line", "stopped"): ("{where}, to a fielder", "{line}: straight to a fielder."),
    ("line", "caught"): ("in the air {where}", "{line}: in the air, with a fielder under it."),
    ("run-out", "yes"): ("the throw hits", "They set off, and the throw hits."),
    ("run-out", "no"): ("sent back just in time", "They set off, but the throw misses."),
    ("free-hit", "not-out"): ("but it is a free hit", "Not out: it is a free hit."),
    ("batter-stars", "yes"): ("but class gets the batter out of it", "The batter's stars save the wicket."),
    ("batter-stars", "no"): ("", "The batter's stars are no help."),
    ("bowler-stars", "yes"): ("but never quite timed", "The bowler's stars hold it to a single."),
    ("bowler-stars", "no"): ("", "The bowler's stars cannot save the boundary."),
    ("bonus", "reprieve"): ("but a reprieve", "{card}: the batter stays in."),
    ("bonus", "dropped-catch"): ("dropped", "{card}: it goes down."),
    ("bonus", "review"): ("reviewed", "{card}: the umpire turns another card."),
    ("bonus", "overthrow"): ("overthrows", "{card}: the return is wild, and they run again."),
    ("bonus", "stolen-single"): ("they steal a run", "{card}: they scamper through."),
    ("bonus", "blinder"): ("a blinder", "{card}: held from the next line."),
    ("bonus", "direct-hit"): ("a direct hit", "{card}: the stumps are down."),
    ("bonus", "second-appeal"): ("they ask again", "{card}: the umpire turns another card."),
    ("bonus", "moved-fielder"): ("", "{card}: the field changed as the stroke was played."),
    ("bonus", "diving-stop"): ("a diving stop", "{card}: pulled back from the rope."),
}


# Each step's phrase as it is joined on, by the step's first two parts and then the ball's line.
_PHRASES: dict[str, dict[str, list[str]]] = {kind: {} for kind, _ in _STEPS}
for (_kind, _outcome), (_phrase, _) in _STEPS.items():
    _PHRASES[_kind][_outcome] = [
        _phrase and f", {_phrase.format(where=_WHERE[sector_of(line)])}" for line in range(LINES)
    ]


def commentary(ball: BallInPlay, call: str) -> str:
    story = ""
    for kind, outcome, _ in ball.steps:
        if kind == "verdict":
            story += ", given" if outcome in ball.components.given_out else ", not given"
        else:
            story += _PHRASES[kind][outcome][ball.line or 0]
    return f"{ball.delivery.name}, {ball.stroke.name.lower()}{story}: {call}."


def call_of(ball: BallInPlay) -> str:
    if ball.wicket:
        return _WICKETS[ball.wicket]
    if ball.boundary:
        return "SIX" if ball.runs == 6 else "FOUR"
    if ball.wides or ball.no_balls:
        return "wide" if ball.wides else "no-ball"
    if ball.byes or ball.leg_byes:
        return "one bye" if ball.byes else "one leg bye"
    return _RUNS[ball.runs]


def explain(step: Step, ball: Ball, components: Components) -> str:
    kind, outcome, die = step
    card = components.names.get(outcome)
    if kind == "verdict":
        return f"{'Out' if outcome in components.given_out else 'Not out'}. {card}."
    return _STEPS[kind, outcome][1].format(die=die, card=card, line=line_name(ball.line or 0).capitalize())
