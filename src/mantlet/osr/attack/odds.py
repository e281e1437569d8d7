"""Exact odds of one attack and of a routine, and the best way to meet a blow."""

from fractions import Fraction
from functools import lru_cache, partial
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Distribution
from mantlet.engine.effects import PowerEffect
from mantlet.engine.ledger import Line, total
from mantlet.engine.play import NO_DICE, Play, outcomes
from mantlet.engine.unplayed import LeftOut
from mantlet.errors import InputError
from mantlet.osr.attack.declare import Blow, declare
from mantlet.osr.attack.defenses import ways_to_meet
from mantlet.osr.attack.effect import Effect, afflicted, effect_of, wounded
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.lending import Lender, lender_among, meet_guarded
from mantlet.osr.attack.rolls import Contact, Hurt, roll_contact, roll_hurt
from mantlet.osr.model import Attack, Fighter, Status
from mantlet.osr.rules import Rules

MAX_BRANCHES = 1_000_000
# How the defender stands, whether a rider has taken effect, and any guards.
End = tuple[Status, bool, tuple[Fighter, ...]]


class SwingOdds(Struct, frozen=True):
    """One attack's chance to hit, and to get past the shield and any `lender`'s as well."""

    exchange: Exchange
    p_hit: Fraction
    p_through: Fraction
    lender: Lender | None = None


class Odds(Struct, frozen=True):
    """The exact odds of a routine. Injury is not capped by the hit points left.

    `swings` shows each attack against the defender as they would stand if all before it missed.
    `unplayed` names what could change these odds and is not in them. `p_effect` is the chance that
    what some hit carries takes effect, if any carries anything. `p_guard_shield_lost` is given if a
    guard lends one.
    """

    swings: tuple[SwingOdds, ...]
    injury: Distribution[int]
    p_down: Fraction
    p_shield_lost: Fraction
    unplayed: tuple[LeftOut, ...] = ()
    p_effect: Fraction | None = None
    p_guard_shield_lost: Fraction | None = None

    @property
    def p_injury(self) -> Fraction:
        """The chance of any injury."""
        return self.injury.mean(lambda injury: injury > 0)

    @property
    def mean_injury(self) -> Fraction:
        """The average injury."""
        return self.injury.mean(lambda injury: injury)


@lru_cache(maxsize=4096)
def contacts(exchange: Exchange) -> Distribution[Contact]:
    """Every way that an attack can fare before damage."""
    return outcomes(lambda play: roll_contact(exchange, play))


def damages(exchange: Exchange, natural_20: bool) -> Distribution[int]:
    """The damage of a blow that nothing stops, less what the shield takes off."""
    contact = Contact("through", 20 if natural_20 else None)
    return outcomes(lambda play: roll_hurt(exchange, contact, play).damage)


def effects(exchange: Exchange) -> Distribution[Effect]:
    """Everything that an attack can do, with its exact chance."""
    # The dice do not mind who rolls, or which rule gave a number, so many attacks share one answer.
    sums = (total(each) for each in (exchange.attack_lines, exchange.ac_lines, exchange.save_lines))
    attack, ac, save = ((Line("", amount),) for amount in sums)
    summed = replace(exchange, attack_lines=attack, ac_lines=ac, save_lines=save)
    rules, blow = replace(exchange.rules, parts=()), replace(exchange.blow, by="", lines=())
    return _effects(replace(summed, rules=rules, blow=blow, defender="", idle="", rulings=()))


@lru_cache(maxsize=4096)
def _effects(exchange: Exchange) -> Distribution[Effect]:
    doubles = exchange.rules.base.natural_20_doubles

    def outline(contact: Contact) -> Contact:
        """All of a contact that what follows can tell, so that the damage is worked out once."""
        return Contact(
            contact.result,
            20 if doubles and contact.die == 20 else None,
            block_roll=None if contact.block_roll is None else 0,
            by_barrier=contact.by_barrier,
            breaks=contact.breaks,
        )

    landed = replace(exchange, attack_lines=(), ac_lines=(), ac_dice=())
    return contacts(exchange).map(outline).then(partial(_after_contact, landed))


@lru_cache(maxsize=4096)
def _after_contact(exchange: Exchange, contact: Contact) -> Distribution[Effect]:
    """What follows the roll to hit, whose figures no longer matter."""
    return outcomes(lambda play: effect_of(exchange, contact, roll_hurt(exchange, contact, play)))


def confront(defender: Fighter, blow: Blow, rules: Rules) -> Exchange:
    """Set a blow against a defender, who meets it in whichever way lets the least through."""
    status = defender.status
    if status.injury or status.shield_hits or status.shield_damage:
        defender = defender.but(injury=0, shield_hits=0, shield_damage=0)
    return _best_way(defender, blow, rules)


@lru_cache(maxsize=4096)
def _best_way(unhurt: Fighter, blow: Blow, rules: Rules) -> Exchange:
    ways = list(ways_to_meet(unhurt, blow, rules))
    if len(ways) == 1:
        return ways[0]
    return min(ways, key=lambda way: effects(way).mean(lambda effect: effect.damage))


def odds(
    attacker: Fighter,
    defender: Fighter,
    attack: Attack,
    rules: Rules,
    guards: tuple[Fighter, ...] = (),
) -> Odds:
    """The exact odds of the attacker's whole routine."""
    _, blows = declare(attacker, attack, rules)
    _check_size(blows, defender, rules)
    start, missed, swings = defender.status, defender, []
    ends = Distribution([((start, False, guards), 1)])
    for blow in blows:
        ends = _after(ends, defender, blow, rules)
        exchange = confront(missed, blow, rules)
        lender = lender_among(guards, blow, rules)
        fared = _guarded(missed, exchange, lender) if lender else contacts(exchange)
        p_hit = fared.mean(lambda contact: contact.result != "miss")
        p_through = fared.mean(lambda contact: contact.result == "through")
        swings.append(SwingOdds(exchange, p_hit, p_through, lender))
        missed = wounded(missed, effect_of(exchange, Contact("miss"), Hurt()), NO_DICE)
    injury = ends.map(lambda end: end[0].injury - start.injury)
    carries = any(blow.on_hit for blow in blows)
    return Odds(
        tuple(swings),
        injury,
        injury.mean(lambda amount: amount >= defender.hp_left),
        ends.mean(lambda end: end[0].shield_lost > start.shield_lost),
        p_effect=ends.mean(lambda end: end[1]) if carries else None,
        p_guard_shield_lost=ends.mean(lambda end: _lost(end[2]) > _lost(guards))
        if any(swing.lender for swing in swings)
        else None,
    )


def _guarded(defender: Fighter, exchange: Exchange, lender: Lender) -> Distribution[Contact]:
    return outcomes(lambda play: meet_guarded(defender, exchange, lender, play).contact)


def _lost(guards: tuple[Fighter, ...]) -> int:
    return sum(each.status.shield_lost for each in guards)


def _after(
    before: Distribution[End], defender: Fighter, blow: Blow, rules: Rules
) -> Distribution[End]:
    def step(end: End) -> Distribution[End]:
        target, had, guards = replace(defender, status=end[0]), end[1], end[2]
        exchange, lender = confront(target, blow, rules), lender_among(guards, blow, rules)
        if not (exchange.survives_on or exchange.rider or lender):
            return effects(exchange).map(
                lambda e: (wounded(target, e, NO_DICE).status, had, guards)
            )

        def play_out(effect: Effect, play: Play, guards: tuple[Fighter, ...] = guards) -> End:
            struck, took = afflicted(target, wounded(target, effect, play), effect, play)
            return struck.status, had or took, guards

        def play_guarded(lender: Lender, play: Play) -> End:
            lent = meet_guarded(target, exchange, lender, play)
            return play_out(lent.effect, play, lent.guards)

        if lender:
            return outcomes(partial(play_guarded, lender))
        return effects(exchange).then(lambda effect: outcomes(partial(play_out, effect)))

    return before.then(step)


def _check_size(blows: tuple[Blow, ...], defender: Fighter, rules: Rules) -> None:
    totals, branches, wear = 1, 0, 1
    for blow in blows:
        exchange = next(ways_to_meet(defender, blow, rules))
        ways = prod(len(each.dice.faces) for each in exchange.reductions)
        rider = blow.on_hit or PowerEffect("")
        rolled = [
            dice for dice in (blow.damage, blow.second_die, rider.damage, rider.duration) if dice
        ]
        branches += (totals * wear + ways - 1) * prod(len(dice.faces) for dice in rolled)
        totals += sum(len(dice.faces) for dice in rolled) * blow.damage.times
        wear = (1 + exchange.frailty.hits) * (1 + exchange.frailty.hp)
    if branches > MAX_BRANCHES:
        raise InputError(
            f"exact odds of this routine need {branches:,} branches, and the limit is "
            f"{MAX_BRANCHES:,}. Use fewer attacks or fewer dice.",
            "damage",
        )
