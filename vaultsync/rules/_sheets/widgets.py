"""How a game lays out a sheet.

A game's `draw` function puts widgets on a `Drawing`, each with the function that it runs. An action is
carried out by drawing the sheet again and running the function under its id, so a sheet can only be
changed in ways that it shows.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple, TypeVar

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError
from vaultsync.rules._inputs import MAX_TAG_LENGTH, Input, Values, read_inputs
from vaultsync.rules._results import Result
from vaultsync.rules._sheets import view
from vaultsync.rules._words import one_entry

T = TypeVar("T")


class Press(Values):
    """What was entered for a button, and dice in case it rolls any."""

    def __init__(self, label: str, inputs: Sequence[Input], values: Mapping[str, object], cup: Cup) -> None:
        super().__init__(inputs, read_inputs(values.items(), inputs, label))
        self.cup = cup
        for each in inputs:
            value = self.all[each.name]
            if each.required and value in ("", ()):
                raise RulesError(f"{each.label} is empty.", "Fill it in.")
            if isinstance(value, str) and len(value) > MAX_TAG_LENGTH:
                raise RulesError(f"{each.label} is over {MAX_TAG_LENGTH} characters long.")


class Button(NamedTuple):
    label: str
    does: Callable[[Press], str | None]
    """Changes the sheet's data, and may say what it did."""
    inputs: Sequence[Input] = ()


class Tag(NamedTuple):
    label: str
    note: str = ""
    uses: Sequence[view.Use] = ()
    buttons: Sequence[Button] = ()
    spent: bool = False
    depth: int = 0


class SheetKind(NamedTuple):
    title: str
    model: type[Any]
    """The dataclass that is stored. With no arguments it is a blank sheet."""
    draw: Callable[[Any, "Drawing"], None]
    start: Callable[[Any, Sequence[Mapping[str, Any]]], object] | None = None
    """From the game's `Character` or `Npc`, and its items."""
    record: Callable[[Any, Result], str] | None = None


NAME = Input("name", "Name", "text", "", required=True)


def use(label: str, tag: str, into: str) -> view.Use:
    return {"label": label, "tag": one_entry(tag), "input": into}


def remover(entries: list[T], place: int, label: str = "Remove") -> Button:
    def remove(_: Press) -> None:
        del entries[place]

    return Button(label, remove)


def adder(label: str, entries: list[T], make: Callable[[str], T]) -> Button:
    return Button(label, lambda press: entries.append(make(press.word("name"))), [NAME])


def setter(label: str, owner: object, attribute: str, value: object) -> Button:
    return Button(label, lambda _: setattr(owner, attribute, value))


class Drawing:
    def __init__(self) -> None:
        self.sections: list[view.Section] = []
        self._actions: dict[str, Callable[[Mapping[str, Any], Cup], str | None]] = {}
        self._ids: Counter[str] = Counter()

    def act(self, action_id: str, values: Mapping[str, Any], cup: Cup) -> str:
        if action_id not in self._actions:
            raise RulesError("That is no longer on this sheet.")
        return self._actions[action_id](values, cup) or ""

    def _id(self, label: str, under: str = "") -> str:
        """Made of names and not places, so that it means the same thing after another tab's change."""
        path = f"{under or self.sections[-1]['title']}/{label}"
        self._ids[path] += 1
        return path if self._ids[path] == 1 else f"{path}#{self._ids[path]}"

    def _add(self, widget: view.Widget) -> None:
        self.sections[-1]["widgets"].append(widget)

    def _register(self, button: Button, under: str = "") -> str:
        action_id = self._id(button.label, under)
        self._actions[action_id] = lambda values, cup: button.does(Press(button.label, button.inputs, values, cup))
        return action_id

    def _buttons(self, buttons: Iterable[Button], under: str = "") -> list[view.Button]:
        return [
            {
                "type": "button",
                "id": self._register(button, under),
                "label": button.label,
                "inputs": [asdict(each) for each in button.inputs],
            }
            for button in buttons
        ]

    def _numeric(self, label: str, allowed: range, change: Callable[[int], str | None]) -> str:
        value = Input("value", label, "number", max(0, allowed[0]), minimum=allowed[0], maximum=allowed[-1])
        return self._register(Button(label, lambda press: change(press.number("value")), [value]))

    def section(self, title: str) -> None:
        self.sections.append({"title": title, "widgets": []})

    def note(self, text: str) -> None:
        self._add({"type": "note", "text": text})

    def roll(self, label: str, roll: str) -> None:
        self._add({"type": "roll", "label": label, "roll": roll})

    def order(self, label: str, turns: Iterable[str], current: int) -> None:
        self._add({"type": "order", "label": label, "turns": list(turns), "current": current})

    def buttons(self, *buttons: Button) -> None:
        for button in self._buttons(buttons):
            self._add(button)

    def text(self, label: str, owner: object, attribute: str, *, multiline: bool = False) -> None:
        text_id, value = self._id(label), getattr(owner, attribute)
        self._actions[text_id] = lambda values, _: setattr(owner, attribute, str(values.get("value", "")))
        self._add({"type": "text", "id": text_id, "label": label, "value": value, "multiline": multiline})

    def notes(self, owner: object) -> None:
        self.section("Notes")
        self.text("Notes", owner, "notes", multiline=True)

    def number(self, label: str, owner: object, attribute: str, allowed: range, roll: str = "") -> None:
        self._add(
            {
                "type": "number",
                "id": self._numeric(label, allowed, lambda value: setattr(owner, attribute, value)),
                "label": label,
                "value": getattr(owner, attribute),
                "minimum": allowed[0],
                "maximum": allowed[-1],
                "roll": roll,
            }
        )

    def track(
        self,
        label: str,
        owner: object,
        attribute: str,
        boxes: int,
        *,
        note: str = "",
        benchmarks: Sequence[int] = (),
        change: Callable[[int], str | None] | None = None,
    ) -> None:
        """`change` stands in for plainly setting the number, where a rule follows from it."""
        change = change or (lambda value: setattr(owner, attribute, value))
        self._add(
            {
                "type": "track",
                "id": self._numeric(label, range(boxes + 1), change),
                "label": label,
                "value": min(getattr(owner, attribute), boxes),
                "boxes": boxes,
                "benchmarks": list(benchmarks),
                "note": note,
            }
        )

    def boxes(self, tag: Tag, marked: Sequence[bool], toggle: Callable[[int], str | None]) -> None:
        boxes_id = self._numeric(tag.label, range(1, len(marked) + 1), toggle)
        self._add(
            {
                "type": "boxes",
                "id": boxes_id,
                "label": tag.label,
                "marked": list(marked),
                "note": tag.note,
                "uses": list(tag.uses),
                "buttons": self._buttons(tag.buttons, boxes_id),
            }
        )

    def tags(self, label: str, tags: Iterable[Tag], *buttons: Button) -> None:
        drawn: list[view.Tag] = []
        for tag in tags:
            tag_id = self._id(tag.label)
            drawn.append(
                {
                    "id": tag_id,
                    "label": tag.label,
                    "note": tag.note,
                    "spent": tag.spent,
                    "depth": tag.depth,
                    "uses": list(tag.uses),
                    "buttons": self._buttons(tag.buttons, tag_id),
                }
            )
        self._add({"type": "tags", "label": label, "tags": drawn, "buttons": self._buttons(buttons)})

    def names(self, label: str, names: list[str], add: str, *into: tuple[str, str], note: str = "") -> None:
        """A list of bare names. `into` is the label and roll input of each way to use one."""
        tags = (
            Tag(name, note, [use(how, name, where) for how, where in into], [remover(names, place)])
            for place, name in enumerate(names)
        )
        self.tags(label, tags, adder(add, names, str))
