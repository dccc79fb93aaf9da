"""Which columns of a sheet hold what."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from games.importing.dates import read_date
from games.importing.reading.headers import (
    OF_A_PLAYER,
    ColumnRole,
    could_be_a_name,
    name_and_role,
    numbered_role,
    role_of,
)
from games.importing.values import is_blank, squeezed, whole_number
from games.rules import names

Cells = Sequence[str]
Columns = dict[ColumnRole, int]
_SHARED = {
    ColumnRole.ID,
    ColumnRole.GAME,
    ColumnRole.DATE,
    ColumnRole.TIME,
    ColumnRole.ROUND,
    ColumnRole.NUMBER,
    ColumnRole.CARDS,
}
_SHARED |= {ColumnRole.KIND, ColumnRole.TABLE, ColumnRole.DEALER, ColumnRole.NOTE}


@dataclass
class Slot:
    """One player's columns. Without a `name`, the column PLAYER has it in each row."""

    name: str
    columns: Columns


@dataclass
class Layout:
    shared: Columns
    slots: list[Slot]
    left_out: dict[int, str] = field(default_factory=dict)
    """The headers, by column, that could be names but stand over no scores."""

    @property
    def across(self) -> bool:
        """A row has all the players."""
        return len(self.slots) > 1

    def has(self, role: ColumnRole) -> bool:
        return role in self.shared or any(role in slot.columns for slot in self.slots)

    @property
    def has_rounds(self) -> bool:
        return any(map(self.has, (ColumnRole.ROUND, ColumnRole.CARDS, ColumnRole.BID)))


def detect(above: Cells, header: Cells, below: Sequence[Cells]) -> Layout | None:
    """The layout of which `header` is the last header row, if it is one."""
    layout = (
        _numbered_players(header, below)
        or names_above_fields(above, header)
        or _player_column(header)
        or _fields_above_names(above, header)
        or _names_with_fields(header)
        or _bare_names(header, below)
    )
    if not layout:
        return None
    _find_date_column(layout, below)
    if layout.across and ColumnRole.ROUND not in layout.shared:
        _find_round_column(layout, header, below)
    # Where a row is one player's, a number that stays the same counts games.
    numbers = [cell(row, layout.shared.get(ColumnRole.NUMBER)) for row in below[:2]]
    if (
        not (layout.across or layout.has_rounds)
        and any(numbers)
        and numbers[-1] in ("", numbers[0])
    ):
        layout.shared.setdefault(ColumnRole.GAME, layout.shared[ColumnRole.NUMBER])
    return layout


def cell(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _player_column(header: Cells) -> Layout | None:
    own = _own_columns(enumerate(map(role_of, header)))
    if ColumnRole.PLAYER in own and own.keys() & OF_A_PLAYER:
        return Layout(_shared(header), [Slot("", own)])
    return None


def _numbered_players(header: Cells, below: Sequence[Cells]) -> Layout | None:
    """The layout `Player 1, Score 1, Player 2, Score 2`, if the header has it."""
    roles = list(enumerate(map(numbered_role, header)))
    players = [column for column, role in roles if role == ColumnRole.PLAYER]
    scores = [column for column, role in roles if role in {ColumnRole.SCORE, ColumnRole.TOTAL}]
    if not below or not 2 <= len(players) == len(scores):
        return None
    if whole_number(cell(below[0], players[0])) is not None:
        return None
    pairs = zip(players, scores, strict=True)
    return Layout(
        _shared(header), [Slot("", {ColumnRole.PLAYER: p, ColumnRole.SCORE: s}) for p, s in pairs]
    )


def names_above_fields(above: Cells, header: Cells) -> Layout | None:
    # Also repeated headers that mean nothing here: they show where a player's columns begin.
    counts = Counter(map(squeezed, header))
    fields = [
        (column, role_of(text))
        for column, text in enumerate(header)
        if text and counts[squeezed(text)] > 1 and role_of(text) not in _SHARED
    ]
    if not any(role in OF_A_PLAYER for _, role in fields):
        return None
    groups: list[list[tuple[int, ColumnRole | None]]] = []
    for column, role in fields:
        if squeezed(header[column]) == squeezed(header[fields[0][0]]):
            groups.append([])
        groups[-1].append((column, role))
    slots = []
    for group, following in zip_longest(groups, groups[1:]):
        # A name stands over any of its columns, as merged cells are saved.
        end = following[0][0] if following else group[0][0] + len(groups[0])
        own = [(column, role) for column, role in group if column < end]
        if name := next((text for text in above[group[0][0] : end] if text), ""):
            slots.append(Slot(name, _own_columns(own)))
    slots = [slot for slot in slots if role_of(slot.name) != ColumnRole.TOTAL]
    return Layout(_shared(above) | _shared(header), slots) if len(slots) > 1 else None


def _fields_above_names(above: Cells, header: Cells) -> Layout | None:
    if len({role_of(text) for text in above} & OF_A_PLAYER) < 2:
        return None
    spread = [next(filter(None, reversed(above[: i + 1])), "") for i in range(len(header))]
    found = [
        (name, column, role)
        for column, (name, role) in enumerate(zip(header, map(role_of, spread), strict=True))
        if squeezed(name) and role in OF_A_PLAYER and not role_of(name)
    ]
    return _by_name(_shared(above) | _shared(header), found)


def _names_with_fields(header: Cells) -> Layout | None:
    unknown = [(i, text) for i, text in enumerate(header) if role_of(text) in {None, *OF_A_PLAYER}]
    found = [(split[0], i, split[1]) for i, text in unknown if (split := name_and_role(text))]
    found = [entry for entry in found if not role_of(entry[0])]
    keys = {names.key(name) for name, _, _ in found}
    found += [(text, i, ColumnRole.SCORE) for i, text in unknown if names.key(text) in keys]
    return _by_name(_shared(header), sorted(found, key=lambda entry: entry[1]))


def _bare_names(header: Cells, below: Sequence[Cells]) -> Layout | None:
    candidates = [i for i, text in enumerate(header) if text and could_be_a_name(text)]
    first = next((row for row in below if any(cell(row, i) for i in candidates)), [])
    if all(whole_number(cell(first, i)) is None for i in candidates):
        return None
    filled = {i: [t for row in below if not is_blank(t := cell(row, i))] for i in candidates}
    numbers = {i: [n for n in map(whole_number, filled[i]) if n is not None] for i in candidates}
    scores = [i for i in candidates if 2 * len(numbers[i]) >= len(filled[i])]
    # Among columns of Wizard scores, one with no multiple of ten counts something else.
    if sum(all(n % 10 == 0 for n in numbers[i]) for i in scores if numbers[i]) >= 3:
        scores = [i for i in scores if len(numbers[i]) < 3 or any(n % 10 == 0 for n in numbers[i])]
    if len(scores) < 2:
        return None
    slots = [Slot(header[i], {ColumnRole.SCORE: i}) for i in scores]
    left_out = {
        i: t
        for i, t in enumerate(header)
        if t and role_of(t) in {None, ColumnRole.DATE, ColumnRole.TIME}
    }
    for column in (*scores, *_shared(header).values()):
        left_out.pop(column, None)
    return Layout(_shared(header), slots, left_out)


def _by_name(shared: Columns, found: Iterable[tuple[str, int, ColumnRole | None]]) -> Layout | None:
    columns: dict[str, list[tuple[int, ColumnRole | None]]] = {}
    spellings: dict[str, str] = {}
    for name, column, role in found:
        columns.setdefault(spellings.setdefault(names.key(name), name), []).append((column, role))
    slots = [Slot(name, _own_columns(own)) for name, own in columns.items()]
    return Layout(shared, slots) if len(slots) > 1 else None


def _shared(header: Cells) -> Columns:
    roles = reversed(list(enumerate(map(role_of, header))))
    return {role: column for column, role in roles if role and role in _SHARED}


def _own_columns(roles: Iterable[tuple[int, ColumnRole | None]]) -> Columns:
    own: Columns = {}
    for column, role in roles:
        # Of `Points` and `Score`, one is the running total; their values show which.
        if role == ColumnRole.SCORE and role in own:
            role = ColumnRole.TOTAL
        if role and role in {*OF_A_PLAYER, ColumnRole.PLAYER, ColumnRole.PLACE}:
            own.setdefault(role, column)
    return own


def _find_date_column(layout: Layout, below: Sequence[Cells]) -> None:
    """Find the dates. Their header may be missing or unknown, and `Day` may be the weekday."""

    def has_dates(column: int) -> bool:
        texts = [text for row in below[:20] if (text := cell(row, column))]
        dates = [text for text in texts if whole_number(text) is None and read_date(text)]
        return 2 * len(dates) > len(texts)

    taken = {*layout.shared.values(), *(i for s in layout.slots for i in s.columns.values())}
    stated = layout.shared.get(ColumnRole.DATE)
    if stated is None or not any(read_date(cell(row, stated)) for row in below[:20]):
        free = (i for i in range(max(map(len, below[:20]), default=0)) if i not in taken)
        if (column := next(filter(has_dates, free), None)) is not None:
            layout.shared[ColumnRole.DATE] = column
            layout.left_out.pop(column, None)


def _find_round_column(layout: Layout, header: Cells, below: Sequence[Cells]) -> None:
    """Find the rounds' numbers, which may stand under `#` or under no header at all."""
    if not (layout.has(ColumnRole.BID) or _scores_are_of_rounds(layout, below)):
        return
    first = min(column for slot in layout.slots for column in slot.columns.values())
    unnamed = [i for i in range(first) if not cell(header, i) and i not in layout.shared.values()]
    unnamed = [i for i in unnamed if below and cell(below[0], i)]
    # Past the last column, where every cell is empty, stands for rounds that are not numbered.
    layout.shared[ColumnRole.ROUND] = layout.shared.get(
        ColumnRole.NUMBER, unnamed[-1] if unnamed else 10**6
    )


def _scores_are_of_rounds(layout: Layout, below: Sequence[Cells]) -> bool:
    """One 0 in each, as in Crazy Wizards; or a first row that only Wizard's first round scores."""
    rows = [
        [whole_number(cell(row, slot.columns.get(ColumnRole.SCORE))) for slot in layout.slots]
        for row in below
    ]
    with_one_out = sum(row.count(0) == 1 for row in rows)
    one_card = len(rows) > 1 and set(rows[0]) <= {-10, 20, 30} and rows[0].count(30) <= 1
    counts_games = {ColumnRole.DATE, ColumnRole.GAME} & layout.shared.keys()
    if counts_games:
        # In a list of Wizard games, a 0 may stand for whoever was not there.
        points = [number for row in rows for number in row if number]
        uneven_and_small = any(number % 10 for number in points) and max(points) <= 100
        return with_one_out == len(rows) > 2 and uneven_and_small
    return with_one_out >= max(2, len(rows) - 1) or one_card
