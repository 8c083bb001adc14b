"""Simulating a fixture, a round or the rest of a season, as background work."""

from typing import Literal

from django.db import IntegrityError, transaction
from django.db.models import Max, Min
from django.utils import timezone

from cricket_engine.play.decisions import Move
from cricket_engine.play.match import simulate
from league.errors import ConflictError, RefusedError
from league.models import Entry, Fixture, League, Match, MatchSecret, Season
from league.models.accounts import Viewer
from league.services.matches import matches
from league.services.people import access, quotas
from league.services.seasons import broadcasts, line_ups, phases, results, seasons
from league.services.work import jobs, plain_sql

Until = Literal["round", "end"]
_UNPLAYED = (Fixture.Status.SCHEDULED, Fixture.Status.QUEUED, Fixture.Status.FAILED)


@transaction.atomic
def simulate_season(user: Viewer, season: Season, until: Until) -> Season:
    """Asking again changes nothing, except that failed fixtures are tried afresh."""
    access.require_commissioner(user, season.league)
    season = seasons.lock(season.pk)
    phases.require_play(season)
    unplayed = season.fixtures.filter(status__in=_UNPLAYED)
    last_round = unplayed.aggregate(last=(Min if until == "round" else Max)("round"))["last"] or 0
    if wanted := unplayed.filter(round__lte=last_round).exclude(status=Fixture.Status.QUEUED).count():
        quotas.require_room_to_play(season.league, wanted)
    season.simulate_to_round = max(season.simulate_to_round, last_round)
    season.save(update_fields=["simulate_to_round"])
    unplayed.filter(status=Fixture.Status.FAILED, round__lte=last_round).update(status=Fixture.Status.SCHEDULED)
    seasons.move_on(season)
    season.refresh_from_db()
    return season


@transaction.atomic
def simulate_fixture(user: Viewer, fixture: Fixture) -> None:
    access.require_commissioner(user, fixture.season.league)
    season = seasons.lock(fixture.season_id)
    phases.require_play(season)
    fixture.refresh_from_db()
    line_ups.sides_of(fixture)
    if fixture.status not in _UNPLAYED:
        raise RefusedError(f"{fixture} is {'being played' if fixture.status == Fixture.Status.LIVE else 'finished'}.")
    quotas.require_room_to_play(season.league, 1)
    seasons.require_its_turn(fixture)
    seasons.queue(season, [fixture.pk])


def queue_due_fixtures() -> None:
    """Queue each fixture whose time has come. After downtime that is every one that was missed, once."""
    due = Fixture.objects.filter(status=Fixture.Status.SCHEDULED, starts_at__lte=timezone.now())
    due = due.filter(season__league__purge_at=None).exclude(home=None).exclude(away=None)
    for season_id in set(due.values_list("season", flat=True)):
        with jobs.carrying_on(f"queue the fixtures of season {season_id}"), transaction.atomic():
            season = seasons.lock(season_id)
            if season.squads_pending:
                seasons.retime(season)  # the whole season waits for its auction or draft
            else:
                seasons.queue(season, list(due.filter(season=season).values_list("pk", flat=True)))


def play_fixture(fixture_id: int) -> None:
    """Simulate outside any transaction, then store the match and its outcome in one."""
    if (fixture := _if_queued(fixture_id)) is None:
        return
    setup, seed = line_ups.fixture_setup(fixture), line_ups.fixture_seed(fixture)
    moves: list[Move] = []
    record = simulate(setup, seed, moves=moves)
    try:
        with transaction.atomic():
            match = matches.create(setup, seed, Match.Status.FINISHED, fixture)
            plain_sql.insert(MatchSecret, match_id=match.pk, seed=seed, simulated_moves=moves)
            line_ups.tell_of_mended_orders(fixture, setup)
            if broadcasts.is_due(fixture):
                broadcasts.begin(match, fixture, record)
            else:
                results.finish(match, record)
    except (IntegrityError, ConflictError):
        if _if_queued(fixture_id):
            raise  # otherwise it was settled in the meantime, and that result stands


def _if_queued(fixture_id: int) -> Fixture | None:
    """With its season, league and sides. Four queries that are planned once cost less than one join that is not."""
    fixture: Fixture | None = plain_sql.by_id(Fixture).first(fixture_id)
    if fixture is None or fixture.status != Fixture.Status.QUEUED:
        return None
    season = plain_sql.by_id(Season).first(fixture.season_id)
    if season is None or (league := plain_sql.by_id(League).first(season.league_id)) is None:
        return None
    sides = {side.pk: side for side in _SIDES.all(fixture.home_id, fixture.away_id)}
    season.league, fixture.season = league, season
    fixture.home, fixture.away = sides.get(fixture.home_id or 0), sides.get(fixture.away_id or 0)
    return fixture


def _show_failure(fixture_id: int, reason: str) -> None:
    queued = Fixture.objects.filter(pk=fixture_id, status=Fixture.Status.QUEUED)
    for season_id in list(queued.values_list("season", flat=True)):
        season = seasons.lock(season_id)
        queued.update(status=Fixture.Status.FAILED, failure=reason)
        seasons.move_on(season)


_SIDES = plain_sql.RepeatedObjects(Entry, lambda home, away: Entry.objects.filter(pk__in=[home, away]), -1, -2)
FIXTURE_JOB = jobs.Kind(play_fixture, _show_failure)
