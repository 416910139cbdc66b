"""Helpers for rules, under plainer names than markdown-it's."""

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline


def text_at(state: StateBlock, line: int) -> str:
    """A line without its indent or the marks of the quotes that hold it."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def push_inline(state: StateBlock, text: str, line: int) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = text, [line, line + 1], []


def push_nested(state: StateInline, text: str) -> None:
    """Parses part of a line as a text of its own, so that no rule reads past its end."""
    nested = state.md.inline.parse(text, state.md, state.env, [])
    state.tokens += nested
    state.tokens_meta += [None] * len(nested)
