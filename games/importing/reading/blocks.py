"""Finding the tables on a sheet. They may stand under or beside each other, or on their side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat, takewhile

from games.importing.dates import read_date
from games.importing.formats.text import Row, tidy_row
from games.importing.limits import MAX_GAMES
from games.importing.parsed import Where
from games.importing.reading import layouts
from games.importing.reading.headers import ColumnRole, numbered_role, role_of
from games.importing.reading.layouts import Layout, cell
from games.importing.values import whole_number

_ROWS_SAMPLED = 200
_ROWS_ABOVE_A_HEADER = 100
_FIRST_COLUMNS = {
    ColumnRole.PLAYER,
    ColumnRole.ROUND,
    ColumnRole.DATE,
    ColumnRole.GAME,
    ColumnRole.PLACE,
}


@dataclass
class Block:
    """The rows under one header."""

    layout: Layout
    header: list[str]
    where: Where
    title: str
    rows: list[Row] = field(default_factory=list)


def blocks(sheet: str, rows: Sequence[Row]) -> list[Block]:
    found: list[Block] = []
    while gap := _gap_before_another_table(rows):
        left = _stacked(sheet, _columns(rows, slice(gap)))
        right = _columns(rows, slice(gap + 1, None))
        if not (left and _stacked(sheet, right[:_ROWS_SAMPLED])):
            break
        found, rows = [*found, *left], right
    return [*found, *_stacked(sheet, _upright(rows))]


def _gap_before_another_table(rows: Sequence[Row]) -> int:
    for _, cells in rows[:10]:
        for i in range(2, len(cells) - 1):
            starts = not cells[i] and role_of(cells[i + 1]) in _FIRST_COLUMNS
            if starts and not any(cell(other, i) for _, other in rows):
                return i
    return 0


def _columns(rows: Sequence[Row], part: slice) -> list[Row]:
    return [row for number, cells in rows if (row := tidy_row(number, cells[part]))]


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """A table with the players down and the games or rounds across is turned."""
    for index, (number, header) in enumerate(rows[:10]):
        if role_of(header[0]) != ColumnRole.PLAYER or len(header) < 3 or len(rows) > _ROWS_SAMPLED:
            continue
        roles = [
            ColumnRole.DATE if read_date(text) else numbered_role(text) for text in header[1:3]
        ]
        if roles[0] == roles[1] and roles[0] in {
            ColumnRole.DATE,
            ColumnRole.GAME,
            ColumnRole.ROUND,
        }:
            grid = [[str(roles[0]), *header[1:]], *(cells for _, cells in rows[index + 1 :])]
            turned = ([cell(cells, i) for cells in grid] for i in range(len(header)))
            # Its rows are columns now, so a message can only name the header's.
            return [row for cells in turned if (row := tidy_row(number, cells))]
    return rows


def _stacked(sheet: str, rows: Sequence[Row]) -> list[Block]:
    found: list[Block] = []
    # Rows of words since the last row of numbers: a footer, or the next header's title.
    pending: list[Row] = []
    # Each look at a row reads those below it, which a file of nothing but words would make slow.
    tries = repeat(True, 2 * MAX_GAMES)
    for index, (number, cells) in enumerate(rows):
        if not found and index > _ROWS_ABOVE_A_HEADER:
            break
        if found and _has_numbers(cells):
            found[-1].rows += [*pending, (number, cells)]
            pending = []
        elif next(tries, False) and (
            start := _header_at(rows, index, found[-1] if found else None)
        ):
            if (
                pending
                and found
                and _is_footer(pending[0], found[-1], rows[index - len(pending) + 1])
            ):
                found[-1].title += " " + " ".join(pending.pop(0)[1])
            title = " ".join([*(" ".join(own) for _, own in reversed(pending[-10:])), sheet])
            found.append(Block(*start, Where(number, sheet), title))
            pending = []
        else:
            pending.append((number, cells))
    if found:
        found[-1].rows += pending
        found[-1].title += " " + " ".join(pending[0][1] if pending else [])
    return found


def _has_numbers(cells: list[str]) -> bool:
    return any(whole_number(text) is not None for text in cells)


def _is_footer(row: Row, block: Block, following: Row) -> bool:
    """Whether the row touches the table above, and an empty row parts it from what follows."""
    return bool(block.rows) and row[0] == block.rows[-1][0] + 1 and following[0] > row[0] + 1


def _header_at(
    rows: Sequence[Row], index: int, last: Block | None
) -> tuple[Layout, list[str]] | None:
    header = rows[index][1]
    if len(header) < 2 or (last and _names_a_player(last.layout, header)):
        return None
    following = (cells for _, cells in rows[index + 1 : index + 1 + _ROWS_SAMPLED])
    # Under a later header, only as far as the next one might begin.
    below = list(takewhile(_has_numbers, following) if last else following)
    if last and below and not any(map(role_of, header[1:])):
        # New names over the same columns.
        renamed = layouts.names_above_fields(header, last.header)
        if renamed and renamed.slots[0].columns == last.layout.slots[0].columns:
            return Layout(last.layout.shared, renamed.slots), last.header
    layout = layouts.detect(rows[index - 1][1] if index else [], header, below)
    if not layout:
        return None
    numeric = sum(whole_number(slot.name) is not None for slot in layout.slots)
    return None if numeric and 2 * numeric >= len(layout.slots) else (layout, header)


def _names_a_player(layout: Layout, cells: list[str]) -> bool:
    """A row with a name and no score has no number either, but is no header."""
    names = [cell(cells, slot.columns.get(ColumnRole.PLAYER)) for slot in layout.slots]
    return any(names) and not any(role_of(text) == ColumnRole.PLAYER for text in cells)
