"""Sums over many fights, and the result that they give."""

from itertools import starmap, zip_longest
from math import sqrt
from operator import add
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from mantlet.scenario import AnyFighter

Z95 = 1.959964
NEGLIGIBLE = 1e-9


class Losses(Struct, frozen=True):
    """One side's sums over many fights. `hp_left` counts those still able to fight.

    A side of several kinds has the fallen of each in `by_kind`.
    """

    wins: float = 0
    fallen: float = 0
    fallen_squared: float = 0
    fled: float = 0
    hp_left: float = 0
    shields_lost: float = 0
    helpless: float = 0
    by_kind: tuple[float, ...] = ()

    def __add__(self, other: "Losses") -> "Losses":
        sums = map(add, astuple(self)[:-1], astuple(other))
        kinds = starmap(add, zip_longest(self.by_kind, other.by_kind, fillvalue=0))
        return replace(Losses(*sums), by_kind=tuple(kinds))

    def times(self, share: float) -> "Losses":
        """These sums for a share of one fight."""
        return Losses(*(share * each for each in astuple(self)[:-1]))


class Tally(Struct, frozen=True):
    """Sums over many fights. An exact solution is one fight's expected values.

    In a day of fights it has the chance of each way that the `winners` are left, unless only
    their hit points can change.
    """

    fights: int = 0
    sides: tuple[Losses, Losses] = (Losses(), Losses())
    draws: float = 0
    rounds: float = 0
    rounds_squared: float = 0
    winners: tuple[tuple[AnyFighter, float], ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            (self.sides[0] + other.sides[0], self.sides[1] + other.sides[1]),
            self.draws + other.draws,
            self.rounds + other.rounds,
            self.rounds_squared + other.rounds_squared,
            self.winners + other.winners,
        )


def with_side(tally: Tally, side: int, losses: Losses) -> Tally:
    """The tally with other sums for one side."""
    return replace(tally, sides=(tally.sides[0], losses) if side else (losses, tally.sides[1]))


class Estimate(Struct, frozen=True):
    """A figure and its 95% confidence interval. An exact figure's interval is a point."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The further end of the interval, as a distance."""
        return max(self.high - self.value, self.value - self.low)


class Fate(Struct, frozen=True):
    """The chance that one fighter of a kind falls."""

    name: str
    p_falls: float


class SideResult(Struct, frozen=True):
    """How one side fares. `hp_left` counts those still able to fight.

    `fallen` counts the dead and the unconscious, `fled` also the charmed and the turned, and
    `helpless` those who end the fight paralyzed, asleep or the like. On a side of several
    kinds, each is in `kinds`.
    """

    name: str
    size: int
    p_win: Estimate
    fallen: Estimate
    fled: float
    hp_left: float
    shields_lost: float
    helpless: float = 0
    kinds: tuple[Fate, ...] = ()


class Result(Struct, frozen=True):
    """How a fight goes. `rounds` is for the fights that end, and None if that is not known.

    `left_out` names the details that the model does not track. With a `day` of several
    fights, every figure is for the whole day.
    """

    method: Literal["exact", "simulated"]
    fights: int
    sides: tuple[SideResult, SideResult]
    p_draw: float
    p_unfinished: float
    rounds: Estimate | None
    seed: int | None = None
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    day: int = 1

    @property
    def p_attacker_wins(self) -> float:
        """The first side's chance to win."""
        return self.sides[0].p_win.value

    @property
    def p_defender_wins(self) -> float:
        """The second side's chance to win."""
        return self.sides[1].p_win.value

    @property
    def mean_rounds(self) -> float | None:
        """The average length, with the last round counted."""
        return self.rounds.value if self.rounds else None


def share(count: float, fights: int, exact: bool) -> Estimate:
    """A share of fights, with Wilson's interval, which holds near 0 and 1."""
    p = min(1.0, max(0.0, count / fights))
    if exact:
        return Estimate(p, p, p)
    spread = Z95**2 / fights
    centre = (p + spread / 2) / (1 + spread)
    half = Z95 * sqrt(p * (1 - p) / fights + spread / fights / 4) / (1 + spread)
    return Estimate(p, max(0.0, centre - half), min(1.0, centre + half))


def average(total: float, squared: float, fights: int, exact: bool) -> Estimate:
    """An average over fights, with its interval."""
    mean = max(0.0, total / fights)
    half = 0 if exact else Z95 * sqrt(max(0.0, squared / fights - mean**2) / max(1, fights - 1))
    return Estimate(mean, max(0.0, mean - half), mean + half)


def result_of(
    tally: Tally, names: list[str], kinds: list[dict[str, int]], exact: bool, endless_after: int = 0
) -> Result:
    """A tally as a result. `kinds` counts each side's fighters by name.

    Fights that reached `endless_after` rounds stay out of the length.
    """
    fights = tally.fights
    first, second = (
        SideResult(
            name,
            sum(counts.values()),
            share(side.wins, fights, exact),
            average(side.fallen, side.fallen_squared, fights, exact),
            max(0.0, side.fled / fights),
            max(0.0, side.hp_left / fights),
            max(0.0, side.shields_lost / fights),
            max(0.0, side.helpless / fights),
            tuple(
                Fate(kind, fallen / counts[kind] / fights)
                for kind, fallen in zip(counts, side.by_kind, strict=False)
            ),
        )
        for name, counts, side in zip(names, kinds, tally.sides, strict=True)
    )
    unfinished = 1 - (tally.draws + sum(side.wins for side in tally.sides)) / fights
    unfinished = unfinished if unfinished > NEGLIGIBLE else 0.0
    endless = round(unfinished * fights) * bool(endless_after)
    rounds = None
    if endless < fights and not (exact and unfinished):
        total, squared = (
            tally.rounds - endless * endless_after,
            tally.rounds_squared - endless * endless_after**2,
        )
        rounds = average(total, squared, fights - endless, exact)
    return Result(
        "exact" if exact else "simulated",
        fights,
        (first, second),
        max(0.0, tally.draws / fights),
        unfinished,
        rounds,
    )
