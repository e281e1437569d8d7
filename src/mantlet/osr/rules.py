"""The old-school rules in play: a base game, shield rules and rulings."""

from functools import lru_cache

from msgspec import Struct

from mantlet.engine.rule_parts import RulePart, parts_used
from mantlet.osr.games import GAMES, BaseGame, System
from mantlet.osr.parts import BY_RULING, Period, ShieldRule, adds_a_roll


class Rulings(Struct, frozen=True, rename="kebab"):
    """The rulings that a referee may change. Each is explained in the register under its id."""

    block_stops_riders: bool = True
    block_natural_20: bool = True
    magic_die: int = 12
    too_big: int = 2
    surrounded: int = 3
    barrier_stacks: bool = False
    blade_kills_sleeper: bool = True


class Rules(Struct, frozen=True, cache_hash=True, tag="osr", tag_field="game"):
    """The base game, the shield rules with the main one first, and how to show AC."""

    system: System
    parts: tuple[ShieldRule, ...]
    rulings: Rulings = Rulings()
    descending: bool = False

    @property
    def base(self) -> BaseGame:
        """The base game."""
        return GAMES[self.system]

    @property
    def on(self) -> tuple[str, ...]:
        """The ids of the rules in play."""
        return tuple(part.id for part in self.parts)

    @property
    def minds_size(self) -> bool:
        """Whether any rule in play turns on the fighters' sizes."""
        return "size" in self.reads

    @property
    def reads(self) -> frozenset[str]:
        """The keys of a fighter that only some rules look at, and these do."""
        return frozenset(part.reads for part in _parts_used(self.parts) if part.reads)

    @property
    def state(self) -> frozenset[str]:
        """The fields of a bearer's status, other than injury, that a blow can change."""
        return frozenset(field for part in _parts_used(self.parts) for field in part.state)

    @property
    def adds_rolls(self) -> bool:
        """Whether these rules ever call for a roll that the book does not."""
        return any(
            adds_a_roll(part, value) for rule in self.parts for _, part, value in parts_used(rule)
        )

    @property
    def tracks(self) -> tuple[str, ...]:
        """What these rules ask the table to remember."""
        return tuple(dict.fromkeys(part.tracks for part in _parts_used(self.parts) if part.tracks))

    @property
    def cancels_per(self) -> Period:
        """When the hits that a bearer may cancel come back."""
        return next((part.cancels_per for part in self.parts if part.cancels_per), "day")

    def too_big(self, part: ShieldRule) -> int:
        """The size edge at which this rule makes a shield useless in melee, or 0 for none."""
        return self.rulings.too_big if part.useless_at_edge == BY_RULING else part.useless_at_edge

    def most_attackers(self, part: ShieldRule) -> int:
        """How many melee attackers this rule lets a shield meet, or 0 for any number."""
        return self.rulings.surrounded if part.surrounded == BY_RULING else part.surrounded

    def shown_ac(self, ac: int) -> int:
        """An ascending AC in the referee's style."""
        return self.base.pivot - ac if self.descending else ac


@lru_cache(maxsize=256)
def _parts_used(rules: tuple[ShieldRule, ...]) -> tuple[RulePart, ...]:
    return tuple(part for rule in rules for _, part, _ in parts_used(rule))
