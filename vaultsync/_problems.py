"""What every stage reports to the GM."""

from dataclasses import dataclass
from typing import Literal

from vaultsync.rules._errors import suggest

__all__ = ["Problem", "Refusal", "Severity", "suggest"]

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
