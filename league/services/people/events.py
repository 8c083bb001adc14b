"""Recording what happens in a league, and reading back what one person may know of it."""

from datetime import datetime

import msgspec
from django.db.models import Q, QuerySet

from league.event_kinds import KINDS, Happening, MessagePosted, kinds_that_are
from league.models import Entry, Event, Fixture, League, Match, Mute, Season, User
from league.models.accounts import Viewer
from league.services.people import access


def record(
    actor: Viewer | None,
    about: League | Season | Fixture,
    happening: Happening,
    reason: str = "",
    audience: Entry | None = None,
    match: Match | None = None,
) -> Event:
    """Call it in the transaction that causes it. With no actor, the league did it by itself."""
    fixture = about if isinstance(about, Fixture) else None
    within = about.season if isinstance(about, Fixture) else about
    season = within if isinstance(within, Season) else None
    person = actor if isinstance(actor, User) else None
    return Event.objects.create(
        league_id=season.league_id if season else within.pk,
        season=season,
        fixture=fixture,
        match=match,
        kind=happening.kind,
        data=msgspec.to_builtins(happening),
        minor=happening.minor,
        audience=audience,
        actor=person,
        author=str(person or ""),
        reason=reason[:300],
    )


def log_of(user: Viewer, league: League) -> QuerySet[Event]:
    """What its people have done, and its champions."""
    return visible_to(user, league).filter(kind__in=sorted(KINDS.keys() - kinds_that_are("news", "routine")))


def news_of(user: Viewer, league: League) -> QuerySet[Event]:
    also = ["season.finished", "deal.traded", "deal.signed", "team.joined", "team.withdrawn"]
    return visible_to(user, league).filter(kind__in=also + kinds_that_are("news"), minor=False)


def visible_to(user: Viewer, league: League) -> QuerySet[Event]:
    """The latest first. The caller has found the league through `access`."""
    return league.events.filter(_for_any_reader(user))


def _for_any_reader(user: Viewer) -> Q:
    own = Q(audience=None) | Q(audience__in=Entry.objects.filter(manager=user.pk or 0))
    return own & ~Q(kind__in=kinds_that_are("for_members"))


def feed_of(user: Viewer, league: League, after: int) -> QuerySet[Event]:
    """Everything that this person may know, the oldest first."""
    known = _for_any_reader(user)
    if access.is_member(user, league):
        muted = Mute.objects.filter(user=user.pk or 0).values("muted")
        known |= Q(kind__in=kinds_that_are("for_members")) & ~Q(kind=MessagePosted.kind, actor__in=muted)
    return league.events.filter(known, number__gt=after).order_by("number")


def in_words(moment: datetime, league: League) -> str:
    local = moment.astimezone(league.zone)
    return f"{local:%H:%M %Z on %A} {local.day} {local:%B}"


def named(fixture: Fixture) -> str:
    sides = f" ({' v '.join(fixture.names)})" if fixture.sides else ""
    return f"{fixture} of {str(fixture.season).lower()}{sides}"
