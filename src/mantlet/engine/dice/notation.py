"""Dice as people write them: 2d+1, 1D8, d6 + -1, 3dx2, 2-8, 2d8kh1."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, product
from math import comb

from msgspec import Struct

from mantlet.errors import InputError, quoted

MAX_DICE = 200
MAX_SIDES = 1000
MAX_FACES = 2000  # the highest sum of faces; exact odds take one branch for each sum
MAX_ADD = 10_000
MAX_TIMES = 100
MAX_LENGTH = 60
MAX_DICE_TO_KEEP_FROM = 10
MAX_SIDES_TO_KEEP_FROM = 100

_SIGNS = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), "×": "x", "＋": "+"})
_RANGE = re.compile(r"([0-9]+)-([0-9]+)")
_TIMES = re.compile(r"[x*]([0-9]+)$")
_TERM = re.compile(r"(\+-|\+|-|^)(?:([0-9]*)d([0-9]*|%)(?:k([hl])([0-9]*))?(?=$|[+-])|([0-9]+))")
_COMMON_SIDES = (6, 4, 8, 10, 12, 20, 3, 100)


class Dice(Struct, frozen=True, cache_hash=True):
    """Pools of (count, sides), an add, and a multiplier on the whole. No pools is a constant.

    If any pool drops dice, `keeps` has how many each keeps: its highest, or if negative its lowest.
    """

    pools: tuple[tuple[int, int], ...] = ()
    add: int = 0
    times: int = 1
    keeps: tuple[int, ...] = ()

    @classmethod
    def of(cls, count: int, sides: int, add: int = 0) -> "Dice":
        """Dice of one kind, such as `Dice.of(2, 6, 1)` for 2d6+1."""
        return cls(((count, sides),), add)

    @property
    def faces(self) -> range:
        """Every sum that the faces can show."""
        pools = [(abs(keep), sides) for _, sides, keep in self.kept] if self.keeps else self.pools
        return range(sum(n for n, _ in pools), sum(n * sides for n, sides in pools) + 1)

    @property
    def kept(self) -> list[tuple[int, int, int]]:
        """Each pool's count and sides, and how many of it are kept."""
        keeps = self.keeps or [count for count, _ in self.pools]
        return [(*pool, keep) for pool, keep in zip(self.pools, keeps, strict=True)]

    @property
    def bare(self) -> "Dice":
        """The dice that are thrown, without the add or the multiplier."""
        return Dice(self.pools, keeps=self.keeps)

    @property
    def mean(self) -> float:
        """The average result."""
        if self.keeps:
            ways = self.ways()
            return sum(self.value(faces) * n for faces, n in ways.items()) / sum(ways.values())
        return (self.value(self.faces[0]) + self.value(self.faces[-1])) / 2

    def value(self, faces: int) -> int:
        """The result when the faces sum to this."""
        return (faces + self.add) * self.times

    def plus(self, bonus: int) -> "Dice":
        """The same dice with more in their add."""
        return Dice(self.pools, self.add + bonus, self.times, self.keeps)

    def repeated(self, count: int) -> "Dice":
        """The sum of so many of these, as 3d6+3 is of three 1d6+1."""
        merged = tuple((dice * count, sides) for dice, sides in self.pools)
        pools = self.pools * count if self.keeps else merged
        dice = Dice(pools, self.add * count, self.times, self.keeps * count)
        return _within_limits(dice, f"{count} x {self}")

    def ways(self) -> dict[int, int]:
        """How many ways the faces can show each sum."""
        return dict(zip(self.faces, _ways(self.pools, self.keeps), strict=True))

    def __str__(self) -> str:
        return _notation(self)


@lru_cache(maxsize=256)  # a table writes down the dice of every roll
def _notation(dice: Dice) -> str:
    if not dice.pools:
        return str(dice.value(0))
    pools = "+".join(
        f"{count}d{sides}" + ("" if keep == count else f"k{'h' if keep > 0 else 'l'}{abs(keep)}")
        for count, sides, keep in dice.kept
    )
    add = f"{dice.add:+}" if dice.add else ""
    return pools + add + (f"x{dice.times}" if dice.times != 1 else "")


@lru_cache(maxsize=256)
def _ways(pools: tuple[tuple[int, int], ...], keeps: tuple[int, ...]) -> list[int]:
    ways = [1]
    for count, sides, keep in Dice(pools, keeps=keeps).kept:
        if keep != count:
            highest = _ways_keeping(count, sides, abs(keep))
            ways = _convolved(ways, highest if keep > 0 else highest[::-1])
            continue
        for _ in range(count):
            running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = [high - low for high, low in zip(running[sides:], running, strict=False)]
    return ways


def _ways_keeping(count: int, sides: int, keep: int) -> list[int]:
    """The ways of each sum of the highest dice. Faces are dealt out from the highest down."""
    dealt = Counter({(0, 0): 1})  # by the dice that have a face so far, and the sum that is kept
    for face in range(sides, 0, -1):
        before, dealt = dealt, Counter()
        for (dice, kept), ways in before.items():
            for more in range(count - dice + 1):
                counted = max(0, min(more, keep - dice))
                dealt[dice + more, kept + counted * face] += ways * comb(count - dice, more)
    return [dealt[count, kept] for kept in range(keep, keep * sides + 1)]


def _convolved(one: list[int], other: list[int]) -> list[int]:
    sums = [0] * (len(one) + len(other) - 1)
    for (first, ways), (second, more) in product(enumerate(one), enumerate(other)):
        sums[first + second] += ways * more
    return sums


def plain_signs(text: str) -> str:
    """The text with typographic dashes and times signs as their ASCII forms."""
    return text.translate(_SIGNS)


def parse_dice(text: str) -> Dice:
    """Read dice in any case and spacing. A die with no sides, as in `2d`, is a d6."""
    spaced = " ".join(plain_signs(text).lower().split())
    body = spaced.replace(" ", "")
    if not 0 < len(body) <= MAX_LENGTH or re.search(r"[0-9] [0-9]", spaced):
        raise _not_dice(text)
    if span := _RANGE.fullmatch(body):
        return _within_limits(_spanning(int(span[1]), int(span[2]), text), text)
    times = 1
    if multiplier := _TIMES.search(body):
        times, body = int(multiplier[1]), body[: multiplier.start()]
    pools, keeps, add, position = [], [], 0, 0
    while position < len(body) or not position:
        term = _TERM.match(body, position)
        if term is None or (term[6] is None and "-" in term[1]):
            raise _not_dice(text)
        sign, count, sides, end, keep, number = term.groups()
        if number is None:
            pools.append((int(count or 1), 100 if sides == "%" else int(sides or 6)))
            keeps.append(_keep(*pools[-1], end, int(keep or 1), text))
        else:
            add += -int(number) if "-" in sign else int(number)
        position = term.end()
    drops = keeps != [count for count, _ in pools]
    return _within_limits(Dice(tuple(pools), add, times, tuple(keeps) if drops else ()), text)


def _keep(count: int, sides: int, end: str | None, keep: int, text: str) -> int:
    """A pool's entry in `Dice.keeps`. `end` is `h` or `l`, if dice are dropped."""
    if end is None or keep == count:
        return count
    if not 0 < keep < count:
        raise InputError(f"{quoted(text)} keeps {keep} of {count}. Write it like 2d8kh1.")
    if count > MAX_DICE_TO_KEEP_FROM or sides > MAX_SIDES_TO_KEEP_FROM:
        raise InputError(
            f"{quoted(text)} is past the limits: dice are kept from up to {MAX_DICE_TO_KEEP_FROM}, "
            f"of up to {MAX_SIDES_TO_KEEP_FROM} sides."
        )
    return keep if end == "h" else -keep


def _spanning(low: int, high: int, text: str) -> Dice:
    """The dice that a printed range stands for: with no add if possible, else the fewest dice."""
    if high < low:
        raise InputError(f"the range {quoted(text)} runs backwards. Write the low end first.")
    if high == low:
        return Dice(add=low)
    if low and high % low == 0 and (low == 1 or high // low in _COMMON_SIDES):
        return Dice.of(low, high // low)
    spread = high - low
    fits = [(spread // (sides - 1), sides) for sides in _COMMON_SIDES if spread % (sides - 1) == 0]
    count, sides = min((fit for fit in fits if fit[0] <= max(low, 1)), default=(1, spread + 1))
    return Dice.of(count, sides, low - count)


def _within_limits(dice: Dice, text: str) -> Dice:
    if any(count < 1 or sides < 1 for count, sides in dice.pools) or dice.times < 1:
        raise InputError(f"{quoted(text)} has a 0 where 1 or more is needed, as in 1d6.")
    if (
        dice.faces.start > MAX_DICE
        or dice.faces.stop > MAX_FACES + 1
        or any(sides > MAX_SIDES for _, sides in dice.pools)
        or abs(dice.add) > MAX_ADD
        or dice.times > MAX_TIMES
    ):
        raise InputError(
            f"{quoted(text)} is past the limits: {MAX_DICE} dice, {MAX_SIDES} sides, faces that "
            f"sum to {MAX_FACES}, an add of {MAX_ADD} and a multiplier of {MAX_TIMES}."
        )
    return dice


def _not_dice(text: str) -> InputError:
    return InputError(f"{quoted(text)} is not dice. Write them like 1d8, 2d+1, 3dx2 or 2-8.")
