"""A fixture's own page: playing it, and putting it right."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from cricket_engine.charts.grounds import character
from league import live
from league.errors import ConflictError
from league.forms.fixtures import FixtureForm, ForfeitForm, RescheduleForm, ResultForm
from league.models import Fixture, Match
from league.services.leagues import corrections
from league.services.people import access
from league.services.play import clocks, fixture_play
from league.services.seasons import orders, selection
from league.views.forms import refusals_shown_on
from league.views.queries import whole_number


class Correction(NamedTuple):
    title: str
    form: type[FixtureForm]
    service: Callable[..., None]
    offered: Callable[[Fixture], bool]
    strikes_out: bool = False  # any match that has been played for the fixture


def _bots_can_finish(fixture: Fixture) -> bool:
    return Match.objects.filter(fixture=fixture, status=Match.Status.LIVE, by_hand=False).exists()


CORRECTIONS = {
    "reschedule": Correction("Reschedule", RescheduleForm, corrections.reschedule, corrections.can_be_moved),
    "finish": Correction("Play it to its end now", FixtureForm, fixture_play.finish_now, _bots_can_finish),
    "void": Correction("Void and replay", FixtureForm, corrections.void, lambda one: not one.is_open, True),
    "forfeit": Correction("Record a forfeit", ForfeitForm, corrections.forfeit, lambda one: bool(one.sides), True),
    "result": Correction("Enter a result", ResultForm, corrections.enter_result, lambda one: bool(one.sides), True),
}


def fixture(request: HttpRequest, fixture_id: int, refused: FixtureForm | None = None) -> HttpResponse:
    season_id = get_object_or_404(access.fixtures_for(request.user), pk=fixture_id).season_id
    watch = None if refused else live.watch("season", season_id)  # a reload would send the refused form again
    found = access.fixtures_for(request.user).for_listing().get(pk=fixture_id)
    league, own = found.season.league, fixture_play.own_side(request.user, found)
    context: dict[str, Any] = {"watch": watch, "fixture": found, "season": found.season, "league": league}
    context["seen"] = _result_mark(found)
    runs_league = context["runs_league"] = access.runs_league(request.user, league)
    may_correct = runs_league and not corrections.is_closed(found.season)
    context["struck_out"] = [
        (match, may_correct and corrections.can_be_restored(match, found))
        for match in found.struck_out.defer(*Match.DOCUMENTS).order_by("pk")
    ]
    context["corrections"] = [
        (key, one, refused if refused and refused.prefix == key else one.form(found, prefix=key))
        for key, one in CORRECTIONS.items()
        if (may_correct and one.offered(found)) or (refused and refused.prefix == key)
    ]
    if found.season.year and found.sides:
        ground, at_home = selection.ground_of(found)
        context |= {"ground": ground and f"{ground.name}: {character(ground)}", "neutral": at_home is None}
        context["injuries"] = [injury for side in found.sides for injury in selection.injuries_for(found, side)]
    if own is not None:
        context |= {"own": own, "other": found.away if own == found.home else found.home, "clocks": clocks.CLOCKS}
        context |= {"orders_closed": orders.are_closed(found), "own_orders": own.orders.filter(fixture=found).exists()}
    with timezone.override(league.zone):
        return render(request, "seasons/fixture_page.html", context)


@require_POST
def correct(request: HttpRequest, fixture_id: int, key: str) -> HttpResponse:
    found = get_object_or_404(access.fixtures_for(request.user), pk=fixture_id)
    if key not in CORRECTIONS:
        raise Http404
    access.require_commissioner(request.user, found.season.league)
    if CORRECTIONS[key].strikes_out:
        _require_as_seen(request, found)
    form = CORRECTIONS[key].form(found, request.POST, prefix=key)
    with timezone.override(found.season.league.zone):
        valid = form.is_valid()
    if valid:
        with refusals_shown_on(form):
            CORRECTIONS[key].service(request.user, found, **form.cleaned_data)
            messages.success(request, "Done, and entered in the league's log.")
            return redirect(found)
    return fixture(request, fixture_id, form)


@require_POST
def restore(request: HttpRequest, fixture_id: int) -> HttpResponse:
    found = get_object_or_404(access.fixtures_for(request.user), pk=fixture_id)
    access.require_commissioner(request.user, found.season.league)
    _require_as_seen(request, found)
    corrections.restore(request.user, found, whole_number(request.POST, "match", 0))
    messages.success(request, "The match counts again, and that is entered in the league's log.")
    return redirect(found)


def _result_mark(fixture: Fixture) -> str:
    """It differs whenever the fixture has another result, or has gained or lost one."""
    return f"{fixture.replays}/{fixture.status == Fixture.Status.FINISHED}"


def _require_as_seen(request: HttpRequest, fixture: Fixture) -> None:
    if request.POST.get("seen") not in (None, _result_mark(fixture)):
        raise ConflictError(f"The result of {fixture} has changed since you opened its page. Look at it once more.")


@require_POST
def play(request: HttpRequest, fixture_id: int) -> HttpResponse:
    found = get_object_or_404(access.fixtures_for(request.user), pk=fixture_id)
    if "drop" in request.POST:
        fixture_play.drop_proposal(request.user, found)
        return redirect(found)
    clock = whole_number(request.POST, "clock", 0)
    match = fixture_play.ask_to_play(request.user, found, clock if clock in clocks.CLOCKS else None)
    return redirect("play", match.pk) if match else redirect(found)
