"""The order of play: what is asked next, and what each answer does."""

from collections.abc import Callable
from typing import Any

from cricket_engine.games.stumped.rules import changes, companion, events, innings, orders, selection
from cricket_engine.games.stumped.rules.ball import bowl
from cricket_engine.games.stumped.rules.bowling import give_ball
from cricket_engine.games.stumped.rules.clock import out_of_time
from cricket_engine.games.stumped.rules.match_rules import Rules
from cricket_engine.games.stumped.rules.state import Step, StumpedState, tell
from cricket_engine.play.decisions import Choose, Decision
from cricket_engine.play.events import Log
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.result import describe

QUESTIONS: dict[Step, Callable[[Rules, StumpedState, str, int], Decision | None]] = {
    "eleven": selection.ask_eleven,
    "keeper": selection.ask_keeper,
    "fielders": selection.ask_fielders,
    "substitutes": selection.ask_substitutes,
    "coin": selection.ask_coin,
    "toss": selection.ask_toss,
    "follow_on": innings.ask_follow_on,
    "replace": changes.ask_replace,
    "catcher": changes.ask_catcher,
    "pitch": events.ask_card,
    "event": events.ask_card,
    "rain": events.ask_card,
    "injury": events.ask_card,
}
ANSWERS: dict[str, Callable[[Rules, StumpedState, int, Any, Log], None]] = {
    "eleven": selection.name_eleven,
    "keeper": selection.name_keeper,
    "fielders": selection.place_fielders,
    "substitutes": selection.name_substitutes,
    "coin": selection.toss_coin,
    "toss": selection.elect,
    "follow_on": innings.follow_on,
    "batter": changes.bring_on,
    "bowler": changes.bring_on,
    "replace": changes.replace_player,
    "catcher": changes.credit_catch,
    "bowl": orders.order_bowlers,
    "face": orders.order_batters,
    "draw": companion.play_draw,
    "pitch": events.set_pitch,
    "event": events.check_event,
    "rain": events.rain_on,
    "injury": events.injure,
}


def opening_steps(rules: Rules) -> list[tuple[Step, int]]:
    """The pitch comes first, so that captains can pick for it."""
    wanted: dict[Step, bool] = {
        "eleven": True,
        "keeper": True,
        "fielders": rules.place_fielders,
        "substitutes": rules.impact_player,
    }
    pitch: list[tuple[Step, int]] = [("pitch", 0)] if rules.pitch else []
    return [*pitch, *((step, seat) for seat in (0, 1) for step in wanted if wanted[step]), ("coin", 0), ("innings", 0)]


def answer(rules: Rules, state: StumpedState, decision: Decision, move: Any, log: Log) -> None:
    kind, seat = decision.kind, decision.seat
    # Most moves only lead to the next order or the next ball, with nothing else to look at.
    if kind == "field":
        orders.order_bowlers(rules, state, seat, move, log)
        if not state.intent_stands:
            state.asked = orders.ask_batting_side(rules, state, 1 - seat)
            return
    elif kind == "intent":
        orders.order_batters(rules, state, seat, move, log)
        if state.intent_stands and not rules.companion:
            bowl(rules, state, state.record.innings[-1], log)
    elif kind == "bowler" and rules.tactics and not (state.field_stands or state.lineups[seat].substitutes):
        give_ball(rules, state, seat, move, log)
        state.asked = orders.ask_bowling_side(rules, state, seat)
        return
    else:
        ANSWERS[kind](rules, state, seat, move, log)
    carry_on(rules, state, log)


def carry_on(rules: Rules, state: StumpedState, log: Log) -> None:
    """Play on to the next question that has more than one answer, or to the result."""
    record = state.record
    while record.result is None:
        asked = _settle_step(rules, state, log) if state.steps else _play(rules, state, record.innings[-1], log)
        if asked is None:
            continue
        if len(asked.options) > 1:
            state.asked = asked
            return
        ANSWERS[asked.kind](rules, state, asked.seat, asked.default, log)
    state.asked = None
    if log is not None:
        tell(log, "result", f"{describe(record)}.")


def _settle_step(rules: Rules, state: StumpedState, log: Log) -> Decision | None:
    step, seat = state.steps.pop(0)
    if step == "innings":
        innings.next_step(rules, state, log)
        return None
    if step == "event" and _match_is_over(rules, state):
        return None
    return QUESTIONS[step](rules, state, step, seat)


def _match_is_over(rules: Rules, state: StumpedState) -> bool:
    played = state.record.innings
    return out_of_time(rules, state) or (
        changes.has_ended(state, played[-1]) and len(played) == (2 if rules.overs else 4)
    )


def _play(rules: Rules, state: StumpedState, current: Innings, log: Log) -> Decision | None:
    crease, batting, tally = state.crease, current.side, current.tally
    # Not `closed`, which counts a batter who retired hurt as gone: he may yet come back.
    over = tally.balls == current.ball_limit if rules.overs else current.declared or out_of_time(rules, state)
    if over or (current.target is not None and tally.runs >= current.target):
        innings.close(rules, state, current, log)
    elif not (crease.striker and crease.non_striker):
        if options := changes.batter_options(state, current):
            return Choose(batting, "batter", options, options[0])
        innings.close(rules, state, current, log)
    elif not crease.bowler:
        return changes.ask_bowler(rules, state, current)
    elif not state.field_stands:
        return orders.ask_bowling_side(rules, state, 1 - batting)
    elif not state.intent_stands:
        return orders.ask_batting_side(rules, state, batting)
    elif rules.companion:
        return companion.ask_draw(rules, state, batting)
    else:
        bowl(rules, state, current, log)
    return None
