"""What sort of attack a row is. No sheet says, so this goes by its names and its damage."""

import re

from mantlet.gurps.catalog import Material
from mantlet.gurps.damage_dice import Damage
from mantlet.gurps.model import Kind
from mantlet.readers.sheets.character import Attack
from mantlet.readers.sheets.notation import split_damage

_SMALL_MISSILE_POUNDS = 1  # B376


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?:e?s)?\b", re.IGNORECASE)


KICK = _words("kick")
_BLOW = _words("punch|kick")
_BODY = _words("punch|kick|bite|claw|talon|fang|teeth|fist|horn|tail|striker|unarmed|natural")
# Weapons are given such names too, so these count only where nothing else tells.
_BODILY = _words(
    "arm|hand|paw|foot|feet|hoof|hoove|knee|elbow|head|butt|headbutt|jaw|maw|mouth|tooth|tongue"
    "|beak|peck|tusk|antler|gore|mandible|pincer|nip|sting|stinger|spine|spike|quill|barb|spur"
    "|wing|buffet|fin|tentacle|tendril|pseudopod|trunk|branch|limb|root|vine|thorn|coil|body"
    r"|touch|grapple|grab|grasp|hug|squeeze|crush|constrict\w*|slam|ram|trample|stomp|stamp|rake"
    "|swipe|slap|smash|scratch|rend|lash|engulf|swallow|gaze|drain|aura|innate|attack|strike|blow"
)
_BARE_SKILL = re.compile(r"(?i)(?:brawling|boxing|karate|judo|(?:sumo )?wrestling|dx)$")
_HANDLESS = re.compile(r"(?i)no (?:fine )?manipulators|quadruped|vermiform|ichthyoid|wild animal")
_WORN = _words("boot|solleret|sabaton|gauntlet|cestus|knuckle|helm|helmet")
_HELD = _words(
    r"\w*sword|\w*axe|mace|maul|\w*hammer|club|\w*spear|lance|pike|polearm|halberd|glaive|knife"
    r"|dagger|\w*staff|flail|morningstar|rapier|saber|scimitar|falchion|katana|whip|baton|\w*bow"
    r"|\w*gun|pistol|rifle|hatchet|pick|javelin|trident|scythe|cutlass|sabre|sickle|sling|cleaver"
    "|kusari|tonfa|jitte|main-gauche|blowpipe|thrown weapon"
)
_FLAIL = _words("flail|morningstar|nunchaku|kusari")
_TWO_HANDS = _words("two[ -]hand(?:ed)?|2h")
_THROWN = _words("thrown?|throwing|thrower|hurled")
_SMALL = _words("knife|dagger|shuriken")
_BREATH = _words("breath|cone|jet|spray|flamethrower|liquid projector")
_SPREADS = re.compile(r"(?i)\b(?:breath|cone|jet|area(?: effect)?)\b")
_JET = _words("jet")
_WIDE = _words("cone|area|cloud")
_BOW = _words(r"(?!el)\w*bow")
_FINE = _words("fine|magic|magical|enchanted|puissance|orichalcum")
_MISSILES: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("bolt", _words("crossbow|prodd|blowpipe|dart")),
    ("arrow", _words(r"\w*bow|arrow|sling")),
    ("bullet", _words(r"\w*gun|gunner|pistol|revolver|rifle|musket|carbine|beam|laser|blaster")),
)
_MATERIALS: tuple[tuple[Material, re.Pattern[str]], ...] = (
    ("wood", _words(r"wood(?:en)?|club|baton|stick|stake|jo|bokken|tonfa")),
    ("metal", _words(r"\w*sword|knife|dagger|rapier|saber|falchion|katana")),
    ("wood", _words(r"\w*staff|\w*bow")),
    (
        "wood-and-metal",
        _words(
            r"\w*axe|hatchet|mace|maul|\w*hammer|pick|\w*spear|javelin|lance|pike|halberd|glaive"
            r"|naginata|scythe|trident|flail|morningstar"
        ),
    ),
)


def _described(attack: Attack) -> str:
    return f"{attack.item} {attack.mode} {attack.skill_name}"


def names_the_body(name: str) -> bool:
    """Whether a name is that of a bite, a kick or the like."""
    return bool(_BODY.search(name))


def sort_named(name: str) -> str:
    """The word in a name that says what sort of weapon it is, such as `axe` or `bite`, if any."""
    words = _HELD.findall(name) or _BODY.findall(name) or [""]
    return str(words[-1]).casefold().removesuffix("s")


def is_natural(attack: Attack) -> bool:
    """Whether it is part of the body. Monsters' sheets often list a held weapon as a trait."""
    if attack.gear:
        worn = _WORN.search(attack.item) or _BODY.search(attack.item)
        return bool(_BLOW.search(attack.mode) or (worn and _BARE_SKILL.match(attack.skill_name)))
    if _is_innate(attack):
        return True
    held = _HELD.search(_described(attack)) or re.match("[1-9]", attack.strength)
    return bool(_BODY.search(_described(attack))) or not held


def seems_held(attack: Attack) -> bool:
    """Whether a row that belongs to no equipment is a weapon, though its name is not known."""
    damage = split_damage(attack.damage)[0]
    solid = damage is not None and damage.type in ("cr", "cut", "imp")
    bodily = _BODY.search(attack.name) or _BODILY.search(attack.name)
    close = attack.reach.upper() == "C"
    bare = _is_innate(attack) or _BARE_SKILL.match(attack.skill_name)
    return solid and not (attack.ranged or bodily or close or bare)


def has_hands(traits: list[str]) -> bool:
    """Whether one with these traits could hold a weapon."""
    return not any(map(_HANDLESS.match, traits))


def _is_innate(attack: Attack) -> bool:
    return attack.innate or "innate attack" in _described(attack).casefold() or is_breath(attack)


def is_flail(attack: Attack) -> bool:
    """Whether it wraps around a parry or block."""
    return not attack.ranged and bool(_FLAIL.search(_described(attack)))


def is_two_handed(attack: Attack) -> bool:
    """Whether it takes both hands, which the tables mark with a dagger on its ST."""
    # The second pair is the first as Foundry's older imports garbled it.
    marked = any(mark in attack.strength for mark in ("†", "‡", "â€"))
    is_bow = attack.ranged and _BOW.search(attack.item) and "pistol" not in attack.item.casefold()
    return marked or bool(is_bow or _TWO_HANDS.search(attack.mode))


def is_fine(attack: Attack) -> bool:
    """Whether it is of fine quality or magical, and so hard to break."""
    return bool(_FINE.search(f"{attack.item} {attack.notes}"))


def is_breath(attack: Attack) -> bool:
    """Whether it fills an area. Some sheets list a jet or a breath among melee attacks."""
    named = _BREATH.search(_described(attack)) and (attack.ranged or not attack.gear)
    return bool(named or _SPREADS.search(f"{attack.notes} {attack.accuracy} {attack.range}"))


def is_jet(attack: Attack) -> bool:
    """Whether it is a breath so narrow that it hits one place."""
    shape = f"{attack.name} {attack.notes} {attack.accuracy} {attack.range}"
    jet = _JET.search(f"{shape} {attack.remarks}") and not _WIDE.search(shape)
    return bool(jet) and is_breath(attack)


def material(attack: Attack) -> Material | None:
    """What a held weapon is made of, if its name tells."""
    return next((stuff for stuff, names in _MATERIALS if names.search(attack.item)), None)


def stated_kind(attack: Attack) -> Kind | None:
    """The kind of attack, where the row makes it plain."""
    if is_breath(attack):
        return "breath"
    if attack.ranged:
        return _missile_kind(attack)
    if is_natural(attack):
        return "unarmed"
    motion = attack.motion or attack.mode.casefold()
    if re.search(r"\bsw(?:ing|ung|\b)", motion):
        return "swing"
    return "thrust" if re.search(r"\b(?:thr(?:ust|\b)|stab)", motion) else None


def likely_kind(attack: Attack, damage: Damage | None) -> Kind:
    """A guess from the damage type. An `arrow` can be dodged or blocked, like most missiles."""
    damage_type = damage.type if damage else ""
    if attack.ranged:
        return "bullet" if damage_type.startswith("pi") and not attack.motion else "arrow"
    return "thrust" if damage_type == "imp" else "swing"


def _missile_kind(attack: Attack) -> Kind | None:
    described = _described(attack)
    if _THROWN.search(described) or attack.shots.upper().startswith("T"):
        small = (
            attack.weight <= _SMALL_MISSILE_POUNDS if attack.weight else _SMALL.search(described)
        )
        return "thrown-small" if small else "thrown"
    return next((kind for kind, names in _MISSILES if names.search(described)), None)
