"""What a sheet stores, and the rules that change its tracks."""

from dataclasses import dataclass, field
from typing import Annotated

from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.identity.check import BOXES
from vaultsync.rules._games.identity.people import ARRAY, LEVEL_UP_EXPERIENCE, TOP_SKILL

BENCHMARK = 4
SKILL_RANGE = range(min(ARRAY), TOP_SKILL + 1)

Track = Annotated[int, range(BOXES + 1)]
Skill = Annotated[int, SKILL_RANGE]

_AT_BENCHMARK = {"harm": "Take a physical Condition.", "stress": "Take a mental Condition."}
_WHEN_FULL = {
    "harm": "You are dead, or need serious care.",
    "stress": "You can use no more Stress until Downtime.",
    "luck": "Your Luck has run out.",
    "wealth": "You can hold no more Wealth.",
}


@dataclass
class Gear:
    name: str
    tags: str = ""
    roll: str = ""
    armor: int = 0


@dataclass
class Sheet:
    strong: Skill = 0
    swift: Skill = 0
    smooth: Skill = 0
    sharp: Skill = 0
    strange: Skill = 0
    traits: list[str] = field(default_factory=list)
    flaws: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    harm: Track = 0
    stress: Track = 0
    luck: Track = 0
    wealth: Track = 0
    experience: Annotated[int, range(1000)] = 0
    notes: str = ""

    @property
    def armor(self) -> int:
        return max((gear.armor for gear in self.gear), default=0)


def set_track(sheet: Sheet, track: str, value: int) -> str:
    before = getattr(sheet, track)
    setattr(sheet, track, value)
    said = [f"{track.capitalize()} is {value}."]
    if before < BENCHMARK <= value and track in _AT_BENCHMARK:
        said.append(_AT_BENCHMARK[track])
    if track == "experience":
        said += ["You can level up."] * (value >= LEVEL_UP_EXPERIENCE)
    elif value == BOXES:
        said.append(_WHEN_FULL[track])
    return " ".join(said + ["Your fate darkens."] * (track == "luck" and value > before))


def mark(sheet: Sheet, track: str, boxes: int) -> str:
    """Stress and Luck are spent, so they must be there to spend. Harm stops at a full track."""
    value = getattr(sheet, track) + boxes
    if track in ("stress", "luck") and value > BOXES:
        raise RulesError(f"That needs {boxes} {track.capitalize()}, and {BOXES + boxes - value} is left.")
    return set_track(sheet, track, value if track == "experience" else min(value, BOXES)) if boxes else ""


def rested(value: int) -> int:
    """Healed to the next benchmark."""
    return BENCHMARK if value > BENCHMARK else 0


def treated(value: int, boxes: int) -> int:
    """Healed with no rest, which cannot pass a benchmark that has been reached."""
    return max(value - boxes, BENCHMARK if value >= BENCHMARK else 0)


def session_experience(yes_answers: int) -> int:
    return (yes_answers + 1) // 2


def level_up(sheet: Sheet) -> None:
    if sheet.experience < LEVEL_UP_EXPERIENCE:
        raise RulesError(f"A level-up takes {LEVEL_UP_EXPERIENCE} experience.")
    sheet.experience = 0
