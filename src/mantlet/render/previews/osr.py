"""What an old-school shield rule does to a few typical attacks, for one who is making it."""

from collections.abc import Sequence

from mantlet.api.odds import OsrOdds, odds
from mantlet.osr.parts import ShieldRule
from mantlet.readers.house_rules import rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.scenarios import Source
from mantlet.render.document import Cell, Grid, number, percent

OSR_BEARER = {"ac": 14, "hp": 17, "save": 15, "level": 3, "damage": "1d8"}
_OSR_ATTACKS: dict[str, RawKeys] = {
    "An orc's sword (+0, 1d6)": {"damage": "1d6"},
    "An arrow (+0, 1d6)": {"damage": "1d6", "kind": "missile"},
    "An ogre's club (+4, 1d10)": {"damage": "1d10", "attack_bonus": 4, "size": 1},
    "Claw, claw, bite (+4, 1d4/1d4/1d8)": {"damage": ["1d4", "1d4", "1d8"], "attack_bonus": 4},
    "A breath (3d6)": {"damage": "3d6", "kind": "magic"},
}


def osr_preview(rule: ShieldRule, size: str) -> list[Grid]:
    """One round against a typical fighter: under the rule, by the book, and with no shield."""

    def against(attacker: RawKeys, shield: str | bool, *rules: str) -> OsrOdds:
        return _osr_odds(rule, rules, attacker, OSR_BEARER | {"shield": shield})

    rows: list[list[Cell]] = []
    for name, attacker in _OSR_ATTACKS.items():
        bare, book = against(attacker, False), against(attacker, size)
        own = against(attacker, size, rule.id)
        rows.append(
            [name, percent(own.p_injury), *(number(e.mean_injury) for e in (own, book, bare))]
        )
    if rule.second_die or rule.bash or any(rule.attack_penalty):
        sides: list[tuple[str | bool, list[str]]] = [(size, [rule.id]), (size, []), (False, [])]
        dealt = [_osr_odds(rule, on, OSR_BEARER | {"shield": s}, {"ac": 13}) for s, on in sides]
        means = (number(each.mean_injury) for each in dealt)
        rows.append(["Their own sword (+0, 1d8), at AC 13", percent(dealt[0].p_injury), *means])
    return [Grid(["Attack", "Hurts", "Mean damage", "By the book", "With no shield"], rows)]


def _osr_odds(rule: ShieldRule, on: Sequence[str], attacker: RawKeys, defender: RawKeys) -> OsrOdds:
    keys = {"system": "ose", "rules": on, "house_rules": [rule_table(rule)]}
    found = odds(Source(keys | {"attacker": attacker, "defender": defender}).build())
    assert isinstance(found, OsrOdds)
    return found
