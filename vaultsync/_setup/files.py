"""Writes a file only where there is none."""

from pathlib import Path

from vaultsync._problems import Refusal


def create(file: Path, text: str) -> bool:
    """False if the file was there already."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8", newline="\n") as new:
            new.write(text)
    except OSError as error:
        if isinstance(error, FileExistsError) and file.parent.is_dir():
            return False
        raise Refusal(f"{file} cannot be written: {error.strerror}.") from None
    return True
