"""`vaultsync sync`."""

from pathlib import Path
from typing import Annotated

import typer

from vaultsync._cli.options import VaultArgument
from vaultsync._problems import Problem


def sync(
    vault: VaultArgument = Path(),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes, and write nothing.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Write nothing, and exit 1 if a page is stale.")] = False,
    restore: Annotated[bool, typer.Option("--restore", help="Put the scripts back.")] = False,
) -> None:
    """Replace the scripts of Master pages with plain Markdown."""
    from difflib import unified_diff

    from vaultsync._cli.terminal import progress_bar, show
    from vaultsync._project import open_project
    from vaultsync._project.digest import count, digest, tally
    from vaultsync._sync.plan import Planner
    from vaultsync._sync.writing import write_change

    planner = Planner(open_project(vault, progress_bar))
    problems, stale, current = [] if restore else planner.tag_problems(), 0, 0
    done = "stale" if check or dry_run else "restored" if restore else "synced"
    for change in planner.changes(restore):
        if isinstance(change, Problem):
            problems.append(change)
        elif change.after == change.before:
            current += 1
        elif problem := not (check or dry_run) and write_change(change):
            problems.append(problem)
        else:
            stale += 1
            old, new = change.before.splitlines(), change.after.splitlines()
            show(
                unified_diff(old, new, change.path, change.path, lineterm="") if dry_run else [f"{change.path}: {done}"]
            )
    show([*digest(problems), f"{count(stale, 'page')} {done}, {current:,} up to date; {tally(problems)}."])
    raise typer.Exit(int(any(problem.severity == "error" for problem in problems) or bool(check and stale)))
