"""The player of the match."""

from collections import Counter

from cricket_engine.scoring.record import MatchRecord

WINNING_SIDE_BONUS = 1.5
BOWLERS_SHARE = 0.75  # of a wicket; the rest goes to the field and to luck


def player_of_the_match(record: MatchRecord) -> tuple[int, str] | None:
    """The side and id of whoever was worth most, in runs; None without a result.

    Worth is measured against the match itself, so it suits any game or format. A wicket is worth the match's runs per
    wicket. In limited overs, runs scored faster or conceded slower than the match's rate count too.
    """
    tallies = [(innings.side, innings.tally) for innings in record.main_innings]
    runs, balls = sum(tally.runs for _, tally in tallies), sum(tally.balls for _, tally in tallies)
    if record.result is None or record.result.kind == "no result" or not balls:
        return None
    per_wicket = runs / max(sum(tally.wickets for _, tally in tallies), 5 * len(tallies))
    worth: Counter[tuple[int, str]] = Counter()
    for side, tally in tallies:
        for player, batter in tally.batters.items():
            ahead_of_the_rate = batter.runs - batter.balls * runs / balls if record.overs and record.by_ball else 0
            worth[side, player] += round(batter.runs + ahead_of_the_rate / 2)
        for player, bowler in tally.bowlers.items():
            saved = bowler.balls * runs / balls - bowler.runs if record.overs else 0
            worth[1 - side, player] += round(bowler.wickets * per_wicket * BOWLERS_SHARE + saved)
    winner = record.result.winner
    return max(worth, key=lambda player: worth[player] * (WINNING_SIDE_BONUS if player[0] == winner else 1))
