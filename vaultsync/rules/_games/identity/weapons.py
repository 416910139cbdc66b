"""Weapon lines such as `2-Harm Hand Messy`."""

import re
from collections.abc import Iterator, Sequence

from vaultsync.rules._errors import Fault
from vaultsync.rules._gear import GearRules, GearTag, Item, Stats, TagBook, Trait

SQUARES = {"Hand": "adjacent", "Close": "2 to 5 squares", "Far": "6 to 10 squares"}
_RULES = {
    "Harm": "The Harm that a hit deals.",
    "Armor": "This much Harm is taken off each hit.",
    **{name: f"Range: {squares}." for name, squares in SQUARES.items()},
    "Loud": "Others will hear it, and may come looking.",
    "Messy": "It leaves gore behind.",
    "Concealed": "Easy to hide on your body.",
    "Suppressed": "Heard only within the room.",
    "Useful": "It doubles as a tool.",
    "Unreliable": "Apt to fail.",
    "Restrain": "It can hold a target fast.",
    "Heavy": "A burden to carry and swing.",
    "Stun": "It can leave a target stunned.",
    "Recharge": "It needs a charge after each use.",
    "Auto": "It fires in a stream.",
    "Volatile": "Damaged or misused, it can hurt you.",
    "Fire": "What it hits may burn.",
    "Electric": "It works by electric shock.",
    "Disposable": "One use, and it is gone.",
    "Piercing": "It goes through Armor, or through a target with none.",
    "Reload": "Its ammunition runs out, and reloading takes an Action.",
}
_NUMBERED = ("Harm", "Armor")
_WORD = re.compile(r"(?:[0-9]+ (?=(?i:harm|armou?r)\b))?(?:\[\[.*?\]\]|[^\s(]+)(?: ?\([^()]*\))?")
_LONGEST_NAME = 4


def _split(entry: str, book: TagBook) -> list[str]:
    """A line's tags are split by spaces, but a GM's own tag may have several words."""
    words, tags = _WORD.findall(entry), []
    while words:
        runs = (length for length in range(_LONGEST_NAME, 1, -1) if book.named(book.read(" ".join(words[:length]))[0]))
        length = next(runs, 1)
        tags.append(" ".join(words[:length]))
        del words[:length]
    return tags


def _faults(item: Item, traits: Sequence[Trait]) -> Iterator[Fault]:
    for trait in traits:
        if trait.name in _NUMBERED and not _number(trait):
            cause, fix = f"{trait.name} needs a number from 0 to 50.", f"Write it like 2-{trait.name}."
            yield Fault("weapon-line", cause, fix, key="traits", index=trait.place)
    if item.kind == "weapon" and traits and not any(trait.name in SQUARES for trait in traits):
        yield Fault("weapon-line", "This weapon has no range.", "Add Hand, Close or Far.", "warning", "traits")


def _number(trait: Trait) -> re.Match[str] | None:
    return re.fullmatch("[1-4]?[0-9]|50", trait.value)


def _stats(item: Item, traits: Sequence[Trait]) -> Stats:
    numbers = {trait.name: int(trait.value) for trait in traits if trait.name in _NUMBERED and _number(trait)}
    ranges = [f"{trait.name} ({SQUARES[trait.name]})" for trait in traits if trait.name in SQUARES]
    piercing = "yes" if any(trait.name == "Piercing" for trait in traits) else "no"
    roll = f"identity-attack harm={numbers.get('Harm', 0)} piercing={piercing}" if item.kind == "weapon" else ""
    return Stats(
        lines=(*((name, str(number)) for name, number in numbers.items()), ("Range", ", ".join(ranges))),
        faults=tuple(_faults(item, traits)),
        roll=roll,
        roll_label="Attack",
        facts=(("roll", roll), ("armor", numbers.get("Armor", 0))),
    )


WEAPONS = GearRules(
    _stats,
    known=tuple(
        GearTag(
            name,
            kind,
            cost=0,
            aliases=("Armour",) * (name == "Armor"),
            id=f"identity/{kind}/{name}",
            rule=rule,
        )
        for kind in ("weapon", "armor")
        for name, rule in _RULES.items()
        if kind == "weapon" or name in ("Armor", "Heavy", "Concealed", "Loud", "Unreliable", "Useful", "Disposable")
    ),
    split=_split,
    starters=(Item("", "weapon", ("1-Harm", "Hand")), Item("", "armor", ("1-Armor",))),
)
