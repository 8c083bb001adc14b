"""Queries that are turned into SQL once. The ORM takes several times as long to write a small one as to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class Prepared:
    """`build` is called once, with `stand_ins`: values unlike any other in the query, for real ones to replace.

    So the shape of its query must not depend on them, and they must reach the database just as they are.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *stand_ins: object) -> None:
        self._build, self._stand_ins = build, stand_ins

    def first(self, *values: object) -> tuple[Any, ...] | None:
        """The first row, as the database's driver gives it."""
        (sql, parameters), real = self._statement, dict(zip(self._stand_ins, values, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, [real.get(parameter, parameter) for parameter in parameters])
            row: tuple[Any, ...] | None = cursor.fetchone()
        return row

    @cached_property
    def _statement(self) -> tuple[str, tuple[Any, ...]]:
        return self._build(*self._stand_ins).query.sql_with_params()
