"""How a plain function becomes a route: bodies in, JSON or HTML out, and refusals either way."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment

from mantlet.engine.remarks import Remark, fact
from mantlet.engine.steps import Step
from mantlet.errors import ForbiddenError, InputError, MantletError, MissingError, StoreError, blame
from mantlet.lab.compare.bouts import TYPICAL
from mantlet.narration.register import explanation
from mantlet.narration.rules import GAME_TITLES, rule_line, rule_name, rule_title, rules_in_force
from mantlet.narration.words import capital
from mantlet.readers.scenarios import example_names, open_example
from mantlet.readers.text import decode, parse_json
from mantlet.render.html import environment
from mantlet.table.store.listing import follow
from mantlet.table.store.saved import SavedFight
from mantlet.web.messages import Call, Reply, Request, json_reply
from mantlet.web.replies.errors import Problem, Refusal

MAX_BODY_BYTES = 12 * 1024 * 1024
Body = dict[str, Any]
Answer = Callable[[Call, Request], Reply]


class HttpError(InputError):
    """A request that is refused before any route reads it."""

    def __init__(self, problem: str, status: int) -> None:
        super().__init__(problem)
        self.status = status


class Route:
    """A method, a path such as `/fights/{name}`, and what answers them.

    It is for the GM alone, unless it has an answer `for_seats` too.
    """

    def __init__(
        self,
        method: str,
        path: str,
        answer: Answer,
        most_bytes: int = 0,
        for_seats: Answer | None = None,
    ) -> None:
        self.method, self.path, self.most_bytes = method, path, most_bytes
        self.answer, self.for_seats = answer, for_seats
        self._pattern = re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(path)))

    def params(self, path: str) -> dict[str, str] | None:
        """What stands for each name in the path, or None if this is not its path."""
        return found.groupdict() if (found := self._pattern.fullmatch(path)) else None


def api(
    method: str,
    path: str,
    handler: Callable[[Call, Body], object],
    most_bytes: int = MAX_BODY_BYTES,
) -> Route:
    """A JSON route whose handler checks its own body. `Operation` makes a published one."""

    def answer(call: Call, request: Request) -> Reply:
        result = handler(call, _body(request, most_bytes) if method == "POST" else {})
        return result if isinstance(result, Reply) else json_reply(result)

    return Route(method, f"/api{path}", answer, most_bytes)


def _body(request: Request, most_bytes: int) -> Body:
    if not request.body:
        return {}
    if request.content_type.partition(";")[0].strip() != "application/json":
        raise HttpError("send JSON, as Content-Type: application/json.", 415)
    if len(request.body) > most_bytes:
        raise HttpError(f"a request may hold up to {most_bytes // 2**20} MB.", 413)
    if isinstance(body := parse_json(decode(request.body, most_bytes)), dict):
        return body
    raise InputError("send one JSON object.")


def page(
    path: str, handler: Callable[[Call], Reply], for_seats: Callable[[Call], Reply] | None = None
) -> Route:
    """A route for a browser to show."""
    to_a_seat: Answer | None = (lambda call, _: for_seats(call)) if for_seats else None
    return Route("GET", path, lambda call, _: handler(call), for_seats=to_a_seat)


def refusal(call: Call, error: MantletError) -> Reply:
    """An error as JSON under `/api`, and elsewhere as a page."""
    status = error.status if isinstance(error, HttpError) else 400
    missing = isinstance(error, MissingError)
    if isinstance(error, StoreError):
        status = 404 if missing else 409
    elif isinstance(error, ForbiddenError):
        status = 403
    if is_api(call.path):
        return json_refusal(error, status)
    if call.seat:
        return plain_page(sentence(error), status, way_back=call.root)
    gone = "fight_id" in call.query and (missing or error.key == "fight_id")
    return html(call, "problem.html", status, problem=sentence(error), missing=missing, gone=gone)


def is_api(path: str) -> bool:
    """Whether a path is one for programs."""
    return f"{path}/".startswith("/api/")


def plain_page(problem: str, status: int, way_back: str = "") -> Reply:
    """A page that says one thing, and needs no style or script."""
    text = templates().get_template("plain.html").render(problem=problem, way_back=way_back)
    return Reply(text.encode(), "text/html", status)


def json_refusal(error: MantletError, status: int) -> Reply:
    """An error in the API's shape."""
    return json_reply(Refusal(error=problem_of(error)), status)


def problem_of(error: MantletError) -> Problem:
    """A refusal for each kind of reader. It names no file on the server."""
    problem = capital(error.problem)
    message = f"{error.key}: {error.problem}" if error.key else problem
    return Problem(message=message, problem=problem, fact=sentence(error), key=error.key)


def sentence(error: MantletError) -> str:
    """A refusal as the page shows it, with neither its key nor its advice."""
    return capital(fact(error.problem))


def on_the_page(error: MantletError, field: str = "") -> InputError:
    """A refusal of one of the page's fields, without any advice about keys."""
    return InputError(fact(error.problem), field)


def _worded(step: Step) -> str:
    """A step's text. One that lists rulings by their ids has them by name."""
    if not (step.rulings and step.aside):
        return step.text
    return f"Rulings that bore on this: {'; '.join(rule_name(each.id) for each in step.rulings)}."


@cache
def templates() -> Environment:
    """The page's templates. Of any remark that they are given, they print the fact alone."""
    found = environment(Path(__file__).with_name("templates"), shown=fact)
    found.finalize = lambda value: value.fact if isinstance(value, Remark) else value
    found.filters["worded"] = _worded
    found.filters["path"] = lambda name: quote(name, safe="")
    found.filters["merged"] = lambda options, value: {value: value} | options
    found.filters["combined"] = lambda options, more: options | more
    found.tests["starting"] = str.startswith
    found.filters["prefixed"] = lambda text, start: start + text
    wording = (explanation, rule_line, rule_name, rule_title, rules_in_force)
    found.filters |= {each.__name__: each for each in wording}
    return found


def html(call: Call, template: str, status: int = 200, **context: Any) -> Reply:
    """A rendered page."""
    shared = {"query": call.query, "root": call.root, "came_from": _came_from(call)}
    text = templates().get_template(template).render(shared | context)
    return Reply(text.encode(errors="replace"), "text/html", status)


def _came_from(call: Call) -> str | None:
    """The fight that the address names, if it is here. Someone else's link may name theirs."""
    if call.seat:
        return None
    with suppress(MantletError):
        if (name := call.query.get("fight")) and saved_fight(call, name).path.exists():
            return name
    return None


@cache
def playable_examples(by_level: bool = False, game: str | None = None) -> dict[str, str]:
    """The titles of the examples that can be fought out, by name: all, or one game's."""
    names = (name for name in example_names() if by_level or name != TYPICAL)
    examples = {name: open_example(name).document for name in names}
    return {
        name: each["title"] for name, each in examples.items() if each["system"] in systems_of(game)
    }


def systems_of(game: str | None) -> dict[str, str]:
    """The names of the systems that can be fought in: those of `gurps` or `osr`, or all."""
    return {
        system: name
        for system, name in GAME_TITLES.items()
        if game is None or (system == "gurps") == (game == "gurps")
    }


def saved_fight(call: Call, name: str | None = None) -> SavedFight:
    """The fight of this name, or the one that the address names.

    An address with a `fight_id` means that fight alone, whatever it is called now.
    """
    if name is not None:
        return SavedFight(name, call.folder)
    name, id = call.params["name"], call.query.get("fight_id")
    return follow(name, id, call.folder) if id else SavedFight(name, call.folder)


def uploaded_bytes(file: str) -> bytes:
    """A file that was sent as base64."""
    try:
        return base64.b64decode(file, validate=True)
    except ValueError:
        raise InputError("send the file's bytes as base64.", "file") from None


def uploaded(file: str) -> str:
    """The text of such a file, in whatever encoding it was saved."""
    content = uploaded_bytes(file)
    with blame("file"):
        return decode(content)
