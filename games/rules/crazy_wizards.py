"""Crazy Wizards: get rid of your cards; what is left in your hand counts against you."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from games.rules.base import Entries, Rules
from games.rules.cards import HAND_SIZE

MAX_POINTS = 9999
MAX_CARD_POINTS = 500
DEFAULT_LIMIT = 100
# The published table of points was not available: these follow Crazy Eights.
ASSUMED_CARD_POINTS = {
    **{str(number): number for number in range(2, 11)},
    **{"J": 10, "Q": 10, "K": 10, "A": 1, "W": 50},
}


@dataclass(frozen=True)
class CrazyWizards(Rules):
    limit: int
    card_points: Mapping[str, int]

    kind = "crazy-wizards"
    players = range(2, 8)
    fields = ("points",)
    lowest_wins = True

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        card_points = ASSUMED_CARD_POINTS | data.get("card_points", {})
        return cls(data.get("limit", DEFAULT_LIMIT), card_points)

    def to_json(self) -> dict[str, Any]:
        return {"limit": self.limit, "card_points": dict(self.card_points)}

    @property
    def points_are_assumed(self) -> bool:
        return self.card_points == ASSUMED_CARD_POINTS

    @property
    def total_limit(self) -> int:
        return self.limit

    @property
    def format(self) -> str:
        own_points = (
            "" if self.points_are_assumed else ",".join(map(str, self.card_points.values()))
        )
        return f"{self.limit}:{own_points}"

    def to_spare(self, total: int) -> int:
        """The points that a player can still take without ending the game; negative if over."""
        return self.limit - total

    def hand_size(self, round_number: int) -> int:
        return HAND_SIZE

    def highest_entry(self, field: str, round_number: int) -> int:
        return MAX_POINTS

    def tally(self, entries: Entries) -> int:
        """How many players went out."""
        return sum(entry["points"] == 0 for entry in entries.values())

    def regular_tallies(self, round_number: int) -> tuple[int, ...]:
        return (1,)

    def scores(self, entries: Entries) -> dict[int, int]:
        return {seat: entry["points"] for seat, entry in entries.items()}

    def is_over(self, rounds_counted: int, totals: Collection[int]) -> bool:
        return any(self.to_spare(total) < 0 for total in totals)
