"""A Foundry actor's shields. An import keeps no features, so their DB must be pieced together."""

import re

from mantlet.readers.sheets.character import Shield
from mantlet.readers.sheets.defenses import skill_behind
from mantlet.readers.sheets.foundry.actor import Actor, AttackCells
from mantlet.readers.sheets.foundry.attacks import score
from mantlet.readers.sheets.foundry.notes import modifiers
from mantlet.readers.sheets.foundry.npc import actors_score
from mantlet.readers.sheets.node import Node
from mantlet.readers.sheets.notation import defense
from mantlet.readers.sheets.shields import (
    NOT_A_SHIELD,
    USUAL_DB,
    is_db,
    noted,
    skill_by_name,
    sounds_like_shield,
    stock_db,
)
from mantlet.readers.sheets.totals import Totals

_BLOW = re.compile(r"\s*\b(?:bash|rush|slam)\b", re.IGNORECASE)
_LARGEST_DB = 3


def read_shields(
    actor: Actor, item_dbs: dict[str, int], totals: Totals
) -> tuple[list[Shield], set[tuple[str, int]]]:
    """The equipped shields, and the owners of all shields' rows. `totals` is told of their DB."""
    conditional = _conditional_db(actor)
    on_actor = actors_score(actor, "block")
    found = _shield_rows(actor, totals, bool(conditional))
    if on_actor and not found:
        found = _npc_rows(actor)
    if actor.shield_skill and not (found or actor.imported):
        totals.remarks.ignore("A skill with no shield or Block to go with it", [actor.shield_skill])
    # The importer adds up the conditional DB of every shield that it gives a row.
    shares = _shares(conditional, found)
    # Foundry adds this in play, as it does an item's DB.
    bonus = int(actor.data["defenses"]["block"].number("bonus"))
    held = [(row, share) for row, share in zip(found, shares, strict=True) if row.at_hand]
    if on_actor and not any(row.gear for row, _ in held):
        del held[1:]  # a bash and a rush are one shield's
    shields, unsure, blocks = [], [], []
    for row, share in held:
        apart = item_dbs.get(row.name) or share or (bonus if len(held) == 1 else 0)
        block = on_actor.modifier if on_actor and len(held) == 1 else _block(row.cells)
        shield = _shield(actor, row, apart, block, totals)
        shields.append(shield)
        blocks.append(block)
        if not apart:
            unsure.append(shield)
    totals.suspect(unsure)
    for shield, block, (row, _) in zip(shields, blocks, held, strict=True):
        if on_actor and block:
            _fit_skill(shield, block, totals)
        shield.block_bonus = totals.block_bonus(shield, block) + _item_modifier(row.cells)
    names = {shield.name for shield in shields}
    totals.remarks.ignore(
        "DB that is not a shield's own",
        [f"+{db} from {name}" for name, db in item_dbs.items() if name not in names]
        + ([f"+{conditional} as a conditional modifier"] if conditional and not found else []),
    )
    totals.remarks.ignore("Not equipped", (row.name for row in found if not row.at_hand))
    return shields, {row.owner for row in found}


def _conditional_db(actor: Actor) -> int:
    rows = actor.data.keyed_rows("conditionalmods")
    return sum(int(row.number("modifier")) for row in rows if is_db(row.text("situation")))


def _shares(total: int, rows: list[AttackCells]) -> list[int]:
    """Each shield's part of a summed DB, or 0 where it cannot be told."""
    if total <= 0 or len(rows) == 1:
        return [max(total, 0)] * len(rows)
    listed = [noted("DB", _notes(row)) or stock_db(row.name) or 0 for row in rows]
    left, unknown = total - sum(listed), listed.count(0)
    if left == 0:
        return listed
    if unknown and left > 0 and left % unknown == 0:
        return [db or left // unknown for db in listed]
    # The sum may be one shield's alone, if the others were taken up after the import.
    alike = len({row.name for row in rows}) == 1 and total not in listed
    return [total // len(rows) if alike and total % len(rows) == 0 else 0] * len(rows)


def _block(row: Node) -> int | None:
    """An imported Block. The one that Foundry works out for an item lacks Combat Reflexes."""
    total = score(row.text("block"))
    return total.modifier if total and row.text("import") else None


def _item_modifier(row: Node) -> int:
    modifier = None if row.text("import") else defense(row.text("blockbonus"))
    return modifier.modifier if modifier else 0


def _notes(row: AttackCells) -> str:
    return f"{row.gear.notes if row.gear else ''}; {row.cells.text('notes')}"


def _shield_rows(actor: Actor, totals: Totals, has_db: bool) -> list[AttackCells]:
    """One blocking row for each shield. An item with a DB but no row gets an empty one."""
    rows: dict[tuple[str, int], AttackCells] = {}
    others = []
    for row in actor.melee:
        if defense(row.cells.text("block")) is None:
            continue
        described = f"{row.name} {row.cells.text('mode')} {row.gear.categories if row.gear else ''}"
        only_blocks = has_db and defense(row.cells.text("parry")) is None
        if sounds_like_shield(described) or only_blocks or noted("DB", _notes(row)):
            rows.setdefault(row.owner, row)
        elif row.at_hand:
            others.append(row.name)
    for gear in actor.gear:
        if gear.equipped and sounds_like_shield(gear.name):
            stock_shield = stock_db(gear.name) and "cloak" not in gear.name.casefold()
            if stock_shield or noted("DB", gear.notes):
                row = AttackCells(Node({}), gear.name, gear)
                rows.setdefault(row.owner, row)
    totals.remarks.ignore(NOT_A_SHIELD, others)
    return list(rows.values())


def _npc_rows(actor: Actor) -> list[AttackCells]:
    """What an NPC blocks with: an item or a bash that names a shield, or else its skill."""
    items = [
        AttackCells(Node({}), each.name, each)
        for each in actor.gear
        if sounds_like_shield(each.name)
    ]
    bashes = [row for row in actor.melee if sounds_like_shield(row.name)]
    named = sorted([*bashes, *items], key=lambda row: "cloak" in row.name.casefold())
    if named and (named[0].cells.names() or "cloak" not in named[0].name.casefold()):
        return [named[0], *(row for row in bashes if row is not named[0] and not row.gear)]
    skill = actor.shield_skill
    name = next((word for word in ("Buckler", "Cloak") if word.casefold() in skill), "Shield")
    return [AttackCells(Node({}), name, None)]


def _shield(
    actor: Actor, row: AttackCells, stated_db: int, block: int | None, totals: Totals
) -> Shield:
    name, notes, assumed = _BLOW.sub("", row.name) or "Shield", _notes(row), totals.remarks.assumed
    skill = actor.level(row.cells)
    # GCS exports a cloak's Block in the place of its skill.
    unsaid = skill is None or ("cloak" in name.casefold() and "cloak" in actor.skills)
    if unsaid and (actor.shield_skill or block is None):
        skill = skill_by_name(name, actor.skills, actor.attribute("DX"))
        assumed.append(f"Skill with {name} is taken from the list of skills.")
    db = noted("DB", notes) or stated_db
    if not db:
        db, source = _guessed_db(name, skill, block, row, totals)
        assumed.append(f"{name} states no DB. DB {db} is a guess from {source}.")
    return Shield(
        name=name,
        db=db,
        skill=skill,
        weight=row.gear.weight if row.gear else None,
        notes=notes,
        modifiers=modifiers(notes),
    )


def _guessed_db(
    name: str, skill: int | None, block: int | None, row: AttackCells, totals: Totals
) -> tuple[int, str]:
    if stock := stock_db(name):
        return stock, "its name"
    surplus = totals.block_surplus(block, skill) if block and skill else 0
    if _block(row.cells) or 0 < surplus <= _LARGEST_DB:
        return max(0, surplus), "how far its Block stands above its skill"
    small = re.search("buckler|cloak", name, re.IGNORECASE)
    return 1 if small else USUAL_DB, "what is usual"


def _fit_skill(shield: Shield, block: int, totals: Totals) -> None:
    """An NPC's Block is what its author meant, so a skill that is missing or far off gives way."""
    if shield.skill is None or not totals.block_fits(block, shield.skill):
        shield.skill = skill_behind(block - totals.reflexes - totals.enhanced_block)
        totals.remarks.assumed.append(f"Skill with {shield.name} is worked out from Block {block}.")
