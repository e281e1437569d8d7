"""Cut a text into one block for each monster. Every piece of the text goes to one block."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from mantlet.readers.statblocks import classes
from mantlet.readers.statblocks.groups import monsters
from mantlet.readers.statblocks.idle import IDLE, beyond_idle_value
from mantlet.readers.statblocks.labels import Label
from mantlet.readers.statblocks.names import SIZE_LINE, around_name, find_title, name_and_count
from mantlet.readers.statblocks.spellings import Field
from mantlet.readers.statblocks.values import (
    field_of_line,
    lift_attacks,
    lift_class,
    lift_scores,
    value_and_rest,
)

MAX_REMARK = 160
MAX_LEAD = 600
MAX_LINES = 20

# After these, "F2" or "level 3" is part of the value.
_HOLD_NO_CLASS: set[Field] = {"save", "special", "class", "treasure", "number", "gear"}
_NOTHING = re.compile(r"\W*(?:none|nil|no|n/a|standard|normal|false|\+?0%?|1d20)?\W*", re.I)


class StatBlock(Struct):
    """One monster's values as printed, on one line each.

    `unread` starts as a copy of `values`, and each reader takes from it what it has read. `loose`
    is the text in and around the block that is no value, and `specials` are the special abilities
    with their labels. `lead` stands between the name and the first label, and `remark` follows
    the last label on its line. `words` are the labels' spellings, which tell the dialect.
    """

    name: str
    count: int | None
    words: frozenset[str]
    lead: str = ""
    remark: str = ""
    values: dict[Field, str] = {}
    unread: dict[Field, str] = {}
    specials: list[str] = []
    loose: list[str] = []
    is_later_edition: bool = False

    def __getitem__(self, field: Field) -> str:
        return self.values.get(field, "")

    def rest(self, field: Field) -> str:
        """What is still unread of a value."""
        return self.unread.get(field, "")

    def take(self, field: Field, form: re.Pattern[str]) -> re.Match[str] | None:
        """Read the start of what is unread of a value, if it has this form."""
        return self._taken(field, form.match(self.rest(field)))

    def take_anywhere(self, field: Field, form: re.Pattern[str]) -> re.Match[str] | None:
        """Read the first part of what is unread of a value that has this form."""
        return self._taken(field, form.search(self.rest(field)))

    def take_all(self, field: Field) -> str:
        """What is unread of a value, which the caller must now account for."""
        return self.unread.pop(field, "")

    def _taken(self, field: Field, found: re.Match[str] | None) -> re.Match[str] | None:
        if found:
            self.unread[field] = found.string[: found.start()] + found.string[found.end() :]
        return found

    def loose_lines(self) -> Iterator[str]:
        """The whole lines in and around the block that gave it no name or value."""
        for place, piece in enumerate(self.loose):
            lines = piece.split("\n")
            # The first piece stands above the name, and each other starts on a line that was read.
            for line in lines[1:] if place else lines[:-1]:
                if re.search(r"\w", line):
                    yield line.strip(" #,;:.")

    def add(self, field: Field, value: str) -> None:
        """Give the block a value, or one more for the same field."""
        if value:
            joined = f"{self[field]}; {value}" if self[field] else value
            self.values[field] = self.unread[field] = joined


class _Title(NamedTuple):
    """A block's name, where its own text starts, and that text on each side of the name."""

    name: str
    heads: int | None
    start: int
    before: str
    after: str


def find_blocks(text: str, labels: list[Label]) -> Iterator[StatBlock]:
    """The stat blocks in a text that `plain_layout` has prepared, and that has these labels."""
    starts = [label.start for label in labels if label.word] + [len(text)]
    groups = monsters(text, labels)
    titles: list[_Title] = []
    for previous, group in pairwise([[], *groups]):
        titles.append(_title(text, previous, group, titles[-1].name if titles else ""))
    ends = [title.start for title in titles[1:]] + [len(text)]
    for group, title, end in zip(groups, titles, ends, strict=False):
        stop = min(end, starts[bisect_right(starts, group[-1].start)])
        yield _block(text, group, title, max(stop, group[-1].end), end)


def _title(text: str, previous: list[Label], group: list[Label], other: str) -> _Title:
    """The title of a group. `other` is the name of the `previous` one."""
    start = max(previous[-1].end, previous[-1].reach) if previous else 0
    lead = text[start : group[0].start]
    if named := next((label for label in group if label.field == "name"), None):
        stop = next((label.start for label in group if label.start > named.start), len(text))
        name, heads = name_and_count(value_and_rest(text, named, stop, False)[0])
        before, after = lead, ""
    else:
        name, heads = name_and_count(find_title(lead, bool(previous)))
        before, after = around_name(lead, name, heads)
    own = _own_text(before, name, other, "\n" not in after) if previous else before
    return _Title(name, heads, start + len(before) - len(own), own, after)


def _own_text(before: str, name: str, other: str, is_inline: bool) -> str:
    """The end of the text before a name that is not the last monster's.

    That is the name's own line. Above a one-line block it starts at a heading with the name, or
    at a paragraph that speaks of this monster alone.
    """
    above, newline, line = before.rpartition("\n")
    if not (is_inline and name and newline):
        return line if newline else ""
    heading = above.rfind(f"{name}\n", above.find("\n\n"))
    if "\n\n" in above and heading >= 0:
        return before[above.rfind("\n", 0, heading) + 1 :]
    _, gap, paragraph = above.rstrip("\n").rpartition("\n\n")
    words = paragraph.casefold()
    if gap and name.casefold() in words and other.casefold() not in words:
        return before[len(above.rstrip("\n")) - len(paragraph) :]
    return line


def _block(text: str, group: list[Label], title: _Title, stop: int, end: int) -> StatBlock:
    block = StatBlock(title.name, title.heads, frozenset(label.word for label in group))
    block.loose.append(title.before)
    _add_lead(block, title.after)
    for label, after in zip(group, [*group[1:], None], strict=True):
        is_inline = after is not None and not after.firm
        value, rest = value_and_rest(text, label, after.start if after else stop, is_inline)
        _add_value(block, label, text[label.start : label.end], value)
        block.loose.append(rest if after else rest + text[stop:end])
    line = text[group[-1].end : end][: MAX_REMARK + 1]
    # With no line break before the next monster, there is no telling whose words these are.
    if end == len(text) or text.find("\n", group[-1].end, end) >= 0:
        block.remark = line.partition("\n")[0]
    _lift_from_lines(block)
    if not block["attacks"] and not block["damage"]:
        for field, value in list(block.values.items()):
            attacks, block.values[field] = lift_attacks(field, value)
            if attacks:
                block.unread[field] = block.values[field]
                block.add("attacks", attacks)
    return block


def _add_lead(block: StatBlock, lead: str) -> None:
    near, far = lead[:MAX_LEAD], lead[MAX_LEAD:]
    block.lead = near
    calling, near = lift_class(near)
    in_name = classes.IN_A_NAME.search(block.name)
    block.add("class", calling or (in_name[0] if in_name else ""))
    scores, near = lift_scores(near)
    block.add("scores", scores)
    block.loose.append(SIZE_LINE.sub("", near) + far)


def _add_value(block: StatBlock, label: Label, heading: str, value: str) -> None:
    field = label.field
    if field not in _HOLD_NO_CLASS and (joint := re.search("[,;]", value)):
        calling, more = lift_class(value[joint.start() :])
        block.add("class", calling)
        value = (value[: joint.start()] + more).rstrip(" ,;")
    if field in ("special", "trait"):
        first, _, more = value.partition("; ")
        if _NOTHING.fullmatch(first):
            block.loose.append(more)
        else:
            (block.specials if field == "special" else block.loose).append(f"{heading} {value}")
    elif field in IDLE:
        block.values[field] = value
        block.loose.append(beyond_idle_value(field, value))
    elif field == "later edition":
        block.is_later_edition = True
    elif field == "class":
        block.add(field, f"{heading} {value}")
    elif field == "name":
        block.loose.append("".join(around_name(value, block.name, block.count)))
    else:
        block.values.setdefault(field, "")
        block.add(field, value)


def _lift_from_lines(block: StatBlock) -> None:
    """Take the class, gear and attacks that have a line of the block but no label."""
    has_attacks = bool(block["attacks"] or block["damage"])
    for place, piece in enumerate(block.loose[2:], 2):
        near, gap, far = piece.partition("\n\n")
        first, *lines = near.split("\n")
        kept = [first]
        for line in lines[:MAX_LINES]:
            field = "class" if classes.CLAUSE.fullmatch(line) else field_of_line(line)
            if field is None or (field == "attacks" and has_attacks):
                kept.append(line)
            else:
                block.add(field, line.rstrip("."))
        block.loose[place] = "\n".join(kept + lines[MAX_LINES:]) + gap + far
