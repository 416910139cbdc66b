"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Audience(StrEnum):
    PLAYERS = "players"
    GM = "gm"


VaultArgument = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, metavar="VAULT", help="The vault's folder.")
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
AudienceOption = Annotated[Audience, typer.Option(help="gm keeps the secrets, visibly marked.")]
