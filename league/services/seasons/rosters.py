"""A league's own players: taking them from the charts, and carrying them into each season."""

from collections.abc import Collection, Iterable
from itertools import count

import msgspec
from django.db.models import Q, QuerySet
from msgspec.structs import replace

from cricket_engine.charts.grounds import drawn_ground
from cricket_engine.charts.teams import Player
from league.models import Contract, League, LeaguePlayer, PlayerSeason, Season, SquadWindow, TeamSeason
from league.models.squads import read_card
from league.services.packs import charts
from league.services.packs.charts import ChartLine


def latest_window(season: Season) -> SquadWindow | None:
    windows = SquadWindow.objects.filter(season__league=season.league_id, season__number__lte=season.number)
    return windows.order_by("season__number").last()


def chart_ids(season: Season) -> list[int]:
    """The teams whose charts make the pool: those last chosen, or else the league's own."""
    latest = latest_window(season)
    if latest is None:
        return list(season.league.entries.values_list("team", flat=True))
    return list(latest.charts.values_list("pk", flat=True))


def enrol(league: League, lines: Iterable[ChartLine], with_revision: bool = False) -> None:
    """Add those who are not in the league yet. A player's number is their id in the pack, unless that is taken."""
    known = dict(league.players.values_list("number", "source"))
    sources, newcomers = set(known.values()), []
    for line in lines:
        if line.player_id not in sources:
            number = next(free for free in count(line.player_id) if free not in known)
            known[number] = line.player_id
            sources.add(line.player_id)
            newcomer = LeaguePlayer(league=league, number=number, source_id=line.player_id)
            newcomer.came_with_revision = with_revision
            newcomers.append(follow_chart(newcomer, line))
    LeaguePlayer.objects.bulk_create(newcomers)


def follow_chart(player: LeaguePlayer, line: ChartLine) -> LeaguePlayer:
    """In a living league they keep their age, and however far they have moved from their old chart."""
    text, card = msgspec.json.encode(line.card).decode(), line.card
    if player.chart_card:
        card, player.chart_card = _moved_alike(card, read_card(player.chart_card), read_card(player.card)), text
    player.key, player.name, player.card = card.id, card.name, msgspec.json.encode(card).decode()
    player.listed_by_id, player.place = line.team_id, line.place
    return player


def _moved_alike(card: Player, then: Player, now: Player) -> Player:
    ratings = {
        key: replace(
            one,
            bat=one.bat + now.rating(key).bat - then.rating(key).bat,
            bowl=one.bowl + now.rating(key).bowl - then.rating(key).bowl,
            matches=now.rating(key).matches,
        )
        for key, one in card.ratings.items()
    }
    return replace(card, ratings=ratings, born=now.born)


def departed(league: League) -> QuerySet[LeaguePlayer]:
    return league.players.filter(Q(came_with_revision=True, listed_by=None) | Q(last_year__isnull=False))


def open_season(season: Season, previous: Season | None) -> None:
    """With last season's squads. A team that was not in it brings whoever on its chart has no other team."""
    league = season.league
    entries = list(league.entries.filter(withdrawn=False))
    grounds = dict(previous.teams.values_list("entry", "ground")) if previous else {}
    TeamSeason.objects.bulk_create(
        TeamSeason(season=season, entry=one, name=one.name, livery=one.livery, ground=grounds.get(one.pk))
        for one in entries
    )
    kept = previous.contracts.filter(current=True, entry__in=entries) if previous else Contract.objects.none()
    squads = {
        player: (entry, Contract.How.KEPT)
        for entry, player in kept.exclude(player__in=departed(league)).values_list("entry", "player")
    }
    joining = {entry.team_id: entry.pk for entry in entries if entry.pk not in grounds}
    enrol(league, charts.current_lines(joining))
    for team, player in league.players.filter(listed_by__in=joining, last_year=None).values_list("listed_by", "pk"):
        squads.setdefault(player, (joining[team], Contract.How.CHART))
    Contract.objects.bulk_create(
        Contract(season=season, entry_id=entry, player_id=player, how=how) for player, (entry, how) in squads.items()
    )
    refresh(season)


def give_grounds(season: Season) -> None:
    """Each team's own, from its chart, or else one that is drawn."""
    for team in season.teams.filter(ground__isnull=True).select_related("entry__team"):
        ground = charts.engine_team(team.entry.team).ground or drawn_ground(team.name, season.seed)
        TeamSeason.objects.filter(pk=team.pk).update(ground=msgspec.to_builtins(ground))


def refresh(season: Season, pool_charts: Collection[int] | None = None) -> None:
    """Give an unfinished season its league's players as they are now."""
    pool_charts = set(chart_ids(season) if pool_charts is None else pool_charts)
    in_order = sorted(season.league.players.filter(last_year=None), key=lambda one: (one.listed_by_id or 0, one.place))
    gone = set(departed(season.league).values_list("pk", flat=True))

    def in_pool(player: LeaguePlayer) -> bool:
        return player.pk not in gone if season.year or not player.source_id else player.listed_by_id in pool_charts

    PlayerSeason.objects.bulk_create(
        (
            PlayerSeason(season=season, player=one, card=one.card, order=order, in_pool=in_pool(one))
            for order, one in enumerate(in_order)
        ),
        update_conflicts=True,
        unique_fields=["season", "player"],
        update_fields=["card", "order", "in_pool"],
    )
