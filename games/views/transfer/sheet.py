"""The sheet as the preview shows it, with a control for each part of its reading."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from games.importing.account import Account
from games.importing.choices import ACROSS, DOWN, GAMES, ROUNDS, SHEET_KINDS, Choices
from games.importing.grid import Row, cell
from games.importing.parsed import ParsedFile
from games.importing.reading.structure import Block, Column, ColumnRole, TabReading
from games.importing.remarks import Remark, Where
from games.importing.values import has_figures
from games.registry import KINDS
from games.text.imports import ROLE_NAMES, cause, place_of

MAX_COLUMNS_SHOWN = 80
_HEADER_ROWS_OFFERED = 30
T = TypeVar("T")


class Select(NamedTuple):
    """A choice. Its empty value leaves the choice to the importer."""

    key: str
    label: str
    value: str
    options: list[tuple[str, str]]


class ShownRow(NamedTuple):
    label: str
    place: str
    cells: list[tuple[str, bool]]
    """Each cell's text, and whether its column is used."""
    part: str
    """`title`, `header` or `body`."""
    key: str
    """The key of the choice to use or skip it, if there is one."""
    reason: str
    is_used: bool


def page_of(items: Sequence[T], name: str, answers: Mapping[str, str], size: int = 50) -> "Page[T]":
    return Paginator(items, size).get_page(answers.get(f"show:{name}"))


def file_settings(parsed: ParsedFile, choices: Choices) -> list[Select]:
    """The choices that hold for the whole import, where they make a difference."""
    selects = []
    games = [game for game in parsed.games if game.block]
    fixed = (ColumnRole.BID, ColumnRole.ID)
    if games := [g for g in games if g.block and not any(map(g.block.layout.has, fixed))]:
        kinds = {kind: str(KINDS[kind].name) for kind in SHEET_KINDS}
        selects.append(_select("game", _("Game"), kinds, games[0].game.rules.kind, choices))
    if parsed.dates_are_open and not parsed.open_date:
        orders = {"day-first": _("Day first"), "month-first": _("Month first")}
        selects.append(_select("dates", _("Dates"), orders, "", choices))
    return selects


def sheet_context(account: Account, choices: Choices) -> dict[str, Any]:
    readings = account.parsed.readings
    if not readings:
        return {}
    shown = choices.answers.get("show:tab")
    number = next((n for n in range(len(readings)) if str(n) == shown), 0)
    reading = readings[number]
    rows = [
        (block, part, row)
        for block in reading.blocks
        for part, own in (("title", block.titles), ("header", block.header), ("body", block.rows))
        for row in own
    ]
    page = page_of(rows, f"rows:{number}", choices.answers, size=40)
    return {
        "tabs": [_tab(own) for own in readings],
        "tab_number": number,
        "reading": reading,
        "tab_settings": list(_tab_settings(reading, choices)),
        "sheet_page": page,
        "sheet_page_name": f"rows:{number}",
        "tables": list(_tables(account, reading, list(page), choices)),
    }


def _tab(reading: TabReading) -> dict[str, Any]:
    name = reading.tab.name
    return {
        "name": name,
        "key": f"tab:{name}",
        "place": place_of(Where(tab=name)),
        "hidden": reading.tab.hidden,
        "is_used": not reading.left_out,
        "reason": reading.left_out and cause(reading.left_out),
    }


def _select(key: str, label: str, labels: Mapping[Any, Any], now: str, choices: Choices) -> Select:
    value = choices.answers.get(key, "")
    first = labels[now] if now in labels and not value else _("Automatic")
    options = [(str(own), str(text)) for own, text in labels.items() if value or own != now]
    return Select(key, label, value, [("", str(first)), *options])


def _tab_settings(reading: TabReading, choices: Choices) -> Iterator[Select]:
    name = reading.tab.name
    block = next((block for block in reading.blocks if block.header), reading.blocks[0])
    if block.layout.fixed:
        return
    directions = {ACROSS: _("Across"), DOWN: _("Down")}
    now = DOWN if block.turned_from else ACROSS
    yield _select(f"direction:{name}", _("Players’ names"), directions, now, choices)
    top = [*block.titles, *block.header, *block.rows[:_HEADER_ROWS_OFFERED]]
    places = {(at := block.where(n)._replace(tab="")).label: place_of(at) for n, _ in top[:200]}
    now = block.where(block.header[-1][0]).label if block.header else ""
    yield _select(f"header:{name}", _("Header"), places, now, choices)
    if block.layout.has_scores and not block.layout.has(ColumnRole.BID):
        meanings = {GAMES: _("Whole games"), ROUNDS: _("Rounds")}
        now = ROUNDS if block.layout.rounds else GAMES
        yield _select(f"rows:{block.layout.key}", _("Scores are of"), meanings, now, choices)


def _tables(
    account: Account, reading: TabReading, rows: list[tuple[Block, str, Row]], choices: Choices
) -> Iterator[dict[str, Any]]:
    """A table for each run of rows that are read alike. A header's roles can be set once a page."""
    seen = set()
    for layout, run in groupby(rows, key=lambda entry: entry[0].layout):
        own = list(run)
        filled = {i for _, _, (_, cells) in own for i, text in enumerate(cells) if text}
        columns = [c for c in layout.columns if c.header or c.index in filled][:MAX_COLUMNS_SHOWN]
        yield {
            "turned": bool(own[0][0].turned_from),
            "columns": [_column(own[0][0], column, choices) for column in columns],
            "has_controls": layout not in seen,
            "rows": [_row(account, reading, *entry, columns) for entry in own],
        }
        seen.add(layout)


def _column(block: Block, column: Column, choices: Choices) -> dict[str, Any]:
    where = block.where_column(column)._replace(tab="")
    select = _select(block.column_key(column), place_of(where), ROLE_NAMES, column.role, choices)
    return {
        "label": where.label,
        "header": column.header,
        "select": select,
        "role": ROLE_NAMES[column.role],
        "reason": column.why and cause(Remark(column.why)),
    }


def _row(
    account: Account, reading: TabReading, block: Block, part: str, row: Row, columns: list[Column]
) -> ShownRow:
    number, cells = row
    where, reason = block.where(number), None
    if part == "body":
        reason = account.reason(reading, block, number)
    elif part == "title" and has_figures(cells):
        reason = Remark("above_header")
    # A row that is left out with its game comes back with it.
    own_reason = number in block.left_out or not reason
    # A later header may really be a row of the table above.
    is_later_header = (
        part == "header" and block is not reading.blocks[0] and row is block.header[-1]
    )
    can_choose = (part == "body" and own_reason) or is_later_header
    texts = [(cell(cells, c.index), c.role != ColumnRole.IGNORE) for c in columns]
    if part == "title":
        texts = [(" ".join(filter(None, cells)), False)]
    return ShownRow(
        label=where.label,
        place=place_of(where._replace(tab="")),
        cells=texts,
        part=part,
        key=where.keys("row")[0] if can_choose and not reading.left_out else "",
        reason=cause(reason) if reason and not reading.left_out else "",
        is_used=part == "body" and not reason,
    )
