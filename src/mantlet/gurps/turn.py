"""A GURPS turn: the rolls that open it, the attacks that it allows, and the rolls that close it."""

from mantlet.engine.conditions import hp_each_turn, into_a_new_fight, run_down
from mantlet.engine.initiative import Roller
from mantlet.engine.morale import USUAL_TRIGGERS
from mantlet.engine.play import Play
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.declare import why_idle
from mantlet.gurps.attack.doses import change_hp, gain, lose_focus
from mantlet.gurps.attack.injury import multiples_below_zero, with_shock
from mantlet.gurps.attack.wear import roll_if_battered
from mantlet.gurps.checks import roll_against
from mantlet.gurps.conditions import STOCK
from mantlet.gurps.model import SHIELD, Attack, Fighter
from mantlet.gurps.resistance import will_line
from mantlet.gurps.rules import Rules, require_fourth_edition
from mantlet.gurps.shields import shield_of
from mantlet.gurps.status import ATTACKING
from mantlet.gurps.traits import having, level_of


def attacks_allowed(fighter: Fighter, next_attack: Attack | None = None) -> int:
    """How many attacks this turn gives, counting any that is split in two, or about to be.

    A Feint takes the place of one of them, except in an All-Out Attack (Feint).
    """
    status = fighter.status
    if status.maneuver not in ATTACKING and status.maneuver != "feint":
        return 1
    rapid = status.rapid > 0 or (next_attack is not None and next_attack.rapid_strike)
    paired = bool(status.paired or (next_attack and next_attack.dual_weapon))
    extra = level_of(fighter.traits, "more-attacks")
    return 1 + (status.maneuver == "all-out-double") + extra + rapid + paired


class GurpsTurns:
    """See `mantlet.engine.turns.Turns`."""

    morale = USUAL_TRIGGERS
    initiative_each = False
    simultaneous = False

    def __init__(self, rules: Rules) -> None:
        require_fourth_edition(rules, "a fight")
        self.rules = rules

    def muster(self, fighter: Fighter, play: Play) -> Fighter:
        conditions = fighter.status.conditions
        return fighter.but(conditions=into_a_new_fight(conditions)) if conditions else fighter

    def quickness(self, fighter: Fighter) -> tuple[float, ...]:
        return fighter.speed, fighter.dx or 10  # B363

    def roller(self, fighter: Fighter) -> Roller:
        return Roller(fighter.name, fighter.side)

    def is_slow(self, fighter: Fighter) -> bool:
        return False

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.status.out is not None

    def is_helpless(self, fighter: Fighter) -> bool:
        return fighter.status.helpless

    def is_surprised(self, fighter: Fighter) -> bool:
        return False

    def is_idle(self, fighter: Fighter) -> bool:
        return bool(why_idle(fighter)) and not self.is_out(fighter)

    def new_round(self, fighter: Fighter) -> Fighter:
        return fighter

    @staticmethod
    def renew(fighter: Fighter) -> Fighter:
        """A new turn's Block, parries and retreat. Last turn's maneuver has run its course."""
        return fighter.but(
            blocked=False, parried=(), retreated=None, swung=None, increased=None, rapid=0,
            maneuver="other", paired=None, tumbled=False, feinted=False, more_blocks=0, dodges=0,
        )  # fmt: skip

    def open(self, fighter: Fighter, play: Play) -> Fighter:
        """Conditions run down and act. Roll for consciousness, exhaustion and battered gear."""
        status = fighter.status
        if status.out:
            return fighter
        turn = Aftermath(self.renew(fighter), self.rules, play)
        if status.conditions or status.late_shock:
            shock = with_shock(status.shock, status.late_shock)
            left = run_down(status.conditions, "turn-starts")
            turn.change(conditions=left, shock=shock, late_shock=0)
            for name, change in hp_each_turn(status.conditions):
                if not turn.fighter.status.out and (change < 0 or turn.fighter.status.injury):
                    change_hp(turn, change, name)
        if turn.fighter.hp_left <= 0:
            _stay_conscious(turn)
        if status.fatigue and turn.fighter.fp_left <= 0 and not why_idle(turn.fighter):
            _roll_will_to_act(turn)
        if turn.fighter.status.out:
            return turn.fighter
        if status.shield.damage and (shield := shield_of(fighter, self.rules)):
            roll_if_battered(turn, SHIELD, shield.hp)
        if status.weapons and (weapon := fighter.held_weapon):
            roll_if_battered(turn, weapon.item, weapon.hp)
        return turn.fighter

    def actions_allowed(self, fighter: Fighter) -> int:
        return attacks_allowed(fighter)

    def close(self, fighter: Fighter, play: Play) -> Fighter:
        """Shock wears off, what was not kept up is lost, and stun may pass."""
        status = fighter.status
        if status.shock:
            fighter = fighter.but(shock=0)
        if status.study and status.study.how != status.maneuver:
            fighter = fighter.but(study=None)
        if status.conditions:
            fighter = fighter.but(
                conditions=STOCK.after_turn(status.conditions, fighter.name, play)
            )
        if status.casting and status.maneuver != "concentrate":
            lose_focus(turn := Aftermath(fighter, self.rules, play))
            fighter = turn.fighter
        # One who was stunned only after attacking has yet to lose a turn to it.
        sat_out = status.stunned and not status.out and status.maneuver not in ATTACKING
        return self.recover(fighter, play) if sat_out else fighter

    def recover(self, fighter: Fighter, play: Play) -> Fighter:
        """Roll to shake off a stun. Its penalties last until the next turn starts (B364)."""
        turn = Aftermath(fighter, self.rules, play)
        if turn.roll_ht("recovery", turn.ht_target("recovery")).passed:
            turn.change(stunned=False)
            turn.afflict("recovering")
        return turn.fighter


def _stay_conscious(turn: Aftermath) -> None:
    fighter = turn.fighter
    if fighter.status.out or having(fighter.traits, "unstoppable"):
        return
    below = multiples_below_zero(fighter.hp, fighter.status.injury)
    needs = turn.ht_target("consciousness", "below-zero", -below)
    if not turn.roll_ht("consciousness", needs).passed:
        turn.collapse("unconscious")


def _roll_will_to_act(turn: Aftermath) -> None:
    """At 0 FP or less, it takes a Will roll to act (B426)."""
    will = will_line(turn.fighter)
    check = roll_against(turn.play, "will", turn.fighter.name, will.amount, of="exertion")
    turn.record("exertion", check=check, lines=(will,))
    if not check.passed:
        gain(turn, STOCK.new("collapsed"))
