"""Seeded property tests: blocks read back as written, and no text gives a traceback."""

import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mantlet.engine.dice import parse_dice
from mantlet.errors import MantletError
from mantlet.osr.games import parse_hit_dice
from mantlet.readers.checking import check
from mantlet.readers.keys import OsrFighterKeys
from mantlet.readers.reading import ReadOptions
from mantlet.readers.statblocks import read_statblocks

SEEDED = settings(derandomize=True, deadline=None, max_examples=100, database=None)
PIECES = (
    "AC |HD |hp |Att |#At |Dam |D |THAC0 |SV |Save As: |ML |CA |DV |JP |Size: |1|0|12|999|-|+|/|×|"
    "d|1d6|2-8|½|(|)|[|]|, |; |. |\n|\t| | or |shield|claw|by weapon|F3|Orc|#|*|٣|²|İ|"
    "+3 | & |hug| per HD|STR 18 INT 9|DG |Giant| to hit|Crit "
)

scraps = st.lists(st.sampled_from([*PIECES.split("|"), "|"]) | st.text(max_size=2)).map("".join)
attacks = st.tuples(st.integers(1, 4), st.integers(1, 4), st.sampled_from([4, 6, 8, 10, 12]))


def test_any_text_gives_sound_fighters_or_a_refusal() -> None:
    readings = []

    @SEEDED
    @given(st.tuples(scraps, scraps, scraps, scraps, scraps))
    def read(parts: tuple[str, ...]) -> None:
        text = "{}AC 5 [14]{}, HD {}, Att {}, Dam {}".format(*parts)
        try:
            found = read_statblocks(text, ReadOptions())
        except MantletError:
            return
        for reading in found:
            check(reading.table, OsrFighterKeys)
            parse_hit_dice(reading.table.get("hd", "1"))
            assert all(str(parse_dice(swing)) == swing for swing in reading.table["damage"])
        readings.extend(found)

    read()
    assert len(readings) > 20


@SEEDED
@given(
    st.integers(-9, 9),
    st.integers(1, 30),
    st.lists(attacks, min_size=1, max_size=4),
    st.sampled_from([", ", "; ", "\n", " "]),
    st.permutations(range(3)),
)
def test_a_block_reads_back_as_written(
    ac: int, hd: int, routine: list[tuple[int, int, int]], joint: str, order: list[int]
) -> None:
    written = ", ".join(f"{count} × claw ({dice}d{sides})" for count, dice, sides in routine)
    values = [f"AC {ac} [{19 - ac}]", f"HD {hd}", f"Att {written}"]
    (reading,) = read_statblocks(joint.join(values[place] for place in order), ReadOptions())
    swings = [f"{dice}d{sides}" for count, dice, sides in routine for _ in range(count)]
    assert (reading.printed_ac, reading.table["hd"]) == (19 - ac, str(hd))
    assert reading.table["damage"] == swings


@pytest.mark.parametrize("unit", ["(", "1", " ", "\n", "\t", "<a", "[a](", "1 x ", "AC 1 ", "Aa "])
def test_long_runs_take_no_quadratic_time(unit: str) -> None:
    run = unit * (100_000 // len(unit))
    start = time.process_time()
    with suppress(MantletError):
        read_statblocks(f"{run} AC 5 [14], HD 1, Att {run}", ReadOptions())
    assert time.process_time() - start < 5
