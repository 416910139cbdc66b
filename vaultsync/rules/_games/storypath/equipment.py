"""Weapons, armor, tools, vehicles and relics."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultsync.rules._errors import Fault, suggest_or_list
from vaultsync.rules._games.storypath.pool import MAX_ENHANCEMENT
from vaultsync.rules._gear import KINDS, RELIC, GearRules, GearTag, Item, Stats, Trait, bare, key_of
from vaultsync.rules._inputs import Input

BUDGET = 2
LEGACY_TAGS = ("Thrown", "Natural", "Loud", "Lethal", "Bashing", "Messy", "Slow", "Unconcealable")
RANGES = {"melee": "Melee", "ranged": "Ranged", "both": "Melee and ranged"}

_VEHICLE_TAGS = {
    "Armored": "Heavy Cover, with 10 Health boxes.",
    "Durable": "10 Health boxes. Its cover stays Light.",
    "Gigantic": "10 Health boxes. Its cover stays Light.",
}
_LEGEND = re.compile(r"^\W*[•●]{2}|^2\b|legend|imbue", re.IGNORECASE)


class _Knack(NamedTuple):
    label: str
    dots: int


def _enhancement(item: Item, traits: Sequence[Trait]) -> int:
    if item.enhancement is not None:
        return item.enhancement
    # Taking away a Complication is a tag's doing, so such a tool keeps its Enhancement.
    removes_condition = item.removes and "complication" not in item.removes.casefold()
    basic = item.kind == "weapon" or (item.kind == "tool" and not removes_condition)
    return basic + sum(trait.tag.enhancement for trait in traits if trait.tag)


def _knacks(item: Item, traits: Sequence[Trait]) -> Iterator[_Knack | Fault]:
    taken: set[str] = set()
    for place, text in enumerate(item.knacks):
        named = [
            t.name for t in traits if t.tag and re.search(rf"(?<!\w){re.escape(key_of(t.name))}(?!\w)", key_of(text))
        ]
        knacks = [_Knack(f"• Ignores the limits of {name}", 1) for name in named]
        if not named and _LEGEND.search(text):
            knacks = [_Knack("•• Imbue Legend for Advantage", 2)]
        if not item.dots:
            yield Fault("bad-knack", "Only a relic has knacks.", "Give it dots.", key="knacks", index=place)
        elif not knacks:
            cause = f'The knack "{bare(text)}" names no tag of this item.'
            yield Fault(
                "bad-knack",
                cause,
                'Write "Ignore" and one of its tags, or "Legend".',
                key="knacks",
                index=place,
            )
        elif any(knack.label in taken for knack in knacks):
            yield Fault(
                "bad-knack",
                f'The knack "{bare(text)}" is taken twice.',
                "Keep one.",
                key="knacks",
                index=place,
            )
        else:
            taken.update(knack.label for knack in knacks)
            yield from knacks


def _range(item: Item) -> str:
    words = set(re.findall(r"\w+", item.range.casefold()))
    return "both" if {"melee", "ranged"} <= words else item.range.casefold()


def _faults(item: Item) -> Iterator[Fault]:
    if item.kind == "weapon" and not item.range:
        yield Fault("bad-range", "This weapon has no range.", "Add range: melee, ranged or both.", "warning")
    elif item.kind == "weapon" and _range(item) not in RANGES:
        yield Fault("bad-range", f'"{item.range}" is not a range.', suggest_or_list(item.range, RANGES), key="range")
    if item.kind == RELIC and not item.dots:
        yield Fault("relic-dots", "This relic has no dots.", "Add dots: 1, or more.")


def _of_kind(item: Item, traits: Sequence[Trait]) -> dict[str, int | str]:
    if item.kind == "armor":
        return {"injury_levels": 1 + sum(trait.tag.injury_levels for trait in traits if trait.tag)}
    if item.kind != "vehicle":
        return {}
    sturdy = {key_of(trait.name).replace("armoured", "armored") for trait in traits if trait.tag}
    sturdy &= set(map(key_of, _VEHICLE_TAGS))
    return {"cover": "Heavy" if "armored" in sturdy else "Light", "health_boxes": 10 if sturdy else 4}


def _stats(item: Item, traits: Sequence[Trait]) -> Stats:
    enhancement, facts, found = (
        _enhancement(item, traits),
        _of_kind(item, traits),
        list(_knacks(item, traits)),
    )
    knacks = [knack for knack in found if isinstance(knack, _Knack)]
    reach = _range(item) if item.kind == "weapon" else ""
    action = item.action or "attacks" * (item.kind == "weapon")
    removes = item.removes if re.search(r"^\W*([0-9]|any|all)", item.removes) else f"2 points of {item.removes}"
    lines = {
        "Enhancement": f"{enhancement:+}{f' to {action}' * bool(action)}" * bool(enhancement),
        "Range": RANGES.get(reach, "") + ", to Medium unless a tag says more" * (reach in ("ranged", "both")),
        "Scale": f"{item.scale:+}" * bool(item.scale),
        "Removes": removes * bool(item.removes),
        "Injury Levels": f"{facts.get('injury_levels', 0):+}, lost before Bruised" * (item.kind == "armor"),
        "Cover": str(facts.get("cover", "")),
        "Health boxes": str(facts.get("health_boxes", "")),
        "Advantage": "Speed, and Size where it applies" * (item.kind == "vehicle"),
        "Knacks": "; ".join(knack.label for knack in knacks),
    }
    return Stats(
        lines=tuple(lines.items()),
        faults=(*_faults(item), *(fault for fault in found if isinstance(fault, Fault))),
        budget=BUDGET if item.kind in KINDS else None,
        other_costs=(*[("range: both", 1)] * (reach == "both"), *knacks),
        roll=f"storypath enhancement={enhancement}" if 0 < enhancement <= MAX_ENHANCEMENT else "",
        roll_label=f"Roll with {enhancement:+} Enhancement",
        facts=(("enhancement", enhancement), *facts.items()),
    )


EQUIPMENT = GearRules(
    _stats,
    known=(
        *(
            GearTag(
                name,
                "weapon",
                id=f"storypath/weapon/{name}",
                rule="A legacy tag: free, and only a description.",
            )
            for name in LEGACY_TAGS
        ),
        *(GearTag(name, "vehicle", id=f"storypath/vehicle/{name}", rule=rule) for name, rule in _VEHICLE_TAGS.items()),
    ),
    free=(*LEGACY_TAGS, "Fragile", "Expendable"),
    starters=(Item("", "weapon", range="melee"), Item("", RELIC, dots=1)),
    fields=(
        (Input("range", "Range", "choice", "melee", "Both costs 1.", choices=tuple(RANGES)), "weapon"),
        (Input("action", "Helps with", "text", "", "Such as forcing doors."), "tool"),
        (Input("removes", "Or removes", "text", "", "A condition, such as Hungry."), "tool"),
        (Input("dots", "Relic dots", "number", 0, "Each adds 1 to the budget.", maximum=20), ""),
        (Input("knacks", "Knacks", "tags", (), '"Ignore" and one of its tags, or "Legend".'), ""),
    ),
)
