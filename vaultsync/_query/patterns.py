"""JavaScript's regular expressions, with a deadline."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import prod

import regex

from vaultsync._query.limits import MAX_REGEX_SECONDS, RowError, check_size, past_limit

_MAX_REPEATS = 100_000
_FLAGS = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
_REFERENCE = re.compile(r"\$(?:([0-9]{1,2})|<(\w+)>|([$&`']))")


@lru_cache(maxsize=256)
def _compile(pattern: str, flags: str) -> regex.Pattern[str]:
    # Counted repeats are unrolled as they are compiled, before any deadline applies.
    if prod(int(count) or 1 for count in re.findall(r"\{([0-9]{1,20})", pattern)) > _MAX_REPEATS:
        raise past_limit("repeats in a pattern", _MAX_REPEATS)
    source = re.sub(r"\\k<(\w+)>", r"(?P=\1)", pattern.replace("[^]", r"[\s\S]"))
    options = sum(_FLAGS.get(flag, 0) for flag in set(flags)) | (0 if "u" in flags else regex.ASCII)
    try:
        return regex.compile(source, options)
    except regex.error as error:
        raise RowError(f'"{pattern}" is not a regular expression: {error}.') from None


def matches(pattern: str, text: str, flags: str = "") -> Iterator[regex.Match[str]]:
    try:
        yield from _compile(pattern, flags).finditer(text, timeout=MAX_REGEX_SECONDS)
    except TimeoutError:
        raise past_limit("second for a regular expression", int(MAX_REGEX_SECONDS)) from None


def test(pattern: str, text: str, flags: str = "") -> bool:
    return any(matches(pattern, text, flags))


def replace(text: str, pattern: str, replacement: str, flags: str = "g") -> str:
    pieces: list[str] = []
    position, size = 0, 0
    for found in matches(pattern, text, flags):
        pieces += text[position : found.start()], _expand(replacement, found)
        position, size = found.end(), size + len(pieces[-1])
        check_size(size)
        if "g" not in flags:
            break
    return "".join(pieces) + text[position:]


def _expand(replacement: str, found: regex.Match[str]) -> str:
    def value(reference: re.Match[str]) -> str:
        if reference[1]:
            return (found[int(reference[1])] or "") if 0 < int(reference[1]) <= len(found.groups()) else reference[0]
        if reference[2]:
            return found.groupdict().get(reference[2]) or ""
        around = {"`": slice(found.start()), "'": slice(found.end(), None), "&": slice(*found.span())}
        return found.string[around[reference[3]]] if reference[3] in around else "$"

    return _REFERENCE.sub(value, replacement)


def split(text: str, pattern: str, flags: str = "") -> list[str]:
    pieces: list[str] = []
    position = 0
    for found in matches(pattern, text, flags):
        if found.end() > position and found.start() < len(text):
            pieces += text[position : found.start()], *(group or "" for group in found.groups())
            position = found.end()
    return [*pieces, text[position:]]
