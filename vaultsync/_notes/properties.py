"""The properties that Obsidian itself gives a meaning, in the forms that people type."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_LINK_TARGET = re.compile(r"\[\[([^\[\]|#]+)[^\[\]]*\]\]")


def texts_in(value: Any) -> Iterator[str]:
    """Every text in a property's value, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for entry in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(entry)


def _under(properties: Mapping[str, Any], *names: str) -> list[Any]:
    return [value for key, value in properties.items() if key.strip().casefold() in names]


def tags_in(properties: Mapping[str, Any]) -> tuple[str, ...]:
    texts = texts_in(_under(properties, "tags", "tag"))
    words = (word.lstrip("#") for text in texts for word in re.split(r"[,\s]+", text))
    return tuple(filter(None, words))


def aliases_in(properties: Mapping[str, Any]) -> tuple[str, ...]:
    values = _under(properties, "aliases", "alias")
    names = texts_in([value.split(",") if isinstance(value, str) else value for value in values])
    return tuple(filter(None, map(str.strip, names)))


def links_in(properties: Mapping[str, Any]) -> Iterator[str]:
    for text in texts_in(properties):
        if link := _LINK_TARGET.fullmatch(text.strip()):
            yield link[1].strip()
