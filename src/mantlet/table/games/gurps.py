"""GURPS at the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.engine.formations import Formation
from mantlet.engine.ledger import Ledger, Line, nonzero
from mantlet.engine.play import Play
from mantlet.engine.powers import after_resting
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import told
from mantlet.errors import RuleError, blame, pick_name
from mantlet.gurps import skill_rolls
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.doses import bare_toll, change_fp
from mantlet.gurps.attack.effect import Effect, Toll
from mantlet.gurps.attack.guards import can_step_in
from mantlet.gurps.attack.resolve import suffer
from mantlet.gurps.casting import GurpsPowers
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import shield_of
from mantlet.gurps.status import Status, Wear
from mantlet.gurps.turn import GurpsTurns
from mantlet.narration.gurps.powers import power_line, power_steps
from mantlet.narration.gurps.status import marks, outward_marks, why_shield_is_idle
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.narration.words import they
from mantlet.readers.checking import check
from mantlet.readers.effects import GURPS
from mantlet.readers.keys import RawKeys
from mantlet.readers.powers import as_keys, gurps_power
from mantlet.table import actions
from mantlet.table.actions import Damageable
from mantlet.table.games.facts import Facts
from mantlet.table.games.fighters import (
    built_again,
    conditions_after,
    renamed,
    with_names_followed,
)
from mantlet.table.games.gurps_facts import facts
from mantlet.table.games.gurps_orders import GurpsOrders
from mantlet.table.games.gurps_rearming import is_same, rearmed, successors
from mantlet.table.games.gurps_status import StatusKeys, mended, overruled
from mantlet.table.games.protocol import Gauge, Reserves, Rolled
from mantlet.table.state import Combatant

_SCORES = {"perception": "Per", "health": "HT", "strength": "ST", "dexterity": "DX"}


class GurpsBookkeeper:
    """See `Bookkeeper`."""

    status_keys = StatusKeys.__struct_fields__
    words = GURPS
    power_keys = staticmethod(as_keys)
    build_power = staticmethod(gurps_power)
    power_line = staticmethod(power_line)
    power_steps = staticmethod(power_steps)

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns, self.powers = rules, GurpsTurns(rules), GurpsPowers(rules)

    def narrator(self) -> GurpsNarrator:
        return GurpsNarrator()

    def marks(self, fighter: Fighter) -> list[str]:
        return marks(fighter, self.rules)

    def outward_marks(self, fighter: Fighter) -> list[str]:
        return outward_marks(fighter)

    def gear(self, fighter: Fighter) -> tuple[Gauge | None, Gauge | None]:
        shield, weapon, status = (
            shield_of(fighter, self.rules),
            fighter.weapon_in_use,
            fighter.status,
        )

        def gauge(name: str, hp: int, wear: Wear, idle: str = "") -> Gauge:
            return Gauge(name, wear.state, hp - wear.damage, hp, idle)

        idle = why_shield_is_idle(fighter, self.rules)
        return (
            gauge(shield.name, shield.hp, status.shield, idle) if shield else None,
            gauge(weapon.item, weapon.hp, status.wear(weapon.item)) if weapon else None,
        )

    def facts(self, fighter: Fighter) -> Facts:
        return facts(fighter, self.rules)

    def reserves(self, fighter: Fighter) -> Reserves:
        full, energy = fighter.full_fp, fighter.energy_reserve
        return Reserves(
            fighter.fp_left if full else None,
            full or None,
            max(0, energy - fighter.status.drained) if energy else None,
            energy or None,
            fighter.luck_left,
        )

    def has_luck(self, fighter: Fighter) -> bool:
        return bool(fighter.luck_left)

    def is_dead(self, fighter: Fighter) -> bool:
        return fighter.is_dead

    def is_waiting(self, fighter: Fighter) -> bool:
        return fighter.status.maneuver == "wait"

    def is_concentrating(self, fighter: Fighter) -> bool:
        return fighter.status.casting is not None

    def may_lose_spell(self, fighter: Fighter) -> bool:
        return False  # the rules roll for it

    def orders(
        self, action: actions.Attack, attackers: Sequence[Combatant[Fighter]], spreads: bool
    ) -> GurpsOrders:
        return GurpsOrders(action, attackers, self.rules, spreads)

    def scores(self, fighter: Fighter) -> list[str]:
        return list(skill_rolls.scores(fighter, self.rules))

    def roll(self, fighter: Fighter, what: str, modifier: int, play: Play) -> Rolled:
        lines: Ledger
        if what.isdecimal():
            name, lines = "", (Line("score", int(what)),)
        else:
            scores = skill_rolls.scores(fighter, self.rules)
            with blame("what"):
                name = pick_name(
                    f"skill or attribute of {fighter.name}",
                    _SCORES.get(what.casefold(), what),
                    scores,
                )
            lines = scores[name]
        lines += nonzero(Line("gm", modifier, "modifier"))
        check = skill_rolls.roll_score(fighter.name, name, lines, play)
        return Rolled(name, check.passed, check.target - check.roll, check.is_critical)

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: Play) -> Fighter:
        status, weapon = fighter.status, fighter.weapon_in_use
        if (part == "shield" and not fighter.shield) or (part == "weapon" and not weapon):
            raise RuleError(f"{fighter.name} has no {part} in use.", "to")
        if part == "fp":
            if not fighter.full_fp:
                raise RuleError(f"{fighter.name} has no FP.", "to")
            change_fp(after := Aftermath(fighter, self.rules, play), change, "")
            return after.fighter
        if change < 0:
            toll = {
                "body": bare_toll(fighter, -change),
                "shield": Toll(shield_damage=-change),
                "weapon": Toll(weapon_damage=-change),
            }[part]
            return suffer(fighter, Effect(toll=toll), self.rules, play).fighter
        if part == "weapon" and weapon:
            wear = mended(status.wear(weapon.item), weapon.hp, change)
            return replace(fighter, status=status.with_wear(weapon.item, wear))
        if part == "shield" and (shield := shield_of(fighter, self.rules)):
            return fighter.but(shield=mended(status.shield, shield.hp, change))
        if status.out:
            text = Remark(
                f"{fighter.name} is still {status.out}.", "Overrule `out` to change that."
            )
            play.note(told("reminder", text, fighter.name, aside=True))
        return fighter.but(injury=max(0, status.injury - change))

    def overrule(self, fighter: Fighter, values: RawKeys) -> Fighter:
        return overruled(fighter, check(values, StatusKeys), self.rules)

    def rebuild(
        self, old: Fighter, keys: RawKeys, changes: RawKeys, play: Play
    ) -> tuple[Fighter, RawKeys]:
        drawn = old.held_weapon if old.status.in_hand else None
        if drawn and drawn is not old.weapons[0] and any(k.startswith("weapon.") for k in changes):
            keys = keys | {"use_weapon": drawn.name}  # so that `weapon.skill` is that weapon's
        new, keys = built_again(old, keys, changes, self.rules)
        wear = new.status.shield if "shield" in changes else old.status.shield
        status = replace(
            rearmed(old, new), shield=wear, conditions=conditions_after(old, new, changes)
        )
        if "use_weapon" in changes and "weapons" not in changes:  # beside them it follows a rename
            status = replace(status, in_hand=new.status.in_hand)
        gone = {each.name for each in old.weapons} - {each.name for each in new.weapons}
        same = {was.name: now.name for was, now in successors(old, new) if is_same(was, now)}
        return with_names_followed(old, replace(new, status=status), keys, same, gone)

    def renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        status = fighter.status
        study, retreated, paired = status.study, status.retreated, status.paired
        return renamed(fighter, old, new).but(
            study=replace(study, foe=new) if study and study.foe == old else study,
            retreated=new if retreated == old else retreated,
            paired=replace(paired, foe=new) if paired and paired.foe == old else paired,
        )

    def why_no_guard(self, fighter: Fighter) -> str:
        if can_step_in(fighter, self.rules):
            return ""
        return (
            f"{fighter.name} can only dodge into a blow. To Block for an ally takes a shield, and "
            "Shield-Wall Training or Sacrificial Block. To Parry takes Sacrificial Parry."
        )

    def drawn_up(self, fighter: Fighter, formation: Formation | None) -> Fighter:
        if formation == "turtle":
            fighter = fighter.but(posture="hunkered", fallen=False)
        elif fighter.formation == "turtle" and fighter.status.posture == "hunkered":
            fighter = fighter.but(posture="standing")
        return replace(fighter, formation=formation)

    def note_on(self, formation: Formation, fighters: Sequence[Fighter]) -> str:
        front = "One with a shield on each side is attacked only from the front."
        if formation == "turtle":
            return f"They hunker behind their shields, and can neither attack nor defend. {front}"
        untrained = [each.name for each in fighters[:-1] if not can_step_in(each, self.rules)]
        lack = f" {they(untrained, 'need')} Shield-Wall Training to Block for a neighbor."
        return f"Each guards the next, and nobody retreats. {front}{lack if untrained else ''}"

    def carried_on(self, fighter: Fighter) -> Fighter | None:
        old = fighter.status
        status = Status(
            injury=old.injury,
            crippled=old.crippled,
            conditions=STOCK.lasting(old.conditions),
            fatigue=old.fatigue,
            drained=old.drained,
            used=old.used,
        ).with_gear_of(old)
        gone = old.out in ("dead", "mortally-wounded")
        return None if gone else replace(fighter, status=status)

    def refreshed(self, fighter: Fighter) -> Fighter:
        status = fighter.status
        wakes = status.out == "unconscious" and fighter.hp_left > 0
        used = after_resting(status.used, {each.name for each in fighter.powers if each.consumed})
        return fighter.but(
            fatigue=0, drained=0, used=used, casting=None, missile=None, shock=0, late_shock=0,
            stunned=False, out=None if wakes else status.out,
            conditions=STOCK.lasting(status.conditions),
        )  # fmt: skip
