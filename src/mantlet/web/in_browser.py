"""The web core in a browser, under Pyodide. The site's workers call this, and hold no rules."""

import itertools
import pickle
from collections.abc import Callable
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from msgspec import json

from mantlet.render.formats import to_json
from mantlet.web.core import Core
from mantlet.web.jobs import Stop, Tell, Work
from mantlet.web.messages import Reply, Request
from mantlet.web.routing import templates

# Compiling the Table's templates would take longer than the rest of our start, so a build does it.
_COMPILED = Path(__file__).with_name("compiled_templates")
templates().bytecode_cache = FileSystemBytecodeCache(str(_COMPILED))
_WARM_UP = 0  # the number of any work that tells nothing


class BrowserCore(Core):
    """The core, with its jobs sent by number to be done in other workers by `work`."""

    def __init__(
        self, folder: str, start: Callable[[int, bytes], None], stop: Callable[[int], None]
    ) -> None:
        super().__init__(Path(folder), self._send_away)
        self._start, self._stop = start, stop
        self._numbers = itertools.count(_WARM_UP + 1)
        self._listeners: dict[int, Tell] = {}

    def fetch(self, method: str, path: str, query: str, body: str) -> Reply:
        """The reply to a view's request."""
        return self.answer(Request(method, path, query, body.encode()))

    def hear(self, number: int, news: str) -> None:
        """Take in what a job's worker has told, as JSON."""
        self._listeners[number](json.decode(news))

    def _send_away(self, job: Work, tell: Tell | None) -> Stop:
        number = next(self._numbers) if tell else _WARM_UP
        if tell:
            self._listeners[number] = tell
        self._start(number, pickle.dumps(job))
        return lambda: self._stop(number)


def work(job: bytes, tell: Callable[[str], None]) -> None:
    """Do a job that `BrowserCore` sent away."""
    pickle.loads(job)(lambda news: tell(to_json(news).decode()))


def compile_templates() -> None:
    """Leave every template compiled, for a build to pack."""
    _COMPILED.mkdir(exist_ok=True)
    for name in templates().list_templates(extensions=["html"]):
        templates().get_template(name)
