"""Hearts: each round hands out 26 penalty points, and the lowest total wins."""

from dataclasses import dataclass

from games.rules.base import Format, Length, Rules
from games.rules.errors import check_number, is_number, require

PENALTIES = 26


@dataclass(frozen=True)
class Hearts(Rules):
    limit: int

    kind = "hearts"
    title = "Hearts"
    players = range(3, 6)
    lowest_wins = True
    fields = ("penalty",)

    @classmethod
    def from_json(cls, data):
        return cls(data.get("limit", 100))

    def to_json(self):
        return {"limit": self.limit}

    def check_settings(self):
        require(is_number(self.limit, 1, 999))

    @property
    def format(self):
        return Format(f"To {self.limit}")

    @property
    def length(self):
        return Length(limit=self.limit)

    def hand_size(self, round_number):
        return 13

    @classmethod
    def check_value(cls, cell, value, seats):
        if cell.seat:
            require(cell.field == "penalty", "no_such_cell")
            check_number(value, PENALTIES)
        else:
            require(cell.field == "pass" and value in (None, "left", "right"), "no_such_cell")

    def tally(self, entries):
        return sum(entry["penalty"] for entry in entries.values())

    def regular_tallies(self, round_number):
        return (PENALTIES,)

    def scores(self, entries):
        return {seat: entry["penalty"] for seat, entry in entries.items()}
