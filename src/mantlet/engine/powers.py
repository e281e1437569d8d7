"""Powers: anything that a fighter does besides a blow.

A use is attempted and paid for, each target that it reaches may resist, and its dice are rolled
once for them all. A game says how each of those steps goes.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Protocol, TypeVar

from msgspec import Struct

from mantlet.engine.effects import Dose, Immune, LeftToGm, PowerEffect, roll_dose
from mantlet.engine.ledger import Ledger
from mantlet.engine.play import Play, outcomes
from mantlet.engine.remarks import Remark
from mantlet.errors import RuleError

Used = tuple[tuple[str, int], ...]  # how often each limited thing has been used, by its name


class Power(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """What both games know of a power. Its figures are those of its `level`, out of `levels`.

    It cannot be used while any key is `unknown`. `text` is a note for the GM. No rest brings back
    the uses of one that is `consumed`.
    """

    effect: PowerEffect
    uses: int | None = None
    level: int = 1
    levels: int = 1
    unknown: tuple[str, ...] = ()
    text: str = ""
    consumed: bool = False

    @property
    def name(self) -> str:
        """What it is called."""
        return self.effect.name

    @property
    def has_targets(self) -> bool:
        """Whether it is used on anyone."""
        return True


def uses_left(used: Used, name: str, uses: int | None) -> int | None:
    """How many of so many `uses` are left, or None if there is no limit."""
    return None if uses is None else max(0, uses - dict(used).get(name, 0))


def once_more(used: Used, name: str) -> Used:
    """The count with one more use of this."""
    counts = dict(used)
    return tuple(sorted((counts | {name: counts.get(name, 0) + 1}).items()))


class Fighter(Protocol):
    """What a power needs to know of a fighter in any game."""

    @property
    def name(self) -> str: ...
    @property
    def immune(self) -> tuple[str, ...]: ...


F = TypeVar("F", bound=Fighter)
P = TypeVar("P", bound=Power, contravariant=True)


class Attempt(Struct, frozen=True):
    """How a power's own roll went, if it has one: the `roll`, and the `skill` that it was at."""

    works: bool = True
    skill: int | None = None
    roll: int = 0
    by: str = ""


class PowerRules(Protocol[F, P]):
    """How a game plays powers of type P, for fighters of type F."""

    def lines_for(self, user: F, power: P, targets: Collection[str]) -> Ledger:
        """What it adds to the power's own roll to be used on those with these names."""

    def why_not(self, user: F, power: P, modifiers: Ledger) -> str:
        """Why the user cannot use this power now, or nothing if they can."""

    def prepare(self, user: F, power: P, play: Play) -> tuple[F, bool]:
        """The user once they have given it this turn, and whether it is now attempted."""

    def attempt(self, user: F, power: P, modifiers: Ledger, play: Play) -> Attempt:
        """Make the power's own roll."""

    def pay(self, user: F, power: P, attempt: Attempt, play: Play) -> F:
        """The user once the attempt has had its cost."""

    def reach(self, user: F, power: P, targets: Sequence[F], play: Play) -> tuple[str, ...]:
        """The names of the targets whom it can affect."""

    def resists(self, target: F, power: P, attempt: Attempt, play: Play) -> bool:
        """Make the target's save, if the power allows one."""

    def healing(self, target: F, amount: int) -> int:
        """The HP that so much healing would give this target back."""

    def receive(self, target: F, dose: Dose, play: Play) -> F:
        """The target after a dose."""


class Uses(Struct, frozen=True):
    """A fighter uses a power on these targets."""

    who: str
    power: Power
    targets: tuple[str, ...]


class Spends(Struct, frozen=True):
    """A fighter has so many uses `left` of what is called `name`."""

    who: str
    name: str
    left: int


class PowerUse(Struct, frozen=True):
    """What came of a use: whether it was `attempted` and `worked`, and on whom it took in full."""

    attempted: bool
    worked: bool = False
    affected: tuple[str, ...] = ()


def after_using(used: Used, who: str, name: str, uses: int | None, play: Play) -> Used:
    """The count once something with so many `uses` has been used."""
    if (left := uses_left(used, name, uses)) is None:
        return used
    play.note(Spends(who, name, left - 1))
    return once_more(used, name)


def after_resting(used: Used, consumed: Collection[str]) -> Used:
    """The count after a rest, which brings back all but what is `consumed`."""
    return tuple((name, count) for name, count in used if name in consumed)


def why_spent(used: Used, name: str, uses: int | None) -> str:
    """Why something with so many `uses` cannot be used again, or nothing if it can."""
    return "it has no uses left" if uses_left(used, name, uses) == 0 else ""


def check_usable(rules: PowerRules[F, P], user: F, power: P, modifiers: Ledger) -> None:
    """Raise RuleError, with the reason, unless the power can be used as it stands."""
    if reason := rules.why_not(user, power, modifiers):
        raise RuleError(f"{user.name} cannot use {power.name}: {reason}.", "power")
    for key in power.unknown:
        what = "the number that it needs" if key == "needs" else f"its {key}"
        lacks = f"{user.name} cannot use {power.name} until {what} is given. {power.text}".strip()
        raise RuleError(Remark(lacks, f"Give `{key}` with the use."), key)


def use_power(
    rules: PowerRules[F, P],
    fighters: dict[str, F],
    who: str,
    power: P,
    whom: Sequence[str],
    modifiers: Ledger,
    play: Play,
) -> PowerUse:
    """Play one turn's use of a power. `fighters` holds the user and the targets, and is changed."""
    play.note(Uses(who, power, tuple(whom)))
    fighters[who], is_ready = rules.prepare(fighters[who], power, play)
    if not is_ready:
        return PowerUse(attempted=False)
    attempt = rules.attempt(fighters[who], power, modifiers, play)
    fighters[who] = rules.pay(fighters[who], power, attempt, play)
    if not attempt.works:
        return PowerUse(attempted=True)
    effect, targets = power.effect, _open_to(power, [fighters[name] for name in whom], play)
    reached = rules.reach(fighters[who], power, targets, play)
    affected = tuple(n for n in reached if not rules.resists(fighters[n], power, attempt, play))
    takers = reached if effect.saved == "half" else affected
    if effect.is_blank:
        if affected:
            play.note(LeftToGm(power.name, affected))
    elif takers:
        dose = roll_dose(effect, who, play, in_full=bool(affected))
        for name in takers:
            share = dose if name in affected else dose.halved()
            fighters[name] = rules.receive(fighters[name], share, play)
    return PowerUse(attempted=True, worked=True, affected=affected)


def _open_to(power: Power, targets: Sequence[F], play: Play) -> list[F]:
    """The targets who are not immune."""
    immune = [each for each in targets if power.effect.passes_by(each.immune)]
    for each in immune:
        play.note(Immune(each.name, power.name))
    return [each for each in targets if each not in immune]


class TargetOdds(Struct, frozen=True):
    """One target's odds. `p_effect` is the chance that the power works on them, unresisted."""

    name: str
    p_effect: Fraction
    mean_damage: Fraction
    mean_healing: Fraction


class PowerOdds(Struct, frozen=True):
    """The exact odds of a power, once it is attempted. `p_works` is that of its own roll."""

    power: Power
    p_works: Fraction
    targets: tuple[TargetOdds, ...]


def power_odds(
    rules: PowerRules[F, P], user: F, power: P, targets: Sequence[F], modifiers: Ledger
) -> PowerOdds:
    """The odds of a use, from the same steps that play it."""
    effect = power.effect
    attempts = outcomes(lambda play: rules.attempt(user, power, modifiers, play))
    reaches = outcomes(lambda play: rules.reach(user, power, _open_to(power, targets, play), play))
    harms = outcomes(lambda play: roll_dose(PowerEffect("", damage=effect.damage), "", play))
    heals = outcomes(lambda play: roll_dose(PowerEffect("", heal=effect.heal), "", play))
    p_works = attempts.mean(lambda attempt: attempt.works)

    def odds_for(target: F) -> TargetOdds:
        takes = attempts.then(
            lambda attempt: outcomes(
                lambda play: attempt.works and not rules.resists(target, power, attempt, play)
            )
        )
        p_reached = reaches.mean(lambda names: target.name in names)
        p_effect = p_reached * takes.mean(bool)
        damage = p_effect * harms.mean(lambda dose: dose.damage)
        if effect.saved == "half":
            damage += (p_reached * p_works - p_effect) * harms.mean(lambda d: d.halved().damage)
        healing = p_effect * heals.mean(lambda dose: rules.healing(target, dose.heal))
        return TargetOdds(target.name, p_effect, damage, healing)

    return PowerOdds(power, p_works, tuple(map(odds_for, targets)))
