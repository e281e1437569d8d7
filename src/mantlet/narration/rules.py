"""Rules and rulings by name."""

from mantlet.gurps.parts import HouseRule
from mantlet.narration.gurps import sentences as gurps
from mantlet.narration.osr import sentences as osr
from mantlet.narration.register import AnyRulings, register
from mantlet.narration.words import capital
from mantlet.osr.rules import Rules as OsrRules
from mantlet.osr.rules import Rulings as OsrRulings
from mantlet.scenario import GAME_TITLES as GAME_TITLES
from mantlet.scenario import AnyHouseRule, AnyRules
from mantlet.scenario import game_name as game_name

# The old-school rules that the articles give, in their order, with any number that they go by.
ARTICLES = {
    "book-missile": "", "block-value": "", "ac-bonus": "Option 1",
    "ac-bonus-low": "Option 1 variant", "random-ac": "Option 2", "active-block": "Option 3",
    "cover": "Option 4", "attack-penalty": "Extra 1", "bypass": "Extra 2",
}  # fmt: skip


def short_title(rule: AnyHouseRule) -> str:
    """What readers of the articles call a rule, such as `Option 4`; or else its name."""
    return (not isinstance(rule, HouseRule) and ARTICLES.get(rule.id)) or rule.name


def rule_title(rule: AnyHouseRule) -> str:
    """A rule's name, after any that the articles give it: `Option 4: Cover`."""
    short = short_title(rule)
    return rule.name if short == rule.name else f"{short}: {rule.name}"


def rule_name(rule_id: str) -> str:
    """The display name of a rule or ruling of either game."""
    entry = register("gurps").get(rule_id) or register("osr").get(rule_id)
    name = entry.name if entry and entry.name else rule_id.replace("-", " ")
    return capital(name)


def rules_in_force(rules: AnyRules) -> str:
    """The rules in play, by name."""
    if isinstance(rules, OsrRules):
        return ", ".join(part.name for part in rules.parts)
    own = {part.id: part.name for part in rules.parts}
    return ", ".join(own.get(each) or rule_name(each) for each in rules.on) or "The book alone"


def rule_line(rule: AnyHouseRule, rulings: AnyRulings) -> str:
    """A house rule of either game, in a line or two."""
    if isinstance(rule, HouseRule):
        return gurps.rule_line(rule)
    return osr.rule_line(rule, rulings if isinstance(rulings, OsrRulings) else OsrRulings())
