"""What ratings are worth in each game: python -m benchmarks.squad_weights [--matches N] [--game G]

Elevens that are better or worse than usual with bat and with ball play T20s under league rules, and the first innings'
total is regressed on the two edges. A game's `weights`, by which bots value players, should follow their ratio.
"""

import argparse

import numpy as np

from cricket_engine.charts.teams import Player, Rating, Role, Team
from cricket_engine.play.match import simulate
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import all_games, new_setup

PLACES: list[tuple[Role, int, int]] = [
    *[("batter", 1, 20)] * 4,
    ("wicketkeeper", -1, 20),
    ("batter", -3, 20),
    ("all-rounder", -8, 1),
    ("all-rounder", -16, 0),
    *[("bowler", -30, -1)] * 3,
]
EDGE = 4


def eleven(name: str, batting: int, bowling: int, dice: Dice) -> Team:
    """Players vary a little around the side's edges, so that a game that rounds ratings shows no steps."""
    players = []
    for number, (role, bat, bowl) in enumerate(PLACES):
        rating = Rating(bat + batting + dice.below(7) - 3, bowl if bowl == 20 else bowl - bowling + dice.below(5) - 2)
        bowls = "spin" if number in (7, 8) else "pace"
        players.append(Player(f"{name}{number}", f"{name}{number}", role, number == 4, {"t20": rating}, "right", bowls))
    return Team(name, tuple(players))


def measure(game: str, matches: int) -> str:
    dice, rows, totals = Dice.named("weights"), [], []
    for seed in range(matches):
        edges = [(dice.choice((-EDGE, EDGE)), dice.choice((-EDGE, EDGE))) for _ in range(2)]
        teams = eleven("A", *edges[0], dice), eleven("B", *edges[1], dice)
        first = simulate(new_setup(game, *teams, format="t20", league=True), seed).innings[0]
        rows.append([edges[first.side][0], -edges[1 - first.side][1], 1])
        totals.append(first.tally.runs)
    (batting, bowling, _), residual, *_ = np.linalg.lstsq(np.array(rows, dtype=float), np.array(totals, dtype=float))
    error = (residual[0] / matches) ** 0.5 / (EDGE * matches**0.5)
    weights = all_games()[game].weights["t20"]
    in_use = sum(weights.bowling) / sum(weights.batting)
    return f"{game:24}{batting:8.2f}{bowling:9.2f}{error:7.2f}{bowling / batting:7.2f}{in_use:8.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--game", choices=all_games())
    asked = parser.parse_args()
    print(f"{'Runs for a point of':24}{'batting':>8}{'bowling':>9}{'error':>7}{'ratio':>7}{'in use':>8}")
    for game in [asked.game] if asked.game else all_games():
        print(measure(game, asked.matches), flush=True)


if __name__ == "__main__":
    main()
