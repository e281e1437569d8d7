"""Exact, immutable distributions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Mapping[T, Fraction], Generic[T]):
    """Outcomes and their chances. Inside, the weights are whole numbers, which is far faster."""

    __slots__ = ("_total", "_weights")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        weights: dict[T, int] = {}
        so_far = weights.get
        for outcome, weight in weighted:
            weights[outcome] = so_far(outcome, 0) + weight
        self._weights, self._total = weights, sum(weights.values())

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self._weights[outcome], self._total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"Distribution({dict(self)})"

    def floats(self) -> list[tuple[T, float]]:
        """Each outcome with its chance as a float."""
        return [(outcome, weight / self._total) for outcome, weight in self._weights.items()]

    def mean(self, value: Callable[[T], int]) -> Fraction:
        """The average of `value`. For a true-or-false `value`, that is its chance."""
        weights = self._weights
        return Fraction(sum(map(mul, map(value, weights), weights.values())), self._total)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `change(outcome)`."""
        return Distribution(zip(map(change, self._weights), self._weights.values(), strict=True))

    def then(self, step: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        """The distribution after a further random step that depends on the outcome."""
        branches = [(step(outcome), weight) for outcome, weight in self._weights.items()]
        common = lcm(*(branch._total for branch, _ in branches))
        return Distribution(
            (outcome, inner * weight * (common // branch._total))
            for branch, weight in branches
            for outcome, inner in branch._weights.items()
        )
