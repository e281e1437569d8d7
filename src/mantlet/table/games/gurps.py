"""GURPS at the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from mantlet.engine.play import Play
from mantlet.engine.remarks import Remark
from mantlet.engine.steps import told
from mantlet.errors import RuleError
from mantlet.gurps.attack.damage import Harm
from mantlet.gurps.attack.effect import Effect, Toll, toll_of
from mantlet.gurps.attack.resolve import suffer
from mantlet.gurps.attack.wounds import bare_wound, target_of
from mantlet.gurps.model import Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.shields import wield
from mantlet.gurps.status import Status, Wear
from mantlet.gurps.turn import GurpsTurns
from mantlet.narration.gurps.status import condition
from mantlet.narration.gurps.story import GurpsNarrator
from mantlet.readers.checking import check
from mantlet.readers.keys import RawKeys
from mantlet.table import actions
from mantlet.table.actions import Damageable
from mantlet.table.games.fighters import built_again, renamed
from mantlet.table.games.gurps_orders import GurpsOrders
from mantlet.table.games.gurps_status import StatusKeys, mended, overruled, weapon_in_use
from mantlet.table.games.protocol import Gauge
from mantlet.table.state import Combatant


class GurpsBookkeeper:
    """See `Bookkeeper`."""

    status_keys = StatusKeys.__struct_fields__

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turns = rules, GurpsTurns(rules)

    def narrator(self) -> GurpsNarrator:
        return GurpsNarrator()

    def marks(self, fighter: Fighter) -> list[str]:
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

    def orders(
        self, action: actions.Attack, attackers: Sequence[Combatant[Fighter]]
    ) -> GurpsOrders:
        return GurpsOrders(action, attackers, self.rules)

    def adjust(self, fighter: Fighter, part: Damageable, change: int, play: Play) -> Fighter:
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

    def overrule(self, fighter: Fighter, values: RawKeys) -> Fighter:
        return overruled(fighter, check(values, StatusKeys))

    def rebuild(
        self, old: Fighter, keys: RawKeys, changes: RawKeys, play: Play
    ) -> tuple[Fighter, RawKeys]:
        drawn = old.held_weapon if old.status.in_hand else None
        if drawn and drawn is not old.weapons[0] and any(k.startswith("weapon.") for k in changes):
            keys = keys | {"use_weapon": drawn.name}  # so that `weapon.skill` is that weapon's
        new, keys = built_again(old, keys, changes, self.rules)
        items = {weapon.item for weapon in new.weapons}
        in_hand = new.status.in_hand if "use_weapon" in changes else old.status.in_hand
        wear = new.status.shield if "shield" in changes else old.status.shield
        status = replace(old.status, in_hand=in_hand if in_hand in items else None, shield=wear)
        return replace(new, status=status), keys

    def renamed(self, fighter: Fighter, old: str, new: str) -> Fighter:
        study, retreated = fighter.status.study, fighter.status.retreated
        return renamed(fighter, old, new).but(
            study=replace(study, foe=new) if study and study.foe == old else study,
            retreated=new if retreated == old else retreated,
        )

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


def _picked_up(wear: Wear) -> Wear:
    return wear if wear.ruined else Wear(wear.damage)
