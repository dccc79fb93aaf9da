"""From a file's bytes to its games."""

import json
import re
from collections import Counter
from datetime import datetime, time, timedelta
from typing import Any

from django.utils import timezone

from games.importing import identity, limits
from games.importing.dates import WrittenDate
from games.importing.formats import backup, bgstats, text, workbook
from games.importing.games.tabs import read_sheets
from games.importing.parsed import Options, ParsedFile, ParsedGame, Remark, Unreadable, Where

_NOON = time(12)


class DateOrderNeeded(Unreadable):
    def __init__(self, date: WrittenDate, where: Where) -> None:
        super().__init__("date_order", where, text=date.text)
        self.date = date


def read(data: bytes, options: Options, *, any_size: bool = False) -> ParsedFile:
    """Read a file's games, or raise Unreadable. Dates without a zone are in the current one."""
    if len(data) > limits.MAX_BYTES and not any_size:
        raise Unreadable("too_large", most=limits.MAX_BYTES // limits.MEGABYTE)
    if workbook.is_workbook(data):
        parsed = read_sheets(workbook.sheets(data), options)
    elif re.match(r'\s*[{\[]\s*(?:["{\[\]}]|$)', content := text.decode(data)):
        parsed = _read_json(_parse(content), options)
    else:
        parsed = read_sheets([("", text.rows(content))], options)
    _settle_dates(parsed, options.day_first)
    _give_origins(parsed)
    if not (parsed.games or parsed.table):
        raise Unreadable("no_games")
    return parsed


def _parse(content: str) -> Any:
    try:
        return json.loads(content, parse_float=_number)
    except RecursionError:
        raise Unreadable("too_deep") from None
    except ValueError as error:
        raise Unreadable("damaged_json", Where(getattr(error, "lineno", None))) from None


def _number(text: str) -> int | float:
    """A JSON number, as an int where it is whole: some programs write 12 as 12.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _read_json(data: Any, options: Options) -> ParsedFile:
    match data:
        case {"format": backup.FORMAT}:
            return backup.read(data)
        case {"plays": list(), "games": list(), "players": list()}:
            return bgstats.read(data, options)
    raise Unreadable("unknown_json")


def _settle_dates(parsed: ParsedFile, day_first: bool | None) -> None:
    """A date such as 13/05 settles the order for the whole file."""
    dated = [(game, game.date) for game in parsed.games if game.date]
    shown = {date.day_first is not None for _, date in dated if None in date.days}
    if day_first is None and len(shown) == 1:
        (day_first,) = shown
    for game, date in dated:
        if day_first is None and all(date.days) and date.day_first != date.month_first:
            raise DateOrderNeeded(date, game.where)
        day = date.day_first or date.month_first
        if day_first is not None:
            day = date.day_first if day_first else date.month_first
        if day is None:
            raise Unreadable("not_that_order", game.where, text=date.text)
        moment = datetime.combine(day, date.clock or _NOON)
        game.game.date_typed = timezone.is_naive(moment)
        game.game.started_at = timezone.make_aware(moment) if game.game.date_typed else moment
        if game.game.started_at > timezone.now() + timedelta(days=2):
            game.remarks.append(Remark("future", game.where, {"text": date.text}))
    for game in parsed.games:
        game.game.date_typed |= not game.dated


def _give_origins(parsed: ParsedFile) -> None:
    """Give each game an id. Two that are alike in everything are still two, in one file."""
    seen: Counter[str] = Counter()
    for game in parsed.games:
        if not game.game.origin:
            content = identity.content_of(game.game, _day(game))
            seen[content] += 1
            game.game.origin = identity.as_uuid(f"{content} {seen[content]}")


def _day(game: ParsedGame) -> str:
    return timezone.localdate(game.game.started_at).isoformat() if game.dated else ""
