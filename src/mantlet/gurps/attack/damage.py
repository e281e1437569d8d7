"""What damage does where it lands: to a shield, a weapon or a body, and to what lies behind."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from mantlet.engine.dice import Distribution
from mantlet.engine.ledger import total
from mantlet.engine.play import Play, outcomes
from mantlet.gurps.attack.criticals import (
    ORDINARY,
    Critical,
    CriticalRoll,
    or_nearest,
    roll_critical,
    roll_location,
)
from mantlet.gurps.attack.wounds import (
    AS_IT_IS,
    Impact,
    Obstacle,
    Target,
    Wound,
    through,
    wound,
    wounding,
)
from mantlet.gurps.body import HEAD, SOLID, BodyPart, Ratio
from mantlet.gurps.checks import ONE_DIE
from mantlet.gurps.damage_dice import Damage
from mantlet.gurps.model import Aim


def cover_dr(dr: int, hp: int) -> int:
    """The damage that an object stops before any passes through it (B408)."""
    return dr + hp // 4


def cover_of(obstacle: Obstacle) -> int:
    """The damage that this shield or weapon stops."""
    return obstacle.dr if obstacle.as_armor else cover_dr(obstacle.dr, obstacle.hp)


class Landing(Struct, frozen=True):
    """What a blow strikes first, and the place behind that, if damage can pass on.

    A `critical` one rolls on a table. A shield that is `held_out` for an ally has no arm behind it.
    """

    on: Literal[Aim, "shield", "weapon"]
    behind: Aim | None = None
    critical: bool = False
    held_out: bool = False


class Dent(Struct, frozen=True):
    """Damage that a shield or weapon took. One that worked `as_armor` took none."""

    what: Literal["shield", "weapon"]
    dr: int
    multiplier: Ratio
    loss: int
    as_armor: bool = False


class DamageRoll(Struct, frozen=True):
    """The basic damage that was rolled, with whatever a critical hit made of it."""

    damage: Damage
    basic: int
    critical: Critical = ORDINARY


class Cover(Struct, frozen=True):
    """The cover DR of what was in the way, and the damage that passes it."""

    dr: int
    passes: int


class Harm(Struct, frozen=True):
    """All that one damage roll did. `cover` is the cover DR of what was in the way, if any."""

    basic: int = 0
    dent: Dent | None = None
    cover: int | None = None
    wounds: tuple[Wound, ...] = ()
    knockback: int = 0
    critical: Critical = ORDINARY


def _strikes_the_arm(roll: int) -> bool:
    return roll <= 2


def _placed(aim: Aim, target: Target, impact: Impact, by: str, play: Play) -> BodyPart:
    return roll_location(by, target.traits, impact.from_behind, play) if aim == "random" else aim


def roll_basic(damage: Damage, critical: Critical, by: str, play: Play) -> int:
    """Roll basic damage."""
    faces = damage.dice.faces[-1] if critical.most_damage else play.roll("damage", damage.dice, by)
    basic = damage.basic(faces) * critical.times
    play.note(DamageRoll(damage, basic, critical))
    return basic


def _on_the_body(
    target: Target, part: BodyPart, tabled: bool, impact: Impact, by: str, play: Play
) -> tuple[Wound, Critical]:
    critical = impact.boost or ORDINARY
    if tabled and not impact.boost:
        head = wounding(target, part, impact).counts_as in HEAD and impact.damage.type != "tox"
        critical = roll_critical(by, head, impact.from_behind, play)
        part = or_nearest("eye", target.traits) if critical.hits_the_eye else part
    basic = roll_basic(impact.damage, critical, by, play)
    return wound(target, part, basic, impact, critical), critical


def inflict(
    target: Target, landing: Landing | None, impact: Impact | None, by: str, play: Play
) -> Harm:
    """Roll damage, if anything was struck, and follow it through whatever it meets (B408, B484)."""
    if landing is None or impact is None:
        return Harm()
    on, behind, damage = landing.on, landing.behind, impact.damage
    dent, wounds, critical = None, [], impact.boost or ORDINARY
    if impact.boost:
        play.note(CriticalRoll(critical))
    if on == "shield" or on == "weapon":
        obstacle = target.shield if on == "shield" else target.weapon
        assert obstacle is not None
        basic = roll_basic(damage, critical, by, play)
        dr, multiplier = (
            critical.against(damage.against(obstacle.dr)),
            SOLID.get(damage.type, AS_IT_IS),
        )
        loss = 0 if damage.type == "tox" or obstacle.as_armor else through(basic, dr, multiplier)
        dent = Dent(on, dr, multiplier, loss, obstacle.as_armor)
        cover = cover_of(obstacle)
    else:
        part = _placed(on, target, impact, by, play)
        first, critical = _on_the_body(target, part, landing.critical, impact, by, play)
        basic, dr, wounds = first.damage, first.dr, [first]
        armor = max(0, target.armor.at(part, damage.type, damage.cause) + total(target.wards))
        cover = target.hp // 2 + 2 * armor  # in and out
    play.note(dent or wounds[0])
    cover = damage.against(cover)
    if behind:
        play.note(Cover(cover, max(0, basic - cover)))
    if behind and basic > cover:
        on_the_arm = on == "shield" and not landing.held_out
        if on_the_arm and _strikes_the_arm(play.roll("arm", ONE_DIE, by, _strikes_the_arm)):
            behind = "shield-arm"
        part = _placed(behind, target, impact, by, play)
        wounds.append(wound(target, part, basic - cover, impact, critical))
        play.note(wounds[-1])
    shoves = impact.shoves and (damage.type == "cr" or (damage.type == "cut" and basic <= dr))
    knockback = basic // max(1, target.st - 2) if shoves else 0
    harm = Harm(basic, dent, cover if behind else None, tuple(wounds), knockback, critical)
    play.note(harm)
    return harm


@lru_cache(maxsize=1024)
def harms(target: Target, landing: Landing | None, impact: Impact | None) -> Distribution[Harm]:
    """Everything that a blow landing here may do."""
    return outcomes(lambda play: inflict(target, landing, impact, "", play))
