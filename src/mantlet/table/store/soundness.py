"""What the types alone would let through in an imported fight, and play could not survive."""

from functools import lru_cache

from msgspec import json

from mantlet.engine.conditions import MODIFIER, OWN
from mantlet.engine.dice import Dice, parse_dice
from mantlet.errors import InputError
from mantlet.gurps.conditions import STOCK as GURPS_CONDITIONS
from mantlet.gurps.model import Fighter as GurpsFighter
from mantlet.gurps.parts import HouseRule
from mantlet.gurps.rules import Rules as GurpsRules
from mantlet.gurps.traits import TRAITS
from mantlet.osr.conditions import STOCK as OSR_CONDITIONS
from mantlet.readers.entrants import system_of
from mantlet.readers.house_rules import read_tables, rule_table
from mantlet.scenario import AnyFighter
from mantlet.table.actions import parse_action
from mantlet.table.pending import Pending
from mantlet.table.state import MAX_FIGHTERS, Combatant, Fight
from mantlet.table.store.changes import SplitState

_LONGEST_LINE = 100 * MAX_FIGHTERS  # places are not given again when fighters leave


class StateChecker:
    """Checks one state after another, and passes over the fighters who have not changed."""

    def __init__(self) -> None:
        self._sound: dict[bytes, Combatant[AnyFighter]] = {}

    def check(self, state: SplitState) -> None:
        """Raise InputError, or msgspec's error, unless it is fit to play."""
        fight = json.decode(state.rest, type=Fight)
        if system_of(fight.rules) != fight.system or fight.system == "gurps3":
            raise _fault("rules of another game")
        if isinstance(fight.rules, GurpsRules):
            _check_house_rules((*fight.rules.parts, *fight.gurps_house_rules))
        count = len(state.fighters)
        if count > MAX_FIGHTERS:
            raise _fault("too many fighters")
        self._sound = {text: self._sound.get(text) or _combatant(text) for text in state.fighters}
        everyone = self._sound.values()
        if len({each.name for each in everyone}) < count:
            raise _fault("two fighters of one name")
        if len({each.id for each in everyone}) < count:
            raise _fault("two fighters with one id")
        games = {isinstance(each.fighter, GurpsFighter) for each in everyone}
        if games - {isinstance(fight.rules, GurpsRules)}:
            raise _fault("a fighter of another game")


@lru_cache(maxsize=16)
def _check_house_rules(rules: tuple[HouseRule, ...]) -> None:
    try:
        is_sound = tuple(read_tables(map(rule_table, rules), "gurps")) == rules
    except InputError:
        is_sound = False
    if not is_sound:
        raise _fault("a house rule that makes no sense")


def check_pending(pending: Pending) -> None:
    """Raise InputError unless it is an action with one open question."""
    parse_action(pending.action)
    if (pending.needs is None) == (pending.choice is None):
        raise _fault("a waiting action without its one question")


def _combatant(text: bytes) -> Combatant[AnyFighter]:
    combatant = json.decode(text, type=Combatant[AnyFighter])
    if type(combatant.striker) is not type(combatant.fighter):
        raise _fault("a fighter of another game")
    if combatant.place and not 0 <= combatant.place[1] <= _LONGEST_LINE:
        raise _fault("an impossible place in a wall")
    for fighter in filter(None, (combatant.fighter, combatant.poised)):
        _check_fighter(fighter)
    return combatant


def _check_fighter(fighter: AnyFighter) -> None:
    if isinstance(fighter, GurpsFighter):
        damages = [weapon.damage for weapon in fighter.arms if weapon.damage]
        damages += [power.missile.damage for power in fighter.powers if power.missile]
        sizes = [fighter.hp, *(w.hp for w in fighter.weapons), *(d.divisor for d in damages)]
        if min(*sizes, fighter.shield.hp if fighter.shield else 1) <= 0:
            raise _fault("something with no HP")
        if not all(held.id in TRAITS and held.level > 0 for held in fighter.traits):
            raise _fault("an unknown trait")
        dice, known = [damage.dice for damage in damages], set(GURPS_CONDITIONS.by_id)
        riders = [weapon.on_hit for weapon in fighter.weapons]
    else:
        swings = [swing for way in fighter.every_way for swing in way.routine]
        dice, known = [fighter.hp, *(each.damage for each in swings)], set(OSR_CONDITIONS.by_id)
        dice += [each for p in fighter.powers for each in (p.roll, p.hit_dice) if each]
        dice += [Dice.of(1, chance.die) for _, chance in fighter.skills]
        riders = [each.on_hit for each in swings]
    effects = [*filter(None, riders), *(power.effect for power in fighter.powers)]
    dice += [
        each
        for e in effects
        for each in (e.damage, e.heal, e.heal_fp, e.fatigue, e.duration)
        if each
    ]
    conditions = [*fighter.status.conditions, *(e.condition for e in effects if e.condition)]
    if not all(map(_within_limits, dice)):
        raise _fault("impossible dice")
    if not all(
        each.id in known or (each.id in (MODIFIER, OWN) and each.name) for each in conditions
    ):
        raise _fault("an unknown condition")


def _within_limits(dice: Dice) -> bool:
    try:
        return parse_dice(str(dice)).bare == dice.bare
    except (InputError, ValueError):
        return False


def _fault(what: str) -> InputError:
    return InputError(f"this exported fight has {what}.")
