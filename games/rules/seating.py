"""Who is in a round, and who deals it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from games.rules.cells import Cell, Cells


@dataclass(frozen=True)
class Seat:
    number: int
    first_round: int = 1
    last_round: int | None = None
    starting_total: int = 0

    def plays(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


def turn_orders(seats: Sequence[Seat], cells: Cells) -> Iterator[tuple[int, ...]]:
    """For round 1, 2, …: the seats in play, from the dealer's left round to the dealer.

    `seats` is clockwise. The last one deals first and the deal moves left, except where a
    round's `dealer` cell names somebody else.
    """
    dealer = len(seats) - 1
    for number in count(1):
        candidates = _left_of(dealer, seats, number)
        picked = cells.get(Cell("dealer", number))
        due = candidates[-1 if number == 1 else 0]
        dealer = next((i for i in candidates if seats[i].number == picked), due)
        yield tuple(seats[i].number for i in _left_of(dealer, seats, number))


def _left_of(position: int, seats: Sequence[Seat], round_number: int) -> list[int]:
    circle = ((position + step) % len(seats) for step in range(1, len(seats) + 1))
    return [i for i in circle if seats[i].plays(round_number)]
