"""A state as its changes from the one before, which is how an export stays small.

States are JSON text here. A fighter whose text is unchanged is never decoded.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, json

from mantlet.table.state import MAX_FIGHTERS

Path = tuple[str | int, ...]
Edit = tuple[Path, Any]  # the keys and indexes that lead to a value, and the new value
Place = Annotated[int, Meta(ge=0)]

_NEWCOMER = b"null"


class SplitState(Struct, frozen=True):
    """The JSON of each fighter in turn order, and of the `rest` of the state."""

    rest: bytes
    fighters: list[bytes]

    @property
    def size(self) -> int:
        """About how many bytes the whole has."""
        return len(self.rest) + sum(map(len, self.fighters))


class Changes(Struct, frozen=True, omit_defaults=True):
    """Edits to the `rest` of a state, and to `fighters` by their new place in the turn order.

    If that order has changed, `order` gives each fighter's former place, or None for a newcomer.
    """

    rest: list[Edit] = []
    order: Annotated[list[Place | None], Meta(max_length=MAX_FIGHTERS)] | None = None
    fighters: dict[Place, list[Edit]] = {}


class _Identified(Struct):
    id: int = 0


def split(state: bytes | Raw) -> SplitState:
    """Take a state's JSON apart."""
    fields = json.decode(state, type=dict[str, Raw])
    fighters = json.decode(fields.get("combatants", b"[]"), type=list[Raw])
    return SplitState(json.encode(fields | {"combatants": []}), list(map(bytes, fighters)))


def joined(state: SplitState) -> dict[str, object]:
    """Put it together again, ready to encode."""
    fields = json.decode(state.rest, type=dict[str, Raw])
    return fields | {"combatants": list(map(Raw, state.fighters))}


def changes_between(old: SplitState, new: SplitState) -> Changes:
    """What turns one state into another."""
    order = _former_places(old.fighters, new.fighters)
    pairs = enumerate(zip(_in_order(old.fighters, order), new.fighters, strict=True))
    return Changes(
        _edits_between(old.rest, new.rest),
        None if order == list(range(len(old.fighters))) else order,
        {place: _edits_between(then, now) for place, (then, now) in pairs if then != now},
    )


def changed(old: SplitState, changes: Changes) -> SplitState:
    """The next state. Changes that do not fit raise LookupError or TypeError."""
    order = changes.order
    fighters = list(old.fighters) if order is None else _in_order(old.fighters, order)
    for place, edits in changes.fighters.items():
        fighters[place] = _edited(fighters[place], edits)
    return SplitState(_edited(old.rest, changes.rest), fighters)


def _former_places(old: list[bytes], new: list[bytes]) -> list[int | None]:
    same = {fighter: place for place, fighter in enumerate(old)}
    by_id = {_id_of(fighter): same[fighter] for fighter in same.keys() - new}
    return [same[each] if each in same else by_id.get(_id_of(each)) for each in new]


def _id_of(fighter: bytes) -> int:
    return json.decode(fighter, type=_Identified).id


def _in_order(fighters: list[bytes], order: list[int | None]) -> list[bytes]:
    return [_NEWCOMER if place is None else fighters[place] for place in order]


def _edits_between(old: bytes, new: bytes) -> list[Edit]:
    return [] if old == new else list(_differences(json.decode(old), json.decode(new), ()))


def _differences(old: Any, new: Any, path: Path) -> Iterator[Edit]:
    if json.encode(old) == json.encode(new):  # unlike ==, this tells 1 from 1.0 and true
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in new:
            yield from _differences(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, index))
    else:
        yield path, new


def _edited(text: bytes, edits: list[Edit]) -> bytes:
    if not edits:
        return text
    root = [json.decode(text)]
    for path, value in edits:
        holder: Any = root
        *way, last = 0, *path
        for step in way:
            holder = holder[step]
        holder[last] = value
    return json.encode(root[0])
