"""One fighter's row while it is being read."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec import Struct

from mantlet.engine.remarks import retold
from mantlet.engine.unplayed import Bearing, Unplayed
from mantlet.errors import InputError, MantletError, quoted
from mantlet.readers.reading import Reading
from mantlet.readers.roster.cells import cell_value
from mantlet.readers.roster.cleaning import is_blank, without_strays
from mantlet.readers.roster.columns import MAX_NAMED, Columns, Game, Heading, Line
from mantlet.readers.roster.layout import no_fighter

MAX_ATTACK_CHARS = 600


class AttackCell(NamedTuple):
    """A cell under Attack, Weapon or the like. Only its content tells which keys it gives."""

    title: str
    heading: Heading
    text: str


class RosterLine(Struct):
    """`cells` holds what is still to be read, by key, and `values` what has been."""

    number: int
    titles: dict[str, str]
    cells: dict[str, str]
    attacks: list[AttackCell]
    values: dict[str, Any] = {}
    assumed: list[str] = []
    ignored: list[str] = []
    unplayed: list[Unplayed] = []
    printed_ac: int | None = None

    @contextmanager
    def blame(self, column: str = "") -> Iterator[None]:
        """Name the row in a refusal, and the column with this key or title."""
        try:
            yield
        except MantletError as error:
            column = column or (error.key if error.key in self.titles else "")
            place = f", column {quoted(self.titles.get(column, column))}" if column else ""
            raise type(error)(retold(f"row {self.number}{place}:", error)) from None

    def read(self, key: str, game: Game) -> Any:
        """The key's value, read from its cell if need be. None if the row does not give it."""
        if key in self.cells:
            with self.blame(key):
                self.values[key] = cell_value(self.cells.pop(key), key, game)
        return self.values.get(key)

    def leave_out(self, column: str, cell: str, reason: str, when: Bearing | None = None) -> None:
        """Name a cell that is not used. With `when`, the results that it bears on name it too."""
        sentence = f"{quoted(cell)} under {quoted(self.titles.get(column, column))} {reason}."
        self.ignored.append(sentence)
        if when:
            self.unplayed.append(Unplayed(sentence, when))

    def adopt_notes(self, block: Reading, frame: Reading) -> None:
        """Take the notes on a block that was made of cells, less those on its `frame` alone."""
        self.assumed += [note for note in block.assumed if note not in frame.assumed]
        self.ignored += [note for note in block.ignored if note not in frame.ignored]
        self.unplayed += [each for each in block.unplayed if each not in frame.unplayed]

    def check_attack_length(self) -> None:
        """Refuse attacks, with their damage, that are too long to be a row's."""
        texts = [self.cells.get("damage", ""), *(cell.text for cell in self.attacks)]
        if self.attacks and sum(map(len, texts)) > MAX_ATTACK_CHARS:
            with self.blame(self.attacks[0].title):
                raise InputError(
                    f"the attacks and their damage pass the limit of {MAX_ATTACK_CHARS} characters."
                )


def rows_of(
    header: list[str], lines: list[Line], columns: Columns, ignored: list[str]
) -> list[RosterLine]:
    """The filled cells of each line. One that has none of use is named in `ignored`."""
    titles = {key: header[place] for key, place in columns.keys.items()}
    rows, sides = [], dict[str, str]()
    for number, line in lines:
        filled = {place: cell for place, cell in enumerate(line) if not is_blank(cell)}
        cells = {key: filled[place] for key, place in columns.keys.items() if place in filled}
        attacks = [
            AttackCell(header[place], heading, filled[place])
            for place, heading in columns.attacks.items()
            if place in filled
        ]
        if "side" in cells:
            side = without_strays(cells["side"])
            cells["side"] = sides.setdefault(_side_id(side), side)
        if cells or attacks:
            rows.append(RosterLine(number, titles, cells, attacks))
        elif len(ignored) < 3 * MAX_NAMED:
            ignored.append(no_fighter((number, line)))
    if not rows:
        raise InputError("the roster has column titles, but no fighter below them.")
    return rows


def _side_id(side: str) -> str:
    """What all spellings of a side share: `Red Team`, `red-team` and `REDTEAM?` are one."""
    plain = unicodedata.normalize("NFKC", side).casefold()
    return re.sub(r"[\s'’?()\[\]_]|(?<=\w) ?[-–—] ?(?=\w)|\.(?!\d)", "", plain) or plain
