"""Which labels in a text belong to one monster."""

import re
from collections.abc import Iterator

from mantlet.readers.statblocks import classes
from mantlet.readers.statblocks.arms import is_blow
from mantlet.readers.statblocks.labels import Label
from mantlet.readers.statblocks.names import MAX_NAME, NO_NAME, in_title_case, is_heading
from mantlet.readers.statblocks.spellings import Field

MAX_GAP = 600
MAX_LABELS = 100
SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bea)(?<!\bft)[.!?](?=\s+[^\sa-z]|\s*$)")

_REPEATABLE: set[Field] = {
    "special", "trait", "gear", "weapons", "class", "scores", "other", "later edition",
}  # fmt: skip
_OPENERS = {"name", "nome", "no enc", "frequency", "climate/terrain"}
_FIGHTING: set[Field] = {"ac", "hd", "hp", "attacks", "damage", "thac0", "save", "morale"}
_PROSE = re.compile(r"(?<!\bvs)(?<!\bft)[.!?]\s+\w+\s\w+")
_TITLED = re.compile(r"([A-Z][\w' -]{1,30}): ")
_TITLE_ON_LINE = re.compile(r"(?:\d+ )?[A-Z][^\n]{1,80}[:(\[,-] ?")


def monsters(text: str, labels: list[Label]) -> list[list[Label]]:
    """The runs of labels that are enough for a monster or a character."""
    return [group for group in _groups(text, labels) if group and _is_monster(text, group)]


def _is_monster(text: str, group: list[Label]) -> bool:
    present = {label.field for label in group}
    fields = present & _FIGHTING
    if len(fields) < 2:
        return False
    # "a chief (AC 16, 5 HD)" is only a remark on another monster.
    is_remark = any(label.field == "hd" and not label.word for label in group)
    if is_remark and not present & {"hp", "attacks", "damage", "morale", "move"}:
        return False
    if "ac" in fields and fields & {"hd", "thac0"}:
        return True
    if len(fields) >= 3:
        return bool(fields & {"ac", "hd"})
    around = text[max(0, group[0].start - 2 * MAX_NAME) : group[-1].end + MAX_NAME][:MAX_GAP]
    has_class = classes.CLAUSE.search(around) or classes.IN_A_NAME.search(around)
    return "ac" in fields and bool(has_class or "class" in present)


def _groups(text: str, labels: list[Label]) -> Iterator[list[Label]]:
    """Runs of labels that belong together. A run ends at prose, or where a field comes again."""
    group: list[Label] = []
    seen: dict[Field, int] = {}
    last: Label | None = None
    for index, label in enumerate(labels):
        gap = text[last.end : label.start] if last else ""
        last, cut = label, 0
        started = bool(seen.keys() & {"ac", "hd"})
        if started and _is_in_a_paragraph(text, labels, index):
            continue
        ends = _interrupts(gap, label, started) or len(group) >= MAX_LABELS
        if group and (ends or _ends_strays(text, group, gap, started)):
            cut = len(group)
        elif label.field in seen and label.field not in _REPEATABLE:
            upcoming = labels[index + 1 : index + 2]
            if _is_aside(label, group[-1], gap) or _is_passing_mention(label, upcoming, seen):
                continue
            cut = _best_cut(text, [*group, label], seen[label.field])
        if cut:
            yield group[:cut]
            group = group[cut:]
            seen = {each.field: place for place, each in enumerate(group)}
        seen[label.field] = len(group)
        group.append(label)
    yield group


def _interrupts(gap: str, label: Label, started: bool) -> bool:
    if len(gap) > MAX_GAP or "\n# " in gap:
        return True
    if not started and label.field in ("ac", "hd") and SENTENCE_END.search(gap):
        return True
    return not label.firm and bool(_PROSE.search(gap))


def _ends_strays(text: str, group: list[Label], gap: str, started: bool) -> bool:
    """Whether a title follows untitled labels, such as the previous character's spells."""
    if started or not _has_title(gap) or group[0].word in _OPENERS:
        return False
    start = group[0].start
    *above, own_line = text[max(0, start - 2 * MAX_NAME) : start].split("\n")
    lines = [own_line] if own_line else [line for line in above if line][-1:]
    return not any(_is_title(line) or classes.CLAUSE.search(line) for line in lines)


def _is_title(line: str) -> bool:
    return is_heading(line) and in_title_case(line.strip("# :([-"))


def _has_title(gap: str) -> bool:
    """Whether a line that starts in the gap between two labels may name a monster."""
    lines = [line for line in gap[-MAX_GAP:].split("\n")[1:] if not NO_NAME.fullmatch(line)]
    if lines and gap.endswith(lines[-1]) and _TITLE_ON_LINE.fullmatch(lines[-1]):
        return True
    return any(is_heading(line) or _names_a_character(line) for line in lines)


def _names_a_character(line: str) -> bool:
    found = classes.CLAUSE.search(line)
    return bool(found and is_heading(line[: found.start()].rstrip(" ,;")))


def _is_in_a_paragraph(text: str, labels: list[Label], index: int) -> bool:
    """Whether a label is only mentioned on a line such as `Fear of fire: Morale 8 if burnt`."""
    label = labels[index]
    if label.firm or label.field == "scores" or ":" in text[label.start : label.end]:
        return False
    start = text.rfind("\n", max(0, label.start - MAX_GAP), label.start) + 1
    titled = _TITLED.match(text, start, label.start) if start else None
    if not titled or NO_NAME.fullmatch(titled[1]) or is_blow(titled[1]):
        return False
    end = text.find("\n", label.end, label.end + MAX_GAP)
    near = labels[max(0, index - 12) : index + 12]
    line = [each for each in near if start <= each.start and (end < 0 or each.start < end)]
    stands_alone = len(line) == 1
    return not line[0].firm and (stands_alone or not {"ac", "hd"} & {each.field for each in line})


def _is_aside(label: Label, previous: Label, gap: str) -> bool:
    """Whether the value before simply goes on: `AC 5, AC 4 with shield`, or a list of attacks."""
    is_listed = not label.word and label.field == "attacks"
    return label.field == previous.field and (is_listed or not ("\n" in gap or ":" in gap))


def _is_passing_mention(label: Label, upcoming: list[Label], seen: dict[Field, int]) -> bool:
    """Whether the block goes on after this label, as after `Special: AC 2 when curled up`."""
    return not label.firm and any(after.firm and after.field not in seen for after in upcoming)


def _best_cut(text: str, labels: list[Label], earlier: int) -> int:
    """Where the next monster starts: at the likeliest title since the field's earlier use."""

    def likelihood(place: int) -> tuple[bool, bool, bool, int]:
        gap = text[labels[place - 1].end : labels[place].start][-MAX_GAP:]
        if labels[place].word in _OPENERS or _has_title(gap):
            stands_out = "\n\n" in gap or any(map(_names_a_character, gap.split("\n")[1:]))
            return True, stands_out or labels[place].field == "name", False, place
        return False, False, bool(SENTENCE_END.search(gap)), place

    return max(range(earlier + 1, len(labels)), key=likelihood)
