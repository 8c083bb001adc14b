"""Inserting many plain rows. `bulk_create` spends most of its time building model objects and SQL."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

_BATCH = 500


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go in as they are, so JSON must already be text or be prepared by its field.

    Rows are taken a batch at a time, between statements, so whatever yields them may use the database.
    """
    quoted, remaining = connection.ops.quote_name, iter(rows)
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    while batch := list(islice(remaining, _BATCH)):
        with connection.cursor() as cursor:
            if connection.vendor != "postgresql":
                # One statement, since executemany gives way to other threads at every row, with the lock held.
                values = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(batch))
                cursor.execute(f"INSERT INTO {target} VALUES {values}", [*chain.from_iterable(batch)])
                continue
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)
