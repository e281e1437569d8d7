"""Old-school stat blocks, as people paste them.

A text goes through `layout` (markup and tables), `labels` and `blocks` (one set of values for each
monster), and then `fighter`, which asks one module for each kind of value.
"""

import re
from collections import Counter
from functools import partial
from itertools import islice

from mantlet.engine.remarks import retold
from mantlet.errors import AmbiguousError, InputError, MantletError, pick_name
from mantlet.readers.keys import MAX_COUNT
from mantlet.readers.pasted import check_length
from mantlet.readers.reading import Reading, ReadOptions, gather
from mantlet.readers.statblocks.armor import house_style
from mantlet.readers.statblocks.blocks import StatBlock, find_blocks
from mantlet.readers.statblocks.dialects import AcRuns, Dialect
from mantlet.readers.statblocks.fighter import read_fighter
from mantlet.readers.statblocks.labels import Label, find_labels
from mantlet.readers.statblocks.layout import plain_layout

__all__ = ["read_statblocks"]

_BEGINS_A_BLOCK = re.compile(r"([^:.]{1,40}): ?(?:AC|HD|Armou?r Class|Hit Dice)\b")
_NEEDS = "its Armor Class and Hit Dice cannot both be read."


def read_statblocks(text: str, options: ReadOptions) -> list[Reading]:
    """A fighter for each monster in the text, or only for the one that `options.pick` names."""
    check_length(text)
    text = plain_layout(text)
    labels = find_labels(text)
    blocks = list(islice(find_blocks(text, labels), MAX_COUNT + 1))
    if not blocks:
        raise InputError(
            f"no stat block was found{_lack(labels)}. One needs an Armor Class with Hit Dice or "
            "attacks, such as 'Orc: AC 6 [13], HD 1, Att 1 x axe (1d6)'."
        )
    if len(blocks) > MAX_COUNT:
        raise InputError(f"it holds more monsters than the limit of {MAX_COUNT:,}.")
    lines = list(islice((line for block in blocks for line in block.loose_lines()), MAX_COUNT))
    first, *others = _read(blocks, options)
    broken = {line: found[1] for line in lines if (found := _BEGINS_A_BLOCK.match(line))}
    if not options.pick:
        first.unread += [f"{name} was left out: {_NEEDS}" for name in broken.values()]
        first.passed_over = [line for line in lines if line not in broken]
    return [first, *others]


def _lack(labels: list[Label]) -> str:
    """Why these labels do not make a stat block, as the end of an error message."""
    fields = {label.field for label in labels}
    if "later edition" in fields:
        return ": this is third or fifth edition's, and not an old-school one"
    if "ac" in fields:
        return ": there is an Armor Class, but no Hit Dice, THAC0, or class and level go with it"
    return ": there is no Armor Class" if fields & {"hd", "hp", "thac0", "damage"} else ""


def _read(blocks: list[StatBlock], options: ReadOptions) -> list[Reading]:
    named = _by_distinct_name(blocks)
    names = [pick_name("monster", options.pick, named)] if options.pick else list(named)
    style = house_style(blocks) if len(blocks) > 1 else {}
    if len(names) == 1:
        try:
            return [read_fighter(named[names[0]], names[0], options, style)]
        except MantletError as error:
            raise type(error)(retold(f"{names[0] or 'the stat block'}:", error)) from None
    return gather(
        (name, partial(_one_of_many, named[name], name, options, style)) for name in names
    )


def _by_distinct_name(blocks: list[StatBlock]) -> dict[str, StatBlock]:
    if len(blocks) == 1:
        return {blocks[0].name: blocks[0]}
    uses: Counter[str] = Counter()
    named = {}
    for block in blocks:
        name = base = block.name or "Monster"
        while name in named:
            uses[base] += 1
            name = f"{base} #{uses[base] + 1}"
        named[name] = block
    return named


class _UnsettledError(InputError, AmbiguousError):
    """A question about one monster, which need not keep the others out."""


def _one_of_many(
    block: StatBlock, name: str, options: ReadOptions, style: dict[Dialect, AcRuns]
) -> Reading:
    try:
        return read_fighter(block, name, options, style)
    except AmbiguousError as error:
        raise _UnsettledError(error.problem, error.key) from None
