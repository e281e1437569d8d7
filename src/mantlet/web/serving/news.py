"""Holding a seat's request until there is news, so that an idle phone costs next to nothing."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import suppress
from pathlib import Path

from mantlet.web.hosting import HOLD_SECONDS

_SECONDS_BETWEEN_LOOKS = 0.2
# However fast the GM plays, seats are woken no more often, and so take a small share of the time.
_SECONDS_BETWEEN_NEWS = 0.5


class News:
    """Notices changes to the files of fights and seats, whichever process makes them."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._changes_here, self.is_over = folder, 0, False
        self._seen: Hashable = None
        self._next_look = 0.0

    def note_change(self) -> None:
        """This server may have changed something. A file's time can be too coarse to show it."""
        self._changes_here += 1

    async def changes(self) -> AsyncIterator[None]:
        """Yields at the next look, and at each change after it, while a request may be held."""
        until, seen = time.monotonic() + HOLD_SECONDS, None
        while seen is None or not (self.is_over or time.monotonic() > until):
            await asyncio.sleep(self._next_look - time.monotonic())
            if seen != (seen := self._look()):
                yield

    def _look(self) -> Hashable:
        """Something that differs after any change. One look serves all who are waiting."""
        if (now := time.monotonic()) >= self._next_look:
            before, self._seen = self._seen, (self._changes_here, self._file_times())
            is_news = self._seen != before
            self._next_look = now + (_SECONDS_BETWEEN_NEWS if is_news else _SECONDS_BETWEEN_LOOKS)
        return self._seen

    def _file_times(self) -> Hashable:
        with suppress(OSError), os.scandir(self._folder) as files:
            return frozenset((each.name, each.stat().st_mtime_ns) for each in files)
        return None
