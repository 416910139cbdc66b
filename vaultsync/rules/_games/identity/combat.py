"""Opposed attacks. The player's two dice come first, and then the enemy's."""

from collections.abc import Iterator
from functools import partial

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError, suggest_or_list
from vaultsync.rules._games.counting import odds_of
from vaultsync.rules._games.identity import check
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Odds, Outcome, Result, Step

TIE = Outcome("tie", "Tie", "mixed")
_ATTACKING = (Outcome("miss", "Miss", "bad"), TIE, Outcome("hit", "Hit", "good"))
_DEFENDING = (Outcome("struck", "Struck", "bad"), TIE, Outcome("dodge", "Dodge", "good"))

BONUSES = {
    "hurt": "Deal 1 more Harm",
    "guard": "Take 1 less Harm",
    "advantage": "+1 to your next roll",
    "reveal": "+1 to an ally's roll",
    "knockback": "Force the enemy to move",
    "condition": "Inflict a Condition",
}
_TIED = "The totals are equal, so the GM settles it."


def harm_through(harm: int, armor: int, piercing: bool) -> int:
    return harm if piercing else max(0, harm - armor)


def _bonuses(setup: Setup) -> list[str]:
    picked = [name.casefold() for name in setup.tags("picks")]
    for name in picked:
        if name not in BONUSES:
            raise RulesError(f'"{name}" is not on the bonus list.', suggest_or_list(name, BONUSES))
    return picked


class _Clash:
    def __init__(self, setup: Setup, cup: Cup, outcomes: tuple[Outcome, ...]) -> None:
        self.setup, self.faces = setup, [cup.d(6) for _ in range(4)]
        self.total = check.total_of(setup, sum(self.faces[:2]))
        self.outcome = _judge(setup, outcomes, *self.faces)
        self.won, self.lost = self.outcome is outcomes[2], self.outcome is outcomes[0]

    def result(self, follows: list[str], steps: list[Step], facts: dict[str, int], **marks: int) -> Result:
        setup = self.setup
        marks = {"experience": int(check.outcome_of(self.total) is check.FAILURE), **marks}
        told, record = check.marks_of(**marks)
        theirs = sum(self.faces[2:]) + setup.number("enemy")
        return Result(
            self.outcome,
            self.total,
            f"{check.working_of(setup, sum(self.faces[:2]))}, against their {theirs}",
            (
                *(Die("d6", face, not setup.flag("luck")) for face in self.faces[:2]),
                *(Die("d6", face, note="theirs") for face in self.faces[2:]),
            ),
            check.factors_of(setup),
            follows=(*follows, *told),
            facts={"enemy": theirs, **facts, **marks},
            steps=tuple(steps),
            record=record,
        )


def _judge(setup: Setup, outcomes: tuple[Outcome, ...], *faces: int) -> Outcome:
    lead = check.total_of(setup, sum(faces[:2])) - sum(faces[2:]) - setup.number("enemy")
    return outcomes[1 + (lead > 0) - (lead < 0)]


def _attack(setup: Setup, cup: Cup) -> Result:
    clash, picks = _Clash(setup, cup, _ATTACKING), _bonuses(setup)
    free = int(clash.won and check.outcome_of(clash.total) is check.FULL)
    stress = check.aspects_in(setup) + max(0, len(picks) - free)
    check.refuse_overstress(stress)
    raw = setup.number("harm") + picks.count("hurt")
    dealt = harm_through(raw, setup.number("armor"), setup.flag("piercing")) if clash.won else 0
    missed = "They dodge." if setup.flag("counter") else "They dodge, and may counter-attack."
    follows = [f"You deal {dealt} Harm." if clash.won else missed if clash.lost else _TIED]
    follows += [f"{BONUSES[pick]}." for pick in picks] + ["Pick one bonus, free."] * (free > len(picks))
    steps = [
        *([] if free else check.raising_steps(setup, stress)),
        *_bonus_steps(setup, free > len(picks), stress),
    ]
    return clash.result(follows, steps, {"dealt": dealt}, stress=stress, luck=int(setup.flag("luck")))


def _bonus_steps(setup: Setup, is_free: bool, stress: int) -> Iterator[Step]:
    group = "Pick a free bonus" if is_free else "Invoke an Aspect for a bonus, for 1 Stress"
    for name, label in BONUSES.items() if is_free or stress < check.BOXES else ():
        yield Step(label, setup.but(picks=(*setup.tags("picks"), name)).text, group=group)


def _defend(setup: Setup, cup: Cup) -> Result:
    clash, stress = _Clash(setup, cup, _DEFENDING), check.aspects_in(setup)
    shrugged = clash.lost and setup.flag("shrug")
    taken = harm_through(setup.number("harm"), setup.number("armor"), setup.flag("piercing"))
    taken *= clash.lost and not shrugged
    steps = [] if clash.won or shrugged else list(check.raising_steps(setup, stress))
    if clash.won:
        told = "You dodge." if setup.flag("counter") else "You dodge, and may counter-attack."
        counter = Setup(ATTACK, {"skill": setup.number("skill"), "enemy": setup.number("enemy"), "counter": True})
        steps += [Step("Counter-attack", counter.text, same_dice=False, changes_marks=False)] * (
            not setup.flag("counter")
        )
    elif shrugged:
        told = "Luck cancels the wound: no Harm and no Condition."
    else:
        told = f"You take {taken} Harm." if clash.lost else _TIED
        steps += [Step("Spend Luck: cancel the wound", setup.but(shrug=True).text)] * clash.lost
    return clash.result([told], steps, {}, harm=taken, stress=stress, luck=setup.flag("luck") + shrugged)


def _check_attack(setup: Setup) -> None:
    _bonuses(setup)
    check.refuse_overstress(check.aspects_in(setup))


def _odds(outcomes: tuple[Outcome, ...], setup: Setup) -> Odds:
    return odds_of(outcomes, [6] * 4, partial(_judge, setup, outcomes))


_OPPOSED = (
    *check.OWN_ROLL,
    Input("enemy", "Enemy's modifier", "number", 0, "Their Skill and Aspects.", minimum=-10, maximum=20),
    Input("harm", "Weapon's Harm", "number", 1),
    Input("armor", "Target's Armor", "number", 0),
    Input("piercing", "Piercing", "flag", False, "The weapon ignores Armor.", place="more"),
    Input("counter", "A counter-attack", "flag", False, "It cannot be countered.", place="more"),
)

ATTACK = RollKind(
    name="identity-attack",
    title="Identity attack",
    about="Your check against the enemy's. The higher total wins, and each Aspect costs 1 Stress.",
    example="identity-attack skill=2 enemy=1 harm=2 armor=1",
    inputs=(*_OPPOSED, Input("picks", "Bonuses", "tags", (), f"From: {', '.join(BONUSES)}.", place="after")),
    roll=_attack,
    odds=partial(_odds, _ATTACKING),
    check=_check_attack,
)
DEFEND = RollKind(
    name="identity-defend",
    title="Identity defence",
    about="Your check against an enemy's attack. A dodge earns a counter-attack.",
    example="identity-defend skill=1 enemy=2 harm=2",
    inputs=(*_OPPOSED, Input("shrug", "Cancel the wound", "flag", False, "It costs 1 Luck.", place="after")),
    roll=_defend,
    odds=partial(_odds, _DEFENDING),
    check=lambda setup: check.refuse_overstress(check.aspects_in(setup)),
)
