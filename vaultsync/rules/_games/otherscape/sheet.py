"""Sheets for a character and for a Challenge."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, cast

from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.otherscape import people
from vaultsync.rules._games.otherscape.cards import TIER, Card, Tier, cards_from, draw_cards
from vaultsync.rules._games.otherscape.people import MOTIVES, THEME_KEYS, THEME_TYPES
from vaultsync.rules._inputs import Input
from vaultsync.rules._results import Result
from vaultsync.rules._sheets.widgets import (
    NAME,
    Button,
    Drawing,
    Press,
    SheetKind,
    Tag,
    adder,
    remover,
    setter,
    use,
)
from vaultsync.rules._words import one_entry

_LOAD_UP_POWER = range(21)
_TYPE = Input("type", "Type", "choice", "Expertise", choices=tuple(THEME_TYPES))
_MEMBER = Input("member", "Crew member", "text", "", required=True)
_HELPS, _HINDERS = ("Helps", "help"), ("Hinders", "hinder")


@dataclass
class PowerTag:
    name: str
    burnt: bool = False
    member: str = ""


@dataclass
class Theme:
    title: str = ""
    type: str = ""
    power: list[PowerTag] = field(default_factory=list)
    weakness: list[str] = field(default_factory=list)
    motive: str = ""


@dataclass
class Sheet:
    description: str = ""
    themes: list[Theme] = field(default_factory=lambda: [Theme() for _ in THEME_KEYS])
    crew: Theme = field(default_factory=Theme)
    relationships: list[PowerTag] = field(default_factory=list)
    loadout: list[PowerTag] = field(default_factory=list)
    load_up_power: Annotated[int, _LOAD_UP_POWER] = 1
    load_up_spent: int = 0
    story: list[str] = field(default_factory=list)
    statuses: list[Card] = field(default_factory=list)
    notes: str = ""


@dataclass
class Limit:
    name: str
    tier: Tier


@dataclass
class ChallengeSheet:
    tags: list[str] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    statuses: list[Card] = field(default_factory=list)
    notes: str = ""


def _start(character: people.Character, _items: object) -> Sheet:
    notes = (people.theme_of(character, key) for key in (*THEME_KEYS, "crew"))
    *themes, crew = (Theme(n.title, n.type, [*map(PowerTag, n.power)], [*n.weakness], n.motive) for n in notes)
    loaded = [tag.casefold() for tag in character.loaded]
    return Sheet(
        themes=themes,
        crew=crew,
        relationships=[PowerTag(tag, member=who) for who, tag in map(people.relationship, character.relationships)],
        loadout=[PowerTag(tag, burnt=tag.casefold() not in loaded) for tag in character.loadout],
        load_up_power=min(max(character.load_up_power, 0), _LOAD_UP_POWER[-1]),
        load_up_spent=len(loaded),
        story=[*character.story],
        statuses=cards_from(people.sound_statuses(character.statuses)),
    )


def _record(sheet: Sheet, result: Result) -> str:
    burnt = [name.casefold() for name in cast(list[str], result.facts["burnt"])]
    lists = (*(theme.power for theme in (*sheet.themes, sheet.crew)), sheet.relationships, sheet.loadout)
    for tag in (tag for tags in lists for tag in tags if one_entry(tag.name).casefold() in burnt and not tag.burnt):
        tag.burnt = True
        return f"{tag.name} is burnt."
    for name in (name for name in sheet.story if one_entry(name).casefold() in burnt):
        sheet.story.remove(name)
        return f"{name} is gone."
    return "That tag is not on this sheet, or is burnt already."


def _power_tags(tags: list[PowerTag], *, load: Sheet | None = None) -> list[Tag]:
    drawn = []
    for place, tag in enumerate(tags):
        ways = () if tag.burnt else (_HELPS, _HINDERS, ("Burn it for 3 Power", "burn"))
        buttons = [Button("Load", partial(_load, load, tag))] if load and tag.burnt else []
        buttons += [
            setter("Recover" if tag.burnt else "Mark as burnt", tag, "burnt", not tag.burnt),
            remover(tags, place),
        ]
        note = ", ".join(filter(None, (tag.member, "burnt" * tag.burnt)))
        drawn.append(Tag(tag.name, note, [use(how, tag.name, into) for how, into in ways], buttons, tag.burnt))
    return drawn


def _load(sheet: Sheet, tag: PowerTag, _: Press) -> str:
    if sheet.load_up_spent >= sheet.load_up_power:
        raise RulesError("No Load Up Power is left for this job.", "Start a new job, or raise it.")
    tag.burnt, sheet.load_up_spent = False, sheet.load_up_spent + 1
    return f"{tag.name} is loaded."


def _new_job(sheet: Sheet, _: Press) -> str:
    sheet.load_up_spent = 0
    for tag in sheet.loadout:
        tag.burnt = True
    return f"Load Up with {sheet.load_up_power} Power."


def _draw_theme(theme: Theme, drawing: Drawing, name: str) -> None:
    drawing.section(f"{name}: {theme.type}" if theme.type else name)
    drawing.text("Title", theme, "title")
    drawing.tags("Power tags", _power_tags(theme.power), adder("Add a power tag", theme.power, PowerTag))
    drawing.names("Weakness tags", theme.weakness, "Add a weakness tag", _HINDERS, _HELPS)
    drawing.text(people.motive_word(theme.type), theme, "motive")


def _draw(sheet: Sheet, drawing: Drawing) -> None:
    drawing.text("Description", sheet, "description")
    sides = Counter(THEME_TYPES.get(theme.type) for theme in sheet.themes)
    drawing.note(", ".join(f"{side} {sides[side]}" for side in MOTIVES))
    drawing.roll("Take an action", "otherscape")
    for number, theme in enumerate(sheet.themes, 1):
        _draw_theme(theme, drawing, f"Theme {number}")
        drawing.buttons(Button("Choose its type", partial(_set_type, theme), [_TYPE]))
    _draw_theme(sheet.crew, drawing, "Crew")

    def relate(press: Press) -> None:
        sheet.relationships.append(PowerTag(press.word("name"), member=press.word("member")))

    drawing.tags(
        "Relationships",
        _power_tags(sheet.relationships),
        Button("Add a relationship", relate, [_MEMBER, NAME]),
    )
    drawing.section("Loadout")
    drawing.number("Load Up Power", sheet, "load_up_power", _LOAD_UP_POWER)
    drawing.tags(
        "Loadout tags",
        _power_tags(sheet.loadout, load=sheet),
        adder("Add a loadout tag", sheet.loadout, partial(PowerTag, burnt=True)),
        Button("New job", partial(_new_job, sheet)),
    )
    drawing.section("Story")
    drawing.names("Story tags", sheet.story, "Add a story tag", _HELPS, _HINDERS, ("Burn it for 3 Power", "burn"))
    draw_cards(sheet.statuses, drawing, None)
    drawing.notes(sheet)


def _set_type(theme: Theme, press: Press) -> None:
    theme.type = press.word("type")


def _start_challenge(challenge: people.Challenge, _items: object) -> ChallengeSheet:
    limits = [Limit(name, tier) for name, tier in people.sound_statuses(challenge.limits)]
    return ChallengeSheet([*challenge.traits], limits, cards_from(people.sound_statuses(challenge.statuses)))


def _draw_challenge(sheet: ChallengeSheet, drawing: Drawing) -> None:
    drawing.section("Tags and Limits")
    drawing.names("Tags", sheet.tags, "Add a tag", _HINDERS, _HELPS)
    drawing.tags(
        "Limits",
        (
            Tag(f"{limit.name}-{limit.tier}", buttons=[remover(sheet.limits, at)])
            for at, limit in enumerate(sheet.limits)
        ),
        Button(
            "Add a Limit",
            lambda p: sheet.limits.append(Limit(p.word("name"), p.number("tier"))),
            [NAME, TIER],
        ),
    )
    draw_cards(sheet.statuses, drawing, {limit.name.casefold(): limit.tier for limit in sheet.limits})
    drawing.notes(sheet)


CHARACTER = SheetKind("Character", Sheet, _draw, _start, _record)
CHALLENGE = SheetKind("Challenge", ChallengeSheet, _draw_challenge, _start_challenge)
