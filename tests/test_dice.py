from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mantlet import Dice, InputError, RandomDice, TypedDice, exact, parse_dice
from mantlet.gurps.damage_dice import parse_damage, slam


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("1D8", "1d8"), ("d8", "1d8"), ("2d", "2d6"), ("1d8 + 0", "1d8"), ("1d6 + -1", "1d6-1"),
        ("1d4 − 1", "1d4-1"), ("1d4–1", "1d4-1"), ("3d×2", "3d6x2"), ("d%", "1d100"), ("7", "7"),
        ("1-6", "1d6"), ("2-8", "2d4"), ("2–7", "1d6+1"), ("2-12", "2d6"), ("3-12", "3d4"),
        ("1d6+1d4+2", "1d6+1d4+2"),
    ],
)  # fmt: skip
def test_notation(text, plain):
    assert str(parse_dice(text)) == plain


@pytest.mark.parametrize("text", ["", "d0", "0d6", "1 2", "8-2", "1d6-1d4", "999999999d999999999"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(InputError):
        parse_dice(text)


def test_the_parsers_read_or_refuse_and_what_they_read_survives_printing():
    pieces = (["2d6", "1D6", "3d"], ["", "+1", "–2"], ["", "×3"], ["", " cut", "(2) imp"])
    likely = st.tuples(*map(st.sampled_from, pieces)).map("".join)
    accepted = Counter()

    @settings(max_examples=150)
    @given(likely | st.text("0123456789dDx×+-–% ()cutimp", max_size=14) | st.text(max_size=30))
    def read_twice(text):
        for parse in (parse_dice, parse_damage):
            try:
                read = parse(text)
            except InputError:
                continue
            assert str(parse(str(read))) == str(read)
            accepted[parse] += 1

    read_twice()
    assert min(accepted[parse_dice], accepted[parse_damage]) > 10


def test_ways_agree_with_icepool():
    theirs = 3 @ icepool.d6 + 2 @ icepool.d10
    assert parse_dice("3d6+2d10").ways() == dict(theirs.items())


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("2d8kh1", icepool.d8.highest(2)),
        ("2D8KL1", icepool.d8.lowest(2)),
        ("2d20kh", icepool.d20.highest(2)),
        ("4d6kh3 + 1d4", icepool.d6.highest(4, 3) + icepool.d4),
        ("5d10kl2", icepool.d10.lowest(5, 2)),
    ],
)
def test_dice_that_are_kept_agree_with_icepool(text, theirs):
    dice, source = parse_dice(text), RandomDice(1)
    assert (dice.ways(), parse_dice(str(dice))) == (dict(theirs.items()), dice)
    rolls = [source.roll("damage", dice) for _ in range(4000)]
    assert sum(rolls) / 4000 == pytest.approx(float(theirs.mean()), abs=0.3)


@pytest.mark.parametrize("text", ["2d8kh3", "2d8kh0"])
def test_dice_keep_some_of_their_number(text):
    with pytest.raises(InputError, match="like 2d8kh1"):
        parse_dice(text)


def test_exact_follows_rolls_that_depend_on_rolls():
    def explode_once(dice):
        first = dice.roll("first", Dice.of(1, 4))
        return first + dice.roll("second", Dice.of(1, 2)) * (first == 4) if first == 4 else first

    assert dict(exact(explode_once)) == {
        **dict.fromkeys((1, 2, 3), Fraction(1, 4)),
        **dict.fromkeys((5, 6), Fraction(1, 8)),
    }


def test_exact_notices_a_rule_that_depends_on_more_than_its_dice():
    names = iter("abcdef")
    with pytest.raises(RuntimeError, match="its dice alone"):
        exact(lambda dice: dice.roll(next(names), Dice.of(1, 6)))


def test_typed_dice_are_used_in_order_and_the_rest_are_rolled():
    dice = TypedDice({"shield": [3, None, 5]}, seed=1)
    rolled = RandomDice(1).roll("shield", Dice.of(1, 8))
    assert [dice.roll("shield", Dice.of(1, 8)) for _ in range(3)] == [3, rolled, 5]
    assert [roll.typed for roll in dice.rolls] == [True, False, True]


def test_slam_dice():
    speeds = {(5, 5): "1d6-3", (10, 5): "1d6-2", (11, 9): "1d6-1", (20, 7): "1d6", (30, 5): "2d6"}
    assert {pair: str(slam(*pair)) for pair in speeds} == speeds
