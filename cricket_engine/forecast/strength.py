"""How good the batting and the bowling still to come are, from the charts, the venue and the entries so far."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cricket_engine.charts.selection import BOWLERS_NEEDED, ELEVEN
from cricket_engine.charts.teams import Ground, Team
from cricket_engine.forecast.ordinary import stand_in
from cricket_engine.forecast.regression import Real
from cricket_engine.formats import RatingSet
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.entries import NOT_WICKETS
from cricket_engine.scoring.innings import Innings
from cricket_engine.scoring.record import MatchRecord

_BAT, _OF_A_BATTER = 0, 3  # where his rating is among his values, and how many they are
LEVELS = [3, 11]  # the columns that hold a side's own level, with the bat and the ball
_LEADERS = 2  # of an attack
_TOP_ORDER = 7
_PLACES_BEHIND = np.array([0, *range(ELEVEN - 1)])  # the pair at the crease come first together
_SPARE_BALLS = 4  # a bowler who has had his share may yet be given more


class Sides(NamedTuple):
    """All that is known of the two sides before the toss."""

    teams: tuple[Team, Team]
    ground: Ground | None = None
    at_home: int | None = None

    @classmethod
    def of(cls, setup: Setup) -> "Sides":
        return cls(setup.teams, setup.ground, setup.at_home)


STRANGERS = Sides((Team("", ()), Team("", ())))


class Eleven:
    """A side as it was named at the toss. A substitute counts only once he is at the crease."""

    def __init__(self, record: MatchRecord, side: int, sides: Sides, rating_set: RatingSet) -> None:
        named, chart = record.sides[side], {player.id: player for player in sides.teams[side].players}
        changes = (change for innings in record.innings for entry in innings.entries for change in entry.replacements)
        late = {change.player_in for change in changes if change.side == side and not change.role}
        starters = [id_ for id_ in named.players if id_ not in late][:ELEVEN]
        self._batting: dict[str, tuple[float, ...]] = {}
        bowling = {}
        for place, id_ in enumerate(dict.fromkeys([*starters, *named.players])):
            player = chart.get(id_)
            rating = player.rating(rating_set) if player else stand_in(place if id_ in starters else _TOP_ORDER - 1)
            self._batting[id_] = rating.bat, rating.tempo, bool(player and player.bats == "left")
            bowling[id_] = rating.bowl, rating.threat, bool(player and player.bowls == "spin")
        # By rating, since a real match's file lists its players in the order in which they came to bat.
        self._order = sorted(starters, key=lambda id_: (-self._batting[id_][_BAT], id_))
        self._attack = sorted(starters, key=lambda id_: (bowling[id_][0], id_))[: BOWLERS_NEEDED + 1]
        # Where a ground helps one kind of bowler, it matters most which kind the best are.
        attack, leads = np.array([bowling[id_] for id_ in self._attack], float), np.arange(len(self._attack)) < _LEADERS
        self._bowling = np.column_stack([attack, leads * attack[:, -1], leads * (1 - attack[:, -1])])
        by_rank = [1.0] * BOWLERS_NEEDED + [0.1]
        self._shares = np.array(by_rank[: len(self._attack)]) / sum(by_rank[: len(self._attack)])
        at_home, ground = sides.at_home == side, sides.ground.runs if sides.ground else 0
        # Some games deal cards by rank within a side, so the side's own level counts too.
        level = np.mean([self._batting[id_][_BAT] for id_ in self._order[:_TOP_ORDER]])
        self._with_bat = level, at_home, ground
        self._with_ball = self._shares @ self._bowling[:, 0], at_home

    def batting(self, innings: Innings, share_left: Real) -> Real:
        """Before the first entry and after each. As the innings runs out, the pair at the crease count for more."""
        line_ups, starts, gone, seen = [self._line_up([], set(), innings.wicket_limit)], [0], set[str](), ("", "")
        for count, entry in enumerate(innings.entries, 1):
            if entry.wickets or entry.batter not in seen or entry.non_striker not in seen:
                seen = entry.batter, entry.non_striker
                gone |= {wicket.player for wicket in entry.wickets if wicket.kind not in NOT_WICKETS}
                line_ups.append(self._line_up([id_ for id_ in seen if id_], gone, innings.wicket_limit))
                starts.append(count)
        lengths = [end - start for start, end in pairwise([*starts, len(share_left)])]
        to_come = np.repeat(np.array(line_ups), lengths, axis=0)
        weights = (0.85 * share_left[:, None] ** 0.35) ** _PLACES_BEHIND * to_come[:, :, -1]
        means = np.einsum("ij,ijk->ik", weights, to_come[:, :, :-1]) / np.maximum(weights.sum(1), 1e-9)[:, None]
        return np.column_stack([means, np.full((len(means), len(self._with_bat)), self._with_bat)])

    def bowling(self, innings: Innings, balls: Real, ball_limit: Real | None) -> Real:
        """Each of the attack counts by what is left of his share of the innings."""
        left = np.tile(self._shares, (len(balls), 1))
        if ball_limit is not None:
            places = {id_: place for place, id_ in enumerate(self._attack)}
            bowler = np.array([-1, *(places.get(entry.bowler, -1) for entry in innings.entries)])
            bowled = np.cumsum((bowler[:, None] == np.arange(len(places))) * np.diff(balls, prepend=0)[:, None], axis=0)
            left = np.maximum(left * ball_limit[:, None] - bowled, 0) + _SPARE_BALLS * left
        means = left @ self._bowling / left.sum(1)[:, None]
        return np.column_stack([means, np.full((len(means), len(self._with_ball)), self._with_ball)])

    def _line_up(self, crease: list[str], gone: set[str], wicket_limit: int) -> list[tuple[float, ...]]:
        """Eleven rows, each ending in 1 if it is a batter's and 0 if it is padding."""
        batters = [id_ for id_ in dict.fromkeys([*crease, *self._order]) if id_ not in gone and id_ in self._batting]
        rows = [(*self._batting[id_], 1.0) for id_ in batters[: min(ELEVEN, max(0, wicket_limit + 1 - len(gone)))]]
        return rows + [(0.0,) * (_OF_A_BATTER + 1)] * (ELEVEN - len(rows))
