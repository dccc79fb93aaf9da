"""The columns that are copies of what follows from a game's cells, for lists and stats."""

from dataclasses import asdict

from games.rules.base import Feats
from games.rules.cells import ENDED, NOTE, RULES, Cell
from games.rules.feats import feats
from games.rules.sheet import Sheet


def game_columns(sheet: Sheet) -> dict[str, object]:
    return {
        "rules": sheet.cells[RULES],
        "ending": sheet.cells.get(ENDED, ""),
        "note": sheet.cells.get(NOTE, ""),
        "totals_only": sheet.totals_only,
        "status": sheet.status,
        "format": sheet.rules.format,
        "current_round": sheet.current.number,
    }


def seat_columns(sheet: Sheet, seat: int) -> dict[str, object]:
    return {
        "position": [other.number for other in sheet.seats].index(seat),
        "total": sheet.totals[seat] if sheet.counted or sheet.totals_only else None,
        "place": sheet.places.get(seat),
        # No figure uses a running game, so its taps are spared the work.
        **asdict(Feats() if sheet.running else feats(sheet, seat)),
    }


def round_columns(sheet: Sheet, number: int) -> dict[str, object]:
    """All but the dealer, which is a row's id."""
    return {
        "hand_size": sheet.rules.hand_size(number),
        "dealer_picked": Cell("dealer", number) in sheet.cells,
        "trump": sheet.cells.get(Cell("trump", number), ""),
        "accepted": sheet.cells.get(Cell("accepted", number)),
        "counts": number <= len(sheet.rounds) and sheet.rounds[number - 1].counts,
    }
