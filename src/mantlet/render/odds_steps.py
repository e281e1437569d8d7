"""The steps that explain an attack's odds: each number to roll against, with its reasons."""

from collections.abc import Callable

from mantlet.api.odds import GurpsOdds, OsrOdds
from mantlet.engine.ledger import total
from mantlet.engine.steps import Step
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
    return [
        Step(gurps.declaration(exchange)),
        Step(f"{each} needs {exchange.skill} or under.", gurps.why(exchange.lines)),
        *(_dr_met(result) if exchange.rules.edition == 4 else ()),
    ]


def _dr_met(result: GurpsOdds) -> list[Step]:
    """The DR at the place aimed at, where it takes some working out."""
    exchange, impact = result.exchange, result.exchange.blow.impact
    if impact is None or (part := exchange.aimed_at) == "random":
        return []
    how = wounding(exchange.target, part, impact)
    text = f"It meets DR {total(how.dr_lines)} at the {gurps.part_name(part)}."
    return [Step(text, reasons)] if (reasons := gurps.why_dr(how)) else []


def defense_steps(result: GurpsOdds, name_of: Callable[[Defense], str] = str) -> list[Step]:
    """Each GURPS defense's target number, under its id or the name that `name_of` gives."""
    return [
        Step(f"{name_of(offer.defense)} {offer.target}", gurps.why(offer.lines))
        for offer in result.exchange.offers
        if offer.lines
    ]


def osr_steps(result: OsrOdds) -> list[Step]:
    """An old-school routine. What its attacks share is given once."""
    exchanges = [swing.exchange for swing in result.swings]
    steps = [Step(osr.declaration(each)) for each in exchanges[:1]]
    return steps + list(dict.fromkeys(step for each in exchanges for step in _set_up(each)))


def _set_up(exchange: Exchange) -> list[Step]:
    """The numbers that one old-school attack is rolled against."""
    defender, rules = exchange.defender, exchange.rules
    steps, danger = osr.why_idle(exchange) + osr.why_no_roll(exchange), exchange.blow.save_as
    if exchange.rolls_to_hit:
        lines = exchange.attack_lines
        steps.append(Step(f"The attack is at {total(lines):+}.", osr.why(lines, rules)))
        steps.append(Step(f"{defender}'s AC is {osr.shown_ac(exchange)}.", osr.why_ac(exchange)))
    if exchange.blow.strength:
        steps.append(Step(f"Damage is {osr.damage_name(exchange.blow)}."))
    steps += [
        Step(f"{_stop_roll(stop)} ({osr.stop_name(stop, rules)}).") for stop in exchange.stops
    ]
    if exchange.block:
        steps.append(
            Step(f"{defender} gives up an attack to block the first hit that it could stop.")
        )
    if exchange.save_target is not None:
        saves = f"{defender} saves against {osr.save_name(danger)} on {exchange.save_target}."
        steps.append(Step(saves, osr.why_save(exchange)))
    elif exchange.blow.kind == "magic" and exchange.blow.attack.save != "none":
        steps.append(
            Step(f"{defender} has no save against {osr.save_name(danger)}, so none is rolled.")
        )
    steps += [
        Step(f"Against the damage, the shield has {osr.reduction_name(each)}.")
        for each in exchange.reductions
    ]
    return steps + [Step(f"{note}.") for note in osr.frailty_notes(exchange.frailty)]


def _stop_roll(stop: StopRoll) -> str:
    breaks = f", and the shield breaks on {osr.faces(stop.breaks)}" if stop.breaks else ""
    if stop.is_save:
        return f"A save of {osr.faces(stop.stops)} then stops it{breaks}"
    return f"A d{stop.die} must then beat {stop.at_or_under}{breaks}"
