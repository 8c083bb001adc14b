"""The course of an innings: who decides next, the draws, and the ends of overs and innings."""

from cricket_engine.games.cricket_the_card_game.rules.batting import answer, bat, pay_run_rate
from cricket_engine.games.cricket_the_card_game.rules.board import Board
from cricket_engine.games.cricket_the_card_game.rules.bowling import bowl
from cricket_engine.games.cricket_the_card_game.rules.legal import ACCEPT, END, could_act, options
from cricket_engine.games.cricket_the_card_game.rules.over import Over
from cricket_engine.games.cricket_the_card_game.rules.play import Play
from cricket_engine.play.bowling import legal_bowlers
from cricket_engine.play.crease import Crease
from cricket_engine.play.events import Event
from cricket_engine.play.limited_overs import next_innings
from cricket_engine.play.positions import Position
from cricket_engine.scoring.result import decide, describe
from cricket_engine.words import counted

# Edited decks could tie for ever. With ours, this many super overs in a row will never be seen.


def innings_options(board: Board, hand: list[str]) -> list[str]:
    table, crease = board.table, board.crease
    if table.phase == "batter":
        return list(crease.waiting)
    if table.phase == "bowler":
        overs_left = 1 if table.super_over else table.overs - crease.over
        quota = board.parts.limits.overs_per_bowler
        return legal_bowlers(board.fielders.bowled, overs_left, (crease.last_bowler,), quota)
    return options(board, hand)


def play_on(play: Play, move: str) -> None:
    """Make a move, and then every move that the whole table can see to be forced."""
    forced: str | None = move
    entries = play.state.record.innings[-1].entries
    while forced is not None:
        written = len(entries)
        make(play, forced)
        if len(entries) > written and innings_over(play):  # only an entry can end it: every over ends with one
            _close_innings(play)
            return
        pass_turn(play)
        forced = _forced_move(play)


def begin_innings(play: Play) -> None:
    """Start the next innings, or settle the result if there is none."""
    state, table, record = play.state, play.table, play.state.record
    innings = next_innings(record, chasers_bat_first=False)
    if innings is None:
        record.result = decide(record)
        play.say("result", f"{describe(record)}.", winner=record.result.winner)
        return
    record.innings.append(innings)
    table.innings, table.batting, table.super_over = len(record.innings), innings.side, innings.super_over
    table.phase, table.seat, table.last_over = "batter", innings.side, None
    table.over = _new_over(play, table.overs if innings.super_over else 1)
    state.crease = Crease(waiting=list(table.camps[innings.side].eleven))
    chase = f", needing {counted(innings.target, 'run')}" if innings.target else ""
    play.say("innings", f"{'Super over! ' if innings.super_over else ''}{play.team(innings.side)} bat{chase}.")
    _deal(play)


def take_over(play: Play, position: Position) -> None:
    """Ours: each side draws an opening hand from a full deck, as for a new innings."""
    table = play.table
    table.innings, table.batting = len(position.record.innings), position.innings.side
    table.over = _new_over(play, position.crease.over + 1)
    play.state.crease = play.crease = position.fresh_crease()
    _deal(play)
    begun, fielders = position.overs_begun(), table.camps[1 - table.batting]
    fielders.bowled = {player: begun.get(player, 0) for player in fielders.bowled}
    pass_turn(play)


def _deal(play: Play) -> None:
    state, table = play.state, play.table
    for seat, camp in enumerate(table.camps):
        camp.hero = camp.fired_up = ""
        camp.marked, camp.discards = [], []
        camp.bowled = camp.fresh_bowlers()
        state.decks[seat] = state.dice.shuffled(play.parts.decks["batting" if seat == table.batting else "bowling"])
        state.hands[seat] = []
        _draw(play, seat, play.parts.limits.opening_hand)


def make(play: Play, move: str) -> None:
    """One move, and nothing that follows from it."""
    phase = play.table.phase
    if phase == "bowl":
        bowl(play, move)
    elif phase == "counter":
        answer(play, move)
    elif phase == "bowler":
        _begin_over(play, move)
    elif phase == "batter":
        _send_in(play, move)
    elif move == END:
        _end_over(play)
    else:
        bat(play, move)


def innings_over(play: Play) -> bool:
    return play.decided or play.crease.over == (1 if play.table.super_over else play.table.overs)


def pass_turn(play: Play) -> None:
    """Set who decides next."""
    table, crease = play.table, play.crease
    if not (crease.striker and crease.non_striker) and crease.waiting:
        table.phase, table.seat = "batter", table.batting
    elif not crease.bowler:
        table.phase, table.seat = "bowler", 1 - table.batting
    else:
        table.phase = "counter" if table.appeal else table.over.turn
        table.seat = 1 - table.batting if table.phase == "bowl" else table.batting


def _forced_move(play: Play) -> str | None:
    """The next move, if public facts leave only one."""
    table = play.table
    if table.phase == "batter":
        waiting = play.crease.waiting
        return waiting[0] if len(waiting) == 1 else None
    if table.phase == "bowler":
        return None
    hand = play.state.hands[table.seat]
    # Hand and deck together are the cards not yet played, which is public; the hand alone must not decide this.
    if could_act(play, hand + play.state.decks[table.seat] if hand else hand):
        return None
    return ACCEPT if table.appeal else END


def _send_in(play: Play, player: str) -> None:
    crease = play.crease
    crease.send_in(player)
    if play.table.super_over and not crease.needs_batter:
        crease.waiting = []
    if play.log is not None:
        play.say("batter", f"{play.batter_name(player)} comes in to bat.", player=player)


def _begin_over(play: Play, bowler: str) -> None:
    crease = play.crease
    crease.bowler = bowler
    play.fielders.bowled[bowler] += 1
    if play.log is not None:
        play.say("bowler", f"Over {crease.over + 1}: {play.fielder_name(bowler)} to bowl.", player=bowler)
    if crease.over:
        _draw(play, 0, 1)
        _draw(play, 1, 1)


def _end_over(play: Play) -> None:
    pay_run_rate(play)
    if play.decided:
        return
    table, crease = play.table, play.crease
    if play.log is not None:
        tally = play.state.record.innings[-1].tally
        score = f"{play.team(table.batting)} {tally.runs}/{tally.wickets}"
        play.say("over", f"End of over {crease.over + 1}: {counted(table.over.runs, 'run')}. {score}.")
    crease.end_over()
    if not table.super_over and crease.over < table.overs:
        table.last_over, table.over = table.over, _new_over(play, crease.over + 1)


def _close_innings(play: Play) -> None:
    tally = play.state.record.innings[-1].tally
    play.say("close", f"{play.team(play.table.batting)} finish on {tally.runs}/{tally.wickets}.")
    begin_innings(play)


def _new_over(play: Play, number: int) -> Over:
    return Over(number, play.parts.limits.most_runs_in_an_over)


def _draw(play: Play, seat: int, count: int) -> None:
    deck, hand = play.state.decks[seat], play.state.hands[seat]
    if not deck:
        return  # only in a bot's trial, which cannot know what would be drawn
    drawn = deck[-count:]
    del deck[-count:]
    hand += drawn
    hand.sort(key=play.parts.rank.__getitem__)
    if play.log is not None:
        titles = ", ".join(play.parts.cards[card].title for card in drawn)
        play.log.append(Event(seat, "draw", f"You draw: {titles}.", {"cards": drawn}))
