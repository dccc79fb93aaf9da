"""The columns that are copies of what follows from a game's cells, for lists and stats."""

from games.rules.base import SeatRecords
from games.rules.cells import ENDED, NOTE, PARTICIPATION, RULES, Cell
from games.rules.records import feats
from games.rules.sheet import ScoreSheet


def game_columns(sheet: ScoreSheet) -> dict[str, object]:
    return {
        "rules": sheet.cells[RULES],
        "ending": sheet.cells.get(ENDED, ""),
        "note": sheet.cells.get(NOTE, ""),
        "totals_only": sheet.totals_only,
        "status": sheet.status,
        "format": sheet.rules.format,
        "scale": sheet.rules.scale,
        "same_players": PARTICIPATION not in sheet.cells,
        "current_round": sheet.current.number,
    }


def seat_columns(sheet: ScoreSheet, seat: int) -> dict[str, object]:
    numbers = [other.number for other in sheet.seats]
    if seat not in numbers:
        return {"seated": False, "total": None, "place": None}
    own = sheet.seats[numbers.index(seat)]
    return {
        "seated": True,
        "position": numbers.index(seat),
        "first_round": own.first_round,
        "last_round": own.last_round,
        "starting_total": own.starting_total,
        "missed_rounds": list(own.missed_rounds),
        "total": sheet.totals.get(seat) if sheet.counted or sheet.totals_only else None,
        "place": sheet.places.get(seat),
        # No figure uses a running game, so its taps are spared the work.
        **vars(SeatRecords() if sheet.running else feats(sheet, seat)),
    }


def round_columns(sheet: ScoreSheet, number: int) -> dict[str, object]:
    """All but the dealer, which is a row's id."""
    cloud = sheet.cells.get(Cell("cloud", number))
    cloud_seat, cloud_move = cloud if isinstance(cloud, list) else (None, 0)
    return {
        # A round that was dropped from the plan keeps its row, for undo.
        "hand_size": sheet.rules.hand_size(number) if number <= sheet.rules.last_round else 0,
        "cloud_seat": cloud_seat,
        "cloud_move": cloud_move,
        "dealer_picked": Cell("dealer", number) in sheet.cells,
        "trump": sheet.cells.get(Cell("trump", number), ""),
        "accepted": sheet.cells.get(Cell("accepted", number)),
        "counts": number <= len(sheet.rounds) and sheet.rounds[number - 1].counts,
    }
