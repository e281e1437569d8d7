"""All that a fight changes about a GURPS fighter."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.conditions import Conditions
from mantlet.engine.formations import Post
from mantlet.engine.powers import Used
from mantlet.gurps.body import BodyPart
from mantlet.gurps.conditions import STOCK, Ailment, Quality
from mantlet.gurps.powers import Casting, Missile

Posture = Literal["standing", "crouching", "kneeling", "sitting", "lying", "crawling", "hunkered"]
GearState = Literal["ready", "unready", "dropped", "disabled", "destroyed"]
Maneuver = Literal[
    "attack", "all-out-determined", "all-out-double", "all-out-strong", "all-out-defense",
    "all-out-defense-double", "move-and-attack", "feint", "aim", "evaluate", "ready",
    "change-posture", "other", "all-out-feint", "wait", "concentrate",
]  # fmt: skip
AttackManeuver = Literal[
    "attack", "all-out-determined", "all-out-double", "all-out-strong", "all-out-feint",
    "move-and-attack",
]  # fmt: skip
Hand = Literal["main", "off"]
Family = Literal["dodge", "block", "parry"]
Out = Literal["unconscious", "mortally-wounded", "dead"]

POSTURES: tuple[Posture, ...] = get_args(Posture)
ALL_OUT_ATTACKS = frozenset(
    {"all-out-determined", "all-out-double", "all-out-strong", "all-out-feint"}
)
ATTACKING: tuple[Maneuver, ...] = get_args(AttackManeuver)


class Wear(Struct, frozen=True):
    """The state of a shield, or of one weapon."""

    damage: int = 0
    state: GearState = "ready"

    @property
    def ruined(self) -> bool:
        """Whether it is past use."""
        return self.state in ("disabled", "destroyed")

    @property
    def held(self) -> bool:
        """Whether it is whole and in hand."""
        return self.state in ("ready", "unready")

    def picked_up(self) -> "Wear":
        """The same after a fight, when all that is whole is ready again."""
        return self if self.ruined else Wear(self.damage)


class Study(Struct, frozen=True):
    """Turns spent aiming at a foe, or evaluating them. With no `foe`, it serves against any."""

    how: Literal["aim", "evaluate"]
    turns: int
    foe: str | None = None


class Paired(Struct, frozen=True):
    """A Dual-Weapon Attack that has begun, with this `hand` and `item` against this `foe`."""

    hand: Hand
    item: str
    foe: str
    finished: bool = False


class Status(Struct, frozen=True, cache_hash=True):
    """Everything about a fighter that a fight changes.

    `blocked`, `parried`, `retreated`, `swung` and `increased` last until the fighter's next turn.
    `parried` holds one item for each parry made, `retreated` the foe given ground to, `swung` an
    unbalanced item that has attacked, and `increased` the defense that All-Out Defense helps.
    `late_shock` came in the fighter's own turn, and waits for the next. `rapid` is which half of
    a Rapid Strike they last made this turn. `tumbled` is the turn's Acrobatic Dodge, and `feinted`
    an All-Out Attack's Feint. `fatigue` is FP lost, and `drained` is Energy Reserve lost.
    `more_blocks` counts those after the turn's first, and `dodges` are counted only if a rule asks.
    `post` is their place in a formation.
    """

    injury: int = 0
    posture: Posture = "standing"
    behind_shield: bool = True
    fallen: bool = False
    shock: int = 0
    stunned: bool = False
    out: Out | None = None
    crippled: tuple[BodyPart, ...] = ()
    shield: Wear = Wear()
    weapons: tuple[tuple[str, Wear], ...] = ()
    in_hand: str | None = None
    maneuver: Maneuver = "attack"
    blocked: bool = False
    parried: tuple[str, ...] = ()
    retreated: str | None = None
    swung: str | None = None
    conditions: Conditions = ()
    increased: Family | None = None
    study: Study | None = None
    late_shock: int = 0
    rapid: int = 0
    paired: Paired | None = None
    tumbled: bool = False
    feinted: bool = False
    fatigue: int = 0
    drained: int = 0
    used: Used = ()
    casting: Casting | None = None
    missile: Missile | None = None
    more_blocks: int = 0
    dodges: int = 0
    post: Post | None = None

    def with_gear_of(self, last: "Status") -> "Status":
        """This status, with the shield and weapons that were picked up after the `last` fight."""
        weapons = tuple((item, wear.picked_up()) for item, wear in last.weapons)
        return replace(self, shield=last.shield.picked_up(), weapons=weapons)

    def wear(self, item: str) -> Wear:
        """The state of this weapon."""
        return dict(self.weapons).get(item, _UNWORN) if self.weapons else _UNWORN

    def with_wear(self, item: str, wear: Wear) -> "Status":
        """This status with one weapon's state changed."""
        worn = {**dict(self.weapons), item: wear}
        return replace(self, weapons=tuple(sorted(p for p in worn.items() if p[1] != _UNWORN)))

    def has(self, quality: Quality) -> bool:
        """Whether any of the fighter's conditions has this quality."""
        return STOCK.having(self.conditions, quality) is not None if self.conditions else False

    def attacking_as(self, maneuver: Maneuver) -> Maneuver:
        """The maneuver that this one stands for: a berserker's plain Attack is All-Out."""
        return "all-out-determined" if maneuver == "attack" and self.has("berserk") else maneuver

    def ails(self, what: str) -> bool:
        """Whether the fighter has the condition of this id."""
        return any(each.id == what for each in self.conditions)

    @property
    def ailments(self) -> tuple[Ailment, ...]:
        """The conditions that blows and blunders have left."""
        return tuple(Ailment.of(e) for e in self.conditions if STOCK.having((e,), "ailment"))

    @property
    def fleeing(self) -> bool:
        """Whether the fighter has fled."""
        return self.has("fled")

    @property
    def helpless(self) -> bool:
        """Whether the fighter can neither act nor defend."""
        return self.has("helpless")

    @property
    def dazed(self) -> bool:
        """Whether the fighter defends as one who is stunned."""
        return self.stunned or self.has("defends-as-stunned")

    @property
    def useless(self) -> tuple[BodyPart, ...]:
        """The parts that are crippled, for good or for a while."""
        if not (self.conditions and self.has("disables")):
            return self.crippled
        return self.crippled + tuple(each.part for each in self.ailments if each.part)

    @property
    def weapon_arm_crippled(self) -> bool:
        """Whether the weapon arm or its hand is useless."""
        return "arm" in (useless := self.useless) or "hand" in useless

    @property
    def shield_arm_crippled(self) -> bool:
        """Whether the shield arm or its hand is useless."""
        return "shield-arm" in (useless := self.useless) or "shield-hand" in useless


_UNWORN = Wear()
