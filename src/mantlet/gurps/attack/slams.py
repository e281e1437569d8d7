"""What a slam or shield rush does to the slammer, and who falls (B371)."""

from msgspec import Struct

from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.criticals import ORDINARY
from mantlet.gurps.attack.damage import Harm, Landing, inflict, roll_basic
from mantlet.gurps.attack.declare import Blow
from mantlet.gurps.attack.effect import toll_of
from mantlet.gurps.attack.injury import injure
from mantlet.gurps.attack.weapons import RUSH, slam_damage, velocity
from mantlet.gurps.attack.wear import damage_gear
from mantlet.gurps.attack.wounds import Impact, target_of
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules


class Recoils(Struct, frozen=True):
    """The damage that follows falls on this attacker."""

    attacker: Fighter


def collide(mine: Aftermath, theirs: Aftermath, blow: Blow, dealt: int, rules: Rules) -> Harm:
    """Roll the return damage, which a rush takes on the shield. Compare it with that `dealt`."""
    slammer, foe, play = mine.fighter, theirs.fighter, mine.play
    play.note(Recoils(slammer))
    damage, target = slam_damage(foe, velocity(slammer, blow.attack)), target_of(slammer, rules)
    if blow.weapon.item == RUSH and not rules.shields_are_struck:
        recoil = Harm(roll_basic(damage, ORDINARY, foe.name, play))
    else:
        landing = Landing("shield" if blow.weapon.item == RUSH else "torso")
        recoil = inflict(target, landing, Impact(damage, shoves=False), foe.name, play)
    toll, taken = toll_of(recoil, target), recoil.basic
    damage_gear(mine, toll)
    injure(mine, toll)
    loser = theirs if dealt >= taken else mine
    if dealt != taken and max(dealt, taken) >= 2 * min(dealt, taken):
        if not loser.fighter.status.fallen:
            loser.record("bowled-over")
        loser.fall()
    elif loser is theirs:
        theirs.keep_feet()
    return recoil
