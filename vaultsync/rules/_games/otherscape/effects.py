"""The twelve Effects, and what each costs in Power."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultsync.rules._errors import RulesError, suggest_or_list
from vaultsync.rules._games.otherscape.statuses import TOP_TIER
from vaultsync.rules._words import count

PRICES = {"tier": 1, "tag": 2, "detail": 1, "feat": 1}


class Effect(NamedTuple):
    name: str
    unit: str
    does: str

    @property
    def price(self) -> int:
        return PRICES[self.unit]


_LIST = (
    Effect("Attack", "tier", "harm a target with a status"),
    Effect("Influence", "tier", "compel a target with a status"),
    Effect("Disrupt", "tier", "hinder a target with a status"),
    Effect("Disrupt", "tag", "hinder a target with a tag"),
    Effect("Weaken", "tier", "wear down a target's useful status"),
    Effect("Weaken", "tag", "take away a target's useful tag"),
    Effect("Bestow", "tag", "grant an ability"),
    Effect("Create", "tag", "make a thing or being"),
    Effect("Enhance", "tier", "grant a helpful status"),
    Effect("Restore", "tier", "ease a harmful status"),
    Effect("Restore", "tag", "bring back a burnt tag"),
    Effect("Advance", "tier", "raise a progress status"),
    Effect("Set Back", "tier", "lower a progress status"),
    Effect("Discover", "detail", "learn something of value"),
    Effect("Extra Feat", "feat", "add a small extra"),
)
# An Effect that can buy either a tier or a tag is written "Weaken" or "Weaken tag".
EFFECTS = {
    f"{effect.name} tag" if effect.name == before.name else effect.name: effect
    for before, effect in zip((_LIST[-1], *_LIST), _LIST, strict=False)
}


def read_spending(entries: Sequence[str]) -> Counter[Effect]:
    """Each entry buys one tier, tag, detail or feat."""
    by_name = {name.casefold(): effect for name, effect in EFFECTS.items()}
    for entry in entries:
        if entry.casefold() not in by_name:
            raise RulesError(f'"{entry}" is not an Effect.', suggest_or_list(entry, EFFECTS))
    return Counter(by_name[entry.casefold()] for entry in entries)


def price_of(bought: Counter[Effect]) -> int:
    return sum(effect.price * times for effect, times in bought.items())


def describe(bought: Counter[Effect]) -> Iterator[str]:
    for effect, times in bought.items():
        yield f"{effect.name}, {count(times, effect.unit)}: {effect.does}."


def affordable(bought: Counter[Effect], power: int) -> Iterator[tuple[str, Effect]]:
    for name, effect in EFFECTS.items():
        if effect.price <= power and not (effect.unit == "tier" and bought[effect] >= TOP_TIER):
            yield name, effect
