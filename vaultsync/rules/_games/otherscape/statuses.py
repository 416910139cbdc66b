"""Statuses, and how they stack on six boxes."""

from collections.abc import Collection

from vaultsync.rules._errors import RulesError
from vaultsync.rules._words import split_number

TOP_TIER = 6
CHARACTER_LIMIT = 5
INTENSITY = ("no effect", "mild", "minor", "major", "dramatic", "incapacitating", "lethal or transforming")


def read_status(text: str) -> tuple[str, int]:
    name, tier = split_number(text)
    if tier is None or not 1 <= tier <= TOP_TIER:
        raise RulesError(f'"{text}" is not a status.', f"Give it a tier from 1 to {TOP_TIER}, as in hurt-3.")
    return name, tier


def stacked(marked: Collection[int], tier: int) -> list[int]:
    """The marks after a new tier: its own box, or else the next free one to its right."""
    box = next((box for box in range(tier, TOP_TIER + 1) if box not in marked), TOP_TIER)
    return sorted({*marked, box})


def reduced(marked: Collection[int], tiers: int) -> list[int]:
    """Every mark moves left."""
    return sorted(box - tiers for box in marked if box > tiers)
