"""GURPS rules that are data, each tried on top of the rules in play."""

from collections.abc import Iterator

from msgspec.structs import replace

from mantlet.engine.rule_parts import parts_used
from mantlet.gurps.parts import HouseRule
from mantlet.gurps.rules import Rules
from mantlet.lab.compare.bouts import unchanged
from mantlet.lab.compare.protocol import Option
from mantlet.lab.compare.rows import AS_GIVEN, BASELINE, HOUSE
from mantlet.narration.gurps.sentences import rule_line


def house_rule_options(
    tried: tuple[HouseRule, ...], rules: Rules, is_own: bool
) -> Iterator[Option]:
    """The rules with these on; and first the rules without them, if any is on already.

    A rule that only adds defenses is tried with the foes going without, and then with them too.
    """
    ids = [rule.id for rule in tried]
    name, title = " + ".join(ids), " + ".join(rule.name for rule in tried)
    others, against = [part for part in rules.parts if part.id not in ids], AS_GIVEN
    if len(others) < len(rules.parts):
        against = f"without {name}"
        yield Option(BASELINE, against, f"Without “{title}”", rules.with_parts(others), unchanged)
    option = Option(
        HOUSE, name, title, rules.with_parts([*others, *tried]), unchanged,
        text=" ".join(map(rule_line, tried)), against=against, is_own=is_own,
    )  # fmt: skip
    defenses = [defense for rule in tried for defense in rule.defenses]
    only_adds = all(key == "defenses" for rule in tried for key, _, _ in parts_used(rule))
    if only_adds and not any(each.replaces for each in defenses):
        shunned = tuple(each.id for each in defenses)
        option = replace(option, theirs=lambda foe: replace(foe, shuns=shunned), both=unchanged)
    yield option


def tracked(rules: Rules) -> list[str]:
    """What the rules as data ask the table to remember."""
    holders = [*rules.parts, *(defense for rule in rules.parts for defense in rule.defenses)]
    return [part.tracks for each in holders for _, part, _ in parts_used(each) if part.tracks]
