from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from cricket_engine.errors import CricketError
from cricket_engine.play.registry import all_games
from league.errors import RefusedError
from league.forms.leagues import LeagueForm
from league.models import League, Season
from league.services import access, seasons, standings
from league.views.challenges import game_or_404
from league.visitors import signed_in


def league_cards(request: HttpRequest) -> QuerySet[League]:
    latest = Season.objects.filter(league=OuterRef("pk")).order_by("-number")
    return (
        access.leagues_for(request.user)
        .annotate(
            teams=Count("entries"),
            latest_id=Subquery(latest.values("pk")[:1]),
            latest_number=Subquery(latest.values("number")[:1]),
            latest_status=Subquery(latest.values("status")[:1]),
            holders=Subquery(latest.exclude(champion=None).values("champion__name")[:1]),
        )
        .order_by("pk")
    )


def league_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(league_cards(request), 24).get_page(request.GET.get("page"))
    return render(request, "leagues/list.html", {"page": page})


def league(request: HttpRequest, league_id: int) -> HttpResponse:
    found = get_object_or_404(access.leagues_for(request.user), pk=league_id)
    latest_first = found.seasons.select_related("champion").defer("plan").order_by("-number")
    current = found.seasons.last()
    context = {
        "league": found,
        "season": current,
        "tables": standings.tables_of(current) if current else [],
        "page": Paginator(latest_first, 10).get_page(request.GET.get("page")),
        "entries": found.entries.select_related("manager"),
        "runs_league": access.runs_league(request.user, found),
    }
    return render(request, "leagues/league.html", context)


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    info = game_or_404(request.GET.get("game") or next(iter(all_games())))
    form = LeagueForm(info, request.POST or None, initial={"teams": request.GET.getlist("team")})
    if form.is_valid():
        try:
            return redirect(form.save(signed_in(request)).seasons.get())
        except (CricketError, RefusedError) as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/new.html", {"form": form, "info": info})


@require_POST
def next_season(request: HttpRequest, league_id: int) -> HttpResponse:
    found = get_object_or_404(access.leagues_for(request.user), pk=league_id)
    return redirect(seasons.start_next_season(request.user, found))
