"""A fighter as a list of facts in the page's words, and what differs between two such lists."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct

from mantlet.engine.conditions import Stock
from mantlet.engine.powers import Power, Used, uses_left
from mantlet.narration.effects import condition_marks
from mantlet.narration.words import listed
from mantlet.scenario import AnyFighter

Values = Mapping[str, object]  # by label
Lists = Mapping[str, Mapping[str, Values]]  # by what they list, and then by name


class Facts(Struct, frozen=True):
    """All that can be edited about a fighter.

    A value that only one of two fighters has, such as a shield's DB, is not compared. One that
    `follows` another, or a list, goes unsaid while it keeps in step. `lists` holds attacks and
    the like, by their names.
    """

    values: Values
    lists: Lists
    follows: Mapping[str, str] = {}


def shared_values(fighter: AnyFighter, stock: Stock[Any]) -> Values:
    """What fighters have in both games."""
    others = tuple(each for each in fighter.status.conditions if each.id != "fleeing")
    return {
        "name": fighter.name,
        "side": fighter.side,
        "HP left": fighter.hp_left,
        "asked for choices": fighter.asked,
        "fleeing": fighter.status.fleeing,
        "conditions": condition_marks(others, stock),
        "morale": fighter.morale,
        "immune to": [each.replace("-", " ") for each in fighter.immune],
        "guards": fighter.guards,
        "formation": fighter.formation,
    }


def power_values(power: Power, line: str, used: Used) -> Values:
    """A power, given the `line` of its figures."""
    return {
        "effect": line and f"“{line}”",
        "uses": power.uses,
        "uses left": uses_left(used, power.name, power.uses),
        "used up for good": power.consumed,
        "note": power.text and f"“{power.text}”",
    }


def renames(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The names in a list that others have taken the place of."""
    edits = SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
    pairs = (
        pair
        for edit, start, stop, new_start, new_stop in edits
        if edit == "replace"
        for pair in zip(old[start:stop], new[new_start:new_stop], strict=False)
    )
    return {was: now for was, now in pairs if was not in new and now not in old}


def differences(before: Facts, after: Facts) -> list[str]:
    """Each change with its old value and its new, as in `HP left 12 → 5`."""
    changes = _changes(before.values, after.values)
    in_lists = [
        each
        for noun, entries in after.lists.items()
        for each in _list_differences(noun, before.lists[noun], entries)
    ]
    of_their_own = [
        (label, change)
        for label, change in changes.items()
        if (after.follows.get(label), change) not in (*changes.items(), *in_lists)
    ]
    return [f"{label} {change}" for label, change in (*of_their_own, *in_lists)]


def _list_differences(
    noun: str, before: Mapping[str, Values], after: Mapping[str, Values]
) -> Iterator[tuple[str, str]]:
    renamed = renames(list(before), list(after))
    for old, values in before.items():
        name = renamed.get(old, old)
        if name not in after:
            yield noun, f"{old} → none"
            continue
        if name != old:
            yield noun, f"{old} → {name}"
        if changes := _changes(values, after[name]):
            yield name, f"({', '.join(map(' '.join, changes.items()))})"
    added = (name for name in after if name not in before and name not in renamed.values())
    yield from ((noun, f"none → {name}") for name in added)


def _changes(before: Values, after: Values) -> dict[str, str]:
    pairs = (
        (label, _text(before[label]), _text(after[label])) for label in after if label in before
    )
    return {label: f"{old} → {new}" for label, old, new in pairs if old != new}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        value = listed(map(str, value))
    if value in (None, ""):
        return "none"
    return f"{value:g}" if isinstance(value, float) else str(value)
