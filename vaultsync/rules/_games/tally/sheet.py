"""A sheet of tags that gather tallies, and a scene whose tags expire."""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, cast

from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.tally.notation import TALLIES_TO_A_TIER, TallyTag, read_tag
from vaultsync.rules._games.tally.people import TYPES, Character, Npc, read_entry, tags_of
from vaultsync.rules._games.tally.task import TOP_LEVEL
from vaultsync.rules._inputs import Input
from vaultsync.rules._results import Result
from vaultsync.rules._sheets.widgets import Button, Drawing, Press, SheetKind, Tag, remover, setter, use

_LEVELS = range(TOP_LEVEL + 1)
_TAG = Input("tag", "Tag", "text", "", "Such as Climber T2 (3).", required=True)
_UMBRELLA = Input("tag", "Umbrella", "text", "", "Such as Dwarf: Stone Sense, Hardy, Stubborn (flaw).", required=True)
_TYPE = Input("type", "Type", "choice", "skill", choices=tuple(name for name in TYPES if name != "umbrella"))


@dataclass
class Owned:
    type: str
    notation: str

    @property
    def tag(self) -> TallyTag:
        return read_tag(self.notation)


@dataclass
class SceneTag:
    notation: str
    continued: bool = False


@dataclass
class Sheet:
    sentence: str = ""
    level: Annotated[int, _LEVELS] = 3
    tags: list[Owned] = field(default_factory=list)
    scene: list[SceneTag] = field(default_factory=list)
    notes: str = ""


def _start(person: Character, _items: object) -> Sheet:
    level = person.level if isinstance(person, Npc) else None
    tags = [Owned(type_name, str(tag)) for type_name, tag in tags_of(person)]
    return Sheet(person.sentence, level if level is not None and level in _LEVELS else Sheet.level, tags)


def _mark_tally(owned: Owned) -> str:
    before, after = owned.tag, owned.tag.with_tally()
    owned.notation = str(after)
    if after.mastered or after.tier > before.tier:
        return f"{after.name} {'is mastered' if after.mastered else f'reaches tier {after.tier}'}."
    return f"{after.name} has {after.tallies} of {TALLIES_TO_A_TIER} tallies."


def _record(sheet: Sheet, result: Result) -> str:
    earned = [name.casefold() for name in cast(list[str], result.facts["tallies"])]
    marked = [_mark_tally(own) for own in sheet.tags if own.tag.name.casefold() in earned and own.tag.advances]
    return " ".join(marked) or "None of those tags is on this sheet."


def _new_scene(sheet: Sheet, press: Press) -> str:
    said = []
    for owned in [owned for owned in sheet.tags if owned.tag.temporary]:
        face = press.cup.d(20)
        said.append(f"{owned.tag.name} rolls {face} and {'stays' if face % 2 else 'clears'}.")
        if face % 2 == 0:
            sheet.tags.remove(owned)
    said += [f"{read_tag(tag.notation).name} expires." for tag in sheet.scene if not tag.continued]
    sheet.scene = [SceneTag(tag.notation) for tag in sheet.scene if tag.continued]
    return " ".join(["A new scene.", *said])


def _add(sheet: Sheet, text: str, type_name: str) -> None:
    for kind, tag in read_entry(text, type_name):
        if any(owned.tag.name.casefold() == tag.name.casefold() for owned in sheet.tags):
            raise RulesError(f"{tag.name} is on this sheet already.")
        sheet.tags.append(Owned(kind, str(tag)))


def _owned(sheet: Sheet, owned: Owned, is_npc: bool) -> Tag:
    tag, into = owned.tag, TYPES.get(owned.type, TYPES["skill"]).input
    helps = (into != "hinder") != is_npc
    ways = [("Eases", "gear" if into == "gear" else "ease"), ("Hinders", "hinder")][:: 1 if helps else -1]

    def remove(_: Press) -> None:
        sheet.tags = [other for other in sheet.tags if other is not owned and other.tag.umbrella != tag.name]

    buttons = [Button("Mark a tally", lambda _: _mark_tally(owned))] * tag.advances
    return Tag(
        str(tag._replace(umbrella="")),
        owned.type,
        [use(label, owned.notation, name) for label, name in (*ways, ("Eases by itself", "auto"))],
        buttons + [Button("Remove", remove)] * (not tag.umbrella),
        depth=bool(tag.umbrella),
    )


def _scene_tag(sheet: Sheet, place: int) -> Tag:
    tag = sheet.scene[place]
    keep = setter("Let it expire" if tag.continued else "Continue it", tag, "continued", not tag.continued)
    note = "continues" if tag.continued else ""
    return Tag(tag.notation, note, [use("Applies", tag.notation, "scene")], [keep, remover(sheet.scene, place)])


def _draw(is_npc: bool, sheet: Sheet, drawing: Drawing) -> None:
    drawing.text("Sentence", sheet, "sentence")
    if is_npc:
        drawing.number("Level", sheet, "level", _LEVELS)
    drawing.roll("Roll a task", f"tally level={sheet.level}" if is_npc else "tally")
    drawing.section("Tags")
    drawing.tags(
        "Tags",
        (_owned(sheet, owned, is_npc) for owned in sheet.tags),
        Button("Add a tag", lambda press: _add(sheet, press.word("tag"), press.word("type")), [_TAG, _TYPE]),
        Button("Add an umbrella", lambda press: _add(sheet, press.word("tag"), "umbrella"), [_UMBRELLA]),
    )
    drawing.section("Scene")
    drawing.tags(
        "Scene tags",
        (_scene_tag(sheet, place) for place in range(len(sheet.scene))),
        Button("Add a scene tag", lambda p: sheet.scene.append(SceneTag(str(read_tag(p.word("tag"))))), [_TAG]),
        Button("New scene", partial(_new_scene, sheet)),
    )
    drawing.notes(sheet)


CHARACTER = SheetKind("Character", Sheet, partial(_draw, False), _start, _record)
NPC = SheetKind("NPC", Sheet, partial(_draw, True), _start)
