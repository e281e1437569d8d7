"""What each way to attack has beyond its dice: riders, its material, and a breath's rules."""

from typing import Any

from mantlet.osr.games import HitDice
from mantlet.readers.statblocks.afflictions import effect_of
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.breath import breath_keys
from mantlet.readers.statblocks.dialects import Dialect
from mantlet.readers.statblocks.materials import material_of
from mantlet.readers.statblocks.notes import Notes
from mantlet.readers.statblocks.prose import Prose
from mantlet.readers.statblocks.riders import with_listed_riders
from mantlet.readers.statblocks.ways import Way, rider_kinds


def carried_keys(
    block: StatBlock,
    ways: list[Way],
    prose: Prose,
    hd: HitDice | None,
    dialect: Dialect,
    notes: Notes,
) -> list[dict[str, Any]]:
    """More keys for each of the ways."""
    named = rider_kinds(ways)
    routines = [
        with_listed_riders(way.swings, prose, named, notes) if way.kind == "melee" else way.swings
        for way in ways
    ]
    riders = list(dict.fromkeys(each.rider for swings in routines for each in swings if each.rider))
    # Each is worked out before any claims the prose, which they may share.
    about = {rider: list(prose) for rider in riders}
    effects = {
        rider: effect_of(rider.kind, rider.said, phrases, prose.name, dialect.turn, notes)
        for rider, phrases in about.items()
    }
    tables = []
    for way, swings in zip(ways, routines, strict=True):
        on_hit = [effects[each.rider] if each.rider else {} for each in swings]
        keys: dict[str, Any] = {}
        if any(on_hit):
            keys["on_hit"] = on_hit[0] if on_hit.count(on_hit[0]) == len(on_hit) else on_hit
        if material := material_of(way, ways, f"{block['gear']}, {block['weapons']}"):
            keys["counts_as"] = material
        if way.is_breath and way is not ways[0]:
            keys |= breath_keys(prose, bool(swings), hd, dialect, notes)
        tables.append(keys)
    return tables
