"""What injury does to a fighter, with the rolls that it calls for at once (B419 to B423)."""

from msgspec.structs import replace

from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.effect import Toll, shock_from
from mantlet.gurps.body import BODY, PAIRED, BodyPart
from mantlet.gurps.checks import fumbles_from, succeeds
from mantlet.gurps.model import SHIELD, Fighter
from mantlet.gurps.traits import having, level_of

MOST_SHOCK = 4
FATAL_MULTIPLE = 5
_MORTAL_MARGIN = 2
_KNOCKOUT_MARGIN = 5


def multiples_below_zero(hp: int, lost: int) -> int:
    """How many full multiples of HP below zero something is."""
    return lost // hp - 1 if lost >= hp else 0


def is_fatal(hp: int, lost: int) -> bool:
    """Whether so much lost kills a mortal, or destroys an object, with no roll."""
    return multiples_below_zero(hp, lost) >= FATAL_MULTIPLE


def is_past_saving(fighter: Fighter) -> bool:
    """Whether the fighter's injury kills them with no roll."""
    hp, injury = fighter.hp, fighter.status.injury
    if having(fighter.traits, "dies-at-minus-hp"):
        return multiples_below_zero(hp, injury) > 0
    return is_fatal(hp, injury) and not having(fighter.traits, "unstoppable")


def with_shock(shock: int, more: int, limit: int = MOST_SHOCK) -> int:
    """Shock once more is added, up to a limit that never lowers it."""
    return max(shock, min(limit, shock + more))


def injure(after: Aftermath, toll: Toll) -> None:
    """Take injury, with its crippling, death rolls, knockdown and shock."""
    fighter, before = after.fighter, after.fighter.status
    if not toll.injury:
        return
    injury, shock = before.injury + toll.injury, _shock_after(after, toll)
    if after.own_turn:
        after.change(injury=injury, late_shock=shock)
    else:
        after.change(injury=injury, shock=shock)
    if before.out == "dead":
        return
    if after.detail.crippling:
        _cripple(after, toll)
    if multiples_below_zero(fighter.hp, injury):
        _face_death(after, before.injury)
    if toll.knockdown is not None and not after.fighter.status.out:
        _roll_knockdown(after, toll.knockdown)
    if after.play.keeps_story and not after.fighter.status.out:
        if spared := having(fighter.traits, "no-shock"):
            after.record("spared", spared.id)
        elif shock > (before.late_shock if after.own_turn else before.shock):
            doubled = having(fighter.traits, "double-shock")
            after.record("shock", doubled.id if doubled else "", amount=shock)


def _shock_after(after: Aftermath, toll: Toll) -> int:
    fighter, status = after.fighter, after.fighter.status
    had = status.late_shock if after.own_turn else status.shock
    if status.out or having(fighter.traits, "no-shock") or status.has("berserk"):
        return had
    agony = 2 if toll.agony else 1
    sensitivity = 2 if having(fighter.traits, "double-shock") else 1
    pain = shock_from(toll.injury, fighter.hp) * agony * sensitivity
    return with_shock(had, pain, MOST_SHOCK * agony)


def _cripple(after: Aftermath, toll: Toll) -> None:
    for part in toll.crippled:
        crippled = after.fighter.status.crippled
        if crippled.count(part) < 1 + (part in PAIRED):
            after.change(crippled=tuple(sorted((*crippled, part))))
            if not BODY[part].limb:
                after.record("blinded", part)
            elif having(after.fighter.traits, "shatters"):
                _break_off(after, part)
            else:
                after.record("crippled", part)
            give_way(after, part)
    if toll.numbed:
        after.afflict("useless", toll.numbed, turns=max(2, 16 - after.fighter.ht))
        give_way(after, toll.numbed)


def _break_off(after: Aftermath, part: BodyPart) -> None:
    after.record("breaks-off", part)
    if part == "shield-arm" and after.fighter.shield and (wear := after.wear_of(SHIELD)).held:
        after.set_wear(SHIELD, replace(wear, state="dropped"))
        after.record("drops", SHIELD)


def give_way(after: Aftermath, part: BodyPart) -> None:
    """A useless arm lets go, and a useless leg brings the fighter down."""
    if part in ("arm", "hand"):
        after.drop_weapon()
    elif part in ("leg", "foot"):
        after.fall()


def _face_death(after: Aftermath, injury_before: int) -> None:
    fighter = after.fighter
    if is_past_saving(fighter):
        if having(fighter.traits, "dies-at-minus-hp"):
            after.record("unnatural")
        after.collapse("dead")
    elif having(fighter.traits, "unstoppable"):
        after.record("unkillable")
    elif not after.detail.death_rolls:
        after.collapse("unconscious")
    else:
        passed = multiples_below_zero(fighter.hp, injury_before)
        for _ in range(passed, multiples_below_zero(fighter.hp, fighter.status.injury)):
            if after.fighter.status.out != "dead":
                _roll_death(after)


def _roll_death(after: Aftermath) -> None:
    traits, out = after.fighter.traits, after.fighter.status.out
    needs = after.ht_target("death")
    unaided, lingers = needs[0] - level_of(traits, "cheats-death"), needs[0] + _MORTAL_MARGIN
    check = after.roll_ht("death", needs, unaided, lingers)
    if not check.passed:
        dies = check.roll > lingers or out == "mortally-wounded" or having(traits, "shatters")
        after.collapse("dead" if dies else "mortally-wounded")
    elif not succeeds(check.roll, unaided) and not out:
        after.record("cheats-death")
        after.collapse("unconscious")


def _roll_knockdown(after: Aftermath, modifier: int) -> None:
    traits = after.fighter.traits
    if after.fighter.is_unstoppable:
        return
    needs = after.ht_target("knockdown", "tender-spot", modifier)
    awake = needs[0] + level_of(traits, "resists-knockout")
    knocked_out = min(awake + _KNOCKOUT_MARGIN, fumbles_from(awake))
    check = after.roll_ht("knockdown", needs, knocked_out - 1)
    if check.passed:
        return
    if check.roll >= knocked_out:
        after.collapse("unconscious")
    else:
        after.stun()
        after.go_down()


def apply_side_effects(after: Aftermath, toll: Toll) -> None:
    """What a blow does whether or not it wounds: knockback, and some critical results."""
    if after.fighter.status.out:
        return
    if toll.loses_turn:
        after.afflict("loses-turn")
    if not after.detail.falls:
        return
    if toll.drops == "weapon":
        after.drop_weapon()
    elif toll.drops:
        after.let_go()
    if toll.knockback:
        after.keep_feet(toll.knockback)
