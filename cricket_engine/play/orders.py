"""A manager's orders, which a bot follows in every game wherever they are legal."""

from typing import Literal

from msgspec import Struct

from cricket_engine.play.crease import Crease
from cricket_engine.play.decisions import Decision, Move, Select

Tactic = Literal["cautious", "balanced", "attacking"]


class Orders(Struct, frozen=True, omit_defaults=True):
    """Players are named by id. Whatever is left empty is left to the bot."""

    eleven: tuple[str, ...] = ()  # in batting order
    captain: str | None = None
    keeper: str | None = None
    bowling: tuple[str | None, ...] = ()  # the bowler of each over
    substitutes: tuple[str, ...] = ()  # candidates for the impact player
    toss: Literal["bat", "field"] | None = None
    tactic: Tactic = "balanced"  # read by each game's bots


NO_ORDERS = Orders()


def obey(orders: Orders, decision: Decision, crease: Crease) -> Move | None:
    """The move that the orders call for, if any. Games name these decisions alike and offer players by id."""
    if isinstance(decision, Select):
        listed = {"eleven": orders.eleven, "substitutes": orders.substitutes}.get(decision.kind)
        return decision.nearest(listed) if listed else None
    wanted = {
        "toss": (orders.toss,),
        "captain": (orders.captain,),
        "keeper": (orders.keeper,),
        "batter": orders.eleven,
        "bowler": orders.bowling[crease.over : crease.over + 1],
    }.get(decision.kind, ())
    return next((option for option in wanted if option in decision.options), None)
