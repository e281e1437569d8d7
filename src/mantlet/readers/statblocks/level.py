"""The class and level that a block gives its character."""

import re

from mantlet.errors import quoted
from mantlet.osr.games import HitDice
from mantlet.readers.statblocks.blocks import StatBlock
from mantlet.readers.statblocks.classes import (
    CLAUSE,
    LAST_HIT_DIE,
    Calling,
    race_in,
    roles_in,
)
from mantlet.readers.statblocks.notes import Notes

_LABELLED = re.compile(r"^class(?:/level)? ?[:=] ?", re.IGNORECASE)


def read_level(
    block: StatBlock, hd: HitDice | None, notes: Notes
) -> tuple[int | None, Calling | None]:
    """The level, and the class with it if one is named. A second class or level stays unread."""
    race = race_in(f"{block.take_all('race')} {block['class']}")
    roles: list[str] = []
    level, read, unread = None, [], []
    for clause in filter(None, block.take_all("class").split("; ")):
        found = CLAUSE.match(clause) or CLAUSE.match(_LABELLED.sub("", clause))
        named = roles_in(found[0]) if found else []
        figure = re.search(r"\d+", found[0]) if found else None
        if not found or (named and roles) or (figure and level is not None):
            unread.append(clause)
            continue
        roles, level = roles or named, int(figure[0]) if figure else level
        read.append(clause)
        unread.append(found.string[found.end() :])
    # "Thief 2" with 1 HD is the second thief, and a monster's "Level 3" is its dungeon's.
    differs = hd and level is not None and min(hd.count, LAST_HIT_DIE) != min(level, LAST_HIT_DIE)
    if level is None or (hd and level and (differs or not roles)):
        block.loose += [*(each for each in read if each not in block.name), *unread]
        return None, None
    block.loose += unread
    if not roles and level:
        return level, None
    if len(roles) > 1:
        notes.ignore(f"Of the classes in {quoted('; '.join(read))}, only the first is used.")
    role = roles[0] if roles else "fighter"
    return level, Calling(role, level, "" if race == role else race)
