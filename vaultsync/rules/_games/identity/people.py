"""Characters and enemies: five Skills, Aspects and tracks."""

from collections.abc import Iterator
from dataclasses import dataclass

from vaultsync.rules._errors import Fault
from vaultsync.rules._games.identity.check import BOXES
from vaultsync.rules._model import Role, Row
from vaultsync.rules._words import unlink

SKILLS = ("strong", "swift", "smooth", "sharp", "strange")
ARRAY = (2, 1, 0, -1, -2)
TOP_SKILL = 3
LEVEL_UP_EXPERIENCE = 5
TRACKS = {"harm": BOXES, "stress": BOXES, "luck": BOXES, "wealth": BOXES, "experience": LEVEL_UP_EXPERIENCE}


@dataclass(frozen=True)
class Person:
    strong: int | None = None
    swift: int | None = None
    smooth: int | None = None
    sharp: int | None = None
    strange: int | None = None
    advances: int = 0
    """How many level-ups went into Skills."""
    traits: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    harm: int = 0
    stress: int = 0
    luck: int = 0
    wealth: int = 0
    experience: int = 0

    @property
    def skills(self) -> dict[str, int]:
        return {name: value for name in SKILLS if (value := getattr(self, name)) is not None}


def movement(swift: int) -> int:
    """Squares for one Action."""
    return 6 + swift


def aspect_name(aspect: str) -> str:
    """An Aspect may be followed by what it means: `Old Soldier: knows every rifle`."""
    return unlink(aspect).partition(":")[0].partition(" - ")[0].strip()


def _check_npc(person: Person) -> Iterator[Fault]:
    for name, value in person.skills.items():
        if not min(ARRAY) <= value <= TOP_SKILL:
            fix = f"Skills run from {min(ARRAY)} to +{TOP_SKILL}."
            yield Fault("skill-array", f"{name.capitalize()} is {value:+}.", fix, key=name)
    for name, boxes in TRACKS.items():
        if not 0 <= getattr(person, name) <= boxes:
            cause = f"{name.capitalize()} is {getattr(person, name)}."
            yield Fault("bad-property", cause, f"Its track runs from 0 to {boxes}.", key=name)


def _check_character(person: Person) -> Iterator[Fault]:
    yield from _check_npc(person)
    skills = person.skills
    if not skills:
        return
    first = next(iter(skills))
    if lacking := [name for name in SKILLS[:-1] if name not in skills]:
        yield Fault("skill-array", f"There is no {' or '.join(lacking)}.", "Give every Skill a modifier.", key=first)
    elif not _fits_array(sorted(skills.values(), reverse=True), person.advances):
        cause = f"The Skills are {', '.join(f'{value:+}' for value in sorted(skills.values(), reverse=True))}."
        fix = "Use +2, +1, 0, -1 and -2 once each, and count each +1 from a level-up under advances."
        yield Fault("skill-array", cause, fix, key=first)
    if not (person.traits and person.flaws):
        cause = f"This character has no {'Flaw' if person.traits else 'Trait'}."
        yield Fault("aspects", cause, "Most start with two Traits and one Flaw.", "warning", first)


def _fits_array(values: list[int], advances: int) -> bool:
    """A setting with no Strange leaves any one modifier unused."""
    arrays = [ARRAY] if len(values) == len(ARRAY) else [ARRAY[:at] + ARRAY[at + 1 :] for at in range(len(ARRAY))]
    return any(
        sum(values) - sum(array) == advances and all(v >= start for v, start in zip(values, array, strict=True))
        for array in arrays
    )


def _summary(person: Person) -> Iterator[Row]:
    for name, value in person.skills.items():
        yield Row(name.capitalize(), f"{value:+}", roll=f"identity skill={value}" if abs(value) <= 10 else "")
    if person.swift is not None:
        yield Row("Move", f"{movement(person.swift)} squares an Action")
    for label, aspects in (
        ("Traits", person.traits),
        ("Flaws", person.flaws),
        ("Conditions", person.conditions),
    ):
        yield Row(label, tags=tuple(map(aspect_name, aspects)))
    for name, boxes in TRACKS.items():
        yield Row(name.capitalize(), f"{getattr(person, name)} of {boxes}" if getattr(person, name) else "")


_STARTER = Person(*ARRAY, traits=("First Trait", "Second Trait"), flaws=("A Flaw",))
CHARACTER = Role(Person, _check_character, _summary, _STARTER, "gear")
NPC = Role(Person, _check_npc, _summary, _STARTER, "gear")
