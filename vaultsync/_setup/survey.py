"""Looks a vault over, asks what players may see, and writes the answers as settings."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from vaultsync._catalog import Catalog
from vaultsync._project import Project
from vaultsync._project.digest import count

Confirm = Callable[[str, bool], bool]
"""Puts a question, with its safe answer."""


@dataclass
class Answers:
    publish: str = "all"
    private: dict[str, list[str]] = field(default_factory=dict)
    public: dict[str, list[str]] = field(default_factory=dict)


def findings(project: Project) -> Iterator[str]:
    catalog, notes = Catalog(project.gm), project.gm.notes
    yield (
        f"Found {count(len(notes), 'note')}, of which {len(notes) - len(project.players.notes):,} are private already."
    )
    for kind, number in Counter(each.tag.kind for each in catalog.tags.values()).items():
        folders = sorted({each.note.folder for each in catalog.tags.values() if each.tag.kind == kind}, key=len)
        yield f"  {count(number, f'{kind} tag')}, in {folders[0] or 'the top folder'}"
    masters = sum(role.name == "master" for role in catalog.roles.values())
    yield f"  {count(len(catalog.items), 'item')} and {count(masters, 'Master page')}"
    yield from (f'  "{suspect.name}" looks secret' for suspect in project.suspects)


def interview(project: Project, confirm: Confirm) -> Answers:
    answers = Answers()
    if project.division.flagged_only:
        # The other notes are not in view here, so a no would publish what nobody was asked about.
        answers.publish = "flagged"
    suspects = {suspect.name: suspect for suspect in project.suspects}
    for folder, notes in _main_folders(list(project.players.notes)).items():
        if folder not in suspects and not confirm(f'May players see "{folder}" ({count(notes, "note")})?', True):
            answers.private.setdefault("paths", []).append(folder)
    for name, suspect in suspects.items():
        if suspect.key != "paths" or not name.startswith(tuple(answers.private.get("paths", ()))):
            is_public = confirm(f'"{name}" looks secret ({suspect.path}). May players see it?', False)
            (answers.public if is_public else answers.private).setdefault(suspect.key, []).append(name)
    return answers


def _main_folders(paths: list[str]) -> Counter[str]:
    """The first level at which the vault branches."""
    depth = 1
    while True:
        folders = Counter("/".join(path.split("/")[:depth]) + "/" for path in paths if path.count("/") >= depth)
        deeper = any(path.count("/") > depth for path in paths)
        if len(folders) != 1 or not deeper or any(path.count("/") == depth for path in paths):
            return folders
        depth += 1


def settings_text(title: str, game: str, answers: Answers) -> str:
    def value(text: object) -> str:
        return json.dumps(text, ensure_ascii=False)

    def section(lists: dict[str, list[str]]) -> str:
        # A leading "/" ties a path to the top folder, and keeps a "!" or "#" in its name plain.
        paths = [f"/{path}" if path[0] in "!#" else path for path in lists.get("paths", ())]
        return "\n".join(f"{key} = {value(names)}" for key, names in (lists | {"paths": paths}).items())

    return f"""\
format = 1
title = {value(title)}
{f"game = {value(game)}" if game else '# game = "storypath"'}  # tags, tally, identity, storypath or otherscape
# url = "https://example.org/my-game/"  # where the site will be

# "all" publishes each note that is not private. "flagged" publishes only those with `publish: true`.
publish = {value(answers.publish)}

# Never published, besides comments, GM Notes, secret callouts and notes with `publish: false`.
[private]
{section(answers.private)}

# These look secret, but players may see them.
[public]
{section(answers.public)}
"""
