"""Bids that nobody has to be present for: bots, and managers' ceilings and wish lists."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from cricket_engine.competition.squads.auction import Auction, Bid, hammer
from cricket_engine.competition.squads.completion import most_payable, signing_refusal
from cricket_engine.competition.squads.market import Market
from cricket_engine.competition.squads.money import raised
from cricket_engine.competition.squads.valuation import bot_price
from cricket_engine.play.randomness import Dice

WISH_PREMIUM = 1.25


class Instructions(Struct, frozen=True):
    """A team's secret orders. A team that has none is run by a bot."""

    ceilings: dict[str, int] = {}  # bid for him up to this and no further; 0 is never
    wishes: tuple[str, ...] = ()  # bid well over the odds for these; in a draft, pick them in this order
    bot: bool = True  # whether a bot bids for everyone else


_BOT = Instructions()


def ceilings(market: Market, auction: Auction, instructions: Mapping[int, Instructions]) -> dict[int, int]:
    """How high each team would go unprompted for the open lot, within the rules. Those that are out are left out."""
    lot, squads, limits = auction.open_lot, auction.squads, {}
    for team, squad in squads.items():
        limit = _wanted_at(market, auction, team, instructions.get(team, _BOT))
        limit = min(limit, most_payable(market, squad, lot.player))
        if limit >= lot.asking and signing_refusal(market, squads, team, lot.player, lot.asking) is None:
            limits[team] = limit
    return limits


def automatic_bids(auction: Auction, limits: Mapping[int, int], most: int | None = None) -> Auction:
    """Raise by turns until nobody else's limit (from `ceilings`) allows it, or for `most` raises."""
    lot = auction.open_lot
    bids, asking = list(lot.bids), lot.asking
    while most is None or len(bids) - len(lot.bids) < most:
        keen = [team for team, limit in limits.items() if limit >= asking and not (bids and bids[-1].team == team)]
        if not keen:
            break
        # As in a real room, two teams fight it out, and a third comes in when one drops away.
        duelling = len(bids) > 1 and bids[-2].team in keen
        team = bids[-2].team if duelling else Dice.named(auction.seed, lot.number, asking).choice(sorted(keen))
        bids.append(Bid(team, asking))
        asking = raised(asking)
    return replace(auction, lot=replace(lot, bids=tuple(bids)))


def finish_auction(market: Market, auction: Auction, instructions: Mapping[int, Instructions]) -> Auction:
    """Run every lot that is left."""
    while not auction.finished:
        auction = hammer(market, automatic_bids(auction, ceilings(market, auction, instructions)))
    return auction


def _wanted_at(market: Market, auction: Auction, team: int, orders: Instructions) -> int:
    player = auction.open_lot.player
    if player in orders.ceilings:
        return orders.ceilings[player]
    if player not in orders.wishes and not orders.bot:
        return 0
    price = bot_price(market, auction.squads, team, player, auction.seed)
    if player in orders.wishes:
        return int(WISH_PREMIUM * max(price, market.guide_prices[player], auction.open_lot.listing.base_price))
    return price
