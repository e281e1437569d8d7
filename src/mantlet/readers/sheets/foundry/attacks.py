"""A Foundry actor's melee and ranged attacks."""

import re

from mantlet.readers.sheets.character import Attack, Parry, label
from mantlet.readers.sheets.follow_ups import follow_up_in
from mantlet.readers.sheets.foundry.actor import Actor, AttackCells
from mantlet.readers.sheets.foundry.notes import modifiers
from mantlet.readers.sheets.kinds import is_natural, seems_held
from mantlet.readers.sheets.modifiers import attack_limits
from mantlet.readers.sheets.node import Node
from mantlet.readers.sheets.notation import LOWEST_SCORE, defense, pounds
from mantlet.readers.sheets.totals import Totals

_MOTION = re.compile(r"(sw|thr)(?:ing|ust)?\b", re.IGNORECASE)
_WEAPON_SKILLS = (
    "axe/mace", "broadsword", "shortsword", "two-handed axe/mace", "two-handed sword", "spear",
    "polearm", "staff", "rapier", "saber", "smallsword", "knife",
)  # fmt: skip


def score(text: str) -> Parry | None:
    """A Parry or Block column, if it is a score. Rows made from items may hold a modifier."""
    column = defense(text)
    return column if column and column.modifier >= LOWEST_SCORE else None


def read_attacks(
    actor: Actor, totals: Totals, db_inside: int, shields: set[tuple[str, int]]
) -> list[tuple[AttackCells, Attack]]:
    """Every attack that is carried, but for a shield's own. Parry scores hold `db_inside`."""
    attacks, elsewhere = [], []
    for row in (*actor.melee, *actor.ranged):
        if row.gear and not row.gear.carried:
            elsewhere.append(row.name)
        elif row.owner not in shields:
            attack = _attack(actor, row)
            attack.gear = attack.gear or (actor.may_hold(row.name) and seems_held(attack))
            attack.parry = _parry(row.cells, attack.skill, totals, db_inside)
            if attack.parry and is_natural(attack):
                # A hand has no modifier of its own, so this is Enhanced Parry or the like.
                attack.parry, attack.parry_bonus = Parry(), attack.parry.modifier
            attacks.append((row, attack))
    totals.remarks.ignore("Not carried", elsewhere)
    return attacks


def _attack(actor: Actor, row: AttackCells) -> Attack:
    cells, gear = row.cells, row.gear
    damage = ", ".join(cells.texts("damage"))
    if motion := _MOTION.match(damage):
        dice = actor.data.text("swing" if motion[1].lower() == "sw" else "thrust")
        damage = dice + damage[motion.end() :] if dice else damage
    skill = actor.level(cells)
    return Attack(
        item=row.name or "Attack",
        mode=label(cells.text("mode")),
        owner=gear.number if gear else 0,
        gear=gear is not None,
        ranged=row.ranged,
        skill=skill,
        skill_name=_weapon_skill(actor, row, skill),
        damage=damage,
        motion=motion[1].lower() if motion else "",
        reach=cells.text("reach"),
        strength=cells.text("st"),
        shots=cells.text("shots"),
        weight=gear.weight if gear else pounds(cells.text("weight")),
        accuracy=cells.text("acc"),
        range=cells.text("range") or "/".join(filter(None, map(cells.text, ("halfd", "max")))),
        notes=_notes(actor, row),
        remarks=label(cells.text("notes"), 400),
        innate=gear is None and row.name.casefold() in actor.spell_names,
        limits=[] if gear else attack_limits(actor.modifiers_of(row.name)),
        follow_up=follow_up_in(cells.text("notes")),
        stowed=not row.at_hand,
    )


def _weapon_skill(actor: Actor, row: AttackCells, level: int | None) -> str:
    """The skill at this row's level, which tells a held weapon where an NPC has no equipment."""
    if row.gear or row.ranged or not row.cells.text("reach")[:1].isdigit():
        return ""
    return next((name for name in _WEAPON_SKILLS if level and actor.skills.get(name) == level), "")


def _notes(actor: Actor, row: AttackCells) -> str:
    """Modifiers. Prose is kept only for an innate missile, whose shape may be told nowhere else."""
    notes = row.cells.text("notes")
    if row.gear:
        return "; ".join([*modifiers(notes), *row.gear.modifiers])
    own = [label(notes, 400)] if row.ranged else modifiers(notes)
    return "; ".join(filter(None, [*own, *actor.modifiers_of(row.name)]))


def _parry(row: Node, skill: int | None, totals: Totals, db_inside: int) -> Parry | None:
    total = score(row.text("parry"))
    if total is None:
        return defense(row.text("parry"))
    if skill and row.text("import"):
        return totals.parry(total, skill, db_inside)
    # Foundry itself worked this score out, from the skill and `parrybonus` alone.
    return defense(row.text("parrybonus")) or Parry(0, total.mark)
