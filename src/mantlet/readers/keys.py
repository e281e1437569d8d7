"""Every key of a scenario, with its type, range and meaning.

These classes are the one statement of the format: the checker, the JSON Schema and the scenario
reference are all made from them. None means that a key was left out.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from mantlet.engine.initiative import Initiative
from mantlet.engine.unplayed import Bearing, Unplayed
from mantlet.gurps import model as gurps
from mantlet.gurps.body import BodyPart
from mantlet.gurps.catalog import Material
from mantlet.gurps.damage_dice import Cause, DamageType, Threat
from mantlet.gurps.status import Family, Maneuver, Posture
from mantlet.osr import model as osr
from mantlet.osr.games import ArmorName

MAX_COUNT = 2000
MAX_SWINGS = 24
MAX_UNPLAYED = 60

Name = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=200_000)]
Sm = Annotated[int, Meta(ge=-20, le=20)]
Skill = Annotated[int, Meta(ge=-20, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Points = Annotated[int, Meta(ge=1, le=100_000)]
PointsLeft = Annotated[int, Meta(ge=-500_000, le=100_000)]
Dr = Annotated[int, Meta(ge=0, le=100_000)]
DrChange = Annotated[int, Meta(ge=-100_000, le=100_000)]
Db = Annotated[int, Meta(ge=-10, le=20)]
Pounds = Annotated[float, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Morale = Annotated[int, Meta(ge=2, le=12)]
ArmorClass = Annotated[int, Meta(ge=-50, le=70)]
DiceText = Annotated[str, Meta(max_length=60)] | Annotated[int, Meta(ge=0, le=10_000)]
Yards = Annotated[float, Meta(ge=0, le=1_000_000)]
Turns = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=0, le=1000)]
ArmorPlace = Literal[BodyPart, "default"]
Save = Annotated[int, Meta(ge=-10, le=40)]
SaveAs = Literal[osr.SaveKind, "poison"]
Ability = Annotated[int, Meta(ge=1, le=30)]
Routine = DiceText | Annotated[list[DiceText], Meta(max_length=MAX_SWINGS)]


def doc(text: str) -> Meta:
    """The description of a key."""
    return Meta(description=text)


class Keys(Struct, forbid_unknown_fields=True):
    """A table of a scenario."""


class ModifierKeys(Keys):
    """A labelled bonus or penalty of the GM's own."""

    label: Annotated[Name, doc("The reason, such as range or darkness.")]
    amount: Annotated[Bonus, doc("What it adds.")]
    to: Annotated[Literal["attack", "defense", "damage"], doc("What it adds to.")] = "attack"


class UnplayedKeys(Keys):
    """A trait or attack that is not played, and is named in each result that it could change."""

    what: Annotated[Annotated[str, Meta(max_length=400)], doc("Its name, or a line about it.")]
    when: Annotated[Bearing, doc("When it bears on a result.")] = "always"
    weapon: Annotated[Name | None, doc("The one attack that it belongs to, if any.")] = None
    damage: Annotated[DamageType | None, doc("The one type of damage that it bears on.")] = None


class FighterKeys(Keys):
    """Keys of a fighter in any game."""

    name: Annotated[Name | None, doc("What the output calls the fighter.")] = None
    side: Annotated[Name | None, doc("Fighters of one side fight together.")] = None
    count: Annotated[Count, doc("How many such fighters there are.")] = 1
    sheet: Annotated[
        Text | None, doc("A sheet, stat block or roster file, relative to the scenario.")
    ] = None
    statblock: Annotated[Text | None, doc("A pasted stat block to read the fighter from.")] = None
    pick: Annotated[Name | None, doc("Which fighter to take from a text with several.")] = None
    hp_left: Annotated[PointsLeft | None, doc("Hit points left, if wounded already.")] = None
    morale: Annotated[Morale | None, doc("Holds on 2d6 at or below this.")] = None
    weight: Annotated[
        Annotated[float, Meta(ge=0, le=1000)], doc("In a comparison, how much this foe counts.")
    ] = 1
    asked: Annotated[
        bool, doc("`false` leaves their choices to their policy, even when choices are asked for.")
    ] = True
    unplayed: Annotated[
        Annotated[list[UnplayedKeys | Name], Meta(max_length=MAX_UNPLAYED)],
        doc("What the fighter has that is not played. Readers fill it in; `[]` silences it."),
    ] = []

    def not_played(self) -> tuple[Unplayed, ...]:
        """The `unplayed` key as a fighter holds it."""
        return tuple(
            Unplayed(each)
            if isinstance(each, str)
            else Unplayed(each.what, each.when, each.weapon, each.damage)
            for each in self.unplayed
        )


class GurpsShieldKeys(Keys):
    """A GURPS shield."""

    name: Annotated[Name | None, doc("A stock shield such as `medium`, or any label.")] = None
    base: Annotated[Name | None, doc("The stock shield, when `name` is only a label.")] = None
    db: Annotated[Db | None, doc("DB as listed; PD in `gurps3`.")] = None
    dr: Annotated[Dr | None, doc("The shield's DR. Default: the stock shield's.")] = None
    hp: Annotated[Points | None, doc("The shield's full HP. Default: the stock shield's.")] = None
    hp_left: Annotated[PointsLeft | None, doc("HP left, if it is battered already.")] = None
    skill: Annotated[Skill | None, doc("Skill with it. With none, there is no Block.")] = None
    block: Annotated[Skill | None, doc("Block without DB, in place of `skill`.")] = None
    block_bonus: Annotated[Bonus, doc("Enhanced Block and the like; not Combat Reflexes.")] = 0
    sized_for: Annotated[Sm, doc("The SM it was built for, at which `db` holds.")] = 0
    grip_sm: Annotated[Sm | None, doc("The SM its straps fit. Default: the wielder's.")] = None
    buckler: Annotated[bool, doc("Held in the hand: no rush, and it can be dropped.")] = False
    iron: Annotated[bool, doc("A stock shield made of iron.")] = False
    weight: Annotated[Pounds | None, doc("Pounds.")] = None


class GurpsWeaponKeys(Keys):
    """One way to attack, and to parry."""

    name: Annotated[Name | None, doc("What `attack.weapon` and the output call it.")] = None
    item: Annotated[Name | None, doc("Attacks with the same item share its wear.")] = None
    kind: Annotated[gurps.Kind | None, doc("The kind of attack. Default: `swing`.")] = None
    skill: Annotated[Skill | None, doc("Skill with it.")] = None
    damage: Annotated[Name | None, doc("Such as `2d+1 cut` or `2d(2) imp`.")] = None
    cause: Annotated[
        Cause | None, doc("For limited DR. Default: `fire` for `burn`, and `acid` for `cor`.")
    ] = None
    jet: Annotated[bool, doc("A narrow `breath`, which meets the DR of the place it hits.")] = False
    area: Annotated[
        bool | None, doc("Whether it fills an area. Default: a `breath` that is no `jet` does.")
    ] = None
    reach: Annotated[Annotated[int, Meta(ge=0, le=100)] | Name, doc("Yards, or `C`.")] = 1
    parry: Annotated[Bonus | Name, doc("The table's modifier: `-1`, `0U`, `0F` or `no`.")] = 0
    parry_bonus: Annotated[Bonus, doc("Enhanced Parry and the like; not Combat Reflexes.")] = 0
    flail: Annotated[bool, doc("Foes parry it at -4 and block it at -2.")] = False
    two_handed: Annotated[
        bool, doc("Held in both hands. A shield does nothing while such a bow is.")
    ] = False
    natural: Annotated[bool, doc("Part of the body: never dropped, and no armed parry.")] = False
    weight: Annotated[Pounds | None, doc("Pounds. It sets HP, and what can parry it.")] = None
    material: Annotated[Material | None, doc("Sets DR. Default: `metal`.")] = None
    dr: Annotated[Dr | None, doc("The weapon's own DR.")] = None
    hp: Annotated[Points | None, doc("The weapon's own HP.")] = None
    sized_for: Annotated[Sm | None, doc("The SM it was built for. Default: the wielder's.")] = None
    stowed: Annotated[bool, doc("Carried, and not in hand until it is picked.")] = False
    acc: Annotated[Annotated[int, Meta(ge=0, le=50)], doc("Accuracy, added after an Aim.")] = 0
    half_range: Annotated[Yards | None, doc("From this many yards, damage is halved.")] = None
    max_range: Annotated[Yards | None, doc("It carries no farther.")] = None
    knife: Annotated[bool | None, doc("It cannot parry a flail. Default: by its name.")] = None
    sturdy: Annotated[
        bool | None, doc("Fine or magic, so hard to break. Default: if it crushes, or is a gun.")
    ] = None


class UnarmedKeys(Keys):
    """What a GURPS fighter parries with bare-handed."""

    skill: Annotated[Skill, doc("An unarmed skill, or DX.")]
    style: Annotated[gurps.Style, doc("Which skill it is.")] = "dx"
    parry_bonus: Annotated[Bonus, doc("Enhanced Parry and the like; not Combat Reflexes.")] = 0


class GurpsFighterKeys(FighterKeys):
    """A GURPS fighter."""

    sm: Annotated[Sm | None, doc("Size Modifier. Default: 0.")] = None
    st: Annotated[
        Annotated[int, Meta(ge=0, le=2000)] | None,
        doc("Default: HP, and then no attack is too heavy to parry."),
    ] = None
    dx: Annotated[Skill | None, doc("Gives a bare-handed Parry if `unarmed` does not.")] = None
    ht: Annotated[Skill | None, doc("Default: 10.")] = None
    hp: Annotated[Points | None, doc("Default: ST, or 10.")] = None
    speed: Annotated[
        Annotated[float, Meta(ge=0, le=1000)] | None, doc("Basic Speed. Default: (DX + HT) / 4.")
    ] = None
    move: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None, doc("For a slam, and Dodge in `gurps3`.")
    ] = None
    dodge: Annotated[Skill | None, doc("With traits and encumbrance, and without DB.")] = None
    dr: Annotated[
        Dr | dict[ArmorPlace, Dr] | None,
        doc("DR everywhere, or by location with a `default`. The skull's own 2 is added."),
    ] = None
    dr_versus: Annotated[
        dict[Threat, DrChange | dict[ArmorPlace, DrChange]],
        doc("What a damage type or a cause adds to DR: `{ cr = -2 }` for mail, `{ fire = 10 }`."),
    ] = {}
    pd: Annotated[Annotated[int, Meta(ge=0, le=20)], doc("Armor PD, in `gurps3`.")] = 0
    posture: Annotated[Posture | None, doc("Default: `standing`.")] = None
    behind_shield: Annotated[bool, doc("`false` forgoes the posture's bonus to DB.")] = True
    increased: Annotated[
        Family | None, doc("The defense that `all-out-defense` helps. Default: the first tried.")
    ] = None
    stunned: Annotated[bool, doc("Defends at -4 and cannot attack.")] = False
    maneuver: Annotated[Maneuver, doc("This turn's maneuver.")] = "attack"
    combat_reflexes: Annotated[bool, doc("+1 to Block and Parry.")] = False
    shield_wall_training: Annotated[bool, doc("Eases a large shield's drawbacks.")] = False
    traits: Annotated[
        dict[str, bool | Level | dict[str, Level]] | list[Name],
        doc("Ids, each with `true` or a level. `vulnerability` takes a table, as `{ cr = 2 }`."),
    ] = {}
    acrobatics: Annotated[Skill | None, doc("Used in place of DX after knockback.")] = None
    male: Annotated[bool, doc("A blow to the groin does more shock and knockdown.")] = False
    body: Annotated[
        Name | None, doc("A body that is not humanoid, so that a random location warns of it.")
    ] = None
    shield: Annotated[
        GurpsShieldKeys | list[GurpsShieldKeys] | Name | Db | bool | None,
        doc("A table, a stock name, a DB, a list (the better is used), or `false`."),
    ] = None
    weapon: Annotated[GurpsWeaponKeys | None, doc("Short for `weapons` of one.")] = None
    weapons: Annotated[
        Annotated[list[GurpsWeaponKeys], Meta(max_length=500)], doc("The first is the usual one.")
    ] = []
    unarmed: Annotated[
        UnarmedKeys | bool | None,
        doc("The bare-handed Parry's skill, or `false` for no such Parry."),
    ] = None
    use_weapon: Annotated[Name | None, doc("The weapon in hand, by name.")] = None
    use_shield: Annotated[Name | None, doc("Which of a sheet's shields to use.")] = None
    policy: Annotated[
        gurps.Policy | list[gurps.Defense],
        doc("How the fighter picks a defense. A list is a fixed order."),
    ] = "least-injury"


class GurpsAttackKeys(Keys):
    """A GURPS attack."""

    weapon: Annotated[Name | None, doc("One of the attacker's, `bash`, `rush` or `slam`.")] = None
    kind: Annotated[gurps.Kind | None, doc("Default: the weapon's kind.")] = None
    cause: Annotated[Cause | None, doc("Default: the weapon's cause.")] = None
    area: Annotated[bool | None, doc("Whether it fills an area. Default: the weapon's.")] = None
    location: Annotated[gurps.Location, doc("The place aimed at, or `random`.")] = "torso"
    direction: Annotated[gurps.Direction, doc("Where it comes from.")] = field(
        default="front", name="from"
    )
    retreat: Annotated[bool, doc("The defender retreats.")] = False
    deceptive: Annotated[
        Annotated[int, Meta(ge=0, le=50)], doc("The penalty that it puts on the defense.")
    ] = 0
    on_failure: Annotated[
        gurps.OnFailure, doc("What the attacker hits if a desperate defense fails.")
    ] = "target"
    limbs: Annotated[
        Annotated[int, Meta(ge=1, le=4)], doc("Limbs in a Desperate Unarmed Parry.")
    ] = 2
    limb: Annotated[gurps.Limb, doc("The one of them that takes the hit.")] = "arm"
    velocity: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        doc("Yards run in a rush or slam. Default: Move."),
    ] = None
    modifiers: Annotated[
        Annotated[list[ModifierKeys], Meta(max_length=50)], doc("The GM's own modifiers.")
    ] = []
    shield_cover: Annotated[bool, doc("DB hinders the attack, and does not help the defense.")] = (
        False
    )
    rapid_strike: Annotated[bool, doc("Two melee attacks for one, each at -6.")] = False
    range: Annotated[Yards | None, doc("Yards to the target, for a ranged attack.")] = None
    aimed: Annotated[Turns, doc("Turns spent on Aim. A saved fight counts them itself.")] = 0
    evaluated: Annotated[Turns, doc("Turns spent on Evaluate, in the same way.")] = 0
    exploits: Annotated[
        Name | Annotated[list[Name], Meta(max_length=20)],
        doc("What it is that a foe may be vulnerable to, such as `silver`."),
    ] = []
    critical: Annotated[
        gurps.Boost | None, doc("The GM's own result if the blow lands, in place of a table's.")
    ] = None


class OsrShieldKeys(Keys):
    """An old-school shield."""

    size: Annotated[osr.Size, doc("Its size.")] = "medium"
    plus: Annotated[Annotated[int, Meta(ge=-10, le=10)], doc("A magical bonus to AC.")] = 0


class OsrWayKeys(Keys):
    """One of an old-school fighter's ways to attack."""

    name: Annotated[Name, doc("What `attack.weapon` and the output call it.")]
    damage: Annotated[
        Routine | None,
        doc("Dice, or a list with one entry for each attack. With none, each use must give it."),
    ] = None
    kind: Annotated[osr.Kind, doc("The kind of attack.")] = "melee"
    attack_bonus: Annotated[
        Bonus | Annotated[list[Bonus], Meta(max_length=MAX_SWINGS)] | None,
        doc("One for all attacks, or one for each. Default: the fighter's."),
    ] = None
    save_as: Annotated[SaveAs, doc("The save that it calls for.")] = "breath"
    area: Annotated[bool | None, doc("Whether it fills an area. Default: magic does.")] = None


class OsrFighterKeys(FighterKeys):
    """An old-school fighter."""

    ac_runs: Annotated[
        Literal["ascending", "descending"] | None, doc("Which way a stat block's bare AC runs.")
    ] = None
    shield_in_ac: Annotated[bool | None, doc("Whether the AC that is read counts a shield.")] = None
    ac: Annotated[ArmorClass | None, doc("Ascending AC, without the shield.")] = None
    dac: Annotated[ArmorClass | None, doc("Descending AC, without the shield.")] = None
    armor: Annotated[ArmorName | None, doc("Sets AC by the game's table.")] = None
    hd: Annotated[DiceText | float | None, doc("Hit Dice. They give `hp` and `attack_bonus`.")] = (
        None
    )
    hp: Annotated[DiceText | None, doc("A number, or dice rolled as a fight starts.")] = None
    attack_bonus: Annotated[
        Bonus | Annotated[list[Bonus], Meta(max_length=MAX_SWINGS)] | None,
        doc("One for all attacks, or one for each."),
    ] = None
    thac0: Annotated[ArmorClass | None, doc("In place of `attack_bonus`.")] = None
    damage: Annotated[Routine | None, doc("Dice, or a list with one entry for each attack.")] = None
    kind: Annotated[osr.Kind, doc("How the fighter attacks, unless `attack.kind` says.")] = "melee"
    weapon: Annotated[Name | None, doc("What the attack that `damage` gives is called.")] = None
    save_as: Annotated[SaveAs, doc("The save that it calls for, if it is magic.")] = "breath"
    attacks: Annotated[
        Annotated[list[OsrWayKeys], Meta(max_length=50)],
        doc("Other ways to attack, by name. Without `damage`, the first is the usual one."),
    ] = []
    strength: Annotated[
        Ability | None, doc("Its bonus is added to melee attacks and their damage.")
    ] = field(default=None, name="str")
    dex: Annotated[
        Ability | None, doc("Its bonus is added to missile attacks. It can decide initiative.")
    ] = None
    wis: Annotated[
        Ability | None, doc("In `od2` it can decide initiative. It adds nothing to saves.")
    ] = None
    str_attack: Annotated[
        Bonus | None, doc("In place of `str`'s bonus to hit: 0 if `attack_bonus` holds it.")
    ] = None
    str_damage: Annotated[
        Bonus | None, doc("In place of `str`'s bonus to damage: 0 if `damage` holds it.")
    ] = None
    dex_attack: Annotated[
        Bonus | None, doc("In place of `dex`'s bonus to hit: 0 if `attack_bonus` holds it.")
    ] = None
    level: Annotated[Level | None, doc("Class level. Default: the Hit Dice, or 1.")] = None
    slow: Annotated[
        bool, doc("Strikes after all who are not, as two-handed weapons do in OSE.")
    ] = False
    beside_shield: Annotated[
        bool | None,
        doc("Stands beside another shield. Default: only in a battle, on a side with two or more."),
    ] = None
    meets: Annotated[
        Level | None,
        doc("In a comparison across levels, the `level` that this foe fights. 0 is all."),
    ] = None
    size: Annotated[
        Annotated[int, Meta(ge=-10, le=10)], doc("0 is man-sized, 1 an ogre, 2 a giant.")
    ] = 0
    strong: Annotated[
        Annotated[int, Meta(ge=0, le=2)] | bool, doc("Counts as this many sizes larger.")
    ] = 0
    save: Annotated[Save | None, doc("The save against anything that `saves` leaves out.")] = None
    saves: Annotated[dict[osr.SaveKind, Save], doc("A save for each kind of danger.")] = {}
    shield: Annotated[
        OsrShieldKeys
        | Name
        | bool
        | Annotated[list[OsrShieldKeys | Name], Meta(max_length=2)]
        | None,
        doc("`buckler`, `small`, `medium`, `big`, `medium +1`, a list of two, or `false`."),
    ] = None
    barrier: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | Literal["turtle"],
        doc("Percent of the body behind a wall or formation."),
    ] = 0
    block: Annotated[osr.BlockPolicy, doc("When to give up an attack to block.")] = "spare"
    sacrifice: Annotated[osr.SacrificePolicy, doc("When to splinter the shield.")] = "to-survive"
    surprised: Annotated[bool, doc("Gets nothing from a shield.")] = False
    helpless: Annotated[bool, doc("Gets nothing from a shield, and cannot attack.")] = False
    fleeing: Annotated[bool, doc("Gets nothing from a shield, and is hit at +2.")] = False


class OsrAttackKeys(Keys):
    """An old-school attack."""

    weapon: Annotated[
        Name | None, doc("One of the attacker's `attacks`. Default: the usual one of this `kind`.")
    ] = None
    kind: Annotated[osr.Kind | None, doc("Default: the weapon's kind.")] = None
    damage: Annotated[Routine | None, doc("Dice in place of the weapon's own and any bonus.")] = (
        None
    )
    direction: Annotated[osr.Direction, doc("`flank` is the unshielded one.")] = field(
        default="front", name="from"
    )
    nth_attacker: Annotated[Count, doc("This attacker's place among those in melee.")] = 1
    save: Annotated[osr.SaveEffect, doc("What a save does to magic.")] = "half"
    save_as: Annotated[
        SaveAs | None, doc("Which save. Default: the weapon's, or else `breath`.")
    ] = None
    area: Annotated[bool | None, doc("Whether it fills an area. Default: the weapon's.")] = None
    rolls_to_hit: Annotated[bool, doc("Magic that needs an attack roll.")] = False
    blockable: Annotated[bool, doc("`false` for gas or a gaze, which no shield meets.")] = True
    modifiers: Annotated[
        Annotated[list[ModifierKeys], Meta(max_length=50)], doc("The referee's own modifiers.")
    ] = []
    block_die: Annotated[
        Annotated[int, Meta(ge=2, le=100)] | None,
        doc("The die for this attack's block, under a rule that lets the referee name it."),
    ] = None


RawKeys = dict[str, Any]


class ScenarioKeys(Keys, kw_only=True):
    """The top level of a scenario."""

    version: Annotated[Annotated[int, Meta(ge=1)], doc("The format's version.")] = 1
    system: Annotated[
        Literal["gurps", "gurps3", "ose", "bfrpg", "sw", "od2"], doc("The base game.")
    ]
    title: Annotated[Name, doc("A heading for the output.")] = ""
    rules: Annotated[list[Name] | None, doc("Ids of the rules in play. `[]` is the book.")] = None
    rulings: Annotated[RawKeys, doc("Switches by their ids; see `mantlet rules`.")] = {}
    house_rules: Annotated[list[RawKeys], doc("Old-school rules of your own.")] = []
    rule_files: Annotated[list[Text], doc("Files of such rules, relative to the scenario.")] = []
    initiative: Annotated[
        Initiative | None,
        doc("Who strikes first. Default: `speed` in GURPS, `check` in `od2`, and else `side`."),
    ] = None
    ac_style: Annotated[
        Literal["ascending", "descending"] | None,
        doc("How to show AC. Default: descending if a fighter gives `dac`."),
    ] = None
    attacker: Annotated[RawKeys | None, doc("Short for a fighter on the first side.")] = None
    defender: Annotated[RawKeys | None, doc("Short for a fighter on the second side.")] = None
    fighters: Annotated[
        Annotated[list[RawKeys], Meta(max_length=MAX_COUNT)], doc("Any number of fighters.")
    ] = []
    roster: Annotated[Text | None, doc("A file whose fighters all join.")] = None
    attack: Annotated[RawKeys, doc("The first side's attack.")] = {}
