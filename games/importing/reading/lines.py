"""A sheet's rows as lines, one for each player in a round or game, whatever the layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.importing.dates import WrittenDate, date_in_title, read_date
from games.importing.parsed import Remark, Unreadable, Where
from games.importing.reading.blocks import Block
from games.importing.reading.headers import OF_A_PLAYER, ColumnRole
from games.importing.reading.layouts import Layout, Slot, cell
from games.importing.reading.summaries import without_summaries
from games.importing.values import is_blank, player_name, squeezed, whole_number

_ROUND_WORDS = re.compile(r"^(?:r[a-z]*\.?|#)|\s(?:r|card|karte)[a-z]*$", re.IGNORECASE)


@dataclass(slots=True)
class Occasion:
    """What a row says for all its players."""

    where: Where
    date: WrittenDate | None
    id: str = ""
    game: str = ""
    kind: str = ""
    table: str = ""
    round: int | None = None
    cards: int | None = None
    dealer: str = ""
    note: str = ""
    date_from_above: bool = False


@dataclass(slots=True)
class Line:
    at: Occasion
    player: str
    values: dict[ColumnRole, str]
    """The player's cells that are not blank."""


def lines(block: Block, remarks: list[Remark]) -> Iterator[Line]:
    layout = block.layout
    remarks += [
        Remark("column_left_out", block.where, {"name": n}) for n in layout.left_out.values()
    ]
    at = Occasion(block.where, date_in_title(block.title))
    has_rounds, player = layout.has_rounds, ""
    for number, cells in without_summaries(block):
        if date := _date_between_games(layout, cells):
            at = replace(at, date=date)
            continue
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
            at = _occasion(layout, cells, Where(number, block.where.tab), at, has_rounds)
        for name, values in row:
            # In a sheet sorted by player, a name may stand only in its first row.
            inherits = (
                not name and not layout.across and cell(cells, layout.shared.get(ColumnRole.ROUND))
            )
            player = player if inherits and at.round and at.round > 1 else player_name(name)
            if not player:
                raise Unreadable("no_player", at.where)
            yield Line(at, player, values)


def _date_between_games(layout: Layout, cells: list[str]) -> WrittenDate | None:
    """A title in the middle of a table dates the games under it."""
    label = cell(cells, layout.shared.get(ColumnRole.ROUND, 0))
    if ColumnRole.DATE in layout.shared or not label or whole_number(label) is not None:
        return None
    is_title = ColumnRole.ROUND in layout.shared or len(cells) == 1
    return date_in_title(" ".join(cells)) if is_title and not _ROUND_WORDS.match(label) else None


def _read_slot(slot: Slot, cells: list[str]) -> tuple[str, dict[ColumnRole, str]]:
    values = {
        role: text for role, i in slot.columns.items() if not is_blank(text := cell(cells, i))
    }
    values.pop(ColumnRole.PLAYER, None)
    return slot.name or cell(cells, slot.columns[ColumnRole.PLAYER]), values


def _holds_a_number(slot: tuple[str, dict[ColumnRole, str]]) -> bool:
    return any(whole_number(text) is not None for text in slot[1].values())


def _occasion(
    layout: Layout, cells: list[str], where: Where, before: Occasion, has_rounds: bool
) -> Occasion:
    """An empty game, date or round goes on from the row above, as under merged cells."""
    texts = {
        role: text for role, i in layout.shared.items() if not is_blank(text := cell(cells, i))
    }
    goes_on = has_rounds or not layout.across
    id_ = texts.get(ColumnRole.ID, before.id if goes_on else "")
    same_game = goes_on and id_ == before.id
    date = before.date if id_ == before.id else None
    if day := texts.get(ColumnRole.DATE):
        date = read_date(f"{day} {texts.get(ColumnRole.TIME, '')}".strip()) or read_date(day)
        if not date:
            raise Unreadable("not_a_date", where, text=day)
    round_ = _count(texts, ColumnRole.ROUND, where)
    return Occasion(
        where,
        date,
        id_,
        texts.get(ColumnRole.GAME, before.game if same_game else ""),
        texts.get(ColumnRole.KIND, before.kind if same_game else ""),
        texts.get(ColumnRole.TABLE, before.table if same_game else ""),
        before.round if round_ is None and not layout.across else round_,
        _count(texts, ColumnRole.CARDS, where),
        cell(cells, layout.shared.get(ColumnRole.DEALER)),
        cell(cells, layout.shared.get(ColumnRole.NOTE)),
        date_from_above=bool(date and not day and ColumnRole.DATE in layout.shared),
    )


def _count(texts: dict[ColumnRole, str], role: ColumnRole, where: Where) -> int | None:
    if role not in texts:
        return None
    number = whole_number(text := texts[role])
    if number is None:
        number = whole_number(_ROUND_WORDS.sub("", text[:40]))
    if number is None or number < 0:
        raise Unreadable("not_a_number", where, text=text)
    return number
