from dataclasses import replace

from games.rules.base import SeatRecords
from games.rules.cells import Cell
from games.rules.sheet import ScoreSheet


def feats(sheet: ScoreSheet, seat: int) -> SeatRecords:
    """What a seat did in the rounds that count."""
    rounds = [round_ for round_ in sheet.counted if seat in round_.scores]
    if not rounds:
        return SeatRecords()
    cards = (sheet.cells.get(Cell("cards", round_.number, seat)) for round_ in rounds)
    own = sheet.rules.feats(
        [round_.entries[seat] for round_ in rounds], [str(hand) for hand in cards if hand]
    )
    best = min if sheet.rules.lowest_wins else max
    deficit = max(abs(best(r.players_totals) - r.totals[seat]) for r in rounds)
    return replace(
        own,
        top_round=max(round_.scores[seat] for round_ in rounds),
        comeback=deficit if sheet.places.get(seat) == 1 else None,
    )
