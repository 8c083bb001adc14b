"""Queries for the busiest paths. Writing a small query's SQL, and planning it, each take longer than running it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

ModelT = TypeVar("ModelT", bound=Model)


def execute(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run SQL that will be run again, and give its rows. PostgreSQL keeps its plan, as SQLite does anyway."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            import psycopg

            # Django's own cursors write their parameters into the SQL, so they prepare nothing even after this.
            connection.connection.prepare_threshold = 0
            cursor.cursor = psycopg.Cursor(connection.connection)
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return list(cursor.fetchall()) if cursor.description else []


def insert(row: Model) -> None:
    """As `save` does for a new object."""
    meta, database = row._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    values = [field.get_db_prep_save(field.pre_save(row, add=True), database) for field in fields]
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({places}) RETURNING {meta.pk.column}"
    ((row.pk,),) = execute(sql, values)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(model: type[Model], pk: int, **values: object) -> None:
    """Set columns of one row to plain values."""
    fields, database = {field.attname: field for field in model._meta.concrete_fields}, connections[DEFAULT_DB_ALIAS]
    changes = ", ".join(f'"{fields[name].column}" = %s' for name in values)
    ready = [fields[name].get_db_prep_save(value, database) for name, value in values.items()]
    execute(f"UPDATE {model._meta.db_table} SET {changes} WHERE {model._meta.pk.column} = %s", [*ready, pk])


class Prepared(Generic[ModelT]):
    """A queryset that is built and turned into SQL once, from `stand_ins`: values unlike any other in it.

    Real values take their places as they are, so use ids and text, on which the query's shape does not depend.
    """

    def __init__(self, build: Callable[..., QuerySet[ModelT, Any]], *stand_ins: int | str) -> None:
        self._build, self._stand_ins = build, stand_ins

    def rows(self, *values: object) -> list[tuple[Any, ...]]:
        """For a queryset of `values_list`."""
        compiler, sql, parameters = self._compiled
        real = dict(zip(self._stand_ins, values, strict=True))
        found = execute(sql, [real.get(one, one) for one in parameters])
        return list(compiler.results_iter([found], tuple_expected=True))

    def first(self, *values: object) -> ModelT | None:
        """For a queryset of objects, with those of `select_related`."""
        compiler = self._compiled[0]
        for row in self.rows(*values):
            own = compiler.klass_info["select_fields"]
            names = [compiler.select[place][0].target.attname for place in own]
            found: ModelT = compiler.klass_info["model"].from_db(DEFAULT_DB_ALIAS, names, [row[place] for place in own])
            for related in get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS):
                related.populate(row, found)
            return found
        return None

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        compiler = self._build(*self._stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()
