"""What both games' verdicts are made of."""

from collections.abc import Iterator, Sequence

from mantlet.lab.compare.rows import Meeting, Row, by_level
from mantlet.narration.words import listed, named_or_counted, points

MOST_WORDS = 100
MOST_VERDICTS = 3  # more options than this are surveyed together
_FEWEST_FOR_A_RULE = 6
_FOREGONE = 0.03  # a chance this near to 0 or 1 tells nothing
_A_TREND = 0.04


def brief(lead: str, rule: str, findings: Sequence[str], asides: Sequence[str] = ()) -> str:
    """A verdict within `MOST_WORDS`. Asides go in if there is room, and a long rule is cut."""
    words = rule.split()
    room = max(_FEWEST_FOR_A_RULE, MOST_WORDS - _length(lead, *findings))
    said = [lead, rule if len(words) <= room else " ".join(words[:room]) + "…", *findings]
    for aside in asides:
        if _length(*said, aside) <= MOST_WORDS:
            said.append(aside)
    return " ".join(filter(None, said))


def _length(*texts: str) -> int:
    return sum(len(each.split()) for each in texts)


def cost_of(extra_rolls: float, tracks: Sequence[str]) -> str:
    """What an option asks of the table."""
    rolls = "no extra roll"
    if extra_rolls >= 0.95:
        count = f"{extra_rolls:.1f}".removesuffix(".0")
        rolls = f"{count} extra roll{'' if count == '1' else 's'} an attack"
    elif extra_rolls >= 0.005:
        rolls = f"an extra roll on {extra_rolls:.0%} of attacks"
    return f"At the table it adds {rolls}, and {listed(tracks) or 'nothing'} to track."


def on_average(meetings: Sequence[Meeting]) -> str:
    """The words that follow a chance to win, if it is that of several separate fights."""
    return " on average" if len(meetings) > 1 else ""


def foregone(chances: Sequence[float]) -> str:
    """`won` or `lost` if all of these chances are too near to one end to tell apart."""
    if min(chances) > 1 - _FOREGONE:
        return "won"
    return "lost" if max(chances) < _FOREGONE else ""


def too_one_sided(rows: Sequence[Row]) -> str:
    """A sentence, if these rows cannot be told apart because the fight is no contest."""
    if not (end := foregone([row.p_win for row in rows])):
        return ""
    foes = "stronger" if end == "won" else "weaker"
    return f"This is too one-sided to tell: it is nearly always {end}. Try {foes} foes."


def one_sided_fights(rows: Sequence[Row], meetings: Sequence[Meeting]) -> Iterator[str]:
    """A caveat on those fights among several that every option wins, or every option loses."""
    ends = [foregone([row.among([index]) for row in rows]) for index in range(len(meetings))]
    for end in ("won", "lost") if not too_one_sided(rows) else ():
        if foes := dict.fromkeys(
            m.foe for m, its in zip(meetings, ends, strict=True) if its == end
        ):
            against = named_or_counted(list(foes))
            yield f"Whatever is tried, the fight is nearly always {end} against {against}."


def trend(row: Row, base: Row, meetings: Sequence[Meeting]) -> float:
    """How much more a row gains at the highest level than at the lowest."""
    first, *_, last = (row.among(its) - base.among(its) for its in by_level(meetings).values())
    return last - first


def spread(row: Row, base: Row, meetings: Sequence[Meeting], over: str = "") -> str:
    """How a row's gain changes with level, or else from foe to foe."""
    levels = by_level(meetings)
    spans = {f"at level {level}": its for level, its in levels.items()}
    spans = spans or {f"against {each.foe}": [index] for index, each in enumerate(meetings)}
    if len(spans) < 2:
        return ""
    gains = {where: row.among(its) - base.among(its) for where, its in spans.items()}
    (first, *_, last), most = gains, max(gains, key=gains.__getitem__)

    def at(where: str) -> str:
        return f"{points(row.among(spans[where]), base.among(spans[where]))} {where}"

    gain = f"Its gain over {over}" if over else "Its gain"
    if not levels:
        least = min(reversed(gains), key=gains.__getitem__)
        return f"{gain} runs from {at(least)} to {at(most)}."
    peaks = gains[most] > max(gains[first], gains[last]) + _A_TREND
    rise = gains[last] - gains[first]
    how = "grows with level" if rise > _A_TREND else "fades with level"
    how = "peaks in the middle levels" if peaks else how if abs(rise) > _A_TREND else "is steady"
    return f"{gain} {how}: {listed(map(at, (first, most, last) if peaks else (first, last)))}."
