"""Trades between teams, and free agents."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from cricket_engine.competition.squads import (
    Market,
    Squads,
    Trade,
    bot_accepts,
    make_trade,
    price_text,
    sign_free_agent,
)
from cricket_engine.competition.squads.deals import free_agent_salary
from cricket_engine.errors import SquadError
from cricket_engine.words import listed
from league.errors import ConflictError, RefusedError
from league.event_kinds import PlayerSigned, TradeMade, TradeOffered, TradeVetoed
from league.models import Deal, Entry, Fixture, Season, SquadWindow, User
from league.models.accounts import Viewer
from league.services.market import answers, contracts, windows
from league.services.packs import charts
from league.services.people import access, events
from league.services.seasons import seasons
from league.services.work import jobs

Status = Deal.Status
OFFER_HOURS, MOST_OFFER_HOURS = 72, 30 * 24
MOST_OPEN_OFFERS, LONGEST_NOTE = 20, 300
_AFTER_THE_MATCH = timedelta(seconds=30)  # how soon to look again while a team is playing


def deals_for(user: Viewer) -> QuerySet[Deal]:
    own = Q(proposer__manager=user.pk) | Q(receiver__manager=user.pk) if user.is_authenticated else Q()
    visible = Deal.objects.filter(Q(public=True) | own, season__league__in=access.leagues_for(user))
    return visible.select_related("proposer", "receiver").prefetch_related("gives", "takes")


def note_for(user: Viewer, deal: Deal) -> str:
    """Empty for all but its two managers, and for one who has muted the other."""
    if not (deal.note and isinstance(user, User)):
        return ""
    received = access.manages(user, deal.receiver) and not user.mutes.filter(muted=deal.proposer.manager_id).exists()
    return deal.note if received or access.manages(user, deal.proposer) else ""


def deadline_of(window: SquadWindow) -> int:
    """Deals close when a match of a later round begins."""
    if window.trade_deadline is not None:
        return window.trade_deadline
    return window.season.fixtures.filter(knockout=False).aggregate(last=Max("round"))["last"] or 0


def why_closed(window: SquadWindow) -> str | None:
    season, deadline = window.season, deadline_of(window)
    if not windows.has_market(season.league):
        return "Players stay with their countries, so this league has no deals."
    if not window.settled:
        return f"Deals open when the {window.method} is over."
    if season.phase == Season.Phase.HONOURS:
        return f"{season} is over."
    if season.fixtures.filter(round__gt=deadline).exclude(status=Fixture.Status.SCHEDULED).exists():
        return f"The deadline has passed: deals closed when round {deadline + 1} began."
    return None


@transaction.atomic
def offer(
    user: Viewer,
    season: Season,
    receiver: int,
    gives: Sequence[int],
    takes: Sequence[int],
    hours: int = OFFER_HOURS,
    cash: int = 0,
    note: str = "",
) -> Deal:
    """`cash` goes to the receiver, or below 0 comes from it. A team without a manager answers at once."""
    entry = windows.require_entry(user, season)
    if len(note.strip()) > LONGEST_NOTE:
        raise RefusedError(f"A note can have at most {LONGEST_NOTE} characters.")
    window, market, squads = _open_for_deals(season.pk)
    other = windows.entries_of(season).filter(pk=receiver).first()
    if other is None:
        raise RefusedError(f"This league has no team {receiver}.")
    trade = Trade(entry.pk, other.pk, windows.engine_ids(gives), windows.engine_ids(takes), cash)
    after = make_trade(market, squads, trade)
    standing = list(season.deals.filter(proposer=entry, status__in=(Status.OFFERED, Status.ACCEPTED)))
    if same := next((deal for deal in standing if _terms(_trade(deal)) == _terms(trade)), None):
        return same
    _spare_accepted_trades(season, market, squads, after)
    if len(standing) >= MOST_OPEN_OFFERS:
        raise RefusedError(f"A team can have {MOST_OPEN_OFFERS} offers open. Withdraw one first.")
    lapses = timezone.now() + timedelta(hours=hours)
    deal = _record(season, entry, gives, takes, receiver=other, cash=cash, due_at=lapses, note=note.strip())
    if other.manager_id is not None:
        for team in (entry, other):
            events.record(user, season, TradeOffered(*_in_words(deal), deal.pk), audience=team)
    if other.manager_id is None and bot_accepts(market, squads, trade):
        _agree(deal, window)
    elif other.manager_id is None:
        _end(deal, Status.DECLINED, "The bot wants a stronger eleven, and players worth as much as those it gives up.")
    return deal


@transaction.atomic
def accept(user: Viewer, deal: Deal) -> None:
    _require_manager(user, deal.receiver, "was made this offer")
    if _is_still(deal, (Status.OFFERED,), already=(Status.ACCEPTED, Status.DONE)):
        window, market, squads = _open_for_deals(deal.season_id)
        if deal.due_at and deal.due_at < timezone.now():
            raise ConflictError("This offer has lapsed.")
        _spare_accepted_trades(deal.season, market, squads, make_trade(market, squads, _trade(deal)))
        _agree(deal, window, user)


@transaction.atomic
def decline(user: Viewer, deal: Deal) -> None:
    _require_manager(user, deal.receiver, "was made this offer")
    if _is_still(deal, (Status.OFFERED,), already=(Status.DECLINED,)):
        _end(deal, Status.DECLINED, by=user)


@transaction.atomic
def withdraw(user: Viewer, deal: Deal) -> None:
    _require_manager(user, deal.proposer, "made this offer")
    if _is_still(deal, (Status.OFFERED,), already=(Status.WITHDRAWN,)):
        _end(deal, Status.WITHDRAWN, by=user)


@transaction.atomic
def approve(user: Viewer, deal: Deal) -> None:
    """Let an accepted trade through without waiting for the veto period to end."""
    access.require_commissioner(user, deal.season.league)
    if _is_still(deal, (Status.ACCEPTED,), already=(Status.DONE,)):
        _complete(deal)


@transaction.atomic
def veto(user: Viewer, deal: Deal, reason: str = "") -> None:
    access.require_commissioner(user, deal.season.league)
    if _is_still(deal, (Status.ACCEPTED,), already=(Status.VETOED,)):
        _end(deal, Status.VETOED, reason)
        events.record(user, deal.season, TradeVetoed(str(deal.proposer), str(deal.receiver)), deal.reason)


ANSWERS = {"accept": accept, "decline": decline, "withdraw": withdraw, "approve": approve}


@transaction.atomic
def sign(user: Viewer, season: Season, player: int, release: int | None = None) -> Deal:
    entry = windows.require_entry(user, season)
    window, market, squads = _open_for_deals(season.pk)
    after = sign_free_agent(market, squads, entry.pk, str(player), None if release is None else str(release))
    if release is not None and _is_playing(season.pk, [entry.pk]):
        raise RefusedError(f"{entry} has a match under way, so it cannot release a player until that is over.")
    _spare_accepted_trades(season, market, squads, after)
    before, left = squads[entry.pk].purse, after[entry.pk].purse
    price = None if before is None or left is None else before - left
    ended = contracts.release(season, [] if release is None else [release])
    if window.salaries and price is not None:
        contracts.free_salaries(season, ended)
        price = free_agent_salary(market, str(player))
    contracts.sign(season, entry.pk, player, price)
    _require_no_doubles(season, [entry.pk])
    released = None if release is None else market.players[str(release)].name
    events.record(user, season, PlayerSigned(entry.name, market.players[str(player)].name, released))
    return _record(season, entry, [] if release is None else [release], [player], status=Status.DONE, public=True)


def settle_due_deals() -> None:
    for deal in list(Deal.objects.filter(due_at__lte=timezone.now())):
        with jobs.carrying_on(f"settle deal {deal.pk}"):
            _settle_if_due(deal)


@transaction.atomic
def _settle_if_due(deal: Deal) -> None:
    seasons.lock(deal.season_id)
    deal.refresh_from_db()
    if deal.due_at is None or deal.due_at > timezone.now():
        return
    if deal.status == Status.OFFERED:
        _end(deal, Status.LAPSED, "It was not answered in time.")
    else:
        _complete(deal)


def _open_for_deals(season_id: int) -> tuple[SquadWindow, Market, Squads]:
    window = windows.window_of(seasons.lock(season_id))
    if reason := why_closed(window):
        raise RefusedError(reason)
    market = windows.market_of(window)
    return window, market, windows.held_squads(window, market)


def _spare_accepted_trades(season: Season, market: Market, before: Squads, after: Squads) -> None:
    """A trade that is waiting out the time for a veto has been promised, so nothing else may spoil it."""
    for deal in season.deals.filter(status=Status.ACCEPTED):
        if _refusal(market, before, deal) is None and (reason := _refusal(market, after, deal)):
            raise RefusedError(
                f"That would wreck the agreed trade between {deal.proposer} and {deal.receiver}. {reason}"
            )


def _refusal(market: Market, squads: Squads, deal: Deal) -> str | None:
    try:
        make_trade(market, squads, _trade(deal))
    except SquadError as error:
        return str(error)
    return None


def _require_manager(user: Viewer, entry: Entry | None, which: str) -> None:
    if not access.manages(user, entry):
        raise PermissionDenied(f"Only the manager of the team that {which} can do this.")


def _is_still(deal: Deal, wanted: tuple[str, ...], already: tuple[str, ...]) -> bool:
    """Lock the deal and read it afresh. False means that what was asked has been done before."""
    seasons.lock(deal.season_id)
    deal.refresh_from_db()
    if deal.status not in wanted + already:
        raise ConflictError(f"That cannot be done, as this deal is {deal.status}.")
    return deal.status in wanted


def _record(season: Season, entry: Entry, gives: Sequence[int], takes: Sequence[int], **facts: object) -> Deal:
    deal = Deal.objects.create(season=season, proposer=entry, **facts)
    deal.gives.set(contracts.player_ids(season, gives).values())
    deal.takes.set(contracts.player_ids(season, takes).values())
    windows.announce(season.pk)
    return deal


def _trade(deal: Deal) -> Trade:
    gives, takes = (windows.engine_ids(side.values_list("number", flat=True)) for side in (deal.gives, deal.takes))
    return Trade(deal.proposer_id, deal.receiver_id or 0, gives, takes, deal.cash)


def _in_words(deal: Deal) -> tuple[str, str, str, str]:
    gives, takes = (
        listed([*side.values_list("name", flat=True), *([price_text(cash)] if cash > 0 else [])])
        for side, cash in ((deal.gives, deal.cash), (deal.takes, -deal.cash))
    )
    return str(deal.proposer), str(deal.receiver), gives, takes


def _terms(trade: Trade) -> tuple[int, set[str], int]:
    return trade.receiver, {*trade.gives, *trade.takes}, trade.cash


def _agree(deal: Deal, window: SquadWindow, by: Viewer | None = None) -> None:
    deal.status, deal.public = Status.ACCEPTED, True
    deal.due_at = timezone.now() + timedelta(hours=window.veto_hours)
    deal.save()
    _tell_both_sides(deal, by)
    if not window.veto_hours:
        _complete(deal)


def _complete(deal: Deal) -> None:
    """A trade agreed before the deadline may go through after it. Squads may have changed, so it is checked again."""
    season, trade = seasons.lock(deal.season_id), _trade(deal)
    window = windows.window_of(season)
    if season.phase in (Season.Phase.MARKET, Season.Phase.HONOURS):
        _end(deal, Status.LAPSED, why_closed(window) or "")
    elif _is_playing(season.pk, [trade.proposer, trade.receiver]):
        deal.due_at, deal.reason = timezone.now() + _AFTER_THE_MATCH, "It waits for a match that is under way."
        deal.save()
        windows.announce(season.pk)
    else:
        market = windows.market_of(window)
        squads = windows.held_squads(window, market)
        try:
            with transaction.atomic():
                make_trade(market, squads, trade)
                contracts.transfer(season, trade.gives, trade.receiver, window.salaries)
                contracts.transfer(season, trade.takes, trade.proposer, window.salaries)
                contracts.pay_cash(season, trade.proposer, trade.receiver, trade.cash)
                _require_no_doubles(season, [trade.proposer, trade.receiver])
        except SquadError as error:
            _end(deal, Status.LAPSED, str(error))
        else:
            _end(deal, Status.DONE)
            events.record(None, season, TradeMade(*_in_words(deal)))


def _is_playing(season_id: int, entries: list[int]) -> bool:
    """Nobody may play for two teams at once."""
    under_way = Fixture.objects.filter(season=season_id, status__in=(Fixture.Status.QUEUED, Fixture.Status.LIVE))
    return under_way.filter(Q(home__in=entries) | Q(away__in=entries)).exists()


def _end(deal: Deal, status: str, reason: str = "", by: Viewer | None = None) -> None:
    deal.status, deal.reason, deal.due_at = status, reason[:400], None
    deal.save()
    _tell_both_sides(deal, by)


def _tell_both_sides(deal: Deal, by: Viewer | None) -> None:
    """A bot's answer comes at once, so it is no news."""
    windows.announce(deal.season_id)
    if deal.receiver and deal.receiver.manager_id:
        answers.tell(deal, by)


def _require_no_doubles(season: Season, entries: list[int]) -> None:
    held = season.contracts.filter(current=True, entry__in=entries).values_list("entry", "player__key")
    if len({(entry, charts.person_of(key)) for entry, key in held}) < len(held):
        raise SquadError("A squad cannot hold the same person twice.")
