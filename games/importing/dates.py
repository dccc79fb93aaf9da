"""Dates as people and spreadsheets write them. A library would guess at 03/04/2023."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

_MONTH_NAMES = (
    "january januar jänner jän",
    "february februar",
    "march märz maerz mrz",
    "april",
    "may mai",
    "june juni",
    "july juli",
    "august",
    "september sept",
    "october oktober",
    "november",
    "december dezember",
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_WEEKDAY = re.compile(r"^(?:mo|tu|we|th|fr|sa|su|di|mi|do|so)[a-z]*\.?,?\s+")
_CLOCK = re.compile(
    r"(?:^|[t\s,]+(?:at |um )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
    r"\s*(am|pm|uhr)?\s*(z|utc|[+-]\d\d(?::?\d\d)?)?$"
)
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_IN_A_TITLE = re.compile(
    r"\d{1,4}[./-]\d\d?[./-]\d{2,4}|\d\d?\.? \w{3,9}\.? \d{4}|\w{3,9} \d\d?, \d{4}"
)
YEARS = range(1900, 3000)


class WrittenDate(NamedTuple):
    text: str
    day_first: date | None
    month_first: date | None
    """The same as `day_first` unless the order is open to doubt. None if it cannot be read so."""
    clock: time | None = None

    @property
    def days(self) -> tuple[date | None, date | None]:
        return self.day_first, self.month_first


@lru_cache(maxsize=4096)
def read_date(text: str) -> WrittenDate | None:
    if len(text) > 60:
        return None
    with suppress(ValueError):
        rest, clock = _split_clock(unicodedata.normalize("NFKC", text).lower().strip())
        if _SERIAL.fullmatch(rest):
            days = float(rest.replace(",", "."))
            moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86400))
            return WrittenDate(
                text, moment.date(), moment.date(), clock or _unless_midnight(moment)
            )
        day_first, month_first = _days(_WEEKDAY.sub("", rest))
        if day_first or month_first:
            return WrittenDate(text, day_first, month_first, clock)
    return None


def date_in_title(title: str) -> WrittenDate | None:
    title = re.sub(r"(?i)export\D*\S*", "", title[:200])
    dates = [date for text in _IN_A_TITLE.findall(title) if (date := read_date(text))]
    is_a_span = len(dates) > 1 and re.search(r"\d\s*(?:–|to|bis|\s-\s)\s*\d", title)
    return dates[0] if dates and not is_a_span else None


def _unless_midnight(moment: datetime) -> time | None:
    return None if moment.time() == time.min else moment.time()


def _split_clock(text: str) -> tuple[str, time | None]:
    if not (match := _CLOCK.search(text)):
        return text, None
    hour, minute, second, half, zone = match.groups()
    hours = int(hour) % 12 + 12 * (half == "pm") if half in {"am", "pm"} else int(hour)
    offset = "+00" if zone in {"z", "utc"} else zone or ""
    clock = time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{offset}")
    # Spreadsheets and databases write a bare date with this time.
    return text[: match.start()], None if (hours, minute) == (0, "00") else clock


def _days(text: str) -> tuple[date | None, date | None]:
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", text)
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"\d+|[^\W\d_]+", text)
    numbers = [part for part in parts if part.isdigit()]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return None, None
    if months:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return (_day(year, months[0], day),) * 2
    first, second, third = numbers
    if len(first) == 4:
        return (_day(first, second, third),) * 2
    return _day(third, second, first), _day(third, first, second)


def _day(year: str, month: int | str, day: str) -> date | None:
    full_year = int(year) if len(year) != 2 else datetime.strptime(year, "%y").year
    with suppress(ValueError, OverflowError):
        return date(full_year, int(month), int(day)) if full_year in YEARS else None
    return None
