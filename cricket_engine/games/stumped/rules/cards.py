"""A team's chart, as Stumped! reads it for one format."""

from msgspec.structs import replace

from cricket_engine.charts.selection import ELEVEN, pick_eleven, with_reserves
from cricket_engine.charts.teams import Ground, Player, Rating, Style, Team
from cricket_engine.errors import SetupError
from cricket_engine.formats import RatingSet
from cricket_engine.games.stumped.rules.venue import Local, local
from cricket_engine.words import either

CARD_KEYS = ("bat", "bowl", "tempo", "threat")
_MOST_KEPT = 64
Offer = tuple[list[str], str, str, float]  # who may bowl, the plan's choice, any rival, and how far ahead the choice is
Action = tuple[str | None, Style | None]  # pace or spin, and which kind
# Each batter against one action: their rating and whole tilt, then the venue's and match-up's shift, and all of those.
Facing = dict[str, tuple[int, int, int, Local]]


class Squad:
    """Those rated for the format, and any that are `named`. A team with too few plays on its nearest ratings."""

    def __init__(self, team: Team, rating_set: RatingSet, named: tuple[str, ...]) -> None:
        rated = [player for player in team.players if rating_set in player.ratings or player.id in named]
        players = rated if len(rated) >= ELEVEN else with_reserves(team, ELEVEN)
        self.team, self._rating_set = team, rating_set
        self.players = {player.id: _with_card(player, rating_set) if player.cards else player for player in players}
        self.ratings = {id_: player.rating(rating_set) for id_, player in self.players.items()}
        self.hitting, self.bowling = (  # with styles counted, and without: a shift in points, and a tilt
            {styles: {id_: pair(rating, styles) for id_, rating in self.ratings.items()} for styles in (False, True)}
            for pair in (_hitting, _bowling)
        )
        self.actions: dict[str, Action] = {id_: (one.bowls, one.style) for id_, one in self.players.items()}
        self._facings: dict[tuple[object, ...], Facing] = {}
        self.plans: dict[tuple[int | str, ...], list[dict[str, float]]] = {}  # kept for attack.py
        self.offers: dict[tuple[object, ...], Offer] = {}  # likewise
        self.keepers = [id_ for id_, player in self.players.items() if player.keeper]
        self._elevens: dict[tuple[int, tuple[str, ...]], list[Player]] = {}

    def facing(self, action: Action, ground: Ground | None, at_home: int, styles: bool, match_ups: bool) -> Facing:
        key = action, ground, at_home, styles, match_ups
        if (found := self._facings.get(key)) is None:
            found = {}
            for id_, (bat, tempo) in self.hitting[styles].items():
                hand = self.players[id_].bats if match_ups else None
                here = local(self._rating_set, ground, at_home, *action, hand)
                found[id_] = bat, tempo + here.tilt, here.shift, here
            self._facings[key] = found
        return found

    def best_eleven(self, most_overseas: int, named: tuple[str, ...] = ()) -> list[Player]:
        key = most_overseas, named
        if key not in self._elevens:
            self._elevens[key] = pick_eleven(list(self.players.values()), self._rating_set, most_overseas, named)
        return self._elevens[key]


_squads: dict[tuple[int, RatingSet, tuple[str, ...]], Squad] = {}


def squad_for(team: Team, rating_set: RatingSet, named: tuple[str, ...] = ()) -> Squad:
    """A series reads each chart once. A Team cannot be hashed, but its Squad keeps it alive, so its id is its own."""
    key = id(team), rating_set, named
    squad = _squads.get(key)
    if squad is None:
        if len(_squads) >= _MOST_KEPT:
            _squads.clear()
        squad = _squads[key] = Squad(team, rating_set, named)
    return squad


def _hitting(rating: Rating, styles: bool) -> tuple[int, int]:
    return rating.bat, rating.tempo if styles else 0


def _bowling(rating: Rating, styles: bool) -> tuple[int, int]:
    return rating.bowl, rating.threat if styles else 0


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
