"""Writing a finished ball into the scorebook."""

from cricket_engine.games.cricket_the_game.rules import commentary, narration
from cricket_engine.games.cricket_the_game.rules.board import bearing
from cricket_engine.games.cricket_the_game.rules.components import MOST_CONFIDENCE
from cricket_engine.games.cricket_the_game.rules.contest import was_a_close_call
from cricket_engine.games.cricket_the_game.rules.innings import carry_on, end_over
from cricket_engine.games.cricket_the_game.rules.match_rules import Play
from cricket_engine.games.cricket_the_game.rules.state import Ball
from cricket_engine.scoring.entries import ScoreEntry, Wicket


def keeper(play: Play) -> str:
    """The captain takes the gloves if the keeper has gone off."""
    fielding = 1 - play.table.batting
    side, eleven = play.state.record.sides[fielding], play.table.elevens[fielding]
    if side.keeper in eleven:
        return side.keeper
    return max(eleven, key=lambda player: play.rules.cards[fielding][player].kind == "captain")


def fielder_at(play: Play, place: str) -> str:
    busy = (keeper(play), play.crease.bowler)
    fielders = [player for player in play.table.elevens[1 - play.table.batting] if player not in busy]
    return fielders[play.table.field.index(place)]


def direction(ball: Ball) -> int:
    """Within its sector, the dice scatter a shot, so that a wagon wheel is more than five spokes."""
    return bearing(ball.stroke) + (ball.batter_die * 31 + ball.bowler_die * 17 + ball.distance_die * 7) % 49 - 24


def score(play: Play, ball: Ball) -> None:
    table, crease = play.table, play.crease
    entry = ball.entry = _entry(play, ball)
    innings = play.state.record.innings[-1]
    innings.add(entry)
    if not entry.wickets:
        ball.dismissal = ""  # the winning run came first
    if play.log is not None:
        play.log.append(narration.outcome(play.rules, play.table, ball))
    if ball.edge and was_a_close_call(play.kit, ball):
        table.close_calls[table.batting ^ (ball.edge < 0)] += 1
    if ball.boundary:
        table.confidence[ball.batter] = ball.confidence + (ball.confidence < MOST_CONFIDENCE)
    if ball.dismissal:
        del table.confidence[ball.batter]
        table.meter = 0
    crease.follow(entry, free_hits=True, crossed=ball.dismissal == "run out")
    if not crease.bowler:
        end_over(play)
    if crease.bowler and not entry.wickets and not innings.target_reached:  # most balls lead only to the next
        play.ask(1 - table.batting, "delivery")
    else:
        carry_on(play)


def _entry(play: Play, ball: Ball) -> ScoreEntry:
    table, crease = play.table, play.crease
    entry = ScoreEntry(crease.over, ball.batter, crease.non_striker, ball.bowler)
    entry.text, entry.free_hit = commentary.describe(play.rules, table, ball), crease.free_hit
    if ball.contact == "strike":
        entry.runs, entry.boundary, entry.direction = ball.runs, ball.boundary, direction(ball)
    elif ball.contact == "block":
        entry.runs = ball.runs
    elif ball.contact == "wide" and "no-ball" not in ball.effects:
        entry.wides = 1 + ball.runs
    elif "leg-bye" in ball.effects:
        entry.leg_byes = ball.runs
    else:
        entry.byes = ball.runs
    if "no-ball" in ball.effects:
        entry.no_balls = 1
    if ball.dismissal:
        entry.wickets = (Wicket(ball.batter, ball.dismissal, (ball.fielder,) if ball.fielder else ()),)
    if table.replacements:
        entry.wickets, entry.replacements = (*table.retirements, *entry.wickets), tuple(table.replacements)
        table.retirements, table.replacements = [], []
    return entry
