"""A team's sixteen, dealt from its chart, and what each kind of player draws."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from cricket_engine.charts.selection import ELEVEN, pick_eleven, with_reserves
from cricket_engine.charts.teams import Player, Team
from cricket_engine.errors import SetupError
from cricket_engine.formats import RatingSet
from cricket_engine.games.runs_on_the_board.rules.components import Star
from cricket_engine.games.runs_on_the_board.rules.info import INFO
from cricket_engine.play.dealing import Entrant, entrant
from cricket_engine.play.orders import Orders
from cricket_engine.words import either

# Outside the advanced version, everyone is a plain "player".
Kind = Literal["batsman", "all-rounder", "keeper", "fast", "spin", "player"]
POOL: dict[Kind, int] = {"keeper": 1, "batsman": 6, "fast": 4, "spin": 2, "all-rounder": 3}  # in the order of filling
SPECIALIST_BOWLERS = ("fast", "spin")
KIND_NAMES: dict[Kind, str] = {
    "batsman": "specialist batsman",
    "all-rounder": "all-rounder",
    "keeper": "wicket-keeper",
    "fast": "fast bowler",
    "spin": "spin bowler",
    "player": "player",
}

# Main cards and bonus cards drawn for an over. Discards bring every hand back to PLAIN_DRAW.
PLAIN_DRAW = (6, 1)
BATTING_DRAW: dict[Kind, tuple[int, int]] = {"batsman": (7, 2), "all-rounder": (7, 1), "keeper": (7, 1)}
BOWLING_DRAW: dict[Kind, tuple[int, int]] = {"fast": (7, 2), "spin": (7, 2), "all-rounder": (7, 1)}

_PLAIN: Kind = "player"
_KIND_MERIT: dict[Kind, int] = {"fast": 6, "spin": 6, "all-rounder": 3}
_FIRST_CHOICE_POINTS = 4  # rating points by which the chart's first eleven is preferred for a place
_WORST_BOWLING, _WORST_BATTING = 6, -9  # the ratings at which a player still counts as a bowler, a batter


class Cricketer(Struct, frozen=True):
    id: str
    name: str
    kind: Kind
    bat_stars: int  # both are 0 without the ratings option
    bowl_stars: int
    bowling_rating: int  # lower is better; it orders the bowlers and never touches a ball
    overseas: bool


class Squad(Struct, frozen=True):
    players: dict[str, Cricketer]  # the first eleven, in batting order, then the rest
    keeper: str
    most_overseas: int
    specialists: frozenset[str]  # the fast bowlers and spinners
    merits: dict[str, float]  # as bowlers, before the day's figures

    @property
    def first_eleven(self) -> list[str]:
        return list(self.players)[:ELEVEN]


def deal_squad(
    team: Team, orders: Orders, rating_set: RatingSet, most_overseas: int, stars: list[Star] | None, advanced: bool
) -> Squad:
    """`stars` is None when ratings are off."""
    side = entrant(team, orders)
    return _dealt(side, rating_set, most_overseas, None if stars is None else tuple(stars), advanced)


@lru_cache(maxsize=64)
def _dealt(
    side: Entrant, rating_set: RatingSet, most_overseas: int, stars: tuple[Star, ...] | None, advanced: bool
) -> Squad:
    team, orders = side.team, side.orders
    with_cards = [player for player in team.players if player.cards]
    for player in with_cards:
        _check_card(player)
    named_keepers = [orders.keeper] if orders.keeper else []
    named_keepers += [player.id for player in with_cards if _card(player).get("type") == "keeper"]
    eleven = pick_eleven(with_reserves(team, ELEVEN), rating_set, most_overseas, [*orders.picked, *named_keepers[:1]])
    keeper = max(
        eleven,
        key=lambda one: (one.id == orders.keeper, one.id in named_keepers, one.keeper, one.rating(rating_set).bowl),
    )
    picked = {player.id for player in eleven}
    others = [player for player in with_reserves(team, sum(POOL.values())) if player.id not in picked]
    kinds = _fill_pool(eleven, others, keeper, rating_set) if advanced else dict.fromkeys(picked, _PLAIN)

    def cricketer(player: Player) -> Cricketer:
        rating, card = player.rating(rating_set), _card(player)
        bat = bowl = 0
        if stars is not None:
            bat = int(card.get("bat_stars", sum(rating.bat >= star.bat for star in stars)))
            bowl = int(card.get("bowl_stars", sum(rating.bowl <= star.bowl for star in stars)))
        return Cricketer(player.id, player.name, kinds[player.id], bat, bowl, rating.bowl, player.overseas)

    players = {player.id: cricketer(player) for player in eleven + others if player.id in kinds}
    # A squad with too few home players still takes the field.
    most_overseas = max(most_overseas, sum(player.overseas for player in eleven))
    specialists = frozenset(id_ for id_, one in players.items() if one.kind in SPECIALIST_BOWLERS)
    merits = {
        id_: _KIND_MERIT.get(one.kind, 0) + one.bowl_stars - one.bowling_rating / 10 for id_, one in players.items()
    }
    return Squad(players, keeper.id, most_overseas, specialists, merits)


def _fill_pool(eleven: list[Player], others: list[Player], keeper: Player, rating_set: RatingSet) -> dict[str, Kind]:
    """Give out the sixteen places by rank of rating, keeping one for each of the first eleven."""
    kinds: dict[str, Kind] = {keeper.id: "keeper"}
    first_choice = {player.id for player in eleven}

    def fill(kind: Kind, candidates: list[Player]) -> None:
        def merit(player: Player) -> int:
            return _merit(player, kind, rating_set) + _FIRST_CHOICE_POINTS * (player.id in first_choice)

        room = POOL[kind] - list(kinds.values()).count(kind)
        waiting = [player for player in candidates if player.id not in kinds] if room else []
        for player in sorted(waiting, key=merit, reverse=True):
            if player.id in first_choice or len(first_choice.union(kinds)) < sum(POOL.values()):
                kinds[player.id] = kind
                room -= 1
                if not room:
                    break

    squad = eleven + others
    with_cards = [player for player in squad if player.cards]
    for kind in POOL:
        fill(kind, [player for player in with_cards if _card(player).get("type") == kind])
    # Each kind gets its natural players before any borrows from another.
    bowlers = [player for player in squad if player.rating(rating_set).bowl <= _WORST_BOWLING]
    fill("all-rounder", [player for player in bowlers if player.rating(rating_set).bat >= _WORST_BATTING])
    fill("fast", [player for player in bowlers if player.bowls != "spin"])
    fill("spin", [player for player in bowlers if player.bowls != "pace"])
    for kind in POOL:
        fill(kind, squad)
    return kinds


def _merit(player: Player, kind: Kind, rating_set: RatingSet) -> int:
    rating = player.rating(rating_set)
    if kind == "all-rounder":
        return min(rating.bat, -rating.bowl)
    return -rating.bowl if kind in SPECIALIST_BOWLERS else rating.bat


def _card(player: Player) -> dict[str, int | str]:
    return player.cards.get(INFO.key, {})


def _check_card(player: Player) -> None:
    digits = list("0123456789")
    allowed: dict[str, list[str]] = {"type": list(POOL), "bat_stars": digits, "bowl_stars": digits}
    for key, value in _card(player).items():
        if key not in allowed:
            raise SetupError(f"{player.name}: {INFO.title} has no card value called {key!r}. Use {either(allowed)}.")
        if str(value) not in allowed[key]:
            wanted = either(POOL) if key == "type" else "a whole number from 0 to 9"
            raise SetupError(f"{player.name}: {key} in {INFO.title} must be {wanted}, not {value!r}.")
