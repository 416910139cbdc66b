"""Tracking cards: the statuses on a sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from vaultsync.rules._games.otherscape.statuses import CHARACTER_LIMIT, INTENSITY, TOP_TIER, reduced, stacked
from vaultsync.rules._inputs import Input
from vaultsync.rules._sheets.widgets import NAME, Button, Drawing, Press, Tag, remover, use

TIER = Input("tier", "Tier", "number", 1, minimum=1, maximum=TOP_TIER)
Tier = Annotated[int, range(1, TOP_TIER + 1)]
Limits = Mapping[str, int] | None
"""A Challenge's Limits by status, or None for a character."""


@dataclass
class Card:
    name: str
    marked: list[Tier] = field(default_factory=list)

    @property
    def tier(self) -> int:
        return max(self.marked, default=0)


def take(cards: list[Card], name: str, tier: int) -> Card:
    card = next((card for card in cards if card.name.casefold() == name.casefold()), None)
    if card is None:
        cards.append(card := Card(name))
    card.marked = stacked(card.marked, tier)
    return card


def cards_from(statuses: Iterable[tuple[str, int]]) -> list[Card]:
    cards: list[Card] = []
    for name, tier in statuses:
        take(cards, name, tier)
    return cards


def _state(card: Card, limits: Limits) -> str:
    limit = CHARACTER_LIMIT if limits is None else limits.get(card.name.casefold(), TOP_TIER)
    reached = ": the Limit is reached" if card.tier >= limit else ""
    return f"tier {card.tier}, {INTENSITY[card.tier]}{reached}"


def draw_cards(cards: list[Card], drawing: Drawing, limits: Limits) -> None:
    def said(card: Card) -> str:
        return f"{card.name} is {_state(card, limits)}."

    def stack(card: Card, press: Press) -> str:
        return said(take(cards, card.name, press.number("tier")))

    def reduce(card: Card, press: Press) -> str:
        card.marked = reduced(card.marked, press.number("tier"))
        if not card.marked:
            cards.remove(card)
        return said(card)

    def toggle(card: Card, box: int) -> str:
        card.marked = sorted({*card.marked} ^ {box})
        return said(card)

    drawing.section("Statuses")
    ways = [("Hinders", "burden"), ("Helps", "boost")][:: 1 if limits is None else -1]
    for place, card in enumerate(cards):
        uses = [use(label, f"{card.name}-{card.tier}", into) for label, into in ways if card.tier]
        buttons = [
            Button("Stack", partial(stack, card), [TIER]),
            Button("Reduce", partial(reduce, card), [TIER]),
            remover(cards, place),
        ]
        marked = [box in card.marked for box in range(1, TOP_TIER + 1)]
        drawing.boxes(Tag(card.name, _state(card, limits), uses, buttons), marked, partial(toggle, card))
    drawing.buttons(
        Button("Take a status", lambda p: said(take(cards, p.word("name"), p.number("tier"))), [NAME, TIER])
    )
