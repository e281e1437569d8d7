"""The odds of one attack."""

from collections.abc import Iterator

from mantlet.api.odds import OsrOdds, odds
from mantlet.engine.steps import told
from mantlet.gurps.attack.odds import Odds
from mantlet.gurps.traits import TRAITS
from mantlet.narration.gurps import names as gurps
from mantlet.narration.register import rulings_step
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
from mantlet.render.odds_steps import attack_steps, defense_steps
from mantlet.render.replies.odds import gurps_reply, osr_reply
from mantlet.render.reports import common
from mantlet.scenario import GurpsScenario, OsrScenario, Scenario


def odds_report(scenario: Scenario) -> Report:
    """The scenario's odds, with the reason for each number."""
    scenario = scenario.between()
    if isinstance(scenario, OsrScenario):
        return _osr(scenario)
    return _gurps(scenario)


def _gurps(scenario: GurpsScenario) -> Report:
    result = odds(scenario)
    exchange, fourth = result.exchange, scenario.rules.edition == 4
    best, data = result.defenses[result.best], gurps_reply(scenario, result)
    refused: dict[str, list[str]] = {}
    for refusal in exchange.refusals:
        refused.setdefault(refusal.reason, []).append(refusal.defense)
    counted = [
        held for held in scenario.defender.traits if fourth and TRAITS[held.id].changes_wounds
    ]
    warnings = list(data["unplayed"])
    if scenario.defender.body and scenario.attack.location == "random":
        warnings.append(gurps.other_body(scenario.defender))
    verdict = (
        f"Least injury now: {result.best}. It uses up {gurps.uses_up(best.offer, exchange)}."
        if fourth
        else f"Least chance that the blow lands: {result.best}."
    )
    harmless = fourth and not any(one.p_injury for one in result.defenses.values())
    if harmless:
        verdict = f"This blow cannot injure {scenario.defender.name}, whatever the defense."
    if data["system"] == "gurps" and (guard := data.get("guard")):
        costs = {"injury": guard["mean_injury"], "shield HP": guard["mean_shield_damage"]}
        if paid := [f"{number(cost)} {what}" for what, cost in costs.items() if cost]:
            verdict += f" On average it costs {guard['who']} {' and '.join(paid)}."
    blocks: list[Element] = [
        Steps(attack_steps(scenario, result)),
        _defense_table(result, fourth),
        Text(verdict, "strong"),
        *notes("", warnings, "warning"),
        *notes(
            f"Counted for {scenario.defender.name}:",
            (f"{gurps.trait_name(held)}: {TRAITS[held.id].text}" for held in counted),
        ),
        *(_injury_blocks(result) if fourth and not harmless else []),
        Steps(defense_steps(result)),
        *notes("Not on offer:", (f"{', '.join(names)}: {why}." for why, names in refused.items())),
        *common.assumptions(scenario),
        Steps(
            [
                told("note", f"{common.rules_line(scenario)} {_criticals(result)}", aside=True),
                *rulings_step(data["rulings"], scenario.rules.rulings),
            ]
        ),
    ]
    return Report(scenario.title, blocks, data)


def _criticals(result: Odds) -> str:
    if "critical-tables" not in result.exchange.rules.on:
        return "These odds leave out results from the critical tables (B556)."
    return (
        "These odds count the critical hit tables. They leave out what comes of a critical miss, "
        f"which is {percent(result.defenses[result.best].p_critical_miss)} likely (B556)."
    )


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
        if rider := result.exchange.rider:
            columns[f"With {rider.effect.name}"] = [percent(each.p_effect or 0) for each in every]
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


def _reading_the_rows(scenario: OsrScenario, result: OsrOdds) -> Iterator[str]:
    if len(result.swings) > 1 and scenario.rules.state - {"uses"}:
        yield "A row is for that attack if those before it missed. The totals count every case."
    if scenario.guards and not any(swing.lender for swing in result.swings):
        yield "No guard has a roll or a sacrifice to lend against this attack."


def _osr(scenario: OsrScenario) -> Report:
    result, defender = odds(scenario), scenario.defender
    bands = common.injury_bands(max(result.injury))
    chances = common.band_chances(result.injury, bands)
    data = osr_reply(scenario, result)
    average = " on average" if defender.hp.pools else ""
    verdict = (
        f"{defender.name} is injured {percent(result.p_injury)} of the time, loses "
        f"{number(result.mean_injury)} hp on average, and with {defender.hp_left} hp{average} "
        f"falls {percent(result.p_down)} of the time."
    )
    if result.p_effect is not None:
        riders = (swing.exchange.blow.on_hit for swing in result.swings)
        names = " or ".join(dict.fromkeys(each.name for each in riders if each))
        verdict += f" The chance that {names} takes effect is {percent(result.p_effect)}."
    if result.p_shield_lost:
        verdict += f" The shield is lost {percent(result.p_shield_lost)} of the time."
    if result.p_guard_shield_lost:
        verdict += f" The guard's shield is lost {percent(result.p_guard_shield_lost)} of the time."
    rows: list[list[Cell]] = [
        [index, str(swing.exchange.blow.damage), percent(swing.p_hit), percent(swing.p_through)]
        for index, swing in enumerate(result.swings, 1)
    ]
    amounts = [common.band_name(band) for band in bands]
    blocks: list[Element] = [
        Steps(data["steps"]),
        Grid(["Attack", "Damage", "Hits", "Gets past the shield"], rows),
        *notes("", _reading_the_rows(scenario, result)),
        Text(verdict, "strong"),
        *notes("", data["unplayed"], "warning"),
        Grid(["Injury", *amounts], [["Chance", *chances]]),
        Chart("bars", "Injury", amounts, {"": [chance.value for chance in chances]}),
        *common.assumptions(scenario),
        Steps(
            [
                told("note", common.rules_line(scenario), aside=True),
                *rulings_step(data["rulings"], scenario.rules.rulings),
            ]
        ),
    ]
    return Report(scenario.title, blocks, data)
