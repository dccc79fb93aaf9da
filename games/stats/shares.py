"""Figures with what they rest on, their rounding, and when a difference is more than chance."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

FEW_GAMES = 5
FEW_ROUNDS = 20
"""A sample under this size is marked as small."""
_STANDARD_ERRORS = 2.5


class Figure(NamedTuple):
    value: Fraction | int
    is_small: bool = False
    """Whether it rests on a small sample."""


@dataclass(frozen=True)
class Share:
    """A count, and what it is out of."""

    count: int = 0
    of: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.count + other.count, self.of + other.of)

    @property
    def percent(self) -> int:
        return int(rounded(Fraction(100 * self.count, self.of), 0))

    def figure(self, few: int = FEW_ROUNDS) -> Figure | None:
        """The share in percent, if there is anything to share."""
        return mean(100 * self.count, self.of, few)

    def against(self, other: "Share") -> int | None:
        """1 if this share is clearly the larger, −1 if the smaller, else 0. None for too few."""
        if min(self.of, other.of) < FEW_ROUNDS:
            return None
        pooled = (self.count + other.count) / (self.of + other.of)
        error = sqrt(pooled * (1 - pooled) * (1 / self.of + 1 / other.of))
        return _beyond_chance(self.count / self.of - other.count / other.of, error)


def leaning(first: int, second: int) -> int | None:
    """1 if clearly more outcomes were the first, −1 if the second, else 0. None for too few."""
    count = first + second
    return _beyond_chance(first - second, sqrt(count)) if count >= FEW_ROUNDS else None


def mean(total: int, count: int, few: int) -> Figure | None:
    return Figure(Fraction(total, count), count < few) if count else None


def rounded(value: Fraction | int, places: int) -> Decimal:
    """Halves go away from zero, as people expect; `round` would take 12.5 down."""
    exact = Decimal(value.numerator) / value.denominator
    return exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def _beyond_chance(difference: float, error: float) -> int:
    margin = _STANDARD_ERRORS * error
    return (difference > margin) - (difference < -margin)
