"""Teams in leagues."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cricket_engine.charts.grounds import character
from cricket_engine.formats import parse_format
from league.drawing.careers import finishing_places
from league.models import Entry, Season
from league.models.squads import names_on, read_card
from league.services.history import team_records
from league.services.people import access, pack_access
from league.services.seasons import line_ups, selection
from league.services.stats import statistics
from league.views.leagues.players import SEASONS_A_PAGE
from league.views.queries import whole_number

TITLES_SHOWN = 3


def entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    found = get_object_or_404(access.entries_for(request.user), pk=entry_id)
    seasons = found.league.seasons.all()
    season = seasons.filter(number=whole_number(request.GET, "season", 0)).first() or seasons.latest("number")
    figures = {line.of["player"]: line for line in statistics.figures(season.totals.filter(entry=found), "player")}
    rating_set = parse_format(found.league.format).rating_set
    squad = [
        (one.player, (card := read_card(one.card)), card.rating(rating_set), figures.get(one.player_id))
        for one in line_ups.squad_seasons(season, found).select_related("player")
    ]
    fixtures = season.fixtures.filter(Q(home=found) | Q(away=found)).for_listing()
    context = _heading(request, found, season) | {"season": season, "squad": squad, "fixtures": fixtures}
    ledger = season.ledger.filter(entry=found)
    names = names_on(season.players.filter(player__in=ledger.values("player")))
    context["ledger"] = [(line.in_words(names), line.amount) for line in ledger]
    context["purse"] = sum(line.amount for line in ledger)
    context["name"] = (that_season := season.teams.filter(entry=found).first()) or found
    ground = selection.home_ground(that_season) if that_season else None
    context |= {"ground": ground and f"{ground.name}: {character(ground)}"}
    context["injuries"] = selection.injuries_now(season, found) if season.year else []
    return render(request, "teams/entry.html", context)


def entry_record(request: HttpRequest, entry_id: int) -> HttpResponse:
    found = get_object_or_404(access.entries_for(request.user), pk=entry_id)
    seasons = found.league.seasons.order_by("-number")
    page = Paginator(seasons, SEASONS_A_PAGE).get_page(request.GET.get("page"))
    played = team_records.seasons_of(found, list(page)[::-1])
    context = {
        "page": page,
        "season_records": played,
        "places": finishing_places(played),
        "splits": team_records.splits_of(found),
        "leaders": statistics.leaders(found.careers.all()),
    }
    return render(request, "teams/entry_record.html", _heading(request, found, seasons[0]) | context)


def _heading(request: HttpRequest, entry: Entry, season: Season) -> dict[str, Any]:
    seasons = entry.league.seasons.all()
    return {
        "entry": entry,
        "name": entry,
        "chart_is_seen": pack_access.teams_seen_by(request.user).filter(pk=entry.team_id).exists(),
        "league": entry.league,
        "nearby_seasons": seasons.filter(number__range=(season.number - 3, season.number + 3)),
        "titles": entry.titles.order_by("-number")[:TITLES_SHOWN],
        "more_titles": max(entry.titles.count() - TITLES_SHOWN, 0),
        "form": team_records.form_of(entry, season),
    }
