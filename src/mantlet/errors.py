"""The errors that mantlet raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MOST_CHOICES = 40


class MantletError(Exception):
    """A refusal that a user can act on. It names the file and key where they are known.

    A `problem` with advice about keys or flags is a `Remark`.
    """

    def __init__(self, problem: str, key: str = "", file: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.key = key
        self.file = file

    @property
    def place(self) -> str:
        """The file and the key, as they lead the message: `orc.toml: defender.hp: `."""
        return "".join(f"{part}: " for part in (self.file, self.key) if part)

    def __str__(self) -> str:
        return f"{self.place}{self.problem}"


class InputError(MantletError):
    """The input is malformed, or past a limit."""


class AmbiguousError(MantletError):
    """The input can be read in more than one way. The message says what would settle it."""


class RuleError(MantletError):
    """The input is well formed, but the rules forbid what it asks for."""


class ForbiddenError(MantletError):
    """A seat has asked for something that is not its to see or do."""


class StoreError(MantletError):
    """A saved fight is damaged, in use, or from a newer release."""


class MissingError(StoreError):
    """There is no saved fight of that name."""


class StaleError(StoreError):
    """The fight has moved on since the revision that an action was meant for."""


@contextmanager
def blame(key: str = "", file: str = "") -> Iterator[None]:
    """Add the enclosing key, or the file, to any refusal raised inside."""
    try:
        yield
    except MantletError as error:
        if not error.file:
            joint = "." if key and error.key and not error.key.startswith("[") else ""
            error.key = f"{key}{joint}{error.key}"
            error.file = file
        raise


def quoted(value: object) -> str:
    """A user's value as it may appear in a message: quoted, printable and short."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suggestions(given: object, choices: Iterable[str]) -> str:
    """The choice that is nearest to what was given, if one is near, and then all of them."""
    import difflib

    names = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(str(given)[:100].casefold(), names, n=1)
    hint = f"Did you mean {names[near[0]]!r}? " if near else ""
    shown, more = list(names.values())[:_MOST_CHOICES], len(names) - _MOST_CHOICES
    rest = f", and {more} more" if more > 0 else ""
    return f"{hint}Choices: {', '.join(shown) or 'there are none'}{rest}."


def unknown(what: str, given: object, choices: Iterable[str], key: str = "") -> InputError:
    """The error for a name that is not among the choices. For keys and ids, see `unknown_id`."""
    return InputError(f"unknown {what} {quoted(given)}. {suggestions(given, choices)}", key)


def pick_name(what: str, given: str, names: Iterable[str]) -> str:
    """The one name that `given` spells out or is part of, in any letter case."""
    choices = list(dict.fromkeys(names))
    if given in choices:
        return given
    wanted = given.strip().casefold()
    found = [name for name in choices if name.casefold() == wanted]
    found = found or [name for name in choices if wanted and wanted in name.casefold()]
    if not found:
        raise unknown(what, given, choices)
    if len(found) > 1:
        raise AmbiguousError(
            f"{quoted(given)} could be {' or '.join(found[:9])}. Name one in full."
        )
    return found[0]


def unwritable(name: object, error: Exception) -> InputError:
    """The refusal of a write, by the name of where it was going."""
    reason = getattr(error, "strerror", None) or error
    return InputError(f"cannot be written: {reason}.", file=str(name))


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Refuse a write that fails."""
    try:
        yield
    except BrokenPipeError:
        raise  # as with `| head`, which is no fault: the command ends quietly
    except OSError as error:
        raise unwritable(name, error) from None
