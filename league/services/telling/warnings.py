"""Events that the clock causes: a market is about to open, or orders will close with an injured player in them."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from cricket_engine.words import listed
from league.event_kinds import MarketOpening, OrdersAtRisk
from league.models import Event, Fixture, Injury, SquadWindow, TeamOrders
from league.services.people import events
from league.services.seasons import line_ups, selection
from league.services.work import jobs

BEFORE_A_MARKET, BEFORE_ORDERS_CLOSE = timedelta(hours=1), timedelta(days=1)
_EARLIEST_CLOSE = timedelta(days=7)  # that a league can set


def warn_of_markets() -> None:
    """Again, if the time is changed."""
    now = timezone.now()
    soon = SquadWindow.objects.filter(status=SquadWindow.Status.PREPARING, due_at__range=(now, now + BEFORE_A_MARKET))
    for window in soon.select_related("season__league"):
        season = window.season
        news = MarketOpening(window.method, season.number, events.in_words(window.due_at or now, season.league))
        last = Event.objects.filter(season=season, kind=news.kind).first()
        if last is None or last.happening != news:
            events.record(None, season, news)


def warn_of_injured_players() -> None:
    """Again, if someone else in the orders is then hurt."""
    now = timezone.now()
    coming = Fixture.objects.filter(
        Exists(Injury.objects.filter(season=OuterRef("season"), until_round__gte=OuterRef("round"))),
        Exists(TeamOrders.objects.filter(Q(entry=OuterRef("home")) | Q(entry=OuterRef("away")))),
        status=Fixture.Status.SCHEDULED,
        starts_at__range=(now, now + BEFORE_ORDERS_CLOSE + _EARLIEST_CLOSE),
        season__league__purge_at=None,
    )
    for fixture in coming.select_related("season__league", "home", "away"):
        if fixture.orders_close and now < fixture.orders_close < now + BEFORE_ORDERS_CLOSE:
            with jobs.carrying_on(f"check the orders for fixture {fixture.pk}"):
                _check_orders(fixture, events.in_words(fixture.orders_close, fixture.season.league))


def _check_orders(fixture: Fixture, closes: str) -> None:
    for entry in fixture.sides or ():
        eleven = line_ups.orders_of(entry, fixture).eleven
        hurt = selection.injuries_for(fixture, entry).filter(player__key__in=eleven)
        if names := listed(dict.fromkeys(injury.player.name for injury in hurt)):
            last = Event.objects.filter(fixture=fixture, audience=entry, kind=OrdersAtRisk.kind).first()
            if last is None or last.data["players"] != names:
                events.record(None, fixture, OrdersAtRisk(str(fixture), names, closes), audience=entry)
