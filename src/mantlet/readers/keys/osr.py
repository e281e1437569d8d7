"""The keys of old-school fighters and attacks."""

from typing import Annotated, Literal

from msgspec import Meta, field

from mantlet.osr import model as osr
from mantlet.osr.games import ArmorName
from mantlet.readers.keys.common import FighterKeys, ModifierKeys
from mantlet.readers.keys.effects import EffectKeys
from mantlet.readers.keys.values import (
    MAX_SWINGS,
    Ability,
    ArmorClass,
    Bonus,
    Count,
    DiceText,
    Keys,
    Level,
    Name,
    Routine,
    Save,
    SaveAs,
    doc,
)

OnHit = EffectKeys | Annotated[list[EffectKeys], Meta(max_length=MAX_SWINGS)]


class OsrShieldKeys(Keys):
    """An old-school shield."""

    size: Annotated[osr.Size, doc("Its size.")] = "medium"
    plus: Annotated[Annotated[int, Meta(ge=-10, le=10)], doc("A magical bonus to AC.")] = 0


class OsrWayKeys(Keys):
    """One of an old-school fighter's ways to attack."""

    name: Annotated[Name, doc("What `attack.weapon` and the output call it.")]
    damage: Annotated[
        Routine | None,
        doc(
            "Dice, a list with one entry for each attack, or `hp` for the attacker's hit points. "
            "With none, each use must give it."
        ),
    ] = None
    kind: Annotated[osr.Kind, doc("The kind of attack.")] = "melee"
    attack_bonus: Annotated[
        Bonus | Annotated[list[Bonus], Meta(max_length=MAX_SWINGS)] | None,
        doc("One for all attacks, or one for each. Default: the fighter's."),
    ] = None
    save_as: Annotated[SaveAs, doc("The save that it calls for.")] = "breath"
    area: Annotated[bool | None, doc("Whether it fills an area. Default: magic does.")] = None
    on_hit: Annotated[OnHit | None, doc("As the fighter's key.")] = None
    counts_as: Annotated[osr.Material | None, doc("As the fighter's key.")] = None
    blade: Annotated[bool | None, doc("As the fighter's key.")] = None
    uses: Annotated[Level | None, doc("Uses until a rest. Default: any number.")] = None
    consumed: Annotated[bool, doc("No rest brings its uses back, as with a flask of oil.")] = False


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
    on_hit: Annotated[
        OnHit | None,
        doc(
            "What follows each hit that does injury, or a list with a table for each attack. "
            "With damage 0, a touch is enough."
        ),
    ] = None
    counts_as: Annotated[osr.Material | None, doc("What the weapon is, if not plain.")] = None
    blade: Annotated[
        bool | None, doc("It kills a sleeper in `ose`. Default: by its name, and else in melee.")
    ] = None
    hurt_only_by: Annotated[
        osr.Material | None, doc("Plain weapons do nothing. `silver` means silver or magic.")
    ] = None
    undead: Annotated[bool, doc("Turning picks them out from among the living.")] = False
    strength: Annotated[
        Ability | None, doc("Its bonus is added to melee attacks and their damage.")
    ] = field(default=None, name="str")
    dex: Annotated[
        Ability | None, doc("Its bonus is added to missile attacks. It can decide initiative.")
    ] = None
    wis: Annotated[
        Ability | None, doc("In `od2` it can decide initiative. It adds nothing to saves.")
    ] = None
    con: Annotated[Ability | None, doc("For rolls against it.")] = None
    intelligence: Annotated[Ability | None, doc("For rolls against it.")] = field(
        default=None, name="int"
    )
    cha: Annotated[Ability | None, doc("For rolls against it.")] = None
    skills: Annotated[
        Annotated[dict[str, Name], Meta(max_length=100)],
        doc("Chances by name, such as `25%` or `2-in-6`, to roll against."),
    ] = {}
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
        bool | Literal["by-name"],
        doc("Strikes after all who are not. With `by-name`, a two-handed weapon does in `ose`."),
    ] = False
    beside_shield: Annotated[
        bool | None,
        doc("Stands beside another shield. In a battle, a side's bearers do unless told not to."),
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
    backstab: Annotated[bool, doc("From the rear, at +4 and for double damage.")] = False
    on_hit: Annotated[EffectKeys | None, doc("In place of the weapon's own.")] = None
    counts_as: Annotated[osr.Material | None, doc("In place of the weapon's own.")] = None
