"""Teams that join a league, or leave it. Either takes effect when the next season is scheduled."""

import msgspec
from django.db import transaction

from cricket_engine.competition import Competition
from league.errors import RefusedError
from league.event_kinds import TeamJoined, TeamWithdrawn
from league.models import Entry, League, Team
from league.models.accounts import Viewer
from league.services.leagues import leagues
from league.services.packs import charts
from league.services.people import access, events, pack_access
from league.services.seasons import seasons


@transaction.atomic
def change_teams(user: Viewer, league: League, joining: list[Team], leaving: list[int]) -> None:
    """Together, since a competition may need an even number. `leaving` are entries, whose past stays."""
    access.require_commissioner(user, league)
    pack_access.require_usable(user, joining, league)
    seasons.lock_league(league)
    if unknown := set(leaving).difference(league.entries.values_list("pk", flat=True)):
        raise RefusedError(f"This league has no team {min(unknown)}.")
    for entry in league.entries.filter(pk__in=leaving, withdrawn=False):
        events.record(user, league, TeamWithdrawn(entry.name))
        Entry.objects.filter(pk=entry.pk).update(withdrawn=True)
    league.entries.filter(withdrawn=True, seasons=None).delete()
    for team in joining:
        entry = league.entries.filter(team=team).first() or _new_entry(league, team)
        if Entry.objects.filter(pk=entry.pk, withdrawn=True).update(withdrawn=False):
            events.record(user, league, TeamJoined(entry.name))
    competition = League.objects.values_list("competition", flat=True).get(pk=league.pk)
    msgspec.convert(competition, Competition).check(league.entries.filter(withdrawn=False).count())


def _new_entry(league: League, team: Team) -> Entry:
    name = team.name
    if league.entries.filter(name__iexact=name).exists():
        name = leagues.told_apart(team, {name, *league.entries.values_list("name", flat=True)})
    livery = charts.liveries([team.pk])[team.pk]
    return Entry.objects.create(league=league, team=team, name=name, livery=livery, withdrawn=True)
