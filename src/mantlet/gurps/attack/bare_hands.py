"""The punch and the kick that anyone with limbs has (B271)."""

from typing import Literal

from mantlet.gurps.damage_dice import Damage, thrust
from mantlet.gurps.model import MELEE, Fighter, Weapon

BareBlow = Literal["punch", "kick"]
BARE_BLOWS: tuple[BareBlow, ...] = ("punch", "kick")

_TAUGHT_BY = {"punch": ("brawling", "boxing", "karate"), "kick": ("brawling", "karate")}
# The levels over DX at which a skill adds 1 more to each die of damage (B182, B203).
_HARDER_AT = {"brawling": (2,), "boxing": (1, 2), "karate": (0, 1)}
_TO_KICK = -2


def bare_blow(fighter: Fighter, blow: BareBlow, edition: int) -> Weapon | None:
    """The blow at the best skill that teaches it, or DX. None for one who has neither."""
    if not (trainings := _trainings(fighter, blow)):
        return None
    skill, per_die = max(trainings)
    damage = Damage(thrust(fighter.strength), "cr")
    if edition == 4:
        damage = damage.plus(per_die * damage.dice_count)
    if blow == "kick":
        skill += _TO_KICK
    else:
        damage = damage.plus(-1 if edition == 4 else -2)
    return Weapon(
        blow, skill, damage, "unarmed", blow, parry=None, natural=True, sturdy=True,
        reach=int(blow == "kick"), limb="leg" if blow == "kick" else "arm",
    )  # fmt: skip


def why_no_limb(fighter: Fighter, blow: BareBlow) -> str:
    """Why the fighter has nothing sound to make this blow with, or nothing if they have."""
    status = fighter.status
    if blow == "punch":
        both = status.weapon_arm_crippled and status.shield_arm_crippled
        return "both arms are crippled" if both else ""
    return "both legs are crippled" if status.useless.count("leg") > 1 else ""


def likely_blows(fighter: Fighter) -> list[BareBlow]:
    """The blows worth offering: none to a beast, and none that the fighter lists already."""
    names = " ".join(weapon.name for weapon in fighter.weapons).casefold()
    unlisted = [blow for blow in BARE_BLOWS if blow not in names]
    only_natural = all(weapon.natural for weapon in fighter.weapons)
    mauls = any(weapon.kind in MELEE for weapon in fighter.weapons)
    if fighter.body or (only_natural and mauls and len(unlisted) == len(BARE_BLOWS)):
        return []
    return [b for b in unlisted if _trainings(fighter, b) and not why_no_limb(fighter, b)]


def _trainings(fighter: Fighter, blow: BareBlow) -> list[tuple[int, int]]:
    """Each level that the blow could be made at, with what it adds to a die of damage."""
    dx, levels = fighter.dx, {name.casefold(): level for name, level in fighter.skills}
    if fighter.unarmed:
        levels[fighter.unarmed.style] = fighter.unarmed.skill
    trained = [
        (levels[style], sum(dx is not None and levels[style] >= dx + n for n in _HARDER_AT[style]))
        for style in _TAUGHT_BY[blow]
        if style in levels
    ]
    return trained if dx is None else [*trained, (dx, 0)]
