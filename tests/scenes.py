"""Two plain scenes that tests vary, a key at a time. A double underscore stands for a dot."""

from fractions import Fraction

import mantlet

GURPS = {
    "system": "gurps",
    "attacker": {"name": "Raider", "weapon": {"name": "axe", "skill": 14, "damage": "2d+1 cut"}},
    "defender": {
        "name": "Guard",
        "hp": 12,
        "dr": 2,
        "dodge": 8,
        "shield": {"db": 2, "dr": 4, "hp": 20, "skill": 12},
        "weapon": {"name": "sword", "skill": 13, "damage": "1d+2 cut", "dr": 6, "hp": 12},
        "unarmed": {"skill": 12},
    },
}
OSR = {
    "system": "ose",
    "attacker": {"name": "Orc", "attack_bonus": 1, "damage": "1d8", "ac": 13, "hp": 8},
    "defender": {"name": "Hild", "ac": 14, "hp": 8, "damage": "1d8", "shield": "medium"},
}
HAND_FREE = {"defender__weapon__stowed": True}
# How many of the 216 rolls of 3d6 are at or under each number.
_AT_OR_UNDER = dict(enumerate([1, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212], 3))


def _changed(scene, changes):
    return mantlet.load(scene, {key.replace("__", "."): value for key, value in changes.items()})


def gurps(**changes):
    return _changed(GURPS, changes)


def guarded(knight=None, foe=None, **changes):
    """The raider against a wizard, whom the guard of the GURPS scene stands beside as a knight."""
    trained = {"name": "Knight", "side": "Party", "guards": "Wizard", "shield_wall_training": True}
    raider = GURPS["attacker"]
    fighters = [
        raider | {"side": "Foes", "weapon": raider["weapon"] | (foe or {})},
        {"name": "Wizard", "side": "Party", "hp": 10, "dr": 0, "dodge": 8},
        GURPS["defender"] | trained | (knight or {}),
    ]
    return _changed({"system": "gurps", "initiative": "attacker", "fighters": fighters}, changes)


def osr(*rules, **changes):
    return _changed(OSR, {"rules": list(rules)} | changes)


def chance(target):
    return Fraction(_AT_OR_UNDER[target], 216)


def targets(**changes):
    """The target of each defense on offer in the GURPS scene."""
    defenses = mantlet.odds(gurps(**changes)).defenses
    return {name: each.target for name, each in defenses.items() if name != "none"}


def targets_with_bare_hand(**changes):
    """The same, with the bare-handed Parry that the guard would have without the sword in hand."""
    found, sheathed = targets(**changes), targets(**changes | HAND_FREE)
    return found | {name: sheathed[name] for name in ["unarmed-parry"] if name in sheathed}


def unexpected(request):
    """What to `ask` when a test has given every roll."""
    raise AssertionError(f"no {request.name} roll was expected")


def blow(scenario, defense=None, /, **rolls):
    """An attack with exactly these dice. It fails if the rules ask for any other."""
    dice = mantlet.TypedDice(rolls, ask=unexpected)
    strike = mantlet.attack(scenario, dice, defense)
    assert not dice.unused
    return strike


def said(steps):
    return " ".join(step.text for step in steps)
