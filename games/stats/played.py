"""The games that count, in the order in which they were played."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q

from games.models import GameQuerySet, Seat
from games.rules.sheet import Status


class Result(NamedTuple):
    """A seat that has a place. Its scores are at the standard scale."""

    player_id: int
    total: int
    place: int
    top_round: int | None
    comeback: int | None
    own_records: Sequence[int | None]

    def record(self, name: str) -> int | None:
        """One of the records that only some kind of game has."""
        return self.own_records[Seat.OWN_RECORDS.index(name)]


@dataclass(frozen=True, slots=True)
class Played:
    id: int
    slug: str
    started_at: datetime
    format: str
    complete: bool
    """Whether it was played to its end by the same players, so that totals compare."""
    simulated: bool
    results: list[Result]
    """The seats that have a place, the winners first."""

    def result_of(self, player_id: int) -> Result | None:
        return next((result for result in self.results if result.player_id == player_id), None)


def load(games: GameQuerySet) -> list[Played]:
    """Load those of `games` that count, in two queries."""
    games = games.counted()
    results = defaultdict(list)
    seats = Seat.objects.filter(game__in=games, place__isnull=False).order_by("place")
    total, top_round, comeback = (
        F(n) * F("game__scale") for n in ("total", "top_round", "comeback")
    )
    columns = ("player_id", total, "place", top_round, comeback)
    for row in seats.values_list("game_id", *columns, *Seat.OWN_RECORDS):
        results[row[0]].append(Result._make((*row[1:6], row[6:])))
    complete = Q(status=Status.FINISHED, same_players=True)
    rows = games.annotate(complete=complete).order_by("started_at", "id")
    return [
        Played(*row, results[row[0]])
        for row in rows.values_list("id", "slug", "started_at", "format", "complete", "simulated")
        if row[0] in results
    ]
