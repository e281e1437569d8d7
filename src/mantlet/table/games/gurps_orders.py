"""A GURPS attack action, from its options to each blow."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.api.attacks import figures
from mantlet.engine.conditions import Stat
from mantlet.engine.play import Play
from mantlet.engine.steps import told
from mantlet.errors import blame
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.resolve import strike, wielding
from mantlet.gurps.attack.to_hit import known_defense
from mantlet.gurps.attack.weapons import BUILT_IN, pick_weapon
from mantlet.gurps.model import Attack, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import ATTACKING
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.gurps.names import defense_name
from mantlet.readers.checking import slug
from mantlet.readers.gurps_fighters import build_attack
from mantlet.readers.keys import GurpsAttackKeys, RawKeys
from mantlet.table import actions
from mantlet.table.games.options import Options, read_options
from mantlet.table.games.protocol import Resolved, Spread
from mantlet.table.state import ONE_OFFS, Combatant


class GurpsOrders:
    """See `Orders`. In a group, each attacker keeps to their habit."""

    def __init__(
        self,
        action: actions.Attack,
        attackers: Sequence[Combatant[Fighter]],
        rules: Rules,
        spreads: bool = False,
    ) -> None:
        self.action, self.rules, self._spreads = action, rules, spreads
        self._defense = known_defense(slug(action.defense), rules) if action.defense else None
        asked, alone = _read(action.attack), len(attackers) == 1
        self._asked = {
            e.name: asked if alone else asked.or_habit(_read(e.habit)) for e in attackers
        }
        self._openings = {each.name: _read(each.opening) for each in attackers}
        made = {
            "defense": action.defense,
            "on-failure": "on_failure" in asked.given,
            "guard": asked.attack.guard,
        }
        self.choices_made = [name for name, is_made in made.items() if is_made]

    def declare(
        self, attacker: Combatant[Fighter], defender: Combatant[Fighter]
    ) -> tuple[Fighter, Attack]:
        fighter, made = attacker.striker, attacker.actions_this_turn
        attack = self._asked[attacker.name].on(self._opening(attacker).on(Attack()))
        usual = fighter.status.maneuver if made else slug(attacker.keys.get("maneuver", "attack"))
        maneuver = self.action.maneuver or (usual if usual in ATTACKING else "attack")
        fighter = fighter.but(maneuver=fighter.status.attacking_as(maneuver))
        if fighter.status.rapid == 2 and made < attacks_allowed(fighter):
            attack = replace(attack, rapid_strike=False, flurry=False)  # a turn has only one
        if (paired := fighter.status.paired) and paired.finished:
            attack = replace(attack, dual_weapon=None)
        return fighter, replace(attack, two_foes=True) if self._spreads else attack

    def _opening(self, attacker: Combatant[Fighter]) -> Options[Attack]:
        """The scenario's `[attack]`, less what is spent, and its weapon once another is in use."""
        spent = (key for key in ONE_OFFS if key not in attacker.opening)
        opening, fighter = self._openings[attacker.name].without(*spent), attacker.striker
        if not (weapons := fighter.weapons) or not opening.given & {"weapon", "kind"}:
            return opening
        with blame("weapon"):
            opener = pick_weapon(opening.attack.weapon or weapons[0].name, weapons, BUILT_IN)
            if named := self._asked[attacker.name].attack.weapon:
                changed = pick_weapon(named, fighter.arms, BUILT_IN) != opener
            else:
                items = {weapon.name: weapon.item for weapon in weapons}
                changed = fighter.status.in_hand not in (None, items.get(opener))
        return opening.without("weapon", "kind", "area") if changed else opening

    def spread(self, attacker: Combatant[Fighter], defender: Combatant[Fighter]) -> Spread:
        fighter, attack = self.declare(attacker, defender)
        blow = declare(fighter, attack, self.rules)
        left = attacks_allowed(wielding(fighter, blow), attack) - attacker.actions_this_turn
        return Spread(blow.area, attacks=max(1, left))  # out of turn there is always one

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
        named = self._defense
        done = strike(
            fighter, defender.fighter, attack, self.rules, play, named, insist=insist, guards=guards
        )
        if named and not done.exchange.has(named) and done.contact.swing.defensible:
            text = f"{defense_name(named, self.rules)} was not on offer to {defender.name}."
            play.note(told("reminder", text, defender.name, aside=True))
        blow, contact = done.exchange.blow, done.contact
        rolled: dict[Stat, object] = {
            "attack": True, "defense": contact.check, "damage": contact.landing,
        }  # fmt: skip
        is_aside = blow.kind == "breath" or blow.attack.dual_weapon == "off"
        one_off = is_aside or blow.weapon not in fighter.weapons
        return Resolved(
            done.attacker,
            done.defender,
            figures(done),
            frozenset(name for name, was in rolled.items() if was),
            blow.melee,
            None if one_off else {"weapon": blow.weapon.name},
            None if one_off or blow.melee else attack.range,
            done.guards,
            done.guard.name if done.guard else None,
        )


def _read(keys: RawKeys) -> Options[Attack]:
    return read_options(keys, GurpsAttackKeys, build_attack)
