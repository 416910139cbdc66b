import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from vaultsync._syntax.lines import push_nested

_HIGHLIGHT = re.compile(r"==(?![\s=])((?:`[^`]*`|[^=]|=(?!=))++)==")


def highlights_plugin(md: MarkdownIt) -> None:
    """`==highlight==`."""
    md.inline.ruler.before("emphasis", "highlight", _highlight)


def _highlight(state: StateInline, silent: bool) -> bool:
    found = None if silent else _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    state.push("mark_open", "mark", 1)
    push_nested(state, found[1])
    state.push("mark_close", "mark", -1)
    state.pos = found.end()
    return True
