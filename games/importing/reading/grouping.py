"""Telling a sheet's games apart: by a game or date column, or by the round starting again."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from games.importing.parsed import Remark, Unreadable
from games.importing.reading.lines import Line, Occasion
from games.rules import names

name_key = lru_cache(maxsize=4096)(names.key)

Rounds = dict[int, dict[str, Line]]
"""A game's lines, by the round's number in the file and by the key of the player's name."""


def games_of_totals(lines: Iterable[Line], *, across: bool) -> Iterator[list[Line]]:
    if across:
        yield from (list(row) for _, row in groupby(lines, key=lambda line: id(line.at)))
        return
    for group in _by_occasion(lines):
        game: list[Line] = []
        keys: set[str] = set()
        for line in group:
            if name_key(line.player) in keys:
                end = _last_break(game, line)
                yield game[:end]
                game = game[end:]
                keys = {name_key(own.player) for own in game}
            game.append(line)
            keys.add(name_key(line.player))
        yield game


def _last_break(game: list[Line], repeat: Line) -> int:
    """A name that comes again starts the next game, unless an empty row did so earlier."""
    rows = [line.at.where.row or 0 for line in (*game, repeat)]
    breaks = [i for i in range(1, len(rows)) if rows[i] - rows[i - 1] > 1]
    first = next(
        i for i, line in enumerate(game) if name_key(line.player) == name_key(repeat.player)
    )
    return breaks[0] if len(breaks) == 1 and breaks[0] > max(first, 1) else len(game)


def games_of_rounds(lines: Iterable[Line], remarks: list[Remark]) -> Iterator[Rounds]:
    for group in _by_occasion(lines):
        _number_rounds(group)
        by_player = len(group) > 1 and group[0].player == group[1].player
        game: Rounds = {}
        previous = group[0]
        for line in group:
            number, key = line.at.round or 0, name_key(line.player)
            twin = game.get(number, {}).get(key)
            if twin is previous and twin.values == line.values and twin.at is not line.at:
                remarks.append(Remark("row_twice", line.at.where))
                continue
            back = number < (previous.at.round or 0) and number in game
            if twin and twin.at is line.at:
                raise Unreadable("player_twice", line.at.where, name=line.player)
            if twin and not (back or number == next(iter(game))):
                raise Unreadable("round_twice", line.at.where, name=line.player, round=number)
            if twin or (back and not by_player and number == min(game)):
                yield game
                game = {}
            game.setdefault(number, {})[key] = previous = line
        yield game


def _by_occasion(lines: Iterable[Line]) -> Iterable[list[Line]]:
    groups: dict[Hashable, list[Line]] = {}
    group: list[Line] = []
    for line in lines:
        at = line.at
        if not (group and _goes_on(group[-1].at, at)):
            # Totals with a time of day are games of their own; a round's time is not.
            when = at.date and (at.date.days, at.date.clock if at.round is None else None)
            group = groups.setdefault((_label(at), when), [])
        group.append(line)
    return groups.values()


def _label(at: Occasion) -> Hashable:
    return at.id or (at.game, at.kind, at.table)


def _goes_on(before: Occasion, at: Occasion) -> bool:
    """Whether a row goes on with the game above, whatever its date: games run past midnight."""
    if at is before:
        return True
    next_round = bool(
        at.round and before.round and at.round > 1 and at.round - before.round in (0, 1)
    )
    return next_round and _label(at) == _label(before)


def _number_rounds(lines: list[Line]) -> None:
    """Where the file does not: a round ends when a player comes up again."""
    number = 1
    seen: set[str] = set()
    for line in lines:
        if line.at.round is None:
            if name_key(line.player) in seen:
                number, seen = number + 1, set()
            line.at.round = number
        elif line.at.round != number:
            number, seen = line.at.round, set()
        seen.add(name_key(line.player))
