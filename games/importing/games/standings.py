"""Lists of totals that look like games and are none: standings, and the scores of other games."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from statistics import mean

from games.importing.parsed import ParsedGame
from games.importing.reading.structure import Block, ColumnRole
from games.importing.remarks import Remark
from games.importing.values import name_key
from games.rules.cells import TOTALS

_Totals = dict[str, int]
_WORKINGS: tuple[Callable[[list[int]], float], ...] = (sum, len, max, mean)


def mark_what_is_no_game(games: Sequence[ParsedGame]) -> None:
    bare = [
        g
        for g in games
        if g.block and TOTALS in g.game.cells and not g.block.layout.has(ColumnRole.ID)
    ]
    if not bare or len(games) < 2:
        return
    totals = {id(game): _totals(game) for game in games}
    layouts = {block.layout for game in games if (block := game.block)}
    dated = [game for game in games if _has_own_date(game)]
    tallies = _tallies(dated or games, totals)
    known = {name for game in dated for name in totals[id(game)]}
    in_tens = 2 * sum(_in_tens(own) for own in totals.values()) > len(games)
    standings: set[Block] = set()
    for game in bare:
        own, block = totals[id(game)], game.block
        assert block
        apart = len(layouts) > 1 and not block.layout.has(ColumnRole.DATE)
        if not _has_own_date(game) and any(_follows(own, t, not dated, apart) for t in tallies):
            game.left_out = Remark("standings", game.where)
            standings |= {block} if apart else set()
        elif apart and dated and not game.date and _lists_players(block, known):
            game.left_out = Remark("maybe_standings", game.where)
            game.in_doubt = not block.layout.across and _in_tens(own) == in_tens
        elif in_tens and game.game.rules.kind == "wizard" and game.game.rules.format.scale == 1:
            game.left_out = None if _in_tens(own) else Remark("not_wizard", game.where)
    for game in (game for game in bare if game.block in standings):
        game.left_out, game.in_doubt = Remark("standings", game.where), False


def _totals(parsed: ParsedGame) -> _Totals:
    names = parsed.game.player_names
    return {name_key(names[seat - 1]): t for seat, t in parsed.game.sheet().totals.items()}


def _has_own_date(game: ParsedGame) -> bool:
    return bool(game.date) and not any(r.code == "date_from_above" for r in game.remarks)


def _in_tens(totals: _Totals) -> bool:
    return 2 * sum(total % 10 == 0 for total in totals.values()) >= len(totals)


def _tallies(games: Sequence[ParsedGame], totals: dict[int, _Totals]) -> list[list[_Totals]]:
    """Each player's sum, count, best and mean: in all the games, a tab's, and a year's."""
    groups: dict[Hashable, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        year = game.date and (game.date.day_first or game.date.month_first)
        for group in {None, game.where.tab, year and year.year}:
            for name, total in totals[id(game)].items():
                groups[group][name].append(total)
    return [
        [{name: round(working(own)) for name, own in group.items()} for working in _WORKINGS]
        for group in groups.values()
    ]


def _follows(own: _Totals, tally: list[_Totals], counted_in: bool, apart: bool) -> bool:
    """Whether totals follow from a tally, in which they may be counted themselves."""
    sums, counts, *others = tally
    names = [name for name, total in own.items() if total]
    several = apart or any(counts.get(name, 0) > 1 + counted_in for name in names)
    if counted_in:
        return len(names) > 1 and several and all(sums.get(n) == 2 * own[n] for n in names)
    workings = [sums, *others] if apart else [sums]
    return (
        len(names) > 1 and several and any(all(w.get(n) == own[n] for n in names) for w in workings)
    )


def _lists_players(block: Block, known: set[str]) -> bool:
    """Whether a table has a row for each of some known players, and none twice."""
    named = [own for _, cells in block.used_rows() if (own := known & set(map(name_key, cells)))]
    distinct = len(set().union(*named))
    return len(named) == distinct > 1 and 2 * distinct > len(block.rows)
