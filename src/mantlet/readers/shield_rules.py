"""Old-school shield rules, read from data. Built-in rules and a referee's own take one form."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, defstruct

from mantlet import osr
from mantlet.engine.remarks import Remark
from mantlet.errors import InputError, blame, quoted, unknown
from mantlet.osr.parts import ShieldRule, Stop, declared, parts_used
from mantlet.readers.checking import check, check_as, slug
from mantlet.readers.keys import Keys, Name, RawKeys, doc
from mantlet.readers.rule_shapes import FORMS, Form
from mantlet.readers.text import parse_document

Holder = type[ShieldRule | Stop]
_ABOUT: list[tuple[Any, ...]] = [
    ("id", Annotated[Name, doc("What `rules` calls it: letters, digits and hyphens.")]),
    ("name", Annotated[Name, doc("What the output calls it.")], ""),
    (
        "text",
        Annotated[
            Annotated[str, Meta(max_length=2000)],
            doc("The rule in a line or two. Default: a sentence for each part."),
        ],
        "",
    ),
    ("source", Annotated[Name, doc("Where it comes from.")], "house rule"),
    (
        "extra",
        Annotated[bool, doc("It goes on top of a main rule, and does not replace one.")],
        False,
    ),
]


def _keys(name: str, holder: Holder, about: Iterable[Any], text: str) -> Any:
    parts = [
        (key, Annotated[_FORMS[part.shape].given | None, doc(part.doc)], None)
        for key, (part, _) in declared(holder).items()
    ]
    return defstruct(name, [*about, *parts], bases=(Keys,), namespace={"__doc__": text})


def _read(keys: Any, holder: Holder) -> dict[str, Any]:
    values = {}
    for key, (part, _) in declared(holder).items():
        if (given := getattr(keys, key)) is not None:
            with blame(key):
                values[key] = _FORMS[part.shape].read(given)
    return values


def _written(holder: ShieldRule | Stop) -> RawKeys:
    used = (each for each in parts_used(holder) if "." not in each[0])
    return {key: _FORMS[part.shape].write(value) for key, part, value in used}


_FORMS = dict(FORMS)
StopKeys = _keys("StopKeys", Stop, (), "A roll, after a hit, that cancels it.")
_FORMS["stop"] = Form(StopKeys, lambda keys: Stop(**_read(keys, Stop)), _written)
RuleKeys = _keys(
    "RuleKeys", ShieldRule, _ABOUT,
    "A shield rule. A list of four runs by size: buckler, small, medium, big.",
)  # fmt: skip


class RuleFileKeys(Keys):
    """A file of shield rules."""

    house_rules: Annotated[list[RuleKeys], doc("The rules.")]  # type: ignore[valid-type]


def build_rule(keys: Any) -> ShieldRule:
    """A checked table as a rule. One that makes no sense is refused."""
    rule_id = slug(keys.id)
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", rule_id):
        raise InputError(f"{quoted(keys.id)} will not do. Use letters, digits and hyphens.", "id")
    about = rule_id, keys.name or keys.id, keys.text, keys.source, keys.extra
    rule = ShieldRule(*about, **_read(keys, ShieldRule))
    for key, problem in _nonsense(rule):
        raise InputError(problem, key)
    return rule


def rule_table(rule: ShieldRule) -> RawKeys:
    """A rule as a file gives it."""
    about = {key: getattr(rule, key) for key, _, *usual in _ABOUT if [getattr(rule, key)] != usual}
    return about | _written(rule)


def _nonsense(rule: ShieldRule) -> Iterator[tuple[str, str]]:
    """Each key that has no effect or contradicts another, with the reason."""
    used = {key: part for key, part, _ in parts_used(rule)}
    if stop := rule.stop:
        if stop.save and (stop.die or stop.at_or_under):
            yield "stop.save", "a hit is stopped by a saving throw or by a die, not by both."
        if not (stop.save or stop.die or stop.at_or_under):
            yield "stop.die", "give the die that stops a hit, or have a saving throw stop it."
        if stop.breaks_on and stop.breaks_on > (sides := max(stop.die or (20,))):
            yield "stop.breaks_on", f"the roll is a d{sides}, which never shows {stop.breaks_on}."
    for key, part in used.items():
        # An extra may lean on the main rule for what the shield does to a hit.
        leans = rule.extra and "stop" in part.needs
        if part.needs and not (leans or used.keys() & part.needs):
            labels = " or ".join(f"“{_label(each)}”" for each in part.needs)
            keys = " or ".join(f"`{each}`" for each in part.needs)
            yield key, Remark(f"this does nothing without {labels}.", f"Give {keys} too.")
    for key in ("reduce", "soak"):
        if any(dice.mean < 0 for sizes in getattr(rule, key) for dice in sizes):
            yield key, "give what the shield keeps off as a number above 0, such as 1 or 1d4."
    if rule.bash and rule.bash.mean <= 0:
        yield "bash", "give its damage, such as 1d3."
    has_dice = {
        key: any(dice.pools for sizes in tables for dice in sizes)
        for key, tables in (("shrinks", rule.reduce), ("breaks_on", rule.reduce + rule.soak))
    }
    for key in (key for key, rolled in has_dice.items() if key in used and not rolled):
        yield key, "this needs dice to be rolled against the damage, and there is only a number."


def _label(key: str) -> str:
    owner, _, name = key.rpartition(".")
    return declared(Stop if owner else ShieldRule)[name][0].label


def read_rules(document: dict[str, Any]) -> list[ShieldRule]:
    """The rules in a rule file: a list under `house_rules`, or one rule's keys alone."""
    if not any(slug(key) == "house-rules" for key in document):
        return [build_rule(check_as(document, RuleKeys))]
    rules = []
    for index, keys in enumerate(check(document, RuleFileKeys).house_rules):
        with blame(f"house_rules[{index}]"):
            rules.append(build_rule(keys))
    return rules


@cache
def built_in_rules() -> dict[str, ShieldRule]:
    """The rules that come with mantlet, by id."""
    text = Path(osr.__file__).with_name("rules.toml").read_text(encoding="utf-8")
    return {rule.id: rule for rule in read_rules(parse_document(text))}


def with_own_rules(own: Iterable[ShieldRule]) -> dict[str, ShieldRule]:
    """The built-in rules and a referee's own, by id."""
    known = dict(built_in_rules())
    for rule in own:
        if known.setdefault(rule.id, rule) != rule or rule.id == "barrier":
            raise InputError(f"the id {rule.id!r} is taken. Give the rule another.", "house_rules")
    return known


def choose_rules(ids: Iterable[str], known: dict[str, ShieldRule]) -> tuple[ShieldRule, ...]:
    """The named rules, the main one first. With no main rule named it is the book's."""
    chosen = {}
    for given in ids:
        rule_id = slug(given)
        if rule_id == "barrier":
            raise InputError(
                Remark(
                    "a barrier belongs to a fighter, and is not a rule.",
                    "It is a fighter's key, such as `barrier = 50`.",
                )
            )
        if rule_id not in known:
            raise unknown("rule", given, known)
        chosen[rule_id] = known[rule_id]
    mains = [rule for rule in chosen.values() if not rule.extra] or [known["book"]]
    if len(mains) > 1:
        names = " and ".join(rule.id for rule in mains)
        raise InputError(f"{names} are each a main rule. Name one, with any extras.")
    return (*mains, *(rule for rule in chosen.values() if rule.extra))
