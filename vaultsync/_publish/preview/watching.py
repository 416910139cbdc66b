"""Keeps a preview in step with the vault."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from watchfiles import Change, watch

from vaultsync._notes.obsidian import OBSIDIAN_FILES
from vaultsync._problems import Refusal
from vaultsync._project.digest import digest, tally
from vaultsync._publish.output import audience_of
from vaultsync._publish.preview.state import Preview
from vaultsync._settings import SETTINGS_FILE

_QUIET_MILLISECONDS = 10
_LONGEST_BURST_MILLISECONDS = 500
# Settings caught half-written could lack their [private] section.
_SETTINGS_SETTLE_SECONDS = 0.3
# Browsers are redrawing, and the terminal can wait for them.
_REPORT_DELAY_SECONDS = 0.25


def follow_changes(preview: Preview, tell: Callable[[Iterable[str]], None], ready: Callable[[], None]) -> None:
    """Runs until interrupted. `ready` is called once no change can be missed."""
    root = preview.root

    def matters(_change: Change, location: str) -> bool:
        path = Path(location).relative_to(root)
        if path.as_posix() in OBSIDIAN_FILES:
            return True
        is_skipped = preview.project.division.policy.skip_rule
        return not any(part.startswith(".") and is_skipped(part) for part in path.parts) and not any(
            audience_of(root / folder) for folder in path.parents[:-1]
        )

    bursts = watch(
        root,
        watch_filter=matters,
        step=_QUIET_MILLISECONDS,
        debounce=_LONGEST_BURST_MILLISECONDS,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for number, burst in enumerate(bursts):
        if number == 0:
            # Notes may have been saved while the vault was first read.
            _apply(preview, {location for _, location in burst}, lambda lines: None)
            ready()
        elif burst:
            _apply(preview, {location for _, location in burst}, tell)


def _apply(preview: Preview, locations: set[str], tell: Callable[[Iterable[str]], None]) -> None:
    settings_changed = str(preview.root / SETTINGS_FILE) in locations
    if settings_changed:
        time.sleep(_SETTINGS_SETTLE_SECONDS)
    try:
        preview.update(locations)
    except Refusal as refusal:
        tell([f"error: {refusal}"])
        return
    time.sleep(_REPORT_DELAY_SECONDS)
    paths = {path for path, entry in preview.project.scan.entries.items() if entry.location in locations}
    paths |= {SETTINGS_FILE} if settings_changed else set()
    problems = preview.problems(paths)
    what = next(iter(paths)) if len(paths) == 1 else "the site"
    tell([*digest(problems), f"{time.strftime('%H:%M:%S')} Updated {what}: {tally(problems)}."])
