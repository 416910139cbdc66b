"""The output folder. A site is written beside it and swapped in whole, or not at all."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from vaultsync._notes.scan import SITE_MARKER
from vaultsync._problems import Refusal

PLAYERS_FOLDER = "public"
GM_FOLDER = "public-gm"

# A file manager leaves these in a folder that looks empty.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def audience_of(folder: Path) -> str | None:
    """Whose site a folder holds, if it holds one of ours."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(json.loads((folder / SITE_MARKER).read_bytes())["audience"])
    return None


def check_output(folder: Path, vault: Path, audience: str) -> None:
    if folder == vault or folder in vault.parents:
        raise Refusal(f"{folder} holds the vault, and a build empties its output folder. Choose another with -o.")
    if folder.exists() and not audience_of(folder):
        if not folder.is_dir():
            raise Refusal(f"{folder} is a file. Choose a folder for the site.")
        if any(child.name not in _LITTER | {".git"} for child in folder.iterdir()):
            raise Refusal(f"{folder} holds files that vaultsync did not make. Choose a new or empty folder.")
    is_players = folder.name.lower() == PLAYERS_FOLDER or "players" in map(audience_of, (folder, *folder.parents))
    if audience == "gm" and is_players:
        raise Refusal(f"{folder} is for the players' site, and the GM's edition holds secrets. Use -o {GM_FOLDER}.")


@contextmanager
def staged(folder: Path, audience: str) -> Iterator[Path]:
    """A new folder that becomes `folder` if the block succeeds. Its dot name keeps it out of any vault."""
    previous = folder.with_name(f".{folder.name}.previous")
    prefix = f".{folder.name}.building-"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        _recover(folder, previous, prefix)
        workshop = Path(mkdtemp(prefix=prefix, dir=folder.parent))
        try:
            # A temporary folder is closed to other users, and a web server may be one.
            stage = workshop / "site"
            stage.mkdir()
            (stage / SITE_MARKER).write_text(json.dumps({"format": 1, "audience": audience}), encoding="utf-8")
            yield stage
            _swap(stage, folder, previous)
        finally:
            shutil.rmtree(workshop, ignore_errors=True)
    except OSError as error:
        fix = "Free some space, close what is using the folder, or choose another."
        raise Refusal(f"The site cannot be written to {folder}: {error.strerror or error}. {fix}") from None


def _recover(folder: Path, previous: Path, prefix: str) -> None:
    """Clears up after a build that was killed."""
    if previous.exists() and not folder.exists():
        previous.rename(folder)
    elif previous.exists():
        _retire(previous, folder)
    for sibling in folder.parent.iterdir():
        if sibling.name.startswith(prefix):
            shutil.rmtree(sibling, ignore_errors=True)


def _swap(stage: Path, folder: Path, previous: Path) -> None:
    if not folder.exists():
        stage.rename(folder)
        return
    folder.rename(previous)
    try:
        stage.rename(folder)
    except BaseException:
        previous.rename(folder)
        raise
    _retire(previous, folder)


def _retire(previous: Path, folder: Path) -> None:
    """What a GM added for the host, such as `.git` or `CNAME`, moves to the new site."""
    for child in previous.iterdir():
        if (child.name.startswith(".") or child.name == "CNAME") and not os.path.lexists(folder / child.name):
            child.rename(folder / child.name)
    shutil.rmtree(previous)
