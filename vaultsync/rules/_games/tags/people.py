"""Characters and NPCs, as a note's properties describe them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vaultsync.rules._errors import Fault, suggest_or_list
from vaultsync.rules._model import Role, Row
from vaultsync.rules._words import count, split_list, unlink

STARTING_TAGS = 5
CLASSES = {"trivial": (0, 1), "easy": (1, 3), "average": (4, 6), "hard": (6, None)}

_NESTED = re.compile(r"([^()]+?) ?\((.*)\)")


@dataclass(frozen=True)
class Character:
    traits: tuple[str, ...] = ()
    """The five starting tags."""
    gained: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()


@dataclass(frozen=True)
class Npc:
    traits: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    class_: str = ""


def nested(entries: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each tag and its depth: `Armor (Heavy, Dented)` is Armor, with two tags on it."""
    waiting = [(unlink(entry), 0) for entry in entries][::-1]
    while waiting:
        entry, depth = waiting.pop()
        thing = _NESTED.fullmatch(entry)
        yield (thing[1] if thing else entry), depth
        waiting += [(inner, depth + 1) for inner in split_list(thing[2])[::-1]] if thing else []


def classes_for(tags: int) -> list[str]:
    return [name for name, (low, high) in CLASSES.items() if low <= tags and (high is None or tags <= high)]


def _check_character(character: Character) -> Iterator[Fault]:
    if character.traits and len(character.traits) != STARTING_TAGS:
        cause = f"A character starts with {STARTING_TAGS} tags, but this has {len(character.traits)}."
        yield Fault("starting-tags", cause, "List five, and put later ones under gained.", key="traits")


def _check_npc(npc: Npc) -> Iterator[Fault]:
    fitting, stated = classes_for(len(npc.traits)), npc.class_.lower()
    if stated and stated not in CLASSES:
        yield Fault("npc-class", f'"{npc.class_}" is not a class.', suggest_or_list(stated, CLASSES), key="class")
    elif stated and stated not in fitting:
        cause = f"An NPC with {count(len(npc.traits), 'tag')} is {' or '.join(fitting)}, not {stated}."
        yield Fault("npc-class", cause, "Change the class or the tags.", key="class")


def _names(entries: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name, _ in nested(entries))


def _character_summary(character: Character) -> Iterator[Row]:
    yield Row("Tags", tags=_names(character.traits))
    yield Row("Gained in play", tags=_names(character.gained))
    yield from (Row("Carries", tags=_names([thing])) for thing in character.gear)


def _npc_summary(npc: Npc) -> Iterator[Row]:
    if npc.class_ or npc.traits:
        yield Row("Class", (npc.class_ or " or ".join(classes_for(len(npc.traits)))).capitalize())
    yield Row("Tags", tags=_names(npc.traits), input="hinder")
    yield from (Row("Carries", tags=_names([thing]), input="hinder") for thing in npc.gear)


CHARACTER = Role(
    Character,
    _check_character,
    _character_summary,
    Character(("Brave", "Curious", "Quick", "Stubborn", "Well Read")),
)
NPC = Role(Npc, _check_npc, _npc_summary, Npc(("Big", "Slow"), class_="easy"))
