"""Every key of a scenario, with its type, range and meaning.

These classes are the one statement of the format: the checker, the JSON Schema and the scenario
reference are all made from them. None means that a key was left out.
"""

from mantlet.readers.keys.common import FighterKeys, ModifierKeys, UnplayedKeys
from mantlet.readers.keys.effects import ConditionKeys, EffectKeys, MissileKeys, PowerKeys
from mantlet.readers.keys.gurps import (
    GurpsAttackKeys,
    GurpsFighterKeys,
    GurpsShieldKeys,
    GurpsWeaponKeys,
    UnarmedKeys,
)
from mantlet.readers.keys.osr import OsrAttackKeys, OsrFighterKeys, OsrShieldKeys, OsrWayKeys
from mantlet.readers.keys.scenario import ScenarioKeys
from mantlet.readers.keys.values import (
    MAX_CONDITIONS,
    MAX_COUNT,
    MAX_GUARDED,
    MAX_POWERS,
    MAX_SWINGS,
    MAX_UNPLAYED,
    ArmorClass,
    ArmorPlace,
    Bonus,
    Count,
    Db,
    Dr,
    Keys,
    Level,
    Name,
    PointsLeft,
    RawKeys,
    Save,
    SaveAs,
    Sm,
    Text,
    doc,
)

__all__ = [
    "MAX_CONDITIONS",
    "MAX_COUNT",
    "MAX_GUARDED",
    "MAX_POWERS",
    "MAX_SWINGS",
    "MAX_UNPLAYED",
    "ArmorClass",
    "ArmorPlace",
    "Bonus",
    "ConditionKeys",
    "Count",
    "Db",
    "Dr",
    "EffectKeys",
    "FighterKeys",
    "GurpsAttackKeys",
    "GurpsFighterKeys",
    "GurpsShieldKeys",
    "GurpsWeaponKeys",
    "Keys",
    "Level",
    "MissileKeys",
    "ModifierKeys",
    "Name",
    "OsrAttackKeys",
    "OsrFighterKeys",
    "OsrShieldKeys",
    "OsrWayKeys",
    "PointsLeft",
    "PowerKeys",
    "RawKeys",
    "Save",
    "SaveAs",
    "ScenarioKeys",
    "Sm",
    "Text",
    "UnarmedKeys",
    "UnplayedKeys",
    "doc",
]
