"""The dice pool."""

import re
from collections.abc import Iterator
from fractions import Fraction

from vaultsync.rules._cup import Cup
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result
from vaultsync.rules._words import count

MAX_POOL = 100
MAX_ENHANCEMENT = 50

BOTCH = Outcome("botch", "Botch", "bad")
FAILURE = Outcome("failure", "Failure", "mixed")
SUCCESS = Outcome("success", "Success", "good")


def _enhancements(setup: Setup) -> list[tuple[str, int]]:
    named = [(tag, int(n[1]) if (n := re.search(r"\+([0-9]{1,2})$", tag)) else 0) for tag in setup.tags("gear")]
    return [("Enhancement", setup.number("enhancement"))] * bool(setup.number("enhancement")) + named


def _dice(setup: Setup, cup: Cup) -> Iterator[tuple[Die, int]]:
    """Each die with its successes. Extra dice for tens come last."""
    again, left = setup.word("tens") == "again", setup.number("pool")
    while left:
        face = cup.d(10)
        left -= not (again and face == 10)
        if face == 10:
            yield (
                Die("d10", face, note="success, rolls again" if again else "two successes"),
                1 if again else 2,
            )
        else:
            hit = face >= setup.number("target")
            yield Die("d10", face, hit, "success" * hit), int(hit)


def _roll(setup: Setup, cup: Cup) -> Result:
    dice, enhancements = list(_dice(setup, cup)), _enhancements(setup)
    rolled, difficulty = sum(successes for _, successes in dice), setup.number("difficulty")
    added = sum(amount for _, amount in enhancements) if rolled else 0
    total = rolled + added
    botched = not rolled and any(die.face == 1 for die, _ in dice)
    outcome = BOTCH if botched else SUCCESS if total >= difficulty else FAILURE
    spare, complication = max(0, total - difficulty), setup.number("complication")
    bought_off = outcome is SUCCESS and 0 < complication <= spare
    spare -= complication * bought_off
    if outcome is not SUCCESS:
        follows = ["No success and a 1: it goes badly wrong." if botched else f"You fall {difficulty - total} short."]
    else:
        suffered = f"You suffer the Complication: buying it off takes {complication} spare."
        follows = [f"You buy off the Complication with {complication}." if bought_off else suffered] * bool(
            complication
        )
        follows.append(f"{count(spare, 'success', 'successes')} left over.")
    return Result(
        outcome,
        total,
        f"{count(rolled, 'success', 'successes')}{f' + {added} Enhancement = {total}' * bool(added)}, "
        f"against difficulty {difficulty}",
        tuple(die for die, _ in dice),
        tuple(Factor(name, bool(amount and rolled), _why(amount, rolled)) for name, amount in enhancements),
        follows=tuple(follows),
        facts={"spare": spare, "bought_off": bought_off},
    )


def _why(amount: int, rolled: int) -> str:
    return "adds no Enhancement" if not amount else f"+{amount}" if rolled else "needs a success on the dice"


def _chances_of_successes(setup: Setup, below: int) -> list[Fraction]:
    """The chance of each number of successes under `below`. Tens can go on for ever, but these are exact."""
    pool, target = setup.number("pool"), setup.number("target")
    miss, hit, ten = Fraction(target - 1, 10), Fraction(10 - target, 10), Fraction(1, 10)
    if setup.word("tens") == "again":
        die = [miss, *((hit + ten * miss) * ten**tens for tens in range(below))]
    else:
        die = [miss, hit, ten]
    # The pool is the die's polynomial raised to a power, by J. C. P. Miller's recurrence.
    chances = [miss**pool]
    for k in range(1, below):
        terms = ((i * (pool + 1) - k) * die[i] * chances[k - i] for i in range(1, min(k + 1, len(die))))
        chances.append(sum(terms, Fraction(0)) / (k * miss))
    return chances


def _odds(setup: Setup) -> Odds:
    short = setup.number("difficulty") - sum(amount for _, amount in _enhancements(setup))
    chances = _chances_of_successes(setup, max(1, short + setup.number("complication")))
    botch = chances[0] - Fraction(setup.number("target") - 2, 10) ** setup.number("pool")
    success = 1 - sum(chances[: max(1, short)], Fraction(0))
    clean = {"Success, Complication bought off": 1 - sum(chances, Fraction(0))}
    return Odds(
        {BOTCH: botch, FAILURE: 1 - success - botch, SUCCESS: success},
        clean if setup.number("complication") else {},
    )


POOL = RollKind(
    name="storypath",
    title="Storypath",
    about="Each d10 at or over the target is a success. Enhancement adds once a die has succeeded.",
    example="storypath pool=6 enhancement=1 difficulty=2",
    inputs=(
        Input("pool", "Dice pool", "number", 5, minimum=1, maximum=MAX_POOL, required=True),
        Input("enhancement", "Enhancement", "number", 0, maximum=MAX_ENHANCEMENT),
        Input("difficulty", "Difficulty", "number", 1, minimum=1),
        Input("complication", "Complication", "number", 0, "Spare successes buy it off."),
        Input("gear", "Gear and tags", "tags", (), "Crowbar +1 adds 1 Enhancement.", role="help", place="more"),
        Input("target", "Target number", "number", 8, minimum=2, maximum=10, place="more"),
        Input("tens", "Tens", "choice", "again", choices=("again", "double"), place="more"),
    ),
    roll=_roll,
    odds=_odds,
)
