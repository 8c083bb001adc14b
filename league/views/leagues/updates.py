"""Previewing and accepting the charts' new revisions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import Pack
from league.services.leagues import chart_updates
from league.services.leagues.chart_updates import Updates
from league.services.people import access
from league.views.leagues.leagues import league_context

MOST_LEAGUES_SHOWN = 5


def updates(request: HttpRequest, league_id: int) -> HttpResponse:
    context = league_context(request, league_id)
    league = context["league"]
    access.require_commissioner(request.user, league)
    if request.method != "POST":
        return render(request, "leagues/updates.html", context | {"updates": chart_updates.preview(league)})
    chart_updates.accept(request.user, league, request.POST.get("fingerprint", ""))
    messages.success(request, f"{league} has the latest charts. New ratings apply from its next match.")
    return redirect(league)


def waiting_for(request: HttpRequest, pack: Pack) -> list[Updates]:
    """For a page that shows a pack or a chart: what this person's own leagues have yet to accept."""
    leagues = chart_updates.leagues_using(request.user, pack)[:MOST_LEAGUES_SHOWN]
    return list(filter(None, map(chart_updates.preview, leagues)))
