"""Names in a formula: a note's properties, or the inputs of a GM's own roll."""

import re
from collections.abc import Mapping

from vaultsync.rules._dice.reading import MAX_FORMULA_LENGTH, MAX_NESTING
from vaultsync.rules._errors import RulesError, suggest

# A word that touches the end of a die or a bracket is a modifier, as in `(pool)d6` or `d6!i`.
_WORD = re.compile(r"(?<![\w)}\]%])(?<![^=]!)[^\W\d]\w*")
_DIE = re.compile(r"[dw](?:[0-9]|f(?:$|[^a-z]|k[hl0-9]|d[hl]|[rsu]i?(?![a-z]))|$)", re.IGNORECASE)
_MODIFIER = re.compile(r"(?:k[hl]?|d[hl]|r)[0-9]*|ri|s[ad]?|u", re.IGNORECASE)


def starts_with_die(word: str) -> bool:
    return bool(_DIE.match(word))


def names_in(formula: str) -> list[str]:
    return [word for word in _WORD.findall(formula.partition("|")[0]) if not starts_with_die(word)]


def substitute(formula: str, properties: Mapping[str, object]) -> str:
    """Put each property's number or formula in place of its name. Case is ignored, and `_` is a space."""
    by_name = {re.sub(r"[\s-]+", "_", key.strip()).casefold(): value for key, value in properties.items()}

    def expand(text: str, through: tuple[str, ...]) -> str:
        def replace(match: re.Match[str]) -> str:
            word, name = match[0], match[0].casefold()
            if starts_with_die(word) or (name not in by_name and _MODIFIER.fullmatch(word)):
                return word
            if name not in by_name:
                fix = suggest(word, by_name) or "Give it a value, or take it out."
                raise RulesError(f'The formula uses "{word}", which has no value.', fix)
            if name in through or len(through) > MAX_NESTING:
                raise RulesError(f'"{word}" is defined by itself, or through too many other names.')
            value = by_name[name]
            if isinstance(value, bool) or not isinstance(value, int | float | str):
                raise RulesError(f'"{word}" is neither a number nor a formula.')
            inner = expand(str(value).strip(), (*through, name))
            return inner if inner.isdecimal() else f"({inner})"

        expanded = _WORD.sub(replace, text)
        if len(expanded) > MAX_FORMULA_LENGTH:
            raise RulesError(f"With its names filled in, the formula is over {MAX_FORMULA_LENGTH} characters.")
        return expanded

    arithmetic, pipe, flags = formula.partition("|")
    return expand(arithmetic, ()) + pipe + flags
