"""For the queries of every move, simulated match or scorecard, where writing the SQL costs more than running it.

Through the plain ORM a season takes about twice as long, and a private scorecard five times. See docs/speed.md.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet

ModelT = TypeVar("ModelT", bound=Model)


def execute(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run SQL that will be run again, and give its rows. PostgreSQL keeps its plan, as SQLite does anyway."""
    with _cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []


def update(model: type[Model], pk: int, only_if: Mapping[str, int] = {}, **values: object) -> bool:
    """Set columns of one row to plain values. False if there is no such row."""
    field, database = _fields(model), connections[DEFAULT_DB_ALIAS]
    changes = ", ".join(f'"{field[name].column}" = %s' for name in values)
    wanted = {model._meta.pk.attname: pk, **only_if}
    conditions = " AND ".join(f'"{field[name].column}" = %s' for name in wanted)
    ready = [field[name].get_db_prep_save(value, database) for name, value in values.items()]
    with _cursor() as cursor:
        cursor.execute(f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}', [*ready, *wanted.values()])
        return bool(cursor.rowcount)


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _cursor() -> Any:
    database = connections[DEFAULT_DB_ALIAS]
    cursor = database.cursor()
    if database.vendor == "postgresql":
        import psycopg

        # Django's own cursors write their parameters into the SQL, so they prepare nothing even after this.
        database.connection.prepare_threshold = 0
        cursor.cursor = psycopg.Cursor(database.connection)
    return cursor


class Repeated:
    """A queryset whose SQL is written once, from `stand_ins`: values unlike any other in it.

    Values go in and come out as the database has them, so use it for ids and text.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *stand_ins: int | str) -> None:
        self._build, self._stand_ins = build, stand_ins

    def rows(self, *values: object) -> list[tuple[Any, ...]]:
        sql, parameters = self._written
        real = dict(zip(self._stand_ins, values, strict=True))
        return execute(sql, [real.get(one, one) for one in parameters])

    @cached_property
    def _written(self) -> tuple[str, Sequence[Any]]:
        return self._build(*self._stand_ins).query.sql_with_params()


@cache
def by_id(model: type[ModelT]) -> "RepeatedObjects[ModelT]":
    return RepeatedObjects(model, lambda pk: model._default_manager.filter(pk=pk), -1)


def insert(model: type[Model], **values: object) -> None:
    """One row, whose other columns take their fields' defaults. It must need no new id."""
    fields, database = _fields(model), connections[DEFAULT_DB_ALIAS]
    ready = [one.get_db_prep_save(values.get(name, one.get_default()), database) for name, one in fields.items()]
    columns, places = ", ".join(f'"{one.column}"' for one in fields.values()), ", ".join(["%s"] * len(fields))
    execute(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', ready)


class RepeatedObjects(Generic[ModelT]):
    """The same, for a model's own objects. The fields in `deferred` load on demand."""

    def __init__(
        self, model: type[ModelT], build: Callable[..., QuerySet[ModelT]], *stand_ins: int, deferred: Sequence[str] = ()
    ) -> None:
        self._model, self._names = model, [name for name in _fields(model) if name not in deferred]
        self._rows = Repeated(lambda *values: build(*values).values_list(*self._names), *stand_ins)

    def all(self, *values: object) -> list[ModelT]:
        database, found = connections[DEFAULT_DB_ALIAS], [list(row) for row in self._rows.rows(*values)]
        for row in found:
            for place, column, convert in self._converters:
                row[place] = convert(row[place], column, database)
        return [self._model.from_db(DEFAULT_DB_ALIAS, self._names, row) for row in found]

    def first(self, *values: object) -> ModelT | None:
        return next(iter(self.all(*values)), None)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        """SQLite has no type for a truth or a time."""
        columns = [_fields(self._model)[name].cached_col for name in self._names]
        return [
            (place, column, convert)
            for place, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]
