"""Rules and rulings by name."""

from mantlet.narration.register import register
from mantlet.osr.games import GAMES
from mantlet.osr.rules import Rules as OsrRules
from mantlet.scenario import AnyRules


def rule_name(rule_id: str) -> str:
    """A rule or ruling of either game's register, as it is said."""
    entry = register("gurps").get(rule_id) or register("osr").get(rule_id)
    name = entry.name if entry and entry.name else rule_id.replace("-", " ")
    return name[:1].upper() + name[1:]


def rules_in_force(rules: AnyRules) -> str:
    """The rules in play, by name."""
    if isinstance(rules, OsrRules):
        return ", ".join(part.name for part in rules.parts)
    return ", ".join(map(rule_name, rules.on)) or "The book alone"


GAME_TITLES = {"gurps": "GURPS"} | {system: game.name for system, game in GAMES.items()}


def game_name(system: str) -> str:
    """A `system` as it is said."""
    return GAME_TITLES.get(system, "GURPS Third Edition")
