"""Taking an action: count Power, roll 2d6, and spend Power on Effects."""

from collections.abc import Iterator

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.counting import odds_of
from vaultsync.rules._games.otherscape import effects
from vaultsync.rules._games.otherscape.statuses import read_status
from vaultsync.rules._inputs import MAX_TAGS, Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result, Step

BURN_POWER = 3

MISS = Outcome("miss", "Miss", "bad")
MIXED = Outcome("mixed", "Mixed hit", "mixed")
STRONG = Outcome("strong", "Strong hit", "good")
_MEANING = {
    MISS: "The MC deals Consequences.",
    MIXED: "You succeed, and the MC deals Consequences.",
    STRONG: "You succeed. Accept Complications if you want more.",
}


def _contributions(setup: Setup) -> Iterator[tuple[str, int, str]]:
    """Each tag and status, its Power, and the reason."""
    for name, each, why in (("burn", BURN_POWER, "burnt"), ("help", 1, "helps"), ("hinder", -1, "hinders")):
        seen = {tag.casefold() for tag in setup.tags("burn") if name == "help"}
        for tag in setup.tags(name):
            yield (tag, 0, "counts once") if tag.casefold() in seen else (tag, each, f"{why}, {each:+} Power")
            seen.add(tag.casefold())
    for name, sign in (("boost", 1), ("burden", -1)):
        tiers = [read_status(text)[1] for text in setup.tags(name)]
        for place, (text, tier) in enumerate(zip(setup.tags(name), tiers, strict=True)):
            is_highest = place == tiers.index(max(tiers))
            yield (
                (text, sign * tier, f"{sign * tier:+} Power") if is_highest else (text, 0, "only the highest counts")
            )


def _power(setup: Setup) -> int:
    return sum(power for _, power, _ in _contributions(setup))


def _outcome(setup: Setup, power: int, first: int, second: int) -> Outcome:
    if setup.flag("doubles") and first == second and first in (1, 6):
        return MISS if first == 1 else STRONG
    total = first + second + power
    return STRONG if total >= 10 else MIXED if total >= 7 else MISS


def _roll(setup: Setup, cup: Cup) -> Result:
    power, faces, bought = _power(setup), (cup.d(6), cup.d(6)), effects.read_spending(setup.tags("spend"))
    outcome, burnt = _outcome(setup, power, *faces), list(setup.tags("burn"))
    to_spend = 0 if outcome is MISS else max(1, power)
    left = to_spend - effects.price_of(bought)
    if left < 0:
        raise RulesError(f"Those Effects cost {to_spend - left} Power, and there is {to_spend} to spend.")
    is_double = setup.flag("doubles") and sum(faces) in (2, 12)
    return Result(
        outcome,
        sum(faces) + power,
        f"2d6 [{sum(faces)}] {power:+} Power = {sum(faces) + power}{', but the double decides' * is_double}",
        tuple(Die("d6", face) for face in faces),
        tuple(Factor(name, bool(each), why) for name, each, why in _contributions(setup)),
        follows=(
            _MEANING[outcome],
            *(f"{tag} is burnt." for tag in burnt),
            *effects.describe(bought),
            *[f"{left} Power to spend on Effects."] * bool(left),
        ),
        facts={"power": power, "to_spend": left, "burnt": burnt},
        steps=tuple(
            Step(
                f"{name} ({effect.price})",
                setup.but(spend=(*setup.tags("spend"), name)).text,
                group="Spend Power",
                changes_marks=False,
            )
            for name, effect in effects.affordable(bought, left if bought.total() < MAX_TAGS else 0)
        ),
        record="Burn it on the sheet" if burnt else "",
    )


def _odds(setup: Setup) -> Odds:
    power = _power(setup)
    return odds_of(_MEANING, [6, 6], lambda first, second: _outcome(setup, power, first, second))


ACTION = RollKind(
    name="otherscape",
    title=":Otherscape",
    about="2d6 plus Power: 1 for each tag, and the tier of the highest status each way.",
    example='otherscape help="optics, patient" burden=hurt-2',
    inputs=(
        Input("help", "Helping tags", "tags", (), role="help", flips_to="hinder"),
        Input("hinder", "Hindering tags", "tags", (), role="hinder", flips_to="help"),
        Input("boost", "Helping statuses", "tags", (), "Such as focused-2.", role="help", flips_to="burden"),
        Input("burden", "Hindering statuses", "tags", (), "Such as hurt-3.", role="hinder", flips_to="boost"),
        Input("burn", "Burn a tag", "tags", (), "It gives 3 Power.", maximum=1, role="help", place="more"),
        Input("doubles", "Doubles decide", "flag", False, "Two ones miss; two sixes are strong.", place="more"),
        Input("spend", "Effects", "tags", (), "One entry for each tier or tag bought.", place="after"),
    ),
    roll=_roll,
    odds=_odds,
    check=lambda setup: (_power(setup), effects.read_spending(setup.tags("spend"))),
)
