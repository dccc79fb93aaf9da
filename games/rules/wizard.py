"""Wizard: bid the tricks that you will take, and take exactly that many."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from games.rules.base import Entries, Feats, Rules

DECK_SIZE = 60
SUITS = ("hearts", "spades", "diamonds", "clubs")
COLOURS = ("red", "blue", "yellow", "green")


def round_score(bid: int, tricks: int) -> int:
    """20 and 10 a trick for an exact bid; otherwise −10 for each trick over or under."""
    return 20 + 10 * tricks if bid == tricks else -10 * abs(bid - tricks)


def evident_tricks(entries: Entries, hand_size: int) -> dict[int, int]:
    """The missing tricks, by seat, where those entered make them certain or likely."""
    if any("bid" not in entry for entry in entries.values()):
        return {}
    bids = {seat: entry["bid"] for seat, entry in entries.items() if "tricks" not in entry}
    left = hand_size - sum(entry.get("tricks", 0) for entry in entries.values())
    if left == 0 or (left > 0 and len(bids) == 1):
        return dict.fromkeys(bids, left)
    return bids if sum(bids.values()) == left else {}


@dataclass(frozen=True)
class Wizard(Rules):
    hand_sizes: tuple[int, ...]
    hidden_bids: bool = False

    kind = "wizard"
    players = range(3, 7)
    fields = ("bid", "tricks")
    trumps = (*SUITS, *COLOURS, "none")

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(tuple(data["hand_sizes"]), data.get("hidden_bids", False))

    def to_json(self) -> dict[str, Any]:
        return {"hand_sizes": list(self.hand_sizes), "hidden_bids": self.hidden_bids}

    @classmethod
    def for_new_game(cls, player_count: int, settings: Mapping[str, Any]) -> Self:
        return cls.from_json({**settings, "hand_sizes": range(1, DECK_SIZE // player_count + 1)})

    @property
    def planned_rounds(self) -> int:
        return len(self.hand_sizes)

    @property
    def format(self) -> str:
        """The hand sizes, with rising runs shortened: `1-10 15`."""
        rising = groupby(enumerate(self.hand_sizes), key=lambda pair: pair[1] - pair[0])
        runs = ([size for _, size in run] for _, run in rising)
        return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)

    def hand_size(self, round_number: int) -> int:
        return self.hand_sizes[round_number - 1]

    def highest_entry(self, field: str, round_number: int) -> int:
        return self.hand_size(round_number)

    def is_secret(self, field: str, entries: Entries) -> bool:
        # Once all tricks are in, a missing bid is a correction, and the others are long known.
        bidding = any("bid" not in e for e in entries.values())
        played = all("tricks" in e for e in entries.values())
        return self.hidden_bids and field == "bid" and bidding and not played

    def tally(self, entries: Entries) -> int:
        return sum(entry["tricks"] for entry in entries.values())

    def regular_tallies(self, round_number: int) -> tuple[int, ...]:
        return (self.hand_size(round_number),)

    def scores(self, entries: Entries) -> dict[int, int]:
        return {seat: round_score(entry["bid"], entry["tricks"]) for seat, entry in entries.items()}

    def is_over(self, rounds_counted: int, totals: Collection[int]) -> bool:
        # Every round has to count, or a half-made correction could crown the wrong player.
        return rounds_counted == self.planned_rounds

    def check_totals(self, totals: Sequence[int]) -> None:
        """Any total can happen, below zero too."""

    def feats(self, entries: Sequence[Mapping[str, int]], hands: Sequence[str]) -> Feats:
        runs = groupby(entry["bid"] == entry["tricks"] for entry in entries)
        return Feats(exact_run=max((len(list(run)) for exact, run in runs if exact), default=0))
