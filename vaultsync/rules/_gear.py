"""Items and their tags: the checks that every game shares, and the place for each game's own."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from vaultsync.rules._errors import Fault, suggest
from vaultsync.rules._inputs import Input
from vaultsync.rules._words import tidy

RELIC = "relic"
KINDS = ("weapon", "armor", "tool", "vehicle", RELIC)

_LINK = re.compile(r"\[\[([^\[\]|#]*)[^\[\]]*\]\]")
_VALUE = r"[+−-]?[0-9][^\s()]*"
_VALUED = (
    re.compile(r"(?P<name>.+?) ?\((?P<value>[^()]*)\)"),
    re.compile(rf"(?P<name>.+?):? (?P<value>{_VALUE})"),
    re.compile(r"(?P<value>[0-9]+|X)[- ](?P<name>.+)"),
)


@dataclass(frozen=True, slots=True)
class GearTag:
    name: str
    kind: str
    cost: int | None = None
    """None leaves it to the game."""
    enhancement: int = 0
    injury_levels: int = 0
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    id: str = ""
    rule: str = ""
    """For a tag that a game knows without a note."""


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    kind: str
    traits: tuple[str, ...] = ()
    dots: int = 0
    range: str = ""
    enhancement: int | None = None
    action: str = ""
    scale: int = 0
    removes: str = ""
    knacks: tuple[str, ...] = ()


class Trait(NamedTuple):
    """One tag on an item. `place` is its entry in the item's list, and `tag` is None if it is unknown."""

    place: int
    name: str
    value: str
    tag: GearTag | None
    cost: int

    @property
    def label(self) -> str:
        return f"{self.name} ({self.value})" if self.value else self.name


class Stats(NamedTuple):
    """What follows from an item under one game's rules."""

    lines: tuple[tuple[str, str], ...] = ()
    faults: tuple[Fault, ...] = ()
    budget: int | None = None
    other_costs: tuple[tuple[str, int], ...] = ()
    roll: str = ""
    roll_label: str = ""
    facts: tuple[tuple[str, int | str], ...] = ()
    """What a character sheet needs."""


class GearRules(NamedTuple):
    stats: Callable[[Item, Sequence[Trait]], Stats] = lambda item, traits: Stats()
    known: tuple[GearTag, ...] = ()
    free: tuple[str, ...] = ()
    """Tags that cost nothing unless their notes say otherwise."""
    any_phrase_is_a_tag: bool = False
    split: Callable[[str, "TagBook"], list[str]] = lambda entry, book: [entry]
    """Where one entry can hold several tags."""
    fields: tuple[tuple[Input, str], ...] = ()
    """The fields of `Item` that the builder asks for, each with the kind that has it, or "" for all."""
    starters: tuple[Item, ...] = ()
    """What a new note starts from, for each kind that needs more than its type."""


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Names compare without case, links, folders or the difference between a space and a hyphen."""
    return re.sub(r"[\s_-]+", " ", bare(name)).strip().casefold()


def bare(name: str) -> str:
    return tidy(_LINK.sub(lambda link: link[1].rpartition("/")[2].removesuffix(".md"), name)).strip("*_")


class TagBook:
    """The tags that one game's items can carry. An earlier tag hides a later one of its kind and name."""

    def __init__(self, tags: Iterable[GearTag], rules: GearRules) -> None:
        self.rules = rules
        self._by_key: dict[str, dict[str, GearTag]] = {}
        every = [*tags, *rules.known]
        for names in (lambda tag: (tag.name,), lambda tag: tag.aliases):
            for tag in every:
                for name in names(tag):
                    self._by_key.setdefault(key_of(name), {}).setdefault(tag.kind, tag)
        self.tags = [tag for tag in every if self._by_key[key_of(tag.name)][tag.kind] is tag]

    def named(self, name: str) -> dict[str, GearTag]:
        """By kind."""
        return self._by_key.get(key_of(name), {})

    def find(self, name: str, kind: str) -> GearTag | None:
        named = self.named(name)
        return named.get(kind) or named.get(RELIC) or (next(iter(named.values()), None) if kind == RELIC else None)

    def fitting(self, kind: str) -> list[GearTag]:
        return [tag for tag in self.tags if self.find(tag.name, kind) is tag]

    def cost(self, tag: GearTag) -> int:
        return int(key_of(tag.name) not in map(key_of, self.rules.free)) if tag.cost is None else tag.cost

    def read(self, entry: str) -> tuple[str, str]:
        """A name and a value, from `Reach`, `Recoil (7)`, `[[Piercing]] 1` or `2-Harm`."""
        whole = bare(entry)
        readings = [
            (whole, ""),
            *((m["name"], m["value"]) for form in _VALUED if (m := form.fullmatch(whole))),
        ]
        unknown = readings[0 if self.rules.any_phrase_is_a_tag else min(1, len(readings) - 1)]
        return next((reading for reading in readings if self.named(reading[0])), unknown)


class Appraisal(NamedTuple):
    traits: tuple[Trait, ...]
    stats: Stats
    spent: int
    budget: int | None
    faults: tuple[Fault, ...]


def appraise(item: Item, book: TagBook, own_budget: int | None = None) -> Appraisal:
    """`own_budget` is a GM's budget for this kind, which each dot raises as it does the game's."""
    traits = tuple(_traits(item, book))
    stats = book.rules.stats(item, traits)
    costs = [(trait.name, trait.cost) for trait in traits if trait.cost] + list(stats.other_costs)
    spent = sum(cost for _, cost in costs)
    base = stats.budget if own_budget is None else own_budget
    budget = None if base is None else base + item.dots
    faults = [*_tag_faults(item, traits, book), *stats.faults]
    if budget is not None and spent > budget:
        bill = ", ".join(f"{name} {cost}" for name, cost in costs)
        cause = f"This costs {spent} ({bill}), over its budget of {budget}."
        fix = "Take a tag off, add a drawback, or give it more dots as a relic."
        faults.append(Fault("over-budget", cause, fix, key="traits"))
    return Appraisal(traits, stats, spent, budget, tuple(faults))


def _traits(item: Item, book: TagBook) -> Iterator[Trait]:
    for place, entry in enumerate(item.traits):
        for name, value in map(book.read, book.rules.split(entry, book)):
            tag = book.find(name, item.kind)
            yield Trait(place, tag.name if tag else name, value, tag, book.cost(tag) if tag else 0)


def _tag_faults(item: Item, traits: Sequence[Trait], book: TagBook) -> Iterator[Fault]:
    carried: dict[str, Trait] = {}
    for trait in traits:
        if carried.setdefault(key_of(trait.name), trait) is not trait:
            yield _at(trait, "repeated-tag", f'"{trait.name}" is listed twice.', "Keep one.")
        elif not trait.tag:
            yield from _unknown(item, trait, book)
        elif trait.tag.kind == RELIC and not item.dots:
            cause = f'"{trait.name}" is a relic tag, but this item has no dots.'
            yield _at(trait, "relic-tag", cause, "Give it dots, or take the tag off.")

    def key(name: str) -> str:
        tag = book.find(name, item.kind)
        return key_of(tag.name if tag else name)

    for trait in carried.values():
        for name in trait.tag.requires if trait.tag else ():
            if key(name) not in carried:
                cause = f'"{trait.name}" requires "{bare(name)}".'
                yield _at(trait, "tag-requires", cause, "Add that tag, or take this one off.")
        for name in trait.tag.excludes if trait.tag else ():
            if carried.get(key(name), trait) is not trait:
                yield _at(trait, "tag-excludes", f'"{trait.name}" excludes "{bare(name)}".', "Take one of them off.")


def _unknown(item: Item, trait: Trait, book: TagBook) -> Iterator[Fault]:
    cause = f'"{trait.name}" is not {with_article(item.kind)} tag.'
    if book.rules.any_phrase_is_a_tag:
        return
    if kinds := list(book.named(trait.name)):
        fix = f"Take it off, or write {with_article(item.kind)} tag note of that name."
        yield _at(trait, "wrong-kind", f"{cause} It is for {' and '.join(kinds)} items.", fix)
    else:
        fix = suggest(trait.name, (name for tag in book.fitting(item.kind) for name in (tag.name, *tag.aliases)))
        yield _at(trait, "unknown-tag", cause, fix or "Write a tag note for it, or take it off.")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def _at(trait: Trait, code: str, cause: str, fix: str) -> Fault:
    return Fault(code, cause, fix, key="traits", index=trait.place)
