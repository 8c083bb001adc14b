"""`cricket-engine replay`"""

from collections.abc import Iterator
from typing import Annotated

import typer
from rich.text import Text

from cricket_engine.cli import series_options as shared
from cricket_engine.cli.columns import columns
from cricket_engine.cli.output import AsJson, checking_arguments, console, print_json
from cricket_engine.cli.scorebook import line
from cricket_engine.competition import Progress
from cricket_engine.errors import SetupError
from cricket_engine.packs.folders import load_pack
from cricket_engine.past.replays import Likelihoods, Replay
from cricket_engine.past.seasons import RealSeason, figures_of, season_of
from cricket_engine.play.registry import DEFAULT_GAME, find_game
from cricket_engine.scoring.record import MatchRecord
from cricket_engine.scoring.result import describe
from cricket_engine.scoring.scorecard import scorecard

LEADERS = 5

PackName = Annotated[str, typer.Option("--pack", metavar="NAME_OR_DIR", help="A pack of a real season or series.")]
Times = Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Play it so often, and count the champions.")]
OwnElevens = Annotated[bool, typer.Option("--own-elevens", help="Bots pick the sides and toss afresh.")]


def replay(
    pack: PackName,
    game: shared.Game = DEFAULT_GAME,
    rules: shared.Rules = None,
    options: shared.Options = None,
    own_elevens: OwnElevens = False,
    times: Times = 1,
    seed: shared.Seed = None,
    out: shared.Out = None,
    as_json: AsJson = False,
) -> None:
    """Replay a real season or series, and set it beside real life."""
    with checking_arguments():
        info, loaded = find_game(game).info, load_pack(pack)
        shared.check_out(info, out)
        if out is not None and times > 1:
            raise SetupError("--out writes the matches of one replay, so it cannot go with --times.")
        again = Replay.of(loaded, game, rules, shared.read_options(options), real_elevens=not own_elevens)
    real, seed = season_of(loaded), shared.chosen_seed(seed)
    heading = line(f"{real.title} in {info.title}, seed {seed}", "bold")
    if times > 1:
        found = again.many(times, seed)
        print_json(found) if as_json else _show(heading, _likelihoods(real, found))
        return
    shared.make_folder(out)
    ended, records = again.once(seed)
    for number, record in records.items():
        record.id = f"{number:03}"
        if out is not None:
            shared.write_match(record, info, out)
        if as_json:
            print_json(scorecard(record))
    if not as_json:
        _show(heading, _beside_life(real, ended, records))


def _show(heading: Text, parts: Iterator[Text]) -> None:
    console().print(Text("\n\n").join([heading, *parts]), soft_wrap=True)


def _beside_life(real: RealSeason, ended: Progress[str], records: dict[int, MatchRecord]) -> Iterator[Text]:
    results = [[real.match(number).name, describe(one), real.match(number).result] for number, one in records.items()]
    yield columns([["", "In the replay", "In real life"], *results], 3)
    for stage, rows in ended.tables.items():
        life = {row.team: (row.place, row.won, row.points) for row in real.standing().tables[stage]}
        standings = [[row.place, row.team, row.won, row.points, *life[row.team]] for row in rows]
        yield columns([["", stage, "W", "Pts", "Real place", "W", "Pts"], *standings], 2)
    ours, theirs = figures_of(records.values()), real.figures()
    for key in "runs", "wickets":
        best = sorted(ours, key=lambda id_: -getattr(ours[id_], key))[:LEADERS]
        lines = [[ours[id_].name, getattr(ours[id_], key), getattr(theirs.get(id_), key, 0)] for id_ in best]
        yield columns([["", key.capitalize(), "In real life"], *lines])
    yield line(f"{f'Won by {ended.champion}' if ended.champion else 'Drawn'}. In real life: {real.verdict}.", "bold")


def _likelihoods(real: RealSeason, found: Likelihoods) -> Iterator[Text]:
    won = real.wins()
    rows = [[one.team, f"{one.titles / found.times:.1%}", f"{one.wins:.1f}", won[one.team]] for one in found.teams]
    yield columns([[f"In {found.times:,} replays", "Champions", "Mean wins", "Real wins"], *rows])
    drawn = f"It was drawn {found.shared / found.times:.1%} of the time. " * bool(found.shared)
    yield line(f"{drawn}In real life: {real.verdict}.", "bold")
