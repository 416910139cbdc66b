"""Syncing and restoring one page's text. Every character outside a region stays as it was."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

from vaultsync._audience.comments import CLOSERS, find_comments
from vaultsync._notes.frontmatter import read_frontmatter
from vaultsync._notes.region import DamagedRegion, find_regions, write_region
from vaultsync._syntax.parser import parse_blocks
from vaultsync._syntax.renderer import lines_of
from vaultsync._syntax.rules.admonitions import is_closed
from vaultsync._syntax.rules.code import language_of

_LINE_END = re.compile(r"\r\n|\r|\n")
_BOM = "\ufeff"


class Script(NamedTuple):
    language: str
    source: str
    line: int  # from 1, in the restored text
    start: int
    end: int
    prefix: str = ""
    is_closed: bool = True


def restored(text: str) -> str:
    """Raises DamagedRegion."""
    return _undone(text)[0]


def _undone(text: str) -> tuple[str, list[Script]]:
    """The restored text, and the lists that stand in it in place of nothing."""
    original, position, lists = "", 0, []
    for region in find_regions(text):
        if region.edited:
            raise DamagedRegion(region.line, "The synced list was edited by hand.")
        original += text[position : region.start] + region.kept
        lists += [Script("", "", region.line, len(original), len(original))] * (not region.kept)
        position = region.end
    return original + text[position:], lists


def synced(text: str, languages: Collection[str], output_of: Callable[[Script], str]) -> str:
    """A page with no body has one script, whose language is empty. Raises DamagedRegion."""
    original, lists = _undone(text)
    newline = found[0] if (found := _LINE_END.search(original)) else "\n"
    scripts = [script for script in _scripts(original, languages) if script.language or not lists]
    pieces: list[str] = []
    position = 0
    for script in sorted(scripts + lists, key=lambda script: script.start):
        markdown, kept = _LINE_END.sub("\n", output_of(script)), original[script.start : script.end]
        pieces += original[position : script.start], write_region(kept, markdown, newline, script.prefix)
        position = script.end
    return "".join(pieces) + original[position:]


def _scripts(text: str, languages: Collection[str]) -> Iterator[Script]:
    ends = list(_LINE_END.finditer(text))
    starts = [int(text.startswith(_BOM)), *(end.end() for end in ends)]
    stops = [*(end.start() for end in ends), len(text)]
    plain = _LINE_END.sub("\n", text.removeprefix(_BOM))
    front = read_frontmatter(plain).text
    above, body = front.count("\n"), plain[len(front) :]
    if not body.strip():
        # A region starts a line, and a line break added here could not be taken back.
        if "" in languages and (not front or front.endswith("\n")):
            yield Script("", "", above + 1, starts[above], starts[above])
        return
    offsets = [0, *accumulate(len(line) + 1 for line in body.split("\n"))]
    comments, _ = find_comments(body, tuple(CLOSERS))
    for token in parse_blocks(body):
        if token.type == "fence" and language_of(token) and language_of(token) in languages:
            line, end = lines_of(token)
            if not any(comment.start <= offsets[line] < comment.end for comment in comments):
                start, stop = starts[above + line], stops[above + end - 1]
                prefix = re.sub(r"[^>\s]", " ", text[start:stop].partition(token.markup)[0])
                closed = is_closed(end - line, token.content)
                yield Script(language_of(token), token.content, above + line + 1, start, stop, prefix, closed)
