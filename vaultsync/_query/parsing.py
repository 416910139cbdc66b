"""What the two grammars share: the tree that they give, and how a mistake is told."""

from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from vaultsync._query.limits import MAX_QUERY_LENGTH, QueryError, past_limit

MAX_QUERY_DEPTH = 100

Node = tuple[Any, ...]
"""A rule's name, and then its parts. Being plain tuples, nodes can be keys."""


@cache
def _parser(grammar: Path, starts: tuple[str, ...]) -> Lark:
    return Lark(grammar.read_text("utf-8"), parser="lalr", start=list(starts), propagate_positions=True)


def parse(text: str, grammar: Path, starts: tuple[str, ...], start: str) -> Node:
    if len(text) > MAX_QUERY_LENGTH:
        raise past_limit("characters", MAX_QUERY_LENGTH)

    def node(tree: Tree[Token] | Token | None, depth: int) -> Any:
        if not isinstance(tree, Tree):
            return None if tree is None else str(tree)
        if depth > MAX_QUERY_DEPTH:
            raise past_limit("levels of nesting", MAX_QUERY_DEPTH)
        parts = [node(child, depth + 1) for child in tree.children]
        if tree.data == "as_written":
            parts.append(" ".join(line.strip() for line in text[tree.meta.start_pos : tree.meta.end_pos].split("\n")))
        return (str(tree.data), *parts)

    try:
        whole: Node = node(_parser(grammar, starts).parse(text, start), 0)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise QueryError("This query stops short.", "Finish its last line.", text.strip().count("\n")) from None
        rest = text[error.pos_in_stream or 0 :].partition("\n")[0][:40]
        fix = "Check the spelling, commas and quotes there."
        raise QueryError(f'This query cannot be read from "{rest}" on.', fix, max(error.line - 1, 0)) from None
    return whole
