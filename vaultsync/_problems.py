"""What every stage reports to the GM."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    """One fault in one file. `line` counts from 1 at the top of the file as the GM saved it."""

    path: str
    line: int
    severity: Severity
    code: str
    cause: str
    fix: str = ""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.fix}".strip()

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity}[{self.code}] {self.message}"


class Refusal(Exception):
    """The command cannot go on. The message gives the cause and the fix."""


def suggest(word: str, known: Iterable[str]) -> str:
    """`Did you mean "Reach"?`, or nothing when no known word is close."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f'Did you mean "{by_folded[close[0]]}"?' if close else ""
