"""A team's twelve cards (M2), dealt from its chart."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from cricket_engine.charts.selection import ELEVEN, batting_order, pick_eleven, with_reserves
from cricket_engine.charts.teams import Player, Team
from cricket_engine.errors import SetupError
from cricket_engine.games.cricket_the_game.rules.components import KINDS, MOST_CONFIDENCE, STYLES, Kind, Style
from cricket_engine.games.cricket_the_game.rules.kit import STARS, Kit
from cricket_engine.play.dealing import Entrant, entrant
from cricket_engine.play.orders import Orders
from cricket_engine.words import either

GAME_KEY = "cricket-the-game"
TWELVE = ELEVEN + 1
SPECIALISTS: tuple[Kind, ...] = ("pace", "spin")
_CHART_RANGES = {
    "attitude": range(-3, 4),
    "confidence": range(MOST_CONFIDENCE + 1),
    "batting_stars": range(len(STARS) + 1),
    "bowling_stars": range(len(STARS) + 1),
}
_BOWLING_ROLES = ("bowler", "all-rounder")
_STYLE_OF: dict[str, Style] = {style: style for style in STYLES}


class PlayerCard(Struct, frozen=True):
    id: str
    name: str
    kind: Kind
    style: Style | None  # None if he does not bowl
    tail: bool  # one of the two specialist bowlers with Batting Attitude -1 (R20)
    attitude: int
    confidence: int
    batting_stars: int
    bowling_stars: int


def deal(team: Team, orders: Orders, kit: Kit, ratings: bool, most_overseas: int) -> dict[str, PlayerCard]:
    """Twelve cards by id, the best batting cards first."""
    return dict(_dealt(entrant(team, orders), kit, ratings, most_overseas))


@lru_cache(maxsize=64)
def _dealt(side: Entrant, kit: Kit, ratings: bool, most_overseas: int) -> dict[str, PlayerCard]:
    team, orders = side.team, side.orders
    for player in team.players:
        _check_chart(player)
    squad = with_reserves(team, TWELVE)
    eleven = pick_eleven(squad, "t20", most_overseas, orders.picked)
    twelve = [*eleven, _twelfth(squad, eleven, most_overseas)]
    kinds = _fill_slots(twelve, orders)
    tail = [min((p for p in twelve if kinds[p.id] == kind), key=_batting).id for kind in SPECIALISTS]
    cards = [_card(p, kinds[p.id], p.id in tail, kit, ratings) for p in batting_order(twelve, "t20")]
    cards.sort(key=lambda card: (-card.attitude, card.kind in SPECIALISTS))
    return {card.id: card for card in cards}


def _batting(player: Player) -> int:
    return player.rating("t20").bat


def _bowling(player: Player) -> int:
    """Lower is better."""
    return player.rating("t20").bowl


def _twelfth(squad: list[Player], eleven: list[Player], most_overseas: int) -> Player:
    """The best bowler left, of a kind that the eleven lacks. Any eleven of the twelve keeps to the overseas cap."""
    picked = {player.id for player in eleven}
    full = sum(player.overseas for player in eleven) >= most_overseas
    attack = [player.bowls for player in eleven if player.role in _BOWLING_ROLES]

    def rank(player: Player) -> tuple[bool, bool, int]:
        lacking = player.role in _BOWLING_ROLES and attack.count(player.bowls) < 2
        return full and player.overseas, not lacking, _bowling(player)

    return min((player for player in squad if player.id not in picked), key=rank)


def _fill_slots(twelve: list[Player], orders: Orders) -> dict[str, Kind]:
    """Each slot goes to the player who ranks best for it, unless the chart or the manager has named one."""
    kinds: dict[str, Kind] = {}

    def fill(kind: Kind, slots: int, merit: Callable[[Player], tuple[float, ...]]) -> None:
        def rank(player: Player) -> tuple[float, ...]:
            asked = player.cards.get(GAME_KEY, {}).get("kind")
            return asked == kind, asked is None, *merit(player)

        free = sorted((player for player in twelve if player.id not in kinds), key=rank, reverse=True)
        kinds.update((player.id, kind) for player in free[:slots])

    def as_batter(player: Player) -> tuple[float, ...]:
        """The keeper and the captain must play, so the twelfth man is the last choice for a batting card."""
        return (
            player is not twelve[-1],
            player.id not in orders.bowling,
            player.keeper,
            _batting(player) + _bowling(player),
        )

    def as_captain(player: Player) -> tuple[float, ...]:
        bats_only = player.role in ("batter", "wicketkeeper") and player.id not in orders.bowling
        return (
            player is not twelve[-1],
            player.id == orders.captain and bats_only,
            not player.keeper,
            *as_batter(player),
        )

    fill("keeper", 1, lambda p: (p is not twelve[-1], p.id == orders.keeper, p.keeper, *as_batter(p)))
    fill("captain", 1, as_captain)
    fill("batter", 3, as_batter)
    fill("spin", 2, lambda p: (p.bowls == "spin", p.bowls is None, -_bowling(p) - _batting(p) / 2))
    fill("pace", 2, lambda p: (p.bowls != "spin", -_bowling(p) - _batting(p) / 2))
    fill("all-rounder", 3, as_batter)
    return kinds


def _card(player: Player, kind: Kind, tail: bool, kit: Kit, ratings: bool) -> PlayerCard:
    row, style = kit.kinds["tail" if tail else kind], _STYLE_OF.get(kind)
    stars = kit.stars.values() if ratings else ()
    values = {
        "attitude": row.attitude,
        "confidence": row.confidence,
        "batting_stars": sum(_batting(player) >= star.least_bat for star in stars),
        "bowling_stars": sum(_bowling(player) <= star.most_bowl for star in stars) if style else 0,
    }
    values |= {key: int(value) for key, value in player.cards.get(GAME_KEY, {}).items() if key != "kind"}
    return PlayerCard(player.id, player.name, kind, style, tail, **values)


def _check_chart(player: Player) -> None:
    for key, value in player.cards.get(GAME_KEY, {}).items():
        if key != "kind" and key not in _CHART_RANGES:
            known = either(["kind", *_CHART_RANGES])
            raise SetupError(f"{player.name}'s card in Cricket: The Game has no {key!r}. Use {known}.")
        allowed = [str(one) for one in _CHART_RANGES.get(key, KINDS)]
        if str(value) not in allowed:
            raise SetupError(f"{player.name}'s {key} in Cricket: The Game must be {either(allowed)}, not {value!r}.")
