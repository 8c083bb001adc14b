"""What ratings are worth in each game: python -m benchmarks.squad_weights [--matches N] [--game G]

Squads drawn at random from the `ipl` pack play T20s under league rules, and the result is regressed on the home side's
edges in batting and in bowling. A game's `weights`, by which bots value players, should follow their ratio.
Real players are used because some games round ratings to stars, and made-up ones may all sit beside one step.
"""

import argparse

import numpy as np

from cricket_engine.charts.selection import ELEVEN, pick_eleven
from cricket_engine.charts.teams import Team
from cricket_engine.charts.weights import SHARE_OF_BALLS
from cricket_engine.packs.folders import load_pack
from cricket_engine.play.match import simulate
from cricket_engine.play.randomness import Dice
from cricket_engine.play.registry import all_games, new_setup

SQUAD, MATCHES_A_PAIRING = 18, 3


def strength(team: Team) -> np.ndarray:
    """The best eleven's mean batting and bowling, with each place weighted by its share of the balls."""
    ratings = [player.rating("t20") for player in pick_eleven(list(team.players), "t20", ELEVEN)]
    shares = SHARE_OF_BALLS["t20"]
    batting = sorted((rating.bat for rating in ratings), reverse=True)
    bowling = sorted((-rating.bowl for rating in ratings), reverse=True)[: len(shares.bowling)]
    return np.array([np.average(batting, weights=shares.batting), np.average(bowling, weights=shares.bowling)])


def measure(game: str, matches: int) -> str:
    dice, players = Dice.named("weights"), [player for team in load_pack("ipl").teams for player in team.players]
    rows, wins = [], []
    for pairing in range(matches // MATCHES_A_PAIRING):
        drawn = dice.shuffled(players)
        home, away = Team("Home", tuple(drawn[:SQUAD])), Team("Away", tuple(drawn[SQUAD : 2 * SQUAD]))
        setup, edges = new_setup(game, home, away, format="t20", league=True), strength(home) - strength(away)
        for number in range(MATCHES_A_PAIRING):
            result = simulate(setup, f"{pairing}/{number}").result
            rows.append([*edges, 1])
            wins.append(50 if result is None or result.winner is None else 100 * (1 - result.winner))
    terms = np.array(rows)
    (batting, bowling, _), residual, *_ = np.linalg.lstsq(terms, np.array(wins, dtype=float))
    errors = np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)) * residual[0] / len(wins))
    ratio, weights = bowling / batting, all_games()[game].weights["t20"]
    error, in_use = (
        ratio * np.hypot(errors[0] / batting, errors[1] / bowling),
        sum(weights.bowling) / sum(weights.batting),
    )
    return f"{game:32}{batting:8.2f}{bowling:9.2f}{ratio:7.2f}{error:7.2f}{in_use:8.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=12_000)
    parser.add_argument("--game", choices=all_games())
    asked = parser.parse_args()
    print(f"{'Wins in 100 for a point of':32}{'batting':>8}{'bowling':>9}{'ratio':>7}{'error':>7}{'in use':>8}")
    for game in [asked.game] if asked.game else all_games():
        print(measure(game, asked.matches), flush=True)


if __name__ == "__main__":
    main()
