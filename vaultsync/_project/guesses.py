"""Guesses about secrecy are for previews. Publishing needs the GM's word."""

from vaultsync._problems import Refusal
from vaultsync._project.check import Report
from vaultsync._project.project import Project
from vaultsync._settings import SETTINGS_FILE


def secrecy_notice(project: Project) -> str:
    if project.settings.publish or not project.division.flagged_only:
        return ""
    return (
        f"Some notes are flagged public, so only those {len(project.players.notes):,} are published. "
        f'Set publish = "flagged" or "all" in {SETTINGS_FILE}.'
    )


def refuse_guesses(project: Project, report: Report) -> None:
    steps = [
        f'{suspect.path}:{suspect.line}: list "{suspect.name}" under {suspect.key} in [private] or [public].'
        for suspect in report.suspects
    ]
    if not project.settings.publish:
        steps.insert(0, 'Set publish = "all" or publish = "flagged". `vaultsync init` can do it.')
    if steps:
        heading = f"Nothing was published, because what is secret still rests on a guess. In {SETTINGS_FILE}:"
        raise Refusal("\n  ".join([heading, *steps]))
