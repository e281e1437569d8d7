"""A user's own rules, in whichever game they are for."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from mantlet.engine.rule_parts import parts_used
from mantlet.errors import InputError
from mantlet.gurps.parts import HouseRule
from mantlet.readers.keys import RawKeys
from mantlet.readers.rule_tables import RuleFormat
from mantlet.scenario import AnyHouseRule, game_of

_OF_ANOTHER_GAME = {
    "gurps": "this is a GURPS rule, and the game is an old-school one.",
    "osr": "this is an old-school rule, and the game is GURPS.",
}


def rule_format(system: str) -> RuleFormat[Any]:
    """The format of a `system`'s rules, or of a game's: `gurps` or `osr`."""
    if game_of(system) == "gurps":
        from mantlet.readers.gurps_rules import GURPS_RULES

        return GURPS_RULES
    from mantlet.readers.shield_rules import OSR_RULES

    return OSR_RULES


def read_rules(document: RawKeys, system: str) -> list[Any]:
    """The rules in a rule file. One that is for the other game is refused as such."""
    try:
        return rule_format(system).read(document)
    except InputError as error:
        other = "osr" if game_of(system) == "gurps" else "gurps"
        with suppress(InputError):
            if any(any(parts_used(rule)) for rule in rule_format(other).read(document)):
                error.problem = _OF_ANOTHER_GAME[other]
        raise


def read_tables(tables: Iterable[RawKeys], system: str) -> list[Any]:
    """The rules that these tables define."""
    listed = list(tables)
    return read_rules({"house_rules": listed}, system) if listed else []


def rule_table(rule: AnyHouseRule) -> RawKeys:
    """A rule as a file gives it."""
    return rule_format("gurps" if isinstance(rule, HouseRule) else "osr").table.write(rule)


def with_latest(rules: Iterable[Any]) -> tuple[Any, ...]:
    """The rules, where a later one takes the place of an earlier one of its id."""
    return tuple({rule.id: rule for rule in rules}.values())
