"""The form for a GURPS house rule: a field for each part, and rows of defenses and modifiers."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import fields

from mantlet.engine.remarks import fact
from mantlet.engine.rule_parts import RulePart, declared, is_required
from mantlet.errors import InputError, MantletError
from mantlet.gurps.parts import DefenseRule, HouseRule, RuleModifier
from mantlet.readers.gurps_rules import GURPS_RULES, MOST_ENTRIES, TAKEN_DEFENSE_IDS
from mantlet.readers.house_rules import rule_table
from mantlet.readers.keys import RawKeys
from mantlet.web.forms.naming import USUAL_NAME, id_from
from mantlet.web.messages import Query

TOPICS = {
    "db": "What DB does",
    "blocks": "Several Blocks or Dodges in a turn",
    "wear": "How shields take damage",
}
SHOWN = "-"  # goes with boxes that start ticked, to tell none ticked from a form that is new
_ENTRIES: dict[str, type[Struct]] = {"defenses": DefenseRule, "modifiers": RuleModifier}
_FRACTION = re.compile(r"([0-9]{1,3}) ?/ ?([1-9][0-9]{0,2})")


class Field(NamedTuple):
    """A part, under the name of its control, with the `usual` value that leaves it out."""

    name: str
    part: RulePart
    usual: Any
    is_required: bool


class Row(NamedTuple):
    """One defense or modifier. One that is not `is_filled` is there to be filled in."""

    prefix: str
    fields: list[Field]
    is_filled: bool


def _fields(holder: type[Struct], prefix: str = "") -> list[Field]:
    spelled = {each.name: each.encode_name for each in fields(holder)}
    return [
        Field(prefix + spelled[key], part, usual, is_required(holder, key))
        for key, (part, usual) in declared(holder).items()
        if part.shape != "entries"
    ]


FIELDS = _fields(HouseRule)


def rows(query: Query, key: str) -> list[Row]:
    """The rows of `defenses` or `modifiers` that hold anything, and then a blank one."""
    found = (re.match(rf"{key}\.([0-9]{{1,3}})\.", name) for name in query)
    every = [_row(query, key, number) for number in sorted({int(e[1]) for e in found if e})]
    filled = [row for row in every if row.is_filled]
    after = int(filled[-1].prefix.split(".")[1]) + 1 if filled else 0
    return filled + [_row(query, key, after)] * (len(filled) < MOST_ENTRIES)


def _row(query: Query, key: str, number: int) -> Row:
    """A list that must be picked from always has a value, so that alone fills no row."""
    own = _fields(_ENTRIES[key], prefix := f"{key}.{number}.")
    typed = [each.name for each in own if not (each.is_required and each.part.options)]
    return Row(prefix, own, any(query.get(name, "").strip() for name in (*typed, f"{prefix}name")))


def any_given(query: Query, own: list[Field]) -> bool:
    """Whether any of these fields is other than it starts."""
    return any(query.getlist(each.name) not in ([], [SHOWN, *_usual_words(each)]) for each in own)


def _usual_words(field: Field) -> tuple[str, ...]:
    return field.usual if field.part.shape == "some-of" else ()


def without(query: Query, row: Row) -> str:
    """The query with one row taken out."""
    return query.changed(**{name: None for name in query if name.startswith(row.prefix)})


def builder_query(rule: HouseRule) -> str:
    """The query of the builder's address, with this rule filled in."""
    table = rule_table(rule)
    pairs = [("game", "gurps"), ("name", rule.name), *_pairs(table, FIELDS, "")]
    for key, holder in _ENTRIES.items():
        for number, entry in enumerate(table.get(key, ())):
            prefix = f"{key}.{number}."
            if entry.get("name", rule.name) != rule.name:  # a blank one follows the rule's
                pairs.append((f"{prefix}name", entry["name"]))
            pairs += _pairs(entry, _fields(holder), prefix)
    return urlencode(pairs, doseq=True)


def _pairs(table: RawKeys, own: list[Field], prefix: str) -> Iterator[tuple[str, Any]]:
    for field in (each for each in own if each.name in table):
        value = table[field.name]
        has_marker = field.part.shape == "some-of" and field.usual
        yield prefix + field.name, [SHOWN, *value] if has_marker else value


def rule_from(query: Query) -> HouseRule:
    """The rule that the form describes. A refusal names its field."""
    name = query.get("name", "").strip() or USUAL_NAME
    table: RawKeys = {
        "id": id_from(name, {*GURPS_RULES.built_in, *GURPS_RULES.fixed}),
        "name": name,
    }
    filled = {key: [row for row in rows(query, key) if row.is_filled] for key in _ENTRIES}
    table |= _given(query, FIELDS, "")
    table["modifiers"] = [_given(query, row.fields, row.prefix) for row in filled["modifiers"]]
    table["defenses"] = [_defense(query, row, name) for row in filled["defenses"]]
    try:
        return GURPS_RULES.read(table)[0]
    except MantletError as error:
        raise InputError(fact(error.problem), _field_at_fault(error.key, filled)) from None


def _defense(query: Query, row: Row, rule_name: str) -> RawKeys:
    name = query.get(f"{row.prefix}name", "").strip() or rule_name
    bundled = (each.id for rule in GURPS_RULES.built_in.values() for each in rule.defenses)
    about = {"id": id_from(name, {*TAKEN_DEFENSE_IDS, *bundled}), "name": name}
    return about | _given(query, row.fields, row.prefix)


def _given(query: Query, own: list[Field], prefix: str) -> RawKeys:
    table: RawKeys = {}
    for field in (each for each in own if query.get(each.name, "").strip()):
        value: Any = query[field.name].strip()
        if field.part.shape == "some-of":
            value = [each for each in query.getlist(field.name) if each != SHOWN]
        elif field.part.shape == "factor" and (fraction := _FRACTION.fullmatch(value)):
            value = int(fraction[1]) / int(fraction[2])
        table[field.name.removeprefix(prefix)] = value
    return table


def _field_at_fault(key: str, filled: dict[str, list[Row]]) -> str:
    if entry := re.match(r"(defenses|modifiers)\[([0-9]+)\]\.(\w+)", key):
        return filled[entry[1]][int(entry[2])].prefix + ("name" if entry[3] == "id" else entry[3])
    return key.partition("[")[0]
