"""What a reader makes of a sheet, stat block or roster."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct

from mantlet.engine.remarks import retold
from mantlet.engine.unplayed import Unplayed
from mantlet.errors import InputError


class ReadOptions(Struct, frozen=True, kw_only=True):
    """The user's answers to what a text may leave ambiguous.

    `system` is the scenario's, if there is one. `given_shield` says that the scenario hands the
    fighter a shield, so the reader must settle whether a printed AC counts it already.
    """

    system: str | None = None
    pick: str | None = None
    ac_runs: Literal["ascending", "descending"] | None = None
    shield_in_ac: bool | None = None
    given_shield: bool = False


class Reading(Struct, kw_only=True):
    """One fighter as read from a user's file.

    `table` holds the fighter in a scenario's own keys, so it is checked, overridden and written
    out like any other. `printed_ac` is the AC as given, but ascending, with any shield it counts.
    `unplayed` is the part of `ignored` that could change a result. Only a file's first reading
    has `unread`, the fighters that could not be read, and `passed_over`, the lines that belong
    to no old-school stat block. A remark with advice about keys or flags is a `Remark`.
    """

    format: str
    system: str
    table: dict[str, Any]
    assumed: list[str] = []
    ignored: list[str] = []
    spare_shields: list[dict[str, Any]] = []
    printed_ac: int | None = None
    unplayed: list[Unplayed] = []
    unread: list[str] = []
    passed_over: list[str] = []
    is_osr_block: bool = False

    @property
    def name(self) -> str:
        """The fighter's name."""
        return str(self.table.get("name") or "Unnamed")


def gather(fighters: Iterable[tuple[str, Callable[[], Reading]]]) -> list[Reading]:
    """Read each named fighter of a file. It is refused only if none of them can be read."""
    readings, failures = [], []
    for name, read in fighters:
        try:
            readings.append(read())
        except InputError as error:
            failures.append((name, error))
    if failures and not readings:
        name, first = failures[0]
        raise type(first)(retold(f"{name}:", first)) if len(failures) > 1 else first
    if failures:
        readings[0].unread = [retold(f"{name} was left out:", error) for name, error in failures]
    return readings
