"""A player's page: his ratings, and his form and career in one league at a time, since their formats differ."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.drawing import careers as drawing
from league.models import Player
from league.services import access, careers, charts
from league.views.queries import whole_number

SEASONS_A_PAGE = 10


def player(request: HttpRequest, player_id: int) -> HttpResponse:
    found = get_object_or_404(Player.objects.select_related("pack", "listing__chart__team"), pk=player_id)
    context: dict[str, Any] = {"player": found, "card": charts.engine_player(found.listing) if found.listing else None}
    if every := careers.careers_of(found, access.leagues_for(request.user)):
        asked = whole_number(request.GET, "league", 0)
        career = next((one for one in every if one.of["league"] == asked), every[0])
        context |= {"careers": every, "career": career} | _in_league(request, found, career.of["league"])
    return render(request, "teams/player.html", context)


def _in_league(request: HttpRequest, player: Player, league_id: int) -> dict[str, Any]:
    page = Paginator(careers.seasons_played(player, league_id), SEASONS_A_PAGE).get_page(request.GET.get("page"))
    seasons, latest = careers.season_by_season(player, list(page)), careers.latest_appearances(player, league_id)
    splits = careers.splits_of(player, league_id)
    lines = [line for _, named in splits for _, line in named]
    by_season = drawing.by_season(seasons, "run", "home"), drawing.by_season(seasons, "wicket", "away")
    return {
        "page": page,
        "seasons": seasons,
        "season_figures": list(filter(None, by_season)),
        "latest": latest,
        "form": list(filter(None, (drawing.latest_innings(latest), drawing.latest_spells(latest)))),
        "splits": splits,
        "best_average": max((line.average or 0 for line in lines), default=0),
        "most_wickets_a_match": max((line.wickets / line.matches for line in lines), default=0),
    }
