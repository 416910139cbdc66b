"""A contest between two players: a d20 each, plus and minus their tags' tiers."""

from vaultsync.rules._cup import Cup
from vaultsync.rules._games.counting import odds_of
from vaultsync.rules._games.tally import sources as tags
from vaultsync.rules._games.tally.sources import Source
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result


def outcome_of(lead: int) -> Outcome:
    if lead < 0:
        return tags.FAIL_AND if lead <= -5 else tags.FAIL_BUT
    return tags.SUCCESS_BUT if lead == 0 else tags.SUCCESS if lead <= 4 else tags.SUCCESS_AND


def _sides(setup: Setup) -> tuple[list[Source], list[Source]]:
    return tags.sources_in(setup, "ease", "hinder"), tags.sources_in(setup, "rival-ease", "rival-hinder")


def _modifier(sources: list[Source]) -> int:
    return sum(source.steps for source in sources)


def _roll(setup: Setup, cup: Cup) -> Result:
    (yours, theirs), your_face, their_face = _sides(setup), cup.d(20), cup.d(20)
    your_total, their_total = your_face + _modifier(yours), their_face + _modifier(theirs)
    outcome, earning = outcome_of(your_total - their_total), tags.earning_tallies(yours, your_face)
    return Result(
        outcome,
        your_total - their_total,
        f"Your {your_total} against their {their_total} = {your_total - their_total:+}",
        (Die("d20", your_face, note="yours"), Die("d20", their_face, note="theirs")),
        factors=(
            *(Factor(str(source.tag), True, f"{source.steps:+} for you") for source in yours),
            *(Factor(str(source.tag), True, f"{source.steps:+} for them") for source in theirs),
        ),
        follows=(
            tags.MEANING[outcome],
            *tags.tally_lines(earning),
            *(f"Their {line}" for line in tags.tally_lines(tags.earning_tallies(theirs, their_face))),
        ),
        facts={"tallies": [tag.name for tag in earning]},
        record="Mark tallies" if earning else "",
    )


def _odds(setup: Setup) -> Odds:
    yours, theirs = map(_modifier, _sides(setup))
    return odds_of(tags.MEANING, [20, 20], lambda your, their: outcome_of(your + yours - their - theirs))


CONTEST = RollKind(
    name="tally-contest",
    title="Tag & Tally contest",
    about="Two players roll a d20 each. The outcome is for the one who started it.",
    example='tally-contest ease="Wrestler T2" rival-ease=Slippery',
    inputs=(
        Input("ease", "Easing tags", "tags", (), role="help", flips_to="hinder"),
        Input("hinder", "Hindering tags", "tags", (), role="hinder", flips_to="ease"),
        Input("rival-ease", "Rival's easing tags", "tags", (), flips_to="rival-hinder"),
        Input("rival-hinder", "Rival's hindering tags", "tags", (), flips_to="rival-ease"),
    ),
    roll=_roll,
    odds=_odds,
    check=_sides,
)
