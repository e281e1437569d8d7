"""What a saved fight needs of a game, beyond its turn. What only GURPS has is not here."""

from collections.abc import Collection, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from mantlet.engine.conditions import Stat
from mantlet.engine.play import Play
from mantlet.engine.turns import Turns
from mantlet.errors import InputError
from mantlet.narration.told import Narrator
from mantlet.readers.keys import RawKeys
from mantlet.scenario import AnyAttack, AnyFighter
from mantlet.table import actions
from mantlet.table.state import Combatant

F = TypeVar("F", bound=AnyFighter)


class Spread(Struct, frozen=True):
    """How many targets an attack can take: all in an `area`, or one for each of its `blows`.

    The attacker has so many such `attacks` left this turn.
    """

    area: bool
    blows: int = 1
    attacks: int = 1


class Resolved(Struct, Generic[F], frozen=True):
    """An attack that was made, and which of its rolls were `rolled`.

    `habit` is what the attacker's next attack should start from, or None after a one-off.
    """

    attacker: F
    defender: F
    figures: dict[str, int]
    rolled: frozenset[Stat]
    melee: bool
    habit: RawKeys | None


class Gauge(Struct, frozen=True):
    """A shield or weapon, and what is left of it. Most old-school shields have no HP."""

    name: str
    state: str
    hp: int | None = None
    full: int | None = None


class Orders(Protocol[F]):
    """An attack action in one game's terms, with its options checked."""

    @property
    def choices_made(self) -> Collection[str]:
        """The choices that the action has made already, so that nobody is asked them."""

    def declare(self, attacker: Combatant[F], defender: Combatant[F]) -> tuple[F, AnyAttack]:
        """The attacker with their maneuver taken, and the attack that they would make."""

    def spread(self, attacker: Combatant[F], defender: Combatant[F]) -> Spread:
        """How this attack can be spread over several targets."""

    def strike(
        self,
        attacker: Combatant[F],
        defender: Combatant[F],
        play: Play,
        only: Sequence[int] | None,
        insist: bool,
    ) -> Resolved[F]:
        """Resolve the attack, or `only` these blows of its routine, counted from 0.

        A defense that the action names, if not on offer, is passed over unless it must `insist`.
        """


class Bookkeeper(Protocol[F]):
    """A game's part in a saved fight, for fighters of type F."""

    @property
    def turns(self) -> Turns[F]:
        """The game's turn."""

    @property
    def status_keys(self) -> Collection[str]:
        """The keys that overrule what a fight changes, and not what a fighter is built from."""

    def narrator(self) -> Narrator:
        """The game's words, for one action."""

    def marks(self, fighter: F) -> list[str]:
        """How the fighter stands, in a word or two for each thing worth showing."""

    def gear(self, fighter: F) -> tuple[Gauge | None, Gauge | None]:
        """The shield, and the weapon in hand."""

    def orders(self, action: actions.Attack, attackers: Sequence[Combatant[F]]) -> Orders[F]:
        """Check an attack action. Nothing checks its options again."""

    def adjust(self, fighter: F, part: actions.Damageable, change: int, play: Play) -> F:
        """Add to or take from the HP of the `body`, `shield` or `weapon`."""

    def overrule(self, fighter: F, values: RawKeys) -> F:
        """Set some of the `status_keys`."""

    def rebuild(self, old: F, keys: RawKeys, changes: RawKeys, play: Play) -> tuple[F, RawKeys]:
        """A fighter built again with changed keys, keeping wounds and wear; and the new keys."""

    def renamed(self, fighter: F, old: str, new: str) -> F:
        """The fighter once someone, perhaps they themselves, has another name."""

    def rested(self, fighter: F) -> F | None:
        """The fighter between fights, with wounds and wear but nothing else. None if dead."""


def lost(full: int, left: int, key: str) -> int:
    """The HP lost, given those left."""
    if left > full:
        raise InputError(f"{left} is more than the full {full} HP.", key)
    return full - left
