"""A shield rule in words, made from its parts."""

from collections import Counter
from typing import Any

from mantlet.engine.dice import Dice
from mantlet.engine.rule_parts import RulePart, parts_used
from mantlet.narration.register import changes
from mantlet.narration.words import listed
from mantlet.osr.model import KINDS, Kind
from mantlet.osr.parts import BY_RULING, ShieldRule, Stop
from mantlet.osr.rules import Rulings

_PLURALS = {"missile": "missiles", "boulder": "boulders", "magic": "magic"}
_BY_SIZE = "(Buckler/small/medium/big.)"


def rule_line(rule: ShieldRule, rulings: Rulings) -> str:
    """The rule's own text, or else one made from its parts, and any ruling that amends it."""
    depends_on = {
        "magic-die": rule.stop and rule.stop.referee_die,
        "block-natural-20": rule.stop,
        "too-big": rule.useless_at_edge == BY_RULING,
        "surrounded": rule.surrounded == BY_RULING,
    }
    text = rule.text or sentences(rule)
    amended = changes((ruling for ruling, does in depends_on.items() if does), rulings)
    return f"{text} Ruled here: {' '.join(amended.values())}" if amended else text


def sentences(rule: ShieldRule) -> str:
    """A sentence for each of the rule's parts."""
    used = [(key, part, value) for key, part, value in parts_used(rule) if part.says]
    is_save = bool(rule.stop and rule.stop.save)
    said = [f"{_clause(p, value, is_save and key.startswith('stop.'))}." for key, p, value in used]
    if not said:
        return "It adds nothing." if rule.extra else "A shield does nothing."
    if rule.cancels and not rule.cancels_per:
        said.insert([key for key, _, _ in used].index("cancels") + 1, "Those come back each day.")
    has_ac = rule.extra or rule.ac or rule.per_levels or any(rule.beside_shield)
    if _meets_magic_alike(rule):
        said.append("This works against breath and the like too.")
    legend = [_BY_SIZE] if any(_varies_by_size(part, value) for _, part, value in used) else []
    return " ".join([*([] if has_ac else ["No AC."]), *said, *legend])


def _varies_by_size(part: RulePart, value: Any) -> bool:
    if part.shape in ("amount-by-kind", "dice-by-kind"):
        return any(len(set(sizes)) > 1 for sizes in value)
    return part.shape.endswith("by-size") and len(set(value)) > 1


def _meets_magic_alike(rule: ShieldRule) -> bool:
    """Whether the rule treats magic as it treats melee, so no sentence would mention magic."""
    stop = rule.stop or Stop()
    tables = [table for table in (stop.die, stop.at_or_under, rule.reduce, rule.soak) if table]
    return bool(stop.save or tables) and all(t[KINDS.index("magic")] == t[0] for t in tables)


def _clause(part: RulePart, value: Any, of_a_save: bool) -> str:
    if not part.shape.endswith("by-kind"):
        return part.says.format_map(_Words(value, part, of_a_save))
    some = Counter(each for each in value if _figures(each) != "0")
    usual = some.most_common(1)[0][0] if some else value[0]
    form = "signed" if "{signed}" in part.says else "plain"
    die = "d" if part.shape == "sides-by-kind" else ""
    exceptions = [
        f"{'none' if _figures(other) == '0' else die + _Words(other, part)[form]} "
        + _against([kind for kind, each in zip(KINDS, value, strict=True) if each == other])
        for other in dict.fromkeys(value)
        if other != usual
    ]
    clause = part.says.format_map(_Words(usual, part))
    return f"{clause} ({'; '.join(exceptions)})" if exceptions else clause


def _against(kinds: list[Kind]) -> str:
    ranged = listed(_PLURALS[kind] for kind in kinds if kind != "melee")
    return listed(
        filter(None, ["in melee" if "melee" in kinds else "", ranged and f"against {ranged}"])
    )


class _Words:
    """Formats a part's value for a placeholder in its sentence, such as `{signed}`."""

    def __init__(self, value: Any, part: RulePart, of_a_save: bool = False) -> None:
        self._value, self._shape, self._of_a_save = value, part.shape, of_a_save
        self._options = part.options

    def __getitem__(self, form: str) -> str:
        if self._shape == "one-of":
            return dict(self._options)[self._value]
        if self._shape == "directions":
            return " or ".join(self._value)
        if self._shape == "limit" and self._value == BY_RULING:
            return "the referee's number"
        figures = _figures(self._value)
        if form == "signed":
            return "/".join(f"+{each}".replace("+-", "-") for each in figures.split("/"))
        if form == "faces" and not self._of_a_save:
            return "a 1" if figures == "1" else f"{figures} or under"
        if form == "faces":
            return "the worst face" if figures == "1" else f"the worst {figures} faces"
        if form == "plain":
            return figures
        return f"{figures} {form.removesuffix('s') if figures == '1' else form}"


def _figures(value: tuple[int | Dice, ...] | int | Dice) -> str:
    each = [*map(str, value)] if isinstance(value, tuple) else [str(value)]
    return "/".join(each) if len(set(each)) > 1 else each[0]
