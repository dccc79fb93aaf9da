"""Changes to a game as a whole: its seats, its settings, its end and the bin."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from django.utils import timezone

from games.models import Change, Game
from games.rules.cells import ENDED, ORDER, RULES, Cell, Value
from games.rules.seating import turn_orders
from games.rules.sheet import Ending
from games.services.ledger import locked, locked_with_table
from games.services.record import set_cells
from games.services.tables import keep_settings


def reseat(game: Game, order: Sequence[int], dealer: int, round_number: int, phone: str) -> None:
    """Put the seats in `order` and let `dealer` deal that round; the deal moves on from there."""
    with locked(game, phone) as ledger:
        picks = [cell for cell in ledger.cells if cell.field == "dealer"]
        values: dict[Cell, Value] = {c: None for c in picks if (c.round or 0) >= round_number}
        values[ORDER] = list(order)
        seats = sorted(ledger.sheet.seats, key=lambda seat: order.index(seat.number))
        unpicked = turn_orders(seats, ledger.cells | values)
        if round_number == 1 or next(islice(unpicked, round_number - 1, None))[-1] != dealer:
            values[Cell("dealer", round_number)] = dealer
        set_cells(ledger, values)


def change_settings(game: Game, settings: Mapping[str, Any], phone: str) -> None:
    """Change this game's settings, and keep them for the table's next one."""
    with locked_with_table(game, phone) as ledger:
        sheet, kept = ledger.sheet, ledger.game.rules
        merged = kept | dict(settings)
        rules = type(sheet.rules).from_json(merged)
        fresh, former = (rules.for_new_game(len(sheet.seats), r) for r in (merged, kept))
        # Another schedule replaces the plan, as long as no round has begun.
        if sheet.first_unbegun == 1 and fresh.format.name != former.format.name:
            rules = fresh
        if rules != sheet.rules:
            set_cells(ledger, {RULES: rules.to_json()})
        keep_settings(game.table, game.kind, settings)


def change_details(game: Game, values: Mapping[Cell, Value], phone: str) -> None:
    """Change a game's date or note, or the totals of a game that has nothing else."""
    with locked(game, phone) as ledger:
        set_cells(ledger, values)


def end_early(game: Game, ending: Ending, phone: str) -> None:
    with locked(game, phone) as ledger:
        set_cells(ledger, {ENDED: ending.value})


def reopen(game: Game, phone: str) -> None:
    with locked(game, phone) as ledger:
        set_cells(ledger, {ENDED: None})


def set_binned(game: Game, binned: bool) -> None:
    with locked(game) as ledger:
        if binned != bool(ledger.game.binned_at):
            ledger.game.binned_at = timezone.now() if binned else None
            ledger.game.save(update_fields=["binned_at"])
            ledger.write(Change.Action.BIN if binned else Change.Action.RESTORE)
