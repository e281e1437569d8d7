"""Ledgers, lists and counts in words."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from mantlet.engine.ledger import HOUSE_RULE, Ledger, RegisterEntry
from mantlet.engine.steps import Reason

# The rules leave this to the GM, so a card says what they do with it.
BOTH_HANDS_AND_SHIELD = "two-handed weapon, but the shield still counts"


def reasons(ledger: Ledger, entries: dict[str, RegisterEntry]) -> tuple[Reason, ...]:
    """A ledger with each line's label and source."""
    told = []
    for line in ledger:
        entry = entries[line.rule]
        label = f"{entry.label} ({line.detail})" if line.detail else entry.label
        source = "ruling" if entry.kind == "ruling" else entry.source
        if line.rule in ("gm", HOUSE_RULE):
            label, source = line.detail, entry.label
        told.append(Reason(line.rule, label, line.amount, source, line.off))
    return tuple(told)


def terms(told: Sequence[Reason]) -> list[str]:
    """Each reason as a term of a sum, such as `-2 kneeling [B551]`.

    A lone reason with no source would only repeat the total, so it gives no terms.
    """
    if len(told) == 1 and not told[0].source:
        return []
    return [
        f"({reason.amount:+} {reason.label} not counted: {reason.off})"
        if reason.off
        else f"{reason.amount:{'+' if index else ''}} {reason.label}"
        + (f" [{reason.source}]" if reason.source else "")
        for index, reason in enumerate(told)
    ]


def chance(p: Fraction) -> str:
    """A chance in whole percent, never rounded to certainty or to nothing."""
    rounded = f"{float(p):.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(rounded, rounded) if 0 < p < 1 else rounded


def plural(count: int, noun: str) -> str:
    """A count with its noun, as in `1 yard` and `2 yards`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words joined as in `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def named_or_counted(names: Sequence[str]) -> str:
    """A few fighters by name, or many by their number."""
    return listed(names) if len(names) < 5 else plural(len(names), "fighter")


def they(names: Sequence[str], verb: str) -> str:
    """Some fighters and what they do, as in `Pip flees` and `8 fighters flee`."""
    if len(names) == 1:
        return f"{names[0]} {verb}s"
    return f"{named_or_counted(names)} {verb}"


def percentage(p: float) -> str:
    """A chance to one decimal, never rounded to certainty or to nothing."""
    text = f"{p:.1%}"
    if text in ("0.0%", "-0.0%"):
        return "<0.1%" if p > 1e-11 else "0%"
    if text == "100.0%":
        return ">99.9%" if p < 1 - 1e-11 else "100%"
    return text


def points(p: float, before: float) -> str:
    """The change in a chance, as in `+4.2`. It is the difference of the two as they are shown."""
    return f"{round(100 * p, 1) - round(100 * before, 1):+.1f}".replace("-0.0", "+0.0")


def possessive(name: str) -> str:
    """The possessive of a name that may be a plural, as in `Pip's`, `Boss's` and `Foes'`."""
    return f"{name}'" if name.endswith("s") and not name.endswith(("ss", "us")) else f"{name}'s"


def counted(name: str, count: int) -> str:
    """A kind of fighter, with their number if there are several."""
    return name if count == 1 else f"{name} ({count})"


def with_bonuses(dice: object, bonuses: Sequence[Reason]) -> str:
    """Dice and what was added to them, as in `1d8, with +1 for Blessed`."""
    added = listed(f"{each.amount:+} for {each.label}" for each in bonuses)
    return f"{dice}, with {added}" if bonuses else str(dice)


def capital(text: str) -> str:
    """The text with a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def with_uses(name: str, left: int | None) -> str:
    """A name and any uses that are left, as in `Sleep (1 left)`."""
    return name if left is None else f"{name} ({left} left)"


def success_or_failure(passed: bool, critical: bool = False) -> str:
    """A roll's grade, as in `a critical failure`."""
    return f"a {'critical ' if critical else ''}{'success' if passed else 'failure'}"


def left_of(full: int, lost: int) -> str:
    """Points as `5 of 12`, or as `12` while none are lost."""
    return f"{full - lost} of {full}" if lost else str(full)
