"""What a saved fight needs of a game, beyond its turn: the GM's words in the game's own terms."""

from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from mantlet.engine.ledger import Modifier
from mantlet.engine.turns import Turns
from mantlet.errors import InputError
from mantlet.gurps.model import Defense
from mantlet.gurps.status import Maneuver, Wear
from mantlet.narration.told import Narrator, ToldPlay
from mantlet.scenario import AnyAttack
from mantlet.table.actions import Act, Damageable

F = TypeVar("F")


class Declared(Struct, frozen=True):
    """An attack as the GM declares it. `keys` go on top of the scenario's `opening`.

    `nth` is the attacker's place among those in melee. One who has `made` attacks this turn keeps
    their maneuver. `only` picks some attacks of a routine, counted from 0.
    """

    keys: dict[str, Any]
    opening: dict[str, Any]
    modifiers: tuple[Modifier, ...] = ()
    maneuver: Maneuver | None = None
    defense: Defense | None = None
    insist: bool = True
    nth: int = 1
    made: int = 0
    usual_maneuver: str = "attack"
    only: tuple[int, ...] | None = None


class Reach(Struct, frozen=True):
    """How an attack can be spread: over an `area`, or as so many `blows` at a target each.

    The turn has room for so many such `attacks` in all.
    """

    area: bool
    blows: int
    attacks: int = 1


class Resolved(Struct, Generic[F], frozen=True):
    """An attack that was made.

    `rolled` holds what was rolled: attack, defense or damage. `habit` is what the attacker's next
    attack should start from, or None if this one was a one-off.
    """

    attacker: F
    defender: F
    figures: dict[str, int]
    rolled: frozenset[str]
    melee: bool
    habit: dict[str, Any] | None


class Gauge(Struct, frozen=True):
    """A shield or weapon, and what is left of it. Most old-school shields have no HP."""

    name: str
    state: str
    hp: int | None = None
    full: int | None = None


class Bookkeeper(Protocol[F]):
    """A game's part in a saved fight, for fighters of type F."""

    @property
    def turns(self) -> Turns[F]:
        """The game's turn."""

    def narrator(self) -> Narrator:
        """The game's words, for one action."""

    def conditions(self, fighter: F) -> list[str]:
        """What ails or marks the fighter, a word or two each."""

    def gear(self, fighter: F) -> tuple[Gauge | None, Gauge | None]:
        """The shield, and the weapon in hand."""

    def declare(self, attacker: F, declared: Declared) -> tuple[F, AnyAttack]:
        """The attacker having taken the maneuver, and the attack in the game's own terms."""

    def reach(self, attacker: F, declared: Declared) -> Reach:
        """How this attack can be spread over several targets."""

    def strike(self, attacker: F, defender: F, declared: Declared, play: ToldPlay) -> Resolved[F]:
        """Resolve an attack."""

    def is_a_step(self, fighter: F, action: Act) -> bool:
        """Whether this leaves the turn's maneuver still to be taken."""

    def maneuver(self, fighter: F, action: Act, play: ToldPlay) -> F:
        """Take a maneuver that makes no roll against a foe."""

    def feint(self, fighter: F, foe: F, declared: Declared, play: ToldPlay) -> tuple[F, int]:
        """The fighter after a feint, and the penalty won on the foe's defenses."""

    def adjust(self, fighter: F, part: Damageable, change: int, play: ToldPlay) -> F:
        """Add to or take from the HP of the `body`, `shield` or `weapon`."""

    def is_condition(self, key: str) -> bool:
        """Whether this is something that a fight changes, and not one of a fighter's keys."""

    def overrule(self, fighter: F, conditions: dict[str, Any]) -> F:
        """Set some conditions."""

    def keys_in_use(self, fighter: F) -> dict[str, Any]:
        """The keys that name what the fighter has taken up since the fight began."""

    def refit(self, old: F, new: F, changed: set[str]) -> F:
        """A fighter rebuilt from changed keys, with what the fight has done to the old one."""

    def wear_to_stow(self, fighter: F) -> Wear | None:
        """The wear on the fighter's shield, if it is one worth keeping when it is put away."""

    def take_up(self, fighter: F, wear: Wear, play: ToldPlay) -> F:
        """The fighter with the shield that they have just been given ready, and so worn."""

    def with_foe_renamed(self, fighter: F, old: str, new: str) -> F:
        """The fighter with whatever they keep about a foe moved to that foe's new name."""

    def is_fleeing(self, fighter: F) -> bool:
        """Whether the fighter's own keys have them in flight."""

    def routed(self, fighter: F, fleeing: bool) -> F:
        """The fighter once morale has failed, or rallied."""

    def rested(self, fighter: F) -> F | None:
        """The fighter between fights, with wounds and wear but nothing else. None if dead."""


def lost(full: int, left: int, key: str) -> int:
    """The HP lost, given those left."""
    if left > full:
        raise InputError(f"{left} is more than the full {full} HP.", key)
    return full - left
