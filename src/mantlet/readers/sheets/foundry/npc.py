"""An NPC's Parry, which is one score on the actor, with blank cells on its weapons' rows."""

from mantlet.readers.sheets.character import Attack, Character, Parry
from mantlet.readers.sheets.defenses import plain_defense
from mantlet.readers.sheets.foundry.actor import Actor, AttackCells
from mantlet.readers.sheets.foundry.attacks import score
from mantlet.readers.sheets.kinds import is_natural
from mantlet.readers.sheets.notation import split_damage
from mantlet.readers.sheets.totals import Totals
from mantlet.readers.sheets.unarmed import best_style


def actors_score(actor: Actor, defense: str) -> Parry | None:
    """The actor's own `parry` or `block`. Where a row has a score, this is only a stale copy."""
    if any(score(row.cells.text(defense)) for row in actor.melee):
        return None
    return score(actor.data.text(f"equipped{defense}")) or score(actor.data.text(defense))


def fit_parry(
    character: Character,
    actor: Actor,
    rows: list[tuple[AttackCells, Attack]],
    totals: Totals,
    db_inside: int,
) -> None:
    """Give an NPC's weapons a Parry, so that the best is the score on the actor."""
    printed, assumed = actors_score(actor, "parry"), character.remarks.assumed
    if printed is None and actor.imported:
        return  # there a blank cell means that the weapon cannot parry
    on_rows = any(score(row.cells.text("parry")) for row in actor.melee)
    if not (printed or on_rows) and any(map(actor.data.is_dash, ("equippedparry", "parry"))):
        character.parries_bare_handed = False
        return
    weapons = [attack for row, attack in rows if _could_parry(row, attack)]
    blank = [attack for attack in weapons if attack.parry is None]
    for attack in blank:
        attack.parry = Parry()
    if printed is None:
        character.remarks.assume_of(
            "No Parry on the sheet, so it is worked out from skill", (each.item for each in blank)
        )
        return

    wanted = printed.modifier - totals.reflexes - db_inside
    style = best_style(character)
    bare = plain_defense(style[0]) if style else None
    best = max((each for each in weapons if not each.stowed), key=_plain, default=None)
    if best is None or _plain(best) < wanted == bare:
        character.parry_bonus = 0 if bare is None else wanted - bare
        for attack in filter(is_natural, character.attacks):
            attack.parry_bonus = character.parry_bonus
        assumed.append(f"The actor's Parry {printed.modifier} is taken to be bare-handed.")
        return
    mark = printed.mark or "F" * actor.data.flag("equippedparryisfencing")
    for attack in weapons:
        if _plain(attack) >= min(wanted, _plain(best)):
            attack.parry_bonus = wanted - _plain(attack)
        if mark and attack.item == best.item:
            attack.parry = Parry(attack.parry.modifier if attack.parry else 0, mark)
    assumed.append(f"The actor's Parry {printed.modifier} is taken to be with {best.item}.")
    character.remarks.assume_of(
        "No Parry of its own on the sheet, so taken as balanced",
        (each.item for each in blank if each.parry == Parry()),
    )


def _could_parry(row: AttackCells, attack: Attack) -> bool:
    """Whether it is a held melee weapon whose cell is blank or a modifier, and not "No"."""
    unsaid = not row.cells.text("parry") and split_damage(attack.damage)[0] is not None
    held = not (attack.ranged or is_natural(attack))
    return bool(held and attack.skill and (attack.parry or unsaid))


def _plain(attack: Attack) -> int:
    return plain_defense(attack.skill or 0) + (attack.parry.modifier if attack.parry else 0)
