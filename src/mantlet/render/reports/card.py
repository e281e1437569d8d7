"""Cards for play without a screen. Every number on them comes from the engine."""

from collections.abc import Mapping, Sequence

from mantlet.engine.conditions import MODIFIER
from mantlet.errors import InputError, blame, pick_name
from mantlet.narration.abilities import abilities, power_entries
from mantlet.narration.figures import powers_left
from mantlet.narration.words import capital, listed
from mantlet.render.document import Bullets, Cell, Element, Grid, Heading, Report, Text
from mantlet.render.replies.cards import GurpsCard, OsrCard, cards_reply
from mantlet.render.reports import gurps_card, osr_card
from mantlet.scenario import AnyFighter, OsrScenario, Scenario
from mantlet.table.modifiers import describe

MAX_CARDS = 100
_MOST_POWERS = 6


def _picked(scenario: Scenario, side: str | None, names: Sequence[str]) -> set[str]:
    if side:
        with blame("side"):
            side = pick_name("side", side, scenario.sides)
    picked = [each.name for each in scenario.fighters if not side or each.side == side]
    if names:
        with blame("fighter"):
            picked = list({pick_name("fighter", name, picked) for name in names})
    if not 0 < len(picked) <= MAX_CARDS:
        raise InputError(f"a card is for 1 to {MAX_CARDS} fighters, and this has {len(picked)}.")
    return set(picked)


def _how_they_stand(fighter: AnyFighter, marks: Sequence[str]) -> list[Element]:
    """The marks that the Table shows, since they explain the numbers under them."""
    modifiers = [describe(each) for each in fighter.status.conditions if each.id == MODIFIER]
    line = "; ".join([*marks, *modifiers])
    return [Text(f"{capital(line)}.", "strong")] if line else []


def _besides(fighter: AnyFighter, guards: Sequence[str]) -> list[Element]:
    """Riders, powers and guards. Of a long list of powers, only the names fit."""
    powers = power_entries(fighter)
    if len(powers) > _MOST_POWERS:
        powers = [", ".join(each.name for each in fighter.powers)]
    lines = [*abilities(fighter.but(conditions=())), *powers]
    if any(each.name in dict(fighter.status.used) for each in fighter.powers):
        lines.append(f"Powers now: {powers_left(fighter)}.")
    lines += [f"In a {fighter.formation}."] if fighter.status.post else []
    lines += [f"Guards {listed(fighter.guards)}."] if fighter.guards else []
    lines += [f"Guarded by {listed(guards)}."] if guards else []
    return [Bullets(lines, tone="aside")] if lines else []


def card_report(
    scenario: Scenario, side: str | None = None, names: Sequence[str] = (), foundry: bool = False
) -> Report:
    """A section for the rules, and then one for each fighter. Four fighters fit a page.

    With `foundry`, the terminal gets a line of rolls for each fighter, to paste into its chat.
    """
    picked = _picked(scenario, side, names)
    cards: Mapping[str, tuple[list[Element], GurpsCard | OsrCard]]
    if isinstance(scenario, OsrScenario):
        blocks = osr_card.rules_blocks(scenario.rules)
        cards = {
            f.name: osr_card.card(f, scenario.rules) for f in scenario.fighters if f.name in picked
        }
    else:
        blocks = gurps_card.rules_blocks(scenario.rules)
        cards = {
            f.name: gurps_card.card(f, scenario.rules)
            for f in scenario.fighters
            if f.name in picked
        }
    tables, fighters = [], {each.name: each for each in scenario.fighters}
    for name, (shown, card) in cards.items():
        guards = [each.name for each in fighters.values() if name in each.guards]
        blocks += [Heading(name), *_how_they_stand(fighters[name], card["marks"])]
        blocks += [*shown, *_besides(fighters[name], guards)]
        tables += [(name, block) for block in shown if isinstance(block, Grid)]
    rows: list[list[Cell]] = [[name, *row] for name, table in tables for row in table.rows]
    sheet = Grid(["Fighter", *tables[0][1].columns], rows) if tables else None
    data = cards_reply(scenario, {name: card for name, (_, card) in cards.items()})
    rolls = "\n".join(card["foundry"] for _, card in cards.values()) if foundry else ""
    return Report(scenario.title or "Shield cards", blocks, data, sheet, "card.html", rolls)
