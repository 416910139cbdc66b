"""The sheet: pools to roll, gear that adds Enhancement, and Injury Levels with armor first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from vaultsync.rules._games.storypath.people import MAX_BOXES, USUAL_INJURIES, Person, numbered
from vaultsync.rules._games.storypath.pool import MAX_ENHANCEMENT, MAX_POOL
from vaultsync.rules._inputs import Input
from vaultsync.rules._sheets.widgets import NAME, Button, Drawing, Press, SheetKind, Tag, remover, use

_DICE = range(1, MAX_POOL + 1)
Boxes = Annotated[int, range(MAX_BOXES + 1)]

_NEW_POOL = (NAME, Input("dice", "Dice", "number", 5, minimum=1, maximum=MAX_POOL))
_NEW_GEAR = (
    NAME,
    Input("kind", "Kind", "choice", "weapon", choices=("weapon", "armor", "tool", "vehicle", "relic")),
    Input("tags", "Tags", "text", ""),
    Input("enhancement", "Enhancement", "number", 1, maximum=MAX_ENHANCEMENT),
    Input("boxes", "Boxes", "number", 0, "Armor's Injury Levels, or a vehicle's Health.", maximum=MAX_BOXES),
)


@dataclass
class Pool:
    name: str
    dice: Annotated[int, _DICE]


@dataclass
class Level:
    name: str
    boxes: Boxes
    marked: Boxes = 0


@dataclass
class Gear(Level):
    kind: str = "tool"
    tags: str = ""
    enhancement: int = 0


def _levels(entries: Sequence[str] = USUAL_INJURIES) -> list[Level]:
    return [Level(name, boxes) for name, boxes in numbered(entries, MAX_BOXES)]


@dataclass
class Sheet:
    pools: list[Pool] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    injuries: list[Level] = field(default_factory=_levels)
    notes: str = ""

    @property
    def levels(self) -> list[Level]:
        """In the order that they are lost."""
        return [*(gear for gear in self.gear if gear.kind == "armor" and gear.boxes), *self.injuries]


def _start(person: Person, items: Sequence[Mapping[str, Any]]) -> Sheet:
    gear = [
        Gear(
            item["name"],
            boxes=min(max(item.get("injury_levels", item.get("health_boxes", 0)), 0), MAX_BOXES),
            kind=item.get("kind", "tool"),
            tags=", ".join(item.get("tags", ())),
            enhancement=item.get("enhancement", 0),
        )
        for item in items
    ]
    pools = [Pool(name, dice) for name, dice in numbered(person.pools, MAX_POOL)]
    return Sheet(pools, gear, _levels(person.injuries) or _levels())


def _injure(sheet: Sheet, _: Press) -> str:
    level = next((level for level in sheet.levels if level.marked < level.boxes), None)
    if level is None:
        return "No Injury Level is left."
    level.marked += 1
    return f"{level.name} takes the injury." if isinstance(level, Gear) else f"You are {level.name}."


def _add_gear(sheet: Sheet, press: Press) -> None:
    kind = press.word("kind")
    boxes = press.number("boxes") or {"armor": 1, "vehicle": 4}.get(kind, 0)
    enhancement = 0 if kind == "armor" else press.number("enhancement")
    sheet.gear.append(Gear(press.word("name"), boxes, 0, kind, press.word("tags"), enhancement))


def _gear(sheet: Sheet, place: int) -> Tag:
    gear = sheet.gear[place]
    label = f"{gear.name} +{gear.enhancement}" if gear.enhancement > 0 else gear.name
    uses = [use("Use it", label, "gear")] * (gear.enhancement > 0)
    return Tag(label, gear.tags or gear.kind, uses, [remover(sheet.gear, place)])


def _draw(sheet: Sheet, drawing: Drawing) -> None:
    drawing.section("Dice pools")
    for pool in sheet.pools:
        drawing.number(pool.name, pool, "dice", _DICE, roll=f"storypath pool={pool.dice}")
    drawing.buttons(
        Button("Add a pool", lambda p: sheet.pools.append(Pool(p.word("name"), p.number("dice"))), _NEW_POOL)
    )
    if names := tuple(pool.name for pool in sheet.pools):

        def remove(press: Press) -> None:
            del sheet.pools[names.index(press.word("pool"))]

        drawing.buttons(Button("Remove a pool", remove, [Input("pool", "Pool", "choice", names[0], choices=names)]))
    drawing.section("Gear")
    gear = (_gear(sheet, place) for place in range(len(sheet.gear)))
    drawing.tags("Gear", gear, Button("Add gear", partial(_add_gear, sheet), _NEW_GEAR))
    for vehicle in (gear for gear in sheet.gear if gear.kind == "vehicle" and gear.boxes):
        note = "Disabled." * (vehicle.marked >= vehicle.boxes)
        drawing.track(f"{vehicle.name} Health", vehicle, "marked", vehicle.boxes, note=note)
    drawing.section("Injury Levels")
    for level in sheet.levels:
        drawing.track(level.name, level, "marked", level.boxes)
    drawing.buttons(Button("Take an injury", partial(_injure, sheet)))
    drawing.notes(sheet)


CHARACTER = SheetKind("Character", Sheet, _draw, _start)
