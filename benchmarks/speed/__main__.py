import argparse
import signal
import sys
from collections.abc import Callable, Iterator

import benchmarks.speed
from benchmarks import engine_speed
from benchmarks.balance import Row, print_rows
from benchmarks.speed import crowd, fairness, first_forecast, moves, reading, seasons, watchers
from benchmarks.speed.sites import POSTGRESQL, SQLITE
from cricket_engine.play.registry import all_games

PARTS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    "pages": lambda asked: reading.pages(asked.database, 2 if asked.small else 10, asked.routes),
    "engine": lambda asked: engine_speed.rows(list(all_games()), 50 if asked.small else None),
    "season": lambda asked: seasons.stored(rounds=1 if asked.small else 3),
    "workers": lambda asked: seasons.on_workers(rounds=1 if asked.small else 3),
    "odds": lambda asked: seasons.odds(),
    "scorecard": lambda asked: reading.scorecard(rounds=3 if asked.small else 25),
    "moves": lambda asked: moves.rows(120 if asked.small else 600),
    "crowd": lambda asked: crowd.rows(seconds=8 if asked.small else 20),
    "forecast": lambda asked: first_forecast.rows(),
    "fairness": lambda asked: fairness.rows(seconds=10 if asked.small else 30),
    "watchers": lambda asked: watchers.rows(asked.database, *((100, 20) if asked.small else (5000, 100))),
}


def measured(part: str, asked: argparse.Namespace) -> Iterator[Row]:
    """A part that breaks is a miss, and the others still run."""
    try:
        yield from PARTS[part](asked)
    except Exception as error:
        yield part.capitalize(), f"failed: {error!r:.300}", "a figure", False


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=benchmarks.speed.__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="these parts")
    parser.add_argument("--small", action="store_true", help="fewer rounds, seasons and watchers, for a quick look")
    parser.add_argument("--database", choices=(SQLITE, POSTGRESQL), default=SQLITE, help="for pages and watchers")
    parser.add_argument("--routes", default="", metavar="REGEX", help="only these pages")
    asked = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that sites are cleared away
    return print_rows(row for part in asked.only for row in measured(part, asked))


if __name__ == "__main__":
    sys.exit(main())
