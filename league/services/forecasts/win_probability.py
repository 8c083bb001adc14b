"""Win probability. The usual rules have built-in models. The nearest serves any others until their own is learned.

A forecast is given only the record that the page itself shows, so it can tell nothing that the page does not.
"""

from datetime import timedelta
from hashlib import sha256
from typing import Literal

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from cricket_engine import forecast as engine
from cricket_engine.forecast import ForecastPoint, Model, Rules, Sides, TurningPoint
from cricket_engine.play.setup import Setup
from cricket_engine.scoring.record import MatchRecord
from league.models import Forecaster, Job, Match
from league.services.matches import matches
from league.services.work import jobs

KIND = "forecast"
MOST_IN_HAND = 3  # sets of rules at a time; any other is asked for again when its page next looks
TRY_AGAIN_AFTER = timedelta(hours=1)
MOST_REMEMBERED = 1000

_recent: dict[bytes, ForecastPoint | None] = {}


class MatchForecast(Struct):
    """It is `none`, with empty lists, in a scenario or on a site with forecasts off."""

    status: Literal["ready", "none"]
    points: list[ForecastPoint] = []
    turning_points: list[TurningPoint] = []
    provisional: bool = False  # from the model of the nearest rules, while these are being learned


def of_match(match: Match, record: MatchRecord) -> MatchForecast:
    setup = matches.setup_of(match)
    model, provisional = model_for(setup)
    if model is None:
        return MatchForecast("none")
    points = engine.forecast(model, Sides.of(setup), record, _overs_ended(match, record))
    return MatchForecast("ready", points, engine.turning_points(record, points), provisional)


def of_real_match(built_in_pack: str, record: MatchRecord) -> MatchForecast:
    model = engine.of_real_season(built_in_pack) if settings.FORECASTS else None
    if model is None:
        return MatchForecast("none")
    points = engine.forecast_real(model, record)
    return MatchForecast("ready", points, engine.turning_points(record, points))


def _overs_ended(match: Match, record: MatchRecord) -> int:
    """In a game without balls, only the table knows. It may have moved on since the record was read."""
    if record.by_ball or match.status != Match.Status.LIVE or match.broadcast_from:
        return 0
    table = matches.engine_match(match)
    return table.state.crease.over if table.record.innings == record.innings else 0


def at_present(setup: Setup, record: MatchRecord, overs_ended: int) -> MatchForecast:
    """With only the latest point. A table is drawn for each seat after every move, and many moves bowl no ball."""
    (model, provisional), sides = model_for(setup), Sides.of(setup)
    if model is None:
        return MatchForecast("none")
    asked = sha256(msgspec.msgpack.encode((model, sides, record, overs_ended))).digest()
    if (point := _recent.get(asked)) is None:
        if len(_recent) >= MOST_REMEMBERED:
            _recent.clear()
        point = _recent[asked] = engine.latest(model, sides, record, overs_ended)
    return MatchForecast("ready", [point] if point else [], provisional=provisional)


def model_for(setup: Setup) -> tuple[Model | None, bool]:
    """And whether it only stands in for one that has yet to be learned, which is then asked for."""
    if not (settings.FORECASTS and engine.can_forecast(setup)):
        return None, False
    rules = Rules.of(setup)
    if (nearest := engine.nearest(rules)) and nearest.rules == rules:
        return nearest.model, False
    key = engine.rules_key(rules)
    row_id, learned = Forecaster.objects.filter(key=key).values_list("pk", "learned").first() or (None, "")
    if learned:
        return msgspec.json.decode(learned, type=Model), False
    if not (row_id and _work_on(row_id).exists()) and jobs.in_hand(KIND).count() < MOST_IN_HAND:
        _ask_for(key, setup)
    return nearest.model if nearest else None, True


def _work_on(row_id: int) -> QuerySet[Job]:
    """A failure is forgotten after a while, so that it is tried again."""
    forgotten = Q(status=Job.Status.FAILED, stalls_at__lt=timezone.now() - TRY_AGAIN_AFTER)
    return Job.objects.filter(kind=KIND, subject=row_id).exclude(forgotten)


@transaction.atomic
def _ask_for(key: str, setup: Setup) -> None:
    rules = msgspec.json.encode(engine.bare_setup(setup)).decode()
    row, _ = Forecaster.objects.get_or_create(key=key, defaults={"version": engine.MODEL_VERSION, "rules": rules})
    # Queuing it again would take the work from a worker that has just begun it.
    if not (row.learned or _work_on(row.pk).exists()):
        jobs.enqueue(KIND, [row.pk])


def learn(row_id: int) -> None:
    waiting = Forecaster.objects.filter(pk=row_id, version=engine.MODEL_VERSION, learned="")
    if row := waiting.first():
        model = engine.learn(msgspec.json.decode(row.rules, type=Setup), settings.FORECAST_MATCHES, jobs.give_way)
        waiting.update(learned=msgspec.json.encode(model).decode(), rules="")
        Forecaster.objects.filter(version__lt=engine.MODEL_VERSION).delete()


LEARNING_JOB = jobs.Kind(learn, lane=jobs.Lane.LONG)
