"""The blows of one GURPS turn: the attack as it was declared, for as long as it can be made."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from mantlet.engine.play import NO_DICE, Play
from mantlet.errors import RuleError
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.declare import Blow, declare
from mantlet.gurps.attack.resolve import exert, having_struck
from mantlet.gurps.attack.weapons import BASH
from mantlet.gurps.model import Attack, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.turn import attacks_allowed

# A blow as declared, then plainer ones for when shock leaves too little skill for it.
Blows = tuple[Blow, ...]
FP_KEPT = 1  # at 0 FP it takes a Will roll to act at all


def has_fp_to_spare(fighter: Fighter) -> bool:
    """Whether the fighter will still use extra effort."""
    return fighter.fp_left > FP_KEPT


def after_effort(fighter: Fighter, blow: Blow, rules: Rules, play: Play) -> Fighter:
    """The fighter once any extra effort in this blow is paid for."""
    exert(mine := Aftermath(fighter, rules, play, own_turn=True), blow)
    return mine.fighter


def blows_of_turn(fighter: Fighter, attack: Attack, rules: Rules) -> tuple[Blows, ...]:
    """Every blow that the turn allows, each declared as those before it leave the fighter."""
    sent: list[Blows] = []
    striking, single = fighter, replace(attack, rapid_strike=False, dual_weapon=None)
    # The engine itself makes the second half of a Rapid Strike or a Dual-Weapon Attack.
    while blows := tuple(dict.fromkeys(_each_way(striking, single if sent else attack, rules))):
        sent.append(tuple(replace(each, paired_at=None) for each in blows))  # all are at one foe
        striking = after_effort(having_struck(striking, blows[0], ""), blows[0], rules, NO_DICE)
        if len(sent) >= attacks_allowed(striking):
            break
    if attack.dual_weapon and (paired := striking.status.paired) and not paired.finished:
        return blows_of_turn(fighter, single, rules)
    return tuple(sent)


def _each_way(fighter: Fighter, attack: Attack, rules: Rules) -> Iterator[Blow]:
    """The attack with the first weapon and options that serve: as declared, and then plain."""
    if not has_fp_to_spare(fighter):
        attack = replace(attack, mighty_blows=False, flurry=False)
    for weapon in (attack.weapon, None, BASH):
        armed = attack
        if weapon != attack.weapon:
            armed = replace(attack, weapon=weapon, kind=None, on_hit=None)
        effortless = replace(armed, mighty_blows=False, flurry=False)
        for each in (armed, effortless, replace(effortless, dual_weapon=None, quick_shot=False)):
            with suppress(RuleError):
                yield declare(fighter, each, rules)
                if each.deceptive or each.location != "torso":
                    yield declare(fighter, replace(each, deceptive=0, location="torso"), rules)
                return
