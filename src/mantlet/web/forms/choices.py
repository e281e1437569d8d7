"""What the drop-downs of each game's forms offer."""

from typing import Any, get_args

from mantlet.gurps import model as gurps
from mantlet.gurps.body import BodyPart
from mantlet.gurps.catalog import STOCK
from mantlet.gurps.status import ATTACKING, POSTURES, GearState
from mantlet.gurps.traits import TRAITS
from mantlet.narration.gurps.names import MANEUVER_NAMES
from mantlet.osr import model as osr
from mantlet.readers.effects import GURPS, OSR, Vocabulary
from mantlet.table.actions import OtherManeuver
from mantlet.web.forms.filled import BY_NAME
from mantlet.web.forms.gurps import CRIPPLES
from mantlet.web.forms.gurps_armor import FOLLOWS

_HEAD_TO_FOOT: tuple[BodyPart, ...] = (
    "skull", "face", "eye", "neck", "vitals", "groin", "arm", "hand", "shield-arm", "shield-hand",
    "leg", "foot",
)  # fmt: skip
_BONUSES = {
    "attack": "To attack", "defense": "To defense", "damage": "To damage", "save": "To saves",
    "morale": "To morale", "dr": "To DR", "db": "To DB", "each_turn": "HP each turn",
    "delay": "After rounds hurt",
}  # fmt: skip
# Each number of a power, with its label and what a blank stands for.
_AMOUNTS = {
    "damage": ("Damage", "none"), "heal": ("Healing", "none"), "fatigue": ("FP lost", "none"),
    "heal_fp": ("FP restored", "none"),
}  # fmt: skip
_TERMS = {
    "skill": ("Cast at skill", "no roll"), "cost": ("Cost in FP", ""),
    "time": ("Turns to cast", ""), "roll": ("Its own roll", "none"),
    "needs": ("Number needed", ""), "hit_dice": ("Hit Dice reached", "any"),
    "most_hit_dice": ("Most Hit Dice each", "any"), "uses": ("Uses", "no limit"),
    "levels": ("Highest level", "1"),
}  # fmt: skip


def _effects(words: Vocabulary) -> dict[str, Any]:
    """What a game's conditions and powers are made of."""
    return {
        "stock": words.stock,
        "conditions": dict(sorted((id, each.name) for id, each in words.stock.offered.items())),
        "bonuses": {key: label for key, label in _BONUSES.items() if key not in words.foreign},
        "amounts": [key for key in _AMOUNTS if key not in words.foreign],
        "terms": [key for key in _TERMS if key not in words.foreign],
        "power_numbers": _AMOUNTS | _TERMS,
    }


CHOICES: dict[str, dict[str, Any]] = {
    "gurps": {
        **_effects(GURPS),
        "saves": {"": "nothing", "ht": "HT", "will": "Will"},
        "pools": {"body": "HP", "fp": "FP", "shield": "shield", "weapon": "weapon"},
        "other_maneuvers": {each: MANEUVER_NAMES[each] for each in get_args(OtherManeuver)},
        "attacking": ATTACKING,
        "increased": {"": "the first tried", "dodge": "Dodge", "block": "Block", "parry": "Parry"},
        "locations": tuple(dict.fromkeys(("torso", "random", *get_args(gurps.Location)))),
        "directions": get_args(gurps.Direction),
        "postures": POSTURES,
        "states": get_args(GearState),
        "policies": {
            "least-injury": "for the least injury",
            "never-desperate": "never desperately",
            "desperate-when-hurt": "desperately when hurt",
        },
        "limbs": CRIPPLES,
        "traits": tuple(TRAITS.values()),
        "kinds": {
            BY_NAME: "by name",
            "swing": "swing",
            "thrust": "thrust",
            "unarmed": "unarmed",
            "thrown": "thrown",
            "thrown-small": "knife toss",
            "arrow": "arrow",
            "bolt": "bolt",
            "bullet": "bullet",
            "breath": "breath",
            "spell": "spell",
        },
        "hands": {BY_NAME: "by name", "one": "one", "two": "two"},
        "places": {part: FOLLOWS[part] for part in _HEAD_TO_FOOT},
        "shields": tuple(STOCK),
    },
    "osr": {
        **_effects(OSR),
        "saves": {"": "no save"} | {name: name for name in osr.SAVE_NAMES},
        "kinds": osr.KINDS,
        "form_kinds": {BY_NAME: "by name", **{kind: kind for kind in osr.KINDS}},
        "directions": get_args(osr.Direction),
        "shields": osr.SIZES,
        "sizes": {"-1": "small", "0": "a man's", "1": "an ogre's", "2": "a giant's"},
    },
}
