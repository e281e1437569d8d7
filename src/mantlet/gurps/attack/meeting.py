"""A blow that has been rolled meets any guard, and then the defender. Play and odds share this."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.play import Choice, Play
from mantlet.gurps.attack.criticals import or_nearest
from mantlet.gurps.attack.damage import Landing
from mantlet.gurps.attack.effect import Effect, Spent, Toll, effect_of, spent_by
from mantlet.gurps.attack.guards import LETS_IT_BY
from mantlet.gurps.attack.rolls import (
    AttackRoll,
    Contact,
    DefenseRoll,
    Guarded,
    contact_after,
    defend,
    roll_defense,
)
from mantlet.gurps.attack.to_hit import Exchange, Guard
from mantlet.gurps.attack.wounds import Target
from mantlet.gurps.model import DefenseId, GuardAnswer

Settle = Callable[[Exchange, AttackRoll, DefenseId], tuple[Exchange, DefenseId]]


class GuardChoice(Choice[GuardAnswer], frozen=True):
    """Whether the first of the exchange's guards steps in. Else the ally would try `defense`."""

    exchange: Exchange
    hit: AttackRoll
    defense: DefenseId


class GuardRoll(Struct, frozen=True):
    """A guard has tried this defense, or with none has let the blow by."""

    guard: Guard
    tried: DefenseRoll | None


class Intercept(Struct, frozen=True):
    """A guard's part in a blow: what they `spent`, and what of it they `take`."""

    guard: Guard
    spent: Spent
    takes: Literal["nothing", "on-the-shield", "all"]

    @classmethod
    def of(cls, guarded: Guarded) -> "Intercept":
        """All that follows from a guard's try. A failure costs them nothing more."""
        guard, contact = guarded.guard, guarded.contact
        spent, landing = spent_by(guard.exchange, contact), contact.landing
        if not guarded.holds:
            return cls(guard, replace(spent, mishap=None, fumbled_parry=False), "nothing")
        if contact.tried[0].offer.rule.like == "dodge":
            return cls(guard, spent, "all")
        return cls(guard, spent, "on-the-shield" if landing and landing.held_out else "nothing")

    def target(self, ally: Target) -> Target:
        """What the damage meets."""
        own = self.guard.exchange.target
        if self.takes == "on-the-shield":
            return replace(ally, shield=own.shield, st=own.st)
        return own if self.takes == "all" else ally

    def allys_share(self, toll: Toll) -> Toll:
        """What the ally is left with."""
        if self.takes == "on-the-shield":
            return replace(toll, shield_damage=0, knockback=0)
        return Toll() if self.takes == "all" else toll

    def effect(self, toll: Toll) -> Effect:
        """All that the blow does to the guard."""
        if self.takes == "on-the-shield":
            toll = Toll(shield_damage=toll.shield_damage, knockback=toll.knockback)
        return effect_of(
            self.guard.exchange, self.spent, Toll() if self.takes == "nothing" else toll
        )


def meet(
    exchange: Exchange,
    hit: AttackRoll,
    defense: DefenseId,
    play: Play,
    settle: Settle | None = None,
) -> tuple[Exchange, DefenseId, Contact]:
    """The exchange and the defense as they turn out, and how the blow ends.

    The defender tries `defense`, unless `settle` is there to ask them.
    """
    if exchange.strayed and hit.aim == "strays-to-torso":
        wanted, exchange = (defense, exchange.offer(defense).rule.like), exchange.strayed
        defense = next(filter(exchange.has, wanted), "none")
    guarded = None
    if exchange.guards and hit.defensible:
        guarded = _step_in(exchange, hit, defense, play)
        if guarded and guarded.holds:
            return exchange, defense, Contact(hit, landing=guarded.contact.landing, guarded=guarded)
        exchange = replace(exchange, guards=())
    if settle and hit.defensible:
        exchange, defense = settle(exchange, hit, defense)
    contact = defend(exchange, hit, exchange.offer(defense), play)
    return exchange, defense, replace(contact, guarded=guarded) if guarded else contact


def _step_in(exchange: Exchange, hit: AttackRoll, defense: DefenseId, play: Play) -> Guarded | None:
    """Ask each guard in turn, until one tries."""
    for place, guard in enumerate(exchange.guards):
        if place and not guard.exchange.offers:
            break
        rest = replace(exchange, guards=exchange.guards[place:]) if place else exchange
        picked = play.choose(GuardChoice(guard.name, guard.usual, rest, hit, defense))
        if picked != LETS_IT_BY:
            return Guarded(guard, _guard_with(picked, guard, hit, play))
        play.note(GuardRoll(guard, None))
    return None


def _guard_with(defense: DefenseId, guard: Guard, hit: AttackRoll, play: Play) -> Contact:
    own, place = guard.exchange, hit.place
    tried = roll_defense(guard.name, own.offer(defense), play, "guard")
    play.note(GuardRoll(guard, tried))
    if tried.guard == "failed":
        return Contact(hit, "failed", tried.check, tried=(tried,))
    if tried.offer.rule.like == "dodge":
        place = place if place == "random" else or_nearest(place, own.target.traits)
        return Contact(hit, "clear", tried.check, Landing(place), tried=(tried,))
    contact = contact_after(own, hit, (tried,), play)
    if contact.landing and contact.landing.on == "shield":
        return replace(contact, landing=replace(contact.landing, held_out=True))
    return contact
