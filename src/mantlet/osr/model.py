"""Old-school fighters and attacks. All of it is immutable."""

from typing import Any, Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine import powers
from mantlet.engine.conditions import Conditions, switched
from mantlet.engine.dice import Dice
from mantlet.engine.effects import PowerEffect
from mantlet.engine.formations import Formation, Post
from mantlet.engine.ledger import Modifier
from mantlet.engine.play import YesOrNo as YesOrNo
from mantlet.engine.powers import Used
from mantlet.engine.unplayed import Unplayed
from mantlet.osr.conditions import STOCK, Quality

Size = Literal["buckler", "small", "medium", "big"]
Kind = Literal["melee", "missile", "boulder", "magic"]
Direction = Literal["front", "flank", "rear"]
BlockPolicy = Literal["spare", "always", "never"]
SacrificePolicy = Literal["to-survive", "always", "never"]
SaveEffect = Literal["half", "negates", "none"]
SaveKind = Literal["death", "wands", "paralysis", "breath", "spells"]

Material = Literal["silver", "magic"]
SIZES: tuple[Size, ...] = get_args(Size)
KINDS: tuple[Kind, ...] = get_args(Kind)
SAVE_KINDS: tuple[SaveKind, ...] = get_args(SaveKind)
SAVE_NAMES: dict[str, SaveKind] = {str(kind): kind for kind in SAVE_KINDS} | {"poison": "death"}
SAVE_BY_LETTER: dict[str, SaveKind] = {kind[0].upper(): kind for kind in SAVE_KINDS}
TURTLE = 90
_STOCK_IDS = frozenset(STOCK.by_id)
UNNAMED = "Attack"  # what a usual attack with no name is called


class Shield(Struct, frozen=True):
    """A shield's size and its magical plus."""

    size: Size = "medium"
    plus: int = 0

    @property
    def rank(self) -> int:
        """0 for a buckler, up to 3 for a big shield."""
        return SIZES.index(self.size)

    def __str__(self) -> str:
        name = "buckler" if self.size == "buckler" else f"{self.size} shield"
        return f"{name} {self.plus:+}" if self.plus else name


class Swing(Struct, frozen=True):
    """One attack of a routine. One that goes `by_hp` does the attacker's hit points."""

    damage: Dice
    bonus: int = 0
    on_hit: PowerEffect | None = None
    counts_as: Material | None = None
    blade: bool = True
    by_hp: bool = False

    @property
    def is_touch(self) -> bool:
        """Whether it does no damage, and is made only for what it carries."""
        return self.on_hit is not None and self.damage == Dice() and not self.by_hp


class Power(powers.Power, frozen=True):
    """It works if any `roll` comes to what it `needs`, and reaches so many `hit_dice`."""

    roll: Dice | None = None
    needs: int = 0
    hit_dice: Dice | None = None
    most_hit_dice: int | None = None
    at_least_one: bool = False
    undead_only: bool = False


class Chance(Struct, frozen=True):
    """So many faces of a die, such as 2 in 6, or 25 in 100."""

    faces: int
    die: int

    def __str__(self) -> str:
        return f"{self.faces}%" if self.die == 100 else f"{self.faces}-in-{self.die}"


class Status(Struct, frozen=True, cache_hash=True):
    """Everything about a fighter that a fight changes.

    `uses` and `hits` count what the shield has met this round. `owes_attack` is set by an active
    block, which the next routine pays for. `sacrifices` and three other fields are the shield's
    wear, and `used` counts what has limited uses. `post` is their place in a formation.
    """

    injury: int = 0
    shield_lost: bool = False
    uses: int = 0
    owes_attack: bool = False
    conditions: Conditions = ()
    hits: int = 0
    shield_hits: int = 0
    shield_damage: int = 0
    shield_shrunk: int = 0
    used: Used = ()
    sacrifices: int = 0
    cancels: int = 0
    hits_this_fight: int = 0
    hits_today: int = 0
    post: Post | None = None

    def has(self, quality: Quality) -> bool:
        """Whether any of the fighter's conditions has this quality."""
        return bool(self.conditions and STOCK.having(self.conditions, quality))

    @property
    def surprised(self) -> bool:
        """Whether the fighter has no turn this round."""
        return self.has("no-turn")

    @property
    def helpless(self) -> bool:
        """Whether the fighter can do nothing."""
        return self.has("no-actions")

    @property
    def fleeing(self) -> bool:
        """Whether the fighter has fled."""
        return self.has("fled")

    def with_shield(self, lost: bool) -> "Status":
        """This status with the shield gone, or with a new one. Either way its wear is forgotten."""
        return replace(
            self, shield_lost=lost, shield_hits=0, shield_damage=0, shield_shrunk=0, sacrifices=0
        )


class Way(Struct, frozen=True):
    """A named way to attack, such as a bow, or claws and a bite.

    With no `routine`, its damage is not known, and each use must give it. `area` is whether it
    fills one, if that is said.
    """

    name: str
    kind: Kind
    routine: tuple[Swing, ...]
    attack_bonus: int
    save_as: SaveKind = "breath"
    area: bool | None = None
    uses: int | None = None
    consumed: bool = False


class Abilities(Struct, frozen=True, omit_defaults=True):
    """A character's scores. A bonus that is given replaces the one in the game's table."""

    strength: int | None = None
    dex: int | None = None
    wis: int | None = None
    str_attack: int | None = None
    str_damage: int | None = None
    dex_attack: int | None = None
    con: int | None = None
    intelligence: int | None = None
    cha: int | None = None

    @property
    def by_name(self) -> dict[str, int]:
        """The scores that are given, in a sheet's order."""
        names = ("STR", "INT", "WIS", "DEX", "CON", "CHA")
        scores = (self.strength, self.intelligence, self.wis, self.dex, self.con, self.cha)
        return {name: n for name, n in zip(names, scores, strict=True) if n is not None}


class Fighter(Struct, frozen=True, cache_hash=True, tag="osr", tag_field="game"):
    """An old-school combatant. `ac` is ascending and never holds the shield.

    `hp` may be dice, which are rolled when a fight starts. `weapon`, `kind`, `routine`,
    `attack_bonus`, `save_as` and `area` are the usual way to attack, before `abilities` add.
    `save` stands for any that is not in `saves`. One who is not `asked` leaves every choice to
    their policy. `beside_shield` is None if nobody has said. `guards` names the allies whom they
    stand beside.
    """

    name: str = "Fighter"
    side: str = ""
    ac: int = 10
    hp: Dice = Dice(add=10)
    routine: tuple[Swing, ...] = ()
    attack_bonus: int = 0
    kind: Kind = "melee"
    size: int = 0
    strong: int = 0
    save: int | None = None
    morale: int | None = None
    shields: tuple[Shield, ...] = ()
    barrier: int = 0
    block: BlockPolicy = "spare"
    sacrifice: SacrificePolicy = "to-survive"
    status: Status = Status()
    asked: bool = True
    unplayed: tuple[Unplayed, ...] = ()
    ways: tuple[Way, ...] = ()
    level: int = 1
    slow: bool = False
    beside_shield: bool | None = None
    weapon: str = ""
    save_as: SaveKind = "breath"
    saves: tuple[tuple[SaveKind, int], ...] = ()
    abilities: Abilities = Abilities()
    area: bool | None = None
    powers: tuple[Power, ...] = ()
    immune: tuple[str, ...] = ()
    hurt_only_by: Material | None = None
    skills: tuple[tuple[str, Chance], ...] = ()
    undead: bool = False
    guards: tuple[str, ...] = ()
    formation: Formation | None = None

    @property
    def every_way(self) -> tuple[Way, ...]:
        """The usual attack first, and then any others that are named."""
        name = self.weapon or UNNAMED
        usual = Way(name, self.kind, self.routine, self.attack_bonus, self.save_as, self.area)
        is_named = any(
            replace(way, name=name, uses=None, consumed=False) == usual for way in self.ways[:1]
        )
        return self.ways if is_named else (usual, *self.ways)

    def attacking(self, way: Way) -> "Fighter":
        """This fighter with that way as their usual attack."""
        return replace(
            self, weapon=way.name, kind=way.kind, routine=way.routine,
            attack_bonus=way.attack_bonus, save_as=way.save_as, area=way.area,
        )  # fmt: skip

    def save_against(self, kind: SaveKind) -> int | None:
        """The number for this kind of saving throw, if the fighter has one."""
        return dict(self.saves).get(kind, self.save)

    @property
    def hp_left(self) -> int:
        """Hit points less injury."""
        return self.full_hp - self.status.injury

    @property
    def full_hp(self) -> int:
        """Hit points when unhurt. Those still to be rolled count as their average."""
        hp = self.hp
        full = int(hp.mean) if hp.pools else hp.add * hp.times
        return full if full > 0 else 1

    @property
    def hurt(self) -> bool:
        """Whether the fighter is at half hit points or less."""
        return self.hp_left * 2 <= self.full_hp

    @property
    def most_hp(self) -> int:
        """The highest that the hit points can be rolled."""
        return max(1, self.hp.value(self.hp.faces[-1]))

    @property
    def has_shield(self) -> bool:
        """Whether the fighter carries a shield."""
        return bool(self.shields)

    @property
    def shields_held(self) -> tuple[Shield, ...]:
        """The shields, unless they have been destroyed."""
        return () if self.status.shield_lost else self.shields

    @property
    def can_guard(self) -> bool:
        """Whether the fighter is there to stand by an ally."""
        return self.hp_left > 0 and not (self.status.fleeing or self.status.helpless)

    @property
    def holds_a_line(self) -> bool:
        """Whether the fighter stands, with a shield to lock with others."""
        return bool(self.shields_held) and self.can_guard

    @property
    def barrier_now(self) -> int:
        """The percent of the body that is hidden. A turtle is open beside anyone who has fallen."""
        post = self.status.post
        in_turtle = post is not None and self.formation == "turtle" and not post.gaps
        return max(self.barrier, TURTLE) if in_turtle else self.barrier

    def but(self, **changes: Any) -> Self:
        """This fighter with some fields of the status changed, or stock conditions on or off."""
        if not _STOCK_IDS.isdisjoint(changes):
            conditions = self.status.conditions
            for each in [each for each in STOCK.by_id if each in changes]:
                conditions = switched(conditions, STOCK.new(each), changes.pop(each))
            changes["conditions"] = conditions
        return replace(self, status=replace(self.status, **changes))


class Attack(Struct, frozen=True):
    """How a routine comes in.

    `nth_attacker` is this attacker's place among those in melee with the defender. `save`,
    `save_as`, `rolls_to_hit` and `blockable` shape a magic attack. `block_die` is the referee's
    own. `weapon` names one of the attacker's ways, and a `routine` takes the place of its dice.
    `on_hit` and `counts_as` overrule the way's too.
    """

    kind: Kind | None = None
    direction: Direction = "front"
    nth_attacker: int = 1
    save: SaveEffect = "half"
    rolls_to_hit: bool = False
    blockable: bool = True
    modifiers: tuple[Modifier, ...] = ()
    block_die: int | None = None
    weapon: str | None = None
    routine: tuple[Swing, ...] = ()
    save_as: SaveKind | None = None
    area: bool | None = None
    backstab: bool = False
    on_hit: PowerEffect | None = None
    counts_as: Material | None = None
