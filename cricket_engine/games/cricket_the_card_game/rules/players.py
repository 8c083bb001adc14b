"""Player cards, dealt from a team's chart by rank of rating."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from cricket_engine.charts.teams import Player
from cricket_engine.errors import SetupError
from cricket_engine.games.cricket_the_card_game.rules.components import KEY, Bl, Bt, Components, Rr


class PlayerCard(Struct, omit_defaults=True, gc=False):
    """What is printed on the card, before any stadium or token."""

    id: str
    name: str
    bats: str
    bt: int
    bowls: str  # empty for the keeper, who does not bowl
    bl: int
    rr: int
    economy: int = 0  # comes off the striker's run rate in his overs
    ability: str = ""
    edge: int = 0  # the part of `rr` that he owes to his rating

    @property
    def keeper(self) -> bool:
        return not self.bowls


class _Printed(Struct, forbid_unknown_fields=True):
    """The values that a chart may set directly."""

    bt: Bt | None = None
    bl: Bl | None = None
    rr: Rr | None = None
    economy: Annotated[int, Meta(ge=-3, le=3)] | None = None
    ability: str | None = None


def printed_values(player: Player, parts: Components) -> dict[str, Any]:
    if KEY not in player.cards:
        return {}
    try:
        printed = msgspec.convert(player.cards[KEY], _Printed, strict=False)
    except msgspec.ValidationError as error:
        raise SetupError(f"{player.name}'s card for Cricket the Card Game cannot be used: {error}") from error
    if printed.ability and printed.ability not in parts.abilities:
        known = ", ".join(parts.abilities) or "none"
        raise SetupError(f"{player.name} has the unknown ability {printed.ability!r}. The abilities are: {known}.")
    return {name: value for name, value in msgspec.structs.asdict(printed).items() if value is not None}


def deal_cards(eleven: Sequence[Player], keeper: str, parts: Components, ratings: bool) -> dict[str, PlayerCard]:
    """Every eleven gets the same slots. With `ratings`, a good or poor player gains or loses a run an over."""
    rating = {player.id: player.rating("t20") for player in eleven}
    batters = sorted(rating, key=lambda id_: -rating[id_].bat)
    bowlers = sorted((id_ for id_ in rating if id_ != keeper), key=lambda id_: rating[id_].bowl)
    batting_slots = dict(zip(batters, parts.tables.batting_slots, strict=True))
    bowling_slots = dict(zip(bowlers, parts.tables.bowling_slots, strict=True))
    most = parts.limits.most_rating_edge if ratings else 0

    def edge(points: int) -> int:
        return most and max(-most, min(most, round(points / parts.limits.rating_points_per_run)))

    cards = {}
    for player in eleven:
        printed, batting = printed_values(player, parts), batting_slots[player.id]
        card = PlayerCard(player.id, player.name, player.bats or batting.bats, batting.bt, "", 0, batting.rr)
        if "rr" not in printed:
            card.edge = max(-card.rr, edge(rating[player.id].bat - batting.par))
            card.rr += card.edge
        if bowling := bowling_slots.get(player.id):
            card.bowls, card.bl = player.bowls or bowling.bowls, bowling.bl
            card.economy = 0 if "bl" in printed else edge(-rating[player.id].bowl)
        else:
            printed |= {"bl": 0, "economy": 0}
        cards[player.id] = msgspec.structs.replace(card, **printed) if printed else card
    return cards
