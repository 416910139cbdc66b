"""Durations and date arithmetic as Luxon does them, where a month is four weeks and also thirty days."""

import calendar
import math
import re
from datetime import datetime, timedelta
from typing import NamedTuple

_DAY = 86_400_000
_MILLISECONDS = (365 * _DAY, 30 * _DAY, 7 * _DAY, _DAY, 3_600_000, 60_000, 1000, 1)
_OF_THE_NEXT = (12, 4, 7, 24, 60, 60, 1000)
_UNEVEN = {(0, 1): 12, (0, 2): 52, (1, 2): 4}
_NAMES = (
    "years?|yrs?",
    "months?|mos?",
    "weeks?|wks?|w",
    "days?|d",
    "hours?|hrs?|h",
    "minutes?|mins?|m",
    "seconds?|secs?|s",
)
_PART = re.compile(rf"(-?[0-9]{{1,15}}(?:\.[0-9]+)?)\s*(?:{'|'.join(f'({name})' for name in _NAMES)})")
_BARE_PART = rf"-?[0-9]{{1,15}}(?:\.[0-9]+)?\s*(?:{'|'.join(_NAMES)})"
DURATION = re.compile(rf"{_BARE_PART}(?:\s*(?:,\s*)?{_BARE_PART})*")


class Duration(NamedTuple):
    years: float = 0
    months: float = 0
    weeks: float = 0
    days: float = 0
    hours: float = 0
    minutes: float = 0
    seconds: float = 0
    milliseconds: float = 0

    def plus(self, other: "Duration") -> "Duration":
        return Duration(*map(sum, zip(self, other, strict=True)))

    def times(self, factor: float) -> "Duration":
        if not math.isfinite(factor * self.total("milliseconds")):
            raise OverflowError("duration")
        return Duration(*(amount * factor for amount in self))

    def total(self, unit: str) -> float:
        to = self._fields.index(unit)
        return sum(amount * _ratio(at, to) if at <= to else amount / _ratio(to, at) for at, amount in enumerate(self))

    def normal(self) -> "Duration":
        amounts, sign = list(self), -1 if self.total("milliseconds") < 0 else 1
        for at, ratio in enumerate(_OF_THE_NEXT):
            whole = math.trunc(amounts[at])
            amounts[at], amounts[at + 1] = whole, amounts[at + 1] + round((amounts[at] - whole) * ratio, 6)
        for at, ratio in reversed(list(enumerate(_OF_THE_NEXT))):
            carried = math.floor(amounts[at + 1] * sign / ratio) * sign
            amounts[at], amounts[at + 1] = amounts[at] + carried, amounts[at + 1] - carried * ratio
        return Duration(*amounts)

    def __str__(self) -> str:
        parts = ((amount, unit) for amount, unit in zip(self.normal(), self._fields, strict=True) if amount)
        return ", ".join(
            f"{f'{n:,.3f}'.rstrip('0').rstrip('.')} {unit[: -1 if abs(n) == 1 else None]}" for n, unit in parts
        )


def _ratio(larger: int, smaller: int) -> float:
    return _UNEVEN.get((larger, smaller)) or _MILLISECONDS[larger] / _MILLISECONDS[smaller]


def read_duration(text: str) -> Duration | None:
    if not DURATION.fullmatch(text):
        return None
    amounts = [0.0] * len(Duration._fields)
    for part in _PART.finditer(text):
        amounts[(part.lastindex or 2) - 2] += float(part[1])
    return Duration(*amounts)


def shifted(date: datetime, by: Duration) -> datetime:
    """Whole months move the calendar, and stop at a month's last day."""
    year, month = divmod(date.year * 12 + date.month - 1 + math.trunc(by.years) * 12 + math.trunc(by.months), 12)
    moved = date.replace(year, month + 1, min(date.day, calendar.monthrange(year, month + 1)[1]))
    rest = by._replace(years=math.modf(by.years)[0], months=math.modf(by.months)[0])
    return moved + timedelta(milliseconds=rest.total("milliseconds"))


def between(later: datetime, earlier: datetime) -> Duration:
    if later < earlier:
        return between(earlier, later).times(-1)
    months = (later.year - earlier.year) * 12 + later.month - earlier.month
    months -= shifted(earlier, Duration(months=months)) > later
    rest = later - shifted(earlier, Duration(months=months))
    return Duration(months=months, milliseconds=rest / timedelta(milliseconds=1)).normal()
