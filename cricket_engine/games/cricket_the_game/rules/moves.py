"""Every question that the game asks, and what its answer does."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, Literal

from cricket_engine.charts.selection import ELEVEN
from cricket_engine.games.cricket_the_game.rules import ball, innings
from cricket_engine.games.cricket_the_game.rules.board import (
    DEEP_PLACES,
    FIELDERS,
    PLACE_NAMES,
    PLACES,
    SECTORS,
    Sector,
)
from cricket_engine.games.cricket_the_game.rules.components import (
    DELIVERIES,
    MOST_CONFIDENCE,
    STANCES,
    Delivery,
    Stance,
)
from cricket_engine.games.cricket_the_game.rules.dead_ball import score
from cricket_engine.games.cricket_the_game.rules.kit import PASS, Kit
from cricket_engine.games.cricket_the_game.rules.match_rules import OPPONENT, PERSON, Play, Rules
from cricket_engine.games.cricket_the_game.rules.skills import both_qualify
from cricket_engine.games.cricket_the_game.rules.state import Ball, GameState, PublicState
from cricket_engine.play.decisions import Choose, Decision, Move, Quota, Select
from cricket_engine.play.events import EVERYONE, Event

EXPRESS: Final = "express"
STROKES: dict[str, tuple[Sector, Stance]] = {
    f"{sector}:{stance}": (sector, stance) for stance in STANCES for sector in SECTORS
}
AGGRESSIVE_FROM = 2  # R30, R31
_TURNS = len(SECTORS)
_STROKE_MOVES = tuple(STROKES)
_STROKES_BY_STANCE = {stance: [move for move in STROKES if STROKES[move][1] == stance] for stance in STANCES}
# The options, then the default.
_FIXED = {
    "toss": (("bat", "field"), "bat"),
    "express": (("agree", "refuse"), "refuse"),
    "run": (("run", "stay"), "stay"),
    "review": (("review", "accept"), "review"),
}


def stance_by_confidence(confidence: int) -> Stance:
    return "aggressive" if confidence >= AGGRESSIVE_FROM else "defensive"


def _default_stroke(confidence: int, turn: int) -> str:
    return _STROKES_BY_STANCE[stance_by_confidence(confidence)][turn * 2 % _TURNS]


# These are asked on every ball, so they are made once: by seat, for a stroke by Confidence, and then by turn.
_DELIVERY_QUESTIONS = [[Choose(seat, "delivery", DELIVERIES, default) for default in DELIVERIES] for seat in (0, 1)]
_STROKE_QUESTIONS = [
    [
        [Choose(seat, "stroke", _STROKE_MOVES, _default_stroke(confidence, turn)) for turn in range(_TURNS)]
        for confidence in range(MOST_CONFIDENCE + 1)
    ]
    for seat in (0, 1)
]


def usual_eleven(rules: Rules, table: PublicState, seat: int) -> list[str]:
    """All but one of the two tail-end bowlers: the one with fewer stars, counting a pitch that suits him as one."""
    suited = "spin" if table.pitch == "dusty" else "pace"
    tail = [card for card in rules.cards[seat].values() if card.tail]
    left_out = min(tail, key=lambda card: (card.bowling_stars + (card.kind == suited), card.kind == suited))
    return [player for player in rules.cards[seat] if player != left_out.id]


def question(rules: Rules, state: GameState) -> Decision:
    table, crease = state.table, state.crease
    seat, phase = table.seat, table.phase
    if phase == "delivery" or phase == "stroke":
        entries = state.record.innings[-1].entries
        # A default that never changed would soon be read.
        turn = (len(entries) * 3 + table.meter) % _TURNS
        if phase == "delivery":
            decision = _DELIVERY_QUESTIONS[seat][turn]
        else:
            decision = _STROKE_QUESTIONS[seat][table.confidence[crease.striker]][turn]
        begun = crease.ball or (entries and entries[-1].over == crease.over)  # a wide begins an over too
        if not begun and rules.express and seat not in table.express_asked:
            return Choose(seat, phase, (*decision.options, EXPRESS), decision.default)
        return decision
    if phase in _FIXED:
        options, default = _FIXED[phase]
        return Choose(seat, phase, options, default)
    if phase == "skill":
        theirs = rules.picks_their_skill and seat == OPPONENT
        if theirs and both_qualify(rules.kit, _in_play(table), table.skill, table.skills):
            return Choose(PERSON, "their-skill", (table.skill, "bounce"), table.skill)  # R46, A28
        return Choose(seat, phase, (table.skill, PASS), table.skill)
    if phase == "batter":
        return Choose(seat, phase, tuple(crease.waiting), crease.waiting[0])
    return _OTHER_QUESTIONS[phase](rules, state)


def _bowler_question(rules: Rules, state: GameState) -> Decision:
    table, bowlers = state.table, innings.available_bowlers(rules, state)
    if rules.picks_their_bowler and table.seat == OPPONENT:
        due = innings.bowlers_due(rules, table, state.crease.over, bowlers)
        if len(due) > 1:
            return Choose(PERSON, "their-bowler", due, due[0])  # R24
    return Choose(table.seat, "bowler", bowlers, min(reversed(bowlers), key=table.bowled.__getitem__))


def _field_question(rules: Rules, state: GameState) -> Decision:
    table, style = state.table, rules.style(state.table, state.crease.bowler)
    default = table.fields_set.get(style) or rules.kit.fields[rules.format, style, "heads"]
    deep = Quota("fielders in the deep", DEEP_PLACES, 0, rules.kit.formats[rules.format].most_deep)
    return Select(table.seat, "field", PLACES, list(default), FIELDERS, FIELDERS, quotas=(deep,))


def _eleven_question(rules: Rules, state: GameState) -> Decision:
    seat, cards = state.table.seat, rules.cards[state.table.seat]
    leaders = Quota(
        "captain and keeper", [card.id for card in cards.values() if card.kind in ("captain", "keeper")], 2, 2
    )
    return Select(seat, "eleven", list(cards), usual_eleven(rules, state.table, seat), ELEVEN, ELEVEN, True, (leaders,))


def _gamble_question(rules: Rules, state: GameState) -> Decision:
    return Choose(state.table.seat, "gamble", *_gambles_on(rules.kit, _in_play(state.table).card))


@lru_cache(maxsize=256)
def _gambles_on(kit: Kit, card: str) -> tuple[tuple[str, ...], str]:
    """The options and the default. Nobody can pass up one that risks nothing."""
    options = tuple(row.gamble for row in kit.offers[card])
    free = [row.gamble for row in kit.offers[card] if row.forfeit == "none"]
    return (options, free[0]) if free else ((*options, PASS), PASS)


_OTHER_QUESTIONS = {
    "bowler": _bowler_question,
    "field": _field_question,
    "eleven": _eleven_question,
    "gamble": _gamble_question,
}


def answer(play: Play, move: Move) -> None:
    table = play.table
    _ANSWERS[table.phase](play, move)
    while table.express:
        _ANSWERS[table.phase](play, _express_move(play))


def _express_move(play: Play) -> Move:
    """Random picks, the stance that Confidence gives, and no cards, reviews or extra runs."""
    phase = play.table.phase
    if phase == "delivery":
        return play.dice.choice(DELIVERIES)
    if phase == "stroke":
        return play.dice.choice(_STROKES_BY_STANCE[stance_by_confidence(play.table.confidence[play.crease.striker])])
    return {"skill": PASS, "review": "accept"}.get(phase) or question(play.rules, play.state).default


def _in_play(table: PublicState) -> Ball:
    assert table.ball is not None
    return table.ball


def _eleven(play: Play, eleven: list[str]) -> None:
    innings.name_eleven(play, play.table.seat, eleven)
    innings.begin(play)


def _batter(play: Play, player: str) -> None:
    innings.send_in(play, player)
    innings.carry_on(play)


def _field(play: Play, places: list[str]) -> None:
    table = play.table
    table.field = table.fields_set[play.rules.style(table, play.crease.bowler)] = tuple(places)
    if play.log is not None:
        text = f"The field: {', '.join(PLACE_NAMES[place] for place in places)}."
        play.log.append(Event(EVERYONE, "field", text, {"places": places}))
    play.ask(table.seat, "delivery")


def _delivery(play: Play, delivery: Delivery | Literal["express"]) -> None:
    if delivery == EXPRESS:
        return _propose_express(play)
    play.state.picked = delivery
    return play.ask(play.table.batting, "stroke")


def _stroke(play: Play, move: str) -> None:
    if move == EXPRESS:
        return _propose_express(play)
    sector, stance = STROKES[move]
    return ball.bowl(play, sector, stance)


def _propose_express(play: Play) -> None:
    seat = play.table.seat
    play.table.express_asked.append(seat)
    play.say("express", f"{play.rules.team_names[seat]} propose Express Play for this over.")
    play.ask(1 - seat, "express")


def _express(play: Play, move: str) -> None:
    table = play.table
    table.express = move == "agree"
    play.say("express", f"{play.rules.team_names[table.seat]} {move}.")
    if table.express or play.state.picked is None:
        play.ask(1 - table.batting, "delivery")
    else:
        play.ask(table.batting, "stroke")


def _run(play: Play, move: str) -> None:
    (ball.run_again if move == "run" else score)(play, _in_play(play.table))


_ANSWERS: dict[str, Callable[[Play, Any], None]] = {
    "eleven": _eleven,
    "toss": lambda play, move: innings.elect(play, move == "bat"),
    "batter": _batter,
    "bowler": innings.give_the_ball,
    "field": _field,
    "delivery": _delivery,
    "stroke": _stroke,
    "express": _express,
    "gamble": lambda play, move: ball.gamble(play, _in_play(play.table), move),
    "skill": lambda play, move: ball.answer_skill(play, _in_play(play.table), move == play.table.skill),
    "run": _run,
    "review": lambda play, move: ball.answer_review(play, _in_play(play.table), move == "review"),
}
