"""A chart's new revision reaches a league only when its commissioner accepts it, from a preview."""

from dataclasses import dataclass, field
from hashlib import sha256

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from league import live
from league.errors import ConflictError, RefusedError
from league.event_kinds import ChartsAccepted
from league.models import Entry, League, LeaguePlayer, Pack, Season, SquadWindow, Team, TeamSeason, User
from league.models.accounts import Viewer
from league.models.squads import read_card
from league.services.leagues import living
from league.services.market import contracts, windows
from league.services.packs import charts
from league.services.packs.changes import PlayerChange, player_details
from league.services.packs.charts import ChartLine
from league.services.people import access, events, pack_access
from league.services.seasons import rosters, seasons


@dataclass
class Updates:
    """What accepting would change."""

    league: League
    players: list[PlayerChange] = field(default_factory=list)
    reordered: list[str] = field(default_factory=list)  # the charts whose order differs
    recoloured: list[Entry] = field(default_factory=list)  # with their charts' new liveries, not yet saved
    pack: dict[str, str | None] = field(default_factory=dict)  # the league's columns that differ from its pack's
    lines: dict[int, ChartLine] = field(default_factory=dict)  # by the pack's player

    def __bool__(self) -> bool:
        return bool(self.players or self.reordered or self.recoloured or self.pack)

    @property
    def components(self) -> bool:
        return "components_id" in self.pack

    @property
    def becomes(self) -> str | None:
        """Such as "women's nations", if the pack no longer holds the kind of team that the league does."""
        if not self.pack.keys() & {"gender", "team_type"}:
            return None
        pack = self.league.pack
        return f"{pack.get_gender_display()}'s {pack.get_team_type_display()}".lower()

    @property
    def before_and_after(self) -> list[tuple[Entry, Entry]]:
        """Each of the recoloured teams."""
        before = Entry.objects.in_bulk([entry.pk for entry in self.recoloured])
        return [(before[entry.pk], entry) for entry in self.recoloured]

    @property
    def fingerprint(self) -> str:
        liveries = [(entry.pk, entry.livery) for entry in self.recoloured]
        return sha256(msgspec.json.encode([self.players, self.reordered, liveries, self.pack])).hexdigest()[:16]


def leagues_using(user: Viewer, pack: Pack) -> QuerySet[League]:
    """Those that this person is the one to ask about, the newest first."""
    if not isinstance(user, User):
        return League.objects.none()
    own = Q(commissioner=user) | (Q(commissioner=None) if access.is_administrator(user) else Q())
    uses = Q(pack=pack) | Q(pk__in=LeaguePlayer.objects.filter(source__pack=pack).values("league"))
    return access.leagues_for(user).filter(own, uses).order_by("-pk")


def preview(league: League) -> Updates:
    season, players = league.seasons.latest("number"), list(league.players.exclude(source=None))
    followed = {*rosters.chart_ids(season), *league.entries.values_list("team", flat=True)}
    updates = Updates(league, lines=_current_lines(league, players, followed))
    names = dict(
        Team.objects.filter(pk__in={line.team_id for line in updates.lines.values()}).values_list("pk", "name")
    )
    held = dict(season.contracts.filter(current=True).values_list("player", "entry__name"))
    for player in (one for one in players if one.last_year is None):
        if change := _change(player, updates.lines.get(player.source_id or 0), names, held.get(player.pk)):
            updates.players.append(change)
    known = {player.source_id for player in players}
    updates.players += [
        PlayerChange(line.card.name, "added", ("joins as a free agent",))
        for line in updates.lines.values()
        if line.player_id not in known
    ]
    updates.reordered = [names[team] for team in _reordered(players, updates.lines)]
    updates.recoloured = _recoloured(league)
    of_pack = {"gender": league.pack.gender, "team_type": league.pack.team_type}
    components = charts.components_of(league.pack, league.game)
    withheld = components != charts.components_played_by(league.commissioner, league.pack, league.game)
    wanted = {**of_pack, "components_id": league.components_id if withheld else components}
    updates.pack = {name: value for name, value in wanted.items() if getattr(league, name) != value}
    return updates


@transaction.atomic
def accept(user: Viewer, league: League, fingerprint: str = "") -> Updates:
    """From the next match. A finished season never changes, so between seasons it is from the next season."""
    access.require_commissioner(user, league)
    seasons.lock_league(league)
    league = League.objects.get(pk=league.pk)
    season, updates = seasons.lock(league.seasons.latest("number").pk), preview(league)
    if not updates:
        return updates
    if fingerprint not in ("", updates.fingerprint):
        raise ConflictError("The charts have changed again since you looked. Look at the changes once more.")
    window = windows.window_of(season)
    if window.status not in (SquadWindow.Status.PREPARING, SquadWindow.Status.SETTLED):
        raise RefusedError(f"The {window.method} is under way. Accept the changes once it is over.")
    players = list(league.players.exclude(source=None))
    for player in players:
        player.listed_by_id = None
        if line := updates.lines.get(player.source_id or 0):
            rosters.follow_chart(player, line)
    LeaguePlayer.objects.bulk_create(
        players,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["name", "card", "chart_card", "listed_by", "place"],
    )
    rosters.enrol(league, updates.lines.values(), with_revision=True)
    League.objects.filter(pk=league.pk).update(**updates.pack)
    Entry.objects.bulk_update(updates.recoloured, ["livery"])
    if season.phase != Season.Phase.HONOURS:
        for entry in updates.recoloured:
            TeamSeason.objects.filter(season=season, entry=entry).update(livery=entry.livery)
        if season.year:
            living.begin_careers(season)
        rosters.refresh(season)
        contracts.cancel(season, rosters.departed(league))
        windows.announce(season.pk)
        live.publish("season", season.pk)
    events.record(user, league, ChartsAccepted(len(updates.players), updates.components, len(updates.recoloured)))
    return updates


def _current_lines(league: League, players: list[LeaguePlayer], followed: set[int]) -> dict[int, ChartLine]:
    """Of the league's players, wherever their packs now list them, and of anyone new to its own charts."""
    listed_by = {player.source_id: player.listed_by_id for player in players}
    usable = pack_access.teams_for(league.commissioner, league)
    have_them = usable.filter(chart__listings__player__in=league.players.values("source"))
    lines = charts.current_lines({*followed, *have_them.values_list("pk", flat=True)})
    found: dict[int, ChartLine] = {}
    for line in lines:
        wanted = line.player_id in listed_by or line.team_id in followed
        # Someone on two charts stays with the one that the league knows.
        if wanted and (line.player_id not in found or listed_by.get(line.player_id) == line.team_id):
            found[line.player_id] = line
    return found


def _change(
    player: LeaguePlayer, line: ChartLine | None, names: dict[int, str], squad: str | None
) -> PlayerChange | None:
    if line is None:
        if player.listed_by_id is None:
            return None
        fate = "leaves the league" + (f", and the squad of {squad}" if squad else "")
        stays = squad and not player.came_with_revision
        return PlayerChange(player.name, "removed", (f"is on no chart, but stays with {squad}" if stays else fate,))
    accepted = read_card(player.chart_card or player.card)
    details = player_details(accepted, line.card)
    if player.listed_by_id is None:
        return PlayerChange(line.card.name, "added", ("is on a chart again", *details))
    if line.team_id != player.listed_by_id:
        chart = names[line.team_id]
        details += (
            f"now on the chart of {chart}" + (f", but stays with {squad}" if squad not in (None, chart) else ""),
        )
    return PlayerChange(line.card.name, "changed", details) if details or accepted != line.card else None


def _recoloured(league: League) -> list[Entry]:
    liveries = charts.liveries(league.entries.values_list("team", flat=True))
    entries = [entry for entry in league.entries.all() if entry.livery != liveries[entry.team_id]]
    for entry in entries:
        entry.livery = liveries[entry.team_id]
    return entries


def _reordered(players: list[LeaguePlayer], lines: dict[int, ChartLine]) -> list[int]:
    places: dict[int, list[int]] = {}
    for player in sorted(players, key=lambda player: player.place):
        if (line := lines.get(player.source_id or 0)) and line.team_id == player.listed_by_id:
            places.setdefault(line.team_id, []).append(line.place)
    return [team for team, now in places.items() if now != sorted(now)]
