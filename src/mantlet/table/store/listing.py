"""The saved fights, as a list shows them. It reads only what every version stores alike."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from mantlet.errors import MantletError, MissingError, StaleError
from mantlet.table.store import database, files
from mantlet.table.store.database import one_row, unpack
from mantlet.table.store.old_files import fight_id
from mantlet.table.store.records import shown_name
from mantlet.table.store.saved import SavedFight, records_of


class Listed(Struct, frozen=True):
    """One fight. If it cannot be opened, `latest` says why and it has no `system` or `id`."""

    name: str
    played: datetime
    latest: str
    system: str = ""
    round: int = 0
    id: str = ""


class _Headline(Struct):
    summary: str


class _Progress(Struct):
    system: str
    round: int = 0


def saved_fights(folder: Path | None = None) -> list[Listed]:
    """Every fight under its own name, the latest played first."""
    return list(map(_listed, files.latest_first(folder or files.home())))


def fight_with_id(id: str, folder: Path | None = None) -> SavedFight:
    """The fight that has this id, whatever it is called now."""
    for each in map(_listed, files.latest_first(folder or files.home())):
        if id and each.id == id:
            return SavedFight(each.name, folder, id=id)
    raise MissingError("that fight has been deleted.")


def follow(name: str, id: str, folder: Path | None = None) -> SavedFight:
    """The fight with this id, which was last seen under this name.

    Raises StaleError if it is gone and another fight has the name, or else MissingError.
    """
    saved = SavedFight(name, folder, id=id)
    try:
        with records_of(saved):
            return saved
    except MissingError:
        return fight_with_id(id, folder)
    except StaleError as replaced:
        with suppress(MissingError):
            return fight_with_id(id, folder)
        raise replaced


def _listed(file: Path) -> Listed:
    played = datetime.fromtimestamp(files.played(file) or 0, UTC)
    try:
        files.checked_name(files.name_of(file), file.parent)
        with database.transaction(file, write=False) as db:
            name, entry, state = one_row(
                db, "SELECT name, entry, state FROM fight, log WHERE number = head"
            )
            latest, fight = unpack(entry, _Headline).summary, unpack(state, _Progress)
            return Listed(
                shown_name(name, file), played, latest, fight.system, fight.round, fight_id(db)
            )
    except MantletError as error:
        return Listed(files.name_of(file), played, error.problem)
