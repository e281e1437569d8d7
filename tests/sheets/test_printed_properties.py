"""What holds for any GURPS stat block, however it is laid out or damaged."""

import contextlib
import random
import re
import time

import pytest

from mantlet.errors import InputError
from mantlet.readers.sheets.printed import read_printed

BLOCK = """Cave Thing
ST: {st} HP: {hp} Speed: {speed}.25
DX: 12 Will: 10 Move: {speed}
IQ: 8 Per: 10
HT: 12 FP: 12 SM: 0
Dodge: {dodge} Parry: {parry} Block: {parry} DR: {dr}
Spear ({skill}): {dice}d+1 impaling. Reach 1.
Traits: High Pain Threshold; Night Vision 5.
Skills: Shield-{skill}; Spear-{skill}.
Notes: Carries a medium shield (DB 2).
"""
SCRAPS = [
    *re.split(r"(\W)", BLOCK),
    "N/A",
    "-",
    "0",
    "99999999999",
    "sw+1 cut",
    "torso",
    "vs.",
    "é",
]


def _figures(chance: random.Random) -> dict[str, int]:
    figures = {key: chance.randint(8, 30) for key in ("st", "hp", "speed", "dr", "skill", "dice")}
    db = chance.choice((0, 2))
    return figures | {"dodge": figures["speed"] + 3 + db, "parry": figures["skill"] // 2 + 3 + db}


def test_figures_survive_any_wrapping() -> None:
    chance = random.Random(1)
    for _ in range(150):
        figures = _figures(chance)
        name, body = BLOCK.format(**figures).split("\n", 1)
        wrapped = "".join(word + chance.choice("   \n") for word in body.split())
        (reading,) = read_printed(f"{name}\n{wrapped}")
        table = reading.table
        found = (table["st"], table["hp"], table["dodge"] - 3, table["dr"]["torso"])
        assert found == tuple(figures[key] for key in ("st", "hp", "speed", "dr")), wrapped
        assert (table["shield"]["db"], table["shield"]["block_bonus"]) == (2, 0), wrapped
        spears = [(each["skill"], each["damage"]) for each in table["weapons"]]
        assert spears == [(figures["skill"], f"{figures['dice']}d+1 imp")], wrapped
        assert table["traits"] == {"high-pain-threshold": True}, wrapped


def test_damaged_text_is_read_or_refused() -> None:
    chance, readings = random.Random(2), []
    for _ in range(300):
        pieces = re.split(r"(\W)", BLOCK.format(**_figures(chance)))
        for _ in range(chance.randint(1, 12)):
            pieces[chance.randrange(len(pieces))] = chance.choice(SCRAPS)
        with contextlib.suppress(InputError):
            readings += read_printed("".join(pieces))
    assert len(readings) > 100


@pytest.mark.parametrize(
    "filler", ["(", "Aa ", "1d cut, 1d imp; thrust ", "DR 1 ", "\n", "A (1): ", "ST 1 "]
)
def test_long_runs_take_little_time(filler: str) -> None:
    started = time.process_time()
    with contextlib.suppress(InputError):
        read_printed("ST 10 DX 10 IQ 10 HT 10 Axe (12): " + filler * 20_000)
    assert time.process_time() - started < 3
