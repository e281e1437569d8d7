"""Tables for NumPy that fill themselves from the engine, as their entries are first asked for."""

from collections.abc import Callable, Sized
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mantlet.lab.states.side import Chances

T = TypeVar("T", bound=np.generic)
Ints = NDArray[np.intp]
_MISSING = np.iinfo(np.intp).min
_SLOTS = 1024


def pick(values: NDArray[T], places: Ints) -> NDArray[T]:
    """`values[places]`, in little over half the time, for places that are known to be in range."""
    return values.take(places, mode="wrap")


@lru_cache(maxsize=4096)
def _aliases(shares: tuple[float, ...]) -> tuple[list[float], list[int]]:
    """Where each slot is cut, and which two of the outcomes lie below and above the cut."""
    width = len(shares)
    heights = [share * width for share in shares]
    other = list(range(width))
    short = [slot for slot in other if heights[slot] < 1]
    tall = [slot for slot in other if heights[slot] >= 1]
    while short and tall:
        low, high = short.pop(), tall.pop()
        other[low] = high
        heights[high] -= 1 - heights[low]
        (short if heights[high] < 1 else tall).append(high)
    cuts = [slot + height for slot, height in enumerate(heights)]
    return cuts, [each for pair in enumerate(other) for each in pair]


class Draws:
    """Distributions to draw from, many at once, by Walker's alias method.

    A draw depends only on its own distribution and its own random number, never on what else the
    table holds, so results do not depend on how work is shared out.
    """

    def __init__(self) -> None:
        self._rows: list[tuple[int, int]] = []
        self._new_cuts: list[float] = []
        self._new_outcomes: list[int] = []
        self._starts = self._outcomes = np.empty(0, np.intp)
        self._widths = self._cuts = np.empty(0)

    def add(self, chances: Chances) -> int:
        """Add a distribution, and return its row."""
        outcomes, shares = zip(*chances, strict=True)
        cuts, picks = _aliases(shares)
        self._rows.append((len(self._cuts) + len(self._new_cuts), len(cuts)))
        self._new_cuts += cuts
        self._new_outcomes += map(outcomes.__getitem__, picks)
        return len(self._rows) - 1

    def __call__(self, rows: Ints, random: np.random.Generator) -> Ints:
        if len(self._starts) < len(self._rows):
            self._catch_up()
        spot = random.random(len(rows))
        spot *= pick(self._widths, rows)
        slots = spot.astype(np.intp)
        slots += pick(self._starts, rows)
        aliased = spot >= pick(self._cuts, slots)
        slots <<= 1
        slots += aliased
        return pick(self._outcomes, slots)

    def _catch_up(self) -> None:
        rows = self._rows[len(self._starts) :]
        self._starts = np.append(self._starts, [start for start, _ in rows])
        self._widths = np.append(self._widths, [width for _, width in rows])
        self._cuts = np.append(self._cuts, self._new_cuts)
        self._outcomes = np.append(self._outcomes, self._new_outcomes)
        self._new_cuts, self._new_outcomes = [], []


class QuickDraws:
    """The same for a few distributions that are drawn from very often.

    Each is laid out over equal slots, so that most draws take ten random bits and one look. The
    chance that does not fill a whole slot is drawn by the alias method.
    """

    def __init__(self) -> None:
        self._slots, self._used = np.empty(0, np.intp), 0
        self._remainders = Draws()

    def add(self, chances: Chances) -> int:
        """Add a distribution, and return where it starts."""
        start, self._used = self._used, self._used + _SLOTS
        if self._used > len(self._slots):
            self._slots = np.resize(self._slots, 2 * self._used)
        outcomes, shares = zip(*chances, strict=True)
        rest, whole = np.modf(np.multiply(shares, _SLOTS))
        filled = np.repeat(outcomes, whole.astype(np.intp))
        self._slots[start : start + len(filled)] = filled
        if len(filled) < _SLOTS:
            row = self._remainders.add([*zip(outcomes, (rest / rest.sum()).tolist(), strict=True)])
            self._slots[start + len(filled) : self._used] = ~row
        return start

    def __call__(self, starts: Ints, random: np.random.Generator) -> Ints:
        count = len(starts)
        bits = np.asarray(random.bit_generator.random_raw(count // 4 + 1)).view(np.uint16)[:count]
        bits &= _SLOTS - 1
        starts += bits
        return _with_draws(pick(self._slots, starts), self._remainders, random)


def _with_draws(found: Ints, draws: Draws, random: np.random.Generator) -> Ints:
    """The outcomes, with one drawn in place of each that is `~row` of a distribution."""
    (uncertain,) = (found < 0).nonzero()
    if len(uncertain):
        found[uncertain] = draws(~found[uncertain], random)
    return found


class Lookup:
    """A function of two small whole numbers, applied to whole arrays.

    `rows` and `columns` are the lists that the two numbers index, which may grow.
    """

    def __init__(
        self, function: Callable[[int, int], int], rows: Sized, columns: Sized = (0,)
    ) -> None:
        self._function, self._rows, self._columns = function, rows, columns
        self._table = np.full((1, 1), _MISSING)

    def __call__(self, rows: Ints, columns: Ints | int = 0) -> Ints:
        return self._find(rows, columns)[0]

    def _find(self, rows: Ints, columns: Ints | int) -> tuple[Ints, int]:
        """The values, and the least of them."""
        height, width = self._table.shape
        if height < len(self._rows) or width < len(self._columns):
            shape = _room(height, len(self._rows)), _room(width, len(self._columns))
            known, self._table = self._table, np.full(shape, _MISSING)
            self._table[:height, :width], width = known, shape[1]
        places, flat = rows, self._table.ravel()
        if isinstance(columns, int) and len(rows) > height:
            flat = self._table[:, columns]
        elif width > 1:
            places = rows * width
            places += columns
        found = pick(flat, places)
        if (least := found.min(initial=0)) == _MISSING:
            (unknown,) = (found == _MISSING).nonzero()
            wanted = rows[unknown] * width + np.broadcast_to(columns, len(rows))[unknown]
            new = np.array([*set(wanted.tolist())])  # quicker than np.unique
            values = [*map(self._function, (new // width).tolist(), (new % width).tolist())]
            self._table.ravel()[new] = values
            found[unknown] = pick(self._table.ravel(), wanted)
            least = found.min()
        return found, int(least)


def _room(have: int, need: int) -> int:
    return need + need // 2 if need > have else have


class Moves(Lookup):
    """A lookup whose function gives chances. Most moves are certain, and those need no draw."""

    def __init__(
        self, chances: Callable[[int, int], Chances], rows: Sized, columns: Sized = (0,)
    ) -> None:
        super().__init__(lambda row, column: self._entry(chances(row, column)), rows, columns)
        self._draws = Draws()

    def _entry(self, chances: Chances) -> int:
        return chances[0][0] if len(chances) == 1 else ~self._draws.add(chances)

    def draw(self, random: np.random.Generator, rows: Ints, columns: Ints | int = 0) -> Ints:
        """One outcome for each row and column."""
        found, least = self._find(rows, columns)
        return _with_draws(found, self._draws, random) if least < 0 else found
