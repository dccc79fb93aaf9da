"""A table's records in one kind of game."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.stats.played import Played, Result


class Contest(NamedTuple):
    name: str
    values: Callable[[Played], Sequence[int | None]]
    """One for each result, as far as any can hold the record."""
    lowest: bool = False
    of_totals: bool = False
    """Only complete games take part, and each format has its own record."""


def _margin(game: Played) -> list[int | None]:
    first, *others = game.results
    margin = abs(first.total - others[0].total) if others else None
    return [margin for result in game.results if result.place == 1]


def _totals(game: Played) -> list[int]:
    return [result.total for result in game.results]


def _top_rounds(game: Played) -> list[int | None]:
    # Without chips, every poker round that is won is worth the same.
    return [] if game.format == "hands" else [result.top_round for result in game.results]


CONTESTS = (
    Contest("highest_total", _totals, of_totals=True),
    Contest("lowest_total", _totals, lowest=True, of_totals=True),
    Contest("closest_finish", _margin, lowest=True, of_totals=True),
    Contest("comeback", lambda game: [r.comeback for r in game.results], of_totals=True),
    Contest("top_round", _top_rounds),
    Contest("exact_run", lambda game: [r.exact_run for r in game.results]),
    Contest("rarest_hand", lambda game: [r.rarest_odds for r in game.results]),
)
# A comeback from level, or a run of no exact bids, is none.
_ZERO_IS_NOTHING = {"comeback", "exact_run"}


@dataclass(frozen=True)
class Record:
    contest: Contest
    format: str
    """Empty if all formats share the record."""
    value: int
    game: Played
    holders: Sequence[Result]
    rests_on: int
    """How many games took part."""


def records(games: Sequence[Played]) -> list[Record]:
    """Whoever set a record first keeps it until it is beaten."""
    by_format = defaultdict(list)
    for game in games:
        if game.complete:
            by_format[game.format].append(game)
    fields = [("", games), *sorted(by_format.items(), key=lambda item: -len(item[1]))]
    return [
        record
        for format_, field in fields
        for contest in CONTESTS
        if contest.of_totals == bool(format_) and (record := _record(contest, format_, field))
    ]


def broken_by_last(games: Sequence[Played]) -> Iterator[tuple[Record, Record]]:
    """Each record that the last game set, with the one that it beat."""
    last = games[-1]
    for new in records([last]):
        field = [g for g in games[:-1] if not new.format or (g.complete and g.format == new.format)]
        old = _record(new.contest, new.format, field)
        if old and (new.value < old.value if new.contest.lowest else new.value > old.value):
            yield new, old


def _record(contest: Contest, format_: str, games: Sequence[Played]) -> Record | None:
    best = min if contest.lowest else max
    entrants = []
    for game in games:
        if values := [value for value in contest.values(game) if value is not None]:
            entrants.append((best(values), game))
    if not entrants:
        return None
    value, game = best(entrants, key=lambda entrant: entrant[0])
    if value == 0 and contest.name in _ZERO_IS_NOTHING:
        return None
    holders = [
        r for r, own in zip(game.results, contest.values(game), strict=False) if own == value
    ]
    return Record(contest, format_, value, game, holders, len(entrants))
