"""What a saved fight needs of a game, beyond its turn. What only GURPS has is not here."""

from collections.abc import Collection, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from mantlet.engine.conditions import Stat
from mantlet.engine.formations import Formation
from mantlet.engine.ledger import Ledger
from mantlet.engine.play import Play
from mantlet.engine.powers import Power, PowerRules
from mantlet.engine.steps import Step
from mantlet.engine.turns import Turns
from mantlet.errors import InputError
from mantlet.narration.told import Narrator
from mantlet.readers.effects import Vocabulary
from mantlet.readers.keys import PowerKeys, RawKeys
from mantlet.scenario import AnyAttack, AnyFighter
from mantlet.table import actions
from mantlet.table.games.facts import Facts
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
    `range` is that of a shot with the weapon of that habit. The defender's `guards` are as it
    leaves them, and one of them may have `stepped_in` with a defense.
    """

    attacker: F
    defender: F
    figures: dict[str, int]
    rolled: frozenset[Stat]
    melee: bool
    habit: RawKeys | None
    range: float | None = None
    guards: tuple[F, ...] = ()
    stepped_in: str | None = None


class Gauge(Struct, frozen=True):
    """A shield or weapon, and what is left of it. Most old-school shields have no HP.

    `idle` says why a shield that is whole and on the arm does nothing, if so.
    """

    name: str
    state: str
    hp: int | None = None
    full: int | None = None
    idle: str = ""


class Reserves(Struct, frozen=True):
    """What a GURPS fighter has left to spend, and has when rested. `luck` is None without it."""

    fp: int | None = None
    full_fp: int | None = None
    energy: int | None = None
    full_energy: int | None = None
    luck: bool | None = None


class Rolled(Struct, frozen=True):
    """A roll against the score of this `name`. Only GURPS has a `margin`, or is `critical`."""

    name: str
    passed: bool
    margin: int | None = None
    critical: bool = False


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
        guards: tuple[F, ...] = (),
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

    @property
    def words(self) -> Vocabulary:
        """The game's stock conditions and saves."""

    @property
    def powers(self) -> PowerRules[F, Any]:
        """How the game plays its own type of power."""

    def narrator(self) -> Narrator:
        """The game's words, for one action."""

    def marks(self, fighter: F) -> list[str]:
        """How the fighter stands, in a word or two for each thing worth showing."""

    def outward_marks(self, fighter: F) -> list[str]:
        """Those that an onlooker could see."""

    def gear(self, fighter: F) -> tuple[Gauge | None, Gauge | None]:
        """The shield, and the weapon in hand."""

    def facts(self, fighter: F) -> Facts:
        """All that an edit could change, in the page's words."""

    def reserves(self, fighter: F) -> Reserves:
        """FP and the like."""

    def has_luck(self, fighter: F) -> bool:
        """Whether the fighter has Luck to use."""

    def is_dead(self, fighter: F) -> bool:
        """Whether healing that is meant for the fighter's whole side passes them by."""

    def is_waiting(self, fighter: F) -> bool:
        """Whether the fighter is holding their turn for a trigger."""

    def is_concentrating(self, fighter: F) -> bool:
        """Whether the fighter is partway through a power that takes several turns."""

    def may_lose_spell(self, fighter: F) -> bool:
        """Whether a wound before their turn might spoil a spell, which is the GM's to say."""

    def orders(
        self, action: actions.Attack, attackers: Sequence[Combatant[F]], spreads: bool
    ) -> Orders[F]:
        """Check an attack action, which one attacker perhaps `spreads` over several targets."""

    def power_keys(self, entry: PowerKeys | str) -> PowerKeys:
        """All the keys of an entry of `powers`, with any that a stock power adds."""

    def build_power(self, keys: PowerKeys) -> Power:
        """The game's own type of power."""

    def power_line(self, power: Any) -> str:
        """A power's figures in a few words."""

    def power_steps(
        self, user: F, power: Any, targets: Sequence[F], modifiers: Ledger
    ) -> list[Step]:
        """The numbers that a use of a power would be rolled against, with their reasons."""

    def scores(self, fighter: F) -> list[str]:
        """The names of what the fighter can roll against."""

    def roll(self, fighter: F, what: str, modifier: int, play: Play) -> Rolled:
        """Roll against one of the fighter's `scores`, or a bare number."""

    def adjust(self, fighter: F, part: actions.Damageable, change: int, play: Play) -> F:
        """Add to or take from the HP of the `body`, `shield` or `weapon`, or from `fp`."""

    def overrule(self, fighter: F, values: RawKeys) -> F:
        """Set some of the `status_keys`."""

    def rebuild(self, old: F, keys: RawKeys, changes: RawKeys, play: Play) -> tuple[F, RawKeys]:
        """A fighter built again with changed keys, keeping wounds and wear; and the new keys."""

    def renamed(self, fighter: F, old: str, new: str) -> F:
        """The fighter once someone, perhaps they themselves, has another name."""

    def why_no_guard(self, fighter: F) -> str:
        """A reminder, if guarding will do little or nothing for want of a perk or a rule."""

    def drawn_up(self, fighter: F, formation: Formation | None) -> F:
        """The fighter in this formation, or in none."""

    def note_on(self, formation: Formation, fighters: Sequence[F]) -> str:
        """What this formation does for these fighters, under the rules in play."""

    def carried_on(self, fighter: F) -> F | None:
        """The fighter between fights, with all that is spent, worn or lasting. None if dead."""

    def refreshed(self, fighter: F) -> F:
        """The fighter after a rest, which gives back everything but HP."""


def lost(full: int, left: int, key: str, unit: str = "HP") -> int:
    """The points lost, given those left."""
    if left > full:
        raise InputError(f"{left} is more than the full {full} {unit}.", key)
    return full - left
