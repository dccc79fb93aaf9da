"""Edits to a game, and taking them back."""

from collections.abc import Sequence
from typing import Any

from games.models import Change, Game
from games.rules.cells import Cells, Edit
from games.rules.checks import check_entry
from games.rules.errors import RuleError
from games.services import limits
from games.services.ledger import Ledger, locked


class Conflict(Exception):
    """A cell holds neither what the phone saw nor what it wants to put there."""

    def __init__(self, clashes: Sequence[Edit], retry: Sequence[Edit]) -> None:
        self.clashes = clashes
        """The edits that clash, each from the value that is stored to the one that was wanted."""
        self.retry = retry
        """The whole change again, for a keeper who has seen the clashes and insists."""


class OtherPhonesChange(Exception):
    """An undo would take back what another phone entered."""

    def __init__(self, change: Change) -> None:
        self.change = change


def enter(game: Game, edits: Sequence[Edit], uid: str | None = None, phone: str = "") -> Ledger:
    """Store a tap, whole or not at all. A `uid` that is known already changes nothing."""
    with locked(game, phone) as ledger:
        if not _is_repeat(game, uid):
            for edit in edits:
                check_entry(ledger.sheet, edit.cell, edit.new)
            apply(ledger, edits, uid)
        return ledger


def apply(ledger: Ledger, edits: Sequence[Edit], uid: str | None = None) -> None:
    """Make checked edits one step of undo, unless they would overwrite something unseen."""
    _refuse_if_closed(ledger)
    if len({edit.cell for edit in edits}) < len(edits):
        raise RuleError("malformed")
    actual = [edit._replace(old=ledger.cells.get(edit.cell)) for edit in edits]
    clashes = [
        now for now, sent in zip(actual, edits, strict=True) if now.old not in (sent.old, sent.new)
    ]
    if clashes:
        raise Conflict(clashes, actual)
    if effective := [edit for edit in actual if edit.old != edit.new]:
        ledger.game.changes.filter(stack=Change.Stack.REDO).update(stack="")
        ledger.write(Change.Action.EDIT, effective, uid)


def set_cells(ledger: Ledger, values: Cells) -> None:
    """Put values in cells as one step of undo, whatever the cells hold now."""
    apply(ledger, [Edit(cell, ledger.cells.get(cell), value) for cell, value in values.items()])


def step(
    game: Game,
    stack: Change.Stack,
    target: str,
    uid: str | None = None,
    phone: str = "",
    *,
    sure: bool = False,
) -> Ledger:
    """Undo or redo the change `target`, provided that it is still the one on top of `stack`.

    Undoing another phone's change needs `sure`.
    """
    with locked(game, phone) as ledger:
        if _is_repeat(game, uid):
            return ledger
        _refuse_if_closed(ledger)
        change = game.steps(stack).first()
        if not change or change.uid != target:
            raise RuleError(f"stale_{stack}")
        if stack == Change.Stack.UNDO:
            if change.phone != phone and not sure:
                raise OtherPhonesChange(change)
            ledger.write(Change.Action.UNDO, [edit.reversed() for edit in change.edits], uid)
            change.stack = Change.Stack.REDO
        else:
            ledger.write(Change.Action.REDO, change.edits, uid)
            change.stack, change.phone = Change.Stack.UNDO, phone
        change.save(update_fields=["stack", "phone"])
        return ledger


def keep_answer(game: Game, uid: str, answer: dict[str, Any]) -> None:
    """Store the answer to a tap that changed nothing.

    A copy of such a tap can arrive late, when its cell is free again. It has to get the first
    answer, or it would enter what the keeper has long since let go.
    """
    game.receipts.get_or_create(uid=uid, defaults={"answer": answer})


def earlier_answer(game: Game, uid: str | None) -> dict[str, Any] | None:
    return game.receipts.filter(uid=uid).values_list("answer", flat=True).first() if uid else None


def _is_repeat(game: Game, uid: str | None) -> bool:
    return uid is not None and game.changes.filter(uid=uid).exists()


def _refuse_if_closed(ledger: Ledger) -> None:
    if ledger.game.binned_at:
        raise RuleError("binned")
    if ledger.game.version >= limits.MAX_CHANGES:
        raise RuleError("too_many_changes", most=limits.MAX_CHANGES)
