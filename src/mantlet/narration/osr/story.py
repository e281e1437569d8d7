"""Old-school events as sentences."""

from collections.abc import Iterator

from mantlet.engine.choices import ChoiceRequest
from mantlet.engine.dice.sources import RollName
from mantlet.engine.ledger import total
from mantlet.engine.play import Choice, Id
from mantlet.engine.steps import Step
from mantlet.narration.osr import requests
from mantlet.narration.osr.names import (
    damage_name,
    declaration,
    entries,
    faces,
    save_name,
    stop_name,
    why,
    why_ac,
    why_idle,
    why_no_roll,
    why_save,
)
from mantlet.narration.words import listed, rulings_step
from mantlet.osr.attack.effect import Splintered, SurvivalRolled, Worn
from mantlet.osr.attack.exchange import Exchange
from mantlet.osr.attack.resolve import Begins, Ends, PaysForBlock
from mantlet.osr.attack.rolls import AttackRoll, BlockRolled, Hurt, Reduced, SaveRolled, StopRolled


class OsrNarrator:
    """See `Narrator`. `rulings` gathers those that bear on the routine being told."""

    def __init__(self) -> None:
        self.attack: Begins | None = None
        self.rulings: list[str] = []

    def purpose(self, name: RollName, by: str, of: str) -> str:
        assert self.attack is not None
        return requests.purpose(name, by, of, self.attack)

    def request(self, choice: Choice[Id]) -> ChoiceRequest:
        return requests.request(choice)

    def tell(self, event: object) -> Iterator[Step]:
        match event:
            case PaysForBlock():
                yield Step(f"{event.who} gives up an attack, owed for a block.")
            case Begins():
                yield from self._begin(event)
            case Splintered():
                yield Step(f"{event.who} lets the shield splinter, and takes none of it.")
            case SurvivalRolled(roll, survives_on):
                fate = "it holds after all" if roll <= survives_on else "it is destroyed"
                yield Step(
                    f"The shield's d6 shows {roll}, and needs {survives_on} or under: {fate}."
                )
            case Worn():
                yield _worn(event)
            case Ends() if self.attack:
                yield from self._end(event, self.attack)
            case AttackRoll() if self.attack:
                yield from _attack_roll(event, self.attack)
            case _ if self.attack:
                yield from _after_the_hit(event, self.attack.exchange)

    def _begin(self, attack: Begins) -> Iterator[Step]:
        exchange, before, self.attack = attack.exchange, self.attack, attack
        if attack.number == 1 or before is None or before.exchange.defender != exchange.defender:
            yield Step(declaration(exchange))
        yield from why_idle(exchange)
        yield from why_no_roll(exchange)
        self.rulings += exchange.rulings

    def _end(self, end: Ends, attack: Begins) -> Iterator[Step]:
        swung = end.swung
        if swung.contact.result in ("stopped", "blocked"):
            stopped_too = swung.exchange.rules.rulings.block_stops_riders
            riders = "are stopped too" if stopped_too else "still apply"
            yield Step(f"Poison and the like {riders}.", aside=True)
            self.rulings.append("block-stops-riders")
        if swung.defender.hp_left <= 0 < end.hp_before:
            yield Step(f"{swung.defender.name} is out of the fight.")
        if attack.number == attack.routine:
            yield from rulings_step(self.rulings)
            self.rulings = []


def _worn(worn: Worn) -> Step:
    wear, status = worn.wear, worn.status
    if status.shield_lost:
        why_lost = "breaks on that roll" if wear.breaks else "has taken all that it can, and breaks"
        return Step(f"{worn.who}'s shield {why_lost}.")
    hp_left = wear.frailty.hp - status.shield_damage
    states = {
        f"loses {wear.damage} hp, and has {hp_left} left": wear.damage,
        f"can take {wear.frailty.hits - status.shield_hits} more": wear.hits,
        "rolls a smaller die from now on": wear.shrinks,
    }
    return Step(f"{worn.who}'s shield {listed(text for text, so in states.items() if so)}.")


def _attack_roll(roll: AttackRoll, attack: Begins) -> Iterator[Step]:
    exchange, rules = attack.exchange, attack.exchange.rules
    rolled = "".join(
        f", with {added} from the shield's {dice}"
        for (_, dice), added in zip(exchange.ac_dice, roll.ac_rolls, strict=True)
    )
    ac = f"{exchange.defender}'s AC is {rules.shown_ac(roll.ac)}{rolled}."
    yield Step(ac, why_ac(exchange), aside=not rolled)
    which = f"Attack {attack.number}" if attack.routine > 1 else "The attack"
    natural = "a natural " if rules.base.natural_attacks and roll.die in (1, 20) else ""
    bonus = total(exchange.attack_lines)
    needs = rules.base.needs(bonus, roll.ac)
    yield Step(
        f"{which} rolls {natural}{roll.die} at {bonus:+}, and "
        f"{f'needs {needs}' if needs <= 20 else 'cannot hit'}: "
        f"{'a hit' if roll.hits else 'a miss'}.",
        why(exchange.attack_lines, rules),
    )


def _after_the_hit(event: object, exchange: Exchange) -> Iterator[Step]:
    who, rules = exchange.defender, exchange.rules
    match event:
        case StopRolled(stop, roll, stopped) if stop.is_save:
            yield Step(
                f"{who}'s save to block rolls {roll}, and needs {faces(stop.stops)} "
                f"({stop_name(stop, rules)}): {'stopped' if stopped else 'it gets past'}."
            )
        case Reduced(reduction, amount, before, after):
            label, dice = entries(rules)[reduction.rule].label, reduction.dice
            rolled = f"{amount} ({dice}; {label})" if dice.pools else f"{amount} ({label})"
            if reduction.whole:
                result = "it gets past" if after else "all of it is stopped"
                yield Step(f"The shield's {rolled} must beat the damage of {before}: {result}.")
            else:
                yield Step(f"The shield takes off {rolled}, which leaves {after}.")
        case StopRolled(stop, roll, stopped):
            yield Step(
                f"The d{stop.die} shows {roll}, and must beat {stop.at_or_under} "
                f"({stop_name(stop, rules)}): {'stopped' if stopped else 'it gets past'}."
            )
        case BlockRolled(needed, roll):
            yield Step(
                f"{who} gives up an attack to block, and rolls {roll}, needing {needed.start} or "
                f"more and under the attacker's {needed.stop}: "
                f"{'blocked' if roll in needed else 'it gets past'}."
            )
        case SaveRolled(roll, saved):
            direction = "or under" if rules.base.saves_roll_under else "or more"
            yield Step(
                f"{who}'s save against {save_name(exchange.blow.save_as)} rolls {roll}, "
                f"and needs {exchange.save_target} {direction}: "
                f"{'saved' if saved else 'failed'}.",
                why_save(exchange),
            )
        case Hurt():
            doubled = ", with the die doubled by the 20" if event.doubled else ""
            halved = f", halved to {event.damage}" if event.saved else ""
            yield Step(f"Damage is {event.rolled} ({damage_name(exchange.blow)}{doubled}){halved}.")
