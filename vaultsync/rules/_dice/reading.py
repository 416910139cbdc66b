"""From a formula's text to its terms, by recursive descent."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product

from vaultsync.rules._dice.terms import (
    COMPARISONS,
    MAX_DICE,
    ROUNDINGS,
    Again,
    Bracket,
    Conditions,
    Formula,
    Negative,
    Pick,
    Pool,
    Shape,
    Sum,
    Term,
    fixed_value,
)
from vaultsync.rules._errors import RulesError, suggest_or_list

MAX_FORMULA_LENGTH = 500
MAX_NESTING = 20
MAX_SIDES = 1_000_000
MAX_DIGIT_DICE = 4
MAX_REPEATS = 100

_DISPLAY_FLAGS = ("nodice", "form", "noform", "avg", "none", "text", "render", "norender", "link")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "{": "(", "}": ")"})
_COMPARISON = "|".join(COMPARISONS)


@lru_cache(maxsize=256)
def read_formula(text: str) -> Formula:
    if len(text) > MAX_FORMULA_LENGTH:
        raise RulesError(f"A formula is at most {MAX_FORMULA_LENGTH} characters long.")
    arithmetic, *written_flags = text.split("|")
    flags = [flag.partition("(")[0].strip().lower() for flag in written_flags]
    known = [*ROUNDINGS, "signed", *_DISPLAY_FLAGS]
    for flag in flags:
        if flag not in known:
            raise RulesError(f'"{flag}" is not a flag of a formula.', suggest_or_list(flag, known))
    term = _Reader(" ".join(arithmetic.translate(_TYPOGRAPHY).split())).whole()
    fixed_value(term)
    return Formula(term, next((flag for flag in flags if flag in ROUNDINGS), ""), "signed" in flags)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0
        self.dice = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(f" ?(?:{pattern})", re.IGNORECASE).match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def refusal(self, wanted: str) -> RulesError:
        rest = self.text[self.at :].strip()
        if not rest:
            return RulesError(f'"{self.text}" stops short.', f"It needs {wanted}.")
        return RulesError(f'"{self.text}" cannot be read from "{rest[:20]}" on.', f"It needs {wanted} there.")

    def whole(self) -> Term:
        term = self.sum()
        if self.take(_COMPARISON):
            raise RulesError(f'"{self.text}" compares a total.', "Put a comparison right after dice: 5d10>=8.")
        if self.at < len(self.text):
            raise self.refusal("one of + - * / ^")
        return term

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take("([-+])"):
            term = Sum(sign[1], term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while sign := self.take("([*/])"):
            term = Sum(sign[1], term, self.power())
        return term

    def power(self) -> Term:
        # Every way to nest passes through here.
        if self.depth > MAX_NESTING:
            raise RulesError(f"A formula nests at most {MAX_NESTING} deep.")
        self.depth += 1
        if sign := self.take("([-+])"):
            term = Negative(self.power()) if sign[1] == "-" else self.power()
        else:
            term = self.pool_or_number()
            if self.take(r"\^"):
                term = Sum("^", term, self.power())
        self.depth -= 1
        return term

    def number(self) -> Term | None:
        if digits := self.take(r"([0-9]{1,15})(\.[0-9]{1,6})?(?![0-9])"):
            return Fraction(digits[0].strip()) if digits[2] else int(digits[1])
        if self.take("[0-9]{16}"):
            raise RulesError("A number in a formula has at most 15 digits.")
        if not self.take(r"\("):
            return None
        inner = self.sum()
        if not self.take(r"\)"):
            raise self.refusal("a closing bracket")
        return Bracket(inner)

    def fixed(self) -> int | None:
        """A whole number or a bracketed sum of them, which is what a property's name becomes."""
        term = self.number()
        if term is None:
            return None
        value = fixed_value(term)
        if value is None or value.denominator != 1:
            raise RulesError(f'In "{self.text}", sides, counts and comparisons must be fixed whole numbers.')
        return int(value)

    def pool_or_number(self) -> Term:
        start = self.at
        number = self.number()
        if not self.take(r"[dw](?![a-eg-z])"):
            if number is None:
                raise self.refusal("a number or dice")
            return number
        pool = Pool("", 1 if number is None else number, self.shape())
        while modified := self.modified(pool):
            pool = modified
        pool = pool._replace(text=self.text[start : self.at].strip())
        if (dice := fixed_value(pool.dice)) is not None:
            self.dice += pool.size(dice)
        if self.dice > MAX_DICE:
            raise RulesError(f"A formula rolls at most {MAX_DICE:,} dice.")
        faces = pool.shape.faces
        if pool.unique and isinstance(faces, tuple) and len(set(faces)) < len(faces):
            raise RulesError(f"{pool.text} asks for unique faces on a die that repeats one.")
        return pool

    def shape(self) -> Shape:
        if self.take("%"):
            return Shape("d100", range(1, 101))
        if self.take("f"):
            return Shape("dF", range(-1, 2))
        if digits := self.take("([0-9]+)%"):
            return _digit_dice(digits[1])
        if ends := self.take(r"\[ ?(-?[0-9]{1,9}) ?[,-] ?(-?[0-9]{1,9}) ?\]"):
            low, high = sorted(map(int, ends.groups()))
            return _numbered(f"d[{low},{high}]", low, high)
        if listed := self.take(r"\[( ?-?[0-9]{1,9} ?(?:, ?-?[0-9]{1,9} ?)+)\]"):
            return Shape(f"d[{listed[1].replace(' ', '')}]", tuple(sorted(map(int, listed[1].split(",")))))
        sides = self.fixed()
        if sides is None:
            raise self.refusal("the number of sides")
        return _numbered(f"d{sides}", 1, sides)

    def modified(self, pool: Pool) -> Pool | None:
        if pick := self.take("(kh|kl|k|dh|dl)"):
            dice = self.fixed()
            if dice is not None and dice < 0:
                raise RulesError(f'"{self.text}" keeps or drops fewer than no dice.')
            how = "kh" if pick[1] in "kK" else pick[1].lower()
            return pool._replace(picks=(*pool.picks, Pick(how, 1 if dice is None else dice)))
        if again := self.take("(!!|!|r)(i|[0-9]+)?"):
            return pool._replace(agains=(*pool.agains, self.again(pool, again[1].lower(), again[2] or "1")))
        if order := self.take("s(a|d(?![lh]))?"):
            return pool._replace(order="falling" if order[1] in ("d", "D") else "rising")
        if self.take("u"):
            return pool._replace(unique=True)
        if self.take("-=|=-(?=[0-9(])" if pool.counts else "-="):
            return pool._replace(penalties=(*pool.penalties, self.bound()))
        conditions = self.conditions()
        return pool._replace(successes=pool.successes + conditions) if conditions else None

    def again(self, pool: Pool, how: str, repeats: str) -> Again:
        times = MAX_REPEATS if repeats in "iI" else int(repeats)
        if times > MAX_REPEATS:
            raise RulesError(f"A die explodes or is rerolled at most {MAX_REPEATS} times.")
        if any(earlier.how[0] == how[0] for earlier in pool.agains):
            raise RulesError(f'"{self.text}" explodes or rerolls the same dice twice.', "Join them: r=1=2.")
        usual = pool.shape.faces[0 if how == "r" else -1]
        return Again(how, times, self.conditions() or (("=", usual),))

    def conditions(self) -> Conditions:
        found: list[tuple[str, int]] = []
        # After a first comparison, `=-1` is a penalty and not "equal to minus one".
        while comparison := self.take(f"(?!=-)({_COMPARISON})" if found else f"({_COMPARISON})"):
            found.append((comparison[1], self.bound()))
        return tuple(found)

    def bound(self) -> int:
        sign = -1 if self.take("-") else 1
        bound = self.fixed()
        if bound is None:
            raise self.refusal("a number to compare with")
        return sign * bound


def _numbered(name: str, low: int, high: int) -> Shape:
    if not 1 <= high - low + 1 <= MAX_SIDES:
        raise RulesError(f"There is no {name}.", f"A die has from 1 to {MAX_SIDES:,} sides.")
    return Shape(name, range(low, high + 1))


def _digit_dice(written: str) -> Shape:
    if "0" in written or len(written) > MAX_DIGIT_DICE:
        fix = f"Give up to {MAX_DIGIT_DICE} digits from 1 to 9, as in d66%, or write d% for 1 to 100."
        raise RulesError(f"There is no d{written}%.", fix)
    readings = product(*("123456789"[: int(digit)] for digit in written))
    return Shape(f"d{written}", tuple(int("".join(each)) for each in readings), tuple(map(int, written)))
