"""Many seasons of one living league."""

import csv
import zipfile
from collections import Counter
from pathlib import Path
from time import process_time
from typing import Any

from django.core.management import call_command

from cricket_engine.competition import Competition
from harness import dynasty
from league.models import League, Season, Team
from league.services.leagues import leagues, next_season
from league.services.market import rooms
from league.services.packs import charts
from league.services.transfer import exports
from league.services.work import jobs


def measure(pack: str, teams: int, kind: str, rules: dict[str, Any], years: int, seed: str, out: str) -> dict[str, Any]:
    league = dynasty.found(_teams(pack)[:teams], kind, seed, **rules)
    seasons = [dynasty.play_a_season(league) for _ in range(years)]
    if out:
        _write(league, Path(out))
    return {
        "faults": [fault for season in seasons for fault in dynasty.faults(season)],
        "measures": {name: (figure, *dynasty.RANGES[name]) for name, figure in dynasty.measures(league).items()},
        "levels": [dynasty.first_innings_mean(five) for five in (seasons[:5], seasons[-5:])],
        "by_strength": dynasty.wins_by_strength(seasons),
        "famous": [league.players.filter(famous=True).count(), league.players.exclude(last_year=None).count()],
        "champions": len(Counter(season.champion_id for season in seasons if season.champion_id)),
    }


def cost(rules: dict[str, Any], rounds: int) -> list[float]:
    """The least processor time of a living season, with its close season but not its market, and of a frozen one."""
    teams = _teams("ipl")
    living = dynasty.found(teams, "ipl", "cost", **rules)
    frozen = leagues.create_league(living.commissioner, "Frozen", teams, Competition.of("ipl", len(teams)), **rules)
    for league in (living, frozen):
        dynasty.play_a_season(league)
    timings = [[_season_seconds(league) for league in (living, frozen)] for _ in range(rounds)]
    return [min(each) for each in zip(*timings, strict=True)]


def _season_seconds(league: League) -> float:
    began = process_time()
    season = next_season.start(league.commissioner, league)
    seconds = process_time() - began
    if Season.objects.get(pk=season.pk).squads_pending:
        rooms.let_bots_finish(league.commissioner, season)
        jobs.run_all()
    began = process_time()
    dynasty.play_a_season(league)
    return seconds + process_time() - began


def _teams(pack: str) -> list[Team]:
    call_command("migrate", verbosity=0)
    charts.install_built_in_packs()
    return list(Team.objects.filter(pack__name=pack))


def _write(league: League, folder: Path) -> None:
    for season in league.seasons.all():
        zipfile.ZipFile(exports.cricsheet_archive(season)).extractall(folder / "matches")
    with (folder / "players.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("cricsheet_id", "born"), *league.players.values_list("key", "born")])
