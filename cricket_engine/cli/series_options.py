"""The options that `simulate` and `play` share, and what they ask for."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from cricket_engine.charts.pack import Pack
from cricket_engine.cli.output import checking_arguments
from cricket_engine.cricsheet import About, export_match, read_matches
from cricket_engine.errors import FileError, SetupError
from cricket_engine.formats import parse_format
from cricket_engine.packs.catalogue import past_packs
from cricket_engine.packs.folders import DEFAULT_PACK, load_pack
from cricket_engine.past.eras import COMMON_FOOTING, with_its_year
from cricket_engine.past.seasons import season_of
from cricket_engine.past.stopping import read_point
from cricket_engine.past.take_over import from_real, scorebook_of
from cricket_engine.play.randomness import new_seed
from cricket_engine.play.registry import find_game
from cricket_engine.play.series import SameMatch, Series
from cricket_engine.play.setup import GameInfo
from cricket_engine.scoring.record import MatchRecord

Game = Annotated[str, typer.Option("--game", metavar="G", help="The game, by its key.")]
Format = Annotated[
    str | None, typer.Option("--format", metavar="F", help="t10, t20, odi, test or a number of overs; else the pack's.")
]
Rules = Annotated[str | None, typer.Option("--rules", metavar="PRESET", help="One of the game's presets.")]
PackName = Annotated[
    str | None, typer.Option("--pack", metavar="NAME_OR_DIR", help=f"A built-in pack or a folder; else {DEFAULT_PACK}.")
]
From = Annotated[
    str | None, typer.Option("--from", metavar="MATCH", help="Play on from a Cricsheet file, or such as ipl-2019/60.")
]
At = Annotated[str | None, typer.Option("--at", metavar="INNINGS:OVERS", help="With --from: where, such as 2:15.0.")]
Teams = Annotated[
    tuple[str, str] | None, typer.Option("--teams", metavar="A B", help="Two teams; else the pack's real pairings.")
]
Bots = Annotated[tuple[str, str] | None, typer.Option("--bots", metavar="X Y", help="Two bots; else steady.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A rule to change. Repeat for each.")
]
Matches = Annotated[int, typer.Option("--matches", metavar="N", min=1, max=100_000_000, help="How many to play.")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="S", help="The same seed gives the same matches.")]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="DIR", help="Write each match here as Cricsheet JSON.", readable=False),
]


def make_series(
    game: str,
    format_: str | None,
    rules: str | None,
    pack: str | None,
    teams: tuple[str, str] | None,
    bots: tuple[str, str] | None,
    options: list[str] | None,
    out: Path | None,
    source: str | None = None,
    at: str | None = None,
) -> Series:
    with checking_arguments():
        check_out(find_game(game).info, out)
        chosen = read_options(options)
        if source is None and at is None:
            series = _between_teams(game, format_, rules, pack or DEFAULT_PACK, teams, bots, chosen)
        elif source is None or at is None:
            raise SetupError("--from and --at go together, as in --from match.json --at 2:15.0.")
        elif teams or format_:
            raise SetupError("With --from, the teams and the format are those of the match.")
        else:
            series = _taken_over(game, rules, pack, bots, chosen, source, at)
    make_folder(out)
    return series


def check_out(info: GameInfo, out: Path | None) -> None:
    if out is not None and not info.by_ball:
        raise SetupError(f"{info.title} has no balls, so it has no Cricsheet form for --out. Use --json.")


def make_folder(out: Path | None) -> None:
    if out is not None:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{out}: it cannot be made a folder ({error.strerror}).") from error


def read_options(options: list[str] | None) -> dict[str, str]:
    return dict(map(_key_and_value, options or []))


def _between_teams(
    game: str,
    format_: str | None,
    rules: str | None,
    pack: str,
    teams: tuple[str, str] | None,
    bots: tuple[str, str] | None,
    options: dict[str, str],
) -> Series:
    loaded, names = _with_visitors(load_pack(pack), teams or ())
    series_of = partial(Series, game, format=format_, rules=rules, teams=names or None, bots=bots, options=options)
    try:
        return series_of(loaded)
    except SetupError as error:
        # If the same request works with the game's own components, the fault is in the pack's.
        series_of(replace(loaded, components={}))
        raise FileError(f"{Path(pack, f'{game}.json')}: {error}") from error


def _with_visitors(pack: Pack, asked: tuple[str, ...]) -> tuple[Pack, list[str]]:
    """A team of another year is asked for as "ipl-2011:Chennai Super Kings"."""
    names = list(asked)
    for place, (other, colon, name) in enumerate(one.partition(":") for one in asked):
        if colon and other in past_packs():
            visitor = with_its_year(load_pack(other), name)
            pack, names[place] = replace(pack, teams=(*pack.teams, visitor), credit=COMMON_FOOTING), visitor.name
    return pack, names


def _taken_over(
    game: str,
    rules: str | None,
    pack: str | None,
    bots: tuple[str, str] | None,
    options: dict[str, str],
    source: str,
    at: str,
) -> Series:
    season, _, number = source.rpartition("/")
    if season in past_packs() and number.isdecimal() and len(number) < 9:
        real, pack = season_of(load_pack(season)), pack or season
        record, occasion, title = scorebook_of(real, int(number)), real.match(int(number)), real.title_of(int(number))
    else:
        first, *others = islice(read_matches(source), 2)
        if others:
            raise FileError(f"{source}: it holds more than one match. Give one match's file.")
        record, occasion, title = first.record, None, f"match {first.record.id}"
    loaded, point = load_pack(pack or DEFAULT_PACK), read_point(record, at)
    setup = from_real(record, point, loaded, game, rules=rules, options=options, occasion=occasion, title=title)
    return SameMatch(setup, loaded, bots)


def _key_and_value(option: str) -> tuple[str, str]:
    key, equals, value = option.partition("=")
    if not equals:
        raise SetupError(f"--option takes KEY=VALUE, not {option!r}.")
    return key.strip(), value


def chosen_seed(seed: str | None) -> str:
    """A fresh one is short enough to type again. It is also the start of each match's id."""
    return new_seed()[:8] if seed is None else seed.encode(errors="replace").decode()


def heading(series: Series, seed: str) -> str:
    setup = series.setup
    label = parse_format(setup.format).label
    lines = [f"{series.game.info.title}, {label}, {setup.rules} rules, pack {series.pack.name}, seed {seed}"]
    if position := setup.position:
        lines.append(f"From {position.title}, with {position.when}. In real life: {position.sequel.result}")
    return "\n".join(lines + [COMMON_FOOTING] * (series.pack.credit == COMMON_FOOTING))


def write_match(record: MatchRecord, info: GameInfo, out: Path) -> None:
    path = out / f"{record.id}.json"
    try:
        path.write_bytes(export_match(record, About(event=f"{info.title} (simulated)")))
    except OSError as error:
        raise FileError(f"{path}: it cannot be written ({error.strerror}).") from error
