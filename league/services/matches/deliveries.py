"""Innings, overs and deliveries, between the engine's structs and their rows."""

from itertools import groupby
from operator import attrgetter

import msgspec

from cricket_engine.scoring import innings as engine
from cricket_engine.scoring.entries import ScoreEntry
from league.models import Delivery, Innings, Match, Over
from league.services.work import bulk
from league.services.work.plain_sql import Repeated

# Of an entry's fields, those that are not its over or a column of their own go in `rare`.
_OWN_COLUMNS = tuple(
    field.name for field in Delivery._meta.concrete_fields if field.attname in ScoreEntry.__struct_fields__
)
_RARE = tuple(name for name in ScoreEntry.__struct_fields__ if name not in ("over", *_OWN_COLUMNS))
_OVER_COLUMNS = ("number", "bowler", "runs", "wickets")
_own_values, _rare_values, _over_values = attrgetter(*_OWN_COLUMNS), attrgetter(*_RARE), attrgetter(*_OVER_COLUMNS)

# By a range of innings, which needs no join. Any overs of another match that it takes in are never looked up.
_OVERS = Repeated(
    lambda *ids: Over.objects.filter(innings__id__range=ids).values_list("innings", "number", "pk"), -1, -2
)


def store(match: Match, played: list[engine.Innings], league_id: int | None) -> None:
    stored = {_store_innings(match, number, innings, league_id): innings for number, innings in enumerate(played, 1)}
    overs = ((pk, *_over_values(over)) for pk, innings in stored.items() for over in innings.tally.overs)
    bulk.insert(Over, ("innings_id", *_OVER_COLUMNS), overs)
    over_ids = {
        (innings, number): pk for innings, number, pk in _OVERS.rows(min(stored, default=0), max(stored, default=0))
    }
    balls = (
        (over_ids[pk, entry.over], place, _rare(entry), *_own_values(entry))
        for pk, innings in stored.items()
        for place, entry in enumerate(innings.entries, 1)
    )
    bulk.insert(Delivery, ("over_id", "number", "rare", *_OWN_COLUMNS), balls)


def load(match: Match) -> list[engine.Innings]:
    rows = Delivery.objects.filter(over__innings__match=match).order_by("over__innings__number", "number")
    values = rows.values_list("over__innings__number", "over__number", "rare", *_OWN_COLUMNS)
    entries = {
        number: [
            {"over": over, **dict(zip(_OWN_COLUMNS, own, strict=True)), **(rare or {})} for _, over, rare, *own in lines
        ]
        for number, lines in groupby(values, lambda line: line[0])
    }
    return [
        msgspec.convert({"side": row.side, "entries": entries.get(row.number, []), **row.terms}, engine.Innings)
        for row in match.innings.all()
    ]


def _store_innings(match: Match, number: int, innings: engine.Innings, league_id: int | None) -> int:
    tally, terms = innings.tally, msgspec.to_builtins(msgspec.structs.replace(innings, entries=[]))
    row = Innings(match=match, number=number, side=terms.pop("side"), terms=terms)
    row.runs, row.wickets, row.balls = tally.runs, tally.wickets, tally.balls
    row.league_id = None if innings.super_over else league_id
    row.save()
    return row.pk


def _rare(entry: ScoreEntry) -> str | None:
    values = _rare_values(entry)
    if not any(values):
        return None
    return msgspec.json.encode({name: value for name, value in zip(_RARE, values, strict=True) if value}).decode()
