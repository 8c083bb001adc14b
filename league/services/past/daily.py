"""The daily chase: one position for everyone, one try each, and dice that are each person's own."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from cricket_engine.past.finishes import finish_of_the_day
from cricket_engine.play.bots import DEFAULT_BOT
from cricket_engine.play.registry import all_games
from cricket_engine.words import counted
from league.models import DailyTry, Innings, Match, User
from league.services.matches import matches
from league.services.past.sources import Source
from league.services.play import challenges

PLACES_SHOWN = 20
AHEAD, BEHIND, WICKET = "🟩", "⬜", "🟥"


@dataclass(frozen=True)
class Standing:
    place: int  # those who did exactly as well share one
    name: str
    user_id: int
    words: str


def today() -> date:
    """By UTC, so that everyone has the same day."""
    return timezone.now().date()


def try_of(user: User | None, day: date) -> DailyTry | None:
    tries = DailyTry.objects.select_related("match").defer(*(f"match__{name}" for name in Match.DOCUMENTS))
    return tries.filter(user=user, day=day).first() if user else None


@transaction.atomic
def begin(user: User) -> Match:
    """Asking again leads back to the same match. Its seed is new and secret, so nobody else's dice foretell it."""
    User.objects.filter(pk=user.pk).update(is_guest=F("is_guest"))  # a write first, so that two tabs make one try
    day = today()
    if made := try_of(user, day):
        return made.match
    finish = finish_of_the_day(day)
    game = next(one.info for one in all_games().values() if one.info.takes_over == "ball")
    no_super_over = {option.key: False for option in game.options if option.key == "super_overs"}
    setup = finish.setup(game.key, Source(finish.pack).link(finish.match), **no_super_over)
    seat = [team.name for team in setup.teams].index(finish.chasing)
    match = challenges.start_friendly(user, setup, DEFAULT_BOT, seat=seat)
    DailyTry.objects.create(day=day, user=user, match=match)
    return match


def streak(user: User | None, day: date) -> int:
    """The days running on which they played it to the end. It stands until a whole day is missed."""
    finished = DailyTry.objects.filter(user=user, day__lte=day, match__status=Match.Status.FINISHED)
    days = set(finished.values_list("day", flat=True)) if user else set()
    last, length = day if day in days else day - timedelta(days=1), 0
    while last - timedelta(days=length) in days:
        length += 1
    return length


def table(day: date) -> list[Standing]:
    """Winners first, by balls to spare and then wickets in hand; then the rest, by how near they came."""
    chases = Innings.objects.filter(number=2, match__daily_try__day=day).order_by("match")
    who = (f"match__daily_try__user{field}" for field in ("", "__username", "__is_guest"))
    ranked: list[tuple[tuple[int, int, int], Standing]] = []
    for user_id, name, is_guest, runs, wickets, balls, terms in chases.values_list(
        *who, "runs", "wickets", "balls", "terms"
    ):
        short, spare = terms["target"] - 1 - runs, terms["ball_limit"] - balls
        merit = (0, -spare, wickets) if short < 0 else (1, short, wickets)
        ranked.append((merit, Standing(0, "Guest" if is_guest else name, user_id, _words(short, spare))))
    ranked.sort(key=lambda one: one[0])
    places: dict[object, int] = {}
    return [replace(line, place=places.setdefault(merit, place)) for place, (merit, line) in enumerate(ranked, 1)]


def to_share(made: DailyTry, standing: Standing, run: int) -> str:
    """It names no team, target or real result. Each over is ahead of the rate asked, behind it, or cost a wicket."""
    position, chase = matches.setup_of(made.match).position, matches.record_of(made.match).innings[1]
    assert position is not None
    asked = ((chase.target or 0) - position.innings.tally.runs) / (position.innings.balls_left or 1)
    overs = chase.tally.overs[position.crease.over :]
    squares = "".join(WICKET if one.wickets else AHEAD if one.runs >= asked * one.balls else BEHIND for one in overs)
    lines = [f"Longroom daily chase, {made.day.day} {made.day:%B %Y}", f"{squares} {standing.words}".strip()]
    return "\n".join([*lines, f"{run} days running"] if run > 1 else lines)


def _words(short: int, spare: int) -> str:
    if short < 0:
        return f"Won with {counted(spare, 'ball')} to spare" if spare else "Won off the last ball"
    return f"Lost by {counted(short, 'run')}" if short else "Scores level"
