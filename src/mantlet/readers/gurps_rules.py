"""GURPS house rules, read from data."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from mantlet import gurps
from mantlet.engine.remarks import unknown_id
from mantlet.engine.rule_parts import declared, parts_used
from mantlet.errors import InputError, blame
from mantlet.gurps.attack.choosing import SWITCHES
from mantlet.gurps.attack.guards import LETS_IT_BY
from mantlet.gurps.house_rules import BOOK_DEFENSES
from mantlet.gurps.model import DEFENSES
from mantlet.gurps.parts import DefenseRule, HouseRule, Narrowed, RuleModifier
from mantlet.gurps.possible import why_never
from mantlet.gurps.rules import RULE_IDS
from mantlet.readers.checking import slug
from mantlet.readers.rule_shapes import Form
from mantlet.readers.rule_tables import ABOUT, ID, NAME, RuleFormat, Table, lacks

MOST_ENTRIES = 12
TAKEN_DEFENSE_IDS = (*DEFENSES, *SWITCHES, LETS_IT_BY, "best")
Problems = Iterator[tuple[str, str]]


def _list_of(table: Table) -> Form:
    def read(entries: list[Any]) -> tuple[Any, ...]:
        built = []
        for index, keys in enumerate(entries):
            with blame(f"[{index}]"):
                built.append(table.read(keys))
        return tuple(built)

    given = Annotated[list[table.keys], Meta(max_length=MOST_ENTRIES)]  # type: ignore[name-defined]
    return Form(given, read, lambda entries: [*map(table.write, entries)])


_MODIFIER = Table(RuleModifier, "RuleModifierKeys", "A bonus or penalty to one kind of roll.")
_DEFENSE = Table(DefenseRule, "DefenseKeys", "A new defense.", [ID, NAME])
_RULE = Table(
    HouseRule, "GurpsRuleKeys", "A GURPS house rule.", ABOUT,
    {"modifiers": _list_of(_MODIFIER), "defenses": _list_of(_DEFENSE)},
)  # fmt: skip
RuleModifierKeys, DefenseKeys, GurpsRuleKeys = _MODIFIER.keys, _DEFENSE.keys, _RULE.keys


def _nonsense(rule: HouseRule) -> Problems:
    """Each key that could have no effect, with the reason."""
    if not any(parts_used(rule)):
        yield "", "this rule changes nothing. Give it a defense, a modifier or a change to shields."
    if rule.shield_as_armor and rule.shield_hp_times != 1:
        yield "shield_hp_times", "a shield that works as armor loses no HP."
    for index, modifier in enumerate(rule.modifiers):
        idle = _idle_modifier(modifier, rule.modifiers)
        yield from ((f"modifiers[{index}].{key}", why) for key, why in idle)
    ids = [each.id for each in rule.defenses]
    for index, defense in enumerate(rule.defenses):
        if defense.id in (*TAKEN_DEFENSE_IDS, *ids[:index]):
            yield f"defenses[{index}].id", f"the id {defense.id!r} is taken. Give it another."
        yield from ((f"defenses[{index}].{key}", why) for key, why in _idle_defense(defense))


def _idle_modifier(modifier: RuleModifier, every: Iterable[RuleModifier]) -> Problems:
    if not modifier.amount:
        yield "amount", "an amount of 0 does nothing."
    if not sum(each.amount for each in every if replace(each, amount=modifier.amount) == modifier):
        yield "amount", "another modifier of this rule always cancels this one."
    yield from why_never(modifier)


def _idle_defense(defense: DefenseRule) -> Problems:
    like, used = defense.like, {key: part for key, part, _ in parts_used(defense)}
    if like == "dodge" and defense.interposes:
        yield "interposes", "a Dodge uses nothing that could take a hit. Make it a Block or Parry."
    if defense.missiles is not None and like != "parry":
        yield "missiles", "this is only for a defense that is like Parry."
    if defense.per_limb and like != "unarmed-parry":
        yield "per_limb", "this is only for a defense that is like a Bare-handed Parry."
    for key, part in used.items():
        if part.needs and not used.keys() & part.needs:
            yield key, lacks(part, lambda each: declared(DefenseRule)[each][0].label)
    book = next(each for each in BOOK_DEFENSES if each.like == like)
    changes = used.keys() - {"like", "cost", *declared(Narrowed)}
    if not changes or replace(defense, id=book.id, name=book.name) == replace(book, replaces=like):
        yield "like", f"so far this is no different from a {book.name}. Give it a bonus, or more."
    yield from why_never(defense)


GURPS_RULES = RuleFormat(_RULE, _nonsense, Path(gurps.__file__).with_name("rules.toml"), RULE_IDS)


def choose_parts(ids: Iterable[str], known: dict[str, HouseRule]) -> tuple[HouseRule, ...]:
    """Those of the named rules that are data. Two may not each define the same defense."""
    chosen = {}
    for rule_id in map(slug, ids):
        if rule_id in known:
            chosen[rule_id] = known[rule_id]
        elif rule_id not in RULE_IDS:
            raise unknown_id("rule", rule_id, (*RULE_IDS, *known))
    defined: dict[str, HouseRule] = {}
    for rule in chosen.values():
        for defense in rule.defenses:
            if (other := defined.setdefault(defense.id, rule)) is not rule:
                raise InputError(
                    f"“{other.name}” and “{rule.name}” each have a defense called "
                    f"“{defense.name}”. Turn one off, or rename its defense."
                )
    return tuple(chosen.values())
