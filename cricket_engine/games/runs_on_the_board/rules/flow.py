"""The order of play. Each function makes one move and carries on to the next real decision."""

from collections.abc import Sequence

from cricket_engine.games.runs_on_the_board.rules.attack import available_bowlers, next_in_the_attack
from cricket_engine.games.runs_on_the_board.rules.ball import BallInPlay
from cricket_engine.games.runs_on_the_board.rules.board import direction
from cricket_engine.games.runs_on_the_board.rules.commentary import call_of, commentary
from cricket_engine.games.runs_on_the_board.rules.components import stack_of
from cricket_engine.games.runs_on_the_board.rules.fielding import FOUR
from cricket_engine.games.runs_on_the_board.rules.squad import BATTING_DRAW, BOWLING_DRAW, PLAIN_DRAW
from cricket_engine.games.runs_on_the_board.rules.state import Ball, Cards, Rules, TableState
from cricket_engine.play.crease import Crease
from cricket_engine.play.events import EVERYONE, Event, Log
from cricket_engine.play.limited_overs import next_innings, opening_words, super_over_batters
from cricket_engine.play.positions import Position
from cricket_engine.scoring.entries import ScoreEntry, Wicket
from cricket_engine.scoring.overs import BALLS_PER_OVER
from cricket_engine.scoring.result import decide, describe

_SYMBOLS: dict[str, str] = {}  # the scorebook's for each call, learnt from the first such ball


def begin_innings(rules: Rules, state: TableState, log: Log) -> None:
    record = state.record
    innings = next_innings(record)
    if innings is None:
        record.result = decide(record)
        if log is not None:
            log.append(Event(EVERYONE, "result", f"{describe(record)}."))
        return
    side = state.batting_side = innings.side
    order = super_over_batters(record, side, state.elevens[side]) if innings.super_over else state.elevens[side]
    record.innings.append(innings)
    state.crease = Crease(order[2:], striker=order[0], non_striker=order[1])
    if log is not None:
        log.append(Event(EVERYONE, "innings", opening_words(record, innings)))
    _lay_the_table(rules, state, log)


def take_over(rules: Rules, state: TableState, position: Position, log: Log) -> None:
    """Ours: the stacks are shuffled afresh, as for a new innings."""
    state.elevens, state.batting_side = [list(eleven) for eleven in position.elevens], position.innings.side
    state.crease = position.fresh_crease(opened=True)
    _lay_the_table(rules, state, log)


def _lay_the_table(rules: Rules, state: TableState, log: Log) -> None:
    components, shuffled = rules.components, state.dice.shuffled
    state.batting = Cards(shuffled(stack_of(components.strokes)), shuffled(stack_of(components.batting_bonuses)))
    state.bowling = Cards(shuffled(stack_of(components.deliveries)), shuffled(stack_of(components.bowling_bonuses)))
    state.umpire = shuffled(stack_of(components.verdicts))
    state.field = components.fields[0].spot_ids
    _call_for_a_bowler(rules, state, log)


def _call_for_a_bowler(rules: Rules, state: TableState, log: Log) -> None:
    state.phase = "bowler"
    bowlers = available_bowlers(rules, state)
    # Alone at the table and without ratings, one bowler is as good as another.
    if len(bowlers) == 1 or (rules.solo and not rules.ratings):
        begin_over(rules, state, next_in_the_attack(rules, state, bowlers), log)


def begin_over(rules: Rules, state: TableState, bowler_id: str, log: Log) -> None:
    state.crease.bowler = bowler_id
    bowler = rules.squads[1 - state.batting_side].players[bowler_id]
    batter = rules.squads[state.batting_side].players[state.crease.striker]
    if not rules.solo:
        state.bowling.draw(*BOWLING_DRAW.get(bowler.kind, PLAIN_DRAW), rules.components.place)
        state.batting.draw(*BATTING_DRAW.get(batter.kind, PLAIN_DRAW), rules.components.place)
    state.phase = "bowling-discard" if len(state.bowling.hand) > BALLS_PER_OVER else "field"
    if log is not None:
        log.append(Event(EVERYONE, "over", f"Over {state.crease.over + 1}: {bowler.name} to {batter.name}."))
        for star in rules.lent_stars:
            if star.counts(state.crease.over, bowler.kind):
                to = "the batters have" if star.to_batters[state.batting_side] > 0 else f"{bowler.name} has"
                log.append(Event(EVERYONE, "venue", f"With {star.reason}, {to} an extra star in this over."))


def discard(rules: Rules, state: TableState, cards: Sequence[str], log: Log) -> None:
    bowling = state.phase == "bowling-discard"
    for card in cards:
        (state.bowling if bowling else state.batting).discard(card)
    if log is not None:
        names = " and ".join(rules.components.names[card] for card in cards)
        log.append(Event(state.batting_side ^ bowling, "discard", f"You discard {names}."))
    if bowling:
        state.phase = "field"
    else:
        _call_for_a_delivery(rules, state, log)


def set_field(rules: Rules, state: TableState, spots: Sequence[str], log: Log) -> None:
    if log is not None:
        log.append(Event(EVERYONE, "field", "The field stays." if tuple(spots) == state.field else "The field is set."))
    state.field = tuple(spots)
    if rules.solo:
        # The lone player has now set his field blind, and may see the strokes.
        state.batting.draw(*PLAIN_DRAW, rules.components.place)
        state.bowling.draw(0, 1, rules.components.place)
    if len(state.batting.hand) > BALLS_PER_OVER:
        state.phase = "batting-discard"
    else:
        _call_for_a_delivery(rules, state, log)


def _call_for_a_delivery(rules: Rules, state: TableState, log: Log) -> None:
    state.phase = "delivery"
    if rules.solo:
        state.bowling.draw(1, 0, rules.components.place)
    if len(state.bowling.hand) == 1:
        lay_delivery(rules, state, state.bowling.hand[0], log)


def lay_delivery(rules: Rules, state: TableState, card: str, log: Log) -> None:
    state.bowling.take(card)
    state.delivery, state.phase = card, "stroke"
    hand = state.batting.hand
    # A hidden pair of like cards is still asked for, or the bowler would learn that it is a pair.
    if len(set(hand) if rules.solo else hand) == 1:
        play_stroke(rules, state, hand[0], log)


def play_stroke(rules: Rules, state: TableState, card: str, log: Log) -> None:
    state.batting.take(card)
    state.stroke = card
    if "moved-fielder" in state.bowling.bonus:
        stroke = rules.components.stroke[card]
        if stroke.runs >= FOUR and stroke.colour == rules.components.colour[state.delivery]:
            state.bowling.discard("moved-fielder")
            state.phase = "move-fielder"
            if log is not None:
                log.append(Event(EVERYONE, "bonus", f"{stroke.name}, but the bowler's bonus card moves a fielder."))
            return
    _bowl(rules, state, BallInPlay(rules, state), log)


def move_fielder(rules: Rules, state: TableState, spots: Sequence[str], log: Log) -> None:
    state.field = tuple(spots)
    ball = BallInPlay(rules, state)
    ball.steps.append(("bonus", "moved-fielder", 0))
    _bowl(rules, state, ball, log)


def _bowl(rules: Rules, state: TableState, ball: BallInPlay, log: Log) -> None:
    ball.play()
    crease, innings = state.crease, state.record.innings[-1]
    call = call_of(ball)
    entry = _entry(rules, state, ball, call)
    innings.add(entry)
    won = innings.target is not None and innings.target_reached
    if won:  # the scorer may have cut it short
        ball.runs, ball.wicket = entry.runs, ""
        call = call_of(ball)
    state.this_over += (_as_seen(state, ball, entry, call),)
    if log is not None:
        seen = {"cards": [state.delivery, state.stroke], "field": list(state.field)}
        log.append(Event(EVERYONE, "ball", f"{ball.bowler.name} to {ball.batter.name}. {entry.text}", seen))
    crease.follow(entry, free_hits=True)
    state.bowling.stack.append(state.delivery)
    state.batting.stack.append(state.stroke)
    state.delivery = state.stroke = ""

    closed = innings.closed if entry.wickets or not crease.bowler else won
    if closed or not crease.bowler:
        _clear_the_table(state)
    if closed:
        begin_innings(rules, state, log)
        return
    if entry.wickets:
        crease.send_in(crease.waiting[0])
    if not crease.bowler:
        _call_for_a_bowler(rules, state, log)
        return
    if entry.wides or entry.no_balls:
        state.batting.draw(1, 0, rules.components.place)
        state.bowling.draw(0 if rules.solo else 1, 0, rules.components.place)
    _call_for_a_delivery(rules, state, log)


def _clear_the_table(state: TableState) -> None:
    state.batting.discard_all()
    state.bowling.discard_all()
    state.last_over, state.this_over = state.this_over, ()


def _entry(rules: Rules, state: TableState, ball: BallInPlay, call: str) -> ScoreEntry:
    crease = state.crease
    wickets: tuple[Wicket, ...] = ()
    if ball.wicket:
        keeper = rules.squads[1 - state.batting_side].keeper
        others = [player for player in state.elevens[1 - state.batting_side] if player not in (keeper, crease.bowler)]
        fielders = () if ball.fielder is None else ([keeper, *others][ball.fielder],)
        wickets = (Wicket(crease.striker, ball.wicket, fielders),)
    return ScoreEntry(
        crease.over,
        crease.striker,
        crease.non_striker,
        crease.bowler,
        ball.runs,
        ball.runs if ball.boundary else 0,
        commentary(ball, call),
        None if ball.line is None else direction(ball.line),
        wickets,
        ball.wides,
        ball.no_balls,
        ball.byes,
        ball.leg_byes,
        free_hit=crease.free_hit,
    )


def _as_seen(state: TableState, ball: BallInPlay, entry: ScoreEntry, call: str) -> Ball:
    innings = state.record.innings
    return Ball(
        len(innings) - 1,
        len(innings[-1].entries) - 1,
        entry.over,
        _SYMBOLS.get(call) or _SYMBOLS.setdefault(call, entry.symbol),
        call,
        state.delivery,
        state.stroke,
        state.field,
        tuple(ball.steps),
        ball.line,
        ball.in_air,
        ball.fielder,
        entry.batter,
    )
