"""Characters with four themes, a crew and a loadout; and Challenges with their Limits."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from vaultsync.rules._errors import Fault, RulesError, suggest_or_list
from vaultsync.rules._games.otherscape.statuses import read_status
from vaultsync.rules._model import Role, Row

THEME_TYPES = {
    **dict.fromkeys(("Artifact", "Companion", "Esoterica", "Exposure"), "Mythos"),
    **dict.fromkeys(("Augmentation", "Cutting Edge", "Cyberspace", "Drones"), "Noise"),
    **dict.fromkeys(("Affiliation", "Assets", "Expertise", "Horizon", "Personality", "Troubled Past"), "Self"),
}
MOTIVES = {"Self": "Identity", "Mythos": "Ritual", "Noise": "Itch"}
THEME_KEYS = ("theme1", "theme2", "theme3", "theme4")

Texts = tuple[str, ...]
_TITLED = re.compile(r"(.*?) ?\(([^()]*)\)")


@dataclass(frozen=True)
class Character:
    """Flat, since Obsidian's property editor cannot nest. A theme is `Railgun Arm (Augmentation)`."""

    theme1: str = ""
    theme1_power: Texts = ()
    theme1_weakness: Texts = ()
    theme1_motive: str = ""
    theme2: str = ""
    theme2_power: Texts = ()
    theme2_weakness: Texts = ()
    theme2_motive: str = ""
    theme3: str = ""
    theme3_power: Texts = ()
    theme3_weakness: Texts = ()
    theme3_motive: str = ""
    theme4: str = ""
    theme4_power: Texts = ()
    theme4_weakness: Texts = ()
    theme4_motive: str = ""
    crew: str = ""
    crew_power: Texts = ()
    crew_weakness: Texts = ()
    crew_motive: str = ""
    relationships: Texts = ()
    """Each is `Crew member: tag`."""
    loadout: Texts = ()
    loaded: Texts = ()
    load_up_power: int = 1
    story: Texts = ()
    statuses: Texts = ()


@dataclass(frozen=True)
class Challenge:
    traits: Texts = ()
    limits: Texts = ()
    statuses: Texts = ()


class ThemeNote(NamedTuple):
    title: str
    type: str
    power: Texts
    weakness: Texts
    motive: str


def theme_of(character: Character, key: str) -> ThemeNote:
    text: str = getattr(character, key)
    titled = _TITLED.fullmatch(text)
    title, typed = (text, "") if key == "crew" else titled.groups() if titled else ("", text)
    known = next((name for name in THEME_TYPES if name.casefold() == typed.strip().casefold()), typed)
    return ThemeNote(title, known, *(getattr(character, f"{key}_{part}") for part in ("power", "weakness", "motive")))


def motive_word(theme_type: str) -> str:
    return MOTIVES.get(THEME_TYPES.get(theme_type, ""), "Identity, Ritual or Itch")


def relationship(entry: str) -> tuple[str, str]:
    member, _, tag = entry.rpartition(":")
    return member.strip(), tag.strip()


def sound_statuses(entries: Sequence[str]) -> Iterator[tuple[str, int]]:
    for entry in entries:
        with suppress(RulesError):
            yield read_status(entry)


def _status_faults(entries: Sequence[str], key: str) -> Iterator[Fault]:
    for place, entry in enumerate(entries):
        try:
            read_status(entry)
        except RulesError as error:
            cause = error.cause.replace("status", "Limit") if key == "limits" else error.cause
            yield Fault("bad-status", cause, error.fix, key=key, index=place)


def _theme_faults(character: Character) -> Iterator[Fault]:
    themes = {key: theme_of(character, key) for key in THEME_KEYS}
    given = [key for key, theme in themes.items() if any(theme)]
    if given and len(given) < len(THEME_KEYS):
        cause = f"A character has four themes, but this has {len(given)}."
        yield Fault("bad-theme", cause, "Fill in theme1 to theme4.", key=given[-1])
    for key in given:
        theme = themes[key]
        if theme.type not in THEME_TYPES:
            cause = f'"{theme.type}" is not a type of theme.' if theme.type else f"{key} has no type."
            yield Fault("bad-theme", cause, suggest_or_list(theme.type, THEME_TYPES), key=key)
        needs = {"power": "power tag", "weakness": "weakness tag", "motive": motive_word(theme.type)}
        for part, name in needs.items():
            if not getattr(theme, part):
                yield Fault("bad-theme", f"This theme has no {name}.", f"Add {key}_{part}.", key=key)


def _check_character(character: Character) -> Iterator[Fault]:
    yield from _theme_faults(character)
    yield from _status_faults(character.statuses, "statuses")
    for place, tag in enumerate(character.loaded):
        if tag.casefold() not in map(str.casefold, character.loadout):
            yield Fault("bad-loadout", f'"{tag}" is not in the loadout.', "Add it there.", key="loaded", index=place)
    if len(character.loaded) > character.load_up_power:
        cause = f"{len(character.loaded)} tags are loaded with {character.load_up_power} Load Up Power."
        yield Fault("bad-loadout", cause, "Each takes 1. Load fewer, or raise load_up_power.", key="loaded")
    for place, entry in enumerate(character.relationships):
        if not all(relationship(entry)):
            cause, fix = f'"{entry}" is not a relationship.', 'Write it like "Mara: old rivals".'
            yield Fault("bad-property", cause, fix, key="relationships", index=place)


def _check_challenge(challenge: Challenge) -> Iterator[Fault]:
    yield from _status_faults(challenge.limits, "limits")
    yield from _status_faults(challenge.statuses, "statuses")
    limits = {name.casefold(): tier for name, tier in sound_statuses(challenge.limits)}
    for name, tier in sound_statuses(challenge.statuses):
        if tier >= limits.get(name.casefold(), tier + 1):
            cause = f"{name}-{tier} has reached this Challenge's Limit, so it starts out overcome."
            yield Fault("bad-status", cause, "Lower the status or raise the Limit.", "warning", "statuses")


def _written(entries: Sequence[str]) -> Texts:
    return tuple(f"{name}-{tier}" for name, tier in sound_statuses(entries))


def _character_summary(character: Character) -> Iterator[Row]:
    for key in (*THEME_KEYS, "crew"):
        theme = theme_of(character, key)
        label = "Crew" if key == "crew" else f"{THEME_TYPES.get(theme.type, 'Theme')}: {theme.type}"
        yield Row(label, theme.title, theme.power)
        yield Row("Weakness", tags=theme.weakness, input="hinder")
        yield Row(motive_word(theme.type), theme.motive)
    for member, tag in map(relationship, character.relationships):
        yield Row("Relationship", member, (tag,))
    yield Row("Loadout", f"Load Up Power {character.load_up_power}" * bool(character.loadout), character.loadout)
    yield Row("Story tags", tags=character.story)
    yield Row("Statuses", tags=_written(character.statuses), input="burden")


def _challenge_summary(challenge: Challenge) -> Iterator[Row]:
    yield Row("Limits", ", ".join(_written(challenge.limits)))
    yield Row("Tags", tags=challenge.traits, input="hinder")
    yield Row("Statuses", tags=_written(challenge.statuses), input="burden")


def _starter() -> Character:
    parts: list[Any] = []
    for number, theme_type in enumerate(("Expertise", "Personality", "Artifact", "Augmentation"), 1):
        motive = f"Your {motive_word(theme_type)}"
        parts += f"Theme {number} ({theme_type})", (f"power tag {number}",), (f"weakness {number}",), motive
    return Character(*parts)


CHARACTER = Role(Character, _check_character, _character_summary, _starter())
CHALLENGE = Role(Challenge, _check_challenge, _challenge_summary, Challenge(limits=("hurt-3",)))
