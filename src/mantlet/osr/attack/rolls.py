"""One attack's dice: to hit, the shield's rolls, the save and the damage."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mantlet.engine.dice import Dice
from mantlet.engine.dice.sources import Grader
from mantlet.engine.ledger import total
from mantlet.engine.play import Choice, Play
from mantlet.osr.attack.exchange import BARRIER, ActiveBlock, Exchange, Reduction, StopRoll
from mantlet.osr.games import D20, GAMES, BaseGame, System
from mantlet.osr.grades import among
from mantlet.osr.model import YesOrNo

SECOND_DIE = "the second die"


class Contact(Struct, frozen=True):
    """How an attack fared before damage. `ac` holds any rolled bonus; `stop_rolls` run in order.

    `by_barrier` says that a barrier or a guard kept it from the shield, and `breaks` that it
    destroyed it.
    """

    result: Literal["miss", "stopped", "blocked", "through"]
    die: int | None = None
    ac: int = 0
    ac_rolls: tuple[int, ...] = ()
    stop_rolls: tuple[int, ...] = ()
    block_roll: int | None = None
    by_barrier: bool = False
    breaks: bool = False


class Hurt(Struct, frozen=True):
    """The damage that got through. `rolled` is what the dice gave, before any save.

    `shielded` is what the shield kept off. Its dice may have made it `shrink` or `break`. `both`
    is the attacker's own damage and their second die, if they have one.
    """

    damage: int = 0
    rolled: int = 0
    doubled: bool = False
    save_roll: int | None = None
    saved: bool = False
    shielded: int = 0
    shrinks: bool = False
    breaks: bool = False
    both: tuple[int, int] | None = None


class Reduced(Struct, frozen=True):
    """The shield's dice came to this `amount`, and took the damage from `before` to `after`."""

    reduction: Reduction
    amount: int
    before: int
    after: int


class AttackRoll(Struct, frozen=True):
    """The d20, and the AC that it met."""

    die: int
    hits: bool
    ac: int
    ac_rolls: tuple[int, ...]


class StopRolled(Struct, frozen=True):
    """A roll to cancel a hit."""

    stop: StopRoll
    roll: int
    stopped: bool


class BlockRolled(Struct, frozen=True):
    """An active block, which needed one of the faces in `needed`."""

    needed: range
    roll: int


class SaveRolled(Struct, frozen=True):
    """A saving throw."""

    roll: int
    saved: bool


class BlockChoice(Choice[YesOrNo], frozen=True):
    """Whether to give up an attack to block a hit. It takes one of the faces in `needed`."""

    exchange: Exchange
    die: int
    needed: range


@cache
def _hit_or_miss(system: System, bonus: int, ac: int) -> Grader:
    return lambda die: (GAMES[system].hits(die, bonus, ac), die == 20)


def roll_contact(exchange: Exchange, play: Play) -> Contact:
    """Roll to hit, and then for whatever may stop the hit."""
    contact = roll_to_hit(exchange, play)
    return contact if contact.result == "miss" else try_to_stop(exchange, contact, play)


def roll_to_hit(exchange: Exchange, play: Play) -> Contact:
    """A miss, or a hit that nothing has yet tried to stop."""
    if not exchange.rolls_to_hit:
        return Contact("through")
    attack = _roll_attack(exchange, play)
    play.note(attack)
    return Contact("through" if attack.hits else "miss", attack.die, attack.ac, attack.ac_rolls)


def try_to_stop(exchange: Exchange, contact: Contact, play: Play) -> Contact:
    """Roll for whatever may stop a hit."""
    die = contact.die
    for stop in exchange.stops:
        if die == 20 and stop.rule != BARRIER and not exchange.rules.rulings.block_natural_20:
            break
        roll = _roll_to_stop(stop, exchange, play)
        contact = replace(
            contact,
            stop_rolls=(*contact.stop_rolls, roll),
            breaks=contact.breaks or roll in stop.breaks,
        )
        if roll in stop.stops:
            return replace(contact, result="stopped", by_barrier=stop.rule == BARRIER)
    if die is not None and not contact.breaks and (block := _try_block(exchange, die, play)):
        result = "blocked" if block.roll in block.needed else "through"
        return replace(contact, result=result, block_roll=block.roll)
    return contact


def _roll_to_stop(stop: StopRoll, exchange: Exchange, play: Play) -> int:
    roll = play.roll(
        "save" if stop.is_save else "shield",
        Dice.of(1, stop.die),
        exchange.blow.by if stop.attacker_rolls else exchange.defender,
        among(stop.stops, stop.breaks),
        stop.stops.start if stop.high else stop.at_or_under,
        stop.rule,
    )
    play.note(StopRolled(stop, roll, roll in stop.stops))
    return roll


def _roll_attack(exchange: Exchange, play: Play) -> AttackRoll:
    rules = exchange.rules
    ac_rolls = tuple(
        extra.value(play.roll("shield", extra, exchange.defender, of=rule))
        for rule, extra in exchange.ac_dice
    )
    ac, bonus = total(exchange.ac_lines) + sum(ac_rolls), total(exchange.attack_lines)
    grade = None if exchange.block else _hit_or_miss(rules.system, bonus, ac)
    die = play.roll("attack", D20, exchange.blow.by, grade, rules.base.needs(bonus, ac))
    return AttackRoll(die, rules.base.hits(die, bonus, ac), ac, ac_rolls)


def blocks_on(block: ActiveBlock, die: int, game: BaseGame) -> range:
    """The faces on which a block stops this attack die: a hit on the block's AC, and lower."""
    return range(game.needs(block.bonus, block.ac), die)


def _try_block(exchange: Exchange, die: int, play: Play) -> BlockRolled | None:
    block, who = exchange.block_on_offer, exchange.defender
    if block is None or not (needed := blocks_on(block, die, exchange.rules.base)):
        return None
    usual: YesOrNo = "yes" if block.usual else "no"
    if play.choose(BlockChoice(who, usual, exchange, die, needed)) == "no":
        return None
    roll = play.roll("shield", D20, who, among(needed), needed.start, block.rule)
    rolled = BlockRolled(needed, roll)
    play.note(rolled)
    return rolled


def roll_hurt(exchange: Exchange, contact: Contact, play: Play) -> Hurt:
    """Roll the damage, if it matters: to the bearer, or to a shield that it may break."""
    if exchange.harmless or exchange.blow.is_touch:
        return Hurt()
    if contact.result == "through":
        hurt = _roll_damage(exchange, contact, exchange.save_target, play)
        for reduction in exchange.reductions:
            hurt = _reduce(hurt, reduction, exchange.defender, play) if hurt.damage else hurt
        return hurt
    if contact.result == "miss" or contact.by_barrier or not exchange.frailty.needs_damage_roll:
        return Hurt()
    hurt = _roll_damage(exchange, contact, None, play)
    return replace(hurt, damage=0, shielded=hurt.damage)


def _roll_damage(exchange: Exchange, contact: Contact, target: int | None, play: Play) -> Hurt:
    blow, game = exchange.blow, exchange.rules.base
    save_roll, saved = None, False
    if target is not None:
        grade = among(game.saving_faces(target))
        save_roll = play.roll("save", D20, exchange.defender, grade, target)
        saved = game.saves(save_roll, target)
        play.note(SaveRolled(save_roll, saved))
    if saved and blow.attack.save == "negates":
        return Hurt(save_roll=save_roll, saved=True)
    doubled = contact.die == 20 and game.natural_20_doubles
    faces = play.roll("damage", blow.damage, blow.by)
    own, both = blow.damage.value(2 * faces if doubled else faces), None
    if second := blow.second_die:
        both = own, second.value(play.roll("damage", second, blow.by, of=SECOND_DIE))
    rolled = max(1, (max(both) if both else own) + total(blow.damage_lines))
    if blow.attack.backstab:
        rolled *= 2
    hurt = Hurt(rolled // 2 if saved else rolled, rolled, doubled, save_roll, saved, both=both)
    play.note(hurt)
    return hurt


def _reduce(hurt: Hurt, reduction: Reduction, who: str, play: Play) -> Hurt:
    dice = reduction.dice
    faces = play.roll("shield", dice, who, of=reduction.rule) if dice.pools else 0
    amount = max(0, dice.value(faces))
    if reduction.whole:
        left = 0 if amount > hurt.damage else hurt.damage
    else:
        left = max(0, hurt.damage - amount)
    play.note(Reduced(reduction, amount, hurt.damage, left))
    return replace(
        hurt,
        damage=left,
        shielded=hurt.shielded + hurt.damage - left,
        shrinks=hurt.shrinks or (reduction.shrinks and left > 0),
        breaks=hurt.breaks or 0 < faces <= reduction.breaks_on,
    )
