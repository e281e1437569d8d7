"""An old-school attack action, from its options to each routine."""

from collections.abc import Sequence

from mantlet.api.attacks import figures
from mantlet.engine.conditions import Stat
from mantlet.engine.play import Play
from mantlet.errors import InputError
from mantlet.osr.attack.declare import armed_for, declare, is_area, way_for
from mantlet.osr.attack.resolve import strike
from mantlet.osr.model import Attack, Fighter
from mantlet.osr.rules import Rules
from mantlet.readers.keys import OsrAttackKeys, RawKeys
from mantlet.readers.osr_fighters import build_attack
from mantlet.table import actions
from mantlet.table.games.options import Options, read_options
from mantlet.table.games.protocol import Resolved, Spread
from mantlet.table.state import Combatant


class OsrOrders:
    """See `Orders`. In a group, each attacker keeps to their habit."""

    choices_made = ()

    def __init__(
        self, action: actions.Attack, attackers: Sequence[Combatant[Fighter]], rules: Rules
    ) -> None:
        if action.defense or action.maneuver:
            raise InputError("only GURPS has maneuvers and a choice of defense.", "defense")
        self.rules, asked, alone = rules, _read(action.attack), len(attackers) == 1
        self._asked = {
            e.name: asked if alone else asked.or_habit(_read(e.habit)) for e in attackers
        }
        self._openings = {
            e.name: _opening(_read(e.opening), self._asked[e.name]) for e in attackers
        }

    def declare(
        self, attacker: Combatant[Fighter], defender: Combatant[Fighter]
    ) -> tuple[Fighter, Attack]:
        name, fighter = attacker.name, attacker.striker
        plain = Attack(nth_attacker=(*defender.engaged_by, name).index(name) + 1)
        attack = self._asked[name].on(self._openings[name].on(plain))
        way = way_for(fighter, attack)
        if attack.kind == "magic" != way.kind and len(way.routine) > 1 and not attack.routine:
            raise InputError("give the breath's or spell's own damage, such as 6d6.", "damage")
        return fighter, attack

    def spread(self, attacker: Combatant[Fighter], defender: Combatant[Fighter]) -> Spread:
        fighter, attack = self.declare(attacker, defender)
        _, blows = declare(fighter, attack, self.rules)
        return Spread(is_area(fighter, attack), len(blows))

    def strike(
        self,
        attacker: Combatant[Fighter],
        defender: Combatant[Fighter],
        play: Play,
        only: Sequence[int] | None,
        insist: bool,
        guards: tuple[Fighter, ...] = (),
    ) -> Resolved[Fighter]:
        fighter, attack = self.declare(attacker, defender)
        done = strike(fighter, defender.fighter, attack, self.rules, play, only, guards)
        rolled: set[Stat] = {"attack", "defense"}
        if any(swung.hurt.rolled for swung in done.swings):
            rolled.add("damage")
        armed = armed_for(fighter, attack)
        has_choice = len(fighter.every_way) > 1
        is_improvised = has_choice and way_for(fighter, attack).kind != armed.kind
        one_off = armed.kind == "magic" or attack.routine or is_improvised
        habit = {"weapon": armed.weapon} if has_choice else {"kind": armed.kind}
        return Resolved(
            done.attacker,
            done.defender,
            figures(done),
            frozenset(rolled),
            armed.kind == "melee",
            None if one_off else habit,
            guards=done.guards,
        )


def _read(keys: RawKeys) -> Options[Attack]:
    return read_options(keys, OsrAttackKeys, build_attack)


def _opening(opening: Options[Attack], asked: Options[Attack]) -> Options[Attack]:
    """The scenario's `[attack]`, less its way to attack once another is picked."""
    was, now = opening.attack, asked.attack
    if now.weapon in (None, was.weapon) and now.kind in (None, was.kind):
        return opening
    return opening.without("weapon", "kind", "routine", "save_as", "area", "on_hit", "counts_as")
