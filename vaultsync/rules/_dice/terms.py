"""The parts of a formula, and the rules that rolling it and finding its odds must agree on."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from vaultsync.rules._errors import RulesError
from vaultsync.rules._results import Number, write_number

MAX_DICE = 1000
MAX_EXPONENT = 100
MAX_NUMBER = 10**15

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=!": operator.ne,
    "<=": operator.le,
    "=<": operator.le,
    ">=": operator.ge,
    "=>": operator.ge,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
ROUNDINGS: dict[str, Callable[[Number], Number]] = {
    "round": lambda number: floor(number + Fraction(1, 2)),
    "floor": floor,
    "ceil": ceil,
}

Conditions = tuple[tuple[str, int], ...]


def meets(face: int, conditions: Conditions) -> bool:
    return any(COMPARISONS[comparison](face, bound) for comparison, bound in conditions)


class Shape(NamedTuple):
    """A kind of die, with its faces in rising order. Digit dice are read from one real die a digit."""

    name: str
    faces: Sequence[int]
    digits: tuple[int, ...] = ()


class Again(NamedTuple):
    """Explode (`!`), explode and combine (`!!`) or reroll (`r`), up to `times` times a die."""

    how: str
    times: int
    when: Conditions


class Pick(NamedTuple):
    """Keep or drop the highest or lowest dice: `kh`, `kl`, `dh`, `dl`."""

    how: str
    dice: int


class Pool(NamedTuple):
    text: str
    dice: "Term"
    shape: Shape
    unique: bool = False
    agains: tuple[Again, ...] = ()
    picks: tuple[Pick, ...] = ()
    successes: Conditions = ()
    penalties: tuple[int, ...] = ()
    """Faces that take a success away."""
    order: Literal["", "rising", "falling"] = ""

    @property
    def counts(self) -> bool:
        return bool(self.successes or self.penalties)

    def score(self, face: int) -> int:
        if not self.counts:
            return face
        return -1 if face in self.penalties else int(meets(face, self.successes))

    def kept(self, dice: int) -> range:
        """Which of so many dice stay, as places counted from the lowest."""
        places = range(dice)
        for how, number in self.picks:
            edge = number if how in ("kl", "dl") else max(0, len(places) - number)
            places = places[:edge] if how in ("kl", "dh") else places[edge:]
        return places

    def size(self, number: Number) -> int:
        if number.denominator != 1 or not 0 <= number <= MAX_DICE:
            fix = f"Roll a whole number of dice, up to {MAX_DICE:,}."
            raise RulesError(f"{self.text} asks for {write_number(number)} dice.", fix)
        if self.unique and number > len(self.shape.faces):
            raise RulesError(f"{self.text} has more dice than faces, so they cannot all differ.")
        return int(number)


class Sum(NamedTuple):
    """Any arithmetic on two terms."""

    sign: str
    left: "Term"
    right: "Term"


class Bracket(NamedTuple):
    inner: "Term"


class Negative(NamedTuple):
    inner: "Term"


Term = int | Fraction | Pool | Sum | Bracket | Negative


class Formula(NamedTuple):
    term: Term
    rounding: str = ""
    signed: bool = False

    def rounded(self, total: Number) -> Number:
        return ROUNDINGS[self.rounding](total) if self.rounding else total

    def label(self, total: Number) -> str:
        return ("+" if self.signed and total > 0 else "") + write_number(total)


def calculate(sign: str, left: Number, right: Number) -> Number:
    if sign == "+":
        number = left + right
    elif sign == "-":
        number = left - right
    elif sign == "*":
        number = left * right
    elif sign == "^" and (right.denominator != 1 or abs(right.numerator) > MAX_EXPONENT):
        fix = f"Use a whole number from -{MAX_EXPONENT} to {MAX_EXPONENT}."
        raise RulesError(f"{write_number(right)} cannot be an exponent.", fix)
    else:
        try:
            number = Fraction(left) / right if sign == "/" else Fraction(left) ** int(right)
        except ZeroDivisionError:
            raise RulesError("This formula can divide by zero.") from None
    if abs(number.numerator) > MAX_NUMBER or number.denominator > MAX_NUMBER:
        raise RulesError("This formula reaches a number of more than 15 digits.")
    return number.numerator if number.denominator == 1 else number


def fixed_value(term: Term) -> Number | None:
    """What a term comes to, if it holds no dice."""
    match term:
        case Pool():
            return None
        case Sum(sign, left, right):
            first, second = fixed_value(left), fixed_value(right)
            if first is None and second is not None and sign in "/^":
                calculate(sign, 1, second)  # Refuses `d6/0` and `d6^999` before any die is thrown.
            return None if first is None or second is None else calculate(sign, first, second)
        case Bracket(inner):
            return fixed_value(inner)
        case Negative(inner):
            value = fixed_value(inner)
            return None if value is None else -value
    return term
