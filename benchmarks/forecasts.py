"""How good the built-in win probabilities are, on simulated matches that learning never saw and on real seasons.

python -m benchmarks.forecasts [--matches 2000] [--only PART ...]
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from msgspec.structs import replace

from benchmarks.balance import Part, Row, run
from benchmarks.build_forecasts import Default, defaults, nearest_seasons, real_seasons, rules_name
from cricket_engine.forecast import Model, Rules, Sides, nearest, of_real_season
from cricket_engine.forecast.points import positions_of
from cricket_engine.forecast.positions import Positions, Whole
from cricket_engine.forecast.regression import Real, Term, fit, line, logistic, total
from cricket_engine.forecast.strength import STRANGERS
from cricket_engine.play.match import simulate
from cricket_engine.play.registry import all_games
from cricket_engine.play.series import Series
from cricket_engine.scoring.record import MatchRecord

Played = tuple[Sides, MatchRecord]
MOST_MISS = 5
SEED = "marking forecasts"
POSITIONS_A_MATCH = 60  # neighbouring balls tell much the same story
CHOSEN_ON, HELD_OUT, BASELINE_SEASONS = range(2014, 2025), 2025, 3


def played(default: Default, matches: int) -> Iterator[Played]:
    """In a league, at the home side's ground. Half of the friendlies of a game that has its own teams are theirs."""
    rules = default.setup
    series = Series(rules.game, default.pack, format=rules.format, options=rules.options)
    for number, meeting in enumerate(series.meetings(matches, f"{SEED}/{rules_name([default])}")):
        setup = meeting.setup
        if default.league:
            setup = replace(setup, ground=setup.teams[0].ground, at_home=0)
        elif series.game.ready_teams and number % 2:
            setup = replace(setup, teams=series.game.ready_teams[:2])
        yield Sides.of(setup), simulate(setup, meeting.seed)


class Marks:
    """Positions, and what came of them. All is for the side batting first, so that no bias can cancel by seat."""

    def __init__(self, model: Model, matches: Iterable[Played], every_ball: bool = False) -> None:
        parts, facts = [], []
        for number, (sides, record) in enumerate(matches):
            assert record.result is not None
            if record.result.kind == "no result":
                continue
            at = positions_of(model, sides, record)
            kept = (at.innings < len(record.main_innings)) & (np.diff(at.innings, append=-1) == 0)
            if not record.by_ball:
                kept &= at.ends_an_over
            elif not every_ball:  # the stride must not depend on how the match went
                balls = 2 * record.overs * record.balls_per_over if record.overs else 2400
                kept &= (np.arange(len(at)) + number) % max(1, balls // POSITIONS_A_MATCH) == 0
            first, winner = record.innings[0].side, record.result.winner
            won = 0.5 if winner is None and record.overs else winner == first
            parts.append(at[kept])
            facts.append(np.tile([number, first, won, winner is None], (kept.sum(), 1)).astype(float))
        self.at, (match, self.first, self.won, self.drawn) = Positions.joined(parts), np.concatenate(facts).T
        self.match: Whole = match.astype(int)

    def said(self, model: Model) -> tuple[Real, Real]:
        """The chances of a win and of a draw."""
        blocks = (model.play.chances(self.at[start : start + 2000]) for start in range(0, len(self.at), 2000))
        batting, draw = map(np.concatenate, zip(*blocks, strict=True))
        return np.where(self.at.side == self.first, batting, 1 - batting - draw), draw


def mean_and_error(values: Real, match: Whole) -> tuple[float, float]:
    """The standard error allows for the positions of one match sharing its result."""
    return float(values.mean()), float(np.linalg.norm(np.bincount(match, values - values.mean())) / len(values))


def calibration(label: str, groups: Whole, misses: Real, match: Whole) -> Row:
    found = (mean_and_error(100 * misses[groups == one], match[groups == one]) for one in np.unique(groups))
    worst, error = max(found, key=lambda one: abs(one[0]))
    return (
        f"{label} is out by",
        f"{abs(worst):.1f} ± {error:.1f} points",
        f"at most {MOST_MISS}",
        abs(worst) <= MOST_MISS,
    )


def baseline_terms(at: Positions) -> list[Term]:
    needed, balls = at.target - at.runs, at.balls_left
    return [line(np.ones(len(at)), needed, balls, at.wickets_left, np.minimum(6 * needed / np.maximum(balls, 1), 36))]


def squared_misses(model: Model, marks: Marks, fitted_on: Marks) -> tuple[Real, Real, Whole]:
    """In chases: ours, the logistic baseline's, and the match of each."""
    chases, others = marks.at.innings == 1, fitted_on.at.innings == 1
    weights = fit(baseline_terms(fitted_on.at[others]), fitted_on.won[others], "logit")
    ours, theirs = marks.said(model)[0][chases], logistic(total(baseline_terms(marks.at[chases]), weights))
    return (ours - marks.won[chases]) ** 2, (theirs - marks.won[chases]) ** 2, marks.match[chases]


def brier(label: str, ours: Real, theirs: Real, match: Whole) -> Row:
    gain, error = mean_and_error(theirs - ours, match)
    figure = f"{ours.mean():.4f}, better by {gain:.4f} ± {error:.4f}"
    return f"{label}: Brier score in chases", figure, f"under the baseline's {theirs.mean():.4f}", gain > 0


def marked(label: str, model: Model, marks: Marks) -> Iterator[Row]:
    win, draw = marks.said(model)
    outcomes = {"": (win, marks.won)}
    if draw.any():
        lost = 1 - marks.won - marks.drawn
        outcomes = {
            " of wins": (win, marks.won),
            " of losses": (1 - win - draw, lost),
            " of draws": (draw, marks.drawn),
        }
    for name, (said, happened) in outcomes.items():
        tenths = np.clip(said * 10, 0, 9).astype(int)
        yield calibration(f"{label}: the worst tenth{name}", tenths, said - happened, marks.match)
    if model.conditions:
        groups = 4 * marks.at.condition + marks.at.innings
        yield (
            *calibration(f"{label}: the worst pitch's worst innings", groups, win - marks.won, marks.match)[:2],
            "",
            True,
        )
    if not draw.any():  # the baseline is fitted to these very matches, which favours it
        yield brier(label, *squared_misses(model, marks, marks))


def real(matches: int) -> Iterator[Row]:
    seasons, found = real_seasons(), {}
    for year in (*CHOSEN_ON, HELD_OUT):
        name = f"ipl-{year}"
        model = of_real_season(name)
        assert model is not None
        own, earlier = (
            Marks(model, ((STRANGERS, record) for record in records), every_ball=True)
            for records in (seasons[name], nearest_seasons(name, seasons, BASELINE_SEASONS))
        )
        ours, theirs, match = squared_misses(model, own, earlier)
        found[year] = ours, theirs, match + 100 * (year - CHOSEN_ON[0])
    ours, theirs, match = found.pop(HELD_OUT)
    yield brier(f"IPL {CHOSEN_ON[0]} to {CHOSEN_ON[-1]}", *map(np.concatenate, zip(*found.values(), strict=True)))
    yield brier(f"IPL {HELD_OUT}, {len(set(match))} chases and {len(match):,} deliveries", ours, theirs, match)


def marks_of(model: Model, alike: list[Default], matches: int) -> Marks:
    each = matches * (2 if alike[0].setup.format == "test" else 1) // len(alike)  # draws are few
    return Marks(model, chain.from_iterable(played(default, each) for default in alike))


def part_for(game: str) -> Part:
    def part(matches: int) -> Iterator[Row]:
        for alike in defaults(game):
            model = nearest(Rules.of(alike[0].setup)).model
            yield from marked(rules_name(alike), model, marks_of(model, alike, matches))

    part.__name__ = game
    return part


if __name__ == "__main__":
    sys.exit(run(__doc__, [*map(part_for, all_games()), real]))
