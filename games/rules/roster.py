"""Joining and leaving between rounds. Each gives the seats as they are afterwards, clockwise."""

from dataclasses import replace

from games.rules.errors import RuleError
from games.rules.seating import Participation
from games.rules.sheet import ScoreSheet

MAX_SEATS = 10
"""The most seats, with those who left. A phone's score sheet has no room for more."""


def present(sheet: ScoreSheet) -> list[int]:
    """The seats that will play the next round."""
    return [seat.number for seat in sheet.seats if seat.last_round is None]


def worst_total(sheet: ScoreSheet) -> int:
    worst = max if sheet.rules.lowest_wins else min
    return worst(sheet.totals[seat] for seat in present(sheet))


def joined(sheet: ScoreSheet, number: int, after: int, total: int) -> list[Participation]:
    """The seats with `number` to the left of `after`. One that had left keeps place and total."""
    seats, start = list(sheet.seats), sheet.first_unbegun
    numbers = [seat.number for seat in seats]
    if number in present(sheet):
        raise RuleError("plays_already")
    _check_table(sheet, len(present(sheet)) + 1)
    if number in numbers:
        seat = seats[numbers.index(number)]
        missed = (*seat.missed_rounds, *range((seat.last_round or 0) + 1, start))
        seats[numbers.index(number)] = replace(seat, last_round=None, missed_rounds=missed)
        return seats
    if after not in numbers:
        raise RuleError("game_moved_on")
    if len(seats) >= MAX_SEATS:
        raise RuleError("too_many_seats", most=MAX_SEATS)
    sheet.rules.check_totals([total])
    if (limit := sheet.rules.length.limit) is not None and total > limit:
        raise RuleError("starts_over_limit", limit=limit)
    seats.insert(numbers.index(after) + 1, Participation(number, start, starting_total=total))
    return seats


def left(sheet: ScoreSheet, number: int) -> list[Participation]:
    """A seat that has played no round yet goes altogether."""
    if number not in present(sheet):
        raise RuleError("game_moved_on")
    last = sheet.first_unbegun - 1
    others = (s for s in sheet.seats if s.number != number and s.last_round is None)
    _check_table(sheet, sum(seat.plays(last + 1) for seat in others))
    return [
        replace(seat, last_round=last) if seat.number == number else seat
        for seat in sheet.seats
        if seat.number != number or seat.first_round <= last
    ]


def _check_table(sheet: ScoreSheet, player_count: int) -> None:
    rules = sheet.rules
    if (
        not (rules.seats_can_change and sheet.running)
        or sheet.first_unbegun > rules.length.last_round
    ):
        raise RuleError("no_round_to_come")
    if player_count > rules.players[-1]:
        raise RuleError("table_full", most=rules.players[-1])
    if player_count < rules.players[0]:
        raise RuleError("table_too_small", fewest=rules.players[0])
