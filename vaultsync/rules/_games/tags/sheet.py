"""A sheet is a tree of tags, stored flat with each tag's depth."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from vaultsync.rules._games.tags.people import STARTING_TAGS, Character, Npc, classes_for, nested
from vaultsync.rules._sheets.widgets import NAME, Button, Drawing, Press, SheetKind, Tag, adder, use


@dataclass
class Tagged:
    name: str
    depth: int = 0


@dataclass
class Sheet:
    tags: list[Tagged] = field(default_factory=list)
    gear: list[Tagged] = field(default_factory=list)
    notes: str = ""


def _tree(entries: Iterable[str]) -> list[Tagged]:
    return [Tagged(name, depth) for name, depth in nested(entries)]


def _start(person: Character | Npc, _items: object) -> Sheet:
    gained = person.gained if isinstance(person, Character) else ()
    return Sheet(_tree((*person.traits, *gained)), _tree(person.gear))


def _tag(tree: list[Tagged], place: int, first_use: str) -> Tag:
    tag = tree[place]
    end = next((at for at in range(place + 1, len(tree)) if tree[at].depth <= tag.depth), len(tree))

    def remove(_: Press) -> None:
        del tree[place:end]

    nest = Button("Put a tag on it", lambda press: tree.insert(end, Tagged(press.word("name"), tag.depth + 1)), [NAME])
    ways = sorted({"help": "Helps", "hinder": "Hinders", "neutral": "Neutral"}.items(), key=lambda w: w[0] != first_use)
    uses = [use(label, tag.name, into) for into, label in ways]
    return Tag(tag.name, uses=uses, buttons=[nest, Button("Remove", remove)], depth=tag.depth)


def _draw(sheet: Sheet, drawing: Drawing, first_use: str, note: str) -> None:
    drawing.roll("Roll Intention", "tags")
    drawing.section("Tags")
    if note:
        drawing.note(note)
    for label, tree, add in (("Tags", sheet.tags, "Add a tag"), ("Carries", sheet.gear, "Add a thing")):
        drawing.tags(label, (_tag(tree, at, first_use) for at in range(len(tree))), adder(add, tree, Tagged))
    drawing.notes(sheet)


def _own_tags(sheet: Sheet) -> int:
    return sum(not tag.depth for tag in sheet.tags)


def _draw_character(sheet: Sheet, drawing: Drawing) -> None:
    _draw(sheet, drawing, "help", "" if sheet.tags else f"A character starts with {STARTING_TAGS} tags.")


def _draw_npc(sheet: Sheet, drawing: Drawing) -> None:
    _draw(sheet, drawing, "hinder", f"Class: {' or '.join(classes_for(_own_tags(sheet)))}.")


CHARACTER = SheetKind("Character", Sheet, _draw_character, _start)
NPC = SheetKind("NPC", Sheet, _draw_npc, _start)
