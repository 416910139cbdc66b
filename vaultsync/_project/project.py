"""One reading of a vault, as the GM and as the players see it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from vaultsync._audience.division import Division
from vaultsync._audience.editions import Suspect
from vaultsync._catalog.private_tags import without_private_tags
from vaultsync._notes.links import Resolver
from vaultsync._notes.note import Note
from vaultsync._notes.scan import Scan
from vaultsync._notes.vault import Vault
from vaultsync._problems import Problem
from vaultsync._settings import Settings


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    division: Division
    scan: Scan
    resolver: Resolver
    clock: datetime
    reading_problems: tuple[Problem, ...]

    @property
    def title(self) -> str:
        return self.settings.title or self.root.name

    @cached_property
    def gm(self) -> Vault:
        vault = self._vault(self.division.gm_notes, self.division.files)
        return replace(vault, withheld=self.division.withheld.keys())

    @cached_property
    def players(self) -> Vault:
        vault = self._vault(self.division.public_notes, self.division.public_files)
        return without_private_tags(vault, self.division.editions.keys() - vault.notes.keys())

    @cached_property
    def suspects(self) -> list[Suspect]:
        """What is published but looks secret."""
        return self.division.suspects(self.players.listed_files)

    def location(self, path: str) -> Path:
        """Where a note or file is on disk, whose spelling may differ in Unicode form."""
        return Path(self.scan.entries[path].location)

    def _vault(self, notes: Mapping[str, Note], files: Mapping[str, int]) -> Vault:
        def read(path: str) -> bytes:
            return self.location(path).read_bytes()

        return Vault(self.settings, notes, files, read, self.resolver, self.clock, self.division.policy.line_breaks)
