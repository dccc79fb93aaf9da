"""What a seat did in one game that could be a table's record."""

from collections.abc import Mapping
from typing import NamedTuple

from games.rules.sheet import ScoreSheet


class SeatRecords(NamedTuple):
    top_round: int | None = None
    comeback: int | None = None
    """How far a winner was behind the leader, at most. None for the others."""
    own: Mapping[str, int] = {}
    """The records that only this kind of game has."""


def seat_records(sheet: ScoreSheet, seat: int) -> SeatRecords:
    """A seat's records, from the rounds that count."""
    if not (rounds := sheet.counted_for(seat)):
        return SeatRecords()
    best = min if sheet.rules.lowest_wins else max
    deficit = max(abs(best(r.players_totals) - r.totals[seat]) for r in rounds)
    return SeatRecords(
        top_round=max(round_.scores[seat] for round_ in rounds),
        comeback=deficit if sheet.places.get(seat) == 1 else None,
        own=sheet.rules.own_records(sheet, seat),
    )
