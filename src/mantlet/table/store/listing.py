"""The saved fights, as a list shows them."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from mantlet.errors import MantletError
from mantlet.table.store import files
from mantlet.table.store.saved import SavedFight


class Listed(Struct, frozen=True):
    """One fight. If it cannot be opened, `latest` says why and it has no `system`."""

    name: str
    played: datetime
    latest: str
    system: str = ""
    round: int = 0


def saved_fights(folder: Path | None = None) -> list[Listed]:
    """Every fight under its own name, the latest played first."""
    return list(map(_listed, files.latest_first(folder or files.home())))


def _listed(file: Path) -> Listed:
    name, played = files.name_of(file), datetime.fromtimestamp(file.stat().st_mtime, UTC)
    try:
        moment = SavedFight(name, file.parent).now()
    except MantletError as error:
        return Listed(name, played, error.problem)
    fight = moment.fight
    return Listed(moment.name, played, moment.entries[0].summary, fight.system, fight.round)
