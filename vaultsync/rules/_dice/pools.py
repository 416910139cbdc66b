"""The exact distribution of one pool of dice, with all of its modifiers."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import combinations
from math import comb
from typing import Generic, TypeVar

from vaultsync.rules._dice.terms import Again, Pool, meets
from vaultsync.rules._dice.weights import Reckoner, Weights

T = TypeVar("T")
Hand = tuple[int, ...]


def pool_weights(pool: Pool, size: int, reckoner: Reckoner) -> Weights[int]:
    if size == 0:
        return {0: 1}
    sides = len(pool.shape.faces)
    reckoner.spend(sides, totals=sides)
    if pool.picks and (pool.unique or any(again.how == "!" for again in pool.agains)):
        return _by_hands(pool, size, reckoner)
    if pool.picks:
        kept = pool.kept(size)
        die = _Fate(pool, reckoner, int, operator.add).of_any_face()
        return reckoner.sum_of_kept(size, die, kept, pool.score) if kept else {0: 1}
    fate = _Fate(pool, reckoner, pool.score, operator.add)
    return fate.of_unique(size) if pool.unique else reckoner.sum_of(size, fate.of_any_face())


def _by_hands(pool: Pool, size: int, reckoner: Reckoner) -> Weights[int]:
    """When dice are not alike and independent, follow every sorted hand that a pick could still use."""
    how, number = pool.picks[0]

    def merge(first: Hand, second: Hand) -> Hand:
        hand = tuple(sorted(first + second))
        return hand[max(0, len(hand) - number) :] if how == "kh" else hand[:number] if how == "kl" else hand

    def total(hand: Hand) -> int:
        return sum(pool.score(hand[place]) for place in pool.kept(len(hand)))

    fate = _Fate[Hand](pool, reckoner, lambda face: (face,), merge, cost=8)
    hands = fate.of_unique(size) if pool.unique else reduce(fate.both, [fate.of_any_face()] * size)
    return reckoner.map(hands, total)


class _Fate(Generic[T]):
    """What one die comes to after rerolls and explosions: `worth` of each die it leaves, joined."""

    def __init__(
        self,
        pool: Pool,
        reckoner: Reckoner,
        worth: Callable[[int], T],
        join: Callable[[T, T], T],
        cost: int = 1,
    ) -> None:
        self.pool, self.reckoner, self.worth, self.join, self.cost = pool, reckoner, worth, join, cost
        self.faces: Weights[int] = Counter(pool.shape.faces)
        self.known: dict[tuple[int, int], Weights[T]] = {}
        self.tails: dict[int, Weights[int]] = {}
        self.extras: dict[int, Weights[T]] = {}

    def both(self, first: Weights[T], second: Weights[T]) -> Weights[T]:
        return self.reckoner.combine(first, second, self.join, self.cost)

    def of_any_face(self) -> Weights[T]:
        return self.of_any(self.faces, 0)

    def of_unique(self, size: int) -> Weights[T]:
        self.reckoner.spend(comb(len(self.faces), size) * size * 15)
        hands = combinations(self.faces, size)
        return self.reckoner.mix((1, reduce(self.both, (self.of(face, 0) for face in hand))) for hand in hands)

    def of_any(self, faces: Weights[int], stage: int) -> Weights[T]:
        if stage == len(self.pool.agains):
            return self.reckoner.map(faces, self.worth)
        return self.reckoner.mix((weight, self.of(face, stage)) for face, weight in faces.items())

    def of(self, face: int, stage: int) -> Weights[T]:
        """A die that shows `face`, and has the modifiers from `stage` on still to come."""
        if stage == len(self.pool.agains):
            return {self.worth(face): 1}
        if (face, stage) not in self.known:
            again = self.pool.agains[stage]
            if not (again.times and meets(face, again.when)):
                fate = self.of(face, stage + 1)
            elif again.how == "!":
                fate = self.both(self.of(face, stage + 1), self.extra_dice(again, stage))
            else:
                first = face if again.how == "!!" else 0
                after = self.reckoner.map(self.tail(again, stage), lambda more: first + more)
                fate = self.of_any(after, stage + 1)
            self.known[face, stage] = fate
        return self.known[face, stage]

    def tail(self, again: Again, stage: int) -> Weights[int]:
        """What is thrown once a die has triggered: the last face for a reroll, the sum for `!!`."""
        if stage not in self.tails:
            triggers = {face: weight for face, weight in self.faces.items() if meets(face, again.when)}
            stops = {face: weight for face, weight in self.faces.items() if face not in triggers}
            tail = self.faces
            for _ in range(again.times - 1 if triggers else 0):
                more = self.reckoner.combine(triggers, tail, operator.add) if again.how == "!!" else tail
                parts = ((stops, stops), (triggers, more))
                tail = self.reckoner.mix((sum(which.values()), then) for which, then in parts if which)
            self.tails[stage] = tail
        return self.tails[stage]

    def extra_dice(self, again: Again, stage: int) -> Weights[T]:
        """The dice that an exploding die adds to the pool."""
        if stage not in self.extras:
            extra = self.of_any(self.faces, stage + 1)
            for _ in range(again.times - 1):
                fates = ((face, weight, self.of(face, stage + 1)) for face, weight in self.faces.items())
                extra = self.reckoner.mix(
                    [(w, self.both(fate, extra) if meets(face, again.when) else fate) for face, w, fate in fates]
                )
            self.extras[stage] = extra
        return self.extras[stage]
