"""A league's board, and the talk in its auction room and at its tables."""

from typing import Any

from django.contrib import messages as flashes
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league import live
from league.errors import RefusedError
from league.forms.telling import MessageForm, PollForm
from league.models import Message, User
from league.services.people import access
from league.services.talk import messages, polls
from league.views.forms import refusals_shown_on
from league.views.leagues.leagues import league_context
from league.views.leagues.market_actions import ids
from league.views.queries import whole_number
from league.visitors import came_from, signed_in

A_PAGE = 30


@never_cache
def board(request: HttpRequest, league_id: int) -> HttpResponse:
    watch, context = live.watch("board", league_id), league_context(request, league_id)
    league, user, is_poll = context["league"], request.user, "question" in request.POST
    if not isinstance(user, User):
        return redirect_to_login(request.path)
    said = messages.said_in(user, league)
    form = MessageForm(None if is_poll else request.POST or None)
    poll_form = PollForm(request.POST if is_poll else None)
    with timezone.override(league.zone):
        if form.is_valid():
            with refusals_shown_on(form):
                messages.post(
                    user, league, form.cleaned_data["text"], form.cleaned_data["kind"] or Message.Kind.MESSAGE
                )
                return redirect("board", league_id)
        if poll_form.is_valid():
            with refusals_shown_on(poll_form):
                polls.open_poll(user, league, poll_form.cleaned_data["question"], poll_form.dates())
                return redirect("board", league_id)
    pinned = Q(kind=Message.Kind.RULE) | Q(kind=Message.Kind.POLL, chosen=None)
    context |= {
        "watch": watch,
        "form": form,
        "poll_form": poll_form,
        "rules": said.filter(kind=Message.Kind.RULE).order_by("pk"),
        "polls": [_poll(user, poll) for poll in said.filter(kind=Message.Kind.POLL, chosen=None)[:A_PAGE]],
        "market": context["runs_league"] and polls.waiting_market(league),
        "page": Paginator(said.exclude(pinned), A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "talk/board.html", context)


def _poll(user: User, poll: Message) -> dict[str, Any]:
    dates = [(date, list(date.voters.all())) for date in poll.dates.all()]
    most = max((len(voters) for _, voters in dates), default=0)
    return {"message": poll, "most": most, "dates": [(date, voters, user in voters) for date, voters in dates]}


@never_cache
def room_talk(request: HttpRequest, season_id: int) -> HttpResponse:
    return _talk(request, get_object_or_404(access.seasons_for(request.user), pk=season_id))


@never_cache
def table_talk(request: HttpRequest, fixture_id: int) -> HttpResponse:
    return _talk(request, get_object_or_404(access.fixtures_for(request.user), pk=fixture_id))


def _talk(request: HttpRequest, place: messages.Place) -> HttpResponse:
    """The lines alone, for `talk.js`. It gets 204 while nothing has changed since the version that it has."""
    league = messages.league_of(place)
    access.require_member(request.user, league)
    if request.method == "POST":
        try:
            messages.post(signed_in(request), place, request.POST.get("text", ""))
        except RefusedError as refusal:
            return HttpResponse(str(refusal), "text/plain", 400)
    version = live.watch("board", league.pk).version
    if request.method != "POST" and request.GET.get("seen") == str(version):
        return HttpResponse(status=204)
    said = list(messages.said_in(signed_in(request), place)[:A_PAGE])[::-1]
    context = {
        "said": said,
        "version": version,
        "league": league,
        "runs_league": access.runs_league(request.user, league),
    }
    return render(request, "talk/lines.html", context)


@require_POST
def act(request: HttpRequest, league_id: int) -> HttpResponse:
    league, posted = get_object_or_404(access.leagues_for(request.user), pk=league_id), request.POST
    access.require_member(request.user, league)
    user, message = signed_in(request), league.messages.filter(pk=whole_number(posted, "message", 0)).first()
    if message is None:
        raise RefusedError("That message has been removed.")
    if "remove" in posted:
        messages.remove(user, message)
    elif "mute" in posted and message.author:
        messages.mute(user, message.author, True)
        flashes.success(request, f"{message.author} is muted. You can undo that under Notifications, on your account.")
    elif "settle" in posted:
        polls.settle(user, message, whole_number(posted, "settle", 0), "open_market" in posted)
    else:
        polls.vote(user, message, ids(posted, "dates"))
        flashes.success(request, "Your dates are saved.")
    return redirect(page) if (page := came_from(request)) else redirect("board", league_id)
