"""GURPS at the table."""

from typing import Any

from msgspec.structs import replace

from mantlet.api.attacks import figures
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import told
from mantlet.errors import InputError, RuleError, blame
from mantlet.gurps import maneuvers
from mantlet.gurps.attack.damage import Harm
from mantlet.gurps.attack.declare import declare, why_idle
from mantlet.gurps.attack.effect import Effect, Toll, toll_of
from mantlet.gurps.attack.resolve import strike, suffer, wielding
from mantlet.gurps.attack.weapons import BUILT_IN, pick_weapon
from mantlet.gurps.attack.wounds import bare_wound, target_of
from mantlet.gurps.model import Attack, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import wield
from mantlet.gurps.status import ATTACKING, Status, Wear
from mantlet.gurps.turn import GurpsTurns, attacks_allowed
from mantlet.narration.gurps.names import DEFENSE_NAMES
from mantlet.narration.gurps.status import condition
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.narration.told import ToldPlay
from mantlet.readers.checking import check
from mantlet.readers.gurps_fighters import build_attack
from mantlet.readers.keys import GurpsAttackKeys
from mantlet.table.actions import Act, Damageable
from mantlet.table.games.gurps_conditions import Conditions, mended, overruled, weapon_in_use
from mantlet.table.games.protocol import Declared, Gauge, Reach, Resolved


class GurpsBookkeeper:
    """See `Bookkeeper`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns = rules, GurpsTurns(rules)

    def narrator(self) -> GurpsNarrator:
        return GurpsNarrator()

    def conditions(self, fighter: Fighter) -> list[str]:
        marks = condition(fighter)
        if fighter.status.out:
            return marks
        held, weapon = wield(fighter, self.rules), fighter.held_weapon
        if held.full_cover:
            marks.append("full cover")
        if weapon and weapon.two_handed and not held.useless:
            marks.append("two-handed weapon and shield")
        return marks

    def gear(self, fighter: Fighter) -> tuple[Gauge | None, Gauge | None]:
        shield, weapon, status = fighter.shield, weapon_in_use(fighter), fighter.status

        def gauge(name: str, hp: int, wear: Wear) -> Gauge:
            return Gauge(name, wear.state, hp - wear.damage, hp)

        return (
            gauge(shield.name, shield.hp, status.shield) if shield else None,
            gauge(weapon.item, weapon.hp, status.wear(weapon.item)) if weapon else None,
        )

    def declare(self, attacker: Fighter, declared: Declared) -> tuple[Fighter, Attack]:
        keys = _opening_for(attacker, declared) | declared.keys
        attack = build_attack(check(keys, GurpsAttackKeys))
        usual = attacker.status.maneuver if declared.made else declared.usual_maneuver
        maneuver = declared.maneuver or (usual if usual in ATTACKING else "attack")
        if maneuver not in ATTACKING:
            raise InputError(f"{maneuver} is no attack. Give {', '.join(ATTACKING)}.", "maneuver")
        attacker = attacker.but(maneuver=maneuver)
        if attacker.status.rapid == 2 and declared.made < attacks_allowed(attacker):
            attack = replace(attack, rapid_strike=False)  # a turn has only one
        return attacker, replace(attack, modifiers=attack.modifiers + declared.modifiers)

    def reach(self, attacker: Fighter, declared: Declared) -> Reach:
        attacker, attack = self.declare(attacker, declared)
        blow = declare(attacker, attack, self.rules)
        return Reach(blow.kind == "breath", 1, attacks_allowed(wielding(attacker, blow), attack))

    def strike(
        self, attacker: Fighter, defender: Fighter, declared: Declared, play: ToldPlay
    ) -> Resolved[Fighter]:
        attacker, attack = self.declare(attacker, declared)
        named = declared.defense
        done = strike(attacker, defender, attack, self.rules, play, named, insist=declared.insist)
        if named and not done.exchange.has(named) and done.contact.swing.defensible:
            text = f"{DEFENSE_NAMES[named]} was not on offer to {defender.name}."
            play.note(told("reminder", text, defender.name, aside=True))
        blow = done.exchange.blow
        rolled = {"attack": True, "defense": done.contact.check, "damage": done.contact.landing}
        one_off = blow.kind == "breath" or blow.weapon not in attacker.weapons
        return Resolved(
            done.attacker,
            done.defender,
            figures(done),
            frozenset(name for name, was in rolled.items() if was),
            blow.melee,
            None if one_off else {"weapon": blow.weapon.name},
        )

    def is_a_step(self, fighter: Fighter, action: Act) -> bool:
        return action.maneuver == "change-posture" and maneuvers.is_a_step(fighter, action.posture)

    def maneuver(self, fighter: Fighter, action: Act, play: ToldPlay) -> Fighter:
        if (why := why_idle(fighter)) and (fighter.status.out or action.maneuver != "other"):
            raise RuleError(f"{fighter.name} {why}, and can do nothing.", "maneuver")
        if action.maneuver == "aim" or action.maneuver == "evaluate":
            return maneuvers.study(fighter, action.maneuver, action.whom or "", play)
        if action.maneuver == "ready":
            with blame("item"):
                return maneuvers.ready(fighter, action.item, play)
        if action.maneuver == "change-posture":
            with blame("posture"):
                if action.posture is None:
                    raise InputError("say which posture to take.")
                return maneuvers.change_posture(fighter, action.posture, play)
        if action.maneuver == "feint":  # `feint` settles the maneuver
            return fighter
        return fighter.but(maneuver=action.maneuver, increased=action.increased)

    def feint(
        self, fighter: Fighter, foe: Fighter, declared: Declared, play: ToldPlay
    ) -> tuple[Fighter, int]:
        _, attack = self.declare(fighter, replace(declared, maneuver="attack"))
        mid_attack = fighter.status.maneuver in ATTACKING and declared.made
        feinter = fighter if mid_attack else fighter.but(maneuver="feint")
        return feinter, maneuvers.feint(feinter, foe, attack, self.rules, play)

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: ToldPlay) -> Fighter:
        status, weapon = fighter.status, fighter.parrying_weapon
        if (part == "shield" and not fighter.shield) or (part == "weapon" and not weapon):
            raise RuleError(f"{fighter.name} has no {part} in use.", "to")
        if change < 0:
            target = target_of(fighter)
            toll = {
                "body": toll_of(Harm(wounds=(bare_wound(target, "torso", -change),)), target),
                "shield": Toll(shield_damage=-change),
                "weapon": Toll(weapon_damage=-change),
            }[part]
            return suffer(fighter, Effect(toll=toll), self.rules, play).fighter
        if part == "weapon" and weapon:
            wear = mended(status.wear(weapon.item), weapon.hp, change)
            return replace(fighter, status=status.with_wear(weapon.item, wear))
        if part == "shield" and fighter.shield:
            return fighter.but(shield=mended(status.shield, fighter.shield.hp, change))
        if status.out:
            text = Remark(
                f"{fighter.name} is still {status.out}.", "Overrule `out` to change that."
            )
            play.note(told("reminder", text, fighter.name, aside=True))
        return fighter.but(injury=max(0, status.injury - change))

    def is_condition(self, key: str) -> bool:
        return key in Conditions.__struct_fields__

    def overrule(self, fighter: Fighter, conditions: dict[str, Any]) -> Fighter:
        return overruled(fighter, check(conditions, Conditions))

    def keys_in_use(self, fighter: Fighter) -> dict[str, Any]:
        held = fighter.held_weapon if fighter.status.in_hand else None
        return {"use_weapon": held.name} if held and held is not fighter.weapons[0] else {}

    def refit(self, old: Fighter, new: Fighter, changed: set[str]) -> Fighter:
        items = {weapon.item for weapon in new.weapons}
        in_hand = new.status.in_hand if "use_weapon" in changed else old.status.in_hand
        wear = new.status.shield if "shield" in changed else old.status.shield
        status = replace(old.status, in_hand=in_hand if in_hand in items else None, shield=wear)
        return replace(new, status=status)

    def wear_to_stow(self, fighter: Fighter) -> Wear | None:
        wear = fighter.status.shield
        return wear if fighter.shield and not wear.ruined else None

    def take_up(self, fighter: Fighter, wear: Wear, play: ToldPlay) -> Fighter:
        if fighter.shield is None:
            return fighter
        if fighter.shield.skill is None:
            unskilled = f"{fighter.name} has no Shield skill, and cannot block."
            text = Remark(unskilled, "Overrule shield.skill to give one.")
            play.note(told("reminder", text, fighter.name, aside=True))
        return fighter.but(shield=replace(wear, state="ready"))

    def with_foe_renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        study, retreated = fighter.status.study, fighter.status.retreated
        return fighter.but(
            study=replace(study, foe=new) if study and study.foe == old else study,
            retreated=new if retreated == old else retreated,
        )

    def is_fleeing(self, fighter: Fighter) -> bool:
        return False

    def routed(self, fighter: Fighter, fleeing: bool) -> Fighter:
        return fighter

    def rested(self, fighter: Fighter) -> Fighter | None:
        old = fighter.status
        status = Status(
            injury=old.injury,
            crippled=old.crippled,
            shield=_picked_up(old.shield),
            weapons=tuple((item, _picked_up(wear)) for item, wear in old.weapons),
        )
        gone = old.out in ("dead", "mortally-wounded")
        return None if gone else replace(fighter, status=status)


def _opening_for(attacker: Fighter, declared: Declared) -> dict[str, Any]:
    """The scenario's `[attack]`, less its weapon and kind once another weapon is in use."""
    opening, weapons = declared.opening, attacker.weapons
    if not weapons or not {"weapon", "kind"} & set(opening):
        return opening
    items = {weapon.name: weapon.item for weapon in weapons}
    with blame("weapon"):
        opener = pick_weapon(str(opening.get("weapon") or weapons[0].name), weapons, BUILT_IN)
        if named := declared.keys.get("weapon"):
            changed = pick_weapon(str(named), weapons, BUILT_IN) != opener
        else:
            changed = attacker.status.in_hand not in (None, items.get(opener))
    return {k: v for k, v in opening.items() if not (changed and k in ("weapon", "kind"))}


def _picked_up(wear: Wear) -> Wear:
    return wear if wear.ruined else Wear(wear.damage)
