"""Which columns of numbers are players', where the names stand in the header."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median

from games.importing.grid import Cells, cell
from games.importing.reading.headers import role_of, roles_in
from games.importing.reading.structure import OF_A_PLAYER, SCORES, Column, ColumnRole
from games.importing.values import figure, name_key, squeezed
from games.rules.wizard.schedules import MAX_HAND_SIZE

_Numbers = list[float | None]
_Figures = dict[Column, _Numbers]
_Working = Callable[[list[float]], float]

_SIMPLE_WORKINGS: tuple[_Working, ...] = (max, min, sum, fmean)
_WORKINGS: tuple[_Working, ...] = (
    *_SIMPLE_WORKINGS,
    len,
    lambda scores: max(scores) - min(scores),
    lambda scores: max(scores) - sorted(scores)[-2],
)
_LARGE = {ColumnRole.IGNORE, ColumnRole.TIME, ColumnRole.STAKE, ColumnRole.ID, *SCORES}
"""The roles whose numbers can be as large as scores."""
_WORDY = {ColumnRole.KIND, ColumnRole.NOTE, ColumnRole.PLAYER, ColumnRole.DATE}
"""The roles that numbers cannot have, so that Art is a player."""
_MAX_MINUTES = 180
# With more columns than this, none is checked against the others.
_MAX_COMPARED = 100


def sort_out_players(columns: list[Column], rows: Sequence[Cells]) -> None:
    """Give each column of numbers a player's role, another, or the reason why it has none."""
    figures = {column: [figure(cell(row, column.index)) for row in rows] for column in columns}
    bidders = {name_key(c.name) for c in columns if c.role in (ColumnRole.BID, ColumnRole.TRICKS)}
    firsts: dict[str, Column] = {}
    scores: _Figures = {}
    for column in columns:
        key, own = name_key(column.name or column.header), figures[column]
        first = firsts.setdefault(key, column)
        column.use_as(column.role if column.name else ColumnRole.SCORE)
        if not column.name and key not in bidders and _counts(column, _filled(own), not scores):
            _by_its_header(column, "counter")
        elif not squeezed(key) and not key.strip("#"):
            column.leave_out("no_name" if _filled(own) else "empty_column")
        elif len(bidders) > 1 and key not in bidders:
            _by_its_header(column, "not_scores")
        elif role_of(column.name) and _is_sum_of_its_role(column, figures):
            column.leave_out("worked_out")
        elif column.name and first is not column:
            # Of `Points` and `Score`, one is the running total; their values show which.
            if column.role == first.role == ColumnRole.SCORE:
                column.use_as(ColumnRole.TOTAL)
        elif len(bidders) < 2 and column.role in SCORES:
            scores[column] = own
    _sieve(scores)
    # Numbers under no name, between players who score no tens, may be the real scores.
    if any(number % 10 for c in scores if not c.why for number in _filled(scores[c])):
        inside = range(min(c.index for c in scores), max(c.index for c in scores))
        for column in (c for c in columns if c.why == "no_name" and c.index in inside):
            column.leave_out("maybe_scores", in_doubt=True)
    # A player with no column of scores or bids is none.
    players = {name_key(c.name or c.header) for c in scores if not c.why}
    for column in columns if len(bidders) < 2 else ():
        if column.role in OF_A_PLAYER and name_key(column.name or column.header) not in players:
            column.leave_out("not_scores")


def _counts(column: Column, numbers: list[float], leads: bool) -> bool:
    """Whether it goes 1, 2, 3, and may start again. Under a name that takes more rows to show."""
    in_steps = {b - a for a, b in pairwise(numbers) if b != 1 or a == 1} in ({1}, {0, 1}, {-1})
    if role_of(column.header) or not squeezed(column.header):
        return in_steps or numbers == [1]
    return in_steps and (len(numbers) > 3 or (numbers[0] == 1 and leads))


def _by_its_header(column: Column, otherwise: str) -> None:
    role = role_of(column.header)
    if role and role not in {ColumnRole.IGNORE, *_WORDY, *OF_A_PLAYER}:
        column.use_as(role)
    else:
        column.leave_out(otherwise)


def _is_sum_of_its_role(column: Column, figures: _Figures) -> bool:
    """`Total bids` is no player's, although a player may be called Total."""
    others = [own for c, own in figures.items() if c.role == column.role and c is not column]
    return len(others) > 2 and bool(_rows_that_show(figures[column], others, sum))


def _sieve(figures: _Figures) -> None:
    """Leave out the columns that are unlike the others, and those that follow from them."""
    named = 2 * sum(bool(column.name) for column in figures) > len(figures)
    odd = {c for c in figures if roles_in(c.name or c.header) - _WORDY or bool(c.name) != named}
    plain = [own for column, own in figures.items() if column not in odd]
    tens, usual = _wizard_rows(plain, enough=2 if odd else 3), _filled(n for o in plain for n in o)
    for column, own in figures.items():
        numbers = _filled(own[i] for i in tens) if tens else _filled(own)
        uneven = sum(number % 10 != 0 for number in numbers) if tens else 0
        if not numbers:
            why = "empty_column" if column in odd else ""
        elif _is_no_score(numbers):
            why = "not_scores"
        elif column in odd:
            why = _doubt_of_header(column, numbers, bool(tens) and not uneven, bool(uneven))
        elif uneven and _is_unlike(numbers, uneven, median(usual)):
            why = "not_scores"
        else:
            # One slip does not unmake a player who scores as the others do.
            alike = min(numbers) < 0 or (max(numbers) >= median(usual) and max(numbers) % 1 == 0)
            why = "maybe_scores" if uneven and not (alike and 4 * uneven < len(numbers) + 4) else ""
        if why == "maybe_scores":
            column.leave_out(why, in_doubt=True)
        elif why:
            _by_its_header(column, why)
        else:
            odd.discard(column)
    left = {c: own for c, own in figures.items() if c.role in SCORES or c.in_doubt}
    for column in sorted(left, key=lambda c: (c not in odd, -c.index))[:_MAX_COMPARED]:
        # One row can agree by chance, so it counts only under a header that is no name.
        if _rows_worked_out(column, left, least=2 if column in odd else 3) > (column not in odd):
            column.leave_out("worked_out")
            del left[column]


def _doubt_of_header(column: Column, numbers: list[float], in_tens: bool, uneven: bool) -> str:
    """A header that is a known word holds, unless its numbers are scores and not what it says."""
    role = role_of(column.name or column.header)
    if uneven or 0 <= min(numbers) <= max(numbers) <= MAX_HAND_SIZE:
        return "not_scores"
    if role and role not in _LARGE:
        return "" if in_tens or role not in (ColumnRole.GAME, ColumnRole.ROUND) else "not_scores"
    could_be_minutes = role not in SCORES and 0 < min(numbers) <= max(numbers) <= _MAX_MINUTES
    return "maybe_scores" if in_tens and not could_be_minutes else "not_scores"


def _is_unlike(numbers: list[float], uneven: int, usual: float) -> bool:
    """Whether numbers of which some are not in tens are too small or too uneven for slips."""
    small = 0 <= min(numbers) <= max(numbers) <= MAX_HAND_SIZE
    return small or (uneven > 1 and (2 * uneven >= len(numbers) or max(numbers) < usual))


def _is_no_score(numbers: list[float]) -> bool:
    """Whether these are years, fractions, or marks of yes and no."""
    years = all(1900 < number < 2100 for number in numbers)
    fractions = 2 * sum(number % 1 != 0 for number in numbers) > max(2, len(numbers))
    return years or fractions or (len(numbers) > 3 and set(numbers) <= {0, 1})


def _wizard_rows(columns: list[_Numbers], enough: int) -> list[int]:
    """The rows of Wizard's scores, which are multiples of ten, if the sheet is mostly those."""
    rows = [_filled(row) for row in zip(*columns, strict=True)]
    tens = [i for i, row in enumerate(rows) if sum(n % 10 == 0 for n in row) > 1]
    filled = [_filled(own[i] for i in tens) for own in columns]
    proof = sum(len(own) for own in filled if all(number % 10 == 0 for number in own))
    mostly = 3 * len(tens) >= 2 * sum(map(bool, rows))
    return tens if mostly and proof >= (2 if len(tens) > 2 else enough) * len(tens) else []


def _rows_worked_out(column: Column, figures: _Figures, least: int) -> int:
    """In how many different rows a column is seen to follow from those before it, or after it."""
    before = [own for c, own in figures.items() if c.index < column.index]
    after = [own for c, own in figures.items() if c.index > column.index]
    # Up to three neighbours may be worked out as well.
    runs = [*(before[: len(before) - n] for n in range(4)), *(after[n:] for n in range(4))]
    runs = [run for run in runs if len(run) >= max(least, len(figures) // 3)]
    own = figures[column]
    # Two columns agree with too much by chance.
    shown = [
        _rows_that_show(own, run, working)
        for run in runs
        for working in (_WORKINGS if run[2:] else _SIMPLE_WORKINGS)
    ]
    running = any(list(accumulate(n or 0 for n in other)) == own != other for other in before)
    return max([*shown, running * len(own)])


def _rows_that_show(own: _Numbers, sources: list[_Numbers], working: _Working) -> int:
    """The number of different rows in which a working gives the column. 0 if it fails in one."""
    seen = set()
    for index, number in enumerate(own):
        if number is not None and len(scores := _filled(o[index] for o in sources)) > 1:
            if abs(working(scores) - number) > 0.7:
                return 0
            seen.add(tuple(scores))
    return len(seen)


def _filled(figures: Iterable[float | None]) -> list[float]:
    return [number for number in figures if number is not None]
