"""DR by hit location on a GCS sheet.

GCS sums every DR bonus, whatever the modifiers and notes on its trait or item say. So each
location starts from that sum, and is then corrected for each row that has such a limit.
"""

import re
from collections import Counter

from mantlet.errors import InputError
from mantlet.readers.sheets.character import Spot
from mantlet.readers.sheets.dr_limits import Coverage, coverage, dr_level, warded_against
from mantlet.readers.sheets.dr_notes import NotedDr, noted_dr
from mantlet.readers.sheets.gcs.load import unit_weight
from mantlet.readers.sheets.gcs.places import Layer, Place, read_places
from mantlet.readers.sheets.gcs.rows import GcsItem
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.modifiers import Printed, parse_trait
from mantlet.readers.sheets.node import Node

_ITEM_LIMIT = re.compile(r"(?i)(?:limited|accessibility|directional|switchable|bane)\b")
_LIGHTEST_ARMOR = 1  # pounds
_TRIES_A_ROW = 10
_MAX_TRIES = 2_000_000


def read_spots(sheet: Sheet) -> list[Spot]:
    """The hit locations, with the DR stored for them or else the sum of the sheet's features."""
    rows = (*sheet.traits, *sheet.skills, *sheet.spells, *sheet.items)
    layers = {row: Layer(row.features, row, sheet.version) for row in rows}
    layers = {row: layer for row, layer in layers.items() if layer.ids}
    bare = [row for row in sheet.traits if row not in layers and is_dr_trait(row)]
    places = read_places(sheet)
    _refuse_too_many([*layers, *bare], places)
    stored = any("dr" in place.node["calc"] for place in places)
    for place in places:
        if stored and (sheet.trusts_cache or not layers):
            _add(place.spot, _stored(place.node), 1)
        else:
            place.spot.dr = int(place.node.number("dr_bonus"))
            for layer in layers.values():
                _add(place.spot, layer.at(place), 1)
    items = set(sheet.items)
    for row, layer in layers.items():
        if row in items:
            _correct_item(row, layer, places, sheet)
        else:
            _correct_trait(row, layer, places, sheet)
    for row in bare:
        _add_bare_trait(row, places, sheet)
    return [place.spot for place in places]


def _refuse_too_many(rows: list[GcsItem], places: list[Place]) -> None:
    """Every DR bonus may be tried on every location for each modifier, so the work is capped."""
    tries = sum((_TRIES_A_ROW + len(row.features)) * (1 + len(row.modifiers)) for row in rows)
    if tries * sum(len(place.ids) for place in places) > _MAX_TRIES:
        raise InputError("it has far more DR bonuses and hit locations than any real sheet.")


def is_dr_trait(row: GcsItem) -> bool:
    """Whether it is Damage Resistance by name."""
    return row.is_held and dr_level(parse_trait(row.name)) is not None and not row.is_group


def _correct_trait(row: GcsItem, layer: Layer, places: list[Place], sheet: Sheet) -> None:
    # A modifier with DR bonuses of its own is played by them, as Force Field is at the eyes.
    others = [each for each in row.all_modifiers if not _gives_dr(each)]
    noted = noted_dr(row.prose, layer.is_split)
    printed = parse_trait(row.printed_with(others, [] if noted.statements else row.details))
    covered = coverage(printed, placed=not layer.is_all_over)
    if covered.is_narrowed and noted.statements:
        covered.exact = False
    if row.is_held:
        covered.report(printed.whole, sheet.remarks)
    if covered.is_narrowed:
        _narrow(layer, covered, places)
    else:
        noted.report(row.name, sheet.remarks)
        _apply(noted, layer, places)


def _gives_dr(row: GcsItem) -> bool:
    return any(feature.type == "dr_bonus" for feature in row.own_features)


def _correct_item(item: GcsItem, layer: Layer, places: list[Place], sheet: Sheet) -> None:
    """Most of an item's modifiers are about its make and cost, so only a stated limit counts."""
    printed = parse_trait(item.printed_with(item.all_modifiers, []))
    limits = [each for each in printed.modifiers if _ITEM_LIMIT.match(each.name)]
    # A Ring of Fire Resistance stops fire alone, and mail of that name is still mail.
    name = printed.name if unit_weight(item, sheet) < _LIGHTEST_ARMOR else ""
    covered = coverage(Printed(name, limits, printed.whole))
    covered.report(printed.whole, sheet.remarks)
    if covered.is_narrowed:
        _narrow(layer, covered, places)
        return
    own = Layer(item.own_features, item, sheet.version)
    for row in (item, *item.all_modifiers):
        added = Layer(row.own_features, row, sheet.version, layer.ids)
        if row is not item and added.ids and (against := warded_against(row.name)):
            _narrow(added, Coverage(against), places)
            continue
        noted = noted_dr(f"{row.name}; {row.prose}", layer.is_split)
        noted.report(item.name, sheet.remarks)
        _apply(noted, next(each for each in (added, own, layer) if each.ids), places)


def _narrow(layer: Layer, covered: Coverage, places: list[Place]) -> None:
    """Take out what GCS counted as plain DR, and put it back as its limits allow."""
    for place in places:
        amounts = layer.at(place)
        plain = amounts.pop("all", 0)
        place.spot.dr -= plain
        covered.add(place.spot, plain)
        if not (covered.counts and covered.covers(place.spot)):
            _add(place.spot, amounts, -1)


def _apply(noted: NotedDr, layer: Layer, places: list[Place]) -> None:
    for place in places:
        if amount := layer.at(place)["all"]:
            noted.apply(place.spot, amount)


def _add_bare_trait(row: GcsItem, places: list[Place], sheet: Sheet) -> None:
    """Authors strip a limited DR of its bonuses, to keep it out of the sheet's totals."""
    printed = parse_trait(row.printed)
    covered = coverage(printed)
    if covered.against is None:
        why = "Adds no DR on the sheet, so adds none here"
        sheet.remarks.ignore(why, [printed.whole], "defending")
        return
    covered.report(printed.whole, sheet.remarks)
    for place in places:
        if covered.parts or "eye" not in place.ids:
            covered.add(place.spot, dr_level(printed) or 0)


def _add(spot: Spot, amounts: Counter[str], sign: int) -> None:
    for against, amount in amounts.items():
        if against == "all":
            spot.dr += sign * amount
        elif total := spot.versus.pop(against, 0) + sign * amount:
            spot.versus[against] = total


def _stored(location: Node) -> Counter[str]:
    calc = location["calc"]
    if not calc.holds_object("dr"):
        return Counter(all=int(calc.number("dr")))
    amounts: Counter[str] = Counter()
    for against in calc["dr"].names():
        amounts[against.casefold()] += int(calc["dr"].number(against))
    return amounts
