"""A night of Wizard's Poker: hands won, or chips."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from typing import Any, NamedTuple, Self

from games.rules import names
from games.rules.base import Entries, Format, Length, Rules
from games.rules.cards import HAND_SIZE, SUIT_INITIALS, WIZARD, parse_hand, write_hand
from games.rules.cells import Cell, Value
from games.rules.errors import RuleError, check_number, require
from games.rules.poker import odds
from games.rules.poker.evaluation import evaluate
from games.rules.poker.readings import Readings
from games.rules.sheet import ScoreSheet

MAX_STAKE = 99_999


class Payment(NamedTuple):
    payer: int
    payee: int
    chips: int


@dataclass(frozen=True)
class Poker(Rules):
    chips: bool
    readings: Readings
    suit_names: tuple[str, ...]
    """The table's own names, from red to violet, with "" for a suit that keeps its name."""

    kind = "poker"
    title = "Wizard's Poker"
    players = range(2, 9)
    length = Length()
    lowest_wins = False
    seats_can_change = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        suit_names = tuple(data.get("suit_names", [""] * len(SUIT_INITIALS)))
        return cls(data.get("chips", False), Readings(**data.get("readings", {})), suit_names)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"suit_names": list(self.suit_names)}

    def check_settings(self) -> None:
        require(all(isinstance(own, bool) for own in (self.chips, *astuple(self.readings))))
        require(len(self.suit_names) == len(SUIT_INITIALS))
        require(all(n == names.tidy(n) and len(n) <= names.MAX_LENGTH for n in self.suit_names))

    @property
    def fields(self) -> tuple[str, ...]:
        return ("stake", "won") if self.chips else ("won",)

    @property
    def format(self) -> Format:
        return Format("chips" if self.chips else "hands")

    def hand_size(self, round_number: int) -> int:
        return HAND_SIZE

    @classmethod
    def check_value(cls, cell: Cell, value: Value, seats: Container[int]) -> None:
        require(cell.seat and cell.field in {"stake", "won", "cards"}, "no_such_cell")
        if cell.field == "cards":
            require(value is None or _is_written_hand(value))
        else:
            check_number(value, MAX_STAKE if cell.field == "stake" else 1)

    def check_entry(self, cell: Cell, value: Value, entries: Entries) -> None:
        require(self.chips or cell.field != "stake", "no_such_cell")
        super().check_entry(cell, value, entries)

    def tally(self, entries: Entries) -> int:
        """How many players won."""
        return sum(entry["won"] for entry in entries.values())

    def regular_tallies(self, round_number: int) -> tuple[int, ...]:
        return tuple(range(1, self.players.stop))

    def scores(self, entries: Entries) -> dict[int, int]:
        winners = [seat for seat, entry in entries.items() if entry["won"]]
        # With no winner, everybody takes their stake back.
        if not (self.chips and winners):
            return {seat: entry["won"] for seat, entry in entries.items()}
        share, odd_chips = divmod(sum(entry["stake"] for entry in entries.values()), len(winners))
        # Entries begin at the dealer's left, and so do the odd chips.
        takings = {seat: share + (i < odd_chips) for i, seat in enumerate(winners)}
        return {seat: takings.get(seat, 0) - entry["stake"] for seat, entry in entries.items()}

    def arithmetic(self) -> dict[str, Any]:
        return super().arithmetic() | {"highest": MAX_STAKE}

    def check_totals(self, totals: Sequence[int]) -> None:
        if not self.chips and min(totals) < 0:
            raise RuleError("negative_hands_won")
        if self.chips and sum(totals) != 0:
            raise RuleError("chips_do_not_cancel", sum=sum(totals))

    def own_records(self, sheet: ScoreSheet, seat: int) -> dict[str, int]:
        kept = (sheet.cells.get(Cell("cards", r.number, seat)) for r in sheet.counted_for(seat))
        dealt = [parse_hand(str(hand)) for hand in kept if hand]
        # The Wizards may have been taken out of the deck after a hand that held one.
        held_wizard = any(card.value == WIZARD for hand in dealt for card in hand)
        readings = replace(self.readings, wizards=True) if held_wizard else self.readings
        numbers = [evaluate(hand, readings).number for hand in dealt]
        if not numbers:
            return {}
        deals, rarest = min((odds.deals(number, readings), number) for number in numbers)
        one_in = round(odds.all_deals(readings) / deals)
        return {"best_hand": max(numbers), "rarest_hand": rarest, "rarest_odds": one_in}

    def payments(self, totals: Mapping[int, int]) -> list[Payment]:
        """Who pays whom. Debts that cancel exactly go first, then the largest."""
        balances = dict(totals) if self.chips else {}
        payments = []
        while pairs := [
            (a, b) for a in balances for b in balances if balances[a] < 0 < balances[b]
        ]:
            payer, payee = max(
                pairs,
                key=lambda p: (-balances[p[0]] == balances[p[1]], balances[p[1]] - balances[p[0]]),
            )
            chips = min(-balances[payer], balances[payee])
            balances[payer] += chips
            balances[payee] -= chips
            payments.append(Payment(payer, payee, chips))
        return payments


def _is_written_hand(value: Value) -> bool:
    try:
        return value == write_hand(parse_hand(str(value)))
    except RuleError:
        return False
