"""What a roll or a sheet's button asks for, as data. Command line, note syntax and form follow from it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from vaultsync.rules._errors import RulesError, suggest_or_list
from vaultsync.rules._words import one_entry, split_list, tidy

MAX_TAGS = 50
MAX_TAG_LENGTH = 200

Value = int | bool | str | tuple[str, ...]
_FLAGS = dict.fromkeys(("yes", "true", "on", "y", "1"), True) | dict.fromkeys(("no", "false", "off", "n", "0"), False)


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    label: str
    kind: Literal["number", "flag", "choice", "text", "tags"]
    default: Value
    help: str = ""
    minimum: int = 0
    maximum: int = MAX_TAGS
    """The highest number, or the most entries in a list of tags."""
    step: int = 1
    choices: tuple[str, ...] = ()
    required: bool = False
    """It must be given; `default` is only where a form starts."""
    role: Literal["", "help", "hinder", "neutral"] = ""
    """Which way its tags work. A tapped tag goes to the first input whose role is `help`."""
    flips_to: str = ""
    """The input that a second tap moves a tag to."""
    place: Literal["main", "more", "after"] = "main"
    """A form shows `main`, folds `more` away, and leaves `after` to the steps that follow a roll."""

    def read(self, given: object) -> Value:
        """A value from text as typed, or from JSON. Nothing at all means the default."""
        if self.kind == "tags":
            return self._read_tags(given)
        text = "" if given is None else tidy(str(given))
        if not text:
            return self.default
        if self.kind == "number":
            return self._read_number(text)
        if self.kind == "text":
            return text
        options: Mapping[str, Value] = {choice.casefold(): choice for choice in self.choices} or _FLAGS
        if text.casefold() not in options:
            fix = suggest_or_list(text, self.choices or ("yes", "no"))
            raise RulesError(f'{self.name} cannot be "{text}".', fix)
        return options[text.casefold()]

    def _read_number(self, text: str) -> int:
        digits = text.replace("−", "-")
        if re.fullmatch(r"[+-]?[0-9]{1,18}", digits):
            number = int(digits)
            if self.minimum <= number <= self.maximum and number % self.step == 0:
                return number
        raise RulesError(f'{self.name} cannot be "{text}".', f"Give {self.accepts}.")

    def _read_tags(self, given: object) -> tuple[str, ...]:
        if isinstance(given, list | tuple):
            tags = [tag for entry in given if (tag := one_entry(str(entry)))]
        else:
            tags = split_list("" if given is None else str(given))
        if len(tags) > self.maximum:
            raise RulesError(f"{self.name} takes at most {self.maximum}, but has {len(tags)}.")
        if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
            raise RulesError(f"A tag in {self.name} is over {MAX_TAG_LENGTH} characters long.")
        return tuple(tags)

    @property
    def accepts(self) -> str:
        if self.kind == "number":
            what = "a whole number" if self.step == 1 else f"a multiple of {self.step}"
            return f"{what} from {self.minimum} to {self.maximum}"
        if self.kind == "tags":
            return "one tag" if self.maximum == 1 else "a list, split by commas"
        return "text" if self.kind == "text" else " or ".join(self.choices or ("yes", "no"))

    def write(self, value: Value) -> str:
        if isinstance(value, bool):
            text = "yes" if value else "no"
        else:
            text = ", ".join(value) if isinstance(value, tuple) else str(value)
        if not re.fullmatch(r"[\w+-]+", text):
            text = '"' + text.replace('"', '""') + '"'
        return f"{self.name}={text}"


def input_named(name: str, inputs: Sequence[Input], owner: str) -> Input:
    for known in inputs:
        if known.name.casefold().replace("_", "-") == name.casefold().replace("_", "-"):
            return known
    fix = suggest_or_list(name, [known.name for known in inputs]) if inputs else "It takes none."
    raise RulesError(f'{owner} has no input "{name}".', fix)


def read_inputs(pairs: Iterable[tuple[str, object]], inputs: Sequence[Input], owner: str) -> dict[str, Value]:
    """The values given, by their inputs' own names. A list that is given twice grows."""
    values: dict[str, Value] = {}
    for name, given in pairs:
        wanted = input_named(name, inputs, owner)
        value = wanted.read(given)
        if wanted.name in values:
            earlier = values[wanted.name]
            if not (isinstance(earlier, tuple) and isinstance(value, tuple)):
                raise RulesError(f"{wanted.name} is given twice.", "Keep one.")
            value = wanted.read(earlier + value)
        if given not in (None, ""):
            values[wanted.name] = value
    return values


class Values:
    """The values given for some inputs, with defaults for the rest."""

    def __init__(self, inputs: Sequence[Input], given: Mapping[str, Value]) -> None:
        self.given = given
        self.all = {each.name: given.get(each.name, each.default) for each in inputs}
        self.missing = [each for each in inputs if each.required and each.name not in given]

    def number(self, name: str) -> int:
        return cast(int, self.all[name])

    def flag(self, name: str) -> bool:
        return cast(bool, self.all[name])

    def word(self, name: str) -> str:
        return cast(str, self.all[name])

    def tags(self, name: str) -> tuple[str, ...]:
        return cast(tuple[str, ...], self.all[name])
