"""The Intention roll."""

from fractions import Fraction

from vaultsync.rules._cup import Cup
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result

FAILURE = Outcome("failure", "Failure", "bad")
MINOR_FAILURE = Outcome("minor-failure", "Minor failure", "bad")
MIXED = Outcome("mixed", "Mixed success", "mixed")
SUCCESS = Outcome("success", "Success", "good")
QUARTERS = (FAILURE, MINOR_FAILURE, MIXED, SUCCESS)

NARRATOR = {SUCCESS: "Player", MIXED: "Keeper", MINOR_FAILURE: "Player", FAILURE: "Keeper"}
TURN = {SUCCESS: "first", MIXED: "before the NPCs", MINOR_FAILURE: "after the NPCs", FAILURE: "last"}


def throw(rating: int, sides: int, cup: Cup) -> tuple[list[int], int, Outcome]:
    """The faces, the one that counts, and its outcome."""
    faces = [cup.d(sides) for _ in range(1 + abs(rating))]
    face = max(faces) if rating > 0 else min(faces)
    return faces, face, QUARTERS[(face - 1) * 4 // sides]


def _rating(setup: Setup) -> int:
    return len(setup.tags("help")) - len(setup.tags("hinder"))


def _roll(setup: Setup, cup: Cup) -> Result:
    rating, sides = _rating(setup), setup.number("die")
    faces, face, outcome = throw(rating, sides, cup)
    kept = faces.index(face)
    which = "" if not rating else f", {'highest' if rating > 0 else 'lowest'} counts"
    return Result(
        outcome,
        face,
        f"Rating {rating:+}: {len(faces)}d{sides}{which} = {face}",
        tuple(Die(f"d{sides}", f, at == kept, "" if at == kept else "not used") for at, f in enumerate(faces)),
        factors=(
            *(Factor(tag, True, "helps, +1 Rating") for tag in setup.tags("help")),
            *(Factor(tag, True, "hinders, -1 Rating") for tag in setup.tags("hinder")),
            *(Factor(tag, False, "neutral") for tag in setup.tags("neutral")),
        ),
        follows=(
            f"The {NARRATOR[outcome]} describes what happens.",
            f"If this was for turn order, you act {TURN[outcome]}.",
        ),
        facts={"rating": rating, "narrator": NARRATOR[outcome].lower()},
    )


def _odds(setup: Setup) -> Odds:
    rating = _rating(setup)
    dice = 1 + abs(rating)
    # The chance that the highest die lies in each quarter. The lowest die mirrors it.
    highest = [Fraction((quarter + 1) ** dice - quarter**dice, 4**dice) for quarter in range(4)]
    return Odds(dict(zip(QUARTERS, highest if rating >= 0 else highest[::-1], strict=True)))


INTENTION = RollKind(
    name="tags",
    title="TAGS",
    about="Each helping tag adds 1 to the Rating and each hindering tag takes 1 away.",
    example='tags help="Knows Locks" hinder="Dark, Rushed"',
    inputs=(
        Input("help", "Helping tags", "tags", (), role="help", flips_to="hinder"),
        Input("hinder", "Hindering tags", "tags", (), role="hinder", flips_to="help"),
        Input("neutral", "Neutral tags", "tags", (), "Shown, but not counted.", role="neutral", place="more"),
        Input("die", "Sides of the die", "number", 4, minimum=4, maximum=1000, step=4, place="more"),
    ),
    roll=_roll,
    odds=_odds,
)
