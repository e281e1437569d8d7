"""Special attacks that are not played, as powers with a name and a text for the referee."""

import re
from collections.abc import Iterator
from typing import Any

from mantlet.readers.statblocks.afflictions import AFFLICTIONS
from mantlet.readers.statblocks.prose import Prose
from mantlet.readers.statblocks.sharing import stems
from mantlet.readers.statblocks.ways import Way, rider_kinds

MOST_OFFERS = 20
LONGEST_TEXT = 1000

_SPECIAL = re.compile(
    r"\b(?:(?:energy|level|life|blood|strength|wisdom|constitution) drain|drain(?=s? (?:\d|blood))|"
    r"disease|constrict(?:ion)?|swallow(?: whole)?|hug|gaze|song|charm|stench|curse|webs?|wail|"
    r"shriek|engulf|rusting|lycanthropy|petrif\w+(?: gaze| breath)?)\b"
)
_AFTER_A_PLUS = re.compile(r"(?:\+|\bplus) ?([a-z]{4,20}(?: [a-z]{4,20})?)(?= ?(?:$|[(+]))")
_NO_ATTACK = re.compile(
    r"immun|unaffected|unharmed|resist|\bcure|\bsaves? (?:vs|versus) (?:charm|disease)|special|"
    r"weapon|bonus|strength$|level$|below"
)


def offered_powers(
    ways: list[Way], printed: str, prose: Prose, spells: list[Any]
) -> list[dict[str, Any]]:
    """A power for each special attack in the `printed` attacks, in a list or under a title."""
    titled: dict[str, list[str]] = {}
    for phrase in prose:
        titled.setdefault(phrase.title, []).append(phrase.text)
    found: dict[str, str] = {}
    for name, text in _mentions(ways, printed.lower(), prose):
        is_known = any(_overlap(name, other) for other in found)
        if len(found) < MOST_OFFERS and not is_known and not _is_played(name, ways):
            own = (texts for title, texts in titled.items() if title and _overlap(name, title))
            found[name] = ". ".join(next(own, [text]))
    taken = {(each if isinstance(each, str) else each["name"]).lower() for each in spells}
    return [
        {"name": name.capitalize(), "text": text[:LONGEST_TEXT]}
        for name, text in found.items()
        if name not in taken
    ]


def _mentions(ways: list[Way], printed: str, prose: Prose) -> Iterator[tuple[str, str]]:
    for entry in re.split(r"(?:[,;]| or )(?![^()]*\))", printed):
        yield from ((name, entry.strip()) for name in _SPECIAL.findall(entry)[:1])
    for swing in (swing for way in ways for swing in way.swings):
        for name in _AFTER_A_PLUS.findall(swing.damage.phrase.lower()):
            if not _NO_ATTACK.search(name):
                yield name, swing.damage.phrase
    for phrase in prose:
        subject = phrase.plain if phrase.is_listed else phrase.title.lower()
        if (found := _SPECIAL.search(subject)) and not _NO_ATTACK.search(subject):
            yield found[0] if phrase.is_listed else subject, phrase.text


def _is_played(name: str, ways: list[Way]) -> bool:
    kinds = rider_kinds(ways)
    return "gaze" not in name and any(re.search(AFFLICTIONS[kind], name) for kind in kinds)


def _overlap(name: str, other: str) -> bool:
    return stems(name) <= stems(other) or stems(other) <= stems(name)
