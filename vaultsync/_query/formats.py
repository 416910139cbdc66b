"""Date and duration formats: Luxon's for Dataview, and Moment's for Bases. Names are English."""

import math
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from vaultsync._query.dates import EPOCH, milliseconds
from vaultsync._query.durations import Duration

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_LUXON_TOKEN = re.compile(r"'([^']*)'?|(.)\2*", re.DOTALL)
_NUMBERS: dict[str, Callable[[datetime], int]] = {
    "y": lambda date: date.year,
    "M": lambda date: date.month,
    "L": lambda date: date.month,
    "d": lambda date: date.day,
    "H": lambda date: date.hour,
    "h": lambda date: date.hour % 12 or 12,
    "m": lambda date: date.minute,
    "s": lambda date: date.second,
    "S": lambda date: date.microsecond // 1000,
    "E": datetime.isoweekday,
    "c": datetime.isoweekday,
    "k": lambda date: date.isocalendar().year,
    "W": lambda date: date.isocalendar().week,
    "o": lambda date: date.timetuple().tm_yday,
    "q": lambda date: (date.month + 2) // 3,
    "x": milliseconds,
    "X": lambda date: milliseconds(date) // 1000,
}
_PRESETS = {
    "D": "M/d/y", "DD": "MMM d, y", "DDD": "MMMM d, y", "DDDD": "EEEE, MMMM d, y",
    "t": "h:mm a", "tt": "h:mm:ss a", "T": "HH:mm", "TT": "HH:mm:ss",
    "f": "D, t", "ff": "DD, t", "fff": "DDD 'at' t z", "ffff": "DDDD 'at' t z", "F": "D, tt", "FF": "DD, tt",
    "u": "SSS", "G": "'AD'", "GG": "'Anno Domini'",
}  # fmt: skip
_MOMENT_TOKENS = {
    "YYYY": "yyyy", "YY": "yy", "Y": "y", "DDDD": "ooo", "DDD": "o", "DD": "dd", "D": "d", "dddd": "EEEE",
    "ddd": "EEE", "A": "a", "Q": "q", "ww": "WW", "w": "W", "GGGG": "kkkk", "gggg": "kkkk", "ZZ": "ZZZ", "Z": "ZZ",
    "LLLL": "DDDD t", "LLL": "DDD t", "LL": "DDD", "LTS": "tt", "LT": "t", "L": "MM/dd/y", "ll": "DD", "l": "D",
}  # fmt: skip
_MOMENT_TOKEN = re.compile(rf"\[([^\]]*)\]|Do|{'|'.join(_MOMENT_TOKENS)}|dd?|a|([MHhmsSWExX])\2*")
_DURATION_UNITS = dict(zip("yMwdhmsS", Duration._fields, strict=True))
_READABLE = {
    "y": "%Y",
    "yy": "%y",
    "MMM": "%b",
    "MMMM": "%B",
    "M": "%m",
    "d": "%d",
    "EEE": "%a",
    "EEEE": "%A",
}
_READABLE |= {"H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p", "Z": "%z", "o": "%j"}


def luxon_format(date: datetime, pattern: str) -> str:
    return _LUXON_TOKEN.sub(lambda token: _piece(date, token[0]) if token[2] else token[1], pattern)


def _piece(date: datetime, token: str) -> str:
    letter, width = token[0], len(token)
    if token in _PRESETS:
        return luxon_format(date, _PRESETS[token])
    if letter in "MLEc" and width > 2:
        name = MONTHS[date.month - 1] if letter in "ML" else WEEKDAYS[date.weekday()]
        return name[: {3: 3, 4: None}.get(width, 1)]
    if letter in _NUMBERS:
        return f"{_NUMBERS[letter](date) % 100:02}" if token in ("yy", "kk") else f"{_NUMBERS[letter](date):0{width}}"
    if letter == "Z":
        offset = f"{date:%z}"
        return {1: f"{int(offset[:3]):+}", 2: f"{offset[:3]}:{offset[3:]}", 3: offset}.get(width, str(date.tzname()))
    return {"a": "AM" if date.hour < 12 else "PM", "z": str(date.tzname())}.get(token, token)


def moment_format(date: datetime, pattern: str) -> str:
    ordinal = "th" if date.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(date.day % 10, "th")
    own = {"Do": f"{date.day}{ordinal}", "a": _piece(date, "a").lower()}
    own |= {"d": str(date.isoweekday() % 7), "dd": WEEKDAYS[date.weekday()][:2]}

    def piece(token: re.Match[str]) -> str:
        if token[1] is not None:
            return token[1]
        return own.get(token[0]) or luxon_format(date, _MOMENT_TOKENS.get(token[0], token[0]))

    return _MOMENT_TOKEN.sub(piece, pattern)


def read_formatted(text: str, pattern: str) -> datetime:
    """Raises ValueError."""
    if pattern in ("x", "X"):
        return EPOCH + timedelta(milliseconds=int(text) * (1 if pattern == "x" else 1000))

    def directive(token: re.Match[str]) -> str:
        name = token[0].replace("L", "M").replace("c", "E")
        known = token[2] and (_READABLE.get(name) or _READABLE.get(name[0]))
        return known or (token[0] if token[2] else token[1]).replace("%", "%%")

    date = datetime.strptime(text, _LUXON_TOKEN.sub(directive, pattern))
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def duration_format(duration: Duration, pattern: str) -> str:
    letters = {token[2] for token in _LUXON_TOKEN.finditer(pattern)}
    amounts, left = {}, duration
    for letter, unit in _DURATION_UNITS.items():
        if letter in letters:
            amounts[letter] = math.trunc(round(left.total(unit), 9))
            left = Duration(**{unit: left.total(unit) - amounts[letter]})

    def piece(token: re.Match[str]) -> str:
        return f"{amounts[token[2]]:0{len(token[0])}}" if token[2] in amounts else token[0] if token[2] else token[1]

    return _LUXON_TOKEN.sub(piece, pattern)
