"""Reading dates. One with no zone is in UTC, so a build gives the same site anywhere."""

import re
from datetime import UTC, datetime, timedelta, timezone

from vaultsync._query.durations import Duration, shifted

DATE = re.compile(
    r"([0-9]{4})-([0-9]{2})(?:-([0-9]{2})(?:T([0-9]{2})(?::([0-9]{2})(?::([0-9]{2})(?:\.([0-9]{3}))?"
    r"(?:Z|([+-])([0-9]{1,2})(?::([0-9]{2}))?)?)?)?)?)?"
)
SHORTHAND = re.compile(r"now|today|yesterday|tomorrow|(?:[se]o|start-of-|end-of-)(week|month|year|[wmy])")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_date(text: str) -> datetime | None:
    """A day past its month's end runs over into the next, as in Dataview."""
    found = DATE.fullmatch(text)
    if not found:
        return None
    year, month, day, hours, minutes, seconds, milliseconds = (int(part or 0) for part in found.groups()[:7])
    offset = timedelta(hours=int(found[9] or 0), minutes=int(found[10] or 0)) * (-1 if found[8] == "-" else 1)
    try:
        start = datetime(year, month, 1, tzinfo=timezone(offset))
        return start + timedelta(day - 1 if found[3] else 0, seconds, 0, milliseconds, minutes, hours)
    except (ValueError, OverflowError):
        return None


def read_relative_date(text: str, now: datetime) -> datetime | None:
    found = SHORTHAND.fullmatch(text)
    if not found:
        return read_date(text)
    if not found[1]:
        return now if text == "now" else midnight(now) + timedelta(("yesterday", "today", "tomorrow").index(text) - 1)
    unit = {"w": "week", "m": "month", "y": "year"}[found[1][0]]
    start = start_of(now, unit)
    return shifted(start, Duration(milliseconds=-1, **{f"{unit}s": 1})) if text[0] == "e" else start


def start_of(date: datetime, unit: str) -> datetime:
    days = {"week": date.weekday(), "month": date.day - 1, "year": date.timetuple().tm_yday - 1}
    return midnight(date) - timedelta(days.get(unit, 0))


def midnight(date: datetime) -> datetime:
    return date.replace(hour=0, minute=0, second=0, microsecond=0)


def date_in_name(name: str) -> datetime | None:
    found = re.search("([0-9]{4})-([0-9]{2})-([0-9]{2})", name) or re.search("([0-9]{4})([0-9]{2})([0-9]{2})", name)
    return read_date("-".join(found.groups())) if found else None


def milliseconds(date: datetime) -> int:
    return (date - EPOCH) // timedelta(milliseconds=1)
