"""JSON Schemas for editors, made from the same classes that check a file."""

from typing import Any

import msgspec

from mantlet.gurps.rules import RULE_IDS
from mantlet.gurps.rules import Rulings as GurpsRulings
from mantlet.osr.rules import Rulings as OsrRulings
from mantlet.readers import keys
from mantlet.readers.gurps_rules import GURPS_RULES, GurpsRuleKeys
from mantlet.readers.shield_rules import OSR_RULES, RuleKeys

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
Schema = dict[str, Any]
# The values at the top of a scenario that a game refuses, since they are the other game's.
_NOT_IN_GURPS = {"initiative": ["check"], "ac_style": ["ascending", "descending"]}
_NOT_IN_OSR = {"initiative": ["speed"]}


def _components(*kinds: type) -> tuple[list[Schema], Schema]:
    references, definitions = msgspec.json.schema_components(kinds)
    for definition in definitions.values():
        definition["additionalProperties"] = False
    return list(references), definitions


def _game(tables: list[Schema], ids: list[str], refused: dict[str, list[str]]) -> Schema:
    fighter, attack, rulings, rule = tables
    return {
        "properties": {
            "attacker": fighter,
            "defender": fighter,
            "fighters": {"items": fighter},
            "attack": attack,
            "rulings": rulings,
            "rules": {"items": {"examples": ids}},
            "house_rules": {"items": rule},
            **{key: {"not": {"enum": values}} for key, values in refused.items()},
        }
    }


def scenario_schema() -> Schema:
    """A scenario. It describes the plain spellings; mantlet itself forgives more."""
    (top, *games), definitions = _components(
        keys.ScenarioKeys,
        keys.GurpsFighterKeys, keys.GurpsAttackKeys, GurpsRulings, GurpsRuleKeys,
        keys.OsrFighterKeys, keys.OsrAttackKeys, OsrRulings, RuleKeys,
    )  # fmt: skip
    return {
        "$schema": _DIALECT,
        "title": "mantlet scenario",
        **top,
        "if": {"properties": {"system": {"enum": ["gurps", "gurps3"]}}},
        "then": _game(games[:4], [*RULE_IDS, *GURPS_RULES.built_in], _NOT_IN_GURPS),
        "else": _game(games[4:], list(OSR_RULES.built_in), _NOT_IN_OSR),
        "$defs": definitions,
    }


def rules_schema() -> Schema:
    """A file of either game's rules: a list of them, or one alone."""
    either, definitions = _components(
        OSR_RULES.file_keys, RuleKeys, GURPS_RULES.file_keys, GurpsRuleKeys
    )
    return {
        "$schema": _DIALECT,
        "title": "mantlet rule file",
        "anyOf": either,
        "$defs": definitions,
    }
