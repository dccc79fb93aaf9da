"""Queries that every tap makes, in plain SQL: the ORM takes longer to build than to run them."""

import json
from typing import Any, NamedTuple

from django.db import connection

from games.models import Change, Entry, Game, Player, Round, Seat, Table
from games.services.sql import columns, load, run, width


class Step(NamedTuple):
    """A change that can be undone or redone."""

    uid: str
    edits: list[Any]
    phone: str


def game_with_table(slug: str) -> Game | None:
    rows = run(
        f"""SELECT {columns(Game)}, {columns(Table)}
        FROM games_game JOIN games_table ON games_table.id = table_id WHERE games_game.slug = %s""",
        slug,
    )
    if not rows:
        return None
    game = load(Game, rows[0])
    game.table = load(Table, rows[0][width(Game) :])
    return game


def lock_game(game: Game) -> Game:
    """As it is now. SQLite needs no lock here, because its transactions begin with one."""
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    if not (rows := run(f"SELECT {columns(Game)} FROM games_game WHERE id = %s {lock}", game.pk)):
        raise Game.DoesNotExist
    return load(Game, rows[0])


def seats(game: Game) -> list[Seat]:
    """Clockwise, with their players; also those that are not seated."""
    rows = run(
        f"""SELECT {columns(Seat)}, {columns(Player)}
        FROM games_seat JOIN games_player ON games_player.id = player_id
        WHERE game_id = %s ORDER BY position""",
        game.pk,
    )
    found = [load(Seat, row) for row in rows]
    for seat, row in zip(found, rows, strict=True):
        seat.player = load(Player, row[width(Seat) :])
    return found


def rounds(game: Game) -> list[Round]:
    rows = run(f"SELECT {columns(Round)} FROM games_round WHERE game_id = %s", game.pk)
    return [load(Round, row) for row in rows]


def entries(game: Game) -> list[tuple[Any, ...]]:
    """The round's number, the seat's id, and Entry.CELL_FIELDS."""
    return run(
        f"""SELECT played.number, seat_id, {", ".join(Entry.CELL_FIELDS)}
        FROM games_round played JOIN games_entry ON round_id = played.id WHERE game_id = %s""",
        game.pk,
    )


def put_entry(round_id: int, seat_id: int, field: str, value: object) -> None:
    column = Entry.CELL_FIELDS[Entry.CELL_FIELDS.index(field)]
    run(
        f"""INSERT INTO games_entry (round_id, seat_id, {column}) VALUES (%s, %s, %s)
        ON CONFLICT (round_id, seat_id) DO UPDATE SET {column} = excluded.{column}""",
        round_id,
        seat_id,
        value,
    )


def steps(game: Game, stack: Change.Stack, depth: int) -> list[Step]:
    """The next one first."""
    rows = run(
        f"""SELECT uid, edits_json, phone FROM games_change WHERE game_id = %s AND stack = %s
        ORDER BY version {"DESC" if stack == Change.Stack.UNDO else ""} LIMIT %s""",
        game.pk,
        stack.value,
        depth,
    )
    return [Step(uid, json.loads(edits), phone) for uid, edits, phone in rows]


def forget_redo(game: Game) -> None:
    run("UPDATE games_change SET stack = '' WHERE game_id = %s AND stack = 'redo'", game.pk)


def has_change(game: Game, uid: str) -> bool:
    return bool(run("SELECT 1 FROM games_change WHERE game_id = %s AND uid = %s", game.pk, uid))


def receipt(game: Game, uid: str) -> dict[str, Any] | None:
    rows = run("SELECT answer FROM games_receipt WHERE game_id = %s AND uid = %s", game.pk, uid)
    return json.loads(rows[0][0]) if rows else None
