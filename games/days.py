"""Days and evenings, which are those of the current time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

EARLIEST_DAY = date(1900, 1, 1)
LATEST_DAY = date(2999, 12, 31)
NIGHT_ENDS = timedelta(hours=6)


def moment(day: date, clock: time = time.min) -> datetime:
    return datetime.combine(day, clock, timezone.get_current_timezone())


def evening_of(at: datetime | None = None) -> date:
    """The day of the evening that a moment is in, or now. It lasts until six in the morning."""
    return (timezone.localtime(at) - NIGHT_ENDS).date()


def start_of_evening(day: date) -> datetime:
    return moment(day) + NIGHT_ENDS


def evening_began() -> datetime:
    """The start of what a table calls tonight."""
    return start_of_evening(evening_of())
