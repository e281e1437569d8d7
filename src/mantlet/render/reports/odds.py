"""The odds of one attack."""

from typing import Any

from mantlet.api.odds import odds
from mantlet.engine.ledger import total
from mantlet.engine.steps import Step
from mantlet.gurps.attack.odds import DefenseOdds, Odds
from mantlet.gurps.attack.resolve import wielding
from mantlet.gurps.attack.wounds import wounding
from mantlet.gurps.traits import TRAITS
from mantlet.gurps.turn import attacks_allowed
from mantlet.narration.gurps import names as gurps
from mantlet.narration.osr import names as osr
from mantlet.narration.rounds import not_played
from mantlet.narration.words import rulings_step
from mantlet.osr.attack.exchange import Exchange, StopRoll
from mantlet.osr.attack.odds import Odds as OsrOdds
from mantlet.render.document import (
    Cell,
    Chart,
    Element,
    Grid,
    Report,
    Steps,
    Text,
    notes,
    number,
    percent,
)
from mantlet.render.reports import common
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario


def odds_report(scenario: Scenario) -> Report:
    """The scenario's odds, with the reason for each number."""
    if isinstance(scenario, OsrScenario):
        return _osr(scenario)
    return _gurps(scenario)


def _gurps(scenario: GurpsScenario) -> Report:
    result = odds(scenario)
    exchange, fourth = result.exchange, scenario.rules.edition == 4
    best, data = result.defenses[result.best], gurps_data(result)
    refused: dict[str, list[str]] = {}
    for refusal in exchange.refusals:
        refused.setdefault(refusal.reason, []).append(refusal.defense)
    targets = [
        Step(f"{offer.defense} {offer.target}", gurps.why(offer.lines))
        for offer in exchange.offers
        if offer.lines
    ]
    attacks = attacks_allowed(wielding(scenario.attacker, exchange.blow), scenario.attack)
    each = f"Each of {attacks} attacks" if attacks > 1 else "The attack"
    counted = [
        held for held in scenario.defender.traits if fourth and TRAITS[held.id].changes_wounds
    ]
    other_body = scenario.defender.body and scenario.attack.location == "random"
    verdict = (
        f"Least injury now: {result.best}. It uses up {gurps.uses_up(best.offer, exchange)}."
        if fourth
        else f"Least chance that the blow lands: {result.best}."
    )
    harmless = fourth and not any(one.p_injury for one in result.defenses.values())
    if harmless:
        verdict = f"This blow cannot injure {scenario.defender.name}, whatever the defense."
    blocks: list[Element] = [
        Steps(
            [
                Step(gurps.declaration(exchange)),
                Step(f"{each} needs {exchange.skill} or under.", gurps.why(exchange.lines)),
                *(_dr_met(result) if fourth else ()),
            ]
        ),
        _defense_table(result, fourth),
        Text(verdict, "strong"),
        *notes(
            "",
            [*data["unplayed"], *[gurps.other_body(scenario.defender)] * bool(other_body)],
            "warning",
        ),
        *notes(
            f"Counted for {scenario.defender.name}:",
            (f"{gurps.trait_name(held)}: {TRAITS[held.id].text}" for held in counted),
        ),
        *(_injury_blocks(result) if fourth and not harmless else []),
        Steps(targets),
        *notes("Not on offer:", (f"{', '.join(names)}: {why}." for why, names in refused.items())),
        *common.assumptions(scenario),
        Steps(
            [
                Step(f"{common.rules_line(scenario)} {_criticals(result)}", aside=True),
                *rulings_step(data["rulings"]),
            ]
        ),
    ]
    return Report(scenario.title, blocks, data | {"assumed": scenario.assumed})


def _dr_met(result: Odds) -> list[Step]:
    """The DR at the place aimed at, where it takes some working out."""
    exchange, impact = result.exchange, result.exchange.blow.impact
    if impact is None or (part := exchange.aimed_at) == "random":
        return []
    how = wounding(exchange.target, part, impact)
    text = f"It meets DR {total(how.dr_lines)} at the {gurps.part_name(part)}."
    return [Step(text, reasons)] if (reasons := gurps.why_dr(how)) else []


def _criticals(result: Odds) -> str:
    if "critical-tables" not in result.exchange.rules.on:
        return "These odds leave out results from the critical tables (B556)."
    return (
        "These odds count the critical hit tables. They leave out what comes of a critical miss, "
        f"which is {percent(result.defenses[result.best].p_critical_miss)} likely (B556)."
    )


def gurps_data(result: Odds) -> dict[str, Any]:
    """GURPS odds as JSON gives them."""
    exchange, best = result.exchange, result.defenses[result.best]
    fourth = exchange.rules.edition == 4
    return {
        "system": "gurps" if fourth else "gurps3",
        "attack_skill": exchange.skill,
        "attack_reasons": gurps.why(exchange.lines),
        "best": result.best,
        "p_lands": best.p_lands,
        **({"p_injury": best.p_injury, "mean_injury": best.mean_injury} if fourth else {}),
        "p_critical_miss": best.p_critical_miss,
        "unplayed": list(map(not_played, result.unplayed)),
        "defenses": {name: _defense_data(one, result) for name, one in result.defenses.items()},
        "not_on_offer": {refusal.defense: refusal.reason for refusal in exchange.refusals},
        "rulings": list(dict.fromkeys(gurps.rulings_of(exchange, exchange.offers))),
    }


def _defense_table(result: Odds, fourth: bool) -> Grid:
    every = list(result.defenses.values())
    columns: dict[str, list[Cell]] = {
        "Defense": list(result.defenses),
        "Target": [each.offer.target if each.offer.lines else "" for each in every],
    }
    if not fourth:
        columns["Blow lands"] = [percent(each.p_lands) for each in every]
    else:
        columns["Injured"] = [percent(each.p_injury) for each in every]
        columns["Mean injury"] = [number(each.mean_injury) for each in every]
        columns["Major wound"] = [percent(each.p_major_wound) for each in every]
        optional = {
            "Crippled": [percent(each.p_crippling) for each in every],
            "Shield HP": [number(each.mean_shield_damage) for each in every],
            "Weapon HP": [number(each.mean_weapon_damage) for each in every],
            "Weapon breaks": [percent(each.p_weapon_breaks) for each in every],
        }
        columns |= {name: [*col] for name, col in optional.items() if any(c.value for c in col)}
    return Grid.of_columns(columns, list(result.defenses).index(result.best))


def _injury_blocks(result: Odds) -> list[Element]:
    injuries = {name: each.injury for name, each in result.defenses.items()}
    bands = common.injury_bands(max(max(injury) for injury in injuries.values()))
    chances = {name: common.band_chances(injury, bands) for name, injury in injuries.items()}
    means = [float(each.mean_injury) for each in result.defenses.values()]
    return [
        Grid(
            ["Injury", *map(common.band_name, bands)],
            [[name, *row] for name, row in chances.items()],
            list(injuries).index(result.best),
        ),
        Chart("bars", "Mean injury by defense", list(injuries), {"": means}, percent=False),
    ]


def _defense_data(each: DefenseOdds, result: Odds) -> dict[str, Any]:
    data: dict[str, Any] = {} if each.target is None else {"target": each.target}
    data |= {
        "reasons": gurps.why(each.offer.lines),
        "uses_up": gurps.uses_up(each.offer, result.exchange),
        "p_lands": each.p_lands,
    }
    if result.exchange.rules.edition == 3:
        return data
    return data | {
        "p_injury": each.p_injury,
        "mean_injury": each.mean_injury,
        "p_major_wound": each.p_major_wound,
        "p_crippling": each.p_crippling,
        "mean_shield_damage": each.mean_shield_damage,
        "mean_weapon_damage": each.mean_weapon_damage,
        "p_weapon_breaks": each.p_weapon_breaks,
        "p_critical_miss": each.p_critical_miss,
        "injury": common.by_amount(each.injury),
    }


def _osr(scenario: OsrScenario) -> Report:
    result, defender = odds(scenario), scenario.defender
    bands = common.injury_bands(max(result.injury))
    chances = common.band_chances(result.injury, bands)
    data = osr_data(result)
    average = " on average" if defender.hp.pools else ""
    verdict = (
        f"{defender.name} is injured {percent(result.p_injury)} of the time, loses "
        f"{number(result.mean_injury)} hp on average, and with {defender.hp_left} hp{average} "
        f"falls {percent(result.p_down)} of the time."
    )
    if result.p_shield_lost:
        verdict += f" The shield is lost {percent(result.p_shield_lost)} of the time."
    rows: list[list[Cell]] = [
        [index, str(swing.exchange.blow.damage), percent(swing.p_hit), percent(swing.p_through)]
        for index, swing in enumerate(result.swings, 1)
    ]
    names = [common.band_name(band) for band in bands]
    blocks: list[Element] = [
        Steps(data["steps"]),
        Grid(["Attack", "Damage", "Hits", "Gets past the shield"], rows),
        Text(verdict, "strong"),
        *notes("", data["unplayed"], "warning"),
        Grid(["Injury", *names], [["Chance", *chances]]),
        Chart("bars", "Injury", names, {"": [chance.value for chance in chances]}),
        *common.assumptions(scenario),
        Steps([Step(common.rules_line(scenario), aside=True), *rulings_step(data["rulings"])]),
    ]
    return Report(
        scenario.title, blocks, {"system": scenario.system} | data | {"assumed": scenario.assumed}
    )


def osr_data(result: OsrOdds) -> dict[str, Any]:
    """Old-school odds as JSON gives them."""
    exchanges = [swing.exchange for swing in result.swings]
    steps = [Step(osr.declaration(each)) for each in exchanges[:1]]
    steps += dict.fromkeys(step for each in exchanges for step in _set_up(each))
    return {
        "p_injury": result.p_injury,
        "mean_injury": result.mean_injury,
        "p_down": result.p_down,
        "p_shield_lost": result.p_shield_lost,
        "injury": common.by_amount(result.injury),
        "attacks": [
            {
                "damage": str(swing.exchange.blow.damage),
                "p_hit": swing.p_hit,
                "p_through": swing.p_through,
            }
            for swing in result.swings
        ],
        "steps": steps,
        "unplayed": list(map(not_played, result.unplayed)),
        "rulings": list(dict.fromkeys(ruling for each in exchanges for ruling in each.rulings)),
    }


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
