"""A fight at one moment. This is what is stored, so a change here needs a migration."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.conditions import MODIFIER, Conditions
from mantlet.engine.initiative import Initiative
from mantlet.gurps import rules as gurps
from mantlet.gurps.model import Attack as GurpsAttack
from mantlet.gurps.parts import HouseRule
from mantlet.gurps.status import Wear
from mantlet.osr.model import Attack as OsrAttack
from mantlet.osr.parts import ShieldRule
from mantlet.readers.overrides import value_at
from mantlet.scenario import AnyFighter, AnyRules, GurpsScenario, OsrScenario, Scenario

MAX_FIGHTERS = 500
WOUND_KEYS = ("hp_left", "fp_left")  # keys that say how a fighter came into the fight
ONE_OFFS = (
    "aimed",
    "evaluated",
    "critical",
    "guard",
)  # keys of an `opening` that serve for one blow
F_co = TypeVar("F_co", bound=AnyFighter, covariant=True)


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
    """A fighter at the table, and where they are in the round."""

    fighter: F_co
    keys: dict[str, Any]  # they build the fighter again when a number is overruled
    assumed: tuple[str, ...] = ()
    stowed: tuple[Stowed, ...] = ()
    last_shield: Any = None  # its keys hold their Shield skill while they carry none
    modifiers: Conditions = ()  # see `with_views`
    opening: dict[str, Any] = {}  # the scenario's `[attack]`, which their attacks start from
    habit: dict[str, Any] = {}  # the weapon or kind that they last used
    last_target: str | None = None
    rank: tuple[float, ...] = ()  # the highest goes first in the round
    actions: int = 0  # how many they have taken in this round's turn
    done: bool = False  # this round's turn is over
    last_gasp: bool = False  # they fell to a simultaneous blow, and have yet to strike their own
    engaged_by: tuple[str, ...] = ()  # who has attacked them in melee this round
    routed: bool = False  # see `with_views`
    opened: bool = False  # the rolls that open this round's turn have been made
    poised: F_co | None = None  # the fighter as they stood before a simultaneous blow landed
    id: int = 0  # it counts up in the order of joining, and outlasts a rename
    casting: dict[str, Any] = {}  # the keys of the `use` that they are concentrating on
    last_shot: tuple[int, float] | None = None  # its target's id, and its range
    place: tuple[int, int] | None = (
        None  # the number of their wall or turtle, and their place in it
    )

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

    @property
    def actions_this_turn(self) -> int:
        """How many actions they have taken in a turn that is still going on."""
        return 0 if self.done else self.actions

    def with_views(self) -> Self:
        """With `modifiers` and `routed` copied from the conditions, for programs that read them."""
        now, striking = self.fighter.status, self.striker.status.conditions
        if not (now.conditions or striking or self.modifiers or self.routed):
            return self
        shown = now.conditions
        if self.poised:
            shown = (*(e for e in shown if e.guards), *(e for e in striking if not e.guards))
        return replace(
            self, modifiers=tuple(e for e in shown if e.id == MODIFIER), routed=now.fleeing
        )


class Departed(Struct, frozen=True):
    """How many of a side have been taken out of the fight: `fallen`, or `withdrawn` standing."""

    fallen: int = 0
    withdrawn: int = 0


class Fight(Struct, frozen=True):
    """Everyone in turn order, and whose turn it is.

    `morale_checks` counts those made, by side. `last_id` is that of the latest fighter to join.
    The GM's own rules are in `house_rules`, or for GURPS in `gurps_house_rules`.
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
    gurps_house_rules: tuple[HouseRule, ...] = ()

    @property
    def own_rules(self) -> tuple[Any, ...]:
        """The GM's own rules for this game, in play or not."""
        return self.gurps_house_rules if self.game == "gurps" else self.house_rules

    def with_own_rules(self, rules: tuple[Any, ...]) -> "Fight":
        """The fight with these as the GM's own rules."""
        return replace(
            self, **{"gurps_house_rules" if self.game == "gurps" else "house_rules": rules}
        )

    @property
    def game(self) -> str:
        """`gurps` or `osr`."""
        return "gurps" if self.system == "gurps" else "osr"

    @property
    def has_come_to_blows(self) -> bool:
        """Whether anyone has attacked, or has picked a foe to feint or aim at."""
        return any(each.last_target for each in self.combatants)

    @property
    def has_guarding(self) -> bool:
        """Whether the rules in play let one fighter guard another."""
        return isinstance(self.rules, gurps.Rules) or "guards" in self.rules.reads

    @property
    def sides(self) -> list[str]:
        """The sides, in an order that the turn order does not disturb."""
        return sorted({each.side for each in self.combatants})

    def scenario(self, *fighters: Any, attack: Any = None) -> Scenario:
        """A scenario under this fight's rules."""
        counts = (1,) * len(fighters)
        if isinstance(self.rules, gurps.Rules):
            attack = attack or GurpsAttack()
            return GurpsScenario(
                self.system, self.rules, fighters, counts, attack, self.initiative,
                house_rules=self.gurps_house_rules,
            )  # fmt: skip
        return OsrScenario(
            self.system, self.rules, fighters, counts, attack or OsrAttack(), self.initiative,
            house_rules=self.house_rules,
        )  # fmt: skip
