"""Exact odds of an attack against each defense, and the choice among them."""

from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Distribution
from mantlet.engine.play import Play, outcomes
from mantlet.engine.unplayed import LeftOut
from mantlet.gurps.attack.damage import Landing, inflict
from mantlet.gurps.attack.declare import Blow
from mantlet.gurps.attack.defenses import Offer
from mantlet.gurps.attack.effect import Effect, Spent, Toll, effect_of, spent_by, toll_of
from mantlet.gurps.attack.meeting import Intercept, meet
from mantlet.gurps.attack.rolls import (
    AttackRoll,
    open_with_feint,
    roll_attack,
)
from mantlet.gurps.attack.to_hit import Exchange
from mantlet.gurps.attack.wounds import Impact, Target
from mantlet.gurps.checks import Check
from mantlet.gurps.model import DefenseId, Fighter
from mantlet.gurps.policies import can_afford, would_try
from mantlet.gurps.resistance import RiderOdds, rider_odds

NO_EFFECT = Distribution([(Effect(), 1)])
_PLAIN_HIT = Check(10, 10)
_GEAR = frozenset({"shield", "weapon"})


class _Met(Struct, frozen=True):
    """All that bears on a blow's effects, once its rolls to hit and to defend are made."""

    blow: Blow
    spent: Spent
    landing: Landing | None
    is_critical_miss: bool
    intercept: Intercept | None

    @property
    def lands(self) -> bool:
        """Whether the defender's body is the first thing struck."""
        is_taken = self.intercept is not None and self.intercept.takes == "all"
        return self.landing is not None and self.landing.on not in _GEAR and not is_taken


class DefenseOdds(Struct, frozen=True):
    """What one defense comes to, over every way that the dice can fall.

    `p_lands` is the chance that the body is the first thing struck. In the third edition it is
    the only figure. `p_critical_miss` is the attacker's, whose results are in no other figure.
    Injury counts that of any `rider`. With a guard, `guard_effects` is what befalls them.
    """

    offer: Offer
    p_lands: Fraction
    effects: Distribution[Effect]
    p_critical_miss: Fraction = Fraction(0)
    rider: RiderOdds | None = None
    guard_effects: Distribution[Effect] | None = None

    @property
    def target(self) -> int | None:
        """The number to roll at or under. `none` has none."""
        return None if self.offer.defense == "none" else self.offer.target

    @property
    def injury(self) -> Distribution[int]:
        """The distribution of injury, over all locations and not capped by the HP left."""
        wounds = self.effects.map(lambda effect: effect.toll.injury)
        if (rider := self.rider) is None:
            return wounds
        return wounds.then(lambda wound: rider.injury.map(lambda more: wound and wound + more))

    @property
    def p_effect(self) -> Fraction | None:
        """The chance that what the hit carries takes effect, if it carries anything."""
        return self.p_injury * self.rider.p_effect if self.rider else None

    @property
    def p_injury(self) -> Fraction:
        """The chance of any injury."""
        return self.effects.mean(lambda effect: effect.toll.injury > 0)

    @property
    def mean_injury(self) -> Fraction:
        """The average injury."""
        if self.rider:
            return self.injury.mean(lambda injury: injury)
        return self.effects.mean(lambda effect: effect.toll.injury)

    @property
    def p_major_wound(self) -> Fraction:
        """The chance of a major wound. A crippling is one, and so may a rider's injury be."""
        p_major = self.effects.mean(lambda effect: effect.toll.major)
        return self.rider.p_major_wound(self.p_injury, p_major) if self.rider else p_major

    @property
    def p_crippling(self) -> Fraction:
        """The chance that a limb is crippled."""
        return self.effects.mean(lambda effect: bool(effect.toll.crippled))

    @property
    def mean_shield_damage(self) -> Fraction:
        """The average HP that the shield loses."""
        return self.effects.mean(lambda effect: effect.toll.shield_damage)

    @property
    def mean_weapon_damage(self) -> Fraction:
        """The average HP that the weapon loses."""
        return self.effects.mean(lambda effect: effect.toll.weapon_damage)

    @property
    def p_weapon_breaks(self) -> Fraction:
        """The chance that the weapon snaps in parrying a much heavier one."""
        return self.effects.mean(lambda effect: effect.spent.mishap == "weapon-breaks")


class Odds(Struct, frozen=True):
    """The defenses side by side. `best` has the least mean injury, then least damage to gear.

    `unplayed` names what could change these odds and is not in them.
    """

    exchange: Exchange
    defenses: dict[DefenseId, DefenseOdds]
    best: DefenseId
    unplayed: tuple[LeftOut, ...] = ()

    @property
    def attack_skill(self) -> int:
        """The attacker's final target."""
        return self.exchange.skill

    @property
    def p_injury(self) -> Fraction:
        """The chance of injury with the best defense."""
        return self.defenses[self.best].p_injury

    @property
    def mean_injury(self) -> Fraction:
        """The average injury with the best defense."""
        return self.defenses[self.best].mean_injury

    @property
    def p_effect(self) -> Fraction | None:
        """The chance, with the best defense, that what the hit carries takes effect."""
        return self.defenses[self.best].p_effect


@lru_cache(maxsize=1024)
def tolls(target: Target, landing: Landing | None, impact: Impact | None) -> Distribution[Toll]:
    """What a blow that lands here may cost."""
    return outcomes(lambda play: toll_of(inflict(target, landing, impact, "", play), target))


@lru_cache(maxsize=8192)
def defense_odds(
    exchange: Exchange, defense: DefenseId, hit: AttackRoll | None = None
) -> DefenseOdds:
    """The exact odds of an exchange with one defense: from the start, or given this `hit`."""
    offer, melee = exchange.offer(defense), exchange.blow.melee

    def meetings_in(opened: Exchange) -> Distribution[_Met]:
        def rule(play: Play) -> _Met:
            faced, _, contact = meet(opened, hit or roll_attack(opened, play), defense, play)
            spent, fumbles = spent_by(faced, contact), contact.is_critical_miss(melee)
            intercept = Intercept.of(contact.guarded) if contact.guarded else None
            return _Met(faced.blow, spent, contact.landing, fumbles, intercept)

        return outcomes(rule)

    def tolls_of(met: _Met) -> Distribution[Toll]:
        target = met.intercept.target(exchange.target) if met.intercept else exchange.target
        return tolls(target, met.landing, met.blow.impact if exchange.rules.edition == 4 else None)

    def hurt(met: _Met) -> Distribution[Effect]:
        possible = tolls_of(met).map(met.intercept.allys_share) if met.intercept else tolls_of(met)
        return possible.map(partial(effect_of, exchange, met.spent))

    def hurt_guard(met: _Met) -> Distribution[Effect]:
        return tolls_of(met).map(met.intercept.effect) if met.intercept else NO_EFFECT

    if exchange.feint_resistance is None:
        meetings = meetings_in(exchange)
    else:
        meetings = outcomes(partial(open_with_feint, exchange)).then(meetings_in)
    return DefenseOdds(
        offer,
        meetings.mean(lambda met: met.lands),
        meetings.then(hurt),
        meetings.mean(lambda met: met.is_critical_miss),
        rider_odds(exchange.rider) if exchange.rider else None,
        meetings.then(hurt_guard) if exchange.guards else None,
    )


@lru_cache(maxsize=4096)
def _preferred(exchange: Exchange) -> list[DefenseId]:
    """The defenses, best first.

    They differ only after a hit that can be defended. If there is one kind of those, the attacker's
    skill cannot change their order, so attackers of every skill share one ranking.
    """
    swings = outcomes(partial(roll_attack, exchange))
    hits = {replace(each, check=_PLAIN_HIT) for each in swings if each.defensible}
    if len(hits) != 1 or exchange.feint_resistance is not None:
        return _ranked(exchange)
    return _ranked(replace(exchange, lines=(), blow=replace(exchange.blow, lines=())), *hits)


@lru_cache(maxsize=4096)
def _ranked(exchange: Exchange, hit: AttackRoll | None = None) -> list[DefenseId]:
    """The same from their odds, perhaps given a `hit`. Equals stay in their usual order."""
    given = (hit,) if hit else ()
    odds = {each.defense: defense_odds(exchange, each.defense, *given) for each in exchange.offers}
    if exchange.rules.edition == 3:
        return sorted(odds, key=lambda defense: odds[defense].p_lands)
    injury = {defense: each.mean_injury for defense, each in odds.items()}
    if len(set(injury.values())) == len(injury):  # with no tie, gear need not be weighed
        return sorted(odds, key=injury.__getitem__)

    def cost(defense: DefenseId) -> tuple[Fraction | int, ...]:
        gear = odds[defense].mean_shield_damage + odds[defense].mean_weapon_damage
        return injury[defense], gear, odds[defense].p_weapon_breaks, odds[defense].offer.rule.cost

    return sorted(odds, key=cost)


def odds_of(exchange: Exchange) -> Odds:
    """The exact odds of an exchange with each defense on offer."""
    defenses = {offer.defense: defense_odds(exchange, offer.defense) for offer in exchange.offers}
    return Odds(exchange, defenses, _ranked(exchange)[0])


def choose_defense(defender: Fighter, exchange: Exchange) -> DefenseId:
    """The defense that the defender's policy picks."""
    policy = defender.policy
    if isinstance(policy, tuple):
        offered = (exchange.offer(each).rule for each in policy if exchange.has(each))
        return next((each.id for each in offered if can_afford(defender, each)), "none")
    return next(
        each for each in _preferred(exchange) if would_try(defender, exchange.offer(each).rule)
    )
