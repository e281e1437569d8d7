"""Cards for play without a screen. Every number on them comes from the engine."""

from collections.abc import Sequence
from typing import Any

from mantlet.errors import InputError, blame, pick_name
from mantlet.render.document import Cell, Element, Grid, Heading, Report
from mantlet.render.reports import gurps_card, osr_card
from mantlet.scenario import OsrScenario, Scenario

MAX_CARDS = 100


def _party(scenario: Scenario, side: str | None, names: Sequence[str]) -> list[Any]:
    fighters: list[Any] = list(scenario.fighters)
    if side:
        with blame("side"):
            side = pick_name("side", side, scenario.sides)
        fighters = [fighter for fighter in fighters if fighter.side == side]
    if names:
        with blame("fighter"):
            picked = [pick_name("fighter", name, [f.name for f in fighters]) for name in names]
        fighters = [fighter for fighter in fighters if fighter.name in picked]
    if not 0 < len(fighters) <= MAX_CARDS:
        raise InputError(f"a card is for 1 to {MAX_CARDS} fighters, and this has {len(fighters)}.")
    return fighters


def card_report(scenario: Scenario, side: str | None = None, names: Sequence[str] = ()) -> Report:
    """A section for the rules, and then one for each fighter. Four fighters fit a page."""
    fighters = _party(scenario, side, names)
    if isinstance(scenario, OsrScenario):
        blocks: list[Element] = osr_card.rules_blocks(scenario.rules)
        cards = [osr_card.card(fighter, scenario.rules) for fighter in fighters]
    else:
        blocks = gurps_card.rules_blocks(scenario.rules)
        cards = [gurps_card.card(fighter, scenario.rules) for fighter in fighters]
    for card in cards:
        blocks += [Heading(card.title), *card.blocks]
    data = {
        "system": scenario.system,
        "rules": scenario.rules.on,
        "fighters": {card.title: card.data for card in cards},
    }
    tables = [(c.title, block) for c in cards for block in c.blocks if isinstance(block, Grid)]
    rows: list[list[Cell]] = [[name, *row] for name, table in tables for row in table.rows]
    sheet = Grid(["Fighter", *tables[0][1].columns], rows) if tables else None
    return Report(scenario.title or "Shield cards", blocks, data, sheet, "card.html")


def foundry_text(report: Report) -> str:
    """Each fighter's rolls from a card, a line each, to paste into Foundry's chat."""
    return "\n".join(card["foundry"] for card in report.data["fighters"].values())
