"""A season's squad pages: the auction or draft room, the pool, a manager's plans, and deals."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from cricket_engine.competition.squads.draft import legal_picks
from cricket_engine.errors import CricketError
from league import live
from league.errors import RefusedError
from league.forms.market import WindowForm, read_crore
from league.models import Deal, Paddle, SquadWindow
from league.models.squads import names_on
from league.services.market import deals, paddles, watch_lists, windows
from league.services.market.shapes import PoolPlayer
from league.services.market.state import Scene
from league.services.people import access
from league.views.forms import refusals_shown_on
from league.views.leagues.market_actions import ids
from league.views.queries import whole_number

PAGE, BOARD = 50, 20
SHOWN: dict[str, tuple[str, Callable[[PoolPlayer], bool]]] = {
    "": ("All", lambda player: True),
    "batters": ("Batters", lambda player: player.role == "batter"),
    "keepers": ("Keepers", lambda player: player.keeper),
    "all-rounders": ("All-rounders", lambda player: player.role == "all-rounder"),
    "bowlers": ("Bowlers", lambda player: player.role == "bowler"),
    "home": ("Home", lambda player: not player.overseas),
}
SORTS: dict[str, tuple[str, Callable[[PoolPlayer], float]]] = {
    "": ("Worth", lambda player: player.rank),
    "batting": ("Batting", lambda player: -player.bat),
    "bowling": ("Bowling", lambda player: player.bowl),
    "youngest": ("Youngest", lambda player: player.age or 0),
    "cheapest": ("Cheapest", lambda player: player.price or player.guide_price),
    "runs": ("Runs last season", lambda player: -player.last_season.runs if player.last_season else 0),
    "wickets": ("Wickets last season", lambda player: -player.last_season.wickets if player.last_season else 0),
    "adds": ("Adds to your eleven", lambda player: -(player.adds or 0)),
}
MOST_COMPARED = 4


def room(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id, attending=True)
    state = context["state"]
    if scene.window.settled:
        context["top_buys"] = scene.top_buys(6)
        return render(request, "squads/teams.html", context | {"squads": _squads(scene, context)})
    if scene.window.status == SquadWindow.Status.PREPARING:
        return render(request, "squads/lobby.html", context | {"best": scene.players(scene.market.ranking[:10])})
    context["own_players"] = scene.players(context["own"].players) if scene.entry else []
    if state.sealed_set:
        return render(request, "squads/sealed.html", context | _sealed_set(request, scene, context))
    if state.lot:
        context["last_sale"], context["alone"] = scene.last_sale(), len(paddles.managed(scene.window)) == 1
        context["ceiling"] = state.you and state.you.ceilings.get(str(state.lot.player.id))
        return render(request, "squads/auction.html", context)
    context["own_turn"] = scene.entry and state.turn.team == scene.entry.pk and state.status == SquadWindow.Status.OPEN
    context["legal"] = set(map(int, legal_picks(scene.market, scene.squads, state.turn.team)))
    available = _filtered(request, scene.players(scene.market.unsigned(scene.squads)))
    wishes = state.you.wishes if state.you else []
    available.sort(key=lambda player: wishes.index(player.id) if player.id in wishes else len(wishes))
    context["page"] = Paginator(available, BOARD).get_page(request.GET.get("page"))
    return render(request, "squads/draft.html", context)


def teams(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    return render(request, "squads/teams.html", context | {"squads": _squads(scene, context)})


def lots(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    context["page"] = Paginator(scene.history(), PAGE).get_page(request.GET.get("page"))
    return render(request, "squads/lots.html", context)


def players(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    free = "free" in request.GET
    listed = scene.players(scene.market.unsigned(scene.squads) if free else scene.market.ranking)
    if "watched" in request.GET:
        watched = watch_lists.numbers(request.user, context["league"])
        listed = [player for player in listed if player.id in watched]
    if order := SORTS.get(request.GET.get("sort", "")):
        listed.sort(key=order[1])
    context |= {"free": free, "page": Paginator(_filtered(request, listed), PAGE).get_page(request.GET.get("page"))}
    context |= {"sorts": {key: label for key, (label, _) in SORTS.items()}}
    context["compared"] = scene.players(ids(request.GET, "compare")[:MOST_COMPARED])
    signing = [player for player in scene.players([whole_number(request.GET, "sign", 0)]) if player.team is None]
    if scene.entry and signing:
        context |= {"signing": signing[0], "own_players": scene.players(context["own"].players)}
    return render(request, "squads/players.html", context)


@login_required
def plans(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    windows.require_entry(request.user, scene.window.season)
    if scene.window.settled:
        return redirect("squad-room", season_id)
    you = context["state"].you
    listed = scene.players(dict.fromkeys([*map(str, you.wishes), *you.ceilings]))
    context |= {"listed": listed, "held": scene.players(context["own"].players), "bot_choices": Paddle.Bot.choices}
    may_keep = context["held"] and (scene.window.small or scene.market.rules.most_retained)
    if may_keep and scene.window.status == SquadWindow.Status.PREPARING:
        advice = paddles.advice(scene.window, scene.market, you.entry)
        suggested = [player.id for player in context["held"] if player.id not in advice]
        context |= {"choosing": True, "advice": advice, "kept": suggested if you.retained is None else you.retained}
    return render(request, "squads/plans.html", context)


def deal_list(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    listed = deals.deals_for(request.user).filter(season=season_id)
    pending = (Deal.Status.OFFERED, Deal.Status.ACCEPTED)
    context["pending"] = listed.filter(status__in=pending)
    context["notes"] = {deal.pk: deals.note_for(request.user, deal) for deal in context["pending"]}
    context["in_deals"] = {
        deal.pk: scene.players(player.number for player in (*deal.takes.all(), *deal.gives.all()))
        for deal in context["pending"]
    }
    context["page"] = Paginator(listed.exclude(status__in=pending), BOARD).get_page(request.GET.get("page"))
    context["gains"] = _gains(scene, [*context["pending"], *context["page"]])
    return render(request, "squads/deals.html", context)


def _gains(scene: Scene, shown: list[Deal]) -> dict[int, list[tuple[str | None, str, int]]]:
    """For each deal's proposer and receiver: the team, and the players and cash that it gets, by their names then."""
    moving = [player for deal in shown for player in (*deal.takes.all(), *deal.gives.all())]
    names, teams = names_on(scene.window.season.players.filter(player__in=moving)), scene.market.teams
    return {
        deal.pk: [
            (teams.get(entry or 0), ", ".join(names.get(one.pk, one.name) for one in players.all()), max(cash, 0))
            for entry, players, cash in (
                (deal.proposer_id, deal.takes, -deal.cash),
                (deal.receiver_id, deal.gives, deal.cash),
            )
        ]
        for deal in shown
    }


@login_required
def new_offer(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    entry = windows.require_entry(request.user, scene.window.season)
    others = [team for team in context["state"].teams if team.entry != entry.pk]
    other = next((team for team in others if team.entry == whole_number(request.GET, "with", 0)), others[0])
    gives, takes = ids(request.POST, "gives"), ids(request.POST, "takes")
    if request.method == "POST":
        try:
            cash = (read_crore(request.POST.get("gives-cash", "")) or 0) - (
                read_crore(request.POST.get("takes-cash", "")) or 0
            )
            deals.offer(
                request.user,
                scene.window.season,
                other.entry,
                gives,
                takes,
                cash=cash,
                note=request.POST.get("note", ""),
            )
            return redirect("squad-deals", season_id)
        except (RefusedError, CricketError) as refusal:
            context["problem"] = str(refusal)
    sides = [
        (title, field, team, scene.players(team.players), request.POST.get(f"{field}-cash", ""))
        for title, field, team in (("You give", "gives", context["own"]), ("You get", "takes", other))
    ]
    context |= {"others": others, "other": other, "sides": sides, "ticked": gives + takes, "hours": deals.OFFER_HOURS}
    return render(request, "squads/offer.html", context)


@login_required
def settings(request: HttpRequest, season_id: int) -> HttpResponse:
    scene, context = _scene(request, season_id)
    access.require_commissioner(request.user, context["league"])
    form = WindowForm(scene.window, request.POST or None, request.user)
    with timezone.override(context["league"].zone):
        if form.is_valid():
            with refusals_shown_on(form):
                form.save(request.user)
                messages.success(request, "The settings are saved.")
                return redirect("squad-room", season_id)
        return render(request, "squads/settings.html", context | {"form": form})


def _scene(request: HttpRequest, season_id: int, attending: bool = False) -> tuple[Scene, dict[str, Any]]:
    season = get_object_or_404(access.seasons_for(request.user), pk=season_id)
    if attending and season.squads_pending:
        paddles.attend(request.user, season)
    watch = live.watch(windows.CHANNEL, season_id)
    scene = Scene(request.user, windows.window_of(season))
    state = scene.state()
    by_entry = {team.entry: team for team in state.teams}
    return scene, {
        "watch": watch,
        "season": season,
        "league": season.league,
        "window": scene.window,
        "state": state,
        "you": state.you,
        "teams": by_entry,
        "names": scene.market.teams,
        "own": by_entry[scene.entry.pk] if scene.entry else None,
        "matching": any(team.rights_to_match for team in state.teams),
        "pool_size": len(scene.market.players),
        "runs_league": access.runs_league(request.user, season.league),
        "shown": {key: label for key, (label, _) in SHOWN.items()},
    }


def _sealed_set(request: HttpRequest, scene: Scene, context: dict[str, Any]) -> dict[str, Any]:
    sealed, you = context["state"].sealed_set, context["you"]
    page = Paginator(list(zip(sealed.players, sealed.base_prices, strict=True)), PAGE).get_page(request.GET.get("page"))
    bids = {int(player): price for player, price in you.ceilings.items() if price} if you else {}
    placed = [bids[player] for player in sealed.players if player in bids]
    rows = [(scene.player(str(player)), base_price, bids.get(player)) for player, base_price in page]
    return {"sealed": sealed, "page": page, "rows": rows, "bid_count": len(placed), "bid_total": sum(placed)}


def _squads(scene: Scene, context: dict[str, Any]) -> list[tuple[object, list[PoolPlayer]]]:
    """The viewer's own first."""
    in_order = sorted(context["state"].teams, key=lambda team: team is not context["own"])
    return [(team, scene.players(team.players)) for team in in_order]


def _filtered(request: HttpRequest, listed: list[PoolPlayer]) -> list[PoolPlayer]:
    _, wanted = SHOWN.get(request.GET.get("show", ""), SHOWN[""])
    name = request.GET.get("q", "").strip().casefold()
    return [
        player for player in listed if wanted(player) and name in f"{player.name} {player.full_name or ''}".casefold()
    ]
