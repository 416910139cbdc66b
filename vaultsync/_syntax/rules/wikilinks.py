import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from vaultsync._syntax.document import Embed, Link
from vaultsync._syntax.draft import Draft
from vaultsync._syntax.renderer import draw_with

# One pair of single brackets may stand inside, as in [[Sword [broken]]].
_WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])++)\]\]")
_NOTE_EMBED = re.compile(r"!\[\[[^\[\]|#.]*(?:\.md|\.base)?[|#\]]")


def wikilinks_plugin(md: MarkdownIt) -> None:
    """`[[Note#Heading|label]]` and `![[Note#^block]]`."""
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.core.ruler.before("inline", "embed_paragraphs", _make_room_for_embeds)
    draw_with(md, "wikilink", _draw)


def split_wikilink(inner: str) -> tuple[str, str, str]:
    """The target, anchor and label of what stands between the brackets."""
    address, _, label = inner.replace("\\|", "|").partition("|")
    target, _, anchor = address.partition("#")
    return target.strip(), anchor.strip(), label.strip()


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    # While markdown-it looks for the end of a [label], a wikilink would count as a nested link.
    if not found or (silent and not found[1]):
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.markup, token.content = found[1], found[2]
    state.pos = found.end()
    return True


def _draw(token: Token, draft: Draft) -> str:
    target, anchor, label = split_wikilink(token.content)
    if token.markup:
        return draft.slot(Embed(draft.line, target, anchor, label))
    shown = escape(label or " > ".join(filter(None, (target.rpartition("/")[2], *anchor.split("#")))))
    return shown if draft.in_link else draft.slot(Link(draft.line, target, anchor, (shown,)))


def _make_room_for_embeds(state: StateCore) -> None:
    """An embedded note is made of blocks, which a <p> cannot hold."""
    if "![[" not in state.src:
        return
    for index, token in enumerate(state.tokens):
        if token.type == "paragraph_open" and _NOTE_EMBED.search(state.tokens[index + 1].content):
            token.tag = state.tokens[index + 2].tag = "div"
            token.attrJoin("class", "vs-paragraph")
