import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from vaultsync._syntax.document import Heading
from vaultsync._syntax.draft import draft_of
from vaultsync._syntax.renderer import lines_of
from vaultsync._syntax.slugs import UniqueSlugs

# The targets of labelled links stay out of an id, since they may name private notes.
_UNSEEN = re.compile(r"!\[\[[^\[\]]*\]\]|\[\[[^\[\]|]*\||\]\([^()]*\)|\]\[[^\[\]]*\]|<[^<>]*>|!\[[^\[\]]*")


def headings_plugin(md: MarkdownIt) -> None:
    """Gives each heading an id, and records the lines of its section."""
    md.core.ruler.before("inline", "headings", _record_headings)


def visible_text(source: str) -> str:
    """Roughly what a reader sees of one line of Markdown."""
    return _UNSEEN.sub(" ", source)


def sections(tokens: Sequence[Token], line_count: int) -> Iterator[tuple[Token, str, int]]:
    """Each heading in order, with its text and the line where its section ends.

    That is at the next heading of its rank or higher in the same holder, or with the holder.
    """
    found: list[tuple[Token, str]] = []
    ends: dict[int, int] = {}
    holders: list[tuple[int, list[int]]] = [(line_count, [])]
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            limit, running = holders[-1]
            while running and found[running[-1]][0].tag >= token.tag:
                ends[running.pop()] = lines_of(token)[0]
            ends[len(found)] = limit
            running.append(len(found))
            found.append((token, tokens[index + 1].content))
        elif token.type in ("blockquote_open", "list_item_open", "footnote_reference_open"):
            holders.append((lines_of(token)[1], []))
        elif token.type in ("blockquote_close", "list_item_close", "footnote_reference_close"):
            holders.pop()
    return ((token, text, ends[number]) for number, (token, text) in enumerate(found))


def _record_headings(state: StateCore) -> None:
    draft, ids = draft_of(state.env), UniqueSlugs()
    for token, text, end in sections(state.tokens, state.src.count("\n") + 1):
        heading = Heading(
            lines_of(token)[0], end, int(token.tag[1]), text, ids.take(visible_text(text)), token.level > 0
        )
        draft.headings.append(heading)
        if heading.nested:
            token.attrSet("class", "vs-nested")
        if draft.anchors:
            token.attrSet("id", heading.id)
