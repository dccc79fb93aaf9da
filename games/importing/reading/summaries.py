"""Rows that sum up the others, and are no round and no game."""

from collections.abc import Iterator

from games.importing.formats.text import Row
from games.importing.reading.blocks import Block
from games.importing.reading.headers import ColumnRole, is_sum, is_summary
from games.importing.reading.layouts import Layout, cell
from games.importing.values import whole_number


def without_summaries(block: Block) -> Iterator[Row]:
    layout = block.layout
    rows = [row for row in block.rows if not _says_so(layout, row[1])]
    if layout.across:
        yield from _without_sums(layout, rows)
        return
    names = layout.slots[0].columns[ColumnRole.PLAYER]
    nameless_last = len(rows) > 2 and not (
        _is_labelled(layout, rows[-1][1]) or cell(rows[-1][1], names)
    )
    yield from rows[:-1] if nameless_last else rows


def _says_so(layout: Layout, cells: list[str]) -> bool:
    names = layout.slots[0].columns.get(ColumnRole.PLAYER)
    if is_sum(cell(cells, names)) and not cell(cells, layout.shared.get(ColumnRole.ID)):
        return True
    column, label = next((i, text) for i, text in enumerate(cells) if text)
    # A player may be called Max, and a note may say anything.
    if column not in (names, layout.shared.get(ColumnRole.NOTE)) and is_summary(label):
        return True
    if whole_number(cell(cells, layout.shared.get(ColumnRole.ROUND))) is not None:
        return False
    bids = (cell(cells, slot.columns.get(ColumnRole.BID)) for slot in layout.slots)
    return layout.across and layout.has(ColumnRole.BID) and not any(bids) and len(cells) > 2


def _without_sums(layout: Layout, rows: list[Row]) -> Iterator[Row]:
    """A row of sums need not have a label; nor need the averages and the like under it."""
    columns = [slot.columns.get(ColumnRole.SCORE) for slot in layout.slots]
    sums, count, after_sums = [0] * len(columns), 0, False
    has_labels = bool(rows) and _is_labelled(layout, rows[0][1])
    for number, cells in rows:
        values = [whole_number(cell(cells, column)) or 0 for column in columns]
        is_sums = count > 1 and values == sums and any(values)
        after_sums = not _is_labelled(layout, cells) and (is_sums or (after_sums and has_labels))
        if not after_sums:
            sums, count = [a + b for a, b in zip(sums, values, strict=True)], count + 1
            yield number, cells


def _is_labelled(layout: Layout, cells: list[str]) -> bool:
    return any(cell(cells, column) for column in layout.shared.values())
