"""A fight at one moment. This is what is stored, so a change here needs a migration."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from mantlet.engine.initiative import Initiative
from mantlet.engine.ledger import Modifier
from mantlet.gurps import rules as gurps
from mantlet.gurps.model import Attack as GurpsAttack
from mantlet.gurps.status import Wear
from mantlet.osr.model import Attack as OsrAttack
from mantlet.osr.parts import ShieldRule
from mantlet.readers.overrides import value_at
from mantlet.scenario import AnyFighter, AnyRules, GurpsScenario, OsrScenario, Scenario

MAX_FIGHTERS = 500
F_co = TypeVar("F_co", bound=AnyFighter, covariant=True)


class Lasting(Struct, frozen=True):
    """A modifier on a fighter, for so many of their turns, or if None for one roll.

    One that is `against` a foe, as a Feint is, applies to that foe's defense. One that came too
    `late` in the fighter's turn to bear on it does not count that turn. A Feint that has been
    `used` ends with the turn in which it was.
    """

    modifier: Modifier
    turns: int | None = None
    against: str | None = None
    late: bool = False
    used: bool = False

    @property
    def guards(self) -> bool:
        """Whether it bears on attacks against the fighter, and not on their own."""
        return self.modifier.to == "defense" and self.against is None


class Stowed(Struct, frozen=True):
    """A shield that is carried but not in use: its keys, and its wear."""

    keys: Any
    wear: Wear = Wear()

    @property
    def name(self) -> str:
        """What it is called."""
        if isinstance(self.keys, dict):
            return str(value_at(self.keys, "name") or f"DB {value_at(self.keys, 'db')} shield")
        return str(self.keys)


class Combatant(Struct, Generic[F_co], frozen=True):
    """A fighter at the table.

    `keys` rebuild the fighter when a number is overruled, and `last_shield` keeps their skill
    while they have no shield. `opening` is the scenario's `[attack]`, which their attacks start
    from, and `habit` the weapon or kind that they last used.

    `id` counts up in the order of joining, and outlasts a rename. `rank` orders the round,
    highest first.
    This round's turn has been `opened`, has seen so many `actions`, or is `done`. One who is
    struck at the same moment as their own blow strikes it as they were `poised`, and if they fell,
    as a `last_gasp`.
    """

    fighter: F_co
    keys: dict[str, Any]
    assumed: tuple[str, ...] = ()
    stowed: tuple[Stowed, ...] = ()
    last_shield: Any = None
    modifiers: tuple[Lasting, ...] = ()
    opening: dict[str, Any] = {}
    habit: dict[str, Any] = {}
    last_target: str | None = None
    rank: tuple[float, ...] = ()
    actions: int = 0
    done: bool = False
    last_gasp: bool = False
    engaged_by: tuple[str, ...] = ()
    routed: bool = False
    opened: bool = False
    poised: F_co | None = None
    id: int = 0

    @property
    def name(self) -> str:
        """The fighter's name, which is theirs alone in this fight."""
        return self.fighter.name

    @property
    def side(self) -> str:
        """The fighter's side."""
        return self.fighter.side

    @property
    def striker(self) -> F_co:
        """The fighter who strikes this turn's blow."""
        return self.poised or self.fighter

    @property
    def way_of_attack(self) -> dict[str, Any]:
        """Another name for `habit`."""
        return self.habit


class Departed(Struct, frozen=True):
    """How many of a side have been taken out of the fight: `fallen`, or `withdrawn` standing."""

    fallen: int = 0
    withdrawn: int = 0


class Fight(Struct, frozen=True):
    """Everyone in turn order, and whose turn it is.

    `morale_checks` counts those made, by side. `last_id` is that of the latest fighter to join.
    """

    system: str
    rules: AnyRules
    initiative: Initiative
    title: str = ""
    house_rules: tuple[ShieldRule, ...] = ()
    combatants: tuple[Combatant[AnyFighter], ...] = ()
    round: int = 0
    current: str | None = None
    morale_checks: dict[str, int] = {}
    departed: dict[str, Departed] = {}
    last_id: int = 0

    @property
    def game(self) -> str:
        """`gurps` or `osr`."""
        return "gurps" if self.system == "gurps" else "osr"

    @property
    def sides(self) -> list[str]:
        """The sides, in an order that the turn order does not disturb."""
        return sorted({each.side for each in self.combatants})

    def scenario(self, *fighters: Any, attack: Any = None) -> Scenario:
        """A scenario under this fight's rules."""
        counts = (1,) * len(fighters)
        if isinstance(self.rules, gurps.Rules):
            attack = attack or GurpsAttack()
            return GurpsScenario(self.system, self.rules, fighters, counts, attack, self.initiative)
        return OsrScenario(
            self.system, self.rules, fighters, counts, attack or OsrAttack(), self.initiative,
            house_rules=self.house_rules,
        )  # fmt: skip
