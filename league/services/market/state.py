"""What one viewer may see of a season's squads. The pages and the API both show these."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from django.utils import timezone
from msgspec.structs import astuple

from cricket_engine.competition.squads import Market, Squads
from cricket_engine.competition.squads.auction import Sale
from cricket_engine.competition.squads.completion import Needs, most_payable
from cricket_engine.competition.squads.deals import free_agent_salary
from cricket_engine.competition.squads.retention import retention_costs
from cricket_engine.competition.squads.sealed import open_set
from league.models import Entry, Paddle, SquadWindow
from league.models.accounts import Viewer
from league.models.squads import names_on
from league.services.market import deals, paddles, rooms, windows
from league.services.market.auction_room import AuctionRoom
from league.services.market.draft_room import DraftRoom
from league.services.market.sealed_room import SealedRoom
from league.services.market.shapes import (
    Acquisition,
    DraftTurn,
    How,
    LastSeason,
    LedgerItem,
    OwnPaddle,
    PoolPlayer,
    RoomBid,
    RoomLot,
    RoomMatch,
    SealedSet,
    SquadsState,
    TeamSquad,
)

LATEST, COMING, BIDS_SHOWN = 8, 6, 5


class Scene:
    """One reading of a window. While a room is being prepared, the squads are those that players are retained from."""

    def __init__(self, user: Viewer, window: SquadWindow) -> None:
        self.window, self.entry = window, windows.own_entry(user, window.season)
        self.room = rooms.room_of(window) if window.state else None
        self.market: Market = self.room.market if self.room else windows.market_of(window)
        self.paddles = self.room.paddles if self.room else paddles.managed(window)
        self.running = self.room if not window.settled else None
        self.squads: Squads = self.running.state.squads if self.running else windows.held_squads(window, self.market)
        self._teams = {player: entry for entry, squad in self.squads.items() for player in squad.players}
        self._terms: dict[str, tuple[int | None, str, int | None]]
        if self.running:
            terms = self.running.terms().items()
            self._terms = {id_: (price, str(how), self._teams[id_] if price else None) for id_, (how, price) in terms}
        else:
            held = window.season.contracts.filter(current=True).values_list("player__number", "price", "how", "paid_by")
            self._terms = {str(number): (price, how, payer) for number, price, how, payer in held}
        self._ranks = self.market.ranks
        auction = self.running.state if isinstance(self.running, AuctionRoom) else None
        self._rights = {team: auction.rights_left(team) for team in auction.rights} if auction else {}
        self._former = auction.former if auction else {}
        # A catalogue stands, though later ratings or a later release would price its players otherwise.
        self._base_prices = self.room.state.base_prices() if isinstance(self.room, AuctionRoom) else {}

    def player(self, id_: str) -> PoolPlayer:
        market, card, team = self.market, self.market.players[id_], self._teams.get(id_)
        rating, figures, former = (
            card.rating(market.rating_set),
            market.background.last_season(id_),
            self._former.get(id_),
        )
        price, how, paid_by = self._terms.get(id_, (None, None, None))
        free = team is None and self.window.settled and self.window.salaries
        return PoolPlayer(
            *(int(id_), card.name, card.role, card.keeper, market.kinds[id_].job == "bowler", card.overseas),
            *(card.country, card.bats, card.bowls, rating.bat, rating.bowl, self._ranks[id_] + 1),
            self._base_prices.get(id_) or market.base_price(id_),
            *(market.guide_prices[id_], team, price, how, paid_by),
            age=market.age(id_),
            key=self._keys.get(int(id_), ""),
            full_name=card.full_name,
            last_season=LastSeason(*astuple(figures)) if figures else None,
            adds=round(market.selector.points(self.squads[self.entry.pk].players, id_), 1) if self.entry else None,
            asks=free_agent_salary(market, id_) if free else None,
            matching_team=former if team is None and former and self._rights.get(former) else None,
        )

    @cached_property
    def _keys(self) -> dict[int, str]:
        return dict(self.window.season.league.players.values_list("number", "key"))

    def players(self, ids: Iterable[str | int]) -> list[PoolPlayer]:
        """Any who have left the pool are left out."""
        return [self.player(id_) for id_ in map(str, ids) if id_ in self.market.players]

    def ledger(self) -> list[LedgerItem]:
        """The oldest first. With an auction to come, it opens when that is over."""
        names = names_on(self.window.season.players.all())
        return [
            LedgerItem(
                line.entry_id, line.kind, line.amount, line.player.number if line.player else None, line.in_words(names)
            )
            for line in self.window.season.ledger.select_related("player").defer("player__card")
        ]

    def history(self, most: int | None = None) -> list[Acquisition]:
        """The latest first."""
        if isinstance(self.room, AuctionRoom):
            sales = [sale for sale in reversed(self.room.state.sales) if sale.listing.player in self._ranks]
            return list(map(self._acquisition, sales[:most]))
        picks = [pick for pick in reversed(self.room.state.picks) if pick.player in self._ranks] if self.room else []
        return [Acquisition(self.player(pick.player), pick.team, None, "drafted") for pick in picks[:most]]

    def last_sale(self) -> Acquisition | None:
        return next(map(self._acquisition, reversed(self._sold())), None)

    def top_buys(self, most: int) -> list[Acquisition]:
        bought = (sale for sale in reversed(self._sold()) if not sale.allotted)
        return list(map(self._acquisition, sorted(bought, key=lambda sale: -sale.price)[:most]))

    def state(self) -> SquadsState:
        window, now, rules = self.window, timezone.now(), self.market.rules
        state = SquadsState(
            season=window.pk,
            method=window.method,
            status=window.status,
            rules=rules,
            retention_costs=retention_costs(rules)
            if window.method == SquadWindow.Method.AUCTION and not window.small
            else [],
            countdown=window.countdown,
            opens_at=window.opens_at,
            seconds_left=round(max(0, (window.closes_at - now).total_seconds()), 2) if window.closes_at else None,
            notice=window.notice,
            trade_deadline=deals.deadline_of(window),
            veto_hours=window.veto_hours,
            deals_closed=deals.why_closed(window),
            teams=[self._team(entry, now) for entry in windows.entries_of(window.season).select_related("manager")],
            you=self._own(self.paddles[self.entry.pk]) if self.entry else None,
            small=window.small,
            slow=window.slow,
            set_hours=window.set_hours,
            right_to_match=window.right_to_match,
            salaries=window.salaries,
            full_every=window.full_every,
            next_full=window.full_every and window.season.number + max(1, window.full_every - window.since_full),
            later_method=window.later_method,
            latest=self.history(LATEST),
        )
        if isinstance(self.running, SealedRoom):
            state.sealed_set = self._sealed_set(self.running)
        elif isinstance(self.running, AuctionRoom):
            state.lot = self._lot(self.running)
        elif isinstance(self.running, DraftRoom):
            state.turn = self._turn(self.running)
        return state

    def _sold(self) -> list[Sale]:
        sales = self.room.state.sales if isinstance(self.room, AuctionRoom) else ()
        return [sale for sale in sales if sale.team is not None and sale.listing.player in self._ranks]

    def _acquisition(self, sale: Sale) -> Acquisition:
        how: How = "unsold" if sale.team is None else "allotted" if sale.allotted else "bought"
        player, bids = self.player(sale.listing.player), [RoomBid(bid.team, bid.price) for bid in sale.sealed_bids]
        return Acquisition(player, sale.team, sale.price or None, how, sale.listing.set, sale.matched, bids)

    def _sealed_set(self, room: SealedRoom) -> SealedSet:
        lot, listings = room.state.open_lot, open_set(room.state)
        return SealedSet(
            number=lot.number,
            name=lot.listing.set,
            players=[int(listing.player) for listing in listings],
            base_prices=[listing.base_price for listing in listings],
            closes_at=self.window.closes_at,
            waiting_for=room.waiting_for(),
            later_sets=list(dict.fromkeys(one.set for one in room.state.queue if one.set != lot.listing.set)),
        )

    def _team(self, entry: Entry, now: datetime) -> TeamSquad:
        squad, paddle = self.squads[entry.pk], self.paddles.get(entry.pk)
        count = self.market.count(squad.players)
        return TeamSquad(
            entry=entry.pk,
            name=self.market.teams[entry.pk],
            manager=str(entry.manager) if entry.manager else None,
            present=not self.window.settled and paddle is not None and paddles.is_present(paddle, now),
            purse=squad.purse,
            players=[int(id_) for id_ in sorted(squad.players, key=self._ranks.__getitem__)],
            overseas=count.overseas,
            keepers=count.keepers,
            bowlers=count.bowlers,
            needs=Needs.of(self.market, squad).total,
            rights_to_match=self._rights.get(entry.pk, 0),
        )

    def _own(self, paddle: Paddle) -> OwnPaddle:
        own = OwnPaddle(paddle.entry_id, paddle.bot, paddle.retained, paddle.ceilings, paddle.wishes)
        if isinstance(room := self.running, SealedRoom):
            if room.has_bid(own.entry):
                own.sealed = "ready" if paddle.passed_lot == room.state.open_lot.number else "saved"
                own.budget = paddle.budget
        elif isinstance(room, AuctionRoom):
            lot, squad = room.state.open_lot, self.squads[own.entry]
            if room.has_passed(own.entry):
                own.passed = "set" if paddle.passed_set == lot.listing.set else "lot"
            own.refusal = None if lot.leader == own.entry else room.refusal(own.entry)
            own.most_payable = max(0, most_payable(self.market, squad, lot.player))
            own.makes_eleven = self.market.selector.gain(squad.players, lot.player) > 0
        return own

    def _lot(self, room: AuctionRoom) -> RoomLot:
        lot, queue, deciding = room.state.open_lot, room.state.queue, room.state.deciding or 0
        return RoomLot(
            number=lot.number,
            set=lot.listing.set,
            player=self.player(lot.player),
            base_price=lot.listing.base_price,
            asking=lot.asking,
            bids=[RoomBid(bid.team, bid.price) for bid in lot.bids[::-1][:BIDS_SHOWN]],
            waiting_for=room.waiting_for(),
            coming=self.players(listing.player for listing in queue[:COMING]),
            left=len(queue),
            match=RoomMatch(lot.stage, self._former[lot.player], deciding, room.seconds) if lot.stage else None,
        )

    def _turn(self, room: DraftRoom) -> DraftTurn:
        draft, teams = room.state, len(room.state.order)
        later = (draft.team_at(turn) for turn in range(draft.turn + 1, draft.turn + 2 * teams))
        short = [team for team in later if Needs.of(self.market, draft.squads[team]).total > (team == draft.picking)]
        return DraftTurn(draft.turn // teams + 1, len(draft.picks) + 1, draft.picking, short)
