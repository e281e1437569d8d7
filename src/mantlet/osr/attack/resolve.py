"""A whole attack routine, played through."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from mantlet.engine.play import Play
from mantlet.engine.powers import Spends, uses_left
from mantlet.engine.unplayed import left_out_of_attack
from mantlet.osr.attack.declare import Blow, declare, way_for
from mantlet.osr.attack.effect import effect_of, suffer
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.lending import lender_among, meet_guarded
from mantlet.osr.attack.odds import confront
from mantlet.osr.attack.rolls import Contact, Hurt, roll_contact, roll_hurt
from mantlet.osr.model import Attack, Fighter
from mantlet.osr.rules import Rules


class Swung(Struct, frozen=True):
    """One attack of a routine, resolved. `defender` and any `guards` are as it leaves them."""

    exchange: Exchange
    contact: Contact
    hurt: Hurt
    splintered: bool
    defender: Fighter
    guards: tuple[Fighter, ...] = ()


class Strike(Struct, frozen=True):
    """A routine that has been resolved. `attacker`, `defender` and `guards` are as it leaves them.

    `story` holds its typed events.
    """

    swings: tuple[Swung, ...]
    injury: int
    attacker: Fighter
    defender: Fighter
    paid_for_block: bool
    story: tuple[object, ...] = ()
    guards: tuple[Fighter, ...] = ()


class PaysForBlock(Struct, frozen=True):
    """An attack that was owed is given up."""

    who: str


class Begins(Struct, frozen=True):
    """One attack begins. It is this `number` of a routine of `routine` attacks."""

    exchange: Exchange
    number: int
    routine: int


class Ends(Struct, frozen=True):
    """One attack has been played out."""

    swung: Swung


def take_up(
    attacker: Fighter, attack: Attack, rules: Rules, play: Play
) -> tuple[Fighter, tuple[Blow, ...]]:
    """Declare a routine, and tell of any attack that is given up from it."""
    after, blows = declare(attacker, attack, rules)
    if attacker.status.owes_attack:
        play.note(PaysForBlock(attacker.name))
    if after.status.used != attacker.status.used:
        way = way_for(attacker, attack)
        play.note(
            Spends(after.name, way.name, uses_left(after.status.used, way.name, way.uses) or 0)
        )
    return after, blows


def resolve(
    defender: Fighter,
    blow: Blow,
    rules: Rules,
    play: Play,
    number: int = 1,
    routine: int = 1,
    guards: tuple[Fighter, ...] = (),
) -> Swung:
    """Play one attack through."""
    exchange = confront(defender, blow, rules)
    play.note(Begins(exchange, number, routine))
    if guards and (lender := lender_among(guards, blow, rules)):
        contact, hurt, effect, guards = astuple(meet_guarded(defender, exchange, lender, play))
    else:
        contact = roll_contact(exchange, play)
        hurt = roll_hurt(exchange, contact, play)
        effect = effect_of(exchange, contact, hurt)
    struck = suffer(defender, effect, play)
    splintered = struck.status.injury < defender.status.injury + hurt.damage
    swung = Swung(exchange, contact, hurt, splintered, struck, guards)
    play.note(Ends(swung))
    return swung


def strike(
    attacker: Fighter,
    defender: Fighter,
    attack: Attack,
    rules: Rules,
    play: Play,
    only: Sequence[int] | None = None,
    guards: tuple[Fighter, ...] = (),
) -> Strike:
    """Resolve the attacker's routine, or `only` these of its attacks, counted from 0."""
    start, struck, swings = len(play.story), defender, []
    after, blows = take_up(attacker, attack, rules, play)
    for index in range(len(blows)) if only is None else only:
        swings.append(resolve(struck, blows[index], rules, play, index + 1, len(blows), guards))
        struck, guards = swings[-1].defender, swings[-1].guards
    for left_out in left_out_of_attack(attacker, defender, way_for(attacker, attack).name):
        play.note(left_out)
    injury, paid = struck.status.injury - defender.status.injury, attacker.status.owes_attack
    return Strike(tuple(swings), injury, after, struck, paid, tuple(play.story[start:]), guards)
