"""A form as it comes back, beside what it showed."""

import re

from msgspec import Struct

from mantlet.readers.keys import RawKeys

Fields = dict[str, str]
SPARE_ROWS = 2
TICKED = "true"
BY_NAME = "by-name"  # the kind of an attack that nobody has picked one for


def shown(value: object) -> str:
    """A value as a field holds it. A box that is not ticked holds nothing."""
    if value is None or value is False:
        return ""
    return TICKED if value is True else f"{value:g}" if isinstance(value, float) else str(value)


def rows(fields: Fields) -> list[int]:
    """The numbers of a form's attack rows."""
    found = (re.fullmatch(r"attack\.([0-9]{1,3})\.damage", name) for name in fields)
    return sorted(int(row[1]) for row in found if row)


def _under(fields: Fields, prefix: str) -> Fields:
    return {n.removeprefix(prefix): text for n, text in fields.items() if n.startswith(prefix)}


class Filled(Struct):
    """What the fields hold `now`. For a new fighter nothing `was` there, so all of it counts."""

    now: Fields
    was: Fields = {}

    def __post_init__(self) -> None:
        # Only a box that is not ticked goes unsent. Anything else had no field, and so stands.
        self.now = {name: text for name, text in self.was.items() if text != TICKED} | self.now

    def __getitem__(self, name: str) -> str:
        return self.now.get(name, "").strip()

    def under(self, prefix: str) -> "Filled":
        """The fields whose names start with this, by the rest of their names."""
        return Filled(_under(self.now, prefix), _under(self.was, prefix))

    def changed(self, *starts: str) -> bool:
        """Whether any of these fields, or any under them, has changed."""
        names = (n for n in self.now | self.was if n in starts or n.partition(".")[0] in starts)
        return any(self[name] != self.was.get(name, "").strip() for name in names)

    def values(self, *names: str) -> RawKeys:
        """The changed ones among fields that are named for their keys. Blank clears the key."""
        return {name: self[name] or None for name in names if self.changed(name)}

    def ticks(self, *names: str) -> RawKeys:
        """The same for boxes."""
        return {name: bool(self[name]) for name in names if self.changed(name)}

    def used_rows(self) -> list[int]:
        """The attack rows that have been filled in."""
        return [n for n in rows(self.now) if self[f"attack.{n}.damage"] or self[f"attack.{n}.name"]]
