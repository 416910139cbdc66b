from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from vaultsync._syntax.draft import draft_of
from vaultsync._syntax.renderer import lines_of

_MARKED_IN_PLACE = ("list_item_open", "tr_open")


def secret_marks_plugin(md: MarkdownIt) -> None:
    """For the GM's edition: marks the blocks that players do not get."""
    md.core.ruler.push("secret_marks", _mark)


def _mark(state: StateCore) -> None:
    secret = draft_of(state.env).secret_lines
    if not secret:
        return
    source = state.src.split("\n")
    marked: list[Token] = []
    open_level: int | None = None
    for token in state.tokens:
        if open_level is None and token.map and token.type != "inline":
            written = [line for line in range(*lines_of(token)) if source[line].strip("> \t")]
            is_leaf = token.type == "paragraph_open" or token.nesting == 0
            if written and (any if is_leaf else all)(line in secret for line in written):
                open_level = token.level
                in_place = token.type in _MARKED_IN_PLACE
                if in_place:
                    token.attrJoin("class", "vs-secret")
                else:
                    marked.append(Token("secret_open", "div", 1, attrs={"class": "vs-secret"}))
        marked.append(token)
        if token.level == open_level and token.nesting != 1:
            open_level = None
            if not in_place:
                marked.append(Token("secret_close", "div", -1))
    state.tokens = marked
