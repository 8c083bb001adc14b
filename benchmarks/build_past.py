"""Rates the built-in packs of past seasons and series, and writes their catalogue.

python -m benchmarks.build_past ARCHIVES PLAYERS_CSV [PACK...]

ARCHIVES is as for benchmarks.build_packs. Afterwards, run benchmarks.build_finishes.
"""

import sys
import time
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from cricket_engine.charts.teams import Team
from cricket_engine.fitting import Wanted, fit_pack
from cricket_engine.fitting.seasons import NEIGHBOURING_YEARS
from cricket_engine.packs.catalogue import CATALOGUE, Catalogue, PastPack
from cricket_engine.packs.folders import builtin_packs, load_pack, write_pack
from cricket_engine.past.seasons import season_of

TRIAL_BALLS = 700_000


class Past(NamedTuple):
    shelf: Literal["seasons", "series"]
    title: str
    archive: str
    year: int
    wanted: Wanted


CSK, KKR, RR, RCB = "Chennai Super Kings", "Kolkata Knight Riders", "Rajasthan Royals", "Royal Challengers Bangalore"
SRH, GT = "Sunrisers Hyderabad", "Gujarat Titans"
IPL_NAMES = {2008: "2007/08", 2010: "2009/10", 2020: "2020/21"}  # Cricsheet's, where they are not the year
# In these no ball was bowled, so they have no file. Each year's are in the order of the fixture list.
ABANDONED = {
    2008: [("Delhi Daredevils", KKR)],
    2009: [("Mumbai Indians", RR), (CSK, KKR)],
    2011: [(RCB, RR)],
    2012: [(KKR, "Deccan Chargers"), (RCB, CSK)],
    2015: [(KKR, RR)],
    2017: [(RCB, SRH)],
    2024: [(GT, KKR), (SRH, GT), (RR, KKR)],
    2025: [("Royal Challengers Bengaluru", KKR)],
}
PLAYED_AGAIN = {2025: ["1473495"]}
# Teams that no pack of today has: the one whose colours they wore, or else their own.
AS_NOW = {
    "Delhi Daredevils": ("DD", "Delhi Capitals"),
    "Kings XI Punjab": ("KXIP", "Punjab Kings"),
    RCB: ("RCB", "Royal Challengers Bengaluru"),
}
GONE = {
    "Deccan Chargers": ("DCH", "#16284f", "#d9e3ef"),
    "Gujarat Lions": ("GL", "#e04f16", "#000000"),
    "Kochi Tuskers Kerala": ("KTK", "#632b72", "#ffb347"),
    "Pune Warriors": ("PW", "#111111", "#4fc3e8"),
    "Rising Pune Supergiant": ("RPS", "#6f2c91", "#ffffff"),
    "Rising Pune Supergiants": ("RPS", "#6f2c91", "#ffffff"),
}


def ipl(year: int) -> tuple[str, Past]:
    wanted = Wanted(IPL_NAMES.get(year, str(year)), abandoned=ABANDONED.get(year, ()), void=PLAYED_AGAIN.get(year, ()))
    return f"ipl-{year}", Past("seasons", f"Indian Premier League {year}", "ipl", year, wanted)


def tour(visitors: str, hosts: str, season: str, archive: str = "test-men") -> tuple[str, Past]:
    title = "The Ashes" if {visitors, hosts} == {"England", "Australia"} else f"{visitors} in {hosts}"
    name = f"{title.removeprefix('The ')} {season}".lower().replace(" ", "-").replace("/", "-")
    return name, Past("series", f"{title} {season}", archive, int(season[:4]), Wanted(season, teams=(visitors, hosts)))


def cup(name: str, title: str, archive: str, season: str, event: str) -> tuple[str, Past]:
    return name, Past("series", title, archive, int(title[-4:]), Wanted(season, event))


PAST = dict(
    [
        *map(ipl, range(2008, 2026)),
        *(tour("Australia", "England", season) for season in ("2015", "2019")),
        *(tour("England", "Australia", season) for season in ("2017/18", "2021/22", "2025/26")),
        tour("India", "Australia", "2020/21"),
        tour("India", "England", "2025"),
        cup("champions-trophy-2017", "Champions Trophy 2017", "odi-men", "2017", "Champions Trophy"),
        ("ashes-2023", Past("series", "The Ashes 2023", "test-men", 2023, Wanted("2023", "The Ashes"))),
        tour("England", "Pakistan", "2022", "t20i-men"),
        cup("womens-t20-world-cup-2023", "Women's T20 World Cup 2023", "t20i-women", "2022/23", "T20 World Cup"),
    ]
)


def liveries() -> dict[str, Team]:
    known = {
        team.name: replace(team, players=(), ground=None) for name in builtin_packs() for team in load_pack(name).teams
    }
    known |= {name: replace(known[now], name=name, short_name=short) for name, (short, now) in AS_NOW.items()}
    return known | {name: Team(name, (), None, short, tuple(colours)) for name, (short, *colours) in GONE.items()}


def rate(name: str, archives: Path, players: Path) -> None:
    past, began, known = PAST[name], time.process_time(), liveries()
    years = past.year - NEIGHBOURING_YEARS - 1, past.year + NEIGHBOURING_YEARS + 1
    source = archives / f"{past.archive}.zip"
    fit = fit_pack(source, years, players, name=name, title=past.title, wanted=past.wanted, trial_balls=TRIAL_BALLS)
    teams = tuple(
        replace(team, short_name=known[team.name].short_name, colours=known[team.name].colours)
        for team in fit.pack.teams
    )
    write_pack(replace(fit.pack, teams=teams), CATALOGUE.parent / past.shelf / name)
    far = [measure.label for measure in fit.report.measures if not measure.close]
    print(f"{name}: {time.process_time() - began:.0f} CPU seconds; not close: {far or 'nothing'}", flush=True)


def write_catalogue() -> None:
    packs = []
    for name, past in sorted(PAST.items(), key=lambda one: (one[1].shelf, -one[1].year, one[0])):
        if (folder := CATALOGUE.parent / past.shelf / name).exists():
            pack = load_pack(folder)
            real, teams = season_of(pack), tuple(team.name for team in pack.teams)
            packs.append(PastPack(name, past.shelf, pack.title, real.year, pack.format, teams, real.verdict))
    former = tuple(team for name, team in liveries().items() if name in AS_NOW or name in GONE)
    CATALOGUE.write_bytes(msgspec.json.format(msgspec.json.encode(Catalogue(tuple(packs), former)), indent=1) + b"\n")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for pack_name in sys.argv[3:] or PAST:
        rate(pack_name, Path(sys.argv[1]), Path(sys.argv[2]))
    write_catalogue()
