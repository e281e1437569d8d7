"""Where fights are kept, and the file that each name stands for."""

import itertools
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePath
from typing import TypeVar
from urllib.parse import unquote

from mantlet.errors import InputError, StoreError, quoted
from mantlet.table.store import database

T = TypeVar("T")

_PREFIX, _SUFFIX = "fight-", ".sqlite"  # the prefix keeps clear of Windows' reserved names
_LOCK, _UNFINISHED = ".lock", ".unfinished"
MAX_NAME = 60
_ROOM_FOR_A_NUMBER = 10
_LONGEST_FILE_NAME = 240  # bytes, which leaves room for SQLite's journal
_NEVER_IN_A_NAME = re.compile(r"[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]|^\.*$")
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"|?*%]')


def home() -> Path:
    """The folder where fights are kept: `MANTLET_HOME`, or the user's data folder."""
    from platformdirs import user_data_path

    chosen = os.environ.get("MANTLET_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("mantlet", appauthor=False)


def checked_name(name: str, folder: Path | None = None) -> str:
    """A fight's name in its one spelling.

    A fight in `folder` also answers to its file's name, which can be longer: ß is filed as ss.
    """
    name = unicodedata.normalize("NFC", name.strip())
    if _NEVER_IN_A_NAME.search(name) or not (_fits(name) or (folder and find(name, folder))):
        raise InputError(
            f"{quoted(name)} will not do. Use up to {MAX_NAME} characters, and no slash.",
            "name",
        )
    return name


def names_like(name: str) -> Iterator[str]:
    """The name, then "Name (2)" and so on, each changed just enough to be allowed."""
    allowed = unicodedata.normalize("NFC", _NEVER_IN_A_NAME.sub("_", name.strip()))
    for number in itertools.count(1):
        stem, suffix = allowed[:MAX_NAME], f" ({number})" if number > 1 else ""
        if suffix:
            stem = stem[: MAX_NAME - _ROOM_FOR_A_NUMBER]
        while not _fits(stem + suffix):
            stem = stem[:-1]
        yield stem + suffix


def is_same_name(one: str, other: str) -> bool:
    """Whether two names are one fight's."""
    return _key(one) == _key(other)


def find(name: str, folder: Path) -> Path | None:
    """The file of the fight of this name. One that was renamed may be in any case."""
    if _fits(name) and is_fight(usual := usual_file(name, folder)):
        return usual
    named = (file for file in _files(folder) if is_same_name(name_of(file), name))
    return next(filter(is_fight, named), None)


@lru_cache  # building paths would be a twentieth of an action's time
def usual_file(name: str, folder: Path) -> Path:
    """Where a new fight of this name goes."""
    return folder / _file_name(name.casefold())


def name_of(file: Path) -> str:
    """The name that a file stands for."""
    return unquote(file.stem.removeprefix(_PREFIX))


def has_a_fights_name(file: PurePath) -> bool:
    """Whether a file is named as a fight's is."""
    return file.match(f"{_PREFIX}*{_SUFFIX}")


def is_fight(file: Path) -> bool:
    """Whether a fight is there, sound or not. A creation that was killed leaves none."""
    return played(file) is not None


def played(file: Path) -> float | None:
    """When the fight was last changed, or None if there is none."""
    found = _look(os.stat, file)
    if found and os.access(database.journal_of(file), os.F_OK):
        database.recover(file)
        found = _look(os.stat, file)
    return found.st_mtime if found and stat.S_ISREG(found.st_mode) and found.st_size else None


def mark_played(file: Path, when: float) -> None:
    """Set when a fight was last played, which orders the list of them."""
    with suppress(OSError):
        os.utime(file, (when, when))


def latest_first(folder: Path) -> list[Path]:
    """The fights' files."""
    times = {file: time for file in _files(folder) if (time := played(file)) is not None}
    return sorted(times, key=lambda file: -times[file])


def require_free(name: str, folder: Path) -> None:
    """Refuse a name that a new fight cannot have."""
    if find(checked_name(name, folder), folder):
        raise StoreError(f"there is already a fight named {name!r}. Pick another.", "name")


@contextmanager
def claiming(name: str, folder: Path, *, keep_case: bool = False) -> Iterator[Path]:
    """Where to put a fight of this name. Until this ends, nobody else can take a name."""
    with refusing(folder, "made"):
        folder.mkdir(parents=True, exist_ok=True)
    with database.lock(folder / _LOCK):
        require_free(name, folder)
        file = folder / _file_name(name) if keep_case else usual_file(name, folder)
        with refusing(file, "made"):
            database.journal_of(file).unlink(missing_ok=True)  # it would spoil the new file
        yield file


def add(source: Path, name: str, folder: Path) -> None:
    """Copy a file in as a fight's. It appears whole or not at all."""
    with claiming(name, folder) as file, refusing(file, "made"):
        unfinished = folder / _UNFINISHED
        try:
            with source.open("rb") as content, unfinished.open("wb") as copy:
                shutil.copyfileobj(content, copy)
                copy.flush()
                os.fsync(copy)
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)


@contextmanager
def refusing(path: Path, done: str) -> Iterator[None]:
    """Turn the system's errors into refusals that name the file."""
    try:
        yield
    except (OSError, UnicodeEncodeError) as error:
        raise _refusal(path, done, error) from None


def _files(folder: Path) -> list[Path]:
    files = (folder / name for name in _look(os.listdir, folder) or ())
    return list(filter(has_a_fights_name, files))


def _look(at: Callable[[Path], T], path: Path) -> T | None:
    """None only if nothing is there. `exists` and `glob` also take forbidden for absent."""
    try:
        return at(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, UnicodeEncodeError) as error:
        raise _refusal(path, "read", error) from None


def _refusal(path: Path, done: str, error: OSError | UnicodeEncodeError) -> StoreError:
    reason = error.strerror if isinstance(error, OSError) else "its name needs a UTF-8 locale"
    return StoreError(f"cannot be {done}: {reason}.", file=str(path))


def _key(name: str) -> str:
    """Unicode's canonical caseless form, which is the same for a name and for its file's."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name.strip()).casefold())


def _file_name(name: str) -> str:
    safe = _NOT_IN_A_FILE_NAME.sub(lambda sign: f"%{ord(sign[0]):02x}", name)
    return f"{_PREFIX}{safe}{_SUFFIX}"


def _fits(name: str) -> bool:
    size = len(_file_name(name.casefold()).encode())
    return len(name) <= MAX_NAME and size <= _LONGEST_FILE_NAME
