"""Characters and NPCs: tags by type, and umbrellas."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from vaultsync.rules._errors import Fault, RulesError
from vaultsync.rules._games.tally.notation import TallyTag, read_tag
from vaultsync.rules._games.tally.task import TOP_LEVEL
from vaultsync.rules._gear import Item, Stats, Trait
from vaultsync.rules._model import Role, Row
from vaultsync.rules._words import split_list


class TagType(NamedTuple):
    property: str
    input: str = "ease"
    static: bool = False
    temporary: bool = False


TYPES = {
    "umbrella": TagType("umbrellas", static=True),
    "skill": TagType("skills"),
    "ability": TagType("abilities"),
    "trait": TagType("traits", static=True),
    "background": TagType("backgrounds", static=True),
    "reputation": TagType("reputations"),
    "gear": TagType("gear", "gear"),
    "flaw": TagType("flaws", "hinder", static=True),
    "condition": TagType("conditions", "hinder", temporary=True),
}
_FLAW = re.compile(r" ?\((?:flaw|weakness)\)", re.IGNORECASE)


@dataclass(frozen=True)
class Character:
    sentence: str = ""
    umbrellas: tuple[str, ...] = ()
    """Each is `Dwarf: Stone Sense, Hardy, Stubborn (flaw)`."""
    skills: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    reputations: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Npc(Character):
    level: int | None = None


def read_typed(text: str, type_name: str) -> TallyTag:
    tag, rules = read_tag(text), TYPES[type_name]
    if rules.static and not tag.static and (tag.tier > 1 or tag.tallies):
        raise RulesError(f'"{text}" has advanced, but {type_name} tags never do.', "Take off its tier and tallies.")
    return tag._replace(static=tag.static or rules.static, temporary=tag.temporary or rules.temporary)


def read_entry(text: str, type_name: str) -> list[tuple[str, TallyTag]]:
    """The tags of one entry, each with its type. An umbrella brings its three sub-tags."""
    if type_name != "umbrella":
        return [(type_name, read_typed(text, type_name))]
    name, _, rest = text.partition(":")
    under = [("flaw" if _FLAW.search(entry) else "ability", _FLAW.sub("", entry)) for entry in split_list(rest)]
    if sorted(kind for kind, _ in under) != ["ability", "ability", "flaw"]:
        cause = f'The umbrella "{name.strip()}" needs one flaw and two other tags.'
        raise RulesError(cause, 'Write it like "Dwarf: Stone Sense, Hardy, Stubborn (flaw)".')
    umbrella = read_typed(name, type_name)
    subs = [(kind, read_typed(entry, kind)._replace(umbrella=umbrella.name)) for kind, entry in under]
    return [(type_name, umbrella), *subs]


def _entries(person: Character) -> Iterator[tuple[str, int, str]]:
    for type_name, rules in TYPES.items():
        for place, text in enumerate(getattr(person, rules.property)):
            yield type_name, place, text


def tags_of(person: Character) -> Iterator[tuple[str, TallyTag]]:
    """Those that can be read. `check` reports the others."""
    for type_name, _, text in _entries(person):
        with suppress(RulesError):
            yield from read_entry(text, type_name)


def _check(person: Character) -> Iterator[Fault]:
    seen: set[str] = set()
    for type_name, place, text in _entries(person):
        key = TYPES[type_name].property
        try:
            for _, tag in read_entry(text, type_name):
                if tag.name.casefold() in seen:
                    yield Fault("repeated-tag", f'"{tag.name}" is listed twice.', "Keep one.", key=key, index=place)
                seen.add(tag.name.casefold())
        except RulesError as error:
            code = "bad-umbrella" if type_name == "umbrella" else "bad-notation"
            yield Fault(code, error.cause, error.fix, key=key, index=place)
    if isinstance(person, Npc) and not 0 <= (person.level or 0) <= TOP_LEVEL:
        yield Fault("bad-property", f"The level is {person.level}.", f"Give 0 to {TOP_LEVEL}.", key="level")


def _summary(person: Character) -> Iterator[Row]:
    yield Row("Sentence", person.sentence)
    is_npc = isinstance(person, Npc)
    if isinstance(person, Npc) and person.level in range(TOP_LEVEL + 1):
        yield Row("Level", f"{person.level} (DC {3 * (person.level or 0)})", roll=f"tally level={person.level}")
    tags = list(tags_of(person))
    for type_name, rules in TYPES.items():
        # What helps an NPC hinders the player who rolls against it.
        into = ("ease" if rules.input == "hinder" else "hinder") if is_npc else rules.input
        yield Row(rules.property.capitalize(), tags=tuple(str(t) for k, t in tags if k == type_name), input=into)


def item_stats(_item: Item, traits: Sequence[Trait]) -> Stats:
    faults = []
    for trait in traits:
        try:
            read_tag(trait.label)
        except RulesError as error:
            faults.append(Fault("bad-notation", error.cause, error.fix, key="traits", index=trait.place))
    return Stats(faults=tuple(faults))


CHARACTER = Role(Character, _check, _summary, Character(umbrellas=("Scout: Tracker, Quiet, Loner (flaw)",)))
NPC = Role(Npc, _check, _summary, Npc(level=3))
