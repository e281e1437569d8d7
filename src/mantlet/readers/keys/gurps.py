"""The keys of GURPS fighters, gear and attacks."""

from typing import Annotated

from msgspec import Meta, field

from mantlet.gurps import model as gurps
from mantlet.gurps.catalog import Material
from mantlet.gurps.damage_dice import Cause, Threat
from mantlet.gurps.status import Family, Maneuver, Posture
from mantlet.readers.keys.common import FighterKeys, ModifierKeys
from mantlet.readers.keys.effects import EffectKeys
from mantlet.readers.keys.values import (
    ArmorPlace,
    Bonus,
    Db,
    Dr,
    DrChange,
    Keys,
    Level,
    Name,
    Points,
    PointsLeft,
    Pounds,
    Skill,
    Sm,
    Turns,
    Yards,
    doc,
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
    pair: Annotated[bool, doc("The fighter bears two of these, as if it were listed twice.")] = (
        False
    )
    wall_bonus: Annotated[
        Bonus | None, doc("Added to every defense in a wall. Default: 1 for an Argive shield.")
    ] = None


class GurpsWeaponKeys(Keys):
    """One way to attack, and to parry."""

    name: Annotated[Name | None, doc("What `attack.weapon` and the output call it.")] = None
    item: Annotated[Name | None, doc("Attacks with the same item share its wear.")] = None
    kind: Annotated[
        gurps.Kind | None,
        doc("The kind of attack. Default: `swing`, or for `thr` damage `thrust`."),
    ] = None
    skill: Annotated[Skill | None, doc("Skill with it.")] = None
    damage: Annotated[
        Name | None, doc("Such as `2d+1 cut` or `2d(2) imp`; or with `st`, `sw+1 cut`.")
    ] = None
    cause: Annotated[
        Cause | None, doc("For limited DR. Default: `fire` for `burn`, and `acid` for `cor`.")
    ] = None
    jet: Annotated[bool, doc("A narrow `breath`, which meets the DR of the place it hits.")] = False
    area: Annotated[
        bool | None, doc("Whether it fills an area. Default: a `breath` that is no `jet` does.")
    ] = None
    reach: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | Name | None, doc("Yards, or `C`. Default: 1.")
    ] = None
    parry: Annotated[
        Bonus | Name | None, doc("The table's modifier: `-1`, `0U`, `0F` or `no`. Default: 0.")
    ] = None
    parry_bonus: Annotated[Bonus, doc("Enhanced Parry and the like; not Combat Reflexes.")] = 0
    flail: Annotated[bool, doc("Foes parry it at -4 and block it at -2.")] = False
    two_handed: Annotated[
        bool | None, doc("Held in both hands. A shield does nothing while such a bow is.")
    ] = None
    natural: Annotated[bool, doc("Part of the body: never dropped, and no armed parry.")] = False
    weight: Annotated[Pounds | None, doc("Pounds. It sets HP, and what can parry it.")] = None
    material: Annotated[Material | None, doc("Sets DR. Default: `metal`.")] = None
    dr: Annotated[Dr | None, doc("The weapon's own DR.")] = None
    hp: Annotated[Points | None, doc("The weapon's own HP.")] = None
    sized_for: Annotated[Sm | None, doc("The SM it was built for. Default: the wielder's.")] = None
    stowed: Annotated[bool, doc("Carried, and not in hand until it is picked.")] = False
    acc: Annotated[
        Annotated[int, Meta(ge=0, le=50)] | None, doc("Accuracy, added after an Aim. Default: 0.")
    ] = None
    half_range: Annotated[Yards | None, doc("From this many yards, damage is halved.")] = None
    max_range: Annotated[Yards | None, doc("It carries no farther.")] = None
    knife: Annotated[bool | None, doc("It cannot parry a flail. Default: by its name.")] = None
    sturdy: Annotated[
        bool | None, doc("Fine or magic, so hard to break. Default: if it crushes, or is a gun.")
    ] = None
    on_hit: Annotated[EffectKeys | None, doc("What follows each hit that does injury.")] = None
    by_name: Annotated[
        bool,
        doc("A well-known name gives the kind, Parry, reach, hands, Acc and range, if left out."),
    ] = False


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
    dx: Annotated[Skill | None, doc("Gives a punch, a kick and a bare-handed Parry.")] = None
    ht: Annotated[Skill | None, doc("Default: 10.")] = None
    hp: Annotated[Points | None, doc("Default: ST, or 10.")] = None
    iq: Annotated[Skill | None, doc("For rolls against it.")] = None
    will: Annotated[Skill | None, doc("Default: IQ, or 10.")] = None
    per: Annotated[Skill | None, doc("Perception. Default: IQ.")] = None
    fp: Annotated[
        Dr | None, doc("Default: HT. With 0, they never tire and have none to spend.")
    ] = None
    fp_left: Annotated[PointsLeft | None, doc("FP left, if tired already.")] = None
    energy_reserve: Annotated[Level, doc("Points that pay for spells before FP do.")] = 0
    skills: Annotated[
        Annotated[dict[str, Skill], Meta(max_length=1000)], doc("Levels by name, to roll against.")
    ] = {}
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
    shield_wall_training: Annotated[
        bool, doc("Eases a large shield's drawbacks, and allows a Block for an ally.")
    ] = False
    traits: Annotated[
        dict[str, bool | Level | dict[str, Level]] | list[Name],
        doc("Ids, each with `true` or a level. `vulnerability` takes a table, as `{ cr = 2 }`."),
    ] = {}
    acrobatics: Annotated[
        Skill | None, doc("For an Acrobatic Dodge, and to stay up after knockback.")
    ] = None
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
        gurps.Policy | Annotated[list[Name], Meta(max_length=100)],
        doc("How the fighter picks a defense. A list of defenses is a fixed order."),
    ] = "least-injury"


class GurpsAttackKeys(Keys):
    """A GURPS attack."""

    weapon: Annotated[
        Name | None, doc("One of the attacker's, `punch`, `kick`, `bash`, `rush` or `slam`.")
    ] = None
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
    feverish: Annotated[bool, doc("The defender spends 1 FP for +2 to the defense.")] = False
    acrobatic: Annotated[bool, doc("The defender rolls Acrobatics, for +2 or -2 to Dodge.")] = False
    drop: Annotated[bool, doc("The defender drops prone, for +3 to Dodge at range.")] = False
    mighty_blows: Annotated[bool, doc("1 FP for All-Out Attack (Strong)'s damage.")] = False
    flurry: Annotated[bool, doc("1 FP an attack to halve a Rapid Strike's penalty.")] = False
    dual_weapon: Annotated[
        gurps.Hand | None, doc("Which half of a Dual-Weapon Attack this is.")
    ] = None
    quick_shot: Annotated[bool, doc("A Heroic Archer readies and shoots in one turn.")] = False
    on_hit: Annotated[EffectKeys | None, doc("In place of the weapon's own.")] = None
    guard: Annotated[
        Name | None,
        doc("What the defender's guard tries: a defense, or `no`. Default: a Block, or a Parry."),
    ] = None
