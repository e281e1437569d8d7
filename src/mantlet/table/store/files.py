"""Where fights are kept, and the file that each name stands for."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from mantlet.errors import InputError, StoreError, quoted

T = TypeVar("T")

_PREFIX, _SUFFIX = "fight-", ".sqlite"  # the prefix keeps clear of Windows' reserved names
MAX_NAME = 60
_LONGEST_FILE_NAME = 240  # bytes, which leaves room for SQLite's journal
_NEVER_IN_A_NAME = re.compile(r"[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]|^\.*$")
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"|?*%]')


def home() -> Path:
    """The folder where fights are kept: `MANTLET_HOME`, or the user's data folder."""
    from platformdirs import user_data_path

    chosen = os.environ.get("MANTLET_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("mantlet", appauthor=False)


def checked_name(name: str) -> str:
    """A fight's name in its one spelling."""
    name = unicodedata.normalize("NFC", name.strip())
    if _NEVER_IN_A_NAME.search(name) or len(name) > MAX_NAME or _is_too_long(name):
        raise InputError(
            f"{quoted(name)} will not do. Use up to {MAX_NAME} characters, and no slash.",
            "name",
        )
    return name


def is_same_name(one: str, other: str) -> bool:
    """Whether two names are one fight's."""
    return _key(one) == _key(other)


def file_of(name: str, folder: Path) -> Path:
    """The fight's file. One that was copied or renamed by hand may be in any case."""
    usual = folder / _file_name(name)
    if _look(os.stat, usual):
        return usual
    return next((file for file in _files(folder) if is_same_name(name_of(file), name)), usual)


def name_of(file: Path) -> str:
    """The name that a file stands for."""
    return unquote(file.stem.removeprefix(_PREFIX))


def latest_first(folder: Path) -> list[Path]:
    """The fights' files. An empty one, as a crash during creation leaves, is no fight."""
    played = {
        file: found.st_mtime
        for file in _files(folder)
        if (found := _look(os.stat, file)) and stat.S_ISREG(found.st_mode) and found.st_size
    }
    return sorted(played, key=lambda file: -played[file])


def _files(folder: Path) -> list[Path]:
    files = (folder / name for name in _look(os.listdir, folder) or ())
    return [file for file in files if file.match(f"{_PREFIX}*{_SUFFIX}")]


def _look(at: Callable[[Path], T], path: Path) -> T | None:
    """None only if nothing is there. `exists` and `glob` also take forbidden for absent."""
    try:
        return at(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(f"cannot be read: {error.strerror}.", file=str(path)) from None


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _file_name(name: str) -> str:
    safe = _NOT_IN_A_FILE_NAME.sub(lambda sign: f"%{ord(sign[0]):02x}", _key(name))
    return f"{_PREFIX}{safe}{_SUFFIX}"


def _is_too_long(name: str) -> bool:
    return len(_file_name(name).encode()) > _LONGEST_FILE_NAME
