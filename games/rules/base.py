"""What differs between the games, as one interface."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

Entries = Mapping[int, Mapping[str, int]]
"""A round's filled cells, by seat and field. Seats go from the dealer's left to the dealer."""

MAX_ROUNDS = 500
"""Where a game with no planned length has to stop."""


@dataclass(frozen=True)
class Rules(ABC):
    """One kind of game, with the settings that a game of it is played by."""

    kind: ClassVar[str]
    players: ClassVar[range]
    fields: ClassVar[tuple[str, ...]]
    """What is entered for each seat in a round, in the order in which it is asked for."""
    trumps: ClassVar[tuple[str, ...]] = ()
    lowest_wins: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @classmethod
    def for_new_game(cls, player_count: int, settings: Mapping[str, Any]) -> Self:
        return cls.from_json(settings)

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

    @abstractmethod
    def hand_size(self, round_number: int) -> int: ...

    @abstractmethod
    def highest_entry(self, field: str, round_number: int) -> int: ...

    @abstractmethod
    def tally(self, entries: Entries) -> int:
        """The one figure of a full round that shows whether it can be right."""

    @abstractmethod
    def regular_tallies(self, round_number: int) -> tuple[int, ...]: ...

    @abstractmethod
    def scores(self, entries: Entries) -> dict[int, int]:
        """What each seat scores in a full round."""

    @abstractmethod
    def is_over(self, rounds_counted: int, totals: Collection[int]) -> bool: ...
