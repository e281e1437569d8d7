"""The steps that explain an attack's odds: each number to roll against, with its reasons."""

from collections.abc import Callable, Iterator

from mantlet.api.odds import GurpsOdds, OsrOdds
from mantlet.engine.ledger import total
from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.resolve import wielding
from mantlet.gurps.attack.wounds import wounding
from mantlet.gurps.model import Defense
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.gurps import names as gurps
from mantlet.narration.osr import names as osr
from mantlet.osr.attack.exchange import Exchange, StopRoll
from mantlet.scenario import GurpsScenario


def attack_steps(scenario: GurpsScenario, result: GurpsOdds) -> list[Step]:
    """A GURPS attack, its target number and the DR that it meets."""
    exchange = result.exchange
    attacks = attacks_allowed(wielding(scenario.attacker, exchange.blow), scenario.attack)
    each = f"Each of {attacks} attacks" if attacks > 1 else "The attack"
    needs = f"{each} needs {exchange.skill} or under."
    return [
        told("attack", gurps.declaration(exchange), exchange.blow.by, exchange.defender),
        told("attack-roll", needs, exchange.blow.by, reasons=gurps.why(exchange.lines)),
        *(_dr_met(result) if exchange.rules.edition == 4 else ()),
    ]


def _dr_met(result: GurpsOdds) -> list[Step]:
    """The DR at the location aimed at, if it has reasons to show."""
    exchange, impact = result.exchange, result.exchange.blow.impact
    if impact is None or (part := exchange.aimed_at) == "random":
        return []
    how = wounding(exchange.target, part, impact)
    text = f"It meets DR {total(how.dr_lines)} at the {gurps.part_name(part)}."
    reasons = gurps.why_dr(how)
    return [told("injury", text, exchange.defender, reasons=reasons)] if reasons else []


def defense_steps(result: GurpsOdds, name_of: Callable[[Defense], str] = str) -> list[Step]:
    """Each GURPS defense's target number, under its id or the name that `name_of` gives."""
    who = result.exchange.defender
    return [
        told(
            "defense",
            f"{name_of(offer.defense)} {offer.target}",
            who,
            reasons=gurps.why(offer.lines),
        )
        for offer in result.exchange.offers
        if offer.lines
    ]


def osr_steps(result: OsrOdds) -> list[Step]:
    """An old-school routine. What its attacks share is given once."""
    exchanges = [swing.exchange for swing in result.swings]
    steps = [
        told("attack", osr.declaration(each), each.blow.by, each.defender) for each in exchanges[:1]
    ]
    return steps + list(
        dict.fromkeys(step for each in exchanges for step in _numbers_to_roll(each))
    )


def _numbers_to_roll(exchange: Exchange) -> Iterator[Step]:
    """The numbers that one old-school attack is rolled against."""
    blow, defender, rules = exchange.blow, exchange.defender, exchange.rules
    yield from osr.why_idle(exchange) + osr.why_no_roll(exchange)
    if exchange.rolls_to_hit:
        lines = exchange.attack_lines
        bonus = f"The attack is at {total(lines):+}."
        yield told("attack-roll", bonus, blow.by, reasons=osr.why(lines, rules))
        ac = f"{defender}'s AC is {osr.shown_ac(exchange)}."
        yield told("armor-class", ac, defender, reasons=osr.why_ac(exchange))
    if blow.strength:
        yield told("damage", f"Damage is {osr.damage_name(blow)}.", blow.by)
    for stop in exchange.stops:
        yield told("defense", f"{_stop_roll(stop)} ({osr.stop_name(stop, rules)}).", defender)
    if exchange.block:
        blocks = f"{defender} gives up an attack to block the first hit that it could stop."
        yield told("defense", blocks, defender)
    if exchange.save_target is not None:
        saves = f"{defender} saves against {osr.save_name(blow.save_as)} on {exchange.save_target}."
        yield told("check", saves, defender, reasons=osr.why_save(exchange))
    elif blow.kind == "magic" and blow.attack.save != "none":
        lacks = f"{defender} has no save against {osr.save_name(blow.save_as)}, so none is rolled."
        yield told("check", lacks, defender)
    for each in exchange.reductions:
        reduces = f"Against the damage, the shield has {osr.reduction_name(each)}."
        yield told("defense", reduces, defender)
    for note in osr.frailty_notes(exchange.frailty):
        yield told("wear", f"{note}.", defender)


def _stop_roll(stop: StopRoll) -> str:
    breaks = f", and the shield breaks on {osr.faces(stop.breaks)}" if stop.breaks else ""
    if stop.is_save:
        return f"A save of {osr.faces(stop.stops)} then stops it{breaks}"
    return f"A d{stop.die} must then beat {stop.at_or_under}{breaks}"
