"""Pieces that several reports share."""

from collections.abc import Mapping
from fractions import Fraction

from mantlet.narration.rules import game_name, rule_line, rule_title, rules_in_force
from mantlet.render.document import Element, Figure, notes, percent
from mantlet.scenario import OsrScenario, Scenario

_MOST_BANDS = 8
_INITIATIVE = {
    "side": "Each side rolls initiative every round.",
    "coin": "Initiative is rolled once.",
    "check": "Initiative is rolled once, against DEX or WIS for those who have them.",
    "attacker": "The first side always strikes first.",
    "speed": "The quicker side strikes first.",
}


def assumptions(scenario: Scenario) -> list[Element]:
    """What was assumed about the scenario's fighters, if anything."""
    return notes("Assumed:", scenario.assumed)


def rules_line(scenario: Scenario) -> str:
    """The game and the rules in play."""
    on = ", ".join(scenario.rules.on) or "the book alone"
    return f"System: {scenario.system}. Rules: {on}.{_not_in_play(scenario)}"


def _not_in_play(scenario: Scenario, by_name: bool = False) -> str:
    """Those of the user's own rules that are defined, and not named in `rules`."""
    idle = [each for each in scenario.house_rules if each.id not in scenario.rules.on]
    names = ", ".join(each.name if by_name else each.id for each in idle)
    return f" Defined, but not in play: {names}." if idle else ""


def rules_in_words(scenario: Scenario) -> str:
    """The game, the rules by name with their lines, and who goes first."""
    rules = scenario.rules
    said = [] if isinstance(scenario, OsrScenario) else [f"{rules_in_force(rules)}."]
    said += (f"{rule_title(part)}. {rule_line(part, rules.rulings)}" for part in rules.parts)
    said.append(_INITIATIVE[scenario.initiative] + _not_in_play(scenario, by_name=True))
    return f"{game_name(scenario.system)}. {' '.join(said)}"


def injury_bands(highest: int) -> list[range]:
    """No injury, and then a few equal bands that reach the highest."""
    size = max(1, -(-highest // (_MOST_BANDS - 1)))
    return [
        range(1),
        *(range(low, min(low + size, highest + 1)) for low in range(1, highest + 1, size)),
    ]


def band_name(band: range) -> str:
    """A band as `3` or `4-6`."""
    return str(band[0]) if len(band) == 1 else f"{band[0]}-{band[-1]}"


def band_chances(injury: Mapping[int, Fraction], bands: list[range]) -> list[Figure]:
    """The chance of each band."""
    return [percent(sum(p for amount, p in injury.items() if amount in band)) for band in bands]
