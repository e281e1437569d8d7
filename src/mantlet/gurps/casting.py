"""Powers in GURPS: concentration, the roll to cast, its cost, and resistance (B235 to B242)."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.effects import Dose, PointsChanged
from mantlet.engine.ledger import Ledger, Line, nonzero, total
from mantlet.engine.play import Play
from mantlet.engine.powers import Attempt, after_using, why_spent
from mantlet.gurps.attack.aftermath import Aftermath
from mantlet.gurps.attack.declare import why_idle
from mantlet.gurps.attack.doses import change_fp, healing_times, lose_focus, take_dose
from mantlet.gurps.attack.to_hit import LEAST_SKILL
from mantlet.gurps.checks import THREE_DICE, Check, roll_against
from mantlet.gurps.hindrances import skill_lines
from mantlet.gurps.model import Fighter
from mantlet.gurps.powers import Casting, Missile, Power
from mantlet.gurps.resistance import resistance, saves, wins_contest
from mantlet.gurps.rules import Rules

MISSILE_TURNS = 3


class CastRoll(Struct, frozen=True):
    """The roll to cast the spell of this `name`."""

    who: str
    name: str
    check: Check
    lines: Ledger


class Discount(Struct, frozen=True):
    """High `skill` has taken a spell's cost from `full` down to `cost`."""

    who: str
    skill: int
    full: int
    cost: int


class Irresistible(Struct, frozen=True):
    """A critical success has left this fighter no roll to resist."""

    who: str


def discount(power: Power) -> int:
    """What high skill takes off the cost: 1 at skill 15, and 1 for each 5 more."""
    return 0 if power.full_cost else max(0, ((power.skill or 0) - 10) // 5)


def cost_of(power: Power, energy: int | None = None) -> int:
    """What a power costs, or so much `energy` put into it, after the discount."""
    return max(0, (power.cost if energy is None else energy) - discount(power))


def cast_lines(user: Fighter, power: Power, modifiers: Ledger) -> Ledger:
    """The lines that sum to the roll to cast, if there is one."""
    if power.skill is None:
        return ()
    return Line("spell", power.skill), *skill_lines(user), *modifiers


def turns_to_go(user: Fighter, power: Power) -> int:
    """How many more turns the power takes, counting the one in which it is attempted."""
    casting = user.status.casting
    return power.time - (casting.turns if casting and casting.name == power.name else 0)


def growing(user: Fighter, power: Power) -> Missile | None:
    """The missile in hand, if using this power would enlarge it."""
    held = user.status.missile
    return held if power.missile and held and held.name == power.name else None


class GurpsPowers:
    """See `mantlet.engine.powers.PowerRules`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def lines_for(self, user: Fighter, power: Power, targets: Collection[str]) -> Ledger:
        is_hindered = power.wounds_hinder and user.name in targets
        return nonzero(Line("healing-oneself", -user.status.injury)) if is_hindered else ()

    def why_not(self, user: Fighter, power: Power, modifiers: Ledger) -> str:
        status, lines = user.status, cast_lines(user, power, modifiers)
        if idle := why_idle(user):
            return f"{user.name} {idle}"
        if status.has("berserk"):
            return f"{user.name} is berserk"
        if held := growing(user, power):
            return "it is as large as it gets, so throw it" if held.turns >= MISSILE_TURNS else ""
        if status.missile and power.skill is not None:
            return f"the {status.missile.name} is still in hand"
        if lines and total(lines) < LEAST_SKILL:
            return f"skill comes to {total(lines)}, and it takes {LEAST_SKILL}"
        if not user.full_fp and cost_of(power) > reserve_for(user, power):
            return "there are no FP to pay for it"
        return why_spent(status.used, power.name, power.uses)

    def prepare(self, user: Fighter, power: Power, play: Play) -> tuple[Fighter, bool]:
        after = Aftermath(user.but(maneuver="concentrate"), self.rules, play, own_turn=True)
        if user.status.casting and user.status.casting.name != power.name:
            lose_focus(after)
        if (held := growing(user, power)) and power.missile:
            _enlarge(after, power, held, power.missile)
            return after.fighter, False
        if (left := turns_to_go(user, power) - 1) > 0:
            after.change(casting=Casting(power.name, power.time - left, power.time))
            after.record("concentrates", power.name, amount=left)
            return after.fighter, False
        return after.fighter.but(casting=None), True

    def attempt(self, user: Fighter, power: Power, modifiers: Ledger, play: Play) -> Attempt:
        if growing(user, power) or not (lines := cast_lines(user, power, modifiers)):
            return Attempt()
        # A contest turns on the margin, so every sum counts.
        check = roll_against(
            play, "cast", user.name, total(lines), *THREE_DICE.faces, of=power.name
        )
        play.note(CastRoll(user.name, power.name, check, lines))
        return Attempt(check.passed, check.target, check.roll, user.name)

    def pay(self, user: Fighter, power: Power, attempt: Attempt, play: Play) -> Fighter:
        after, cost = Aftermath(user, self.rules, play, own_turn=True), cost_of(power)
        verdict = "success" if attempt.skill is None else Check(attempt.skill, attempt.roll).verdict
        if cost < power.cost and verdict != "critical":
            play.note(Discount(user.name, power.skill or 0, power.cost, cost))
        after.change(used=after_using(user.status.used, user.name, power.name, power.uses, play))
        if attempt.works and power.missile:
            _hold(after, replace(power.missile, turns=1, energy=power.cost))
        _spend(after, power, {"critical": 0, "failure": min(cost, 1)}.get(verdict, cost))
        return after.fighter

    def reach(
        self, user: Fighter, power: Power, targets: Sequence[Fighter], play: Play
    ) -> tuple[str, ...]:
        return tuple(each.name for each in targets if not each.is_dead)

    def resists(self, target: Fighter, power: Power, attempt: Attempt, play: Play) -> bool:
        effect = power.effect
        lines = resistance(target, effect.save, effect.save_modifier, power.skill is not None)
        if attempt.skill is None or not lines:
            return saves(target.name, power.name, lines, play)
        if (cast := Check(attempt.skill, attempt.roll)).verdict == "critical":
            play.note(Irresistible(target.name))
            return False
        return wins_contest(target.name, power.name, lines, attempt.by, cast, play)

    def healing(self, target: Fighter, amount: int) -> int:
        return min(amount * healing_times(target), target.status.injury)

    def receive(self, target: Fighter, dose: Dose, play: Play) -> Fighter:
        take_dose(after := Aftermath(target, self.rules, play), dose)
        return after.fighter


def reserve_for(user: Fighter, power: Power) -> int:
    """The Energy Reserve that is left, if this is a spell."""
    return 0 if power.skill is None else max(0, user.energy_reserve - user.status.drained)


def _spend(after: Aftermath, power: Power, cost: int) -> None:
    user = after.fighter
    if drawn := min(cost, reserve := reserve_for(user, power)):
        after.change(drained=user.status.drained + drawn)
        left, full = reserve - drawn, user.energy_reserve
        after.play.note(PointsChanged(user.name, power.name, "energy", -drawn, left, full))
    if cost > drawn:
        change_fp(after, drawn - cost, power.name)


def _hold(after: Aftermath, missile: Missile) -> None:
    after.change(missile=missile)
    after.record("holds-missile", f"{missile.name} ({missile.damage})")


def _enlarge(after: Aftermath, power: Power, held: Missile, more: Missile) -> None:
    """Put more energy into a missile, with no roll. High skill eases the whole cost once (B240)."""
    old, new = held.damage.dice, more.damage.dice
    count = sum(count for count, _ in (*old.pools, *new.pools))
    damage = replace(held.damage, dice=Dice.of(count, 6, old.add + new.add))
    energy = held.energy + power.cost
    _hold(after, replace(held, damage=damage, turns=held.turns + 1, energy=energy))
    _spend(after, power, cost_of(power, energy) - cost_of(power, held.energy))
