"""Writing and deleting very many rows. A model object for each would keep taps waiting for long."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models

from games.models import Change, Entry, Game, GameQuerySet, Receipt, Round, Seat

_GAMES_AT_A_TIME = 500


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """`columns` has to name every one but the id."""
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
    """For good, with all that is theirs. Call it in a transaction."""
    ids = list(games.select_for_update().order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), _GAMES_AT_A_TIME):
        batch = ids[start : start + _GAMES_AT_A_TIME]
        Game.objects.filter(rematch_of__in=batch).update(rematch_of=None)
        Entry.objects.filter(round__game__in=batch).delete()
        places = ", ".join(["%s"] * len(batch))
        with connection.cursor() as cursor:
            for model in (Round, Seat, Change, Receipt, Game):
                column = "id" if model is Game else "game_id"
                cursor.execute(
                    f"DELETE FROM {model._meta.db_table} WHERE {column} IN ({places})", batch
                )
    return len(ids)
