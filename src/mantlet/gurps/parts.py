"""The parts that a GURPS house rule is made of. See `mantlet.engine.rule_parts`."""

from typing import Annotated, Literal, get_args

from msgspec import Struct, field

from mantlet.engine.rule_parts import RulePart
from mantlet.gurps.body import BODY, HEAD
from mantlet.gurps.damage_dice import DAMAGE_TYPES, SPELLED_OUT, DamageType
from mantlet.gurps.model import MELEE, DefenseId, Direction, Kind
from mantlet.gurps.status import POSTURES, Family, Posture

Like = Literal[Family, "unarmed-parry"]
Roll = Literal["attack", "damage", "defense", Family]

FAMILIES: tuple[Family, ...] = get_args(Family)
# Words that stand for several kinds of attack, or for several places.
GROUPS: dict[str, frozenset[str]] = {
    "melee": MELEE,
    "ranged": frozenset(get_args(Kind)) - MELEE,
    "head": frozenset(HEAD),
    "arms": frozenset({"arm", "shield-arm", "hand", "shield-hand"}),
    "legs": frozenset({"leg", "foot"}),
}

_FAMILIES = tuple((family, family.title()) for family in FAMILIES)
_LIKES = (*_FAMILIES, ("unarmed-parry", "Bare-handed Parry"))
_ROLLS = (*_FAMILIES, ("defense", "every defense"), ("attack", "attacks"), ("damage", "damage"))
_KINDS = (
    ("melee", "in melee"), ("ranged", "ranged"), ("swing", "a swing"), ("thrust", "a thrust"),
    ("unarmed", "unarmed"), ("thrown", "a thrown weapon"),
    ("thrown-small", "a small thrown weapon"), ("arrow", "an arrow"), ("bolt", "a bolt"),
    ("bullet", "a bullet"), ("breath", "a breath"), ("spell", "a Missile spell"),
)  # fmt: skip
_ON_THE_WEAPON_SIDE = {"arm": "weapon arm", "hand": "weapon hand"}
_PLACES = (
    ("head", "the head"), ("arms", "an arm or hand"), ("legs", "a leg or foot"),
    *((part, f"the {_ON_THE_WEAPON_SIDE.get(part, part.replace('-', ' '))}") for part in BODY),
    ("shield", "the shield"), ("random", "a random location"),
)  # fmt: skip
_DIRECTIONS = tuple((each, f"the {each.replace('-', ' ')}") for each in get_args(Direction))
_TYPE_NAMES = {short: name for name, short in reversed(SPELLED_OUT.items())}
_TYPES = tuple((each, _TYPE_NAMES.get(each, each)) for each in DAMAGE_TYPES)
_REPLACEABLE = (
    *_LIKES, ("desperate-block", "Desperate Block"), ("desperate-parry", "Desperate Parry"),
    ("desperate-unarmed", "Desperate Unarmed Parry"),
)  # fmt: skip


class Stance(Struct, frozen=True):
    """How the one who makes a roll stands. `db` is None without a shield in use."""

    posture: Posture
    db: int | None
    in_wall: bool


class Occasion(Struct, frozen=True):
    """All that can narrow a part of a rule: the blow, and the stance of whoever rolls."""

    kind: Kind
    location: str
    direction: Direction
    damage_type: DamageType | None
    stance: Stance


def spelled_out(words: tuple[str, ...]) -> set[str]:
    """These kinds or places, with each group's members in its stead."""
    return {each for word in words for each in GROUPS.get(word, (word,))}


# fmt: off
class Narrowed(Struct, frozen=True, kw_only=True):
    """Something that holds only on some occasions. Each key that is given must be met."""

    kind: Annotated[tuple[str, ...], RulePart(
        "when", "some-of", "Kind of attack", "Only for these kinds of attack.",
        "if the attack is {either}", options=_KINDS,
    )] = ()
    damage: Annotated[tuple[DamageType, ...], RulePart(
        "when", "some-of", "Type of damage", "Only for these types of damage.",
        "if the damage is {either}", options=_TYPES,
    )] = ()
    location: Annotated[tuple[str, ...], RulePart(
        "when", "some-of", "Aimed at", "Only if the blow is aimed at one of these places.",
        "if the blow is aimed at {either}", options=_PLACES,
    )] = ()
    direction: Annotated[tuple[Direction, ...], RulePart(
        "when", "some-of", "Coming from", "Only if the blow comes from one of these sides.",
        "if it comes from {either}", options=_DIRECTIONS,
    )] = field(default=(), name="from")
    posture: Annotated[tuple[Posture, ...], RulePart(
        "when", "some-of", "While", "Only if whoever rolls is in one of these postures.",
        "while {either}", options=tuple(zip(POSTURES, POSTURES, strict=True)),
    )] = ()
    min_db: Annotated[int | None, RulePart(
        "when", "times", "With a shield of at least this DB",
        "Only if whoever rolls has a shield in use, of at least this effective DB.",
        "for one with a shield of DB {plain} or more",
    )] = None
    in_wall: Annotated[bool, RulePart(
        "when", "flag", "In a shield wall", "Only if whoever rolls is in a wall or a turtle.",
        "in a shield wall",
    )] = False

    # fmt: on
    def holds_on(self, occasion: Occasion) -> bool:
        """Whether the occasion is one of its own."""
        stance = occasion.stance
        asked = (
            (self.kind, occasion.kind), (self.damage, occasion.damage_type),
            (self.location, occasion.location), (self.direction, occasion.direction),
            (self.posture, stance.posture),
        )  # fmt: skip
        has_db = self.min_db is None or (stance.db is not None and stance.db >= self.min_db)
        is_met = all(fact in spelled_out(words) for words, fact in asked if words)
        return is_met and has_db and (stance.in_wall or not self.in_wall)


# fmt: off
class RuleModifier(Narrowed, frozen=True):
    """A bonus or penalty to one kind of roll."""

    to: Annotated[Roll, RulePart(
        "what", "one-of", "To",
        "What it adds to. A family includes every defense that is like it.", "", options=_ROLLS,
    )]
    amount: Annotated[int, RulePart("what", "amount", "Amount", "What it adds.", "")]
    retreating: Annotated[bool, RulePart(
        "when", "flag", "With a retreat", "Only for a defense that is made with a retreat.",
        "with a retreat",
    )] = False


class DefenseRule(Narrowed, frozen=True, cache_hash=True):
    """A defense. It is rolled as the one that it is `like`, and uses that one up.

    A `ruling` in the register bears on its DB.
    """

    id: DefenseId
    name: str
    like: Annotated[Like, RulePart(
        "what", "one-of", "It is like", "The defense that it is rolled as, and uses up.", "",
        options=_LIKES,
    )]
    bonus: Annotated[int, RulePart(
        "what", "amount", "Bonus to the roll", "Added to the roll's target.", "It is at {signed}",
    )] = 0
    db_times: Annotated[int, RulePart(
        "what", "times", "Times that DB counts",
        "How many times the shield's DB is added. Default: 1.", "DB counts {times}",
    )] = 1
    cost: Annotated[int, RulePart(
        "what", "times", "Cost in FP", "The FP that each try costs.", "Each try costs {plain} FP",
        tracks="FP",
    )] = 0
    interposes: Annotated[bool, RulePart(
        "what", "flag", "The shield, weapon or limb takes the hit, as in a Desperate Defense",
        "What is used takes the hit on every success, and the attacker picks on a failure.",
        "What is used takes the hit on every success, and on a failure the attacker picks what "
        "to strike",
    )] = False
    replaces: Annotated[str | None, RulePart(
        "more", "one-of", "It takes the place of",
        "A defense that is not on offer where this one is.",
        "It takes the place of the {either}", options=_REPLACEABLE,
    )] = None
    size_edge: Annotated[Literal["instead", "added"] | None, RulePart(
        "more", "one-of", "Against a smaller foe, the difference in SM",
        "The defender's edge in SM counts `instead` of a smaller `bonus`, or is `added`.",
        "Against a smaller foe, the difference in SM {either}",
        options=(("instead", "is the bonus, if it is more"), ("added", "is added")),
    )] = None
    missiles: Annotated[int | None, RulePart(
        "more", "amount", "A Parry that meets missiles: its bonus then",
        "A parry meets missiles too (B212), with this `bonus` at reach 1 or more.",
        "It meets missiles too (B212), at {signed} with a weapon of reach 1 or more",
    )] = None
    per_limb: Annotated[int, RulePart(
        "more", "amount", "Bare-handed: the bonus for each limb",
        "Added for each limb that a bare-handed parry puts in the way.",
        "It is at {signed} for each limb", needs=("interposes",),
    )] = 0
    ruling: str = ""

    # fmt: on
    @property
    def family(self) -> Family:
        """Dodge, Block or Parry."""
        return "parry" if self.like == "unarmed-parry" else self.like


# fmt: off
class HouseRule(Struct, frozen=True, cache_hash=True):
    """One GURPS house rule. Any number can be on at once."""

    id: str
    name: str
    text: str = ""
    source: str = "house rule"
    defenses: Annotated[tuple[DefenseRule, ...], RulePart(
        "defenses", "entries", "New defense", "New defenses.", "",
    )] = ()
    modifiers: Annotated[tuple[RuleModifier, ...], RulePart(
        "modifiers", "entries", "Modifier", "Bonuses and penalties, each with its conditions.", "",
    )] = ()
    db_counts_for: Annotated[tuple[Family, ...], RulePart(
        "db", "some-of", "DB adds to", "The families to which DB adds. Default: all three.",
        "DB adds to {only}", options=_FAMILIES,
    )] = FAMILIES
    shield_cover: Annotated[bool, RulePart(
        "db", "flag", "A shield is always cover, in place of its DB",
        "Every attack treats the shield as cover.",
        "A shield is cover: attacks are at -DB, a miss by only that strikes it, and defenses get "
        "no DB",
    )] = False
    further_blocks: Annotated[int | None, RulePart(
        "blocks", "penalty", "Each further Block in a turn is at",
        "Each Block after the first in a turn is allowed, at this much more. It is a penalty.",
        "Further Blocks in a turn are allowed, at a cumulative {signed}", tracks="Blocks made",
    )] = None
    block_per_shield: Annotated[bool, RulePart(
        "blocks", "flag", "A second shield gives a second Block",
        "A fighter whose `shield` lists two has two Blocks a turn.",
        "Two shields give two Blocks a turn, with the better DB", tracks="Blocks made",
    )] = False
    further_dodges: Annotated[int, RulePart(
        "blocks", "penalty", "Each further Dodge in a turn is at",
        "Each Dodge after the first in a turn is at this much more. It is a penalty.",
        "Further Dodges in a turn are at a cumulative {signed}", tracks="Dodges made",
    )] = 0
    shield_dr: Annotated[int, RulePart(
        "wear", "amount", "Added to every shield's DR", "Added to every shield's DR.",
        "Every shield has {signed} DR",
    )] = 0
    shield_hp_times: Annotated[float, RulePart(
        "wear", "factor", "Every shield's HP is multiplied by",
        "Multiplies every shield's HP, rounding up.", "Every shield's HP is multiplied by {plain}",
    )] = 1
    shield_as_armor: Annotated[bool, RulePart(
        "wear", "flag", "A shield that is struck works as armor, and is never damaged",
        "A blow that strikes a shield loses only its DR, and does it no harm.",
        "A blow that strikes a shield does it no harm, and all but its DR passes on",
    )] = False
# fmt: on
