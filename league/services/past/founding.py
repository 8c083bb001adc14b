"""Leagues of real teams: a replay of their season, a living league from their year, or a league across the years."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db import transaction
from msgspec.structs import replace

from cricket_engine.competition import Competition
from cricket_engine.past.eras import with_its_year
from cricket_engine.past.seasons import RealSeason
from cricket_engine.play.registry import find_game
from league.errors import RefusedError
from league.models import Career, Entry, Fixture, League, Replay, Season, Team, User
from league.services.careers import careers
from league.services.leagues import leagues, members
from league.services.past.sources import Source
from league.services.seasons import seasons
from league.services.stats import standings

_LONGEST_NAME, _LONGEST_VENUE = 70, 80


@transaction.atomic
def replay(user: User, source: Source, game: str, real_elevens: bool, manages: Collection[str]) -> Season:
    """A private, frozen league with the real fixtures. The user runs the teams that are named in `manages`."""
    real, league = source.real, _found(user, source, game, "replayed", living=False)
    season, entries = seasons.lock(league.seasons.get().pk), {entry.name: entry.pk for entry in league.entries.all()}
    tables = {stage: tuple(entries[name] for name in names) for stage, names in real.plan.tables.items()}
    own_plan = standings.plan_of(season)
    plan = replace(own_plan, teams=tuple(map(entries.get, real.plan.teams)), tables=tables, fixtures=real.plan.fixtures)
    seasons.store_plan(season, plan)
    season.fixtures.all().delete()
    Fixture.objects.bulk_create(_fixtures(season, real))
    Replay.objects.create(season=season, data=source.packed, real_elevens=real_elevens)
    season.is_replay = True
    season.save(update_fields=["is_replay"])
    seasons.move_on(season)
    _appoint(user, league, manages)
    return season


@transaction.atomic
def live_on(user: User, source: Source, game: str, manages: Collection[str]) -> League:
    """A living league whose first season is in the real one's year, with a fixture list of its own."""
    league = _found(user, source, game, "onwards", living=True)
    _appoint(user, league, manages)
    return league


@transaction.atomic
def career(user: User, source: Source, game: str, team: str) -> Career:
    own = next((one for one in source.teams() if one.name == team), None)
    if own is None:
        raise RefusedError("Pick the team that you will manage.")
    return careers.start(user, own, game)


@transaction.atomic
def across_the_years(user: User, picked: Sequence[tuple[Source, str]], game: str) -> League:
    """A frozen league. It plays with the scoring of the first team's year."""
    teams: list[Team] = [next(one for one in source.teams() if one.name == name) for source, name in picked]
    competition = Competition.of("series" if len(teams) == 2 else leagues.USUAL_COMPETITION, len(teams))
    first = picked[0][0]
    rules = {key: value for key, value in first.real.options_for(find_game(game).info).items() if key == "overseas_cap"}
    league = leagues.create_league(
        user, "Across the years", teams, competition, game=game, format=first.format, options=rules, public=False
    )
    dated = [with_its_year(source.pack, name).name for source, name in picked]
    for team, name in zip(teams, dated, strict=True):
        if dated.count(name) == 1:
            entry = league.entries.get(team=team)
            Entry.objects.filter(pk=entry.pk).update(name=name)
            entry.seasons.update(name=name)
    return league


def _found(user: User, source: Source, game: str, suffix: str, living: bool) -> League:
    real = source.real
    return leagues.create_league(
        user,
        f"{real.title[:_LONGEST_NAME]} {suffix}",
        source.teams(),
        real.plan.competition,
        game=game,
        format=source.format,
        options=real.options_for(find_game(game).info),
        public=False,
        living=living,
    )


def _fixtures(season: Season, real: RealSeason) -> list[Fixture]:
    fixtures = [seasons.planned_fixture(season, planned) for planned in real.plan.fixtures]
    for fixture, match in zip(fixtures, real.matches, strict=False):
        fixture.date = date.fromisoformat(match.date) if match.date else None
        fixture.venue = match.ground.name[:_LONGEST_VENUE] if match.ground else ""
    return fixtures


def _appoint(user: User, league: League, names: Collection[str]) -> None:
    if unknown := set(names).difference(league.entries.values_list("name", flat=True)):
        raise RefusedError(f"That season has no team called {min(unknown)[:80]!r}.")
    for entry in league.entries.filter(name__in=names):
        members.set_manager(user, entry, user)
