"""A GCS sheet's hit locations, and the DR bonuses that reach each."""

from collections import Counter
from collections.abc import Iterator, Set

from msgspec import Struct

from mantlet.readers.sheets.armor import PARTS, SKULL_DR, body_part
from mantlet.readers.sheets.character import Spot
from mantlet.readers.sheets.gcs.rows import Feature, GcsItem
from mantlet.readers.sheets.gcs.sheet import Sheet
from mantlet.readers.sheets.node import Node

_HUMANOID = (*PARTS, "groin", "eye")
_EVERYWHERE = "all"


class Place(Struct):
    """A location. A DR bonus reaches it by its own id, or that of a location that it is within."""

    ids: set[str]
    node: Node
    spot: Spot


class Layer:
    """Some DR bonuses, by location id and by what they are against.

    A bonus with no locations is to "this armor": wherever the others are, or else `within` these.
    """

    def __init__(
        self, features: list[Feature], row: GcsItem, version: int, within: Set[str] = frozenset()
    ) -> None:
        self._placed: dict[str, Counter[str]] = {}
        self._unplaced: Counter[str] = Counter()
        for feature in (each for each in features if each.type == "dr_bonus"):
            against = row.filled(feature.node.text("specialization")).casefold() or "all"
            placed = [self._placed.setdefault(id, Counter()) for id in _ids(feature, version)]
            for amounts in placed or [self._unplaced]:
                amounts[against] += int(feature.amount)
        self.ids: Set[str] = self._placed.keys() or (within if self._unplaced else frozenset())
        self.is_split = any(
            each.keys() - {"all"} for each in (*self._placed.values(), self._unplaced)
        )

    @property
    def is_all_over(self) -> bool:
        """Whether it covers the whole body, as the libraries' Damage Resistance does."""
        return _EVERYWHERE in self.ids or {"skull", "torso", "arm", "leg"} <= self.ids

    def at(self, place: Place) -> Counter[str]:
        """What it gives this location."""
        total: Counter[str] = Counter()
        for id in filter(self.ids.__contains__, place.ids):
            total.update(self._placed.get(id))
            total.update(self._unplaced)
        return total


def read_places(sheet: Sheet) -> list[Place]:
    """The top locations, and those in sub-tables that stand for a part not among them."""
    settings = sheet.root["settings"]
    body = settings["body_type" if settings.holds_object("body_type") else "hit_locations"]
    locations = body.rows("locations") or [
        Node({"id": part, "dr_bonus": SKULL_DR if part == "skull" else 0}) for part in _HUMANOID
    ]
    top = [_place(location, {_EVERYWHERE}) for location in locations]
    parts = {body_part(place.spot.name) for place in top}
    return top + [each for each in _within(top) if body_part(each.spot.name) not in parts]


def _within(places: list[Place]) -> Iterator[Place]:
    for place in places:
        inner = [_place(each, place.ids) for each in place.node["sub_table"].rows("locations")]
        yield from inner
        yield from _within(inner)


def _place(location: Node, outer: set[str]) -> Place:
    # The id is in English on every sheet, and the name tells left from right.
    name = location.text("table_name").casefold()
    side = next((side for side in ("left", "right") if side in name), "")
    id = location.text("id") or name
    return Place({_id(id), *outer}, location, Spot(f"{side} {id}", 0))


def _ids(feature: Feature, version: int) -> set[str]:
    """The ids of the locations that a DR bonus is for."""
    places = feature.node.texts("locations") + feature.node.texts("location")
    ids = {_id(place) for place in places}
    if ids & {_EVERYWHERE, "full_body"}:
        return {_EVERYWHERE}
    if "full_body_except_eyes" in ids:
        ids |= {*PARTS, "groin"}
    if version == 1 and "torso" in ids:
        ids.add("vitals")
    return ids


def _id(name: str) -> str:
    """One spelling for a location's id, which old sheets give in the plural."""
    name = name.casefold()
    singular = "foot" if name == "feet" else name.removesuffix("s")
    return singular if singular in _HUMANOID else name
