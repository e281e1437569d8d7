"""The file that holds the seats and every token. It is no part of any fight, export or backup."""

import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from mantlet.errors import StoreError
from mantlet.table.seats.model import Seating
from mantlet.table.store import database, files

_FILE, _LOCK = "seats.json", ".seats.lock"
_UNREADABLE = (
    "the file of seats is damaged, or from a newer mantlet. Delete seats.json from the fights' "
    "folder, and invite the players again. No fight is affected."
)


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def read_seating(folder: Path) -> Seating:
    """The seats in a folder of fights."""
    with files.refusing(file := folder / _FILE, "read"):
        try:
            return msgspec.json.decode(file.read_bytes(), type=Seating)
        except (FileNotFoundError, NotADirectoryError):
            return Seating()
        except (msgspec.DecodeError, UnicodeError):
            raise StoreError(_UNREADABLE, file=str(file)) from None


def seating_if_sound(folder: Path) -> Seating:
    """The same, or no seats at all. The GM plays on, whatever is wrong with that file."""
    with suppress(StoreError):
        return read_seating(folder)
    return Seating()


def change_seating(folder: Path, change: Callable[[Seating], Seating]) -> Seating:
    """Save a change, whole or not at all."""
    with files.refusing(folder, "made"):
        folder.mkdir(parents=True, exist_ok=True)
    with database.lock(folder / _LOCK):
        before = read_seating(folder)
        after = replace(change(before), revision=before.revision + 1)
        with files.refusing(file := folder / _FILE, "saved"):
            # A temporary file is made for its owner alone to read.
            with tempfile.NamedTemporaryFile(dir=folder, prefix=".seats", delete=False) as draft:
                draft.write(msgspec.json.encode(after))
                draft.flush()
                os.fsync(draft)
            Path(draft.name).replace(file)
        return after


def gm_token(folder: Path, *, renew: bool = False) -> str:
    """The token that lets the GM in from another device. It is made once, and kept."""
    if (kept := read_seating(folder).gm_token) and not renew:
        return kept
    return change_seating(folder, lambda seating: replace(seating, gm_token=new_token())).gm_token
