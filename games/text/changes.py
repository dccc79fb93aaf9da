"""The lines of a game's log."""

from datetime import datetime
from typing import Any, cast

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Change
from games.rules.cells import ENDED, PARTICIPATION, RULES, Cell, Edit, Value
from games.rules.seating import Participation
from games.rules.sheet import Ending
from games.services.ledger import Ledger
from games.text.labels import TRUMP_NAMES, number, signed
from games.text.settings import settings_in_words

HEADINGS = {
    Change.Action.START: _("Game started"),
    Change.Action.ADD: _("Game added"),
    Change.Action.UNDO: _("Undo"),
    Change.Action.REDO: _("Redo"),
    Change.Action.BIN: _("Put in the bin"),
    Change.Action.RESTORE: _("Restored from the bin"),
}
_CELL_NAMES = {
    "bid": _("{name}’s bid in round {round}"),
    "tricks": _("{name}’s tricks in round {round}"),
    "points": _("{name}’s points in round {round}"),
    "stake": _("{name}’s stake in round {round}"),
    "won": _("{name} in round {round}"),
    "cards": _("{name}’s cards in round {round}"),
    "trump": _("Trump in round {round}"),
    "cloud": _("Cloud in round {round}"),
    "dealer": _("Dealer of round {round}"),
    "accepted": _("Round {round}"),
    "order": _("Seat order"),
    "note": _("Note"),
    "started": _("Date"),
    "totals": _("Totals"),
}
_ENDINGS = {
    Ending.COUNTED: _("Ended early; the game counts"),
    Ending.VOID: _("Ended early; the game does not count"),
}


def heading(change: Change) -> str:
    return str(HEADINGS.get(Change.Action(change.action), ""))


def lines(ledger: Ledger, change: Change) -> list[str]:
    # Naming the winners says who did not win.
    edits = [e for e in change.edits if not (e.cell.field == "won" and not e.old and not e.new)]
    edits.sort(key=lambda edit: edit.cell != PARTICIPATION)
    return [line for edit in edits or change.edits for line in edit_lines(ledger, edit)]


def summary(ledger: Ledger, change: Change) -> str:
    """The change in one line."""
    return f"{heading(change)} · {'; '.join(lines(ledger, change))}"


def edit_lines(ledger: Ledger, edit: Edit) -> list[str]:
    cell, old, new = edit
    if cell == ENDED and not new:
        return [gettext("Reopened")]
    if cell == ENDED:
        open_ended = ledger.sheet.rules.open_ended
        return [gettext("Ended") if open_ended else str(_ENDINGS[Ending(str(new))])]
    if cell == PARTICIPATION:
        return _participation_lines(ledger, edit)
    if cell == RULES:
        rules = type(ledger.sheet.rules)
        before, after = (
            settings_in_words(rules.from_json(cast("dict[str, Any]", side))) for side in (old, new)
        )
        return [
            f"{name}: {before[name]} → {now}" for name, now in after.items() if now != before[name]
        ]
    values = [new] if old is None else [old, new]
    return [f"{cell_name(ledger, cell)}: {' → '.join(value_name(ledger, cell, v) for v in values)}"]


def _participation_lines(ledger: Ledger, edit: Edit) -> list[str]:
    old, new = (cast("dict[str, Any]", side or {}) for side in (edit.old, edit.new))
    found = []
    for key in sorted(old.keys() | new.keys()):
        before, after = (Participation(int(key), **side.get(key, {})) for side in (old, new))
        if before == after:
            continue
        round_ = after.first_round
        if after.last_round:
            text, round_ = gettext("{name} leaves after round {round}"), after.last_round
        elif before.last_round:
            text = gettext("{name} is back in the game")
        elif key in new:
            text = gettext("{name} joins in round {round}, on {total}")
        else:
            text = gettext("{name} does not join")
        name, total = ledger.name(int(key)), number(after.starting_total)
        found.append(text.format(name=name, round=round_, total=total))
    return found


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
        case _ if ledger.sheet.is_secret(cell):
            return gettext("hidden")
        case "won", won:
            return gettext("won") if won else gettext("did not win")
        case "cloud", [seat, move]:
            return f"{ledger.name(seat)} {signed(move)}"
        case "dealer", int(seat):
            return ledger.name(seat)
        case "order", list(seats):
            return ", ".join(map(ledger.name, seats))
        case "totals", list(totals):
            known = ((seat, t) for seat, t in enumerate(totals, start=1) if t is not None)
            return ", ".join(f"{ledger.name(seat)} {number(total)}" for seat, total in known)
        case "started", str(moment):
            return date_format(
                timezone.localtime(datetime.fromisoformat(moment)), "DATETIME_FORMAT"
            )
        case "trump", str(trump):
            return str(TRUMP_NAMES[trump])
    return str(value)
