"""Every saved fight in one zip file, of the exports that `transfer` writes.

A fight that cannot be exported goes in as its own file, and comes back as that file.
"""

import filecmp
import io
import itertools
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO

from msgspec import Struct, json

from mantlet.engine.remarks import fact
from mantlet.errors import InputError, MantletError, StoreError
from mantlet.readers.text import decode
from mantlet.table.apply import Entry
from mantlet.table.state import Fight
from mantlet.table.store import files
from mantlet.table.store.database import unpack
from mantlet.table.store.old_files import up_to_date
from mantlet.table.store.records import PackedRow, Records
from mantlet.table.store.saved import SavedFight, records_of
from mantlet.table.store.transfer import MAX_EXPORT_BYTES, Export, read_export, write_export

# A backup is restored as base64 in one request, which a browser must hold several times over.
MAX_BACKUP_BYTES = 128 * 1024 * 1024
# Exports unzip to under 200 times their size. A zip bomb unzips to 1,000 times.
MOST_EXPANSION = 400
_EXPANSION_ALWAYS_ALLOWED = 16 * 1024 * 1024
# Python inflates all of a chunk of LZMA at once, so chunks are small. Even a few bytes of bzip2
# can stand for a gigabyte.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA)
_CHUNK_BYTES = 4096


class Restored(Struct):
    """What became of a backup's fights. `unread` gives the reason for each file."""

    added: list[str] = []
    already_here: list[str] = []
    unread: dict[str, str] = {}


def back_up(folder: Path) -> bytes:
    """All the fights. If `restore` could not take one back, it is refused by name."""
    packed, unzipped = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files.latest_first(folder):
            try:
                content = _export_of(file, file)
                read_export(content)
                archive.writestr(f"{file.stem}.json", content)
            except MantletError:
                with files.refusing(file, "read"), file.open("rb") as opened:
                    content = opened.read(MAX_BACKUP_BYTES + 1)
                archive.writestr(file.name, content, zipfile.ZIP_STORED)
            unzipped += len(content)
            if packed.tell() > MAX_BACKUP_BYTES or unzipped > _most_unzipped(packed.tell()):
                raise StoreError(
                    f"with the fight {files.name_of(file)!r}, a backup would be too large to "
                    "restore, so none was made. Move that fight's file away, or delete it."
                )
    return packed.getvalue()


def is_zipped(content: bytes) -> bool:
    """Whether a file begins as a backup does."""
    return content.startswith(b"PK")


def restore(backup: bytes, folder: Path) -> Restored:
    """Add a backup's fights, or one export. One whose name is taken gets a number."""
    restored = Restored()
    if not is_zipped(backup):
        _add_export(read_export(decode(backup, MAX_EXPORT_BYTES)), folder, restored)
        return restored
    try:
        archive = zipfile.ZipFile(io.BytesIO(backup))
    except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError, OverflowError):
        raise InputError("this is not a whole backup. It may have been cut short.") from None
    room = _most_unzipped(len(backup))
    for member in archive.infolist():
        name = member.filename.rpartition("/")[2]
        if not name or name.startswith("."):  # a folder, or what macOS adds on zipping again
            continue
        try:
            _check_member(member, room)
            room -= member.file_size
            if files.has_a_fights_name(Path(name)):
                _add_file(archive, member, folder, restored)
            else:
                _add_export(read_export(_text_of(archive, member)), folder, restored)
        except MantletError as error:
            restored.unread[name] = fact(error.problem)
    return restored


def _export_of(file: Path, named_as: Path) -> bytes:
    with up_to_date(file, write=False) as db:
        return write_export(Records(db, named_as))


def _most_unzipped(zipped: int) -> int:
    return _EXPANSION_ALWAYS_ALLOWED + MOST_EXPANSION * zipped


def _check_member(member: zipfile.ZipInfo, room: int) -> None:
    if member.file_size > min(room, MAX_EXPORT_BYTES):
        raise InputError(f"it unzips to {member.file_size // 2**20:,} MB, which is too much.")
    if member.compress_type not in _METHODS:
        method = "bzip2" if member.compress_type == zipfile.ZIP_BZIP2 else "an unusual method"
        raise InputError(f"it is compressed with {method}. Unzip it, and restore what it holds.")


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, into: IO[bytes]) -> None:
    """Copy out no more than the size that it declares."""
    try:
        with archive.open(member) as file:
            shutil.copyfileobj(file, into, _CHUNK_BYTES)
    except OSError:
        raise  # the disk's fault, and not the zip's
    except Exception:  # each method of compression has errors of its own
        raise InputError("this part of the zip file is damaged or locked.") from None


def _text_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    _unzip(archive, member, content := io.BytesIO())
    return decode(content.getvalue(), MAX_EXPORT_BYTES)


def _add_export(export: Export, folder: Path, restored: Restored) -> None:
    saved = _place_for(export.name, folder, lambda each: _holds(each, export))
    if files.is_fight(saved.path):
        restored.already_here.append(saved.name)
        return
    export.save(saved)
    restored.added.append(saved.name)
    with suppress(ValueError, OSError, OverflowError):
        played = datetime.fromisoformat(json.decode(export.log[-1].entry)["at"]).timestamp()
        files.mark_played(saved.path, played)


def _add_file(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path, restored: Restored
) -> None:
    """Import a fight's own file if this release can, or else put it back as it was."""
    named_as = Path(member.filename)
    with files.refusing(named_as, "restored"), tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "fight")
        with file.open("wb") as into:
            _unzip(archive, member, into)
        if not file.stat().st_size:
            raise InputError("it is empty.")
        try:
            export = read_export(_export_of(file, named_as))
        except MantletError:
            _put_back(file, files.name_of(named_as), folder, restored)
        else:
            _add_export(export, folder, restored)


def _put_back(file: Path, name: str, folder: Path, restored: Restored) -> None:
    saved = _place_for(name, folder, lambda each: filecmp.cmp(each.path, file, shallow=False))
    if files.is_fight(saved.path):
        restored.already_here.append(saved.name)
    else:
        files.add(file, saved.name, folder)
        restored.added.append(saved.name)


def _place_for(name: str, folder: Path, is_same: Callable[[SavedFight], bool]) -> SavedFight:
    """Where this same fight is, or else the first free name for it."""
    places = (SavedFight(each, folder) for each in files.names_like(name))
    return next(each for each in places if not files.is_fight(each.path) or is_same(each))


def _holds(saved: SavedFight, export: Export) -> bool:
    with suppress(StoreError), records_of(saved) as kept:
        here = kept.head, kept.last + 1, kept.pending
        if here == (export.head, len(export.log), export.pending):
            return all(
                itertools.starmap(_is_same_row, zip(kept.rows(), export.rows(), strict=True))
            )
    return False


def _is_same_row(one: PackedRow, other: PackedRow) -> bool:
    """Equal values can be packed differently, as when one was upgraded."""
    (entry, state), (other_entry, other_state) = one, other
    if unpack(entry, Entry) != unpack(other_entry, Entry):
        return False
    return state == other_state or unpack(state, Fight) == unpack(other_state, Fight)
