"""What one attack leaves behind, and the defender after it."""

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.play import Choice, Play
from mantlet.osr.attack.exchange import Exchange, Frailty, Sacrifice
from mantlet.osr.attack.rolls import Contact, Hurt
from mantlet.osr.effects import Rider, after_wound, take_rider
from mantlet.osr.grades import among
from mantlet.osr.model import Fighter, Status, YesOrNo

D6 = Dice.of(1, 6)


class Wear(Struct, frozen=True, cache_hash=True):
    """What one attack costs a shield that can take only so much."""

    frailty: Frailty
    hits: int
    damage: int
    shrinks: bool
    breaks: bool


class Effect(Struct, frozen=True, cache_hash=True):
    """Everything that one attack does to its target. Any damage that `slays` is enough to.

    Its `rider` follows a wound, or if it is `sure` follows with none.
    """

    damage: int
    used_shield: bool
    gave_up_attack: bool
    sacrifice: Sacrifice | None
    hit_counters: tuple[str, ...] = ()
    wear: Wear | None = None
    slays: bool = False
    rider: Rider | None = None
    sure: bool = False


class SacrificeChoice(Choice[YesOrNo], frozen=True):
    """Whether to give up the shield, to cancel this much damage to the `defender`.

    The shield has had so many sacrifices `made` of it already.
    A `rider` that is `sure` needs no wound.
    """

    defender: Fighter
    damage: int
    sacrifice: Sacrifice
    made: int
    rider: Rider | None = None
    sure: bool = False


class Splintered(Struct, frozen=True):
    """A shield took a whole blow, for `whom`. It can take so many `more`, unless this was free."""

    who: str
    whom: str
    more: int | None


class SurvivalRolled(Struct, frozen=True):
    """The roll for a shield that was sacrificed. A failure destroys it, if this `is_last`."""

    who: str
    roll: int
    survives_on: int
    is_last: bool


class Worn(Struct, frozen=True):
    """A shield has been worn, and its bearer left with this status."""

    who: str
    wear: Wear
    status: Status


def effect_of(exchange: Exchange, contact: Contact, hurt: Hurt) -> Effect:
    """What an attack that fared so leaves behind."""
    reached = contact.result != "miss" and not contact.by_barrier
    helped = reached and (contact.result != "through" or hurt.shielded > 0)
    frailty = exchange.frailty
    breaks = contact.breaks or hurt.breaks or (helped and 0 < frailty.most_damage < hurt.rolled)
    hits, damage = int(helped and frailty.hits > 0), hurt.shielded if frailty.hp else 0
    is_worn = hits or damage or hurt.shrinks or breaks
    tried = bool(exchange.stops or exchange.reductions or contact.block_roll is not None)
    rider, sure = _carried(exchange, contact, hurt) if exchange.rider else (None, False)
    return Effect(
        hurt.damage,
        exchange.counts_a_use,
        contact.block_roll is not None,
        exchange.sacrifice,
        exchange.hit_counters if reached and tried else (),
        Wear(frailty, hits, min(damage, frailty.hp), hurt.shrinks, breaks) if is_worn else None,
        exchange.slays,
        rider,
        sure,
    )


def _carried(exchange: Exchange, contact: Contact, hurt: Hurt) -> tuple[Rider | None, bool]:
    """The rider that may follow a hit that fared so, and whether it needs no wound."""
    if contact.result == "miss" or contact.by_barrier:
        return None, False
    is_touched = contact.result == "through" and exchange.blow.is_touch
    sure = is_touched or not exchange.rules.rulings.block_stops_riders
    return exchange.rider if sure or hurt.damage else None, sure


def suffer(defender: Fighter, effect: Effect, play: Play) -> Fighter:
    """The defender after an attack, and after what it carries unless they have fallen."""
    struck = wounded(defender, effect, play)
    if effect.rider and struck.hp_left > 0:
        return afflicted(defender, struck, effect, play)[0]
    return struck


def afflicted(before: Fighter, struck: Fighter, effect: Effect, play: Play) -> tuple[Fighter, bool]:
    """The defender after whatever a hit carries, and whether that took in full."""
    if effect.rider and (effect.sure or struck.status.injury > before.status.injury):
        return take_rider(struck, effect.rider, play)
    return struck, False


def wounded(defender: Fighter, effect: Effect, play: Play) -> Fighter:
    """The defender after an attack's damage. A shield given up cancels all of it."""
    status, damage = defender.status, damage_to(defender, effect)
    if effect.wear:
        status = _worn(status, effect.wear)
        play.note(Worn(defender.name, effect.wear, status))
    if effect.sacrifice and damage:
        bearer = replace(defender, status=status) if effect.wear else defender
        if after := offered_up(bearer, effect.sacrifice, defender, effect, play):
            status, damage = after, 0
    for counter in effect.hit_counters:
        status = replace(status, **{counter: getattr(status, counter) + 1})
    status = replace(
        status,
        injury=status.injury + damage,
        uses=status.uses + effect.used_shield,
        owes_attack=status.owes_attack or effect.gave_up_attack,
    )
    struck = replace(defender, status=status)
    is_told = play.keeps_story or status.conditions
    return after_wound(defender, struck, play) if damage and is_told else struck


def _worn(status: Status, wear: Wear) -> Status:
    hits, damage = status.shield_hits + wear.hits, status.shield_damage + wear.damage
    if wear.breaks or 0 < wear.frailty.hits <= hits or 0 < wear.frailty.hp <= damage:
        return status.with_shield(lost=True)
    shrunk = status.shield_shrunk + wear.shrinks
    return replace(status, shield_hits=hits, shield_damage=damage, shield_shrunk=shrunk)


def damage_to(defender: Fighter, effect: Effect) -> int:
    """The hit points that an effect takes, unless it is cancelled."""
    return max(effect.damage, defender.hp_left) if effect.slays and effect.damage else effect.damage


def offered_up(
    bearer: Fighter, sacrifice: Sacrifice, defender: Fighter, effect: Effect, play: Play
) -> Status | None:
    """The bearer's status if they choose to cancel a hit on the defender, or else None."""
    status, damage = bearer.status, damage_to(defender, effect)
    if damage <= 0 or defender.hp_left <= 0 or status.shield_lost:
        return None
    policy, would_drop = bearer.sacrifice, defender.hp_left <= damage
    usual: YesOrNo = (
        "yes" if policy == "always" or (policy == "to-survive" and would_drop) else "no"
    )
    made = status.sacrifices
    choice = SacrificeChoice(
        bearer.name, usual, defender, damage, sacrifice, made, effect.rider, effect.sure
    )
    if play.choose(choice) == "no":
        return None
    if not sacrifice.to_destroy:
        play.note(Splintered(bearer.name, defender.name, None))
        return replace(status, cancels=status.cancels + 1)
    more = max(0, sacrifice.to_destroy - made - 1)
    play.note(Splintered(bearer.name, defender.name, more))
    if _survives(bearer, sacrifice.survives_on, not more, play):
        return status
    return replace(status, sacrifices=made + 1) if more else status.with_shield(lost=True)


def _survives(defender: Fighter, survives_on: int, is_last: bool, play: Play) -> bool:
    if not survives_on:
        return False
    roll = play.roll("break", D6, defender.name, among(range(1, survives_on + 1)), survives_on)
    play.note(SurvivalRolled(defender.name, roll, survives_on, is_last))
    return roll <= survives_on
