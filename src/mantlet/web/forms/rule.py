"""The form for an old-school shield rule, which has a field or a few for each of its parts."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from mantlet.engine.remarks import fact
from mantlet.engine.rule_parts import RulePart, declared
from mantlet.errors import InputError, MantletError
from mantlet.osr.model import KINDS
from mantlet.osr.parts import ShieldRule, Stop
from mantlet.osr.rules import Rulings
from mantlet.readers.checking import WrongValueError, wrong_value
from mantlet.readers.house_rules import rule_table
from mantlet.readers.keys import RawKeys
from mantlet.readers.shield_rules import OSR_RULES
from mantlet.web.forms.naming import USUAL_NAME, id_from
from mantlet.web.messages import Query

TOPICS = {
    "bonus": "Bonuses",
    "stop": "Stopping a hit",
    "damage": "Lessening the damage",
    "wear": "Breaking and wearing out",
    "attack": "The bearer's attacks",
    "limit": "Limits",
}
OTHER_KINDS = KINDS[1:]
_BY_RULING = {"useless_at_edge": Rulings().too_big, "surrounded": Rulings().surrounded}


class Field(NamedTuple):
    """A part, under the name of its control."""

    name: str
    part: RulePart


def _fields() -> Iterator[Field]:
    for key, (part, _) in declared(ShieldRule).items():
        if part.shape == "stop":
            yield from (Field(f"stop.{inner}", each) for inner, (each, _) in declared(Stop).items())
        else:
            yield Field(key, part)


FIELDS = list(_fields())


def builder_query(rule: ShieldRule | RawKeys) -> str:
    """The query of the builder's address, with this rule filled in."""
    table = rule_table(rule) if isinstance(rule, ShieldRule) else rule
    table = table | {f"stop.{key}": value for key, value in table.get("stop", {}).items()}
    pairs: dict[str, Any] = {key: table[key] for key in ("name", "extra") if key in table}
    for name, part in FIELDS:
        value: Any = table.get(name)
        if value is None:
            continue
        if isinstance(value, dict):
            pairs |= {
                f"{name}.{kind}": _shown(value[kind]) for kind in OTHER_KINDS if kind in value
            }
            value = value["default"]
        if part.shape == "limit" and value is True:
            value = _BY_RULING[name]
        pairs[name] = "/".join(value) if part.shape == "directions" else _shown(value)
    return urlencode(pairs)


def _shown(value: Any) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def rule_from(query: Query) -> ShieldRule:
    """The rule that the form describes. A refusal names its field, and others by their labels."""
    name = query.get("name", "").strip() or USUAL_NAME
    table: RawKeys = {"id": id_from(name, {*OSR_RULES.built_in, *OSR_RULES.fixed}), "name": name}
    table["extra"] = "extra" in query
    for field in FIELDS:
        if (value := _given(query, field)) is not None:
            inner, _, key = field.name.rpartition(".")
            (table.setdefault(inner, {}) if inner else table)[key] = value
    try:
        rule = OSR_RULES.read(table)[0]
    except MantletError as error:
        key = re.sub(r"\.default|\[.*", "", error.key)
        if isinstance(error, WrongValueError) and _takes_one_for_each_size(key):
            error = wrong_value(error.value, _HOW_TO_TYPE)
        raise InputError(fact(error.problem), key) from None
    # A file may say this, and gets a warning in a comparison. In a form it is a slip.
    stop = rule.stop or Stop()
    for die, faces in zip(stop.die, stop.at_or_under, strict=True):
        if 0 < die <= max(faces):
            raise InputError(
                f"a d{die} is never over {max(faces)}, so no hit would land.", "stop.at_or_under"
            )
    return rule


_HOW_TO_TYPE = "a whole number, or one for each size, as in 1/1/2/3"
_NUMBERS_BY_SIZE = ("amount-by-size", "penalty-by-size", "count-by-size", "amount-by-kind")


def _takes_one_for_each_size(key: str) -> bool:
    fields = (each for each in FIELDS if f"{key}.".startswith(f"{each.name}."))
    return any(each.part.shape in _NUMBERS_BY_SIZE for each in fields)


def _given(query: Query, field: Field) -> Any:
    def typed(name: str) -> Any:
        values = [each.strip() for each in re.split("[/,;]", query.get(name, "")) if each.strip()]
        if field.part.shape in ("sides", "sides-by-kind"):
            values = [re.sub("^1?[dD]", "", each) for each in values]
        if field.part.shape == "amount-by-kind":
            values = [re.sub("^1 ?[-–] ?(?=[0-9])", "", each) for each in values]
        return (
            values
            if len(values) > 1 or field.part.shape == "directions"
            else next(iter(values), None)
        )

    usual = typed(field.name) or None
    others = {kind: value for kind in OTHER_KINDS if (value := typed(f"{field.name}.{kind}"))}
    return {"default": usual or 0} | others if others else usual
