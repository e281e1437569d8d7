"""Where a block's labelled figures stand, such as `ST: 14` and `Basic Speed 5.75`."""

import re
from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from mantlet.readers.sheets.printed.labels import LABELS, OTHER_NAMES
from mantlet.readers.sheets.printed.layers import PLACE, is_about_dr, places_in
from mantlet.readers.sheets.printed.passage import Passage
from mantlet.readers.sheets.printed.plain import one_line

# "Air Move", "Lifting ST" and "Enhanced Dodge" are not the fighter's own.
_UNQUALIFIED = r"(?:(?<!air )(?<!water )(?<!arm )(?<!ing )(?<!enhanced )|(?=DX|IQ|HT|HP|SM|DR|Per))"
# The second DR of "DR 2, plus DR 5 against fire" goes on with the first one's value.
_NOT_ADDED = r"(?!(?:(?<=plus )|(?<=\+ ))DR [0-9]{1,6} (?:only )?(?:vs|versus|against))"
_STAT = re.compile(
    rf"(?<![\w/]){_UNQUALIFIED}{_NOT_ADDED}"
    rf"(?P<labels>(?:{LABELS})(?: ?/ ?(?:{LABELS}))?)(?![a-z])"
    r"(?: ?[:=]\s{0,2}|(?<!SM)(?<!ifier)(?<!mod) - (?=[0-9])|(?<=dodge|parry|block)-(?=[5-9]"
    r"|[0-9]{2})"
    r"|\s{0,2}(?=[+-]?[0-9_]|n/a|none|no\b|- )"
    rf"|(?:(?<=DR)|(?<=ance)|(?<=tion))\s{{1,2}}(?={PLACE}))",
    re.IGNORECASE,
)
# A search ends at the next label, so the last branch is the comma in "Skull DR 6, Torso DR 4".
_CLAUSE_END = re.compile(
    r"\n(?!_)|;|(?<!vs)(?<!incl)\.(?:\s|$)" rf"|(?<=[0-9_]),(?= (?i:{PLACE})[A-Za-z/ ]{{0,20}}:? $)"
)
_ANOTHER_PARRY = re.compile(
    r"[;\n]\s*(?:[0-9]{1,2}[UF]? _+|[A-Z][A-Za-z ]{2,25}:? [0-9]{1,2}[UF]?)(?:[;,.\n]|$)"
)
_A_PLACES_DR = re.compile(r"[A-Z][a-z]{2,12}: [0-9]{1,4}")
_NO_SUBJECT = re.compile(r"(?i)(?:[\W\d_]|\b(?:and|n/a|basic|base|current|ground|encumbered)\b)*")
_QUALIFIER = re.compile(r"(?i)^\W*(?:basic|base|current|ground|encumbered)\s$")
_ENDS_IN_A_VERB = re.compile(r"\b(?:ha(?:s|ve)|with|gives?|gets?|gains?|to|of|is|at|its)\s$")
_OF_ANOTHER = re.compile(
    r"(?i)\b(?:if|when|while|during|leaders?|some|may|can|against|shield|buckler|cover)\b"
)
_MID_SENTENCE = re.compile(r"(?:\b[a-z]+|,)\n$")
_LONGEST_LEAD = 60


class Standing(IntEnum):
    """How surely a figure is the fighter's own. The surest under each label is used."""

    AMONG_FIGURES = 0
    FURTHER_DOWN = 1
    IN_A_SENTENCE = 2


class Figure(Struct):
    """A `value`, with the `label` before it and the `clause` that holds both."""

    label: Passage
    value: Passage
    clause: Passage
    standing: Standing

    @property
    def name(self) -> str:
        """The label as printed."""
        return one_line(self.label.text).strip(":=- ")


def figures_in(text: Passage, late: bool) -> Iterator[tuple[str, Figure]]:
    """Each figure with its label. A `late` text is gear or notes, where only whole lines count."""
    marks = list(_STAT.finditer(text.mask))
    floor, standing = -1, None
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        names = [one_line(name).lower() for name in mark["labels"].split("/")]
        names = [OTHER_NAMES.get(name, name) for name in names]
        clause = _clause_start(text, floor, mark.start())
        lead = text[max(clause or 0, floor, mark.start() - _LONGEST_LEAD) : mark.start()]
        # In "Torso DR 4" and "Mail DR 4" the words before the label are part of the value.
        covers = names == ["dr"] and clause is not None and is_about_dr(lead.text)
        if clause is not None and late:
            standing = _late_standing(text[: mark.start()], lead, names[0], standing)
        elif clause is not None:
            standing = Standing.AMONG_FIGURES if covers else _standing(lead)
        elif standing is not None and _ENDS_IN_A_VERB.search(lead.text):
            standing = _standing(lead)
        floor = mark.end()
        is_bonus = text.text.startswith("+", floor) and names[0] not in ("sm", "dr")
        if standing is None or is_bonus:
            continue
        if clause is not None:
            lead.take(_QUALIFIER)
        start, end = mark.start() - len(lead.text), _value_end(text, floor, following, names[-1])
        for name, value in zip(names, _shares(text[floor:end], len(names)), strict=True):
            if name == "dr":
                value = text[start if covers else floor : end] if len(names) == 1 else value
            yield name, Figure(text[mark.start() : floor], value, text[start:end], standing)


def _clause_start(text: Passage, floor: int, label_at: int) -> int | None:
    """Where a label's clause starts. None if the label that ends at `floor` is in it too."""
    ends = [stop.end() for stop in _CLAUSE_END.finditer(text.mask, max(floor, 0), label_at)]
    return ends[-1] if ends else 0 if floor < 0 else None


def _standing(lead: Passage) -> Standing | None:
    """Classify a figure by the words before it. None if it is not the fighter's."""
    if _NO_SUBJECT.fullmatch(lead.mask):
        return Standing.AMONG_FIGURES
    return None if _OF_ANOTHER.search(lead.text) else Standing.IN_A_SENTENCE


def _late_standing(
    before: Passage, lead: Passage, name: str, last: Standing | None
) -> Standing | None:
    """Among notes a figure must open a line, follow one that does, or be an active defense."""
    above = before.text[-_LONGEST_LEAD:].removesuffix(lead.text)
    opens_line = above.endswith("\n") and not _MID_SENTENCE.search(above)
    counts = opens_line or last is not None or name in ("dodge", "parry", "block")
    return Standing.FURTHER_DOWN if counts and _NO_SUBJECT.fullmatch(lead.mask) else None


def _value_end(text: Passage, start: int, following: re.Match[str] | None, name: str) -> int:
    """A value ends with its clause, unless the next goes on with a list of DRs or Parries."""
    mask, limit = text.mask, following.start() if following else len(text.text)
    stops = list(_CLAUSE_END.finditer(mask, start, limit))
    by_place = bool(places_in(re.split("[0-9]", mask[start:limit], maxsplit=1)[0]))
    for stop, next_stop in zip(stops, [*stops[1:], None], strict=False):
        at = stop.start()
        if mask[at] == "." or (following and not next_stop):
            return at
        piece = text.text[stop.end() : next_stop.start() if next_stop else limit]
        more_dr = name == "dr" and is_about_dr(piece, with_figure=mask[at - 1] != ",")
        more_dr = more_dr or (name == "dr" and by_place and bool(_A_PLACES_DR.fullmatch(piece)))
        listing = mask[at - 1] in ",_" or mask[start].isalpha()
        more_parries = name == "parry" and listing and _ANOTHER_PARRY.match(mask, at)
        if piece.strip() and not (more_dr or more_parries):
            return at
    return limit


def _shares(value: Passage, count: int) -> list[Passage]:
    """A value for each label of "Parry/Block 10/9", or the one for both."""
    value = value.unwrapped()
    value = value[: len(value.text.rstrip(" ,;"))]
    shares = value.split("/") if count > 1 else []
    return shares if len(shares) == count else [value] * count
