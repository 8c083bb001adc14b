"""Deleting a league: it is hidden at once, can be brought back for a week, and is then cleared away in small steps."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league import live
from league.errors import ConflictError
from league.models import Fixture, League, Match, Pack, Season, SquadWindow, User
from league.models.accounts import Viewer
from league.services.leagues import downtime
from league.services.people import access
from league.services.seasons import seasons
from league.services.work import jobs

UNDO_FOR = timedelta(days=7)


def deleted_by(user: Viewer) -> QuerySet[League]:
    """Those that this person can still bring back."""
    if not isinstance(user, User):
        return League.objects.none()
    deleted = League.objects.filter(purge_at__gt=timezone.now(), arriving=False)
    return deleted if access.is_administrator(user) else deleted.filter(commissioner=user)


@transaction.atomic
def delete(user: Viewer, league: League) -> None:
    access.require_commissioner(user, league)
    if not League.objects.filter(pk=league.pk, purge_at=None).update(purge_at=timezone.now() + UNDO_FOR):
        return
    for match_id in Match.objects.filter(season__league=league, status=Match.Status.LIVE).values_list("pk", flat=True):
        live.publish("match", match_id)
    for season_id in league.seasons.exclude(phase=Season.Phase.HONOURS).values_list("pk", flat=True):
        season = seasons.lock(season_id)
        Season.objects.filter(pk=season_id).update(simulate_to_round=0)
        season.fixtures.filter(status=Fixture.Status.QUEUED).update(status=Fixture.Status.SCHEDULED)
        room = SquadWindow.objects.filter(pk=season_id)
        room.filter(status__in=("open", "finishing")).update(status=SquadWindow.Status.PAUSED, closes_at=None)
        room.update(due_at=None)
        live.publish("season", season_id)


@transaction.atomic
def undo(user: Viewer, league_id: int) -> League:
    league = deleted_by(user).filter(pk=league_id).first()
    if league is None or league.purge_at is None:
        raise PermissionDenied("There is no deleted league of yours with that id, or its week has passed.")
    if not deleted_by(user).filter(pk=league_id).update(purge_at=None):
        raise ConflictError(f"{league} has just been brought back, or cleared away.")
    downtime.give_back(league.purge_at - UNDO_FOR, league)
    for season_id in league.seasons.exclude(phase=Season.Phase.HONOURS).values_list("pk", flat=True):
        season = seasons.lock(season_id)
        missed = season.fixtures.filter(status=Fixture.Status.SCHEDULED, starts_at__lte=timezone.now())
        seasons.retime(season) if missed.exists() else seasons.move_on(season)
        for window in SquadWindow.objects.filter(pk=season_id, status=SquadWindow.Status.PREPARING):
            SquadWindow.objects.filter(pk=season_id).update(due_at=window.opens_at)
    return league


def delete_for_good(user: Viewer, league_id: int) -> None:
    deleted_by(user).filter(pk=league_id).update(purge_at=timezone.now(), commissioner=None)


def purge_due_leagues() -> None:
    due = League.objects.filter(purge_at__lte=timezone.now()).exclude(pk__in=jobs.in_hand("purge").values("subject"))
    if league_ids := list(due.values_list("pk", flat=True)):
        jobs.enqueue("purge", league_ids)


def _purge(league_id: int) -> None:
    for league in League.objects.filter(pk=league_id, purge_at__lte=timezone.now()):
        _in_steps(Match.objects.filter(season__league=league), 5, league)
        _in_steps(Fixture.objects.filter(season__league=league), 200, league)
        _in_steps(league.seasons.all(), 1, league)
        _in_steps(league.players.all(), 100, league)
        with transaction.atomic():
            league.delete()
            if not League.objects.filter(arriving=True).exists():
                Pack._base_manager.filter(arriving=True).delete()


def _in_steps(rows: QuerySet[Any], step: int, league: League) -> None:
    while some := list(rows.values_list("pk", flat=True)[:step]):
        with transaction.atomic():
            rows.model._base_manager.filter(pk__in=some).only("pk").delete()
            jobs.keep_alive("purge", league.pk)


PURGE_JOB = jobs.Kind(_purge, lane=jobs.Lane.LONG)
