"""Founding a league, and changing its settings."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import chain, count
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from cricket_engine.competition import Competition
from cricket_engine.play.registry import find_game, new_setup
from league import live
from league.errors import RefusedError
from league.event_kinds import SettingsChanged
from league.models import Entry, Fixture, League, RealSeason, Season, Team, User
from league.models.accounts import Viewer
from league.services.leagues import next_season
from league.services.packs import charts
from league.services.people import access, events, pack_access, quotas
from league.services.seasons import calendars, line_ups, seasons

USUAL_COMPETITION = "double-round-robin"
CALENDAR = ("time_zone", "round_days", "round_time", "first_day")  # these set fixtures' times
SETTINGS = ("name", "public", "living", *CALENDAR, "broadcast_seconds", "orders_close_minutes", "close_season_days")
_LONGEST_ENTRY_NAME = 120


@transaction.atomic
def create_league(
    commissioner: User | None,
    name: str,
    teams: Sequence[Team],
    competition: Competition,
    *,
    game: str,
    format: str | None = None,
    rules: str | None = None,
    options: Mapping[str, object] | None = None,
    first_year: int | None = None,
    seed: str = "",
    **settings: Any,
) -> League:
    """A league with its first season scheduled. It plays with the components of its first team's pack.

    `settings` are any others of SETTINGS. Unless they say, it is public only if all its teams are listed. A `seed` is
    for measurements: whoever knows it can foresee every result.
    """
    quotas.require_room_for_league(commissioner)
    pack_access.require_usable(commissioner, teams)
    settings.setdefault("public", all(team.pack.is_listed for team in teams))
    if len(set(teams)) < len(teams):
        raise RefusedError("A team cannot be entered twice.")
    competition.check(len(teams))
    calendars.require_within_reach(settings.get("first_day"))
    preset = find_game(game).info.preset(rules)
    if not preset.for_two:
        raise RefusedError(f"The {preset.label} rules are for one player, so a league cannot use them.")
    pack = teams[0].pack
    home, away = map(charts.engine_team, teams[:2])
    components = charts.pack_played_by(commissioner, pack)
    trial = new_setup(game, home, away, format=format, rules=rules, options=options, pack=components, league=True)
    league = League.objects.create(
        name=name,
        game=game,
        format=trial.format,
        rules=trial.rules,
        options={key: trial.options[key] for key in options or ()},
        competition=msgspec.to_builtins(competition),
        pack=pack,
        components_id=charts.components_played_by(commissioner, pack, game),
        gender=pack.gender,
        team_type=pack.team_type,
        commissioner=commissioner,
        **settings,
    )
    namesakes = Counter(team.name for team in teams)
    taken = {name for name, times in namesakes.items() if times == 1}
    entries, liveries = [], charts.liveries(team.pk for team in teams)
    for team in teams:
        taken.add(name := team.name if namesakes[team.name] == 1 else told_apart(team, taken))
        entries.append(Entry(league=league, team=team, name=name, livery=liveries[team.pk]))
    Entry.objects.bulk_create(entries)
    if all(team.pack_id == pack.pk for team in teams):  # its players' ages are those of its own year
        first_year = first_year or RealSeason.objects.filter(pack=pack).values_list("year", flat=True).first()
    next_season.schedule(league, first_year=first_year, first_seed=seed)
    return league


@transaction.atomic
def change_settings(
    user: Viewer,
    league: League,
    competition: Competition | None = None,
    options: Mapping[str, object] | None = None,
    **settings: Any,
) -> League:
    """A new competition applies from the next season, new options from the next match, and a new calendar at once."""
    access.require_commissioner(user, league)
    calendars.require_within_reach(settings.get("first_day"))
    seasons.lock_league(league)
    league = League.objects.get(pk=league.pk)
    if competition is not None:
        competition.check(league.entries.filter(withdrawn=False).count())
        settings["competition"] = json.loads(msgspec.json.encode(competition))
    if options is not None:
        settings["options"] = _read_options(league, options)
    changed = [name for name, value in settings.items() if getattr(league, name) != value]
    old_pace = league.broadcast_seconds
    for name in changed:
        setattr(league, name, settings[name])
    league.save(update_fields=changed)
    if changed:
        events.record(user, league, SettingsChanged(", ".join(dict.fromkeys(map(_in_words, changed)))))
    for season_id in league.seasons.exclude(status=Season.Status.FINISHED).values_list("pk", flat=True):
        season = seasons.lock(season_id)
        if "living" in changed and league.living and not season.year and season.phase == Season.Phase.CLOSE_SEASON:
            season.year = timezone.now().year
            season.save(update_fields=["year"])
            next_season.come_to_life(season, is_first=True)
        if "round_days" in changed or (league.round_days and set(changed) & set(CALENDAR)):
            seasons.retime(season)
        elif "broadcast_seconds" in changed:  # a fixture that was given a pace of its own keeps it
            timed = season.fixtures.filter(status__in=Fixture.OPEN, starts_at__isnull=False)
            timed.filter(broadcast_seconds=old_pace).update(broadcast_seconds=league.broadcast_seconds)
        calendars.reopen_orders(season)
        live.publish("season", season_id)
    return league


def told_apart(team: Team, taken: Collection[str]) -> str:
    """A name for a team that shares its own: with the name of the site's pack, or else with a number."""
    by_pack = [team.pack.name] if team.pack.is_listed and team.pack.owner_id is None else []
    marks = (f" ({mark})" for mark in chain(by_pack, map(str, count(1 + (team.name in taken)))))
    return next(name for mark in marks if (name := team.name[: _LONGEST_ENTRY_NAME - len(mark)] + mark) not in taken)


def _in_words(setting: str) -> str:
    words = {"public": "privacy", "options": "optional rules", "living": "way with players' careers"}
    return setting if setting in ("name", "competition") else words.get(setting, "calendar")


def _read_options(league: League, options: Mapping[str, object]) -> dict[str, object]:
    team = line_ups.squad(season := league.seasons.latest("number"), season.teams.all()[0].entry)
    proposed = copy(league)
    proposed.options = options
    trial = line_ups.league_setup(proposed, team, team)
    return {key: trial.options[key] for key in options}
