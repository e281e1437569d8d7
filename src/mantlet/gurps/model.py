"""GURPS fighters, their gear and their attacks."""

from typing import TYPE_CHECKING, Any, Literal, NewType, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.effects import PowerEffect
from mantlet.engine.formations import Formation
from mantlet.engine.ledger import Modifier
from mantlet.engine.powers import uses_left
from mantlet.engine.unplayed import Unplayed
from mantlet.gurps.body import BODY, BodyPart
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.damage_dice import Cause, Damage, DamageType, Threat, threats_of
from mantlet.gurps.powers import Power
from mantlet.gurps.status import Hand as Hand
from mantlet.gurps.status import Status
from mantlet.gurps.traits import Traits, having

Kind = Literal[
    "swing", "thrust", "unarmed", "thrown", "thrown-small", "arrow", "bolt", "bullet", "breath",
    "spell",
]  # fmt: skip
Aim = Literal[BodyPart, "random"]
Location = Literal[Aim, "shield"]
Defense = Literal[
    "none", "dodge", "block", "parry", "unarmed-parry",
    "desperate-block", "desperate-parry", "desperate-unarmed",
]  # fmt: skip
# The id of a defense that a house rule adds. Its own type lets a checker catch a misspelt Block.
HouseDefense = NewType("HouseDefense", str)
if TYPE_CHECKING:
    DefenseId = Defense | HouseDefense
else:
    DefenseId = str  # msgspec reads no union of two kinds of text
GuardAnswer = DefenseId | Literal["no"]
Policy = Literal["least-injury", "never-desperate", "desperate-when-hurt"]
Style = Literal["dx", "brawling", "boxing", "judo", "karate", "sumo", "wrestling"]
Direction = Literal["front", "shield-side", "weapon-side", "rear"]
Pick = Literal["target", "object", "arm"]
OnFailure = Literal[Pick, "worst"]
Limb = Literal["arm", "shield-arm", "leg"]
DefenseOption = Literal["retreat", "drop", "feverish", "acrobatic"]  # each is a field of `Attack`
Boost = Literal["double", "triple", "most", "half-dr"]

DEFENSES: tuple[Defense, ...] = get_args(Defense)
DEFENSE_OPTIONS: tuple[DefenseOption, ...] = get_args(DefenseOption)
MELEE = frozenset({"swing", "thrust", "unarmed"})
SHIELD = "shield"  # the shield's name among a fighter's items
LUCK = "Luck"  # its name among what a fighter has used
BARE_HANDS = ""  # the item under which bare-handed parries are counted


class Shield(Struct, frozen=True):
    """A shield and its bearer's skill with it. `db` holds for a wielder of SM `sized_for`.

    In a shield wall it adds `wall_bonus` to every defense.
    """

    db: int
    dr: int
    hp: int
    skill: int | None = None
    name: str = "shield"
    sized_for: int = 0
    grip_sm: int | None = None
    buckler: bool = False
    block_bonus: int = 0
    weight: float | None = None
    wall_bonus: int = 0


class Weapon(Struct, frozen=True):
    """One way to attack. A sword's swing and thrust are two of these, with one `item`.

    A `sturdy` one may outlast a critical miss. A `natural` one's falls on its `limb`. `area` is
    whether it fills one, if that is said.
    """

    name: str
    skill: int | None
    damage: Damage | None
    kind: Kind = "swing"
    item: str = "weapon"
    reach: int = 1
    parry: int | None = 0
    parry_bonus: int = 0
    unbalanced: bool = False
    fencing: bool = False
    flail: bool = False
    two_handed: bool = False
    natural: bool = False
    weight: float | None = None
    dr: int = 6
    hp: int = 12
    sized_for: int | None = None
    knife: bool = False
    sturdy: bool = False
    limb: BodyPart = "arm"
    acc: int = 0
    half_range: float | None = None
    max_range: float | None = None
    stowed: bool = False
    area: bool | None = None
    on_hit: PowerEffect | None = None

    @property
    def can_parry(self) -> bool:
        """Whether this is a held melee weapon with a Parry."""
        held = self.kind in MELEE and not self.natural
        return held and self.parry is not None and self.skill is not None


class Unarmed(Struct, frozen=True):
    """What a fighter parries with bare-handed."""

    skill: int
    style: Style = "dx"
    parry_bonus: int = 0


class Armor(Struct, frozen=True):
    """Worn and natural DR, without the skull's own 2. `versus` adds to it by threat."""

    dr: dict[BodyPart, int] = {}
    versus: dict[Threat, dict[BodyPart, int]] = {}

    def at(
        self, part: BodyPart, damage_type: DamageType | None = None, cause: Cause | None = None
    ) -> int:
        """The DR here against damage of this type and cause, or with neither against any."""
        part = part if part in self.dr else BODY[part].armored_as or part
        threats = threats_of(damage_type, cause)
        limited = (dr for threat, dr in self.versus.items() if threat in threats)
        return max(0, self.dr.get(part, 0) + sum(dr.get(part, 0) for dr in limited))

    def against(self, threat: Threat, part: BodyPart) -> int:
        """The DR here with what is limited to this one threat, as a sheet lists it."""
        return max(0, self.dr.get(part, 0) + self.versus[threat].get(part, 0))

    def __hash__(self) -> int:
        return sum(self.dr.values())  # cheap, since the lab hashes fighters by the million


class Fighter(Struct, frozen=True, cache_hash=True, tag="gurps", tag_field="game"):
    """A GURPS combatant. `dodge` holds traits and encumbrance, and no DB.

    One who is not `asked` leaves every choice to their policy. `body` names a shape that is not
    a humanoid's. With no `fp` they have HT's worth, and with 0 they never tire. `skills` holds
    any other score to roll against, IQ and Perception included. `guards` names the allies whom they
    stand beside. `shuns` holds defenses that their policy never picks.
    """

    name: str = "Fighter"
    side: str = ""
    sm: int = 0
    hp: int = 10
    ht: int = 10
    st: int | None = None
    dx: int | None = None
    speed: float = 5
    move: int = 5
    dodge: int | None = None
    armor: Armor = Armor()
    pd: int = 0
    combat_reflexes: bool = False
    shield_wall_training: bool = False
    shield: Shield | None = None
    weapons: tuple[Weapon, ...] = ()
    unarmed: Unarmed | None = None
    policy: Policy | tuple[DefenseId, ...] = "least-injury"
    morale: int | None = None
    status: Status = Status()
    asked: bool = True
    traits: Traits = ()
    unplayed: tuple[Unplayed, ...] = ()
    acrobatics: int | None = None
    male: bool = False
    body: str | None = None
    fp: int | None = None
    energy_reserve: int = 0
    will: int | None = None
    skills: tuple[tuple[str, int], ...] = ()
    powers: tuple[Power, ...] = ()
    immune: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()
    formation: Formation | None = None
    second_shield: Shield | None = None
    shuns: tuple[DefenseId, ...] = ()

    @property
    def hp_left(self) -> int:
        """HP less injury."""
        return self.hp - self.status.injury

    @property
    def full_hp(self) -> int:
        """HP when unhurt."""
        return self.hp

    @property
    def full_fp(self) -> int:
        """FP when rested."""
        return self.ht if self.fp is None else self.fp

    @property
    def fp_left(self) -> int:
        """FP less fatigue."""
        return self.full_fp - self.status.fatigue

    @property
    def very_tired(self) -> bool:
        """Whether the fighter is under a third of FP (B426)."""
        return self.status.fatigue > 0 and self.fp_left * 3 < self.full_fp

    @property
    def luck_left(self) -> bool | None:
        """Whether the fighter's Luck is still to be used, or None if they have none."""
        return bool(uses_left(self.status.used, LUCK, 1)) if having(self.traits, "lucky") else None

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """Everything to attack with: any Missile spell in hand, and then the weapons."""
        if (held := self.status.missile) is None:
            return self.weapons
        missile = Weapon(
            held.name, held.skill, held.damage, "spell", held.name, parry=None, natural=True,
            acc=held.acc, half_range=held.half_range, max_range=held.max_range,
        )  # fmt: skip
        return missile, *self.weapons

    @property
    def has_shield(self) -> bool:
        """Whether the fighter carries a shield."""
        return self.shield is not None

    @property
    def can_guard(self) -> bool:
        """Whether the fighter is there to stand by an ally."""
        return not (self.status.out or self.status.fleeing or self.status.helpless)

    @property
    def holds_a_line(self) -> bool:
        """Whether the fighter is on their feet, with a shield to lock with others."""
        has_shield = self.shield is not None and self.status.shield.held
        return has_shield and self.can_guard and not self.status.fallen

    @property
    def hurt(self) -> bool:
        """Whether the fighter is at half HP or less."""
        return self.hp_left * 2 <= self.hp

    @property
    def reeling(self) -> bool:
        """Whether the fighter is under a third of HP (B419)."""
        return self.hp_left * 3 < self.hp

    @property
    def stays_whole(self) -> bool:
        """Whether nothing can cripple the fighter yet."""
        return self.hp_left >= 0 and having(self.traits, "unstoppable") is not None

    @property
    def is_dead(self) -> bool:
        """Whether the fighter is past all help and harm."""
        return self.status.out == "dead"

    @property
    def is_unstoppable(self) -> bool:
        """Whether the fighter is proof against shock and stun."""
        return having(self.traits, "unstoppable") is not None or self.status.has("berserk")

    @property
    def strength(self) -> int:
        """ST, or HP where ST is not known, since they are equal unless bought apart."""
        return self.hp if self.st is None else self.st

    @property
    def weapon_in_use(self) -> Weapon | None:
        """The weapon whose wear is shown, dealt and mended."""
        return self.parrying_weapon or self.held_weapon

    @property
    def held_weapon(self) -> Weapon | None:
        """The weapon in hand; with none named, the first that is not part of the body."""
        for weapon in self.weapons:
            if not weapon.natural and self._may_hold(weapon):
                return weapon
        return None

    @property
    def parrying_weapon(self) -> Weapon | None:
        """The weapon in hand if it can parry; with none named, the first that can.

        A two-handed weapon, such as a bow, leaves no hand for another.
        """
        for weapon in self.weapons:
            if weapon.can_parry and self._may_hold(weapon):
                held = self.held_weapon
                if not (held and held.two_handed and held.item != weapon.item):
                    return weapon
        return None

    @property
    def in_both_hands(self) -> Weapon | None:
        """The weapon in hand if it is two-handed, and neither dropped nor broken."""
        weapon = self.held_weapon
        is_gripped = weapon and weapon.two_handed and self.status.wear(weapon.item).held
        return weapon if is_gripped else None

    @property
    def empty_hand(self) -> Limb | None:
        """The arm of a sound hand that holds nothing, if there is one."""
        status, weapon = self.status, self.held_weapon
        armed = weapon is not None and status.wear(weapon.item).held
        if not (armed or status.weapon_arm_crippled):
            return "arm"
        shielded = self.shield is not None and status.shield.held
        return (
            None if shielded or self.in_both_hands or status.shield_arm_crippled else "shield-arm"
        )

    def _may_hold(self, weapon: Weapon) -> bool:
        in_hand = self.status.in_hand
        return not weapon.stowed if in_hand is None else in_hand == weapon.item

    def but(self, **changes: Any) -> Self:
        """This fighter with some fields of the status changed, or with other `ailments`."""
        if "ailments" in changes:
            given = (each.condition for each in changes.pop("ailments"))
            changes["conditions"] = (*STOCK.without(self.status.conditions, "ailment"), *given)
        return replace(self, status=replace(self.status, **changes))


class Attack(Struct, frozen=True):
    """One attack as declared, with the defender's choices that go with it.

    `weapon` is a name from the attacker's list, or built in, as `bash` is. `deceptive` is the
    penalty put on the defense. `limbs` and `limb` are for a Desperate Unarmed Parry. `aimed` and
    `evaluated` count turns, and `critical` is the GM's own result for the blow. `area`
    and `on_hit` overrule the weapon's. `guard` is the choice of whoever guards the defender.
    """

    weapon: str | None = None
    kind: Kind | None = None
    location: Location = "torso"
    direction: Direction = "front"
    retreat: bool = False
    deceptive: int = 0
    on_failure: OnFailure = "target"
    limbs: int = 2
    limb: Limb = "arm"
    velocity: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    shield_cover: bool = False
    rapid_strike: bool = False
    range: float | None = None
    aimed: int = 0
    evaluated: int = 0
    exploits: tuple[str, ...] = ()
    critical: Boost | None = None
    cause: Cause | None = None
    area: bool | None = None
    feverish: bool = False
    acrobatic: bool = False
    drop: bool = False
    mighty_blows: bool = False
    flurry: bool = False
    dual_weapon: Hand | None = None
    two_foes: bool = False  # the halves of a Dual-Weapon Attack are at different targets
    quick_shot: bool = False
    on_hit: PowerEffect | None = None
    guard: GuardAnswer | None = None
