"""icepool is an independent dice library, and reaches pools too large to list."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d

from vaultsync.rules import RulesError, odds, roll
from vaultsync.rules._games.tally.notation import read_tag


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("20d6kh10", d(6).highest(20, 10)),
        ("15d10kl4", d(10).lowest(15, 4)),
        ("12d8dh3dl2", d(8).pool(12)[2:-3].sum()),
        ("100d6", 100 @ d(6)),
        ("30d10>=8", 30 @ Die([0] * 7 + [1] * 3)),
        ("10d6!3", 10 @ d(6).explode(depth=3)),
        ("8d6!!2kh3", d(6).explode(depth=2).highest(8, 3)),
        ("10d8r<3", 10 @ d(8).reroll([1, 2], depth=1)),
    ],
)
def test_formulas(formula, expected):
    assert odds(formula).outcomes == {str(total): expected.probability(total) for total in expected.outcomes()}


@pytest.mark.parametrize(("pool", "difficulty", "target"), [(30, 12, 8), (15, 7, 7), (8, 9, 10), (20, 25, 2)])
@pytest.mark.parametrize("tens", ["again", "double"])
def test_storypath(pool, difficulty, target, tens):
    others = [int(face >= target) for face in range(1, 10)]
    die = Die([*others, 2])
    for _ in range(difficulty if tens == "again" else 0):
        die = Die([*others, die + 1])
    found = odds(f"storypath pool={pool} difficulty={difficulty} target={target} tens={tens} enhancement=2")
    assert found.outcomes["success"] == (pool @ die).probability(">=", difficulty - 2)
    assert sum(found.outcomes.values()) == Fraction(1)


PIECES = [*"0123456789d6+-*/^()![]%<>=|, ", "kh", "kl", "dF", "r", "!!", "i", "u", "s", "99", "tags ", "help=", '"']


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_rolls_a_possible_total_or_is_refused(text):
    try:
        result, chances = roll(text, seed=1), odds(text).outcomes
    except RulesError as error:
        assert str(error)
    else:
        assert chances[result.outcome.name] > 0 and sum(chances.values()) == 1


@given(st.lists(st.sampled_from([*"ab []()!:->ST12345", " T2", " (3)", " S"]), max_size=8).map("".join))
def test_tag_notation_reads_back_what_it_writes(text):
    try:
        tag = read_tag(text)
    except RulesError as error:
        assert str(error)
    else:
        assert read_tag(str(tag)) == tag
