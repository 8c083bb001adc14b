"""A whole league as one versioned file, which another Longroom imports on either database."""

import io
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import IO, Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import ForeignObjectRel
from django.utils import timezone

from cricket_engine.errors import FileError
from cricket_engine.sheets.limits import MEGABYTE
from league.models import ComponentSet, League, Match, MatchSecret, Pack, PlayerSeason, Season, SeasonPlan, Upload, User
from league.models.squads import read_card
from league.services.matches import matches
from league.services.packs import charts
from league.services.people import access
from league.services.seasons import seasons
from league.services.stats import standings, totals
from league.services.transfer import old_files, row_files, uploads
from league.services.transfer.league_parts import PARTS, Part
from league.services.transfer.league_secrets import PrivateComponents
from league.services.transfer.row_files import Model, Row, RowFile, Selection

MOST_UNPACKED = 2_000 * MEGABYTE
MOST_ROWS = 10_000_000
_HOLDS = "league"
_IDS_AT_A_TIME, _ROWS_AT_A_TIME = 10_000, 3000
_LARGE_ROWS = (Match, MatchSecret, SeasonPlan)


def carried_columns(part: Part) -> list[str]:
    fields = row_files.columns_of(part.model)
    return [name for name, field in fields.items() if name not in part.without and field.related_model is not User]


def export_league(league: League, file: IO[bytes], with_private_components: bool = False) -> None:
    """The caller checks permission."""
    selections = [
        Selection(part.model._base_manager.filter(part.rows(league)), carried_columns(part), part.depart)
        for part in PARTS
    ]
    if not with_private_components:
        selections = list(map(PrivateComponents(league).left_out_of, selections))
    row_files.write(file, _HOLDS, selections)


def import_league(
    commissioner: User | None,
    file: IO[bytes],
    name: str,
    progress: Callable[[float], None] = lambda done: None,
    together_with: Callable[[Callable[[], dict[str, Any]]], object] = lambda show: show(),
) -> League:
    """As a new league. The caller checks permission.

    It is stored in many short transactions, so that nobody else waits, and stays hidden until the last.
    `together_with` is given that last step, to take in a transaction of its own.
    """
    with row_files.damage_reported(name), old_files.opened(file, name, _HOLDS, MOST_UNPACKED) as saved:
        saved.require_only(part.model for part in PARTS)
        if sum(saved.count(part.model) for part in PARTS) > MOST_ROWS:
            raise FileError(f"{name} has more than {MOST_ROWS:,} rows, which is the limit.")
        (league_row,) = saved.rows(League)
        ids, founding = _NewIds(saved), 1 + [part.model for part in PARTS].index(League)
        with transaction.atomic():  # a team and its charts refer to each other
            for part in PARTS[:founding]:
                _add_with_packs(part, saved, ids)
            connection.check_constraints([part.model._meta.db_table for part in PARTS[:founding]])
        league = League.objects.get(pk=ids(League, league_row["id"]))
        try:
            _add_seasons(PARTS[founding:], saved, ids, progress)
            _check_it_reads(league)
            totals.count_arrival(league)
            together_with(partial(_show, league, commissioner, [ids(Pack, row["id"]) for row in saved.rows(Pack)]))
        finally:
            League.objects.filter(pk=league.pk, arriving=True).update(purge_at=timezone.now())
    return League.objects.get(pk=league.pk)


def _add_with_packs(part: Part, saved: RowFile, ids: "_NewIds") -> None:
    if part.model is ComponentSet:
        _add_components(saved)
    elif part.model is Pack:
        for row in _arriving(part, saved, ids):  # each new name must allow for those before it
            row_files.insert(Pack, [row])
    else:
        row_files.insert(part.model, _arriving(part, saved, ids))


def _add_seasons(parts: list[Part], saved: RowFile, ids: "_NewIds", progress: Callable[[float], None]) -> None:
    done, rows_in_all = 0, sum(saved.count(part.model) for part in parts)
    for part in parts:
        rows = _arriving(part, saved, ids)
        while some := list(islice(rows, 100 if part.model in _LARGE_ROWS else _ROWS_AT_A_TIME)):
            ready = list(row_files.prepared(part.model, some))
            with transaction.atomic():
                row_files.insert_prepared(part.model, ready)
            progress((done := done + len(some)) / rows_in_all)


@transaction.atomic
def _show(league: League, commissioner: User | None, pack_ids: list[int]) -> dict[str, Any]:
    League.objects.filter(pk=league.pk).update(commissioner=commissioner, arriving=False, purge_at=None)
    Pack._base_manager.filter(pk__in=pack_ids).update(arriving=False)
    for season in league.seasons.exclude(status=Season.Status.FINISHED):
        seasons.retime(seasons.lock(season.pk))  # or the clock would at once play all that had fallen due
    return {"league": league.pk}


def queue(user: User, data: bytes, filename: str) -> Upload:
    access.require_administrator(user)
    return uploads.keep(user, Upload.Kind.LEAGUE, data, filename)


def _work(upload: Upload) -> None:
    progress = partial(uploads.report_progress, upload, "Copying the league's matches")
    import_league(upload.owner, io.BytesIO(upload.data), upload.filename, progress, partial(uploads.finish, upload))


LEAGUE_JOB = uploads.job(_work, lease=timedelta(minutes=1))


def _add_components(saved: RowFile) -> None:
    for row in saved.rows(ComponentSet):
        if sha256(row["text"].encode()).hexdigest() != row["digest"]:
            raise ValueError("some components do not match their digest")
        if (digest := charts.component_set(row["text"])) and row["shareable"]:
            ComponentSet.objects.filter(pk=digest).update(shareable=True)


def _arriving(part: Part, saved: RowFile, ids: "_NewIds") -> Iterator[Row]:
    fields = row_files.columns_of(part.model)
    columns = carried_columns(part)
    targets: dict[str, Model] = {
        name: target
        for name in columns
        if isinstance(target := fields[name].related_model, type) and target is not ComponentSet
    }
    choices = {name: dict(fields[name].flatchoices) for name in columns if fields[name].choices}
    referred_to = any(isinstance(field, ForeignObjectRel) for field in part.model._meta.get_fields(include_hidden=True))
    for given in saved.rows(part.model):
        row = {name: given[name] for name in columns if name in given}
        if "id" in fields:
            row["id"] = ids(part.model, row["id"]) if referred_to else ids.take(part.model)
        row |= {name: ids(target, row[name]) for name, target in targets.items() if row.get(name) is not None}
        if odd := [name for name in choices if row.get(name) and row[name] not in choices[name]]:
            raise ValueError(f"{row[odd[0]]!r} is no {odd[0]} of a {part.model._meta.verbose_name}")
        yield row | part.arrive(row, ids)


class _NewIds:
    """Gives each row its id here when it is first mentioned, so that rows may refer to later ones.

    Every id is fresh, so no row of a file can attach itself to one that the site already has.
    """

    def __init__(self, saved: RowFile) -> None:
        self._saved = saved
        self._known: dict[tuple[Model, int], int] = {}
        self._spare: dict[Model, Iterator[int]] = {}

    def __call__(self, model: Model, old: int) -> int:
        if isinstance(parent := model._meta.pk.related_model, type):  # its id is its parent's
            return self(parent, old)
        if (model, old) not in self._known:
            self._known[model, old] = self.take(model)
        return self._known[model, old]

    def take(self, model: Model) -> int:
        if model not in self._spare:
            self._spare[model] = self._unused(model)
        return next(self._spare[model])

    def _unused(self, model: Model) -> Iterator[int]:
        """Taken from the table's own counter, so that nobody else is given them meanwhile."""
        table, size = model._meta.db_table, max(1, min(self._saved.count(model), _IDS_AT_A_TIME))
        while True:
            with transaction.atomic(), connection.cursor() as cursor:
                if connection.vendor == "postgresql":
                    query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
                    cursor.execute(query, [table, size])
                    block = [id_ for (id_,) in cursor.fetchall()]
                else:
                    cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
                    (last,) = cursor.fetchone() or (0,)
                    cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                    cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + size])
                    block = list(range(last + 1, last + size + 1))
            yield from block


def _check_it_reads(league: League) -> None:
    """A file that would break the league's pages is refused now."""
    try:
        _ = league.preset, league.format_label, league.zone, league.seasons.latest("number")
        for entry in league.entries.select_related("team"):
            charts.engine_team(entry.team)
        for season in league.seasons.all():
            standings.tables_of(season)
        for players in league.players.all(), PlayerSeason.objects.filter(season__league=league):
            for card in players.values_list("card", flat=True).iterator():
                read_card(card)
        for event in league.events.iterator():
            _ = event.text
        for match in Match.objects.filter(season__league=league).iterator(50):
            _ = matches.setup_of(match), matches.scorecard_of(match), match.preset
    except ObjectDoesNotExist as error:
        raise ValueError(str(error)) from error
