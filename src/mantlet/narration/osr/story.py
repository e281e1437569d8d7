"""Old-school events as sentences."""

from collections.abc import Iterator

from msgspec.structs import replace

from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice.sources import RollName
from mantlet.engine.ledger import total
from mantlet.engine.play import Choice, Id
from mantlet.engine.steps import Step, told
from mantlet.narration.osr import requests
from mantlet.narration.osr.names import (
    damage_name,
    declaration,
    entries,
    faces,
    save_name,
    save_outwardly,
    stop_name,
    why,
    why_ac,
    why_idle,
    why_no_roll,
    why_save,
)
from mantlet.narration.osr.powers import tell_roll
from mantlet.narration.register import rulings_step
from mantlet.narration.words import listed
from mantlet.osr.attack.effect import Splintered, SurvivalRolled, Worn
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.lending import Lends
from mantlet.osr.attack.resolve import Begins, Ends, PaysForBlock
from mantlet.osr.attack.rolls import AttackRoll, BlockRolled, Hurt, Reduced, SaveRolled, StopRolled


class OsrNarrator:
    """The `Narrator` for old-school games. `rulings` collects those of the current routine.

    While a guard rolls for an ally, the attack is `lent`: set against the guard's shield.
    """

    def __init__(self) -> None:
        self.attack: Begins | None = None
        self.lent: Begins | None = None
        self.rulings: list[str] = []

    def purpose(self, name: RollName, by: str, of: str) -> str:
        return requests.purpose(name, by, of, self.lent or self.attack)

    def request(self, choice: Choice[Id]) -> ChoiceRequest:
        return requests.request(choice)

    def tell(self, event: object) -> Iterator[Step]:
        yield from tell_roll(event)
        match event:
            case PaysForBlock():
                yield told("turn", f"{event.who} gives up an attack, owed for a block.", event.who)
            case Begins():
                yield from self._begin(event)
            case Splintered():
                yield told("contact", _splintered(event), *dict.fromkeys((event.who, event.whom)))
            case Lends(own) if self.attack:
                self.lent = replace(self.attack, exchange=own) if own else None
                ally = self.attack.exchange.defender
                if own:
                    text = f"{own.defender} puts their shield in the way for {ally}."
                    yield told("contact", text, own.defender, ally)
            case SurvivalRolled(who, roll, survives_on, is_last):
                fate = "it is destroyed" if is_last else "that counts against it"
                fate = "it holds after all" if roll <= survives_on else fate
                text = f"The shield's d6 shows {roll}, and needs {survives_on} or under: {fate}."
                yield told("wear", text, who)
            case Worn():
                breaks = f"{event.who}'s shield breaks." if event.status.shield_lost else ""
                yield told("wear", _worn(event), event.who, outward=breaks)
            case Ends() if self.attack:
                yield from self._end(event, self.attack)
            case AttackRoll() if self.attack:
                yield from _attack_roll(event, self.attack)
            case _ if self.attack:
                yield from _after_the_hit(event, (self.lent or self.attack).exchange)

    def _begin(self, attack: Begins) -> Iterator[Step]:
        exchange, before, self.attack = attack.exchange, self.attack, attack
        if attack.number == 1 or before is None or before.exchange.defender != exchange.defender:
            yield told("attack", declaration(exchange), exchange.blow.by, exchange.defender)
        yield from why_idle(exchange)
        yield from why_no_roll(exchange)
        self.rulings += exchange.rulings

    def _end(self, end: Ends, attack: Begins) -> Iterator[Step]:
        swung = end.swung
        who, rulings = swung.defender.name, swung.exchange.rules.rulings
        if swung.contact.result in ("stopped", "blocked"):
            riders = "are stopped too" if rulings.block_stops_riders else "still apply"
            text = f"Poison and the like {riders}."
            if (rider := swung.exchange.rider) and rulings.block_stops_riders:
                text = f"Its {rider.effect.name} is stopped too."
            yield told("reminder", text, who, aside=True)
            self.rulings.append("block-stops-riders")
        if attack.number == attack.routine:
            yield from rulings_step(self.rulings, rulings)
            self.rulings = []


def _splintered(event: Splintered) -> str:
    does = "takes the hit on the shield" if event.more is None else "lets the shield splinter"
    spared = "takes" if event.who == event.whom else f"{event.whom} takes"
    more = f" The shield can take {event.more} more." if event.more else ""
    return f"{event.who} {does}, and {spared} none of it.{more}"


def _worn(worn: Worn) -> str:
    wear, status = worn.wear, worn.status
    if status.shield_lost:
        why_lost = "breaks on that roll" if wear.breaks else "has taken all that it can, and breaks"
        return f"{worn.who}'s shield {why_lost}."
    hp_left = wear.frailty.hp - status.shield_damage
    states = {
        f"loses {wear.damage} hp, and has {hp_left} left": wear.damage,
        f"can take {wear.frailty.hits - status.shield_hits} more": wear.hits,
        "rolls a smaller die from now on": wear.shrinks,
    }
    return f"{worn.who}'s shield {listed(text for text, so in states.items() if so)}."


def _attack_roll(roll: AttackRoll, attack: Begins) -> Iterator[Step]:
    exchange, rules = attack.exchange, attack.exchange.rules
    rolled = "".join(
        f", with {added} from the shield's {dice}"
        for (_, dice), added in zip(exchange.ac_dice, roll.ac_rolls, strict=True)
    )
    ac = f"{exchange.defender}'s AC is {rules.shown_ac(roll.ac)}{rolled}."
    yield told("armor-class", ac, exchange.defender, reasons=why_ac(exchange), aside=not rolled)
    which = f"Attack {attack.number}" if attack.routine > 1 else "The attack"
    natural = "a natural " if rules.base.natural_attacks and roll.die in (1, 20) else ""
    bonus = total(exchange.attack_lines)
    needs, verdict = rules.base.needs(bonus, roll.ac), "a hit" if roll.hits else "a miss"
    yield told(
        "attack-roll",
        f"{which} rolls {natural}{roll.die} at {bonus:+}, and "
        f"{f'needs {needs}' if needs <= 20 else 'cannot hit'}: {verdict}.",
        exchange.blow.by,
        exchange.defender,  # the number needed gives away their AC
        reasons=why(exchange.attack_lines, rules),
        outward=f"{which} rolls {natural}{roll.die}: {verdict}.",
    )


def _after_the_hit(event: object, exchange: Exchange) -> Iterator[Step]:
    who, rules = exchange.defender, exchange.rules
    match event:
        case StopRolled():
            outward = _shield_outwardly(who, event.stopped)
            yield told("defense", _stop_roll(event, exchange), who, outward=outward)
        case Reduced():
            outward = _shield_outwardly(who, not event.after)
            yield told("defense", _reduced(event, exchange), who, outward=outward)
        case BlockRolled(needed, roll):
            text = (
                f"{who} gives up an attack to block, and rolls {roll}, needing {needed.start} or "
                f"more and under the attacker's {needed.stop}: "
                f"{'blocked' if roll in needed else 'it gets past'}."
            )
            yield told("defense", text, who, outward=_shield_outwardly(who, roll in needed))
        case SaveRolled(roll, saved):
            direction = "or under" if rules.base.saves_roll_under else "or more"
            text = (
                f"{who}'s save against {save_name(exchange.blow.save_as)} rolls {roll}, "
                f"and needs {exchange.save_target} {direction}: {'saved' if saved else 'failed'}."
            )
            outward = save_outwardly(who, saved)
            yield told("check", text, who, reasons=why_save(exchange), outward=outward)
        case Hurt():
            doubled = ", with the die doubled by the 20" if event.doubled else ""
            both = ": {} and {}".format(*event.both) if event.both else ""
            halved = f", halved to {event.damage}" if event.saved else ""
            dice = f"{damage_name(exchange.blow, rules)}{doubled}{both}"
            yield told("damage", f"Damage is {event.rolled} ({dice}){halved}.", who)


def _shield_outwardly(who: str, stopped: bool) -> str:
    return f"{who}'s shield stops it." if stopped else f"It gets past {who}'s shield."


def _stop_roll(rolled: StopRolled, exchange: Exchange) -> str:
    stop, roll = rolled.stop, rolled.roll
    verdict = "stopped" if rolled.stopped else "it gets past"
    result = f"({stop_name(stop, exchange.rules)}): {verdict}"
    if stop.is_save:
        needs = faces(stop.stops)
        return f"{exchange.defender}'s save to block rolls {roll}, and needs {needs} {result}."
    return f"The d{stop.die} shows {roll}, and must beat {stop.at_or_under} {result}."


def _reduced(event: Reduced, exchange: Exchange) -> str:
    label, dice = entries(exchange.rules)[event.reduction.rule].label, event.reduction.dice
    rolled = f"{event.amount} ({dice}; {label})" if dice.pools else f"{event.amount} ({label})"
    if event.reduction.whole:
        result = "it gets past" if event.after else "all of it is stopped"
        return f"The shield's {rolled} must beat the damage of {event.before}: {result}."
    return f"The shield takes off {rolled}, which leaves {event.after}."
