"""Who guards whom, and who stands beside whom in a shield wall or a turtle, as fighters fall."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any, Literal, Protocol, Self, TypeVar, get_args

from msgspec import Struct

from mantlet.errors import InputError, RuleError

Formation = Literal["wall", "turtle"]
FORMATIONS: tuple[Formation, ...] = get_args(Formation)


class Post(Struct, frozen=True):
    """A place in a formation: how many `neighbors` still stand, and how many have left `gaps`."""

    neighbors: int
    gaps: int = 0

    @property
    def is_enclosed(self) -> bool:
        """Whether there is a shield on each side."""
        return self.neighbors == 2


class _Posted(Protocol):
    @property
    def post(self) -> Post | None: ...


class Soldier(Protocol):
    """What a formation needs of either game's fighter."""

    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def status(self) -> _Posted: ...
    @property
    def guards(self) -> tuple[str, ...]: ...
    @property
    def formation(self) -> Formation | None: ...
    @property
    def can_guard(self) -> bool: ...
    @property
    def holds_a_line(self) -> bool: ...
    def but(self, **changes: Any) -> Self: ...


S = TypeVar("S", bound=Soldier)


def check_ward(guard: Soldier, ward: Soldier, is_alone: bool) -> None:
    """Refuse a foe as a ward, and the guard's own name unless it stands for others too."""
    if ward.side != guard.side:
        raise RuleError(
            f"{ward.name} is not on {guard.name}'s side, and only an ally can be guarded."
        )
    if is_alone and ward.name == guard.name:
        raise InputError("nobody can guard themselves.")


def post_of(neighbors: int, standing: int) -> Post | None:
    """The post of one with so many neighbors, and so many of them standing. Alone, it is none."""
    return Post(standing, neighbors - standing) if standing else None


class Lineup(Struct, frozen=True):
    """How some fighters are drawn up, by their places in a list. Nobody closes up a gap.

    `beside` holds each one's neighbors in a line, where None is one who has left. `before` is the
    neighbor who guards each, and `named` holds those who guard each by name.
    """

    beside: dict[int, list[int | None]]
    before: dict[int, int]
    named: dict[int, list[int]]

    @classmethod
    def of(
        cls, fighters: Sequence[Soldier], lines: Sequence[Sequence[int | None]] | None = None
    ) -> Self:
        """With no `lines` given, those who have the same formation stand in the order listed."""
        if lines is None:
            lines = [[n for n, f in enumerate(fighters) if f.formation == e] for e in FORMATIONS]
        beside: dict[int, list[int | None]] = defaultdict(list)
        before, guards = {}, defaultdict(list)
        for left, right in (pair for line in lines for pair in pairwise(line)):
            for one, other in ((left, right), (right, left)):
                if one is not None:
                    beside[one].append(other)
            if left is not None and right is not None:
                before[right] = left
        for place, fighter in enumerate(fighters):
            for name in fighter.guards:
                guards[name].append(place)
        named = {n: guards[each.name] for n, each in enumerate(fighters) if each.name in guards}
        return cls(dict(beside), before, named)

    def posted(self, fighters: Sequence[S], gone: Collection[int] = ()) -> list[S]:
        """The fighters, each with the post that those who stand and are not `gone` leave them."""
        holding = {each for each in self.beside if fighters[each].holds_a_line and each not in gone}
        posted = list(fighters)
        for place, fighter in enumerate(fighters):
            beside = self.beside[place] if place in holding else []
            post = post_of(len(beside), len(holding.intersection(beside)))
            if post != fighter.status.post:
                posted[place] = fighter.but(post=post)
        return posted

    def guards_of(self, ward: int, fighters: Sequence[Soldier]) -> list[int]:
        """Those who are there to guard this one: by name, and then as the last in the line."""
        guards = [each for each in self.named.get(ward, ()) if fighters[each].can_guard]
        before = self.before.get(ward)
        if before is not None and fighters[before].holds_a_line and fighters[ward].status.post:
            guards.append(before)
        return [each for each in dict.fromkeys(guards) if each != ward]


def with_one_changed(guards: Sequence[S], number: int, guard: S) -> tuple[S, ...]:
    """The guards, with the one of this number as a blow has left them."""
    return (*guards[:number], guard, *guards[number + 1 :])
