"""The sheet: Skills to roll, Aspects to invoke, tracks, and what heals or raises them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.identity import tracks
from vaultsync.rules._games.identity.check import BOXES
from vaultsync.rules._games.identity.combat import harm_through
from vaultsync.rules._games.identity.people import (
    LEVEL_UP_EXPERIENCE,
    SKILLS,
    TOP_SKILL,
    TRACKS,
    Person,
    aspect_name,
    movement,
)
from vaultsync.rules._games.identity.tracks import BENCHMARK, SKILL_RANGE, Gear, Sheet, mark, set_track
from vaultsync.rules._games.identity.weapons import WEAPONS
from vaultsync.rules._gear import Item, TagBook, appraise
from vaultsync.rules._inputs import Input
from vaultsync.rules._results import Result
from vaultsync.rules._sheets.widgets import NAME, Button, Drawing, Press, SheetKind, Tag, remover

_QUESTIONS = (
    "We met an objective",
    "We won a fight, or got round one",
    "We rescued somebody",
    "We made a discovery about the world",
    "We made a discovery about one of us",
)
_HARM = Input("harm", "Harm", "number", 1, minimum=1)
_WOUND = (
    _HARM,
    Input("piercing", "Piercing", "flag", False),
    Input("luck", "Cancel it with Luck", "flag", False),
)
_SEVERITY = Input("severity", "Severity", "number", 1, minimum=1, maximum=BOXES)
_LINE = Input("line", "Tags", "text", "", "Such as 2-Harm Hand Messy, or 1-Armor.")


def _start(person: Person, items: Sequence[Mapping[str, Any]]) -> Sheet:
    sheet = Sheet(
        traits=[*map(aspect_name, person.traits)],
        flaws=[*map(aspect_name, person.flaws)],
        conditions=[*map(aspect_name, person.conditions)],
        gear=[Gear(i["name"], " ".join(i.get("tags", ())), i.get("roll", ""), i.get("armor", 0)) for i in items],
    )
    for name, value in person.skills.items():
        setattr(sheet, name, min(max(value, SKILL_RANGE[0]), TOP_SKILL))
    for name, boxes in TRACKS.items():
        setattr(sheet, name, min(max(getattr(person, name), 0), boxes))
    return sheet


def _record(sheet: Sheet, result: Result) -> str:
    return " ".join(filter(None, (mark(sheet, name, cast(int, result.facts.get(name, 0))) for name in TRACKS)))


def _wound(sheet: Sheet, press: Press) -> str:
    if press.flag("luck"):
        return f"Luck cancels the wound. {mark(sheet, 'luck', 1)}"
    harm = harm_through(press.number("harm"), sheet.armor, press.flag("piercing"))
    return mark(sheet, "harm", harm) or "Your Armor stops it."


def _condition(sheet: Sheet, label: str, *, none: bool) -> list[Input]:
    choices = ("none",) * none + tuple(sheet.conditions)
    return [Input("condition", label, "choice", choices[0], choices=choices)]


def _downtime(sheet: Sheet, press: Press) -> str:
    sheet.harm, sheet.stress = tracks.rested(sheet.harm), tracks.rested(sheet.stress)
    sheet.conditions = [name for name in sheet.conditions if name != press.word("condition")]
    return f"After Downtime, Harm is {sheet.harm} and Stress is {sheet.stress}."


def _end_session(sheet: Sheet, press: Press) -> str:
    earned = tracks.session_experience(sum(map(press.flag, press.all)))
    return mark(sheet, "experience", earned) or "No experience this time."


def _level_ups(sheet: Sheet) -> Iterator[Button]:
    def raise_skill(press: Press) -> None:
        setattr(sheet, press.word("skill"), getattr(sheet, press.word("skill")) + 1)

    def heal(press: Press) -> None:
        setattr(sheet, press.word("track"), tracks.rested(getattr(sheet, press.word("track"))))

    def option(button: Button) -> Button:
        def does(press: Press) -> str:
            tracks.level_up(sheet)
            button.does(press)
            return "You level up, and your experience is cleared."

        return Button(f"Level up: {button.label}", does, button.inputs)

    if low := tuple(name for name in SKILLS if getattr(sheet, name) < TOP_SKILL):
        yield option(Button("raise a Skill", raise_skill, [Input("skill", "Skill", "choice", low[0], choices=low)]))
    yield option(Button("add a Trait", lambda press: sheet.traits.append(press.word("name")), [NAME]))
    if sheet.conditions:
        inputs = _condition(sheet, "Condition", none=False)
        yield option(Button("remove a Condition", lambda p: sheet.conditions.remove(p.word("condition")), inputs))
    yield option(Button("heal", heal, [Input("track", "Track", "choice", "harm", choices=("harm", "stress"))]))


def _add_gear(sheet: Sheet, press: Press) -> None:
    line = press.word("line")
    kind = "weapon" if "harm" in line.casefold() or "armo" not in line.casefold() else "armor"
    stats = appraise(Item(press.word("name"), kind, (line,)), TagBook((), WEAPONS)).stats
    for fault in stats.faults:
        if fault.severity == "error":
            raise RulesError(fault.cause, fault.fix)
    sheet.gear.append(Gear(press.word("name"), line, stats.roll if line else "", cast(int, dict(stats.facts)["armor"])))


def _draw_tracks(sheet: Sheet, drawing: Drawing) -> None:
    drawing.section("Tracks")
    for name, boxes in TRACKS.items():
        benchmarks = [BENCHMARK] * (name in ("harm", "stress"))
        drawing.track(
            name.capitalize(),
            sheet,
            name,
            boxes,
            benchmarks=benchmarks,
            change=partial(set_track, sheet, name),
        )
    drawing.buttons(
        Button("Take a wound", partial(_wound, sheet), _WOUND),
        Button(
            "First aid",
            lambda p: set_track(sheet, "harm", tracks.treated(sheet.harm, p.number("harm"))),
            [_HARM],
        ),
        Button("Negate a Condition", lambda press: mark(sheet, "stress", press.number("severity")), [_SEVERITY]),
        Button("Downtime", partial(_downtime, sheet), _condition(sheet, "Condition to remove", none=True)),
        Button(
            "End of session",
            partial(_end_session, sheet),
            [Input(f"q{number}", question, "flag", False) for number, question in enumerate(_QUESTIONS, 1)],
        ),
        *(_level_ups(sheet) if sheet.experience >= LEVEL_UP_EXPERIENCE else ()),
    )


def _draw(is_npc: bool, sheet: Sheet, drawing: Drawing) -> None:
    drawing.section("Skills")
    for name in SKILLS:
        drawing.number(name.capitalize(), sheet, name, SKILL_RANGE, roll=f"identity skill={getattr(sheet, name)}")
    drawing.note(f"Two Actions a turn: attack, move {movement(sheet.swift)} squares, or do something else.")
    if is_npc:
        drawing.roll("Morale", f"identity skill={sheet.smooth} purpose=morale")
    drawing.section("Aspects")
    for label, names in (("Trait", sheet.traits), ("Flaw", sheet.flaws), ("Condition", sheet.conditions)):
        drawing.names(f"{label}s", names, f"Add a {label}", ("Invoke", "invoke"))
    _draw_tracks(sheet, drawing)
    drawing.section("Gear")
    gear = (Tag(gear.name, gear.tags, buttons=[remover(sheet.gear, at)]) for at, gear in enumerate(sheet.gear))
    drawing.tags("Gear", gear, Button("Add gear", partial(_add_gear, sheet), [NAME, _LINE]))
    for weapon in sheet.gear:
        if weapon.roll:
            drawing.roll(f"Attack with {weapon.name}", weapon.roll)
    drawing.roll("Defend", f"identity-defend armor={sheet.armor}")
    drawing.notes(sheet)


CHARACTER = SheetKind("Character", Sheet, partial(_draw, False), _start, _record)
NPC = SheetKind("Enemy", Sheet, partial(_draw, True), _start, _record)
