"""Every trait that is played, each declared once: its id, its name, and what it changes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from mantlet.engine.ledger import Ledger, Line
from mantlet.gurps.body import BODY, SOLID, BodyPart, Ratio
from mantlet.gurps.damage_dice import DamageType

HtRoll = Literal["knockdown", "death", "consciousness", "recovery", "save"]
Quality = Literal[
    "no-shock", "double-shock", "no-brain", "shapeless", "vulnerable", "divides-injury",
    "cheats-death", "resists-knockout", "dies-at-minus-hp", "shatters", "unstoppable",
    "more-attacks", "master", "weapon-master", "heroic-archer", "ambidextrous", "lucky",
    "resists-magic", "bears-pain", "blocks-for-allies", "parries-for-allies",
]  # fmt: skip


class Trait(Struct, frozen=True):
    """A trait. It is held or not, or has a `level`, or a level for each `cause`.

    `rolls` are its bonuses for each level. `wounding` replaces flesh's multipliers. A place that
    `counts_as` another is wounded as that one is, and a place that it `lacks` cannot be hit.
    `spelled` is a pattern for its names on sheets, if it has several.
    """

    id: str
    name: str
    page: str
    text: str
    takes: Literal["nothing", "level", "cause"] = "nothing"
    qualities: tuple[Quality, ...] = ()
    rolls: dict[HtRoll, int] = {}
    wounding: dict[DamageType, Ratio] = {}
    counts_as: dict[BodyPart, BodyPart] = {}
    lacks: tuple[BodyPart, ...] = ()
    spelled: str = ""

    @property
    def changes_wounds(self) -> bool:
        """Whether it can change the injury that a blow does, or where the blow lands."""
        by_quality = {"vulnerable", "divides-injury", "unstoppable"} & set(self.qualities)
        return bool(self.wounding or self.counts_as or self.lacks or by_quality)


class Held(Struct, frozen=True):
    """A trait as one fighter has it."""

    id: str
    level: int = 1
    cause: str = ""


Traits = tuple[Held, ...]

_HT_ROLLS: tuple[HtRoll, ...] = get_args(HtRoll)
_ALL_ALIKE: dict[BodyPart, BodyPart] = dict.fromkeys(BODY, "torso")
_BRAINLESS: dict[BodyPart, BodyPart] = {"skull": "face", "eye": "face"}
_MASTERY = "Halves the penalties for a Rapid Strike and for further parries."

# Where two traits speak of the same thing, the earlier one holds.
_DECLARED = (
    Trait(
        "diffuse", "Diffuse", "B380",
        "At most 1 injury from impaling or piercing and 2 from the rest, except a breath. "
        "No place is a weak spot, and nothing is crippled.",
        qualities=("shapeless",), counts_as=_ALL_ALIKE,
    ),
    Trait(
        "homogenous", "Homogenous", "B380",
        "imp and pi++ x1/2, pi+ x1/3, pi x1/5, pi- x1/10. No place is a weak spot, "
        "but limbs can be crippled.",
        wounding=SOLID, counts_as=_ALL_ALIKE, spelled="Homogene?ous",
    ),
    Trait(
        "unliving", "Unliving", "B380",
        "imp and pi++ x1, pi+ x1/2, pi x1/3, pi- x1/5, except at the skull, eye and vitals.",
        wounding={"imp": (1, 1), "pi++": (1, 1), "pi+": (1, 2), "pi": (1, 3), "pi-": (1, 5)},
    ),
    Trait(
        "no-brain", "No Brain", "B61",
        "The skull and eye count as the face, and no head wound makes knockdown likelier.",
        qualities=("no-brain",), counts_as=_BRAINLESS,
    ),
    Trait(
        "no-vitals", "No Vitals", "B61", "The vitals and groin count as the torso.",
        counts_as={"vitals": "torso", "groin": "torso"},
    ),
    Trait(
        "no-head", "No Head", "B61", "There is no skull or face to hit, and no brain.",
        qualities=("no-brain",), counts_as=_BRAINLESS, lacks=("skull", "face"),
    ),
    Trait("no-neck", "No Neck", "B61", "There is no neck to hit.", lacks=("neck",)),
    Trait("no-eyes", "No Eyes", "B61", "There is no eye to hit.", lacks=("eye",)),
    Trait(
        "vulnerability", "Vulnerability", "B161",
        "Multiplies what gets past DR, for a damage type or for what an attack exploits.",
        "cause", ("vulnerable",), spelled=r"Vulnerab(?:le|ility)\b.*",
    ),
    Trait(
        "damage-reduction", "Damage Reduction", "P53",
        "Divides injury by its level, rounding up.", "level", ("divides-injury",),
        spelled="(?:Damage|Injury) Reduction",
    ),
    Trait(
        "supernatural-durability", "Supernatural Durability", "B89",
        "No shock, stun, unconsciousness or death roll, and no crippling at 0 HP or more. "
        "What kills it is the GM's.",
        qualities=("no-shock", "unstoppable"),
    ),
    Trait(
        "high-pain-threshold", "High Pain Threshold", "B59",
        "No shock, half the penalty for pain, and +3 against knockdown.",
        qualities=("no-shock", "bears-pain"), rolls={"knockdown": 3},
        spelled="High Pain Thresh?h?old|HPT",
    ),
    Trait(
        "low-pain-threshold", "Low Pain Threshold", "B142",
        "Double shock, still to -4, double the penalty for pain, and -4 against knockdown.",
        qualities=("double-shock",), rolls={"knockdown": -4},
    ),
    Trait(
        "hard-to-kill", "Hard to Kill", "B58",
        "Adds its level to death rolls. One who passes only by that is unconscious.",
        "level", ("cheats-death",), {"death": 1},
    ),
    Trait(
        "hard-to-subdue", "Hard to Subdue", "B59",
        "Adds its level to consciousness rolls, and to the margin that a knockout needs.",
        "level", ("resists-knockout",), {"consciousness": 1},
    ),
    Trait("very-fit", "Very Fit", "B55", "+2 to HT rolls.", rolls=dict.fromkeys(_HT_ROLLS, 2)),
    Trait("fit", "Fit", "B55", "+1 to HT rolls.", rolls=dict.fromkeys(_HT_ROLLS, 1)),
    Trait(
        "unnatural", "Unnatural", "B137", "Dead at -1 x HP, with no roll.",
        qualities=("dies-at-minus-hp",),
    ),
    Trait(
        "brittle", "Brittle", "B136",
        "A crippled limb breaks off, and any failed death roll destroys.", qualities=("shatters",),
    ),
    Trait(
        "extra-attack", "Extra Attack", "B53", "One more attack a turn for each level.",
        "level", ("more-attacks",), spelled="Extra Attacks?",
    ),
    Trait(
        "weapon-master", "Weapon Master", "B99", f"{_MASTERY} A quick shot is at -1.",
        qualities=("master", "weapon-master"),
    ),
    Trait("trained-by-a-master", "Trained by a Master", "B93", _MASTERY, qualities=("master",)),
    Trait(
        "heroic-archer", "Heroic Archer", "MA45",
        "Adds a bow's Acc with no Aim, except on a Move and Attack, and allows a quick shot.",
        qualities=("heroic-archer",),
    ),
    Trait(
        "ambidexterity", "Ambidexterity", "B39", "No -4 for the off hand.",
        qualities=("ambidextrous",),
    ),
    Trait(
        "luck", "Luck", "B66",
        "Roll twice more and keep the best, or have a foe's roll made so and keep the worst. "
        "The GM says when it comes back.",
        qualities=("lucky",),
        spelled="(?:(?:Extraordinary|Ridiculous) )?Luck(?:,? (?:Extraordinary|Ridiculous))?",
    ),
    Trait(
        "magic-resistance", "Magic Resistance", "B67", "Adds its level to rolls to resist a spell.",
        "level", ("resists-magic",),
    ),
    Trait(
        "sacrificial-block", "Sacrificial Block", "MA51", "May Block for an ally whom they guard.",
        qualities=("blocks-for-allies",),
    ),
    Trait(
        "sacrificial-parry", "Sacrificial Parry", "MA51", "May Parry for an ally whom they guard.",
        qualities=("parries-for-allies",),
    ),
)  # fmt: skip
TRAITS = {trait.id: trait for trait in _DECLARED}


def having(traits: Traits, quality: Quality) -> Held | None:
    """The first of these traits that has this quality."""
    for held in traits:
        if quality in TRAITS[held.id].qualities:
            return held
    return None


def level_of(traits: Traits, quality: Quality) -> int:
    """The level of the trait that has this quality, or 0."""
    return held.level if (held := having(traits, quality)) else 0


def lacking(traits: Traits, part: BodyPart) -> Held | None:
    """The trait by which this place does not exist, if any."""
    return next((held for held in traits if part in TRAITS[held.id].lacks), None)


def has_hard_skull(ids: Iterable[str]) -> bool:
    """Whether one with these traits has the skull's own DR."""
    return not any("skull" in TRAITS[each].counts_as for each in ids)


def eased(traits: Traits, line: Line) -> Ledger:
    """A penalty, and the half of it that a master is spared."""
    master = having(traits, "master")
    return (line, Line(master.id, -line.amount // 2)) if master else (line,)


@lru_cache(maxsize=1024)
def ht_lines(ht: int, traits: Traits, roll: HtRoll) -> Ledger:
    """HT, and what traits add to this roll."""
    bonuses = ((held, TRAITS[held.id].rolls.get(roll)) for held in traits)
    return Line("ht", ht), *(Line(held.id, each * held.level) for held, each in bonuses if each)
