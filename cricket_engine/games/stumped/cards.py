"""A team's chart, as Stumped! reads it for one format."""

from collections.abc import Collection

from msgspec.structs import replace

from cricket_engine.charts.selection import ELEVEN, with_reserves
from cricket_engine.charts.teams import Player, Team
from cricket_engine.errors import SetupError
from cricket_engine.formats import RatingSet
from cricket_engine.words import either

CARD_KEYS = ("bat", "bowl", "tempo", "threat")


def squad_for(team: Team, rating_set: RatingSet, named: Collection[str] = ()) -> dict[str, Player]:
    """Those rated for the format, and any that are `named`. A team with too few plays on its nearest ratings."""
    rated = [player for player in team.players if rating_set in player.ratings or player.id in named]
    players = rated if len(rated) >= ELEVEN else with_reserves(team, ELEVEN)
    return {player.id: _with_card(player, rating_set) if player.cards else player for player in players}


def _with_card(player: Player, rating_set: RatingSet) -> Player:
    values = {}
    for key, value in player.cards.get("stumped", {}).items():
        if key not in CARD_KEYS:
            raise SetupError(f"{player.name}'s Stumped! card has no value called {key!r}. Use {either(CARD_KEYS)}.")
        try:
            values[key] = int(value)
        except ValueError:
            raise SetupError(f"{player.name}'s Stumped! {key} must be a whole number, not {value!r}.") from None
    return replace(player, ratings={rating_set: replace(player.rating(rating_set), **values)})
