"""Holding a seat's request until there is news, so that an idle phone costs next to nothing."""

import asyncio
import os
import time
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

# Seats wake together at these ticks, so the GM's own reply is out before they ask for theirs.
_TICK_SECONDS = 0.2


class News:
    """Notices changes to the files of fights and seats, whichever process makes them."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._changes_here, self.is_over = folder, 0, False
        self._looked: tuple[float, Hashable] = -1, None

    def note_change(self) -> None:
        """This server may have changed something. A file's time can be too coarse to show it."""
        self._changes_here += 1

    def mark(self) -> Hashable:
        """Something that differs after any change. It may be up to a tick behind."""
        if (tick := time.monotonic() // _TICK_SECONDS) != self._looked[0]:
            self._looked = tick, (self._changes_here, self._file_times())
        return self._looked[1]

    async def wait(self, mark: Hashable, until: float) -> bool:
        """Wait for a change since the `mark`. False if the time, or the server, ends first."""
        while self.mark() == mark:
            if self.is_over or time.monotonic() > until:
                return False
            await asyncio.sleep(_TICK_SECONDS - time.monotonic() % _TICK_SECONDS)
        return True

    def _file_times(self) -> Hashable:
        with suppress(OSError), os.scandir(self._folder) as files:
            return frozenset((each.name, each.stat().st_mtime_ns) for each in files)
        return None
