"""The games that count, in the order in which they were played."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q

from games.models import GameQuerySet, Seat
from games.rules.sheet import Status

_SCORES = {"total", "top_round", "comeback"}


class Result(NamedTuple):
    """A seat that has a place. Its scores are at the standard scale."""

    player_id: int
    total: int
    place: int
    top_round: int | None
    comeback: int | None
    exact_run: int | None
    best_hand: int | None
    rarest_hand: int | None
    rarest_odds: int | None


@dataclass(frozen=True, slots=True)
class Played:
    id: int
    slug: str
    started_at: datetime
    format: str
    complete: bool
    """Played to its end by the same players, so that its totals can be compared."""
    simulated: bool
    results: list[Result]
    """By place."""

    def result_of(self, player_id: int) -> Result | None:
        return next((result for result in self.results if result.player_id == player_id), None)


def load(games: GameQuerySet) -> list[Played]:
    """Those of `games` that count, in two queries."""
    games = games.counted()
    results = defaultdict(list)
    seats = Seat.objects.filter(game__in=games, place__isnull=False).order_by("place")
    columns = (F(name) * F("game__scale") if name in _SCORES else name for name in Result._fields)
    for row in seats.values_list("game_id", *columns):
        results[row[0]].append(Result._make(row[1:]))
    complete = Q(status=Status.FINISHED, same_players=True)
    rows = games.annotate(complete=complete).order_by("started_at", "id")
    return [
        Played(*row, results[row[0]])
        for row in rows.values_list("id", "slug", "started_at", "format", "complete", "simulated")
        if row[0] in results
    ]
