"""Text in the order of JavaScript's `localeCompare`: apple, Banana, Élan."""

from functools import cache, lru_cache
from typing import Any


@cache
def _collator() -> Any:
    from pyuca import Collator  # Its table takes a fifth of a second to load.

    return Collator()


@lru_cache(maxsize=100_000)
def locale_order(text: str) -> tuple[int, ...]:
    return tuple(_collator().sort_key(text))
