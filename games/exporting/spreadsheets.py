"""The `results`, `rounds` and `xlsx` exports. Their headers are the same in every language."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Any

from django.utils import timezone

from games.importing.values import guarded
from games.models import Game
from games.rules.cells import ADJUSTMENTS, Cell, Value, adjustments_in
from games.services.ledger import Ledger

Row = list[str | int | float | date | None]

RESULTS = ["game_id", "date", "game", "player", "total", "place"]
ROUNDS = [
    *("game_id", "date", "game", "round", "cards", "dealer", "player"),
    *("bid", "moved_bid", "tricks", "stake", "won_pot", "points", "total", "place", "note"),
]
ADJUSTED = ["adjustment", "adjustment_reason"]
"""The columns that follow those of `ROUNDS` where some game has a bonus or a penalty."""
MAX_SHEET_ROWS = 1_048_576
_ENTERED = ("bid", "moved", "tricks", "stake", "won")
_WIDTHS = {
    "game_id": 14,
    "date": 11,
    "game": 14,
    "dealer": 14,
    "player": 14,
    "note": 40,
    "adjustment_reason": 30,
}


def result_rows(games: Iterable[Game], *, notes: bool = False) -> Iterator[Row]:
    yield [*RESULTS, *["note"] * notes]
    for game in games:
        for position, seat in enumerate(game.seats.all()):
            note = [None if position else game.note] * notes
            yield [*_about(game), seat.player.name, seat.total, seat.place, *note]


def round_rows(games: Iterable[Game], *, adjusted: bool = False) -> Iterator[Row]:
    """The rows of the rounds that count. A game's last round has its places, its first its note."""
    yield [*ROUNDS, *ADJUSTED * adjusted]
    for game in (game for game in games if not game.totals_only):
        ledger = Ledger(game)
        sheet, about, note = ledger.sheet, _about(game), game.note
        names = {number: seat.player.name for number, seat in ledger.seats.items()}
        for round_ in sheet.counted:
            dealt: Row = [*about, round_.number, round_.hand_size, names[round_.dealer]]
            for seat in (seat for seat in names if seat in round_.scores):
                entered = [round_.entries[seat].get(field) for field in _ENTERED]
                place = sheet.places.get(seat) if round_ is sheet.counted[-1] else None
                scored = [round_.scores[seat], round_.totals[seat], place]
                more = _adjustment(sheet.cells.get(Cell(ADJUSTMENTS, round_.number, seat)))
                yield [*dealt, names[seat], *entered, *scored, note, *more * adjusted]
                note = ""


def _adjustment(value: Value) -> Row:
    given = adjustments_in(value)
    return (
        [sum(a.points for a in given), "; ".join(a.reason for a in given)] if given else [None, ""]
    )


def as_csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    # Without the mark, Excel reads the file in the system's old encoding.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: dict[str, Iterable[Row]]) -> bytes:
    import xlsxwriter  # It is slow to load, and few requests need it.

    output = io.BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(output, options) as workbook:
        bold = workbook.add_format({"bold": True})
        # All first tabs come first, which is how an import knows the workbook for ours.
        tabs = {name: workbook.add_worksheet(name) for name in sheets}
        for name, rows in sheets.items():
            for part, number, row in _placed(iter(rows)):
                title = f"{name} {part}" if part > 1 else name
                tabs[title] = tabs.get(title) or workbook.add_worksheet(title)
                _write_row(tabs[title], number, row, None if number else bold)
    return output.getvalue()


def _placed(rows: Iterator[Row]) -> Iterator[tuple[int, int, Row]]:
    """Each row with its tab's number and its own. A game that does not fit begins a new tab."""
    header = next(rows)
    part, count = 1, 1
    yield part, 0, header
    for _, own in groupby(rows, key=lambda row: row[0]):
        game = list(own)
        if count + len(game) > MAX_SHEET_ROWS:
            part, count = part + 1, 1
            yield part, 0, header
        yield from ((part, number, row) for number, row in enumerate(game, start=count))
        count += len(game)


def _write_row(sheet: Any, number: int, row: Row, style: object) -> None:
    for column, value in enumerate(row):
        if not number:
            sheet.freeze_panes(1, 0)
            sheet.set_column(column, column, _WIDTHS.get(str(value), 10))
        # `write` would make a formula or a link of some texts.
        if isinstance(value, str) and value:
            sheet.write_string(number, column, value, style)
        elif value not in (None, ""):
            sheet.write(number, column, value)


def _about(game: Game) -> Row:
    return [game.identity, timezone.localdate(game.started_at), game.kind]
