"""What only a server knows, and seats need. The static site has none."""

import re
import time
from collections.abc import Sequence

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
HOLD_SECONDS = 8  # the longest that a request for news is kept waiting
_SECONDS_TO_ASK_AGAIN = 3


def without_port(host: str) -> str:
    """The name in a request's Host."""
    return re.sub(r":[0-9]+$", "", host)


class Hosting:
    """This machine's `addresses` on its networks, the GM's `token`, and which seats are there."""

    def __init__(self, addresses: Sequence[str] = (), token: str | None = None) -> None:
        self.addresses, self.token = addresses, token
        self._heard: dict[int, float] = {}

    def hear_from(self, seat_id: int) -> None:
        """Note that a seat has just made a request."""
        self._heard[seat_id] = time.monotonic()

    def is_connected(self, seat_id: int) -> bool:
        """Whether a seat is still asking for news. A phone that sleeps stops."""
        silence = time.monotonic() - self._heard.get(seat_id, float("-inf"))
        return silence < HOLD_SECONDS + _SECONDS_TO_ASK_AGAIN

    def origins(self, host: str) -> list[str]:
        """Where a phone may find the server that the GM calls `host`, the likeliest first."""
        name = without_port(host)
        names = [*([] if name in LOOPBACK else [name]), *self.addresses] or [name]
        return [f"http://{each}{host.removeprefix(name)}" for each in dict.fromkeys(names)]
