"""Old-school shield rules, read from data."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from mantlet import osr
from mantlet.engine.remarks import Remark, unknown_id
from mantlet.engine.rule_parts import declared, parts_used
from mantlet.errors import InputError
from mantlet.osr.parts import ShieldRule, Stop
from mantlet.readers.checking import slug
from mantlet.readers.keys import doc
from mantlet.readers.rule_tables import ABOUT, RuleFormat, Table, lacks

_EXTRA = Annotated[bool, doc("It goes on top of a main rule, and does not replace one.")]
_STOP = Table(Stop, "StopKeys", "A roll, after a hit, that cancels it.")
_RULE = Table(
    ShieldRule, "RuleKeys",
    "A shield rule. A list of four runs by size: buckler, small, medium, big.",
    [*ABOUT, ("extra", _EXTRA, False)], {"stop": _STOP.form},
)  # fmt: skip
StopKeys, RuleKeys = _STOP.keys, _RULE.keys
# The articles' rules and their four rivals, which results and comparisons refer to.
_FIXED = (
    "book", "book-missile", "block-value", "ac-bonus", "ac-bonus-low", "random-ac", "active-block",
    "cover", "attack-penalty", "bypass", "barrier", "splintered", "one-in-six", "adnd", "plus-two",
)  # fmt: skip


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
            yield key, lacks(part, _label)
    for key in ("reduce", "soak"):
        if any(dice.mean < 0 for sizes in getattr(rule, key) for dice in sizes):
            yield key, "give what the shield keeps off as a number above 0, such as 1 or 1d4."
    if rule.bash and rule.bash.mean <= 0:
        yield "bash", "give its damage, such as 1d3."
    if rule.second_die and all(each.value(each.faces[-1]) <= 1 for each in rule.second_die):
        yield "second_die", "a hit always does at least 1, so give more than that, such as 1d4."
    has_dice = {
        key: any(dice.pools for sizes in tables for dice in sizes)
        for key, tables in (("shrinks", rule.reduce), ("breaks_on", rule.reduce + rule.soak))
    }
    for key in (key for key, rolled in has_dice.items() if key in used and not rolled):
        yield key, "this needs dice to be rolled against the damage, and there is only a number."


def _label(key: str) -> str:
    owner, _, name = key.rpartition(".")
    return declared(Stop if owner else ShieldRule)[name][0].label


OSR_RULES = RuleFormat(_RULE, _nonsense, Path(osr.__file__).with_name("rules.toml"), _FIXED)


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
            raise unknown_id("rule", given, known)
        chosen[rule_id] = known[rule_id]
    mains = [rule for rule in chosen.values() if not rule.extra] or [known["book"]]
    if len(mains) > 1:
        names = " and ".join(f"“{rule.name}”" for rule in mains)
        advice = f"Their ids are {' and '.join(rule.id for rule in mains)}."
        raise InputError(
            Remark(f"{names} are each a main rule. Name one, with any extras.", advice)
        )
    return (*mains, *(rule for rule in chosen.values() if rule.extra))
