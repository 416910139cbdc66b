"""A whole formula's exact odds and average."""

import operator
from fractions import Fraction
from functools import partial
from typing import cast

from vaultsync.rules._dice.pools import pool_weights
from vaultsync.rules._dice.reading import read_formula
from vaultsync.rules._dice.terms import Bracket, Formula, Negative, Pool, Sum, Term, calculate, fixed_value
from vaultsync.rules._dice.weights import Reckoner, Weights
from vaultsync.rules._errors import OutOfReach
from vaultsync.rules._results import Number, Odds, Outcome, write_number

_ADDING = {"+": operator.add, "-": operator.sub}
_FRACTION_COST = 20


def _weights(term: Term, reckoner: Reckoner) -> Weights[Number]:
    match term:
        case Pool():
            sizes = _weights(term.dice, reckoner).items()
            pools = [(weight, pool_weights(term, term.size(size), reckoner)) for size, weight in sizes]
            return cast(Weights[Number], reckoner.mix(pools) if len(pools) > 1 else pools[0][1])
        case Sum(sign, left, right):
            first, second = _weights(left, reckoner), _weights(right, reckoner)
            small = all(isinstance(total, int) and abs(total) < 10**12 for total in (*first, *second))
            if small and sign in _ADDING:
                return reckoner.combine(first, second, _ADDING[sign])
            return reckoner.combine(first, second, partial(calculate, sign), _FRACTION_COST)
        case Bracket(inner):
            return _weights(inner, reckoner)
        case Negative(inner):
            return reckoner.map(_weights(inner, reckoner), lambda total: -total)
    return {term: 1}


def _totals(formula: Formula) -> Weights[Number]:
    reckoner = Reckoner()
    weights = reckoner.map(_weights(formula.term, reckoner), formula.rounded)
    reckoner.spend(len(weights) * _FRACTION_COST, totals=len(weights), bits=sum(weights.values()).bit_length())
    return weights


def _chances(weights: Weights[Number]) -> dict[Number, Fraction]:
    whole = sum(weights.values())
    return {total: Fraction(weights[total], whole) for total in sorted(weights) if weights[total]}


def _mean(weights: Weights[Number]) -> Fraction:
    return Fraction(sum(total * weight for total, weight in weights.items()), sum(weights.values()))


def chances_of_totals(formula: Formula) -> dict[Number, Fraction]:
    return _chances(_totals(formula))


def formula_odds(formula: Formula) -> Odds:
    weights = _totals(formula)
    chances = {Outcome(write_number(t), formula.label(t)): chance for t, chance in _chances(weights).items()}
    return Odds(chances, mean=_mean(weights))


def average(text: str) -> Fraction | None:
    """A formula's exact mean total, or None if that is out of reach."""
    formula = read_formula(text)
    try:
        return _mean(_totals(formula)) if formula.rounding else _average(formula.term, Reckoner())
    except OutOfReach:
        return None


def _average(term: Term, reckoner: Reckoner) -> Fraction:
    """Means of independent terms add and multiply, so most formulas need no distribution."""
    match term:
        case Pool(dice=int(dice), picks=(), unique=False):
            return dice * _mean(_weights(term._replace(dice=1), reckoner))
        case Sum("+" | "-" as sign, left, right):
            return _average(left, reckoner) + (1 if sign == "+" else -1) * _average(right, reckoner)
        case Sum("*", left, right):
            return _average(left, reckoner) * _average(right, reckoner)
        case Sum("/", left, right) if divisor := fixed_value(right):
            return _average(left, reckoner) / divisor
        case Bracket(inner):
            return _average(inner, reckoner)
    return _mean(_weights(term, reckoner))
