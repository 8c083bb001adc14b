"""Learns the models of win probability that come with the package.

python -m benchmarks.build_forecasts [GAME | real ...]

Run it for a game whose rules, components or `steady` bot have changed, and for all when the forecast itself has.
"""

import sys
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from cricket_engine.charts.pack import Pack
from cricket_engine.fitting.archive import ran_its_course
from cricket_engine.forecast import Model, Rules, learn, rules_key
from cricket_engine.forecast.built_in import REAL_SEASONS, Learned, file_of
from cricket_engine.forecast.real import learn_real
from cricket_engine.forecast.sample import PACKS
from cricket_engine.formats import parse_format
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.packs.folders import load_pack
from cricket_engine.past.seasons import season_of
from cricket_engine.play.registry import all_games, find_game, new_setup
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord

IPL_RULES = {"impact_player": True}
TESTS = 12_000  # more than a site has time for, since likely draws are few
SEASONS_TO_LEARN_FROM = 6  # of 4, 6 and 9, this forecast the chases of 2014 to 2024 best


class Default(NamedTuple):
    """A set of rules that the site plays when nothing is changed."""

    setup: Setup
    pack: Pack
    league: bool


def defaults(game: str) -> list[list[Default]]:
    """Each format, in a friendly and in a league, with each pack that suits it. Grouped by their rules."""
    found: dict[str, list[Default]] = {}
    for one in _every_default(game):
        found.setdefault(rules_key(Rules.of(one.setup)), []).append(one)
    return list(found.values())


def rules_name(alike: list[Default]) -> str:
    packs, uses = {one.pack.name for one in alike}, {"league" if one.league else "friendly" for one in alike}
    return ", ".join(
        [alike[0].setup.game, alike[0].setup.format, *(one.pop() for one in (packs, uses) if len(one) == 1)]
    )


def _every_default(game: str) -> Iterator[Default]:
    info = find_game(game).info

    def default(name: str, format_: str, league: bool, options: Mapping[str, object]) -> Default:
        pack = load_pack(name)
        return Default(
            new_setup(game, *pack.teams[:2], format=format_, options=options, pack=pack, league=league), pack, league
        )

    for format_ in info.formats:
        for name in PACKS[parse_format(format_).rating_set]:
            yield from (default(name, format_, league, {}) for league in (False, True))
    if real_rules := {one.key: IPL_RULES[one.key] for one in info.options if one.key in IPL_RULES}:
        yield default("ipl", "t20", True, real_rules)


def real_seasons() -> dict[str, list[MatchRecord]]:
    """The IPL's matches that ran their course and had a winner, by pack."""
    seasons = {}
    for name in (name for name, past in past_packs().items() if past.shelf == "seasons"):
        records = (match.record() for match in season_of(load_pack(name)).matches)
        seasons[name] = [
            one for one in records if one and one.result and one.result.kind == "win" and ran_its_course(one)
        ]
    return seasons


def nearest_seasons(name: str, seasons: Mapping[str, list[MatchRecord]], count: int) -> list[MatchRecord]:
    """The matches of the seasons before this one or, where those are too few, of the next after it as well."""
    years = {other: past_packs()[other].year - past_packs()[name].year for other in seasons if other != name}
    others = sorted(years, key=lambda other: (years[other] > 0, abs(years[other])))[:count]
    return [record for other in sorted(others) for record in seasons[other]]


def build_game(game: str) -> None:
    learned = []
    for alike in defaults(game):
        began, setup = time.process_time(), alike[0].setup
        learned.append(Learned(Rules.of(setup), learn(setup, None if parse_format(setup.format).overs else TESTS)))
        print(f"{rules_name(alike)}: {time.process_time() - began:.0f} CPU seconds", flush=True)
    file_of(game).write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, learned)) + b"\n]\n")


def build_real() -> None:
    seasons, models = real_seasons(), dict[str, Model]()
    for name in seasons:
        models[name] = learn_real(nearest_seasons(name, seasons, SEASONS_TO_LEARN_FROM), parse_format("t20"))
    REAL_SEASONS.write_bytes(msgspec.json.encode(models) + b"\n")


if __name__ == "__main__":
    if not {*sys.argv[1:]} <= {*all_games(), "real"}:
        sys.exit(__doc__)
    for part in sys.argv[1:] or [*all_games(), "real"]:
        build_real() if part == "real" else build_game(part)
