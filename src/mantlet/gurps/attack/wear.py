"""What defending uses up, and what damage does to shields and weapons (B483)."""

from msgspec.structs import replace

from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.doses import change_fp
from mantlet.gurps.attack.effect import NOTHING_SPENT, Spent, Toll
from mantlet.gurps.attack.injury import is_fatal, multiples_below_zero
from mantlet.gurps.checks import roll_against
from mantlet.gurps.model import SHIELD
from mantlet.gurps.shields import shield_of
from mantlet.gurps.status import Wear

OBJECT_HT = 12


def spend(after: Aftermath, spent: Spent) -> None:
    """Mark a defense as used, and play out its mishap."""
    if spent == NOTHING_SPENT:
        return
    status = after.fighter.status
    parry = () if spent.parry is None else (spent.parry,)
    after.change(
        blocked=status.blocked or spent.block,
        parried=tuple(sorted(status.parried + parry)),
        retreated=spent.retreat or status.retreated,
        increased=spent.increased or status.increased,
        more_blocks=status.more_blocks + (status.blocked and spent.block),
        dodges=status.dodges + spent.dodge,
    )
    if "acrobatic" in spent.options:
        after.change(tumbled=True)
    if "drop" in spent.options:
        after.change(posture="lying", fallen=True)
        after.record("dives")
    if "feverish" in spent.options:
        change_fp(after, -1, "Feverish Defense")
    if spent.fatigue:
        change_fp(after, -spent.fatigue, "the defense")
    if spent.aim:
        after.change(study=None)
        after.record("loses-aim")
    if spent.mishap in ("falls", "shield-unready"):
        if after.detail.fumbles and spent.mishap == "falls":
            after.fall()
        elif after.detail.fumbles:
            after.spoil(SHIELD, "unready")
    elif spent.parry and spent.mishap and after.detail.weapon_wear:
        after.spoil(spent.parry, "destroyed" if spent.mishap == "weapon-breaks" else "unready")


def damage_gear(after: Aftermath, toll: Toll) -> None:
    """Wear down the shield and the weapon in use."""
    if toll.shield_damage and (shield := shield_of(after.fighter, after.rules)):
        _damage_item(after, SHIELD, shield.hp, toll.shield_damage)
    if toll.weapon_damage and after.detail.weapon_wear and (weapon := after.fighter.weapon_in_use):
        _damage_item(after, weapon.item, weapon.hp, toll.weapon_damage)


def _damage_item(after: Aftermath, item: str, hp: int, loss: int) -> None:
    wear = after.wear_of(item)
    damage, state = wear.damage + loss, wear.state
    if damage >= hp and not after.detail.battered_shields:
        after.record("disabled", item)
        damage, state = hp, "disabled"
    elif damage >= hp and state != "destroyed":
        if wear.damage < hp:
            after.record("battered", item)
        rolls = range(multiples_below_zero(hp, wear.damage), multiples_below_zero(hp, damage))
        if is_fatal(hp, damage) or not all(_holds_together(after, item) for _ in rolls):
            after.record("destroyed", item)
            state = "destroyed"
    after.set_wear(item, Wear(damage, state))


def _holds_together(after: Aftermath, item: str) -> bool:
    check = roll_against(after.play, "gear", after.fighter.name, OBJECT_HT, of=item)
    after.record("holds-together", item, check)
    return check.passed


def roll_if_battered(after: Aftermath, item: str, hp: int) -> None:
    """At 0 HP or less, what is in use rolls each turn or is disabled."""
    wear = after.wear_of(item)
    if wear.damage >= hp and wear.state == "ready" and not _holds_together(after, item):
        after.record("disabled", item)
        after.set_wear(item, replace(wear, state="disabled"))
