"""The JSON that a page draws a sheet from. A page needs no rule of any game to do so.

Whatever can be changed has an `id`, which stays the same from one view to the next. To change it, send
the action `{"id": id, "values": {...}}`: for a button, its inputs' values by name; for the others,
`{"value": ...}`.
"""

from typing import Any, Literal, TypedDict


class State(TypedDict):
    """What is stored and exported. Only the rules look inside `data`."""

    version: int
    game: str
    kind: str
    name: str
    data: dict[str, Any]


class Button(TypedDict):
    """With no inputs it acts at once; otherwise it opens a form of them, shaped like a roll's inputs."""

    type: Literal["button"]
    id: str
    label: str
    inputs: list[dict[str, Any]]


class Text(TypedDict):
    type: Literal["text"]
    id: str
    label: str
    value: str
    multiline: bool


class Number(TypedDict):
    type: Literal["number"]
    id: str
    label: str
    value: int
    minimum: int
    maximum: int
    roll: str
    """If not empty, the roll that uses this number."""


class Track(TypedDict):
    """`boxes` boxes, filled from the left. The value sent is how many are filled."""

    type: Literal["track"]
    id: str
    label: str
    value: int
    boxes: int
    benchmarks: list[int]
    note: str


class Use(TypedDict):
    """A way to bring a tag to the roll in the tray: pass `tag` and `input` to the `tap` operation."""

    label: str
    tag: str
    input: str


class Boxes(TypedDict):
    """A status, whose boxes are marked one by one. The value sent is the box to toggle, from 1."""

    type: Literal["boxes"]
    id: str
    label: str
    marked: list[bool]
    note: str
    uses: list[Use]
    buttons: list[Button]


class Tag(TypedDict):
    """Tapping it is its first use, if it has any. `spent` is burnt or done; `depth` is its nesting."""

    id: str
    label: str
    note: str
    spent: bool
    depth: int
    uses: list[Use]
    buttons: list[Button]


class Tags(TypedDict):
    type: Literal["tags"]
    label: str
    tags: list[Tag]
    buttons: list[Button]


class Roll(TypedDict):
    """Loads `roll` into the tray, `onto` the set-up already there."""

    type: Literal["roll"]
    label: str
    roll: str


class Note(TypedDict):
    type: Literal["note"]
    text: str


class Order(TypedDict):
    """A numbered list of turns. `current` counts from 0."""

    type: Literal["order"]
    label: str
    turns: list[str]
    current: int


Widget = Button | Text | Number | Track | Boxes | Tags | Roll | Note | Order


class Section(TypedDict):
    title: str
    widgets: list[Widget]


class Sheet(TypedDict):
    """What every sheet operation answers. `said` tells what the last action did, if that needs telling."""

    state: State
    title: str
    sections: list[Section]
    said: str
