"""Places, from totals."""

from collections.abc import Mapping


def places(totals: Mapping[int, int | None], *, lowest_wins: bool = False) -> dict[int, int]:
    """Each seat's place. Equal totals share one and the next is skipped; no total, no place."""
    sign = -1 if lowest_wins else 1
    merits = {seat: sign * total for seat, total in totals.items() if total is not None}
    return {
        seat: 1 + sum(other > merit for other in merits.values()) for seat, merit in merits.items()
    }
