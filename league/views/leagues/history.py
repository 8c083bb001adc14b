from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.services.history import records, rounds
from league.services.people import events
from league.services.stats import statistics
from league.views.leagues.leagues import league_context

FAMOUS_A_PAGE = 20
_OF_THE_FAMOUS = "player__number", "player__name", "player__last_year"


def news(request: HttpRequest, league_id: int) -> HttpResponse:
    context = league_context(request, league_id)
    lines = events.news_of(request.user, context["league"]).select_related("season", "fixture")
    context["page"] = Paginator(lines, 50).get_page(request.GET.get("page"))
    for season in context["league"].seasons.order_by("-number")[:2]:
        if played := rounds.played_rounds(season):
            context |= {"of_season": season, "rounds": played, "digest": rounds.digest_of(season, played[-1])}
            break
    return render(request, "leagues/news.html", context)


def league_records(request: HttpRequest, league_id: int) -> HttpResponse:
    context = league_context(request, league_id)
    league = context["league"]
    past, entries = records.history_of(league), list(league.entries.all())
    rivalries = {(rivalry.entry, rivalry.opponent): rivalry for rivalry in past.head_to_head}
    hall = league.players.filter(famous=True).order_by("-last_year", "number").values_list("pk", flat=True)
    page = Paginator(hall, FAMOUS_A_PAGE).get_page(request.GET.get("page"))
    famous = statistics.figures(league.careers.filter(player__in=list(page)), *_OF_THE_FAMOUS)
    context |= {
        "page": page,
        "history": past,
        "feats": {
            "Highest scores": past.highest_scores,
            "Best bowling": past.best_bowling,
            "Highest totals": past.highest_totals,
        },
        "leaders": statistics.leaders(league.careers.all(), most=10),
        "famous": sorted(famous, key=lambda one: -(one.of["player__last_year"] or 0)),
        "grid": [(entry, [rivalries.get((entry.pk, other.pk)) for other in entries]) for entry in entries],
    }
    return render(request, "leagues/records.html", context)
