"""Old-school games at the table."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from mantlet.engine.formations import Formation
from mantlet.engine.ledger import Ledger, Line, nonzero
from mantlet.engine.play import Play
from mantlet.engine.powers import after_resting, uses_left
from mantlet.engine.steps import Step
from mantlet.errors import RuleError, blame, pick_name
from mantlet.gurps.status import GearState
from mantlet.narration.osr.names import marks, outward_marks
from mantlet.narration.osr.powers import power_line, power_steps
from mantlet.narration.osr.story import OsrNarrator
from mantlet.narration.words import listed
from mantlet.osr import skill_rolls
from mantlet.osr.attack.defenses import frailty
from mantlet.osr.casting import OsrPowers
from mantlet.osr.conditions import STOCK
from mantlet.osr.effects import Save, after_wound, saves
from mantlet.osr.limits import renewed
from mantlet.osr.model import TURTLE, Chance, Fighter, Power
from mantlet.osr.rules import Rules
from mantlet.osr.turn import OsrTurns
from mantlet.readers.checking import check
from mantlet.readers.effects import OSR
from mantlet.readers.keys import Keys, PointsLeft, PowerKeys, RawKeys
from mantlet.readers.osr_fighters import has_two_handed_weapon, parse_chance
from mantlet.readers.powers import osr_power, with_stock
from mantlet.table import actions
from mantlet.table.actions import Damageable
from mantlet.table.games.facts import Facts, renames
from mantlet.table.games.fighters import (
    built_again,
    conditions_after,
    renamed,
    with_names_followed,
)
from mantlet.table.games.osr_facts import facts
from mantlet.table.games.osr_orders import OsrOrders
from mantlet.table.games.protocol import Gauge, Reserves, Rolled, lost
from mantlet.table.state import Combatant

_SCORES = {
    "strength": "STR", "intelligence": "INT", "wisdom": "WIS", "dexterity": "DEX",
    "constitution": "CON", "charisma": "CHA",
}  # fmt: skip
Tally = Annotated[int, Meta(ge=0, le=100)]


class StatusKeys(Keys):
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
    sacrifices: Tally | None = None
    cancels: Tally | None = None
    hits_this_fight: Tally | None = None
    hits_today: Tally | None = None


class OsrBookkeeper:
    """See `Bookkeeper`."""

    status_keys = StatusKeys.__struct_fields__
    words = OSR
    power_line = staticmethod(power_line)

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns, self.powers = rules, OsrTurns(rules), OsrPowers(rules)

    def narrator(self) -> OsrNarrator:
        return OsrNarrator()

    def marks(self, fighter: Fighter) -> list[str]:
        return marks(fighter, has_two_handed_weapon(fighter, self.rules.base))

    def outward_marks(self, fighter: Fighter) -> list[str]:
        return outward_marks(fighter)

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

    def facts(self, fighter: Fighter) -> Facts:
        return facts(fighter, self.rules)

    def reserves(self, fighter: Fighter) -> Reserves:
        return Reserves()

    def has_luck(self, fighter: Fighter) -> bool:
        return False

    def is_dead(self, fighter: Fighter) -> bool:
        return self.turns.is_out(fighter)

    def is_waiting(self, fighter: Fighter) -> bool:
        return False

    def is_concentrating(self, fighter: Fighter) -> bool:
        return False

    def may_lose_spell(self, fighter: Fighter) -> bool:
        return any(uses_left(fighter.status.used, p.name, p.uses) for p in fighter.powers)

    def orders(
        self, action: actions.Attack, attackers: Sequence[Combatant[Fighter]], spreads: bool
    ) -> OsrOrders:
        return OsrOrders(action, attackers, self.rules)

    def power_keys(self, entry: PowerKeys | str) -> PowerKeys:
        return with_stock(entry, self.rules.base)

    def build_power(self, keys: PowerKeys) -> Power:
        return osr_power(keys, self.rules.base)

    def power_steps(
        self, user: Fighter, power: Power, targets: Sequence[Fighter], modifiers: Ledger
    ) -> list[Step]:
        return power_steps(power, targets, self.rules.system)

    def scores(self, fighter: Fighter) -> list[str]:
        return list(skill_rolls.scores(fighter, self.rules.system))

    def roll(self, fighter: Fighter, what: str, modifier: int, play: Play) -> Rolled:
        name, system = "", self.rules.system
        score: Save | Chance | None = parse_chance(what)
        if what.isdecimal():
            score = Save(fighter.name, None, int(what), (), system)
        elif score is None:
            scores = skill_rolls.scores(fighter, system)
            with blame("what"):
                name = pick_name(
                    f"save, ability or skill of {fighter.name}",
                    _SCORES.get(what.casefold(), what),
                    scores,
                )
            score = scores[name]
        if isinstance(score, Chance):
            return Rolled(name, skill_rolls.roll_chance(fighter.name, name, score, modifier, play))
        lines = score.lines + nonzero(Line("gm", modifier, "modifier"))
        return Rolled(name, saves(replace(score, lines=lines), name, play))

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: Play) -> Fighter:
        if part == "shield" and (hp := self._shield_hp(fighter)):
            status = fighter.status
            damage = max(0, (hp if status.shield_lost else status.shield_damage) - change)
            mended = replace(status, shield_lost=False, shield_damage=damage)
            return replace(fighter, status=status.with_shield(True) if damage >= hp else mended)
        if part == "fp":
            raise RuleError("only GURPS has FP.", "to")
        if part != "body":
            raise RuleError(f"under these rules a {part} has no hit points.", "to")
        after = fighter.but(injury=max(0, fighter.status.injury - change))
        return after_wound(fighter, after, play) if change < 0 else after

    def overrule(self, fighter: Fighter, values: RawKeys) -> Fighter:
        changes = {k: v for k, v in asdict(check(values, StatusKeys)).items() if v is not None}
        if "hp_left" in changes:
            changes["injury"] = lost(fighter.full_hp, changes.pop("hp_left"), "hp_left")
        return fighter.but(**changes)

    def rebuild(
        self, old: Fighter, keys: RawKeys, changes: RawKeys, play: Play
    ) -> tuple[Fighter, RawKeys]:
        new, keys = built_again(old, keys, changes, self.rules)
        hp = self.turns.muster(new, play).hp if "hp" in changes else old.hp
        status = old.status.with_shield(lost=False) if "shield" in changes else old.status
        status = replace(status, conditions=conditions_after(old, new, changes))
        had, has = ([way.name for way in each.every_way] for each in (old, new))
        new = replace(new, hp=hp, status=status)
        return with_names_followed(old, new, keys, renames(had, has), set(had) - set(has))

    def renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        return renamed(fighter, old, new)

    def why_no_guard(self, fighter: Fighter) -> str:
        if not fighter.shields_held:
            return f"{fighter.name} has no shield to guard with."
        if "guards" in self.rules.reads:
            return ""
        return "This does nothing until a rule lets a shield be lent, such as “Lend a shield”."

    def drawn_up(self, fighter: Fighter, formation: Formation | None) -> Fighter:
        return replace(fighter, formation=formation)

    def note_on(self, formation: Formation, fighters: Sequence[Fighter]) -> str:
        if formation == "turtle":
            return f"It is a barrier of {TURTLE}% from the front, except beside one who has fallen."
        does = {
            "counts as beside another shield while a neighbor stands": "beside_shield",
            "guards the next": "guards",
        }
        if said := [text for text, key in does.items() if key in self.rules.reads]:
            return f"Each {listed(said)}."
        return (
            "This does nothing until a rule counts a shield beside another, such as “Shield wall”."
        )

    def carried_on(self, fighter: Fighter) -> Fighter | None:
        if self.turns.is_out(fighter):
            return None
        lasting = STOCK.lasting(fighter.status.conditions)
        status = renewed(fighter.status, "fight", self.rules)
        return replace(fighter, status=status).but(owes_attack=False, conditions=lasting)

    def refreshed(self, fighter: Fighter) -> Fighter:
        consumed = {p.name for p in fighter.powers if p.consumed}
        consumed |= {way.name for way in fighter.ways if way.consumed}
        used = after_resting(fighter.status.used, consumed)
        fighter = replace(fighter, status=renewed(fighter.status, "day", self.rules))
        return fighter.but(used=used, conditions=STOCK.lasting(fighter.status.conditions))
