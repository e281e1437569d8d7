"""The verdict on old-school shield rules, in a few sentences."""

from collections.abc import Iterator, Sequence

from mantlet.lab.compare.protocol import Verdict
from mantlet.lab.compare.rows import (
    BASELINE,
    BOOK,
    NO_SHIELD,
    TWO_HANDED,
    Meeting,
    Row,
    by_level,
    leaders,
    named,
)
from mantlet.lab.compare.sensitivity import lead_changes
from mantlet.narration.words import listed, ordinal, points

_MOST_NAMED = 3


def verdict_on(
    rows: list[Row], who: str, meetings: Sequence[Meeting], own: list[Row], only_ac: list[Row]
) -> Verdict:
    """The referee's `own` rules first; then the strongest, its sensitivity, and the least work.

    The rules in `only_ac` are just their flat bonus to AC, so are not likened to it.
    """
    bare, heavy, book = (named(rows, name) for name in (NO_SHIELD, TWO_HANDED, BOOK))
    tried, own = [row for row in rows if row.group != BASELINE], own[:_MOST_NAMED]
    said = [
        f"{who} wins {bare.p_win:.1%} with no shield, {heavy.p_win:.1%} with a two-handed weapon, "
        f"and {book.p_win:.1%} with the book's shield."
    ]
    if not tried:
        return Verdict(said, [])

    def worth(row: Row) -> str:
        flat_ac = None if row in only_ac else row.flat_ac
        return f"{_gain(row, bare, meetings, flat_ac)} The rule: {row.text}"

    best, *level = leaders(tried)
    for row in own:
        place = 1 + sum(other.beats(row) for other in tried)
        rank = f", {ordinal(place)} of the {len(tried)} rules tried," if len(tried) > 1 else ""
        said.append(f"{row.quoted}{rank} is worth {worth(row)}")
        said += _against_two_hands(row, heavy, meetings)
    if best not in own:
        also = f", level with {listed(row.quoted for row in level[:_MOST_NAMED])}" if level else ""
        said.append(f"A shield does most under {best.quoted}{also}: {worth(best)}")
    said += lead_changes(best, tried, meetings) if len(tried) > 1 else ()

    sound = [row for row in tried if row.beats(heavy) and row.beats(book) and not row.warnings]
    free = [row for row in sound if not row.extra_rolls and not row.tracks]
    pick = leaders(free)[0] if free else best
    if pick is not best:
        said.append(
            f"With no extra roll and nothing to track, {pick.quoted} does most: {worth(pick)}"
        )
    elif free:
        said.append(f"{best.quoted} needs no extra roll, and nothing is to be tracked.")
    if not own:
        said += _against_two_hands(book, heavy, meetings)
    return Verdict(said, [*own, best, pick])


def _gain(row: Row, bare: Row, meetings: Sequence[Meeting], flat_ac: int | None) -> str:
    """What a rule adds to the chance to win, and its range over the levels or else the foes."""
    text = f"{points(row.p_win - bare.p_win)} over no shield"
    if flat_ac is not None:
        text += f", like a flat {flat_ac:+} AC against weapons"
    spans = {f"at level {level}": its for level, its in by_level(meetings).items()}
    spans = spans or {f"against {each.foe}": [index] for index, each in enumerate(meetings)}
    gains = {where: 100 * (row.among(its) - bare.among(its)) for where, its in spans.items()}
    if len(gains) == 1:
        return f"{text}."
    least, most = min(gains, key=gains.__getitem__), max(gains, key=gains.__getitem__)
    return f"{text}; from {round(gains[least]):+} {least} to {round(gains[most]):+} {most}."


def _against_two_hands(row: Row, heavy: Row, meetings: Sequence[Meeting]) -> Iterator[str]:
    levels, under = by_level(meetings), "the book" if row.name == BOOK else row.quoted
    behind = [str(level) for level, its in levels.items() if heavy.among(its) > row.among(its)]
    if behind and len(behind) < len(levels):
        at = f"level{'s' if len(behind) > 1 else ''} {listed(behind)}"
        yield f"Under {under}, a two-handed weapon beats the shield at {at}."
    elif heavy.beats(row):
        yield f"Under {under}, a two-handed weapon beats the shield."
