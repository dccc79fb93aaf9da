"""Queries that every tap makes, in plain SQL: the ORM takes longer to build than to run them."""

import json
from typing import Any, NamedTuple

from django.db import connection

from games.models import Change, Entry, Game


class Step(NamedTuple):
    """A change that can be undone or redone."""

    uid: str
    edits: list[Any]
    phone: str


def entries(game: Game) -> list[tuple[Any, ...]]:
    """The round's number, the seat's id, and Entry.CELL_FIELDS."""
    return _run(
        f"""SELECT played.number, seat_id, {", ".join(Entry.CELL_FIELDS)}
        FROM games_round played JOIN games_entry ON round_id = played.id WHERE game_id = %s""",
        game.pk,
    )


def put_entry(round_id: int, seat_id: int, field: str, value: object) -> None:
    column = Entry.CELL_FIELDS[Entry.CELL_FIELDS.index(field)]
    _run(
        f"""INSERT INTO games_entry (round_id, seat_id, {column}) VALUES (%s, %s, %s)
        ON CONFLICT (round_id, seat_id) DO UPDATE SET {column} = excluded.{column}""",
        round_id,
        seat_id,
        value,
    )


def steps(game: Game, stack: Change.Stack, depth: int) -> list[Step]:
    """The next one first."""
    rows = _run(
        f"""SELECT uid, edits_json, phone FROM games_change WHERE game_id = %s AND stack = %s
        ORDER BY version {"DESC" if stack == Change.Stack.UNDO else ""} LIMIT %s""",
        game.pk,
        stack.value,
        depth,
    )
    return [Step(uid, json.loads(edits), phone) for uid, edits, phone in rows]


def forget_redo(game: Game) -> None:
    _run("UPDATE games_change SET stack = '' WHERE game_id = %s AND stack = 'redo'", game.pk)


def has_change(game: Game, uid: str) -> bool:
    return bool(_run("SELECT 1 FROM games_change WHERE game_id = %s AND uid = %s", game.pk, uid))


def receipt(game: Game, uid: str) -> dict[str, Any] | None:
    rows = _run("SELECT answer FROM games_receipt WHERE game_id = %s AND uid = %s", game.pk, uid)
    return json.loads(rows[0][0]) if rows else None


def _run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []
