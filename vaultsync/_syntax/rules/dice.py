import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from vaultsync._syntax.document import ProseDice, TableDie
from vaultsync._syntax.draft import Draft
from vaultsync._syntax.renderer import draw_with, lines_of

_HINT = re.compile(r"[dDW][1-9%]")
_DIE = r"(?:[1-9]\d{0,2}[dDW](?:[1-9]\d{0,2}|%)|[dDW](?:100|20|12|10|4|6|8|%))(?:k[hl]?\d{1,2})?"
_DICE = re.compile(rf"(?<![\w/#@-])({_DIE}(?: ?[+−-] ?(?:{_DIE}|\d{{1,3}}(?![\w%]|[.,]\d))){{0,8}})(?!\w|[.,/]\d)")


def dice_plugin(md: MarkdownIt) -> None:
    """Dice in prose, such as `2d6 + 1`, `d20` or the German `2W6`, and the die that heads a table."""
    draw_with(md, "text", _text)
    draw_with(md, "table_die", lambda token, draft: draft.slot(TableDie(lines_of(token)[0], token.content)))


def _text(token: Token, draft: Draft) -> str:
    if draft.in_link or not _HINT.search(token.content):
        return escapeHtml(token.content)
    pieces = enumerate(_DICE.split(token.content))
    return "".join(draft.slot(ProseDice(draft.line, text)) if i % 2 else escapeHtml(text) for i, text in pieces)
