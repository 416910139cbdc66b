"""A page's table of contents, read from its finished HTML so that headings from scripts count too."""

import re
from dataclasses import dataclass
from html import unescape

from vaultsync._syntax.slugs import UniqueSlugs

_HEADING = re.compile(r'<h([1-4])(?: id="([^"]*)")?>(.*?)</h\1>', re.DOTALL)
_ID = re.compile(r' id="([^"]*)"')
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class Section:
    level: int
    id: str
    title: str


def plain_text(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", html)).split())


def with_contents(html: str) -> tuple[str, tuple[Section, ...]]:
    """The HTML with an id on each of its own headings, and those headings."""
    ids = UniqueSlugs(frozenset(_ID.findall(html)))
    sections = []

    def record(heading: re.Match[str]) -> str:
        title = plain_text(heading[3])
        sections.append(section := Section(int(heading[1]), heading[2] or ids.take(title), title))
        return f'<h{section.level} id="{section.id}">{heading[3]}</h{section.level}>'

    return _HEADING.sub(record, html), tuple(section for section in sections if section.title)
