"""Exact odds: run a rule once for every way that its dice can fall."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import lcm
from typing import TypeVar

from mantlet.engine.dice.distribution import Distribution
from mantlet.engine.dice.notation import Dice
from mantlet.engine.dice.sources import DiceSource, Grader

T = TypeVar("T", bound=Hashable)
S = TypeVar("S")

_IMPURE = "the rule asked for different dice on a replay: it must depend on its dice alone"


class _Fork:
    """One roll on the current path: its branches, and the one being followed."""

    __slots__ = ("branches", "index", "name", "total")

    def __init__(self, name: str, dice: Dice, grade: Grader | None) -> None:
        self.name = name
        self.index = 0
        self.branches, self.total = _branches(dice, grade)


@lru_cache(maxsize=4096)
def _branches(dice: Dice, grade: Grader | None) -> tuple[list[tuple[int, int]], int]:
    """One sum of faces for each grade, with the ways of the whole grade; and all the ways."""
    graded: dict[Hashable, tuple[int, int]] = {}
    for faces, ways in dice.ways().items():
        key = grade(faces) if grade else faces
        first, so_far = graded.get(key, (faces, 0))
        graded[key] = first, so_far + ways
    return list(graded.values()), sum(ways for _, ways in graded.values())


class EveryBranch:
    """A dice source that walks the tree of rolls depth first, one path for each run."""

    __slots__ = ("_depth", "_graded", "_path", "_total", "_ways")

    def __init__(self, graded: bool) -> None:
        self._graded = graded
        self._path: list[_Fork] = []
        self._depth, self._ways, self._total = 0, 1, 1

    def roll(
        self, name: str, dice: Dice, grade: Grader | None = None, target: int | None = None
    ) -> int:
        if self._depth == len(self._path):
            self._path.append(_Fork(name, dice, grade if self._graded else None))
        fork = self._path[self._depth]
        if fork.name != name:
            raise RuntimeError(_IMPURE)
        faces, ways = fork.branches[fork.index]
        self._depth += 1
        self._ways *= ways
        self._total *= fork.total
        return faces

    def follow(self, rule: Callable[[S], T], source: S) -> Distribution[T]:
        """Run a rule down every path. `source` is these dice, or something that rolls them."""
        leaves = self._leaves(rule, source)
        common = lcm(*{total for _, _, total in leaves})
        weighted = [(outcome, ways * (common // total)) for outcome, ways, total in leaves]
        if sum(weight for _, weight in weighted) != common:
            raise RuntimeError(_IMPURE)
        return Distribution(weighted)

    def chances(self, rule: Callable[[S], T], source: S) -> list[tuple[T, float]]:
        """The same as floats, which is quicker."""
        leaves = self._leaves(rule, source)
        if len(leaves) == 1:  # most steps roll nothing, and need not be hashed
            return [(leaves[0][0], 1.0)]
        found: dict[T, float] = {}
        for outcome, ways, total in leaves:
            found[outcome] = found.get(outcome, 0) + ways / total
        return list(found.items())

    def _leaves(self, rule: Callable[[S], T], source: S) -> list[tuple[T, int, int]]:
        """Each path's outcome, and its ways out of so many. The walk ends where it began."""
        leaves = [(rule(source), self._ways, self._total)]
        while self._path and self._advance():
            leaves.append((rule(source), self._ways, self._total))
        return leaves

    def _advance(self) -> bool:
        """Move to the next path, if there is one."""
        path = self._path
        if self._depth != len(path):
            raise RuntimeError(_IMPURE)
        self._depth, self._ways, self._total = 0, 1, 1
        while path and path[-1].index + 1 == len(path[-1].branches):
            path.pop()
        if path:
            path[-1].index += 1
        return bool(path)


def exact(rule: Callable[[DiceSource], T], *, graded: bool = False) -> Distribution[T]:
    """The exact distribution of what `rule` returns. It must depend on its dice alone.

    It sees every face of every die. With `graded` it sees one roll to stand for all that have the
    same effect, which is far faster, and right only if it never looks at what a die showed.
    """
    branches = EveryBranch(graded)
    return branches.follow(rule, branches)
