"""The real seasons and series, their matches, and founding a league from one."""

from datetime import date

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cricket_engine.packs.catalogue import past_packs
from cricket_engine.past.eras import COMMON_FOOTING
from cricket_engine.past.finishes import great_finishes
from cricket_engine.scoring.scorecard import scorecard
from league.forms.past import FoundingForm, MeetingForm, YearsLeagueForm
from league.services.forecasts import win_probability
from league.services.past import founding, sources, take_overs
from league.services.past.sources import Source
from league.views.forms import refusals_shown_on
from league.views.matches.forecasts import in_full
from league.views.matches.matches import ShownInnings, innings_heading
from league.views.past.daily import daily_card
from league.visitors import signed_in, visitor_or_new_guest


def source_or_404(request: HttpRequest, name: str, number: int = 1) -> Source:
    if source := sources.find(request.user, name, number):
        return source
    raise Http404


def shelves(request: HttpRequest) -> HttpResponse:
    context = {
        "shelves": {
            heading: [one for one in past_packs().values() if one.shelf == shelf]
            for heading, shelf in (("The IPL", "seasons"), ("Series and cups", "series"))
        },
        "uploaded": sources.uploaded(request.user),
        "finishes": len(great_finishes()),
    }
    return render(request, "past/shelves.html", context | daily_card(request))


def season(request: HttpRequest, real: str) -> HttpResponse:
    source = source_or_404(request, real)
    form, start = FoundingForm(source, request.POST or None), request.POST.get("start")
    if form.is_bound and start != "career" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_valid():
        game = form.cleaned_data["game"]
        with refusals_shown_on(form):
            if start == "career":
                return redirect(
                    founding.career(visitor_or_new_guest(request), source, game, form.cleaned_data["manages"])
                )
            if start == "living":
                return redirect(founding.live_on(signed_in(request), source, game, form.managed).seasons.get())
            begun = founding.replay(signed_in(request), source, game, form.cleaned_data["real_elevens"], form.managed)
            return redirect("season-real-life", begun.pk)
    context = {
        "source": source,
        "real": source.real,
        "form": form,
        "tables": source.real.standing().tables,
        "is_series": source.real.plan.competition.kind == "series",
    }
    return render(request, "past/season.html", context)


def match(request: HttpRequest, real: str, real_match: int) -> HttpResponse:
    source = source_or_404(request, real, real_match)
    found = source.real.match(real_match)
    context = {"source": source, "real": source.real, "number": real_match, "found": found}
    context["day"] = found.date and date.fromisoformat(found.date)
    if record := found.record():
        card = scorecard(record)
        innings = [
            ShownInnings(innings_heading(card, number), one, card.teams[one.side], {}, {})
            for number, one in enumerate(card.innings, 1)
        ]
        context |= {"card": card, "innings": innings, "match": {"balls_per_over": record.balls_per_over}}
        if source.stored is None:
            context["outlook"] = in_full(record, win_probability.of_real_match(source.name, record))
    return render(request, "past/match.html", context)


def across_the_years(request: HttpRequest) -> HttpResponse:
    wants_league = "league" in request.POST
    meeting = MeetingForm(None if wants_league else request.POST or None, initial=request.GET.dict())
    league = YearsLeagueForm(request.POST if wants_league else None, prefix="league")
    if wants_league and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if meeting.is_valid():
        chosen = meeting.cleaned_data
        with refusals_shown_on(meeting):
            teams, host = (chosen["own"], chosen["other"]), chosen[chosen["scoring"]][0]
            begun = take_overs.meet(visitor_or_new_guest(request), *teams, host, chosen["game"], chosen["opponent"])
            return redirect("play", begun.pk)
    if league.is_valid():
        chosen = league.cleaned_data
        with refusals_shown_on(league):
            return redirect(
                founding.across_the_years(signed_in(request), chosen["teams"], chosen["game"]).seasons.get()
            )
    return render(request, "past/across.html", {"meeting": meeting, "years_league": league, "footing": COMMON_FOOTING})
