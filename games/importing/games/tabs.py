"""The games in a sheet of rows, in any of the layouts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.importing.formats.text import Row
from games.importing.games import scored_rounds
from games.importing.games.played_rounds import PlayedRounds
from games.importing.games.totals import Result, totals_game
from games.importing.games.wizard_rounds import wizard_game
from games.importing.parsed import Options, ParsedFile, ParsedGame, Remark, Unreadable, Where
from games.importing.reading import grouping, lines
from games.importing.reading.blocks import Block, blocks
from games.importing.reading.headers import OF_A_PLAYER, ColumnRole
from games.importing.reading.lines import Line, Occasion
from games.importing.values import kind_named, whole_number
from games.rules.cells import TOTALS

_OWN_ID = re.compile(r"[0-9a-f]{12}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def read_sheets(sheets: Sequence[tuple[str, list[Row]]], options: Options) -> ParsedFile:
    parsed = ParsedFile()
    tables = {name: blocks(name, rows) for name, rows in sheets}
    if not any(tables.values()):
        name, rows = next(((name, rows) for name, rows in sheets if rows), ("", []))
        raise Unreadable("no_header", Where(rows[0][0], name)) if rows else Unreadable("empty")
    for name, own in tables.items():
        if not own:
            parsed.remarks.append(Remark("sheet_skipped", Where(tab=name)))
        for block in own:
            if block.layout.across and not block.layout.has_rounds:
                parsed.expect(len(block.rows))
            for game in _games(block, options, parsed.remarks):
                parsed.add(game)
            parsed.kind_is_open |= not (
                block.layout.has(ColumnRole.BID) or block.layout.has(ColumnRole.ID)
            )
    _drop_standings(parsed)
    return parsed


def _drop_standings(parsed: ParsedFile) -> None:
    """Leave out totals that are the sums of all the other games: they are the standings."""
    bare = [game for game in parsed.games if TOTALS in game.game.cells and not game.game.origin]
    if len(parsed.games) < 3 or not bare:
        return
    totals = {id(game): _totals_by_name(game) for game in parsed.games}
    sums: Counter[str] = Counter()
    for own in totals.values():
        sums.update(own)
    for game in bare:
        own = totals[id(game)]
        if len(own) > 1 and any(own.values()) and all(2 * t == sums[k] for k, t in own.items()):
            parsed.games.remove(game)
            parsed.remarks.append(Remark("standings", game.where))
            return


def _totals_by_name(parsed: ParsedGame) -> dict[str, int]:
    names = parsed.game.player_names
    return {grouping.name_key(names[seat - 1]): t for seat, t in parsed.game.sheet().totals.items()}


def _games(block: Block, options: Options, remarks: list[Remark]) -> Iterator[ParsedGame]:
    layout = block.layout
    if layout.has(ColumnRole.BID) != layout.has(ColumnRole.TRICKS) and not (
        layout.has(ColumnRole.SCORE) or layout.has(ColumnRole.TOTAL)
    ):
        raise Unreadable("half_of_the_columns", block.where)
    own = _of_our_games(list(lines.lines(block, remarks)), remarks)
    title = block.title.lower()
    if not (options.kind or layout.has(ColumnRole.BID)) and title.count("crazy") >= max(
        1, title.count("wizard")
    ):
        options = replace(options, kind="crazy-wizards")
        remarks.append(Remark("crazy_title", block.where))
    if layout.has_rounds:
        for rounds in grouping.games_of_rounds(own, remarks):
            if game := _rounds_game(rounds, options):
                yield game
        return
    column = _column_of_totals(own)
    for results in grouping.games_of_totals(own, across=layout.across):
        if game := _totals_game(results, column, options, remarks):
            yield game


def _column_of_totals(all_lines: list[Line]) -> ColumnRole:
    """Which of two columns has the totals: not one that adds up the other, and else the larger."""
    sums: Counter[str] = Counter()
    sizes: Counter[ColumnRole] = Counter()
    adds_up = 0
    for line in all_lines:
        score, total = (
            whole_number(line.values.get(r, "")) or 0 for r in (ColumnRole.SCORE, ColumnRole.TOTAL)
        )
        sums[line.player] += score
        adds_up += total == sums[line.player]
        sizes.update({ColumnRole.SCORE: abs(score), ColumnRole.TOTAL: abs(total)})
    has_scores = any(ColumnRole.SCORE in line.values for line in all_lines)
    if has_scores and (
        2 * adds_up > len(all_lines) or sizes[ColumnRole.SCORE] >= sizes[ColumnRole.TOTAL]
    ):
        return ColumnRole.SCORE
    return ColumnRole.TOTAL


def _of_our_games(all_lines: list[Line], remarks: list[Remark]) -> list[Line]:
    """A game column that names one of our games is taken to name the others too."""
    said = {line.at.kind or line.at.game for line in all_lines}
    if not any(map(kind_named, said)):
        return all_lines
    others = {game for game in said if re.search(r"[^\W\d]", game) and not _kind_in(game)}
    remarks += [Remark("other_game_rows", details={"name": name}) for name in sorted(others)]
    return [line for line in all_lines if (line.at.kind or line.at.game) not in others]


def _kind_in(label: str) -> str:
    """The kind of game that a label names, also one like `Wizard 2`."""
    return kind_named(label.rstrip("0123456789"))


def _rounds_game(rounds: grouping.Rounds, options: Options) -> ParsedGame | None:
    def having(*roles: ColumnRole) -> grouping.Rounds:
        wanted = set(roles)
        return {
            n: own
            for n, own in rounds.items()
            if any(x.values.keys() & wanted for x in own.values())
        }

    at = next(iter(next(iter(rounds.values())).values())).at
    own_export = bool(_OWN_ID.fullmatch(at.id))
    trim = dict if own_export else _played
    kind = _kind_in(at.kind or at.game) or options.kind
    if having(ColumnRole.BID) and having(ColumnRole.TRICKS):
        played = PlayedRounds(
            trim(having(ColumnRole.BID, ColumnRole.TRICKS)), own_export=own_export
        )
        return _identified(wizard_game(played), played.first)
    if won := having(ColumnRole.WON):
        return _identified(scored_rounds.poker_game(PlayedRounds(won, own_export=own_export)), at)
    if not (scored := trim(having(ColumnRole.SCORE, ColumnRole.TOTAL))):
        return None
    played = PlayedRounds(scored, own_export=own_export)
    if not kind and scored_rounds.looks_like_crazy_wizards(played):
        kind = "crazy-wizards"
        played.remarks.append(Remark("taken_for_crazy", played.first.where))
    if kind == "crazy-wizards":
        return _identified(scored_rounds.crazy_game(played, options), played.first)
    return _identified(scored_rounds.summed_game(played, kind or "wizard", options), played.first)


def _played(rounds: grouping.Rounds) -> grouping.Rounds:
    """The rounds, less those at the end that a template has filled with noughts."""
    labels = sorted(rounds)
    entered = {ColumnRole.BID, ColumnRole.TRICKS}
    while len(labels) > 1:
        values = [line.values for line in rounds[labels[-1]].values()]
        roles = entered if any(own.keys() & entered for own in values) else OF_A_PLAYER
        if any(whole_number(own[role]) != 0 for own in values for role in own.keys() & roles):
            break
        labels.pop()
    return {label: rounds[label] for label in labels}


def _totals_game(
    game: list[Line], column: ColumnRole, options: Options, remarks: list[Remark]
) -> ParsedGame | None:
    at = game[0].at
    own_export = bool(_OWN_ID.fullmatch(at.id)) and any(ColumnRole.PLACE in x.values for x in game)
    results = []
    for line in game:
        text = line.values.get(column)
        total = None if text is None else whole_number(text)
        if text is not None and total is None:
            raise Unreadable("not_a_number", line.at.where, text=text)
        left = own_export and total is not None and ColumnRole.PLACE not in line.values
        results.append(Result(line.player, total, placed=not left))
    if all(result.total is None for result in results):
        remarks.append(Remark("no_scores", at.where))
        return None
    kind = _kind_in(at.kind or at.game) or options.kind or "wizard"
    note = "\n".join(dict.fromkeys(line.at.note for line in game if line.at.note))
    parsed = totals_game(kind, results, at.where, options, note)
    for line, result in zip(game, results, strict=True):
        if result.total is None:
            parsed.remarks.append(Remark("no_total", line.at.where, {"name": line.player}))
    return _identified(parsed, at)


def _identified(parsed: ParsedGame, at: Occasion) -> ParsedGame:
    parsed.date, parsed.dated = at.date, at.date is not None
    if at.date and at.date_from_above:
        parsed.remarks.append(Remark("date_from_above", at.where, {"text": at.date.text}))
    parsed.game.origin = at.id.lower() if _OWN_ID.fullmatch(at.id) else ""
    return parsed
