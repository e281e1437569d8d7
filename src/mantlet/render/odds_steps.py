"""The steps that explain an attack's odds: each number to roll against, with its reasons."""

from collections.abc import Iterator

from mantlet.api.odds import GurpsOdds, OsrOdds
from mantlet.engine.ledger import total
from mantlet.engine.steps import Step, told
from mantlet.gurps.attack.resolve import wielding
from mantlet.gurps.attack.to_hit import Exchange as GurpsExchange
from mantlet.gurps.attack.wounds import wounding
from mantlet.gurps.conditions import STOCK as GURPS_STOCK
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.effects import rider_line
from mantlet.narration.gurps import names as gurps
from mantlet.narration.osr import names as osr
from mantlet.narration.osr.powers import save_reasons, saves_on
from mantlet.narration.words import with_bonuses
from mantlet.osr.attack.exchange import Exchange, StopRoll
from mantlet.osr.attack.odds import SwingOdds
from mantlet.osr.conditions import STOCK as OSR_STOCK
from mantlet.scenario import GurpsScenario


def attack_steps(scenario: GurpsScenario, result: GurpsOdds) -> list[Step]:
    """A GURPS attack, its target number and the DR that it meets."""
    exchange = result.exchange
    attacks = attacks_allowed(wielding(scenario.attacker, exchange.blow), scenario.attack)
    each = f"Each of {attacks} attacks" if attacks > 1 else "The attack"
    needs = f"{each} needs {exchange.skill} or under."
    return [
        told("attack", gurps.declaration(exchange), exchange.blow.by, exchange.defender),
        *gurps.why_in_front(exchange),
        told("attack-roll", needs, exchange.blow.by, reasons=gurps.why(exchange.lines)),
        *_besides(exchange),
        *guard_steps(scenario, result),
        *(_dr_met(result) if exchange.rules.edition == 4 else ()),
    ]


def _besides(exchange: GurpsExchange) -> Iterator[Step]:
    """The other rolls that the odds count, and what was added to the damage."""
    blow, who = exchange.blow, exchange.defender
    if blow.ready_roll:
        text = (
            f"Readying the bow first needs {total(blow.ready_roll)} or under, or there is no shot."
        )
        yield told("check", text, blow.by, reasons=gurps.why(blow.ready_roll))
    if blow.feint_skill is not None:
        text = (
            f"A Feint at {blow.feint_skill} against {exchange.feint_resistance} comes first. "
            "The odds count it, and the targets below are before it."
        )
        yield told("check", text, blow.by, who)
    if blow.damage_lines:
        damage = with_bonuses(blow.damage, gurps.why(blow.damage_lines))
        yield told("damage", f"Damage is {damage}.", blow.by)
    for offer in exchange.offers:
        if offer.acrobatics:
            text = (
                f"{who} first rolls Acrobatics at {total(offer.acrobatics)}, for +2 or -2 to Dodge."
            )
            yield told("check", text, who, reasons=gurps.why(offer.acrobatics))
    if rider := exchange.rider:
        text = _carries(rider_line(rider.effect, GURPS_STOCK))
        if rider.immune:
            text += f" {who} is immune."
        elif rider.lines:
            text += f" {who} resists on {total(rider.lines)}."
        yield told("check", text, who, reasons=gurps.why(rider.lines))


def _dr_met(result: GurpsOdds) -> list[Step]:
    """The DR at the location aimed at, if it has reasons to show."""
    exchange, impact = result.exchange, result.exchange.blow.impact
    if impact is None or (part := exchange.aimed_at) == "random":
        return []
    how = wounding(exchange.target, part, impact)
    text = f"It meets DR {total(how.dr_lines)} at the {gurps.part_name(part)}."
    reasons = gurps.why_dr(how)
    return [told("injury", text, exchange.defender, reasons=reasons)] if reasons else []


def guard_steps(scenario: GurpsScenario, result: GurpsOdds) -> Iterator[Step]:
    """What the defender's guards do first. The odds count it."""
    exchange, ally = result.exchange, result.exchange.defender
    if scenario.guards and not exchange.guards:
        names = [each.name for each in scenario.guards]
        yield told("defense", "A guard can meet only a blow at the body, from the front.", *names)
    for guard in exchange.guards:
        if (offer := guard.tries) is None:
            yield told(
                "defense", f"{guard.name} lets it by{gurps.why_no_block(guard)}.", guard.name
            )
            continue
        text = f"{guard.name} first tries a {offer.rule.name} for {ally}, at {offer.target}."
        text += f" The odds count it. It uses up {gurps.uses_up(offer, guard.exchange)}."
        yield told("defense", text, guard.name, reasons=gurps.why(offer.lines))
        return


def defense_steps(result: GurpsOdds, by_name: bool = False) -> list[Step]:
    """Each GURPS defense's target number, under its id or its name."""
    who = result.exchange.defender
    return [
        told(
            "defense",
            f"{offer.rule.name if by_name else offer.defense} {offer.target}",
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
        dict.fromkeys(
            step
            for each in result.swings
            for step in (*_numbers_to_roll(each.exchange), *_lent(each))
        )
    )


def _lent(swing: SwingOdds) -> Iterator[Step]:
    """What a guard's shield can do about one attack."""
    if lender := swing.lender:
        own, who = lender.exchange, lender.guard.name
        for stop in own.stops:
            text = f"{who} steps in first. {_stop_roll(stop)} ({osr.stop_name(stop, own.rules)})."
            yield told("defense", text, who)
        if own.sacrifice:
            yield told("defense", f"{who} may cancel a hit on {swing.exchange.defender}.", who)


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
    if blow.strength or blow.damage_lines or blow.attack.backstab or blow.second_die:
        yield told("damage", f"Damage is {osr.damage_name(blow, rules)}.", blow.by)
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
    if rider := exchange.rider:
        save, text = rider.save, _carries(rider_line(rider.effect, OSR_STOCK))
        if rider.immune:
            text += f" {defender} is immune."
        elif save:
            text += f" {saves_on(save)}"
        yield told("check", text, defender, reasons=save_reasons(save) if save else ())


def _carries(rider: str) -> str:
    return f"A hit that gets through carries {rider}."


def _stop_roll(stop: StopRoll) -> str:
    breaks = f", and the shield breaks on {osr.faces(stop.breaks)}" if stop.breaks else ""
    if stop.is_save:
        return f"A save of {osr.faces(stop.stops)} then stops it{breaks}"
    return f"A d{stop.die} must then beat {stop.at_or_under}{breaks}"
