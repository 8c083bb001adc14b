"""Building squads: retention, the auction, the snake draft, trades and free agents, as pure functions.

A Market holds what is fixed (rules, pool and values). Squads, Auction and Draft are frozen Structs that can be stored
as JSON; each function returns new ones or raises SquadError with the reason. Teams are the caller's integers, players
are their ids, and money is in lakh.
"""

from cricket_engine.competition.squads.auction import Auction, Lot, Sale, hammer, open_auction, place_bid, undo_sale
from cricket_engine.competition.squads.bidders import Instructions, automatic_bids, ceilings, finish_auction
from cricket_engine.competition.squads.deals import Trade, bot_accepts, make_trade, sign_free_agent
from cricket_engine.competition.squads.draft import Draft, automatic_pick, finish_draft, make_pick, open_draft
from cricket_engine.competition.squads.market import Market
from cricket_engine.competition.squads.money import price_text
from cricket_engine.competition.squads.retention import bot_retains, retain
from cricket_engine.competition.squads.rules import Squad, SquadRules, Squads

__all__ = [
    "Auction",
    "Draft",
    "Instructions",
    "Lot",
    "Market",
    "Sale",
    "Squad",
    "SquadRules",
    "Squads",
    "Trade",
    "automatic_bids",
    "automatic_pick",
    "bot_accepts",
    "bot_retains",
    "ceilings",
    "finish_auction",
    "finish_draft",
    "hammer",
    "make_pick",
    "make_trade",
    "open_auction",
    "open_draft",
    "place_bid",
    "price_text",
    "retain",
    "sign_free_agent",
    "undo_sale",
]
