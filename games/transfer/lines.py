"""A sheet's rows as lines, one for each player in a round or game, whatever the layout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.transfer import layouts
from games.transfer.dates import WrittenDate, date_in_title, read_date
from games.transfer.found import Remark, Unreadable, Where
from games.transfer.headers import OF_A_PLAYER, Role, is_summary, role_of
from games.transfer.layouts import Layout, Slot, cell
from games.transfer.text import Row
from games.transfer.values import is_blank, player_name, squeezed, whole_number

_ROWS_SAMPLED = 200
_ROWS_ABOVE_A_HEADER = 100


@dataclass(slots=True)
class Occasion:
    """What a row says for all its players."""

    where: Where
    id: str
    game: str
    date: WrittenDate | None
    round: int | None
    cards: int | None
    dealer: str
    note: str


@dataclass(slots=True)
class Line:
    at: Occasion
    player: str
    values: dict[Role, str]
    """Those that are not blank."""


@dataclass
class Block:
    """The rows under one header."""

    layout: Layout
    where: Where
    title: str
    rows: list[Row] = field(default_factory=list)


def blocks(sheet: str, rows: Sequence[Row]) -> list[Block]:
    """A sheet may have a header for each game."""
    found: list[Block] = []
    titles = [sheet]
    for index, (number, cells) in enumerate(rows):
        if not found and index > _ROWS_ABOVE_A_HEADER:
            break
        wordy = all(whole_number(text) is None for text in cells)
        if layout := _layout_at(rows, index, found) if wordy or not found else None:
            if found and len(titles) > 1:
                del found[-1].rows[1 - len(titles) :]
            found.append(Block(layout, Where(number, sheet), " ".join(reversed(titles))))
            titles = [sheet]
            continue
        titles = [*titles[:10], " ".join(cells)] if wordy or not found else [sheet]
        if found:
            found[-1].rows.append((number, cells))
    return found


def _layout_at(rows: Sequence[Row], index: int, found: list[Block]) -> Layout | None:
    header = rows[index][1]
    if len(header) < 2 or (found and _names_a_player(found[-1].layout, header)):
        return None
    below = [cells for _, cells in rows[index + 1 : index + 1 + _ROWS_SAMPLED]]
    layout = layouts.detect(rows[index - 1][1] if index else [], header, below)
    numeric = layout and sum(whole_number(slot.name) is not None for slot in layout.slots)
    return None if layout and numeric and 2 * numeric >= len(layout.slots) else layout


def _names_a_player(layout: Layout, cells: list[str]) -> bool:
    """A row with a name and no score has no number either, but is no header."""
    names = [cell(cells, slot.columns.get(Role.PLAYER)) for slot in layout.slots]
    return any(names) and not any(role_of(text) == Role.PLAYER for text in cells)


def lines(block: Block, remarks: list[Remark]) -> Iterator[Line]:
    layout = block.layout
    remarks += [Remark("column_left_out", block.where, {"name": n}) for n in layout.left_out]
    at = Occasion(block.where, "", "", date_in_title(block.title), None, None, "", "")
    has_rounds, player = layout.has_rounds, ""
    for number, cells in _without_summaries(block):
        row = [_read_slot(slot, cells) for slot in layout.slots]
        scored = [(name, values) for name, values in row if values.keys() & OF_A_PLAYER]
        if sum(map(bool, cells)) == 1 and not any(map(_holds_a_number, scored)):
            # A lone text is a footer, unless it is the name of one more player in a list of totals.
            follows = not has_rounds and number - 1 == at.where.row
            row = [
                (name, {}) for name, _ in row if follows and not layout.across and squeezed(name)
            ]
        elif not layout.slots[0].name:
            row = [own for own in row if own in scored or squeezed(own[0])]
        elif not (has_rounds and scored):
            row = scored
        if row:
            at = _occasion(layout, cells, Where(number, block.where.sheet), at, has_rounds)
        for name, values in row:
            # In a sheet sorted by player, a name may stand only in its first row.
            inherits = not name and not layout.across and cell(cells, layout.shared.get(Role.ROUND))
            player = player if inherits and at.round and at.round > 1 else player_name(name)
            if not player:
                raise Unreadable("no_player", at.where)
            yield Line(at, player, values)


def _read_slot(slot: Slot, cells: list[str]) -> tuple[str, dict[Role, str]]:
    values = {
        role: text for role, i in slot.columns.items() if not is_blank(text := cell(cells, i))
    }
    values.pop(Role.PLAYER, None)
    return slot.name or cell(cells, slot.columns[Role.PLAYER]), values


def _holds_a_number(slot: tuple[str, dict[Role, str]]) -> bool:
    return any(whole_number(text) is not None for text in slot[1].values())


def _without_summaries(block: Block) -> list[Row]:
    layout = block.layout
    round_column = layout.shared.get(Role.ROUND)
    free_text = {layout.shared.get(Role.NOTE), layout.slots[0].columns.get(Role.PLAYER)}

    def sums_up(cells: list[str]) -> bool:
        column, label = next((i, text) for i, text in enumerate(cells) if text)
        numbered = whole_number(cell(cells, round_column)) is not None
        # A player may be called Best, and a note may say Final.
        if column in free_text and (numbered or cell(cells, layout.shared.get(Role.DATE))):
            return False
        if is_summary(label):
            return True
        if numbered:
            return False
        bids = (cell(cells, slot.columns.get(Role.BID)) for slot in layout.slots)
        return layout.across and layout.has(Role.BID) and not any(bids)

    rows = [row for row in block.rows if not sums_up(row[1])]
    return rows[:-1] if _is_sum_of_the_others(layout, rows) else rows


def _is_sum_of_the_others(layout: Layout, rows: list[Row]) -> bool:
    """A last row of totals need not have a label."""
    if len(rows) < 3 or any(cell(rows[-1][1], column) for column in layout.shared.values()):
        return False
    if not layout.across:
        return not cell(rows[-1][1], layout.slots[0].columns[Role.PLAYER])
    columns = [slot.columns.get(Role.SCORE) for slot in layout.slots]
    *others, last = ([whole_number(cell(cells, i)) or 0 for i in columns] for _, cells in rows)
    return last == [sum(column) for column in zip(*others, strict=True)]


def _occasion(
    layout: Layout, cells: list[str], where: Where, before: Occasion, has_rounds: bool
) -> Occasion:
    """An empty game, date or round goes on from the row above, as under merged cells."""
    texts = {
        role: text for role, i in layout.shared.items() if not is_blank(text := cell(cells, i))
    }
    goes_on = has_rounds or not layout.across
    id_ = texts.get(Role.ID, before.id if goes_on else "")
    same_game = goes_on and id_ == before.id
    keeps_date = (same_game and texts.get(Role.GAME, before.game) == before.game) or (
        Role.DATE not in layout.shared
    )
    date = before.date if keeps_date else None
    if day := texts.get(Role.DATE):
        date = read_date(f"{day} {texts.get(Role.TIME, '')}".strip()) or read_date(day)
        if not date:
            raise Unreadable("not_a_date", where, text=day)
    round_ = _count(texts, Role.ROUND, where)
    return Occasion(
        where,
        id_,
        texts.get(Role.GAME, before.game if same_game else ""),
        date,
        before.round if round_ is None and not layout.across else round_,
        _count(texts, Role.CARDS, where),
        cell(cells, layout.shared.get(Role.DEALER)),
        cell(cells, layout.shared.get(Role.NOTE)),
    )


def _count(texts: dict[Role, str], role: Role, where: Where) -> int | None:
    if role not in texts:
        return None
    number = whole_number(text := texts[role])
    if number is None:
        number = whole_number(re.sub(r"(?i)^(?:r[a-z]*\.?|#)|\s(?:r|card|karte)[a-z]*$", "", text))
    if number is None or number < 0:
        raise Unreadable("not_a_number", where, text=text)
    return number
