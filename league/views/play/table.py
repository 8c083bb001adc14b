"""The table at which a match is played, watched or replayed."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from cricket_engine.errors import MoveError
from cricket_engine.play.decisions import Move, Select
from cricket_engine.play.events import SCORING
from cricket_engine.play.match import Match as EngineMatch
from cricket_engine.scoring.result import describe
from cricket_engine.words import counted
from league import live
from league.errors import ConflictError, RefusedError
from league.models import DailyTry, Match, Seat, User
from league.services.forecasts import win_probability
from league.services.matches import matches, replays
from league.services.people import access
from league.services.play import challenges, gestures, reviews, seat_views, table_actions
from league.services.play.seat_views import Place, Told
from league.views.matches.forecasts import in_brief
from league.views.matches.previews import preview_of
from league.views.play import summaries
from league.views.play.beats import story_of
from league.views.play.challenges import waiting_room
from league.views.play.scoreboard import scoreboard
from league.views.queries import whole_number
from league.visitors import visitor

SPECTATOR = Place(None, None)
_DURING_A_BALL = frozenset({"reveal", "card", "dice", "distance", "bounce", "roll", "skill", "appeal"})
_ROUTINE = frozenset({"field", "draw", "discard", "eleven"})


@dataclass(frozen=True)
class Offer:
    """One option of a decision, ready to draw."""

    id: str
    label: str
    detail: str
    default: bool
    hinted: bool


@never_cache
def table(request: HttpRequest, match_id: int, error: str = "") -> HttpResponse:
    watch = live.watch("match", match_id)
    match, user = access.find_match(request.user, match_id), visitor(request)
    if match is None:
        match = access.matches_for(request.user, request.GET.get("invitation", "")).filter(pk=match_id).first()
    if match is None:
        return render(request, "play/gone.html", status=404)
    if match.status == Match.Status.WAITING:
        return waiting_room(request, match, watch)
    if not match.revision:  # it was simulated
        return redirect("centre" if match.status == Match.Status.LIVE else "replay", match.pk)
    if table_actions.arrive(user, match):
        return table(request, match_id, error)
    asked = request.POST or request.GET
    context = _live_context(match, user, watch, asked.get("seat", ""), hint="hint" in request.GET)
    if "HX-Request" not in request.headers or "hint" in request.GET or error:
        for event in context["events"]:
            event.fresh = False  # a reload does not roll the dice again
    if request.headers.get("HX-Target") == "table":
        return render(request, "play/table.html", context | {"error": error})
    return render(request, "play/page.html", context | {"error": error, "preview": preview_of(request, match)})


def public_table(match_id: int) -> str | None:
    """What every spectator is sent after a move. None if there is no table for just anyone to see."""
    watch = live.watch("match", match_id)
    match = access.find_match(AnonymousUser(), match_id)
    return render_to_string("play/table.html", _live_context(match, None, watch)) if match and match.revision else None


@require_POST
@never_cache
def act(request: HttpRequest, match_id: int) -> HttpResponse:
    match, user, posted = _visible_match(request, match_id), visitor(request), request.POST
    off_the_field = {
        "resign": table_actions.resign,
        "claim": table_actions.claim,
        "hand-to-bot": table_actions.hand_to_bot,
        "decline-rematch": challenges.decline_rematch,
    }
    try:
        if "until" in posted:
            table_actions.auto_play(user, match, posted["until"])
        elif "standing" in posted:
            table_actions.let_bot_answer(user, match, whole_number(posted, "seq", -1))
        elif "gesture" in posted:
            gestures.make(user, match, posted["gesture"])
        elif action := off_the_field.get(posted.get("action", "")):
            action(user, match)
        else:
            move = posted.getlist("move") if posted.get("shape") == "select" else posted.get("move")
            table_actions.make_move(user, match, whole_number(posted, "seq", -1), move)
    except ConflictError:
        return table(request, match_id, "The match had moved on. This is how it stands now.")
    except (MoveError, RefusedError) as refusal:
        return table(request, match_id, str(refusal))
    return table(request, match_id) if "HX-Request" in request.headers else redirect("play", match_id)


@require_POST
def rematch(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _visible_match(request, match_id)
    again = challenges.rematch(visitor(request), match)
    table_actions.step_away(visitor(request), again)
    # Whoever offers stays at this table, where the answer will come.
    return redirect("play", again.pk if Match.objects.filter(pk=again.pk, revision__gt=0).exists() else match.pk)


@never_cache
def review(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _visible_match(request, match_id)
    try:
        seat, found = reviews.review_for(visitor(request), match)
    except RefusedError as refusal:  # the finished table asks for this by itself, and would reload at an error
        return render(request, "play/review.html", {"match": match, "refusal": str(refusal)})
    return render(request, "play/review.html", {"match": match, "seat": seat, "review": found})


def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _visible_match(request, match_id)
    moves = replays.moves_of(match)
    replays.require_faithful(match)
    seq = min(whole_number(request.GET, "move", 0), len(moves))
    place = Place({"0": 0, "1": 1}.get(request.GET.get("seat", "")), None)  # hands are no secret once it is over
    engine, steps = replays.replay(match, moves[:seq], told=seat_views.RECENT_MOVES)
    numbered = enumerate(steps, seq + 1 - len(steps))
    events = [told for step, happened in numbered for told in seat_views.tell(happened, place.seat, step, step == seq)]
    context = _drawing(match, engine, place, events)
    if seq == len(moves) and not engine.finished:  # it ended off the field
        context["board"].situation = describe(matches.record_of(match))
    elif engine.decision:
        context["coming"] = _coming(engine, engine.decision.seat, moves[seq])
    return render(request, "play/replay.html", context | {"replaying": True, "last_move": len(moves)})


def _visible_match(request: HttpRequest, match_id: int) -> Match:
    if match := access.find_match(request.user, match_id):
        return match
    raise Http404


def _coming(engine: EngineMatch, seat: int, move: Move) -> dict[str, str]:
    """A replay's next question, and its answer unless that is a long list."""
    prompt, options = engine.prompt(), [move] if isinstance(move, str) else move
    answer = " and ".join(prompt.labels.get(option, option) for option in options) if len(options) <= 2 else ""
    return {"side": engine.record.sides[seat].name, "question": prompt.text, "answer": answer}


def _live_context(
    match: Match, user: User | None, watch: live.Watch, shown_seat: str = "", hint: bool = False
) -> dict[str, Any]:
    engine, seats = matches.engine_match(match), list(match.seats.select_related("user"))
    own = table_actions.held_by(user, seats)
    place, to_move = seat_views.place_of(own, engine), engine.decision.seat if engine.decision else None
    keeps_secrets = len(own) == 2 and match.info.hidden_hands and not match.preset.one_player
    # On a shared screen, a hand shows only once its owner has asked for it.
    curtain = keeps_secrets and place.decision is not None and shown_seat != str(place.seat)
    if curtain:
        place = SPECTATOR
    playing = [seat for seat in own if not seat.bot and not engine.finished]
    return _drawing(match, engine, place, seat_views.recent_events(match, engine.seq, place.seat), hint) | {
        "watch": watch,
        "pushed": not own,
        "seats": list(zip(seats, engine.record.sides, strict=True)),
        "own": own,
        "playing": playing,
        "curtain": curtain,
        "to_move": to_move,
        "mover": None if to_move is None else engine.record.sides[to_move].name,
        "seconds_left": max(0, round((match.deadline - timezone.now()).total_seconds())) if match.deadline else None,
        "milestones": list(engine.milestones()),
        "can_claim": len(playing) == 1 and table_actions.is_absent(seats[1 - playing[0].number]),
        "warning": "" if engine.finished else _warning(own, seats),
        "against_a_person": len(own) == 1 and not seats[1 - own[0].number].bot,
        "is_guest": user is not None and user.is_guest,
        "rematch": _rematch_standing(match, user) if own else "",
        "interval": summaries.innings_break(engine.record),
        "summaries": [summaries.summarise(engine.record, one) for one in engine.record.innings if engine.finished],
        "position": (position := engine.game.setup.position),
        "daily": position and engine.finished and own and DailyTry.objects.filter(match=match).exists(),
        "best_player": summaries.best_player(engine.record),
    }


def _warning(own: list[Seat], seats: list[Seat]) -> str:
    if any(seat.bot for seat in own):
        return "You ran out of time too often, so a bot has taken over your side. You can watch."
    if missed := max((seat.timeouts for seat in own), default=0):
        return (
            f"Your time ran out, and {counted(missed, 'move')} went by default. "
            f"After {table_actions.TIMEOUTS_TO_CLAIM} in a row you can lose the match."
        )
    return "" if all(seat.arrived for seat in seats) else "The clock starts when both players have arrived."


def _rematch_standing(match: Match, user: User | None) -> str:
    if match.rematch_id is None:
        return ""
    empty = Seat.objects.filter(match=match.rematch_id, match__status=Match.Status.WAITING, user=None).first()
    return "begun" if empty is None else "offered" if user and empty.reserved_for_id == user.pk else "asked"


def _drawing(match: Match, engine: EngineMatch, place: Place, events: list[Told], hint: bool = False) -> dict[str, Any]:
    """What a game's template draws from. It is given no state, so it can leak none."""
    view, decision = engine.view(place.seat), place.decision
    context = {
        "match": match,
        "info": match.info,
        "options": engine.game.setup.options,
        "record": engine.record,
        "crease": engine.state.crease,
        "board": scoreboard(engine.record, engine.state.crease),
        "outlook": in_brief(
            engine.record, win_probability.at_present(engine.game.setup, engine.record, engine.state.crease.over)
        ),
        "seq": engine.seq,
        "finished": engine.finished,
        "seat": place.seat,
        "view": view,
        "scene": engine.game.scene(view, decision),
        "decision": decision,
        "events": events,
        "story": story_of(engine.record, events),
        "latest": _latest(events),
        "coaching": engine.game.coaching,
    }
    if decision is None:
        return context
    prompt, advice = engine.prompt(), engine.hint() if hint else []
    hinted, default = (move if isinstance(move, list) else [move] for move in (advice, decision.default))
    offers = {
        option: Offer(
            option, prompt.labels[option], prompt.details.get(option, ""), option in default, option in hinted
        )
        for option in ([*(hinted or default), *decision.options] if isinstance(decision, Select) else decision.options)
    }
    return context | {
        "prompt": prompt,
        "offers": offers,
        "hinted": hinted,
        "shape": "select" if isinstance(decision, Select) else "choose",
        "hint": [offers[option].label for option in hinted] or ["none of them"] if hint else None,
        "hint_detail": capfirst(offers[hinted[0]].detail.removesuffix(".")) if hint and len(hinted) == 1 else "",
    }


def _latest(events: list[Told]) -> str:
    """The last thing to change the score, and whatever of note has followed it."""
    scored = next((event for event in reversed(events) if event.kind in SCORING), None)
    last = next((event for event in reversed(events) if event.kind not in _ROUTINE), None)
    if last and last.kind in _DURING_A_BALL and not (scored and scored.kind == "wicket" and scored.fresh):
        return last.text
    return " ".join(dict.fromkeys(event.text for event in (scored, last) if event))
