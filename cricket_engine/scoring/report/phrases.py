"""Figures as a cricket writer puts them. No phrase has a pronoun for a player, since a record gives no gender."""

from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.overs import overs_text
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.scorecard import BattingCard
from cricket_engine.words import ordinal

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def spelt(number: int, noun: str = "", plural: str = "") -> str:
    """Such as "six wickets" or "23 runs"."""
    word = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
    return f"{word} {noun if number == 1 else plural or f'{noun}s'}" if noun else word


def nth(number: int) -> str:
    return _PLACES[number - 1] if number <= len(_PLACES) else ordinal(number)


def score(runs: int, wickets: int) -> str:
    return f"{runs} for {wickets}" if wickets else f"{runs} without loss"


def total(innings: Innings) -> str:
    return score(innings.tally.runs, innings.tally.wickets)


def overs(record: MatchRecord, balls: int) -> str:
    whole, part = divmod(balls, record.balls_per_over)
    if not whole:
        return spelt(part, "ball")
    return f"{overs_text(balls, record.balls_per_over)} overs" if part else spelt(whole, "over")


def position(record: MatchRecord, innings: Innings) -> str:
    """Such as "45 for 2 after 5.3 overs". Without balls, a record does not show whether its last over is complete."""
    tally = innings.tally
    if record.by_ball and tally.balls:
        return f"{total(innings)} after {overs(record, tally.balls)}"
    return f"{total(innings)} in the {nth(len(tally.overs))} over"


def runs_of(batter: BattingCard) -> str:
    return f"an unbeaten {batter.runs}" if batter.dismissal == "not out" else str(batter.runs)


def knock(batter: BattingCard, finished: bool = True) -> str:
    runs = runs_of(batter) if finished else str(batter.runs)
    return f"{runs} from {spelt(batter.balls, 'ball')}" if batter.balls else runs


def boundaries(batter: BattingCard) -> str:
    hits = (batter.fours, "four", "fours"), (batter.sixes, "six", "sixes")
    return " and ".join(spelt(*hit) for hit in hits if hit[0])
