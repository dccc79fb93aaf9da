"""Where the chips of one round go, as far as its cells say.

A seat's `stake` is all that it put in. `won` is 1 for the best hand. `rank` orders the other hands
that showed, from 2, as far as anybody has asked. `folded` is 1 for a seat that can take nothing.
"""

from collections.abc import Mapping
from itertools import accumulate, product

from games.rules.base import Entries
from games.rules.poker import pots


class Betting:
    """A full round with a winner, in a night with side pots."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self.seats = list(entries)
        self.stakes = [entry["stake"] for entry in entries.values()]
        ranks = [entry["won"] or entry.get("rank", 0) for entry in entries.values()]
        self.ranking = [
            [i for i, own in enumerate(ranks) if own == rank] for rank in sorted(set(ranks) - {0})
        ]
        most = pots.covered(self.stakes, self.ranking)
        self.contenders = [s for s, e in entries.items() if e["stake"] > most and "folded" not in e]
        """The seats among which the next side pot has yet to be settled."""
        if len(self.contenders) == 1:
            # The last one in takes what others have matched. The rest of that stake goes back.
            index = self.seats.index(self.contenders.pop())
            matched = max(stake for i, stake in enumerate(self.stakes) if i != index)
            self.stakes[index] = min(self.stakes[index], matched)
            self.ranking.append([index])
        self.next_rank = max(ranks) + 1

    def gains(self) -> dict[int, int]:
        return dict(zip(self.seats, pots.payouts(self.stakes, self.ranking), strict=True))

    def pots(self) -> list[pots.Pot]:
        """The pots that are settled, with their winners' seat numbers."""
        found = pots.pots(self.stakes, self.ranking)
        return [pots.Pot(chips, tuple(self.seats[i] for i in winners)) for chips, winners in found]

    def left_over(self) -> dict[int, int]:
        """What each seat put in that is in no settled pot."""
        most = pots.covered(self.stakes, self.ranking)
        return {seat: e["stake"] - most for seat, e in self.entries.items() if e["stake"] > most}


def showdown_behind(
    entries: Entries, gains: Mapping[int, int]
) -> dict[tuple[int, str], int] | None:
    """The ranks and folds, by seat and field, that give a round these gains. None if none do."""
    most = max((entry["stake"] for entry in entries.values() if entry["won"]), default=None)
    if most is None:
        return {}
    # Only one who put in more than every better hand can take a side pot.
    above = sorted((e["stake"], seat) for seat, e in entries.items() if e["stake"] > most)
    takers = [seat for stake, seat in above if gains.get(seat) != -stake]
    for steps in product((1, 0, None), repeat=len(takers)):
        # Each is worse than the one before, ties with them, or has folded.
        showed = {seat: n for seat, n in zip(takers, steps, strict=True) if n is not None}
        ranks = zip(showed, accumulate(showed.values()), strict=True)
        found = {(seat, "rank"): max(2, 1 + rank) for seat, rank in ranks}
        found |= {(seat, "folded"): 1 for _stake, seat in above if seat not in showed}
        filled = {seat: dict(entry) for seat, entry in entries.items()}
        for (seat, field), value in found.items():
            filled[seat][field] = value
        if Betting(filled).gains() == gains:
            return found
    return None
