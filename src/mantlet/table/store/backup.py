"""Every saved fight in one zip file, of the exports that `transfer` writes."""

import io
import itertools
import os
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from mantlet.errors import InputError, MantletError
from mantlet.readers.text import decode
from mantlet.table.store import files
from mantlet.table.store.database import pack
from mantlet.table.store.records import create
from mantlet.table.store.saved import SavedFight
from mantlet.table.store.transfer import MAX_EXPORT_BYTES, Export, export_fight, read_export

_LONGEST_STEM = files.MAX_NAME - 10  # which leaves room for a number such as " (2)"
_UNZIPPABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Restored(Struct):
    """What became of a backup's fights. `unread` gives the reason for each file."""

    added: list[str] = []
    already_here: list[str] = []
    unread: dict[str, str] = {}


def back_up(folder: Path) -> bytes:
    """All the fights. One that cannot be opened goes in as its own file, so nothing is lost."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files.latest_first(folder):
            try:
                export = export_fight(SavedFight(files.name_of(file), folder))
                archive.writestr(f"{file.stem}.json", export)
            except MantletError:
                archive.writestr(file.name, file.read_bytes())
    return packed.getvalue()


def is_zipped(content: bytes) -> bool:
    """Whether a file begins as a backup does."""
    return content.startswith(b"PK")


def restore(backup: bytes, folder: Path) -> Restored:
    """Add a backup's fights, or one export. One whose name is taken gets a number."""
    restored = Restored()
    if not is_zipped(backup):
        _add(backup, folder, restored)
        return restored
    try:
        archive = zipfile.ZipFile(io.BytesIO(backup))
    except _UNZIPPABLE:
        raise InputError("this is not a whole backup. It may have been cut short.") from None
    for member in archive.infolist():
        name = member.filename.rpartition("/")[2]
        if not name or name.startswith("."):  # a folder, or what macOS adds on zipping again
            continue
        try:
            _add(_unzipped(archive, member), folder, restored)
        except MantletError as error:
            restored.unread[name] = error.problem
    return restored


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(MAX_EXPORT_BYTES + 1)
    except _UNZIPPABLE:
        raise InputError("this part of the zip file is damaged or locked.") from None


def _add(content: bytes, folder: Path, restored: Restored) -> None:
    export = read_export(decode(content, MAX_EXPORT_BYTES))
    saved = _place_for(export, folder)
    if saved.path.exists():
        restored.already_here.append(saved.name)
        return
    rows = ((pack(entry), pack(fight)) for entry, fight in export.history)
    create(saved.name, saved.folder, rows, export.head, export.pending)
    restored.added.append(saved.name)
    with suppress(ValueError, OSError):  # the list of fights goes by the file's time
        played = datetime.fromisoformat(export.log[-1].entry.at).timestamp()
        os.utime(saved.path, (played, played))


def _place_for(export: Export, folder: Path) -> SavedFight:
    """Where this same fight is, or else the first free name for it."""
    numbered = (f"{export.name[:_LONGEST_STEM]} ({n})" for n in itertools.count(2))
    places = (SavedFight(name, folder) for name in itertools.chain([export.name], numbered))
    return next(each for each in places if not each.path.exists() or _holds(each, export))


def _holds(saved: SavedFight, export: Export) -> bool:
    try:
        return saved.history() == (export.history, export.head)
    except MantletError:
        return False
