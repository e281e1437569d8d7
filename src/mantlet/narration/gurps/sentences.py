"""A GURPS house rule in words, made from its parts."""

from typing import Any

from mantlet.engine.rule_parts import RulePart, declared, parts_used
from mantlet.gurps.parts import DefenseRule, HouseRule, Narrowed, RuleModifier
from mantlet.narration.words import listed

_TIMES = {0: "for nothing", 1: "once", 2: "twice"}


def rule_line(rule: HouseRule) -> str:
    """The rule's own text, or else one made from its parts."""
    return rule.text or sentences(rule)


def sentences(rule: HouseRule) -> str:
    """A sentence for each of the rule's parts."""
    own = (_clause(part, value) for _, part, value in parts_used(rule) if part.says)
    said = [*(s for each in rule.defenses for s in _defense(each)), *map(_modifier, rule.modifiers)]
    return " ".join(f"{each}." for each in (*said, *own))


def _defense(defense: DefenseRule) -> list[str]:
    like = _named(declared(DefenseRule)["like"][0], defense.like)
    used = (each for each in parts_used(defense) if each[1].says and each[1].topic != "when")
    only = [f"It is on offer only {when}"] if (when := _conditions(defense)) else []
    return [
        f"{defense.name} is a defense like a {like}",
        *(_clause(part, value) for _, part, value in used),
        *only,
    ]


def _modifier(modifier: RuleModifier) -> str:
    roll = _named(declared(RuleModifier)["to"][0], modifier.to)
    return f"{modifier.amount:+} to {roll} {_conditions(modifier)}".strip()


def _conditions(entry: Narrowed) -> str:
    return ", ".join(_clause(p, value) for _, p, value in parts_used(entry) if p.topic == "when")


def _named(part: RulePart, word: str) -> str:
    return dict(part.options)[word]


def _clause(part: RulePart, value: Any) -> str:
    if part.options:
        names = [_named(part, word) for word in ([value] if isinstance(value, str) else value)]
        only = f"{listed(names)} alone" if names else "no defense"
        return part.says.format(either=listed(names, "or"), only=only)
    return part.says.format(
        plain=f"{value:g}", signed=f"{value:+g}", times=_TIMES.get(value, f"{value} times")
    )
