"""Exact distributions as whole-number weights, worked out within a budget of effort."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import comb, gcd, lcm
from typing import TypeVar

from vaultsync.rules._errors import OutOfReach

MAX_WORK = 1_500_000
MAX_TOTALS = 20_000
# Python refuses to print a whole number of over 4,300 digits, which is about 14,000 bits.
MAX_BITS = 12_000
_CALL = 3

A = TypeVar("A")
B = TypeVar("B")
Weights = dict[A, int]


def _bits(weights: Weights[A]) -> int:
    return sum(weights.values()).bit_length()


class Reckoner:
    """Each method pays for its work before doing it, so a hopeless formula is turned down at once."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, steps: int, *, totals: int = 0, bits: int = 0) -> None:
        self._left -= steps + steps * bits // 1500
        if self._left < 0 or totals > MAX_TOTALS or bits > MAX_BITS:
            raise OutOfReach("The exact odds of this roll are out of reach.", "It can still be rolled.")

    def map(self, weights: Weights[A], change: Callable[[A], B]) -> Weights[B]:
        self.spend(len(weights) * _CALL)
        changed: Weights[B] = defaultdict(int)
        for value, weight in weights.items():
            changed[change(value)] += weight
        return changed

    def combine(self, left: Weights[A], right: Weights[A], join: Callable[[A, A], A], cost: int = 1) -> Weights[A]:
        """Two independent values joined into one. `cost` is a join's work, next to adding two numbers."""
        self.spend(len(left) * len(right) * cost, bits=_bits(left) + _bits(right))
        joined: Weights[A] = defaultdict(int)
        for first, weight in left.items():
            for second, other in right.items():
                joined[join(first, second)] += weight * other
            if len(joined) > MAX_TOTALS:
                self.spend(0, totals=len(joined))
        return joined

    def mix(self, choices: Iterable[tuple[int, Weights[A]]]) -> Weights[A]:
        """One of several distributions, chosen by weight."""
        parts = [(chance, weights, sum(weights.values())) for chance, weights in choices]
        common = lcm(*(whole for _, _, whole in parts))
        self.spend(sum(len(weights) + 2 * _CALL for _, weights, _ in parts), bits=common.bit_length())
        mixed: Weights[A] = defaultdict(int)
        for chance, weights, whole in parts:
            scale = chance * (common // whole)
            for value, weight in weights.items():
                mixed[value] += weight * scale
        divisor = gcd(*mixed.values())
        return {value: weight // divisor for value, weight in mixed.items()}

    def sum_of(self, dice: int, die: Weights[int]) -> Weights[int]:
        """The total of many like dice: a power of a polynomial, by J. C. P. Miller's recurrence."""
        if dice == 1:
            return die
        low = min(die)
        stride = gcd(*(face - low for face in die)) or 1
        terms = sorted(((face - low) // stride, weight) for face, weight in die.items() if face != low)
        length = dice * (max(die) - low) // stride + 1
        self.spend(length * len(die), totals=length, bits=dice * _bits(die))
        ways = [die[low] ** dice]
        for k in range(1, length):
            earlier = sum((i * (dice + 1) - k) * weight * ways[k - i] for i, weight in terms if i <= k)
            ways.append(earlier // (k * die[low]))
        return {dice * low + k * stride: weight for k, weight in enumerate(ways) if weight}

    def sum_of_kept(self, dice: int, die: Weights[int], kept: range, score: Callable[[int], int]) -> Weights[int]:
        """The total of the dice at the `kept` places, counted from the lowest.

        Faces are dealt out in order, so a state is only how many dice have a face yet, and their total.
        Once the kept places are full, the other dice may show any face not yet dealt.
        """
        from_top = dice - kept.start < kept.stop
        start, stop = (dice - kept.stop, dice - kept.start) if from_top else (kept.start, kept.stop)
        undealt, bits = sum(die.values()), dice * _bits(die)
        self.spend(len(die) * (stop * stop + dice), bits=bits)
        states: list[Weights[int]] = [{0: 1}, *({} for _ in range(stop - 1))]
        finished: Weights[int] = defaultdict(int)
        for face in sorted(die, reverse=from_top):
            weight, points = die[face], score(face)
            undealt -= weight
            self.spend(sum(len(totals) * (stop - at + 1) for at, totals in enumerate(states)), bits=bits)
            following: list[Weights[int]] = [defaultdict(int) for _ in states]
            for dealt, totals in enumerate(states):
                left = dice - dealt
                filling = (weight + undealt) ** left
                for showing in range(stop - dealt + 1):
                    gained = points * max(0, dealt + showing - max(start, dealt))
                    if dealt + showing < stop:
                        into, ways = following[dealt + showing], comb(left, showing) * weight**showing
                        filling -= ways * undealt ** (left - showing)
                    else:
                        into, ways = finished, filling
                    for total, earlier in totals.items():
                        into[total + gained] += earlier * ways
            states = following
        return finished
