"""The lines of a game's log."""

from typing import Any, cast

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Change
from games.play.ledger import Ledger
from games.rules.cells import ENDED, RULES, Cell, Edit, Value
from games.rules.sheet import Ending
from games.words.labels import CARD_NAMES, TRUMP_NAMES

HEADINGS = {
    Change.Action.START: _("Game started"),
    Change.Action.UNDO: _("Undo"),
    Change.Action.REDO: _("Redo"),
    Change.Action.BIN: _("Put in the bin"),
    Change.Action.RESTORE: _("Restored from the bin"),
}
_CELL_NAMES = {
    "bid": _("{name}’s bid in round {round}"),
    "tricks": _("{name}’s tricks in round {round}"),
    "points": _("{name}’s points in round {round}"),
    "trump": _("Trump in round {round}"),
    "dealer": _("Dealer of round {round}"),
    "accepted": _("Round {round}"),
    "order": _("Seat order"),
}
_ENDINGS = {
    Ending.COUNTED: _("Ended early; the game counts"),
    Ending.VOID: _("Ended early; the game does not count"),
}


def heading(change: Change) -> str:
    return str(HEADINGS.get(Change.Action(change.action), ""))


def lines(ledger: Ledger, change: Change) -> list[str]:
    return [line for edit in change.edits for line in edit_lines(ledger, edit)]


def summary(ledger: Ledger, change: Change) -> str:
    """The change in one line."""
    return f"{heading(change)} · {'; '.join(lines(ledger, change))}"


def edit_lines(ledger: Ledger, edit: Edit) -> list[str]:
    cell, old, new = edit
    if cell == ENDED:
        return [str(_ENDINGS[Ending(str(new))]) if new else gettext("Reopened")]
    if cell == RULES:
        before, after = _settings(old), _settings(new)
        return [
            f"{name}: {before[name]} → {now}" for name, now in after.items() if now != before[name]
        ]
    values = [new] if old is None else [old, new]
    return [f"{cell_name(ledger, cell)}: {' → '.join(value_name(ledger, cell, v) for v in values)}"]


def cell_name(ledger: Ledger, cell: Cell) -> str:
    name = ledger.name(cell.seat) if cell.seat else ""
    return _CELL_NAMES[cell.field].format(name=name, round=cell.round)


def value_name(ledger: Ledger, cell: Cell, value: Value) -> str:
    match cell.field, value:
        case "accepted", _:
            return gettext("not counted anyway") if value is None else gettext("counted anyway")
        case "dealer", None:
            return gettext("whoever is next")
        case _, None:
            return gettext("empty")
        case "dealer", int(seat):
            return ledger.name(seat)
        case "order", list(seats):
            return ", ".join(map(ledger.name, seats))
        case "trump", str(trump):
            return str(TRUMP_NAMES[trump])
    return str(value)


def _settings(value: Value) -> dict[str, object]:
    rules = cast("dict[str, Any]", value)
    return {gettext("Limit"): rules.get("limit")} | {
        gettext("Points for a {card}").format(card=CARD_NAMES.get(card, card)): points
        for card, points in rules.get("card_points", {}).items()
    }
