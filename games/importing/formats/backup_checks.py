"""Whether a backup's values are ones that the product could have stored. Else ValueError."""

import re
from dataclasses import astuple
from datetime import UTC, datetime
from typing import Any

from games.importing.dates import YEARS
from games.importing.limits import MAX_TOTAL
from games.rules import names, roster
from games.rules.base import MAX_ROUNDS
from games.rules.cells import (
    ENDED,
    MAX_NOTE_LENGTH,
    NOTE,
    ORDER,
    PARTICIPATION,
    RULES,
    STARTED,
    TOTALS,
    Cell,
)
from games.rules.checks import MAX_TALLY
from games.rules.crazy_wizards import ASSUMED_CARD_POINTS, MAX_POINTS, CrazyWizards
from games.rules.kinds import KINDS
from games.rules.poker.night import MAX_STAKE, Poker
from games.rules.seating import Participation
from games.rules.sheet import Ending, ScoreSheet
from games.rules.wizard import Wizard, schedules
from games.rules.wizard.game import SWITCHES

MAX_SEATS_EVER = 999
"""With those whose joining was undone."""
_HIGHEST = {
    "wizard": {"bid": schedules.MAX_HAND_SIZE, "tricks": schedules.MAX_HAND_SIZE},
    "crazy-wizards": {"points": MAX_POINTS},
    "poker": {"stake": MAX_STAKE, "won": 1},
}


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def flag(value: Any) -> bool:
    require(isinstance(value, bool))
    return bool(value)


def number(value: Any, lowest: int, highest: int) -> None:
    require(type(value) is int and lowest <= value <= highest)


def text(value: Any, longest: int) -> str:
    require(isinstance(value, str) and len(value) <= longest)
    require(not re.search(r"[\x00\ud800-\udfff]", value))
    return str(value)


def name(value: Any) -> str:
    tidy = names.tidy(text(value, 10 * names.MAX_LENGTH))
    require(0 < len(tidy) <= names.MAX_LENGTH)
    return tidy


def moment(value: Any) -> datetime:
    found = datetime.fromisoformat(value)
    # A day's leeway below, for the zone in which the earliest date was typed.
    require(found.tzinfo and YEARS.start - 1 <= found.year < YEARS.stop)
    return found.astimezone(UTC)


def settings(kind: str, data: Any) -> None:
    rules = KINDS[kind].from_json(data)
    require(data.keys() <= rules.to_json().keys())
    if isinstance(rules, Wizard):
        schedules.check_sizes(rules.hand_sizes)
        schedules.check_sizes(rules.own_sizes)
        number(rules.uneven_from, 1, schedules.MAX_HAND_SIZE)
        require(all(isinstance(getattr(rules, switch), bool) for switch in SWITCHES))
    if isinstance(rules, CrazyWizards):
        require(rules.card_points.keys() == ASSUMED_CARD_POINTS.keys())
        for points in (rules.limit, *rules.card_points.values()):
            number(points, 1, MAX_POINTS)
    if isinstance(rules, Poker):
        require(all(isinstance(own, bool) for own in (rules.chips, *astuple(rules.readings))))
        require(len([text(suit, names.MAX_LENGTH) for suit in rules.suit_names]) == 7)


def value(kind: str, seats: int, cell: Cell, content: Any) -> None:
    """`seats` is how many the game has ever had."""
    if cell.round is None:
        _of_game(kind, seats, cell, content)
        return
    number(cell.round, 1, MAX_ROUNDS)
    if cell.seat is None:
        _of_round(kind, seats, cell.field, content)
        return
    number(cell.seat, 1, seats)
    if cell.field not in _HIGHEST[kind]:
        KINDS[kind].from_json({}).check_extra(cell.field, content)
    elif content is not None:
        number(content, 0, _HIGHEST[kind][cell.field])


def seating(sheet: ScoreSheet) -> None:
    """Every round needs somebody to deal it, and every entry a round."""
    require(roster.present(sheet))
    last = max(seat.first_round for seat in sheet.seats)
    for round_ in range(1, max([last, *(n for s in sheet.seats for n in s.missed_rounds)]) + 1):
        require(any(seat.plays(round_) for seat in sheet.seats))
    require(all((cell.round or 0) <= sheet.rules.last_round for cell in sheet.cells if cell.seat))


def _of_round(kind: str, seats: int, field: str, content: Any) -> None:
    require(field in {"accepted", "dealer"} or (field in {"trump", "cloud"} and kind == "wizard"))
    if content is None:
        return
    if field == "trump":
        require(content in Wizard.trumps)
    elif field == "cloud":
        seat, move = content
        number(seat, 1, seats)
        require(type(move) is int and abs(move) == 1)
    else:
        number(content, *((1, seats) if field == "dealer" else (0, MAX_TALLY)))


def _of_game(kind: str, seats: int, cell: Cell, content: Any) -> None:
    if content is None:
        require(cell in (PARTICIPATION, ENDED, NOTE))
    elif cell == RULES:
        settings(kind, content)
        require(kind != Wizard.kind or content["hand_sizes"])
    elif cell == ORDER:
        require(isinstance(content, list) and 0 < len(set(content)) == len(content))
        for seat in content:
            number(seat, 1, seats)
    elif cell == PARTICIPATION:
        for seat, own in content.items():
            require(seat in map(str, range(1, seats + 1)))
            _participation(Participation(int(seat), **own))
    elif cell == TOTALS:
        require(isinstance(content, list) and len(content) == seats)
        for total in content:
            number(0 if total is None else total, -MAX_TOTAL, MAX_TOTAL)
    elif cell == STARTED:
        moment(content)
    elif cell == NOTE:
        text(content, MAX_NOTE_LENGTH)
    else:
        require(cell == ENDED and content in list(Ending))


def _participation(seat: Participation) -> None:
    require(isinstance(seat.missed_rounds, list | tuple))
    last = () if seat.last_round is None else (seat.last_round,)
    for round_ in (seat.first_round, *last, *seat.missed_rounds):
        number(round_, 1, MAX_ROUNDS + 1)
    number(seat.starting_total, -MAX_TOTAL, MAX_TOTAL)
