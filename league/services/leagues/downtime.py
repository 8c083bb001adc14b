"""Giving back the time for which the site, or one league, could not be reached."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league import live
from league.models import Deal, Fixture, League, Match, SiteState
from league.services.work import uptime

_LONGEST_LIVE_CLOCK = timedelta(minutes=3)


@transaction.atomic
def beat(just_started: bool = False) -> None:
    """A web process says that it is up. It is a real write, so it fails on a site that cannot take a move."""
    state, now = SiteState.objects.select_for_update().get_or_create(pk=1)[0], timezone.now()
    if state.seen_at is None:  # nothing says how long the last release was down
        Match.objects.filter(deadline__lt=now + _LONGEST_LIVE_CLOCK).update(deadline=now + _LONGEST_LIVE_CLOCK)
    elif just_started or now - state.seen_at > uptime.DOWN_AFTER:
        give_back(state.seen_at)
    SiteState.objects.update(seen_at=now, key_mark=_key_mark())


def is_served_with_another_key() -> bool:
    """A process that has just been stopped is given time to fall silent."""
    others = SiteState.objects.exclude(key_mark__in=["", _key_mark()])
    if not (others.exists() and uptime.is_up()):
        return False
    time.sleep(uptime.DOWN_AFTER.total_seconds())
    return uptime.is_up()


def _key_mark() -> str:
    return salted_hmac("web processes", "", algorithm="sha256").hexdigest()


def give_back(since: datetime, league: League | None = None) -> None:
    """To every move's clock, and to whatever else people would have had too little time left for."""
    lost, within = timezone.now() - since, Q(season__league=league) if league else Q()
    clocks = Match.objects.filter(within, deadline__isnull=False)
    for match_id in list(clocks.values_list("pk", flat=True)):
        live.publish("match", match_id)
    clocks.update(deadline=F("deadline") + lost)
    meanwhile = since, since + 2 * lost
    by_people = Fixture.objects.filter(within, status=Fixture.Status.LIVE, match__broadcast_from=None)
    by_people.filter(starts_at__range=meanwhile).update(starts_at=F("starts_at") + lost)
    Deal.objects.filter(within, due_at__range=meanwhile).update(due_at=F("due_at") + lost)
