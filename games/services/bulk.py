"""Inserting and deleting very many rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models

from games.models import Game, GameQuerySet

_GAMES_AT_A_TIME = 500


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Insert rows of values, where a model object for each would keep taps waiting for long.

    `columns` has to name every column but the id.
    """
    fields = {field.column: field for field in model._meta.concrete_fields}
    special = models.DateTimeField | models.JSONField
    if adapted := [(i, fields[c]) for i, c in enumerate(columns) if isinstance(fields[c], special)]:
        rows = [list(row) for row in rows]
        for row in rows:
            for i, field in adapted:
                row[i] = field.get_db_prep_save(row[i], connection)
    names = ", ".join(map(connection.ops.quote_name, columns))
    places = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({places})", list(rows)
        )


def delete_games(games: GameQuerySet) -> int:
    """Delete games for good, inside the caller's transaction. Returns how many there were."""
    ids = list(games.select_for_update().order_by("id").values_list("id", flat=True))
    # Django loads every round that it deletes, so the batches bound the memory.
    for start in range(0, len(ids), _GAMES_AT_A_TIME):
        Game.objects.filter(pk__in=ids[start : start + _GAMES_AT_A_TIME]).delete()
    return len(ids)
