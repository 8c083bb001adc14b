"""Founding a league."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from django.db import transaction

from cricket_engine.competition import Competition
from cricket_engine.play.registry import find_game, new_setup
from league.errors import RefusedError
from league.models import Entry, League, Team, User
from league.services import charts, seasons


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
    public: bool = True,
) -> League:
    """A league with its first season scheduled. It plays with the components of its first team's pack."""
    competition.check(len(teams))
    preset = find_game(game).info.preset(rules)
    if not preset.for_two:
        raise RefusedError(f"The {preset.label} rules are for one player, so a league cannot use them.")
    pack = teams[0].pack
    home, away = map(charts.engine_team, teams[:2])
    trial = new_setup(
        game, home, away, format=format, rules=rules, options=options, pack=charts.engine_pack(pack), league=True
    )
    league = League.objects.create(
        name=name,
        game=game,
        format=trial.format,
        rules=trial.rules,
        options={key: trial.options[key] for key in options or ()},
        competition=msgspec.to_builtins(competition),
        pack=pack,
        commissioner=commissioner,
        public=public,
    )
    namesakes = Counter(team.name for team in teams)
    Entry.objects.bulk_create(
        Entry(league=league, team=team, name=team.name if namesakes[team.name] == 1 else f"{team} ({team.pack.name})")
        for team in teams
    )
    seasons.schedule_season(league)
    return league
