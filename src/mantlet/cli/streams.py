"""Standard output and error, which may be a file on a full disk or a closed pipe."""

import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click

from mantlet.errors import MantletError, writing


class _Output(io.FileIO):
    def write(self, content: Any) -> int:
        with writing("standard output"):
            return super().write(content)


def guard_output() -> None:
    """Turn a failed or partial write to standard output into an error, click's help included."""
    old = sys.stdout
    if not isinstance(old, io.TextIOWrapper):
        return
    old.reconfigure(errors="replace")
    if old is sys.__stdout__ and not old.isatty():
        # Always buffered: under `python -u`, a write that the disk cuts short would pass unseen.
        buffer = io.BufferedWriter(_Output(old.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, old.encoding, old.errors, line_buffering=True)


def refuse(error: MantletError) -> NoReturn:
    """Print the error on one line, if standard error can be written, and exit with 2."""
    message = "".join(c if c.isprintable() else " " for c in str(error))
    with suppress(OSError):
        click.echo(f"mantlet: {message}", err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, MantletError):
            # Python would try again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(2)
