"""A guard's shield, lent to an ally: its roll to stop a hit, and its sacrifice."""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.formations import with_one_changed
from mantlet.engine.play import Choice, Play
from mantlet.osr.attack.declare import Blow
from mantlet.osr.attack.defenses import ways_to_meet
from mantlet.osr.attack.effect import Effect, effect_of, offered_up, wounded
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.rolls import Contact, Hurt, roll_hurt, roll_to_hit, try_to_stop
from mantlet.osr.model import Fighter
from mantlet.osr.rules import Rules


class Lender(Struct, frozen=True):
    """One of some `guards`, and what their shield can do against one blow at an ally."""

    guards: tuple[Fighter, ...]
    number: int
    exchange: Exchange

    @property
    def guard(self) -> Fighter:
        """Who it is."""
        return self.guards[self.number]


class LendChoice(Choice[str], frozen=True):
    """Whether to `block` for the ally with the guard's `own` roll, or `no`."""

    exchange: Exchange
    own: Exchange
    hit: Contact


class Lends(Struct, frozen=True):
    """The rolls that follow are this guard's, or with None the defender's own again."""

    own: Exchange | None


class Lent(Struct, frozen=True):
    """How a guarded attack fared, its `effect` on the ally, and the `guards` as it leaves them."""

    contact: Contact
    hurt: Hurt
    effect: Effect
    guards: tuple[Fighter, ...]


def lender_among(guards: tuple[Fighter, ...], blow: Blow, rules: Rules) -> Lender | None:
    """The first of these guards whose shield can do anything about a blow from the front."""
    if blow.attack.direction != "front" or not any(part.lends for part in rules.parts):
        return None
    for number, guard in enumerate(guards):
        own = next(ways_to_meet(replace(guard, barrier=0, formation=None), blow, rules))
        if guard.can_guard and (own.stops or own.sacrifice):
            return Lender(
                guards, number, replace(own, reductions=(), block_on_offer=None, harmless=None)
            )
    return None


def meet_guarded(defender: Fighter, exchange: Exchange, lender: Lender, play: Play) -> Lent:
    """Play an attack up to its effect. The guard chooses first, for each thing that they can do."""
    guard, own, contact = lender.guard, lender.exchange, roll_to_hit(exchange, play)
    if contact.result != "miss" and own.stops and not exchange.harmless:
        contact, guard = _lend_a_roll(exchange, lender, contact, play)
    if contact.result == "through":
        contact = try_to_stop(exchange, contact, play)
    hurt = roll_hurt(exchange, contact, play)
    effect = effect_of(exchange, contact, hurt)
    if own.sacrifice and (after := offered_up(guard, own.sacrifice, defender, effect, play)):
        guard, effect = replace(guard, status=after), replace(effect, damage=0)
    return Lent(contact, hurt, effect, with_one_changed(lender.guards, lender.number, guard))


def _lend_a_roll(
    exchange: Exchange, lender: Lender, hit: Contact, play: Play
) -> tuple[Contact, Fighter]:
    guard, own = lender.guard, lender.exchange
    if play.choose(LendChoice(guard.name, "block", exchange, own, hit)) == "no":
        return hit, guard
    play.note(Lends(own))
    lent = try_to_stop(own, hit, play)
    is_stopped = lent.result == "stopped"
    hurt = roll_hurt(own, lent, play) if is_stopped else Hurt()
    guard = wounded(guard, effect_of(own, lent, hurt), play)
    play.note(Lends(None))
    return replace(hit, result="stopped", by_barrier=True) if is_stopped else hit, guard
