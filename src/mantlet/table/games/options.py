"""An attack's options, checked once, and laid over one another."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mantlet.readers.checking import check, plain_keys
from mantlet.readers.keys import Keys, RawKeys

A = TypeVar("A", bound=Struct)
K = TypeVar("K", bound=Keys)
_FIELD_OF_KEY = {"from": "direction", "damage": "routine"}


class Options(Struct, Generic[A], frozen=True):
    """A game's `attack`, of which only the `given` fields were asked for."""

    attack: A
    given: frozenset[str]

    def on(self, base: A) -> A:
        """Another attack, with these options in place of its own."""
        return replace(base, **{name: getattr(self.attack, name) for name in self.given})

    def without(self, *names: str) -> Self:
        """These options, less some."""
        return replace(self, given=self.given.difference(names))

    def or_habit(self, habit: "Options[A]") -> "Options[A]":
        """These options, with the attacker's last weapon if they name no weapon or kind."""
        if self.given & {"weapon", "kind"}:
            return self
        return Options(self.on(habit.attack), self.given | habit.given)


def read_options(keys: RawKeys, kind: type[K], build: Callable[[K], A]) -> Options[A]:
    """Options from the keys of an `[attack]` table."""
    given = frozenset(_FIELD_OF_KEY.get(key, key) for key in plain_keys(keys))
    return Options(build(check(keys, kind)), given)
