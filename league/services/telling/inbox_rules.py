"""Which events reach whose inbox."""

from collections.abc import Iterable

from league import event_kinds as happened
from league.models import Career, Event, League, Mute, Notice, User
from league.services.history.rounds import RESULTS
from league.services.people import access, notices
from league.services.telling import places

Kind = Notice.Kind
# By kind of event: the kind of notice, its subject, and who hears. A later notice of one subject replaces the last.
_RULES: dict[str, tuple[str, str, str]] = {
    **dict.fromkeys((*RESULTS, happened.FixtureVoided.kind), (Kind.RESULT, "results:{season}", "sides")),
    happened.SeasonFinished.kind: (Kind.RESULT, "results:{season}", "members"),
    happened.RoundFinished.kind: (Kind.NEWS, "news:{league}", "members"),
    happened.FixtureProposed.kind: (Kind.CHALLENGE, "proposal:{fixture}", "audience"),
    happened.OrdersAtRisk.kind: (Kind.ORDERS, "orders:{fixture}", "audience"),
    happened.TradeOffered.kind: (Kind.OFFER, "deal:{deal}", "audience"),
    happened.OfferAnswered.kind: (Kind.OFFER, "deal:{deal}", "audience"),
    happened.MarketAnnounced.kind: (Kind.MARKET, "market:{season}", "managers"),
    happened.MarketOpening.kind: (Kind.MARKET, "market:{season}", "managers"),
    happened.MarketOpened.kind: (Kind.MARKET, "market:{season}", "managers"),
    happened.SetOpened.kind: (Kind.MARKET, "market:{season}", "managers"),
    happened.AuctionFinished.kind: (Kind.MARKET, "market:{season}", "managers"),
    happened.RetentionsDropped.kind: (Kind.MARKET, "retentions:{season}", "audience"),
    happened.Outbid.kind: (Kind.OUTBID, "outbid:{season}", "audience"),
    happened.Announced.kind: (Kind.ANNOUNCEMENT, "event:{event}", "members"),
    happened.MessagePosted.kind: (Kind.BOARD, "board:{league}", "members"),
}


def tell_of(league: League, numbered: list[Event]) -> None:
    """A career has its desk, and nothing happens there while its manager is away."""
    wanted = [event for event in numbered if event.kind in _RULES]
    if not wanted or Career.objects.filter(league=league).exists():
        return
    members = {user.pk: user for user in access.members_of(league).filter(is_active=True)}
    managers = {entry: members[user] for entry, user in league.entries.values_list("pk", "manager") if user in members}
    for event in wanted:
        kind, subject, who = _RULES[event.kind]
        ids = {"league": league.pk, "season": event.season_id, "fixture": event.fixture_id, "event": event.pk}
        subject = subject.format(**ids, deal=event.data.get("deal"))
        text = f"{event.author}: {event.text}" if event.happening.for_members else event.text
        for user in members.values() if who == "members" else _managers_told(event, who, managers):
            if user.pk == event.actor_id:
                if kind == Kind.OFFER:  # they have answered it
                    notices.withdraw(user.notices.filter(subject=subject))
            elif not (kind == Kind.BOARD and Mute.objects.filter(user=user, muted=event.actor_id or 0).exists()):
                notices.tell(user, kind, subject, text, places.page_of(event), league=league)


def _managers_told(event: Event, who: str, managers: dict[int, User]) -> Iterable[User]:
    sides = (event.fixture.home_id, event.fixture.away_id) if event.fixture else ()
    teams = {"managers": managers, "sides": sides, "audience": [event.audience_id]}[who]
    return [user for entry, user in managers.items() if entry in teams]
