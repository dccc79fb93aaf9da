"""What differs between the games, as one interface."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from games.rules.cells import Cell, Cells, Value
from games.rules.errors import RuleError

Entries = Mapping[int, Mapping[str, int]]
"""A round's filled cells, by seat and field. Seats go from the dealer's left to the dealer."""

MAX_ROUNDS = 9999
"""Where a game with no planned length has to stop."""


@dataclass(frozen=True)
class SeatRecords:
    """What a seat did in a game that could be a record. None where it does not apply."""

    top_round: int | None = None
    comeback: int | None = None
    """How far a winner was behind the leader, at most."""
    exact_run: int | None = None
    best_hand: int | None = None
    rarest_hand: int | None = None
    rarest_odds: int | None = None
    """One deal in so many makes the rarest hand."""


class Payment(NamedTuple):
    payer: int
    payee: int
    chips: int


@dataclass(frozen=True)
class Rules(ABC):
    """One kind of game, with the settings that a game of it is played by."""

    kind: ClassVar[str]
    players: ClassVar[range]
    trumps: ClassVar[tuple[str, ...]] = ()
    lowest_wins: ClassVar[bool] = False
    open_ended: ClassVar[bool] = False
    """It ends when the table says so, and that is not an early end."""
    seats_can_change: ClassVar[bool] = True
    """Players can join and leave between rounds."""

    @classmethod
    @abstractmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @classmethod
    def for_new_game(cls, player_count: int, settings: Mapping[str, Any]) -> Self:
        return cls.from_json(settings)

    @property
    @abstractmethod
    def fields(self) -> tuple[str, ...]:
        """What is entered for each seat in a round, in the order in which it is asked for."""

    @property
    @abstractmethod
    def format(self) -> str:
        """The same for games whose totals can be compared."""

    @property
    def planned_rounds(self) -> int | None:
        return None

    @property
    def total_limit(self) -> int | None:
        """The game ends when a total goes over this."""
        return None

    @property
    def last_round(self) -> int:
        return self.planned_rounds or MAX_ROUNDS

    @property
    def scale(self) -> int:
        """What a score is multiplied by to compare it with those of other games."""
        return 1

    @abstractmethod
    def hand_size(self, round_number: int) -> int: ...

    @abstractmethod
    def highest_entry(self, field: str, round_number: int) -> int: ...

    def entries(self, cells: Cells, round_number: int, order: Sequence[int]) -> Entries:
        return {
            seat: {
                field: value
                for field in self.fields
                if isinstance(value := cells.get(Cell(field, round_number, seat)), int)
            }
            for seat in order
        }

    def is_secret(self, field: str, entries: Entries) -> bool:
        """Whether that field of a round with these entries must not be shown yet."""
        return False

    def check_extra(self, field: str, value: Value) -> None:
        """Raise RuleError unless a seat can have this besides its `fields`. It is never scored."""
        raise RuleError("no_such_cell")

    def check_round_cell(self, field: str, value: Value, entries: Entries) -> None:
        """Raise RuleError unless a round with these entries can have this."""
        raise RuleError("no_such_cell")

    def breaches(
        self, round_number: int, entries: Entries, before: Mapping[int, int]
    ) -> list[tuple[int, str]]:
        """The seats whose entries go against a house rule, each with the rule. They still count."""
        return []

    @abstractmethod
    def tally(self, entries: Entries) -> int:
        """The one figure of a full round that shows whether it can be right."""

    @abstractmethod
    def regular_tallies(self, round_number: int) -> tuple[int, ...]: ...

    def lost_a_trick(self, round_number: int, tally: int | None) -> bool:
        """Whether a round with this tally is regular only because a trick went to nobody."""
        return False

    @abstractmethod
    def scores(self, entries: Entries) -> dict[int, int]:
        """What each seat scores in a full round."""

    @abstractmethod
    def is_over(self, rounds_counted: int, totals: Collection[int]) -> bool: ...

    def payments(self, totals: Mapping[int, int]) -> list[Payment]:
        """Who pays whom at the end."""
        return []

    def check_totals(self, totals: Sequence[int]) -> None:
        """Raise RuleError if no game can end on these."""
        if min(totals) < 0:
            raise RuleError("negative_total")

    def feats(self, entries: Sequence[Mapping[str, int]], hands: Sequence[str]) -> SeatRecords:
        """Those of this game alone, from a seat's rounds and the cards that were kept for it."""
        return SeatRecords()
