"""Adding whole games that were played elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models import Change, Entry, Game, Import, Player, Round, Seat, Table, new_secret
from games.rules import seating
from games.rules.base import Rules
from games.rules.cells import ORDER, RULES, Cells
from games.rules.sheet import ScoreSheet
from games.services import derived, limits
from games.services.bulk import delete_games, insert_rows
from games.services.players import player_named

# Bounds the memory that a long history takes.
_GAMES_AT_A_TIME = 200


class LogLine(NamedTuple):
    made_at: datetime
    action: Change.Action
    edits: list[Any]
    stack: str


@dataclass
class PastGame:
    rules: Rules
    player_names: Sequence[str]
    """The first has seat 1 in `cells`. Clockwise, unless `cells` has an order."""
    cells: Cells
    started_at: datetime
    simulated: bool = False
    origin: str = ""
    date_typed: bool = False
    binned_at: datetime | None = None
    rematch_of: str = ""
    """The `origin` of the game of which this is the rematch."""
    log: Sequence[LogLine] = ()

    def sheet(self) -> ScoreSheet:
        order = list(range(1, len(self.player_names) + 1))
        cells = {ORDER: order, RULES: self.rules.to_json(), **self.cells}
        return ScoreSheet(self.rules, seating.seats_in(cells), cells)


class PreparedSeat(NamedTuple):
    name: str
    columns: dict[str, Any]


class Prepared(NamedTuple):
    """A game as rows, with all that needs no database worked out."""

    past: PastGame
    columns: dict[str, Any]
    seats: list[PreparedSeat]
    rounds: list[tuple[int, int, dict[str, Any]]]
    """Each round's number, dealer and columns."""
    entries: list[tuple[Any, ...]]
    """Each entry's round, seat and `Entry.COLUMNS`."""


def prepare(past: PastGame) -> Prepared:
    sheet = past.sheet()
    seats = [
        PreparedSeat(name, {"position": 0, **derived.seat_columns(sheet, number)})
        for number, name in enumerate(past.player_names, start=1)
    ]
    numbers = {cell.round for cell in sheet.cells if cell.round}
    rounds = list(derived.round_rows(sheet, numbers))
    places = {(number, seat): None for _, number, seat in sheet.cells if number and seat}
    entries = derived.entry_rows(sheet, places)
    return Prepared(past, derived.game_columns(sheet), seats, rounds, entries)


@transaction.atomic
def add_games(table: Table, games: Iterable[PastGame]) -> list[Game]:
    table.locked()
    return add_prepared(table, map(prepare, games))


def add_prepared(
    table: Table, games: Iterable[Prepared], record: Import | None = None
) -> list[Game]:
    """Insert prepared games, inside a transaction that has locked the table."""
    players: dict[str, Player] = {}
    added = []
    remaining = iter(games)
    while batch := list(islice(remaining, _GAMES_AT_A_TIME)):
        limits.check_games(table, len(batch))
        for name in (seat.name for game in batch for seat in game.seats):
            players[name] = players.get(name) or player_named(table, name)
        rows = Game.objects.bulk_create(_game_row(table, game, record) for game in batch)
        pairs = [(row.pk, game) for row, game in zip(rows, batch, strict=True)]
        _add_rounds(pairs, _add_seats(pairs, players))
        _add_logs(pairs)
        added += rows
    return added


@transaction.atomic
def replace_simulated(name: str, games: Iterable[PastGame]) -> Table:
    """Fill the demo table anew. Real games that were played at it stay."""
    earlier = Table.objects.filter(name=name, games__simulated=True).first()
    table = earlier or Table.objects.create(name=name)
    delete_games(table.games.filter(simulated=True))
    add_games(table, games)
    return table


_Batch = Sequence[tuple[int, Prepared]]
"""Some games, each with the id of its row."""


def _game_row(table: Table, game: Prepared, record: Import | None) -> Game:
    past = game.past
    kept = ("started_at", "simulated", "origin", "date_typed", "binned_at")
    version = len(past.log) or 1
    return Game(
        table=table,
        kind=past.rules.kind,
        version=version,
        imported_by=record,
        imported_version=version,
        **{name: getattr(past, name) for name in kept},
        **game.columns,
    )


def _add_seats(batch: _Batch, players: dict[str, Player]) -> dict[tuple[int, int], int]:
    seats = Seat.objects.bulk_create(
        Seat(game_id=pk, player_id=players[name].pk, number=number, **columns)
        for pk, game in batch
        for number, (name, columns) in enumerate(game.seats, start=1)
    )
    return {(seat.game_id, seat.number): seat.pk for seat in seats}


def _add_rounds(batch: _Batch, seat_ids: dict[tuple[int, int], int]) -> None:
    rounds = [(pk, *round_) for pk, game in batch for round_ in game.rounds]
    if not rounds:
        return
    insert_rows(
        Round,
        ["game_id", "number", "dealer_id", *rounds[0][3]],
        ((pk, n, seat_ids[pk, dealer], *columns.values()) for pk, n, dealer, columns in rounds),
    )
    stored = Round.objects.filter(game__in=[pk for pk, _ in batch])
    round_ids = {(pk, n): id_ for id_, pk, n in stored.values_list("id", "game_id", "number")}
    insert_rows(
        Entry,
        ["round_id", "seat_id", *Entry.COLUMNS],
        (
            (round_ids[pk, number], seat_ids[pk, seat], *values)
            for pk, game in batch
            for number, seat, *values in game.entries
        ),
    )


def _add_logs(batch: _Batch) -> None:
    added = [LogLine(timezone.now(), Change.Action.ADD, [], "")]
    insert_rows(
        Change,
        ["game_id", "version", "uid", "phone", "made_at", "action", "edits_json", "stack"],
        (
            (pk, version, new_secret(), "", line.made_at, line.action.value, *line[2:])
            for pk, game in batch
            for version, line in enumerate(game.past.log or added, start=1)
        ),
    )
