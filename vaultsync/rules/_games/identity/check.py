"""A Skill check, and the parts of it that attacks share."""

from collections.abc import Iterator

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.counting import odds_of
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result, Step

BOXES = 8
LUCKY_TOTAL = 12
MAX_ASPECTS = 20

FAILURE = Outcome("failure", "Failure", "bad")
MIXED = Outcome("mixed", "Mixed Success", "mixed")
FULL = Outcome("full", "Full Success", "good")

_FOLLOWS = {
    "action": ("It goes wrong.", "You do it, with a complication.", "You do it, cleanly."),
    "research": (
        "Invent something that will work against you on the mission.",
        "Invent a small detail about the mission.",
        "Invent something that will work in your favour on the mission.",
    ),
    "morale": ("They try to flee.", "They keep fighting.", "They keep fighting."),
}

OWN_ROLL = (
    Input("skill", "Skill", "number", 0, "Its modifier.", minimum=-10, maximum=10),
    Input("invoke", "Aspects invoked", "tags", (), "+1 each.", maximum=MAX_ASPECTS, role="help"),
    Input("aspects", "More Aspects", "number", 0, "+1 each, not named.", maximum=MAX_ASPECTS, place="more"),
    Input("bonus", "Other bonus", "number", 0, minimum=-10, maximum=10, place="more"),
    Input("luck", "Spend Luck", "flag", False, "The total becomes 12.", place="after"),
)


def outcome_of(total: int) -> Outcome:
    return FULL if total >= 10 else MIXED if total >= 7 else FAILURE


def aspects_in(setup: Setup) -> int:
    return setup.number("aspects") + len(setup.tags("invoke"))


def total_of(setup: Setup, dice: int) -> int:
    return LUCKY_TOTAL if setup.flag("luck") else dice + _modifier(setup)


def _modifier(setup: Setup) -> int:
    return setup.number("skill") + aspects_in(setup) + setup.number("bonus")


def working_of(setup: Setup, dice: int) -> str:
    return "Luck makes it 12" if setup.flag("luck") else f"2d6 [{dice}] {_modifier(setup):+} = {total_of(setup, dice)}"


def factors_of(setup: Setup) -> tuple[Factor, ...]:
    named = [("Skill", setup.number("skill")), *((aspect, 1) for aspect in setup.tags("invoke"))]
    named += [("Aspects", setup.number("aspects")), ("Bonus", setup.number("bonus"))]
    lucky = setup.flag("luck")
    return tuple(Factor(name, not lucky, "replaced by Luck" if lucky else f"{n:+}") for name, n in named if n)


def raising_steps(setup: Setup, stress: int | None) -> Iterator[Step]:
    """`stress` is what the roll has cost so far, or None out of combat."""
    if setup.flag("luck"):
        return
    if setup.number("aspects") < MAX_ASPECTS and (stress or 0) < BOXES:
        price = "" if stress is None else ", for 1 Stress"
        yield Step(f"Invoke an Aspect: +1{price}", setup.but(aspects=setup.number("aspects") + 1).text)
    yield Step("Spend Luck: make it 12", setup.but(luck=True).text)


def marks_of(**marks: int) -> tuple[list[str], str]:
    """What to tell the player about these tracks, and the label of the button that marks them."""
    marked = [f"{boxes} {track.capitalize()}" for track, boxes in marks.items() if boxes]
    return ([f"Mark {', '.join(marked)}."], "Mark it on the sheet") if marked else ([], "")


def refuse_overstress(stress: int) -> None:
    if stress > BOXES:
        raise RulesError(f"This costs {stress} Stress, and the track has {BOXES} boxes.", "Invoke fewer Aspects.")


def _roll(setup: Setup, cup: Cup) -> Result:
    faces, purpose = [cup.d(6), cup.d(6)], setup.word("purpose")
    total, stress = total_of(setup, sum(faces)), aspects_in(setup) if setup.flag("combat") else None
    outcome = outcome_of(total)
    marks = {
        "experience": int(outcome is FAILURE and purpose != "morale"),
        "stress": stress or 0,
        "luck": int(setup.flag("luck")),
    }
    told, record = marks_of(**marks)
    return Result(
        outcome,
        total,
        working_of(setup, sum(faces)),
        tuple(Die("d6", face, not setup.flag("luck")) for face in faces),
        factors_of(setup),
        follows=(_FOLLOWS[purpose][(FAILURE, MIXED, FULL).index(outcome)], *told),
        facts=marks,
        steps=() if outcome is FULL else tuple(raising_steps(setup, stress)),
        record=record,
    )


def _odds(setup: Setup) -> Odds:
    return odds_of((FAILURE, MIXED, FULL), [6, 6], lambda a, b: outcome_of(total_of(setup, a + b)))


CHECK = RollKind(
    name="identity",
    title="Identity System",
    about="2d6 plus a Skill and 1 for each Aspect: 10 or more is full, and 7 to 9 is mixed.",
    example="identity skill=2 aspects=1",
    inputs=(
        *OWN_ROLL,
        Input("combat", "In combat", "flag", False, "Each Aspect costs 1 Stress.", place="more"),
        Input("purpose", "What for", "choice", "action", choices=tuple(_FOLLOWS), place="more"),
    ),
    roll=_roll,
    odds=_odds,
    check=lambda setup: refuse_overstress(aspects_in(setup) * setup.flag("combat")),
)
