"""Run the page on this machine."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import uvicorn
from starlette.applications import Starlette

from mantlet.errors import InputError
from mantlet.table.store.files import home
from mantlet.table.store.seating import gm_token
from mantlet.web.core import Core
from mantlet.web.serving.app import create_app

USUAL_PORT = 8484


def _lan_addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest first."""
    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # a documentation address: this only picks a route
        found.append(probe.getsockname()[0])
    with suppress(OSError):
        found += socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in dict.fromkeys(found) if not address.startswith("127.")]


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(f"port {port} cannot be used: {reason}. Pick another.", "--port") from None
    # asyncio sets this only on sockets that it made. Without it, each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    """It lets go of the seats' waiting requests first, or Ctrl-C would have to cut them off."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cast(Starlette, self.config.app).state.news.is_over = True
        await super().shutdown(sockets)


def serve(
    port: int | None,
    lan: bool,
    open_browser: bool,
    say: Callable[[str], None],
    *,
    new_token: bool = False,
) -> None:
    """Serve until interrupted. The first time, an example is made ready."""
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    Core(home()).welcome()
    kept = gm_token(home(), renew=new_token) if lan or new_token else None
    token, others = (kept, _lan_addresses()) if lan else (None, [])
    tail = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    say(f"mantlet is at http://127.0.0.1{tail}  (Ctrl-C stops it)")
    for address in others:
        say(f"On your own phone, open http://{address}{tail}")
    if lan:
        say("Whoever has that address is the GM. For players, press Invite on a fight.")
        if port is None and listener.getsockname()[1] != USUAL_PORT:
            say(f"Port {USUAL_PORT} is taken, so links from before will not reach this server.")
    if open_browser:
        threading.Thread(
            target=webbrowser.open, args=[f"http://127.0.0.1{tail}"], daemon=True
        ).start()
    app = create_app(token=token, hosts=tuple(others))
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
