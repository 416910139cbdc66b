"""Exact odds for rolls with few enough dice to list."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product

from vaultsync.rules._results import Odds, Outcome


def odds_of(outcomes: Iterable[Outcome], dice: Iterable[int], judge: Callable[..., Outcome]) -> Odds:
    """`dice` holds each die's sides, and `judge` takes a face of each."""
    ways = Counter(judge(*faces) for faces in product(*(range(1, sides + 1) for sides in dice)))
    return Odds({outcome: Fraction(ways[outcome], ways.total()) for outcome in outcomes})
