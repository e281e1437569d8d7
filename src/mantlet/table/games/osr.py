"""Old-school games at the table."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from mantlet.api.attacks import figures
from mantlet.engine.steps import told
from mantlet.errors import InputError, RuleError
from mantlet.gurps.status import GearState, Wear
from mantlet.narration.osr.names import condition
from mantlet.narration.osr.story import OsrNarrator
from mantlet.narration.told import ToldPlay
from mantlet.osr.attack.declare import armed_for, declare, way_for
from mantlet.osr.attack.defenses import frailty
from mantlet.osr.attack.resolve import strike
from mantlet.osr.model import Attack, Fighter
from mantlet.osr.rules import Rules
from mantlet.osr.turn import OsrTurns
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys, OsrAttackKeys, PointsLeft
from mantlet.readers.osr_fighters import build_attack
from mantlet.table.actions import Act, Damageable
from mantlet.table.games.protocol import Declared, Gauge, Reach, Resolved, lost

Tally = Annotated[int, Meta(ge=0, le=100)]
_NO_MANEUVERS = "maneuvers are for GURPS. End the turn, or overrule a number."


class Conditions(Keys):
    """What the referee may set directly."""

    hp_left: PointsLeft | None = None
    surprised: bool | None = None
    helpless: bool | None = None
    owes_attack: bool | None = None
    uses: Tally | None = None
    shield_lost: bool | None = None
    hits: Tally | None = None
    shield_hits: Tally | None = None
    shield_damage: Tally | None = None
    shield_shrunk: Tally | None = None


class OsrBookkeeper:
    """See `Bookkeeper`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns = rules, OsrTurns(rules)

    def narrator(self) -> OsrNarrator:
        return OsrNarrator()

    def conditions(self, fighter: Fighter) -> list[str]:
        return condition(fighter) + ([f"barrier {fighter.barrier}%"] if fighter.barrier else [])

    def gear(self, fighter: Fighter) -> tuple[Gauge | None, Gauge | None]:
        if not fighter.shields:
            return None, None
        name = ", ".join(map(str, fighter.shields))
        state: GearState = "ready" if fighter.shields_held else "destroyed"
        if not (hp := self._shield_hp(fighter)):
            return Gauge(name, state), None
        left = hp - fighter.status.shield_damage if fighter.shields_held else 0
        return Gauge(name, state, left, hp), None

    def _shield_hp(self, fighter: Fighter) -> int:
        return max((frailty(each, self.rules).hp for each in fighter.shields), default=0)

    def declare(self, attacker: Fighter, declared: Declared) -> tuple[Fighter, Attack]:
        if declared.defense or declared.maneuver:
            raise InputError("only GURPS has maneuvers and a choice of defense.", "defense")
        keys = {"nth_attacker": declared.nth} | _opening_for(declared) | declared.keys
        attack = build_attack(check(keys, OsrAttackKeys))
        way = way_for(attacker, attack)
        if attack.kind == "magic" != way.kind and len(way.routine) > 1 and not attack.routine:
            raise InputError("give the breath's or spell's own damage, such as 6d6.", "damage")
        return attacker, replace(attack, modifiers=attack.modifiers + declared.modifiers)

    def reach(self, attacker: Fighter, declared: Declared) -> Reach:
        _, attack = self.declare(attacker, declared)
        _, blows = declare(attacker, attack, self.rules)
        return Reach(armed_for(attacker, attack).kind == "magic", len(blows))

    def strike(
        self, attacker: Fighter, defender: Fighter, declared: Declared, play: ToldPlay
    ) -> Resolved[Fighter]:
        _, attack = self.declare(attacker, declared)
        done = strike(attacker, defender, attack, self.rules, play, declared.only)
        armed, rolled = armed_for(attacker, attack), {"attack", "defense"}
        if any(swung.hurt.rolled for swung in done.swings):
            rolled.add("damage")
        one_off = armed.kind == "magic" or attack.routine
        has_choice = len(attacker.every_way) > 1 and way_for(attacker, attack).kind == armed.kind
        habit = {"weapon": armed.weapon} if has_choice else {"kind": armed.kind}
        return Resolved(
            done.attacker,
            done.defender,
            figures(done),
            frozenset(rolled),
            armed.kind == "melee",
            None if one_off else habit,
        )

    def is_a_step(self, fighter: Fighter, action: Act) -> bool:
        return False

    def maneuver(self, fighter: Fighter, action: Act, play: ToldPlay) -> Fighter:
        raise InputError(_NO_MANEUVERS, "maneuver")

    def feint(
        self, fighter: Fighter, foe: Fighter, declared: Declared, play: ToldPlay
    ) -> tuple[Fighter, int]:
        raise InputError(_NO_MANEUVERS, "maneuver")

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: ToldPlay) -> Fighter:
        if part == "shield" and (hp := self._shield_hp(fighter)):
            status = fighter.status
            damage = max(0, (hp if status.shield_lost else status.shield_damage) - change)
            mended = replace(status, shield_lost=False, shield_damage=damage)
            return replace(fighter, status=status.with_shield(True) if damage >= hp else mended)
        if part != "body":
            raise RuleError(f"under these rules a {part} has no hit points.", "to")
        after = fighter.but(injury=max(0, fighter.status.injury - change))
        if self.turns.is_out(after) and not self.turns.is_out(fighter):
            play.note(told("condition", f"{fighter.name} is out of the fight.", fighter.name))
        return after

    def is_condition(self, key: str) -> bool:
        return key in Conditions.__struct_fields__

    def overrule(self, fighter: Fighter, conditions: dict[str, Any]) -> Fighter:
        changes = {k: v for k, v in asdict(check(conditions, Conditions)).items() if v is not None}
        if "hp_left" in changes:
            changes["injury"] = lost(fighter.full_hp, changes.pop("hp_left"), "hp_left")
        return fighter.but(**changes)

    def keys_in_use(self, fighter: Fighter) -> dict[str, Any]:
        return {}

    def refit(self, old: Fighter, new: Fighter, changed: set[str]) -> Fighter:
        hp = new.hp if "hp" in changed else old.hp
        status = old.status.with_shield(lost=False) if "shield" in changed else old.status
        return replace(new, hp=hp, status=status)

    def wear_to_stow(self, fighter: Fighter) -> Wear | None:
        return None

    def take_up(self, fighter: Fighter, wear: Wear, play: ToldPlay) -> Fighter:
        return fighter

    def with_foe_renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        return fighter

    def is_fleeing(self, fighter: Fighter) -> bool:
        return fighter.status.fleeing

    def routed(self, fighter: Fighter, fleeing: bool) -> Fighter:
        return fighter.but(fleeing=fleeing)

    def rested(self, fighter: Fighter) -> Fighter | None:
        if self.turns.is_out(fighter):
            return None
        return self.turns.new_round(fighter).but(owes_attack=False, helpless=False, fleeing=False)


def _opening_for(declared: Declared) -> dict[str, Any]:
    """The scenario's `[attack]`, less its way to attack once another is picked."""
    opening, keys = declared.opening, declared.keys
    if all(keys.get(key) in (None, opening.get(key)) for key in ("weapon", "kind")):
        return opening
    return {k: v for k, v in opening.items() if k not in ("weapon", "kind", "damage", "save_as")}
