"""The auction's rules. The caller keeps the clock, and calls `hammer` when it runs out."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.charts.teams import Player
from cricket_engine.competition.squads.completion import check_pool, check_signing, fill_squads, signing_refusal
from cricket_engine.competition.squads.market import Market
from cricket_engine.competition.squads.money import LOWEST_PRICE, price_text, raised
from cricket_engine.competition.squads.rules import Squads
from cricket_engine.errors import SquadError
from cricket_engine.play.randomness import Dice

AUCTION_VERSION = 2  # version 1 had no Right to Match and no sealed bids, and reads as an auction without them
SET_SIZE = 8
MARQUEE, SECOND_ROUND = "Marquee", "Second round"
STARS_A_TEAM = 3  # a marquee player is among this many for each team, counting those who were kept
_FEWEST_STARS = 3
SEALED_SETS = 4  # between the marquee set and the second round, so that a slow auction is over in six

# After the hammer: the former team may match, the top bidder may raise once, and the former team may match again.
Stage = Literal["match", "raise", "match-again"]
_SET_ORDER = ("Batters", "All-rounders", "Wicketkeepers", "Fast bowlers", "Spinners", "Bowlers")


class CatalogueItem(Struct, frozen=True, array_like=True):
    player: str
    set: str
    base_price: int


class Bid(Struct, frozen=True, array_like=True):
    team: int
    price: int


class Lot(Struct, frozen=True):
    number: int  # never used twice, even after an undo, so that a late bid cannot land on another player
    listing: CatalogueItem
    bids: tuple[Bid, ...] = ()
    stage: Stage | None = None  # None while the bidding is open

    @property
    def player(self) -> str:
        return self.listing.player

    @property
    def leader(self) -> int | None:
        return self.bids[-1].team if self.bids else None

    @property
    def asking(self) -> int:
        return raised(self.bids[-1].price) if self.bids else self.listing.base_price


class Sale(Struct, frozen=True, array_like=True):
    listing: CatalogueItem
    team: int | None  # None for a player who went unsold
    price: int = 0
    allotted: bool = False  # given at the close to a squad that was short
    matched: bool = False  # taken by Right to Match
    sealed_bids: tuple[Bid, ...] = ()  # the highest first


class Auction(Struct, frozen=True):
    seed: str  # secret: the bots' tastes come from it
    squads: Squads
    queue: tuple[CatalogueItem, ...]
    lot: Lot | None = None  # None once it is over
    sales: tuple[Sale, ...] = ()
    lots_called: int = 0
    former: dict[str, int] = {}  # the team that may match for each player
    rights: dict[int, int] = {}  # how many Rights to Match each team began with
    version: int = AUCTION_VERSION

    def rights_left(self, team: int) -> int:
        began = self.rights.get(team, 0)
        return began and began - sum(sale.matched for sale in self.sales if sale.team == team)

    def base_prices(self) -> dict[str, int]:
        """As the catalogue first gave them, before any second round."""
        called = [sale.listing for sale in self.sales] + ([self.lot.listing] if self.lot else [])
        return {one.player: one.base_price for one in (*called, *self.queue) if one.set != SECOND_ROUND}

    def holder(self, player: str) -> int | None:
        """The team that has a Right to Match for this player."""
        team = self.former.get(player)
        return team if team is not None and self.rights_left(team) else None

    @property
    def deciding(self) -> int | None:
        """Whose answer a Right to Match is waiting for."""
        lot = self.open_lot
        return None if lot.stage is None else lot.leader if lot.stage == "raise" else self.former[lot.player]

    @property
    def finished(self) -> bool:
        return self.lot is None

    @property
    def open_lot(self) -> Lot:
        if self.lot is None:
            raise SquadError("The auction is over.")
        return self.lot


def open_auction(
    market: Market, squads: Squads, seed: str, former: Mapping[str, int] | None = None, sealed: bool = False
) -> Auction:
    """Call the first lot. `squads` hold the retained players, and what is left of each purse.

    With each player's `former` team, every place that a team left unused in retention is a Right to Match.
    """
    check_pool(market, squads)
    unused = {team: max(0, market.rules.most_retained - len(squad.players)) for team, squad in squads.items()}
    queue = _sealed_catalogue(market, squads) if sealed else _catalogue(market, squads, Dice.named(seed, "sets"))
    return _call_next(market, Auction(seed, squads, queue, former=dict(former or {}), rights=unused if former else {}))


def place_bid(market: Market, auction: Auction, team: int, price: int) -> Auction:
    lot = auction.open_lot
    if lot.stage:
        raise SquadError("The hammer has fallen, and a Right to Match is being decided.")
    if lot.leader == team:
        raise SquadError(f"{market.teams[team]} already holds the highest bid.")
    if price != lot.asking:
        raise SquadError(f"The next bid is {price_text(lot.asking)}, not {price_text(price)}.")
    check_signing(market, auction.squads, team, lot.player, price)
    return replace(auction, lot=replace(lot, bids=(*lot.bids, Bid(team, price))))


def hammer(market: Market, auction: Auction) -> Auction:
    """Sell to the highest bidder and call the next lot. An unsold player comes back once, at the lowest price.

    Where a Right to Match could be used the lot waits for it instead, and each further hammer is an answer of no.
    """
    lot = auction.open_lot
    if lot.bids:
        top = lot.bids[-1]
        if lot.stage == "raise":
            return sell(market, auction, auction.former[lot.player], matched=True)
        if lot.stage is None and can_match(market, auction, top.price):
            return replace(auction, lot=replace(lot, stage="match"))
        return sell(market, auction, top.team)
    again = () if lot.listing.set == SECOND_ROUND else (CatalogueItem(lot.player, SECOND_ROUND, LOWEST_PRICE),)
    sales = (*auction.sales, Sale(lot.listing, None))
    return _call_next(market, replace(auction, queue=auction.queue + again, sales=sales))


def can_match(market: Market, auction: Auction, price: int) -> bool:
    lot = auction.open_lot
    team = auction.holder(lot.player)
    if team is None or team == lot.leader:
        return False
    return signing_refusal(market, auction.squads, team, lot.player, price) is None


def sell(market: Market, auction: Auction, team: int, matched: bool = False) -> Auction:
    """At the highest bid, which the caller has checked that this team may pay."""
    lot = auction.open_lot
    return _call_next(market, _sold(auction, Sale(lot.listing, team, lot.bids[-1].price, matched=matched)))


def undo_sale(auction: Auction) -> Auction:
    """Refund the last sale and offer that player again. The lot that was open follows, without its bids."""
    interrupted = auction.open_lot.listing
    for sale in reversed(auction.sales):
        if sale.team is not None:
            return replace(
                auction,
                squads=auction.squads | {sale.team: auction.squads[sale.team].without(sale.listing.player, sale.price)},
                queue=(interrupted, *auction.queue),
                lot=Lot(auction.lots_called + 1, sale.listing),
                sales=tuple(other for other in auction.sales if other is not sale),
                lots_called=auction.lots_called + 1,
            )
    raise SquadError("Nobody has been sold yet.")


def _sold(auction: Auction, sale: Sale) -> Auction:
    assert sale.team is not None
    squad = auction.squads[sale.team].signing(sale.listing.player, sale.price)
    return replace(auction, squads=auction.squads | {sale.team: squad}, sales=(*auction.sales, sale))


def _call_next(market: Market, auction: Auction) -> Auction:
    """Players whom no team may have, even at the lowest price, are passed over."""
    squads = auction.squads
    barred = set()
    for place, listing in enumerate(auction.queue):
        if market.kinds[listing.player] in barred:
            continue
        barred.add(market.kinds[listing.player])
        if any(signing_refusal(market, squads, team, listing.player, LOWEST_PRICE) is None for team in squads):
            # Those passed over wait at the back, in case an undo makes room for them.
            queue, number = auction.queue[place + 1 :] + auction.queue[:place], auction.lots_called + 1
            return replace(auction, queue=queue, lot=Lot(number, listing), lots_called=number)
    for team, player in fill_squads(market, squads):
        auction = _sold(
            auction, Sale(CatalogueItem(player, SECOND_ROUND, LOWEST_PRICE), team, LOWEST_PRICE, allotted=True)
        )
    return replace(auction, queue=(), lot=None)


def _catalogue(market: Market, squads: Squads, dice: Dice) -> tuple[CatalogueItem, ...]:
    """A marquee set, then the best set of each kind of player, then the next best. Each set is shuffled."""
    stars, players = _stars_and_others(market, squads)
    sets: dict[tuple[int, str], list[str]] = defaultdict(list)
    seen = dict.fromkeys(_SET_ORDER, 0)
    for player in players:
        title = _set_title(market.players[player])
        sets[seen[title] // SET_SIZE + 1, title].append(player)
        seen[title] += 1
    in_order = sorted(sets, key=lambda key: (key[0], _SET_ORDER.index(key[1])))
    named = {MARQUEE: stars} | {f"{title} {tier}": sets[tier, title] for tier, title in in_order}
    return tuple(
        CatalogueItem(player, name, market.base_price(player))
        for name, members in named.items()
        for player in dice.shuffled(members)
    )


def _sealed_catalogue(market: Market, squads: Squads) -> tuple[CatalogueItem, ...]:
    """A few large sets, the dearest player first, so that a team knows which of its bids are opened first."""
    stars, players = _stars_and_others(market, squads)
    size = max(2 * SET_SIZE, -(-len(players) // SEALED_SETS))
    sets = dict.fromkeys(stars, MARQUEE) | {player: f"Set {place // size + 1}" for place, player in enumerate(players)}
    return tuple(CatalogueItem(player, name, market.base_price(player)) for player, name in sets.items())


def _stars_and_others(market: Market, squads: Squads) -> tuple[list[str], list[str]]:
    """Where nearly every star was kept there is no marquee set."""
    players = market.unsigned(squads)
    stars = [player for player in players[: len(squads)] if market.ranks[player] < STARS_A_TEAM * len(squads)]
    return (stars, players[len(stars) :]) if len(stars) >= min(_FEWEST_STARS, len(squads)) else ([], players)


def _set_title(player: Player) -> str:
    if player.keeper:
        return "Wicketkeepers"
    if player.role == "bowler":
        return {"pace": "Fast bowlers", "spin": "Spinners", None: "Bowlers"}[player.bowls]
    return "All-rounders" if player.role == "all-rounder" else "Batters"
