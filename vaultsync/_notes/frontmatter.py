"""Splits a note into its properties and its body."""

import re
from dataclasses import dataclass, field
from typing import Any

from frontmatter.default_handlers import YAMLHandler

from vaultsync._notes.yaml12 import Lines, YamlError, load_yaml

# python-frontmatter's own fence swallows the blank lines after it, which would shift line numbers.
_HANDLER = YAMLHandler(fm_boundary=re.compile(r"^-{3,}[ \t]*(?:\n|\Z)", re.MULTILINE))
_PROPERTY = re.compile(r"^[\w\"' -]+:", re.MULTILINE)


@dataclass(frozen=True)
class Frontmatter:
    text: str = ""  # fences included
    properties: dict[str, Any] = field(default_factory=dict)
    lines: Lines = field(default_factory=dict)  # from 1 at the top of the file
    fault: YamlError | None = None  # its line also counts from 1 at the top of the file
    closed: bool = True


def read_frontmatter(text: str) -> Frontmatter:
    """Blank lines above the fence are forgiven, so that a privacy flag under them still counts."""
    trimmed = text.lstrip()
    if not _HANDLER.detect(trimmed):
        return Frontmatter()
    fence_line = text.count("\n", 0, len(text) - len(trimmed)) + 1
    try:
        source, body = _HANDLER.split(trimmed)
    except ValueError:
        source, body = trimmed, None
    if fence_line > 1 and not _PROPERTY.search(source):
        return Frontmatter()
    if body is None:
        return Frontmatter(text, fault=YamlError(fence_line, "the closing --- is missing"), closed=False)
    whole = text[: len(text) - len(body)]
    try:
        value, lines = load_yaml(source)
    except YamlError as error:
        return Frontmatter(whole, fault=YamlError(fence_line + 1 + error.line, error.cause))
    if not isinstance(value, dict | None):
        return Frontmatter(whole, fault=YamlError(fence_line + 1, "it is not a list of names and values"))
    return Frontmatter(whole, value or {}, {path: fence_line + 1 + line for path, line in lines.items()})


def write_frontmatter(properties: dict[str, Any]) -> str:
    return f"---\n{_HANDLER.export(properties, sort_keys=False, width=10_000)}\n---\n" if properties else ""
