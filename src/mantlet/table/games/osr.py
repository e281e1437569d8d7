"""Old-school games at the table."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from mantlet.engine.play import Play
from mantlet.engine.steps import told
from mantlet.errors import RuleError
from mantlet.gurps.status import GearState
from mantlet.narration.osr.names import condition
from mantlet.narration.osr.story import OsrNarrator
from mantlet.osr.attack.defenses import frailty
from mantlet.osr.model import Fighter
from mantlet.osr.rules import Rules
from mantlet.osr.turn import OsrTurns
from mantlet.readers.checking import check
from mantlet.readers.keys import Keys, PointsLeft, RawKeys
from mantlet.table import actions
from mantlet.table.actions import Damageable
from mantlet.table.games.fighters import built_again, renamed
from mantlet.table.games.osr_orders import OsrOrders
from mantlet.table.games.protocol import Gauge, lost
from mantlet.table.state import Combatant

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


class OsrBookkeeper:
    """See `Bookkeeper`."""

    status_keys = StatusKeys.__struct_fields__

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns = rules, OsrTurns(rules)

    def narrator(self) -> OsrNarrator:
        return OsrNarrator()

    def marks(self, fighter: Fighter) -> list[str]:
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

    def orders(self, action: actions.Attack, attackers: Sequence[Combatant[Fighter]]) -> OsrOrders:
        return OsrOrders(action, attackers, self.rules)

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: Play) -> Fighter:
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
        return replace(new, hp=hp, status=status), keys

    def renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        return renamed(fighter, old, new)

    def rested(self, fighter: Fighter) -> Fighter | None:
        if self.turns.is_out(fighter):
            return None
        return self.turns.new_round(fighter).but(owes_attack=False, conditions=())
