"""What a point of rating is worth in each game: python -m benchmarks.squad_weights [--matches N] [--game G]

Elevens with ratings drawn at random play under league rules, and the first innings' total is regressed on the ratings
of the side batting and of the side bowling. A game's `weights`, by which bots value players, follow these proportions.
"""

import argparse

import numpy as np

from cricket_engine.charts.teams import Player, Rating, Role, Team
from cricket_engine.play.match import simulate
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import all_games, new_setup

PLACES: list[tuple[Role, int, int]] = [
    *[("batter", 0, 20)] * 4,
    ("wicketkeeper", -2, 20),
    ("batter", -2, 20),
    ("all-rounder", -8, 1),
    ("all-rounder", -14, 0),
    *[("bowler", -28, 0)] * 3,
]
BATTING = {"Best three batters": slice(0, 3), "Next three": slice(3, 6), "Next two": slice(6, 8), "Tail": slice(8, 11)}


def random_eleven(name: str, dice: Dice) -> Team:
    """A side's players share part of their luck, which spreads the totals and so sharpens the fit."""
    batting, bowling = dice.below(9) - 4, dice.below(7) - 3
    players = []
    for number, (role, bat, bowl) in enumerate(PLACES):
        rating = Rating(bat + batting + dice.below(15) - 7, min(20, bowl + bowling + dice.below(7) - 3))
        bowls = "spin" if number in (7, 8) else "pace"
        players.append(
            Player(f"{name}{number}", f"{name} {number}", role, number == 4, {"t20": rating}, "right", bowls)
        )
    return Team(name, tuple(players))


def measure(game: str, matches: int) -> None:
    dice, rows, totals = Dice.named("weights"), [], []
    for seed in range(matches):
        teams = random_eleven("A", dice), random_eleven("B", dice)
        first = simulate(new_setup(game, *teams, format="t20", league=True), seed).innings[0]
        bats = sorted((player.rating("t20").bat for player in teams[first.side].players), reverse=True)
        bowls = sorted(player.rating("t20").bowl for player in teams[1 - first.side].players)
        rows.append([*(sum(bats[places]) for places in BATTING.values()), -sum(bowls[:5]), 1])
        totals.append(first.tally.runs)
    ratings = np.array(rows, dtype=float)
    slopes, residual, *_ = np.linalg.lstsq(ratings, np.array(totals, dtype=float))
    errors = np.sqrt(np.diag(np.linalg.inv(ratings.T @ ratings)) * residual[0] / matches)
    print(f"{game}: runs for one point of one player's rating")
    for title, slope, error in zip([*BATTING, "Five bowlers"], slopes, errors, strict=False):
        print(f"  {title:20}{-slope if title == 'Five bowlers' else slope:6.2f} ± {error:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3000)
    parser.add_argument("--game", choices=all_games())
    asked = parser.parse_args()
    for game in [asked.game] if asked.game else all_games():
        measure(game, asked.matches)


if __name__ == "__main__":
    main()
