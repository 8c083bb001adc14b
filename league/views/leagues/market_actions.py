"""The buttons on the squad pages. Each names its action, and all are posted to one address."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import escape
from django.views.decorators.http import require_POST

from cricket_engine.errors import CricketError
from league.errors import RefusedError
from league.forms.market import read_crore
from league.models import Paddle, Season
from league.services.market import deals, paddles, rooms, skipping
from league.services.people import access
from league.views.queries import whole_number
from league.visitors import came_from

_LAST_PLACE = 10**6
_DONE = {
    "ceiling": "Your ceiling is saved.",
    "retain": "Your choice is saved.",
    "sign": "The signing is made.",
    "seal": "Your bids are sealed.",
    "seal-ready": "Your bids are sealed, and you are ready.",
}


def ids(data: QueryDict, name: str) -> list[int]:
    return [int(text) for text in data.getlist(name) if text.isdecimal() and len(text) < 10]


@require_POST
def act(request: HttpRequest, season_id: int) -> HttpResponse:
    """To htmx it answers with the refusal or with nothing, since a live page fetches its own news."""
    season = get_object_or_404(access.seasons_for(request.user), pk=season_id)
    in_place = "HX-Request" in request.headers
    try:
        done = _perform(request, season)
    except (RefusedError, CricketError) as refusal:
        if not in_place:
            raise
        return HttpResponse(f'<p class="notice error">{escape(refusal)}</p>')
    if in_place:
        return HttpResponse(f'<p class="notice success">{escape(done)}</p>' if done else "")
    if done:
        messages.success(request, done)
    if request.POST["action"] != "sign" and (page := came_from(request)):
        return redirect(page)
    return redirect("squad-room", season_id)


def _perform(request: HttpRequest, season: Season) -> str | None:
    """Returns what to tell the person, where the page will not show it."""
    user, data = request.user, request.POST
    lot, player, action = whole_number(data, "lot", 0), whole_number(data, "player", 0), data.get("action", "")
    actions: dict[str, Callable[[], object]] = {
        "bid": lambda: rooms.bid(user, season, lot, whole_number(data, "price", 0)),
        "pass": lambda: rooms.stand_aside(user, season, lot),
        "pass-set": lambda: rooms.stand_aside(user, season, lot, whole_set=True),
        "match": lambda: rooms.answer_match(user, season, lot, whole_number(data, "price", 0), True),
        "raise": lambda: rooms.answer_match(user, season, lot, read_crore(data.get("crore", "")) or 0, True),
        "let-go": lambda: rooms.answer_match(user, season, lot, whole_number(data, "price", 0), False),
        "seal": lambda: _seal(request, season, ready=False),
        "seal-ready": lambda: _seal(request, season, ready=True),
        "skip": lambda: skipping.skip_to_wanted(user, season, lot),
        "rejoin": lambda: rooms.rejoin(user, season),
        "pick": lambda: rooms.pick(user, season, player),
        "undo": lambda: rooms.undo(user, season, player or None),
        "wish": lambda: paddles.move_wish(user, season, player, whole_number(data, "place", _LAST_PLACE)),
        "unwish": lambda: paddles.move_wish(user, season, player, None),
        "ceiling": lambda: paddles.instruct(user, season, ceilings={player: read_crore(data.get("crore", ""))}),
        "retain": lambda: paddles.choose_retained(user, season, ids(data, "players")),
        "sign": lambda: deals.sign(user, season, player, whole_number(data, "release", 0) or None),
    }
    if action in actions:
        actions[action]()
    elif action in rooms.CONTROLS:
        rooms.CONTROLS[action](user, season)
    elif action == "bot" and data.get("bot") in Paddle.Bot.values:
        paddles.instruct(user, season, bot=data["bot"])
    elif action in (*deals.ANSWERS, "veto"):
        deal = get_object_or_404(deals.deals_for(user), season=season, pk=whole_number(data, "deal", 0))
        if action == "veto":
            deals.veto(user, deal, data.get("reason", ""))
        else:
            deals.ANSWERS[action](user, deal)
    else:
        raise RefusedError("That is not something that this page can do.")
    return _DONE.get(action)


def _seal(request: HttpRequest, season: Season, ready: bool) -> None:
    data = request.POST
    bids = {player: read_crore(data.get(f"bid-{player}", "")) or None for player in ids(data, "players")}
    budget = read_crore(data.get("budget", ""))
    rooms.seal_bids(request.user, season, whole_number(data, "lot", 0), bids, budget, ready)
