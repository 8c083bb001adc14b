"""How fast each game plays a T20 between `steady` bots and writes its scorecard, beside a yardstick.

The yardstick, `tools/yardstick.py` in the reference data, is the least work that a recorded match can take in plain
Python. The two are timed by turns, in CPU time, so that a busy machine slows both alike.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from runpy import run_path
from time import process_time

from benchmarks.balance import Row, print_rows
from cricket_engine.packs.folders import load_pack
from cricket_engine.play.registry import all_games
from cricket_engine.play.series import Series
from cricket_engine.scoring.scorecard import scorecard

REFERENCE = Path(__file__).resolve().parents[2] / "shared"
# As shares of the yardstick: what each game must reach, and what release 0.2.0 did.
BARS = {"stumped": 0.35, "runs-on-the-board": 0.062, "cricket-the-game": 0.062, "cricket-the-card-game": 0.116}
BASELINES = {"stumped": 0.20, "runs-on-the-board": 0.031, "cricket-the-game": 0.031, "cricket-the-card-game": 0.058}
USUAL_BAR = 0.02
# About two seconds' worth.
MATCHES = {"stumped": 1200, "runs-on-the-board": 280, "cricket-the-game": 200, "cricket-the-card-game": 450}
USUAL_MATCHES = 200
ROUNDS = 10
YARDSTICK_MATCHES = 300  # a round
Yardstick = Callable[[int], float]  # matches a CPU second, over so many matches


def speeds(game: str, matches: int, yardstick: Yardstick | None) -> tuple[float, float]:
    """Matches a CPU second, of the game and of the yardstick. A first round, untimed, lays out books and cards."""
    a_round = max(1, matches // ROUNDS)
    records = Series(game, load_pack("ipl"), format="t20").play((ROUNDS + 1) * a_round, seed=1)
    ours = theirs = 0.0
    for timed in (False, *[True] * ROUNDS):
        start = process_time()
        for record in islice(records, a_round):
            scorecard(record)
        if timed:
            ours += process_time() - start
            theirs += 1 / yardstick(YARDSTICK_MATCHES) if yardstick else 0
    return ROUNDS * a_round / ours, ROUNDS / theirs if theirs else 0


def rows(games: Sequence[str], matches: int | None = None, reference: Path = REFERENCE) -> Iterator[Row]:
    script = reference / "tools/yardstick.py"
    yardstick = run_path(str(script))["matches_per_cpu_second"] if script.exists() else None
    for game in games:
        bar = BARS.get(game, USUAL_BAR)
        ours, theirs = speeds(game, matches or MATCHES.get(game, USUAL_MATCHES), yardstick)
        label, figure = f"{all_games()[game].info.title}: T20s a CPU second", f"{ours:,.0f}"
        if yardstick:
            figure += f", which is {ours / theirs:.3f} of the yardstick's {theirs:,.0f}"
            if game in BASELINES:
                figure += f"; 0.2.0 made {BASELINES[game]:.3f}"
            yield label, figure, f"{bar} or more", ours / theirs >= bar
        else:
            yield label, f"{figure}; not compared, since the reference data has no {script}", "", True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=all_games(), default=list(all_games()), help="these games")
    parser.add_argument("--matches", type=int, help="of each game; by default, about two seconds' worth")
    parser.add_argument("--reference", type=Path, default=REFERENCE, help="the folder of reference data")
    arguments = parser.parse_args()
    return print_rows(rows(arguments.only, arguments.matches, arguments.reference))


if __name__ == "__main__":
    sys.exit(main())
