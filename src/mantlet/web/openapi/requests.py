"""The schemas of request bodies, made from the structs that check them."""

from collections.abc import Sequence

from msgspec import Struct

from mantlet.readers.schema import Schema
from mantlet.table import actions
from mantlet.table.games import gurps_status, osr
from mantlet.web.openapi.scenarios import refined, scenario_schemas
from mantlet.web.openapi.schemas import (
    Named,
    any_of,
    discriminated,
    joined,
    name_of,
    of_types,
    reference,
)

_FIGHTER = ("GurpsFighterKeys", "OsrFighterKeys")
_DOTTED = {
    "description": "A power's keys. One inside a table may be dotted, as `condition.turns` is.",
    "additionalProperties": True,
}
# An action's tables are checked once the fight's game is known, so their types are not its own.
_TABLES: dict[type, dict[str, tuple[str, ...]]] = {
    actions.Attack: {"attack": ("GurpsAttackKeys", "OsrFightAttackKeys")},
    actions.Add: {"fighter": _FIGHTER, "fighters": _FIGHTER},
    actions.ChangeRules: {
        "rulings": ("GurpsRulings", "OsrRulings"),
        "house_rules": ("GurpsRuleKeys", "RuleKeys"),
    },
    actions.Overrule: {"values": ("GurpsConditions", "OsrConditions")},
    actions.SetCondition: {"condition": ("ConditionKeys",)},
    actions.Use: {"values": ("PowerChanges",)},
}


def body_schema(parts: Sequence[type[Struct]]) -> Schema:
    """One object with the keys of all of these structs, and no others."""
    roots, named = of_types(parts)
    properties: Named = {}
    required: list[str] = []
    for part, root in zip(parts, roots, strict=True):
        schema = named[name_of(root)]
        properties |= schema["properties"]
        required += schema["required"]
        for ancestor in part.__mro__:
            for key, names in _TABLES.get(ancestor, {}).items():
                properties[key] = refined(properties[key], any_of([*map(reference, names)]))
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def shared_schemas() -> Named:
    """`Scenario`, `Action`, and the tables in them."""
    scenario = scenario_schemas()
    each_action = {
        f"{tag.title()}Action": body_schema([kind]) | {"description": kind.__doc__}
        for tag, kind in actions.ACTIONS.items()
    }
    return joined(
        scenario,
        each_action,
        {
            "Action": discriminated("type", each_action),
            "OsrFightAttackKeys": _osr_fight_attack(scenario),
            "PowerChanges": scenario["PowerKeys"] | _DOTTED,
            "GurpsConditions": _conditions(gurps_status.StatusKeys),
            "OsrConditions": _conditions(osr.StatusKeys),
        },
    )


def _osr_fight_attack(scenario: Named) -> Schema:
    """In a saved fight, an old-school attack may also pick a weapon or bring its own damage."""
    attack = scenario["OsrAttackKeys"]
    more = {
        "weapon": {"type": "string", "description": "The name of one of the attacker's `attacks`."},
        "damage": scenario["OsrFighterKeys"]["properties"]["damage"],
    }
    return attack | {"properties": attack["properties"] | more}


def _conditions(kind: type[Struct]) -> Schema:
    about = "Conditions to set. Any other key is one of the fighter's, such as `weapon.skill`."
    return body_schema([kind]) | {"description": about, "additionalProperties": True}
