"""What each game supplies to make a comparison."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct

from mantlet.lab.compare.bouts import Change, unchanged
from mantlet.lab.compare.rows import NO_SHIELD, Row
from mantlet.scenario import AnyRules


class Option(Struct, frozen=True):
    """One thing to try: some rules, and a change to `ours` and to `theirs`.

    Of a party it changes the shield-bearers, unless it is `for_all`. With `both`, it is tried again
    with that change to the foes. The rest is as a `Row` has it.
    """

    group: str
    name: str
    title: str
    rules: AnyRules
    ours: Change
    theirs: Change = unchanged
    both: Change | None = None
    text: str = ""
    against: str = NO_SHIELD
    is_own: bool = False
    from_articles: bool = False
    for_all: bool = False


class Verdict(Struct, frozen=True):
    """See `Comparison`."""

    paragraphs: list[str]
    featured: list[Row]
    survey: list[str] = []


class Comparer(Protocol):
    """A game's part in a comparison."""

    notes: list[str]
    caveats: list[str]  # notes that bear on the verdict

    @property
    def like_for_like(self) -> tuple[str, ...]:
        """The groups whose rows differ from `no shield` in the shield alone."""

    @property
    def as_played(self) -> Change:
        """The change that the fighter has in every row that is tried."""

    def options(self) -> Iterator[Option]:
        """What to try, the baselines first."""

    def follow_ups(self, options: list[Option], rows: list[Row]) -> Iterator[Option]:
        """The best options, to be played again with both sides using them."""

    def assess(self, option: Option, row: Row) -> Row:
        """An option's row, with its costs at the table and any warnings of its own."""

    def warnings(self, rows: list[Row]) -> Iterator[str]:
        """Warnings that show only between rows."""

    def verdict(self, options: list[Option], rows: list[Row]) -> Verdict:
        """The conclusions from these options' rows."""
