"""The one way that a match finishes, whether people played it or it was simulated."""

from collections import Counter
from collections.abc import Iterator

import msgspec
from django.utils import timezone

from cricket_engine.competition import Outcome
from cricket_engine.scoring.awards import player_of_the_match
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.scorecard import scorecard
from league.models import Fixture, Match, PlayerLine, SquadPlace
from league.models.scores import WentIn
from league.services import deliveries, matches, seasons, squads, totals

# The methods of results that were reached off the field.
CONCEDED, CALLED_OFF = "Conceded", "Called off"


def finish(match: Match, record: MatchRecord) -> None:
    """Call it in the transaction that makes the match's last change."""
    assert record.result is not None
    match.finished = timezone.now()
    record.id, record.date = str(match.pk), match.finished.date().isoformat()
    card = scorecard(record)
    match.status, match.result, match.winner = Match.Status.FINISHED, card.result.text, record.result.winner
    match.home_score, match.away_score = matches.scores(record)
    best = player_of_the_match(record)
    match.player_of_the_match = record.sides[best[0]].name_of(best[1]) if best else ""
    match.scorecard = msgspec.json.encode(card).decode()
    match.record = msgspec.json.encode(msgspec.structs.replace(record, innings=[])).decode()
    match.save(
        update_fields=[
            "finished",
            "status",
            "result",
            "winner",
            "home_score",
            "away_score",
            "scorecard",
            "record",
            "player_of_the_match",
        ]
    )
    deliveries.store(match, record.innings, match.fixture.season.league_id if match.fixture else None)
    if match.fixture is not None:
        PlayerLine.objects.bulk_create(_player_lines(match, match.fixture, record, best))
        _settle(match, match.fixture, record)


def _settle(match: Match, fixture: Fixture, record: MatchRecord) -> None:
    seasons.hold_for_match(fixture)  # last, so that workers store their deliveries side by side
    totals.add_lines(match)
    conceded = record.result is not None and record.result.method == CONCEDED
    outcome = Outcome.forfeit(by=0 if match.winner else 1) if conceded else Outcome.of(record)
    seasons.record_outcome(fixture, outcome, match.result, (match.home_score, match.away_score))


def _player_lines(
    match: Match, fixture: Fixture, record: MatchRecord, best: tuple[int, str] | None
) -> Iterator[PlayerLine]:
    entries = [entry.pk for entry in squads.sides_of(fixture)]
    places = SquadPlace.objects.filter(season=fixture.season_id, entry__in=entries)
    players = {(entry, key): pk for entry, key, pk in places.values_list("entry", "player__key", "player")}
    for side, entry in enumerate(entries):
        batting = [innings for innings in record.main_innings if innings.side == side]
        fielding = [innings for innings in record.main_innings if innings.side != side]
        setting = {
            "match": match,
            "season_id": fixture.season_id,
            "league_id": fixture.season.league_id,
            "entry_id": entry,
            "opponent_id": entries[1 - side],
            "at_home": side == 0,
            "went_in": WentIn.FIRST if batting and batting[0] is record.innings[0] else WentIn.SECOND,
        }
        for turn in range(max(len(batting), len(fielding))):
            lines = {
                key: PlayerLine(player_id=pk, turn=turn, **setting)
                for key in record.sides[side].players
                if (pk := players.get((entry, key)))  # a reserve who made up the numbers has no record
            }
            for innings in batting[turn : turn + 1]:
                _add_batting(lines, innings)
            for innings in fielding[turn : turn + 1]:
                _add_fielding(lines, innings)
            for key, line in lines.items():
                line.award = turn == 0 and (side, key) == best
                yield line


def _add_batting(lines: dict[str, PlayerLine], innings: Innings) -> None:
    for key, batter in innings.tally.batters.items():
        if line := lines.get(key):
            line.batted, line.out, line.runs, line.balls = True, batter.out, batter.runs, batter.balls
            line.fours, line.sixes = batter.fours, batter.sixes


def _add_fielding(lines: dict[str, PlayerLine], innings: Innings) -> None:
    catches = Counter(
        catcher
        for batter in innings.tally.batters.values()
        if batter.left and batter.left.kind in ("caught", "caught and bowled", "stumped")
        for catcher in batter.left.fielders[:1] or ([batter.bowler] if batter.left.kind == "caught and bowled" else [])
    )
    for key, line in lines.items():
        line.catches = catches[key]
        if bowler := innings.tally.bowlers.get(key):
            line.balls_bowled, line.conceded, line.wickets = bowler.balls, bowler.runs, bowler.wickets
