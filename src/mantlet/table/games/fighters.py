"""Changes to a fighter that are alike in both games."""

from collections.abc import Collection, Mapping
from typing import cast

from msgspec import to_builtins
from msgspec.structs import replace

from mantlet.engine.conditions import MODIFIER, Conditions
from mantlet.readers.entrants import Files, build_entrant
from mantlet.readers.keys import RawKeys
from mantlet.readers.overrides import with_overrides
from mantlet.scenario import AnyRules
from mantlet.table.games.facts import renames
from mantlet.table.games.protocol import F
from mantlet.table.state import WOUND_KEYS


def with_conditions(fighter: F, conditions: Conditions) -> F:
    """The fighter with these conditions in place of their own."""
    return cast(F, fighter.but(conditions=conditions))


def built_again(old: F, keys: RawKeys, changes: RawKeys, rules: AnyRules) -> tuple[F, RawKeys]:
    """An unhurt fighter from changed keys, under the old one's name; and those keys."""
    keys = with_overrides(keys, changes)
    keys = {
        key: value for key, value in keys.items() if key not in WOUND_KEYS and value is not None
    }
    new = build_entrant(keys, rules, Files(None)).fighter
    side = new.side if "side" in changes else ""
    return cast(F, replace(new, name=old.name, side=side or old.side)), keys


def with_names_followed(
    old: F, new: F, keys: RawKeys, attacks: Mapping[str, str], gone: Collection[str]
) -> tuple[F, RawKeys]:
    """A rebuilt fighter and their keys, once some `attacks` have new names and others are `gone`.

    What is spent of an attack or a power goes with it, and so does what is not played of it.
    """
    names = {**renames([p.name for p in old.powers], [p.name for p in new.powers]), **attacks}
    used = tuple(sorted((names.get(name, name), count) for name, count in new.status.used))
    unplayed = tuple(
        replace(each, weapon=attacks.get(each.weapon or "", each.weapon))
        for each in new.unplayed
        if each.weapon in attacks or each.weapon not in gone
    )
    if unplayed != new.unplayed:
        keys = keys | {"unplayed": to_builtins(list(unplayed))}
    return cast(F, replace(new.but(used=used), unplayed=unplayed)), keys


def renamed(fighter: F, old: str, new: str) -> F:
    """The fighter with one name for another, as their own or as a foe's in their conditions."""
    conditions = fighter.status.conditions
    moved = tuple(replace(e, against=new) if e.against == old else e for e in conditions)
    return replace(
        with_conditions(fighter, moved), name=new if fighter.name == old else fighter.name
    )


def conditions_after(old: F, new: F, changes: RawKeys) -> Conditions:
    """A rebuilt fighter's conditions: as they stood, unless the changes list them anew."""
    had = old.status.conditions
    if not any(key.partition(".")[0] == "conditions" for key in changes):
        return had
    return (*new.status.conditions, *(each for each in had if each.id == MODIFIER))
