"""Which values a round's cells can hold.

Only what no card table can produce is refused. Tricks that do not add up are stored, so that a
correction can raise one player before it lowers another.
"""

from games.rules.cells import Cell, Value
from games.rules.errors import RuleError
from games.rules.sheet import ScoreSheet

MAX_TALLY = 999


def check_entry(sheet: ScoreSheet, cell: Cell, value: Value) -> None:
    """Raise RuleError unless the pad may put `value` in `cell`."""
    rules = sheet.rules
    if cell.round is None:
        raise RuleError("no_such_cell")
    # One round ahead is allowed: a tap may arrive just after another phone reopened its forerunner.
    last = 0 if sheet.totals_only else min(sheet.current.number + 1, rules.last_round)
    if not 1 <= cell.round <= last:
        raise RuleError("no_such_round", round=cell.round)
    if cell.seat is None and cell.field == "accepted":
        _check_number(value, MAX_TALLY)
        return
    if cell.seat is None:
        rules.check_round_cell(cell.field, value, sheet.round(cell.round).entries)
        return
    seat = next((seat for seat in sheet.seats if seat.number == cell.seat), None)
    if not seat:
        raise RuleError("no_such_cell")
    if not seat.plays(cell.round):
        raise RuleError("not_in_round", round=cell.round)
    if cell.field in rules.fields:
        _check_number(value, rules.highest_entry(cell.field, cell.round))
    else:
        rules.check_extra(cell.field, value)


def _check_number(value: Value, highest: int) -> None:
    # Not isinstance: JSON's true would pass as 1.
    if value is not None and not (type(value) is int and 0 <= value <= highest):
        raise RuleError("out_of_range", highest=highest)
