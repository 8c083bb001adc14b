"""Teams and players: on their charts, and in leagues."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cricket_engine.formats import parse_format
from league.models import Match, Pack, Player, Team
from league.services import access, charts, squads, statistics
from league.views.queries import whole_number


def team_list(request: HttpRequest) -> HttpResponse:
    return render(request, "teams/list.html", {"packs": Pack.objects.prefetch_related("teams")})


def team(request: HttpRequest, team_id: int) -> HttpResponse:
    found = get_object_or_404(Team.objects.select_related("pack", "chart"), pk=team_id)
    squad = [(listing.player, charts.engine_player(listing)) for listing in charts.listings_of(found.chart_id)]
    context = {
        "team": found,
        "squad": squad,
        "rating_sets": list(dict.fromkeys(key for _, player in squad for key in player.ratings)),
        "entries": access.entries_for(request.user).filter(team=found)[:20],
    }
    return render(request, "teams/team.html", context)


def entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    found = get_object_or_404(access.entries_for(request.user), pk=entry_id)
    seasons = found.league.seasons.defer("plan")
    season = seasons.filter(number=whole_number(request.GET, "season", 0)).first() or seasons.latest("number")
    figures = {line.of["player"]: line for line in statistics.figures(season.totals.filter(entry=found), "player")}
    rating_set = parse_format(found.league.format).rating_set
    squad = [
        (
            listing.player,
            (player := charts.engine_player(listing)),
            player.rating(rating_set),
            figures.get(listing.player_id),
        )
        for listing in squads.squad_listings(season, found)
    ]
    context = {
        "entry": found,
        "league": found.league,
        "season": season,
        "nearby_seasons": seasons.filter(number__range=(season.number - 3, season.number + 3)),
        "squad": squad,
        "fixtures": season.fixtures.filter(Q(home=found) | Q(away=found)).for_listing(),
        "titles": found.titles.defer("plan"),
    }
    return render(request, "teams/entry.html", context)


def player(request: HttpRequest, player_id: int) -> HttpResponse:
    found = get_object_or_404(Player.objects.select_related("pack", "listing__chart__team"), pk=player_id)
    visible = access.leagues_for(request.user)
    lines, by_season = found.lines.filter(league__in=visible), found.season_totals.filter(season__league__in=visible)
    recent = lines.select_related("match").defer(*(f"match__{name}" for name in Match.DOCUMENTS))
    context = {
        "player": found,
        "card": charts.engine_player(found.listing) if found.listing else None,
        "seasons": statistics.figures(by_season, "season__league__name", "season", "season__number", "entry__name"),
        "careers": statistics.figures(found.careers.filter(league__in=visible), "league__name", "league"),
        "recent": recent.order_by("-match", "-turn")[:10],
    }
    return render(request, "teams/player.html", context)
