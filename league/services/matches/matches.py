"""A match's row, and reading back what it froze."""

from datetime import date, timedelta
from functools import lru_cache
from typing import cast

import msgspec

from cricket_engine.cricsheet import About, export_match
from cricket_engine.play.match import Match as EngineMatch
from cricket_engine.play.randomness import commitment
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import Gender, MatchRecord, TeamType
from cricket_engine.scoring.scorecard import Scorecard, scorecard
from league.errors import ConflictError
from league.models import Fixture, Match, MatchSecret
from league.models.liveries import livery_of
from league.services.matches import deliveries
from league.services.packs import charts
from league.services.work.plain_sql import Repeated

# The methods of results that were reached off the field.
CONCEDED, CALLED_OFF = "Conceded", "Called off"
_SNAPSHOT = Repeated(lambda pk: MatchSecret.objects.filter(match=pk).values_list("snapshot"), -1)


def create(setup: Setup, seed: str, status: str, fixture: Fixture | None = None, **more: object) -> Match:
    season_id = fixture.season_id if fixture else None
    match = Match(status=status, seed_hash=commitment(seed), fixture=fixture, season_id=season_id, **more)
    freeze(match, setup)
    if fixture and fixture.home and fixture.away:
        match.home_livery, match.away_livery = fixture.home.livery, fixture.away.livery
    match.save()
    return match


def freeze(match: Match, setup: Setup) -> None:
    match.game, match.format, match.rules = setup.game, setup.format, setup.rules
    match.by_hand = match.info.by_hand(setup.options)
    match.home_name, match.away_name = (team.name for team in setup.teams)
    match.home_livery, match.away_livery = map(livery_of, setup.teams)
    match.setup = msgspec.json.encode(msgspec.structs.replace(setup, components="")).decode()
    match.components_id = charts.component_set(setup.components)


def setup_of(match: Match) -> Setup:
    return _setup(match.setup, match.components_id)


@lru_cache(maxsize=256)
def _setup(text: str, components_id: str) -> Setup:
    """The same object for each move of a match, so that the engine need not deal its cards again."""
    setup = msgspec.json.decode(text, type=Setup)
    return msgspec.structs.replace(setup, components=charts.components_text(components_id))


def engine_match(match: Match) -> EngineMatch:
    """A match that people have played, as it stands now."""
    ((snapshot,),) = _SNAPSHOT.rows(match.pk) or [("",)]
    if not snapshot:
        raise ConflictError(
            "This match is still waiting for its second player."
            if match.status == Match.Status.WAITING
            else "This match was simulated, so it has no table. Follow it on its scorecard."
        )
    return EngineMatch.load(setup_of(match), snapshot)


def record_of(match: Match) -> MatchRecord:
    """A finished match is read from its stored deliveries, so that no change of rules can alter it."""
    if match.status == Match.Status.FINISHED:
        record = msgspec.json.decode(match.record, type=MatchRecord)
        record.innings = deliveries.load(match)
        return record
    record = msgspec.json.decode(match.record, type=MatchRecord) if match.broadcast_from else engine_match(match).record
    record.id = str(match.pk)
    return record


def scorecard_json(match: Match) -> str:
    if match.status == Match.Status.FINISHED:
        return match.scorecard
    return msgspec.json.encode(scorecard(record_of(match))).decode()


def scorecard_of(match: Match) -> Scorecard:
    return msgspec.json.decode(scorecard_json(match), type=Scorecard)


def add_occasion(match: Match, record: MatchRecord) -> None:
    """A living league's matches are dated in its own year, from late March, so that tools can tell its seasons."""
    fixture, day = match.fixture, match.day
    if fixture and fixture.season.year and not fixture.date:
        day = date(fixture.season.year, 3, 22) + timedelta(days=min(3 * (fixture.round - 1), 280))
    record.date = day.isoformat()
    record.venue = (match.fixture.venue if match.fixture else "") or record.venue


def cricsheet_json(match: Match) -> bytes:
    about, record = About(), record_of(match)
    add_occasion(match, record)
    if fixture := match.fixture:
        number, stage = (None, fixture.name) if fixture.knockout else (fixture.number, None)
        season, league = fixture.season, fixture.season.league
        about = About(event=season.league.name, match_number=number, stage=stage, season=str(season.number))
        record.gender, record.team_type = cast(Gender, league.gender), cast(TeamType, league.team_type)
    return export_match(record, about)
