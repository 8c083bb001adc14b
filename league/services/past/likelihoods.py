"""Playing a real season 1,000 times, as background work."""

import time

import msgspec
from django.db import transaction

from cricket_engine.formats import parse_format
from cricket_engine.past import replays as engine
from cricket_engine.past.replays import Likelihoods
from league import live
from league.models import Replay, Season
from league.models.accounts import Viewer
from league.services.people import access, quotas
from league.services.seasons import line_ups, real_life
from league.services.work import jobs

KIND, TIMES = "thousand-replays", 1000
OVERS_IN_ALL = 200_000  # that are really played; 1,000 whole IPL seasons would be fifteen times as many
FEWEST_SAMPLES = 10
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 2


class _GoneError(Exception):
    """The league has been deleted."""


def stored(replay: Replay) -> Likelihoods | None:
    return msgspec.json.decode(replay.likelihoods, type=Likelihoods) if replay.likelihoods else None


def is_under_way(season: Season) -> bool:
    return jobs.in_hand(KIND).filter(subject=season.pk).exists()


@transaction.atomic
def ask(user: Viewer, season: Season) -> None:
    """Asking again changes nothing, unless it failed."""
    access.require_commissioner(user, season.league)
    real_life.of(season)
    if Replay.objects.filter(season=season, likelihoods="").update(failure="") and not is_under_way(season):
        jobs.enqueue(KIND, [season.pk], season.league.commissioner_id)
        live.publish("season", season.pk)


def work_out(season_id: int) -> None:
    wanted = Replay.objects.filter(season=season_id, likelihoods="", season__league__purge_at=None)
    if not wanted.exists():
        return
    season = Season.objects.select_related("league").get(pk=season_id)
    life, last_sign = real_life.of(season), time.monotonic()

    def carry_on() -> None:
        nonlocal last_sign
        if time.monotonic() - last_sign > _SECONDS_BETWEEN_SIGNS_OF_LIFE:
            jobs.give_way()
            last_sign = time.monotonic()
            jobs.keep_alive(KIND, season_id)
            if not wanted.exists():
                raise _GoneError

    squads = {life.names[team.entry_id]: line_ups.squad(season, team.entry) for team in season.teams.all()}
    first, second, *_ = squads.values()
    rules, overs = line_ups.league_setup(season.league, first, second), parse_format(season.league.format).overs
    samples = OVERS_IN_ALL // (2 * overs if overs else quotas.OVERS_IN_A_TEST) // len(life.season.plan.fixtures)
    again = engine.Replay(life.season, squads, rules, life.replay.real_elevens)
    try:
        found = again.many(TIMES, "thousand", max(FEWEST_SAMPLES, samples), carry_on)
    except _GoneError:
        return
    with transaction.atomic():
        wanted.update(likelihoods=msgspec.json.encode(found).decode())
        live.publish("season", season_id)


def _show_failure(season_id: int, reason: str) -> None:
    Replay.objects.filter(season=season_id).update(failure=reason)
    live.publish("season", season_id)


THOUSAND_JOB = jobs.Kind(work_out, _show_failure, lane=jobs.Lane.LONG)
