"""A fighter who is being changed step by step, with a record of each step."""

from msgspec.structs import replace

from mantlet.engine.conditions import Condition, gained
from mantlet.engine.effects import Dose
from mantlet.engine.ledger import Ledger, Line, nonzero, total
from mantlet.engine.play import Play
from mantlet.gurps.body import BodyPart
from mantlet.gurps.checks import Check, roll_against
from mantlet.gurps.conditions import BERSERK_BONUS, STOCK
from mantlet.gurps.events import Event, Happening
from mantlet.gurps.model import SHIELD, Fighter
from mantlet.gurps.rules import Rules
from mantlet.gurps.status import GearState, Out, Wear
from mantlet.gurps.traits import HtRoll, ht_lines

_USUAL_DX = 10


class Aftermath:
    """The fighter so far, and the list of what befell them, perhaps in their `own_turn`."""

    def __init__(self, fighter: Fighter, rules: Rules, play: Play, own_turn: bool = False) -> None:
        self.fighter, self.detail, self.play, self.own_turn = fighter, rules.detail, play, own_turn
        self.rules = rules
        self.events: list[Event] = []
        self.dose: Dose | None = None  # what they got of what a hit carried

    def record(
        self,
        what: Happening,
        subject: str = "",
        check: Check | None = None,
        amount: int = 0,
        lines: Ledger = (),
    ) -> None:
        """Add to the story."""
        if self.play.keeps_story:
            self.events.append(Event(what, subject, check, amount, self.fighter.name, lines))
            self.play.note(self.events[-1])

    def change(self, **changes: object) -> None:
        """Change the fighter's status."""
        self.fighter = replace(self.fighter, status=replace(self.fighter.status, **changes))

    def wear_of(self, item: str) -> Wear:
        """The state of the shield, or of a weapon."""
        return self.fighter.status.shield if item == SHIELD else self.fighter.status.wear(item)

    def set_wear(self, item: str, wear: Wear) -> None:
        """Change the state of the shield, or of a weapon."""
        if item == SHIELD:
            self.change(shield=wear)
        else:
            self.fighter = replace(self.fighter, status=self.fighter.status.with_wear(item, wear))

    def spoil(self, item: str, state: GearState) -> None:
        """Unready, drop or break something that is held. A strapped shield cannot be dropped."""
        if not (wear := self.wear_of(item)).held:
            return
        shield = self.fighter.shield
        if state == "dropped" and item == SHIELD and shield and not shield.buckler:
            state = "unready"
        self.set_wear(item, replace(wear, state=state))
        if item != SHIELD and state == "dropped":
            self.change(in_hand=item)
        if state != "ready" and not self.fighter.status.out:
            self.record("drops" if state == "dropped" else state, item)

    def afflict(self, what: Happening, part: BodyPart | None = None, turns: int = 0) -> None:
        """Add the stock condition of this id, for its usual time or through so many turns."""
        usual = STOCK.by_id[what]
        ticks = turns + 1 if turns else usual.turns  # it ends as the turn after those starts
        condition = Condition(what, ticks, usual.ticks, part=part, late=usual.ticks == "turn-ends")
        self.change(conditions=gained(self.fighter.status.conditions, condition))
        self.record(what, part or "", amount=turns)

    def ht_target(self, roll: HtRoll, rule: str = "", modifier: int = 0) -> tuple[int, Ledger]:
        """The number that one of the fighter's HT rolls needs, and its ledger."""
        lines = ht_lines(self.fighter.ht, self.fighter.traits, roll)
        if roll in ("death", "consciousness") and self.fighter.status.has("berserk"):
            lines += (Line("berserk", BERSERK_BONUS),)
        if modifier:
            lines += (Line(rule, modifier),)
        return total(lines), lines

    def roll_ht(self, roll: HtRoll, needs: tuple[int, Ledger], *also: int) -> Check:
        """Make one of the fighter's HT rolls. See `roll_against` for `also`."""
        check = roll_against(self.play, roll, self.fighter.name, needs[0], *also)
        self.record(roll, check=check, lines=needs[1])
        return check

    def keep_feet(self, yards: int = 0) -> None:
        """Roll DX or fall. After so many `yards` of knockback, Acrobatics or Judo will do."""
        fighter, bare = self.fighter, self.fighter.unarmed
        if fighter.status.out or fighter.status.posture in ("lying", "crawling"):
            return
        scores = [Line("dx", fighter.dx or _USUAL_DX, "" if fighter.dx else "assumed")]
        if yards:
            scores.append(Line("acrobatics", fighter.acrobatics or 0))
            scores.append(Line("judo", bare.skill if bare and bare.style == "judo" else 0))
        best = max(scores, key=lambda line: line.amount)
        lines = best, *nonzero(Line("knockback", -max(0, yards - 1), f"{yards} yards"))
        check = roll_against(self.play, "balance", fighter.name, total(lines))
        self.record("balance", check=check, lines=lines)
        if not check.passed:
            self.fall()

    def stun(self) -> None:
        """Be stunned, unless nothing stuns this fighter."""
        if not self.fighter.is_unstoppable:
            self.change(stunned=True)
            self.record("stunned")

    def fall(self) -> None:
        """Fall down."""
        if not self.fighter.status.fallen:
            self.change(posture="lying", fallen=True)
            if not self.fighter.status.out:
                self.record("falls")

    def drop_weapon(self) -> None:
        """Drop the weapon in hand."""
        if weapon := self.fighter.held_weapon:
            self.spoil(weapon.item, "dropped")

    def let_go(self) -> None:
        """Drop all that is held in the hands."""
        self.drop_weapon()
        if self.fighter.shield and self.fighter.shield.buckler:
            self.spoil(SHIELD, "dropped")

    def go_down(self) -> None:
        """Fall, and let go."""
        if self.detail.falls:
            self.fall()
            self.let_go()

    def collapse(self, out: Out) -> None:
        """Put the fighter out of the fight."""
        self.record(out)
        left = STOCK.without(self.fighter.status.conditions, "ailment")
        self.change(out=out, stunned=False, shock=0, late_shock=0, conditions=left, study=None)
        if self.fighter.status.casting or self.fighter.status.missile:
            self.change(casting=None, missile=None)
        self.go_down()
