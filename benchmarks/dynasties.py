"""Do living leagues turn over as the real IPL does, and keep their level? See docs/dynasties.md."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.balance import Row, print_rows
from benchmarks.speed.sites import at_most, inside, scratch_site

IPL = {"game": "stumped", "format": "t20", "options": {"overseas_cap": 4, "impact_player": True}}
# Each with its pack, number of teams, competition, rules and seasons.
LEAGUES: dict[str, tuple[str, int, str, dict[str, Any], int]] = {
    "stumped": ("ipl", 10, "ipl", IPL, 30),
    "runs-on-the-board": ("ipl", 10, "ipl", {"game": "runs-on-the-board", "format": "t20"}, 10),
    "cricket-the-game": ("ipl", 10, "ipl", {"game": "cricket-the-game", "format": "t20"}, 10),
    "cricket-the-card-game": ("ipl", 10, "ipl", {"game": "cricket-the-card-game"}, 10),
    "tests": ("test-men", 9, "round-robin", {"game": "stumped", "format": "test"}, 10),
}
MOST_DRIFT, FEWEST_CHAMPIONS = 0.05, 7


def rows(name: str, seed: str, out: str) -> Iterator[Row]:
    with scratch_site() as site:
        if name == "cost":
            yield at_most("A living season", *inside(site, "dynasty.cost", IPL, 3), "of a frozen one")
            return
        found = inside(site, "dynasty.measure", *LEAGUES[name], seed, out if name == "stumped" else "")
    (first, last), faults = found["levels"], found["faults"]
    yield f"{name}: unlawful or stuck", "; ".join(faults[:3]) or "none", "none", not faults
    level = f"{first:.1f} in the first five seasons, {last:.1f} in the last five"
    yield f"{name}: first innings", level, "within 5%", abs(last / first - 1) <= MOST_DRIFT
    best, worst = found["by_strength"]
    yield (
        f"{name}: won by the three strongest squads, and the three weakest",
        f"{best:.0f}%, {worst:.0f}%",
        "falling",
        best > worst,
    )
    if name == "stumped":
        yield "Different champions", str(found["champions"]), "7 or more", found["champions"] >= FEWEST_CHAMPIONS
        famous, gone = found["famous"]
        yield "In the hall of fame", f"{famous} of the {gone} who have gone", "a tenth or less", 10 * famous <= gone
        for label, (figure, low, high) in found["measures"].items():
            yield label, f"{figure:.2f}", f"{low} to {high}", low <= figure <= high


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dynasties", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*LEAGUES, "cost"], default=[*LEAGUES, "cost"])
    parser.add_argument("--seed", default="dynasty")
    parser.add_argument("--out", type=Path, help="a folder for the Stumped! league's Cricsheet files and birth years")
    asked = parser.parse_args()
    out = str(asked.out.resolve()) if asked.out else ""
    return print_rows(row for name in asked.only for row in rows(name, asked.seed, out))


if __name__ == "__main__":
    sys.exit(main())
