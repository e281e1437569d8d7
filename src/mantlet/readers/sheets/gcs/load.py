"""What a GCS character's gear weighs, and the encumbrance, which the sheet does not store."""

import re

from mantlet.gurps.damage_dice import basic_lift
from mantlet.readers.sheets.character import label
from mantlet.readers.sheets.defenses import ENCUMBRANCE, encumbrance
from mantlet.readers.sheets.gcs.rows import GcsItem, quantity
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.node import Node, as_number
from mantlet.readers.sheets.notation import pounds

_STAGES = ("to_original_weight", "to_base_weight", "to_final_base_weight", "to_final_weight")
_FACTOR = re.compile(r"x ?([0-9]{0,6}\.?[0-9]{1,6})(?:/([1-9][0-9]{0,5}))?(%?)")
_HEAVIEST = 1e12
_MOST_TENFOLDS = 12


def read_encumbrance(sheet: Sheet) -> int:
    """The level of encumbrance. Whatever is carried counts, equipped or not."""
    load = sum(_extended_weight(item, sheet) for item in sheet.root.rows("equipment"))
    lift = _rested_lift(sheet)
    rested_lift = round(lift) if lift >= 10 else lift
    lift = _weight_at(sheet.root["calc"], "basic_lift", sheet) or rested_lift
    level, rested_level = encumbrance(load, lift), encumbrance(load, rested_lift)
    if level:
        sheet.remarks.assumed.append(
            f"Dodge and Move are at {ENCUMBRANCE[level]} encumbrance: {load:g} lb carried, "
            f"Basic Lift {lift:g} lb."
        )
    if rested_level < level and 3 * sheet.points_left("fp") < max(sheet.whole("fp"), 1):
        sheet.remarks.assumed.append(
            "The sheet lowers Basic Lift for want of FP. At full ST, Dodge would be "
            f"{level - rested_level} higher."
        )
    return level


def unit_weight(item: GcsItem, sheet: Sheet) -> float:
    """The weight of one such item, with its modifiers and without its contents."""
    calc, count = item.node["calc"], quantity(item.node, sheet.version)
    weight = _weight_at(calc, "weight", sheet)
    if weight is None and count > 0 and not item.node.rows("children"):
        extended = _weight_at(calc, "extended_weight", sheet)
        weight = None if extended is None else extended / count
    return round(max(0, _modified_weight(item, sheet) if weight is None else weight), 4)


def _rested_lift(sheet: Sheet) -> float:
    """Basic Lift from ST, which under Knowing Your Own Strength grows tenfold every ten levels."""
    settings, strength = sheet.root["settings"], max(0, sheet.strength("lifting"))
    if strength and (
        settings.flag("use_know_your_own_strength")
        or settings.text("damage_progression") == "knowing_your_own_strength"
    ):
        tens = min(max(0, strength // 10 - 1), _MOST_TENFOLDS)
        lift = 2 * 10 ** (min(strength - 10 * tens, 19) / 10)
        return float(round(lift, 1 if strength <= 6 else 0) * 10**tens)
    return basic_lift(strength)


def _weight_at(node: Node, key: str, sheet: Sheet) -> float | None:
    text = node.text(key)
    weight = pounds(text, sheet.root["settings"].text("default_weight_units") or "lb")
    if text and weight is None:
        sheet.remarks.ignored.append(f"The weight {label(text)!r} cannot be read.")
    return weight


def _extended_weight(node: Node, sheet: Sheet) -> float:
    cached = _weight_at(node["calc"], "extended_weight", sheet)
    if cached is not None:
        return cached
    item = GcsItem(node)
    contents = sum(_extended_weight(child, sheet) for child in node.rows("children"))
    for feature in item.features:
        if feature.type == "contained_weight_reduction":
            reduction = feature.node.text("reduction")
            percent = as_number(reduction[:-1]) if reduction.endswith("%") else None
            contents -= contents * min(max(percent or 0, 0), 100) / 100 + (pounds(reduction) or 0)
    total = (unit_weight(item, sheet) + max(0, contents)) * quantity(node, sheet.version)
    return min(max(0, total), _HEAVIEST)


def _modified_weight(item: GcsItem, sheet: Sheet) -> float:
    key = "base_weight" if "base_weight" in item.node else "weight"
    weight = original = _weight_at(item.node, key, sheet) or 0
    for stage in _STAGES:
        added = 0.0
        for modifier in item.modifiers:
            if (modifier.node.text("weight_type") or _STAGES[0]) != stage:
                continue
            change = modifier.node.text("weight")
            if factor := _FACTOR.fullmatch(change):
                times = float(factor[1]) / float(factor[2] or 1) / (100 if factor[3] else 1)
                weight = min(weight * times, _HEAVIEST)
            elif change.endswith("%"):
                added += original * (as_number(change[:-1]) or 0) / 100
            else:
                added += pounds(change) or 0
        weight = max(0, weight + added)
    return weight
