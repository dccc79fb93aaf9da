"""The geometry of a line chart; templates/chart.html draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import Truncator

from games.play.ledger import Ledger

WIDTH, HEIGHT = 344, 190
LEFT, RIGHT, TOP, BOTTOM = 44, 262, 10, 156
LABEL_HEIGHT = 14
LABEL_LENGTH = 9


@dataclass(frozen=True)
class Line:
    seat: int
    label: str
    points: str
    end: tuple[int, int]
    label_y: int


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[tuple[int, int]]
    """Each a value and its position; so are `y_ticks`."""
    y_ticks: list[tuple[int, int]]
    limit_y: int | None

    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM


def running_totals(ledger: Ledger) -> Chart | None:
    sheet = ledger.sheet
    if not sheet.counted:
        return None
    series = {
        seat.number: [(0, seat.starting_total)]
        + [(round_.number, round_.totals[seat.number]) for round_ in sheet.counted]
        for seat in sheet.seats
    }
    limit = sheet.rules.total_limit
    totals = [total for points in series.values() for _, total in points]
    low = min(0, *totals)
    levels = [level for level in ticks(low, max(*totals, limit or 0, 1), most=6) if level >= low]
    last_round = sheet.counted[-1].number

    def x(round_number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * round_number / last_round)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (levels[-1] - low))

    label_ys = spread([y(sheet.totals[seat]) for seat in series])
    lines = [
        Line(
            seat,
            Truncator(ledger.seats[seat].player.name).chars(LABEL_LENGTH),
            " ".join(f"{x(number)},{y(total)}" for number, total in points),
            (RIGHT, y(sheet.totals[seat])),
            label_y,
        )
        for (seat, points), label_y in zip(series.items(), label_ys, strict=True)
    ]
    rounds = [number for number in ticks(0, last_round, most=8) if 0 < number <= last_round]
    return Chart(
        lines, [(n, x(n)) for n in rounds], [(v, y(v)) for v in levels], y(limit) if limit else None
    )


def ticks(low: int, high: int, most: int) -> range:
    """Round values from `low` or below to `high` or above, in about `most` steps or fewer."""
    rough = max(1, (high - low) / most)
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= rough)
    return range(low // step * step, max(high, low + 1) + step, step)


def spread(wanted: Sequence[int]) -> list[int]:
    """Heights for labels, as near to those wanted as they can be without overlapping."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    heights = list(wanted)
    floor = TOP
    for i in order:
        heights[i] = max(heights[i], floor)
        floor = heights[i] + LABEL_HEIGHT
    ceiling = BOTTOM
    for i in reversed(order):
        heights[i] = min(heights[i], ceiling)
        ceiling = heights[i] - LABEL_HEIGHT
    return heights
