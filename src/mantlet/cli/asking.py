"""Rolls and choices: given as flags, or asked for at the prompt."""

import sys
from collections.abc import Iterable
from typing import Any, get_args

import click

from mantlet.api.resuming import Answers, Request
from mantlet.cli.inputs import seed_option
from mantlet.cli.output import options
from mantlet.engine.choices import ChoiceRequest, Option
from mantlet.engine.dice import RollRequest
from mantlet.engine.dice.sources import RollName, fresh_seed
from mantlet.errors import InputError, blame, quoted, unknown
from mantlet.readers.checking import check, slug

dice_options = options(
    click.option(
        "--roll", "rolls", multiple=True, metavar="NAME=N", help="Real dice: the faces' sum."
    ),
    click.option("--ask", is_flag=True, help="Ask for each roll in turn."),
    seed_option,
)
choice_options = options(
    click.option(
        "--choose",
        "choices",
        multiple=True,
        metavar="NAME=ID",
        help="A choice, once it falls due: defense, guard, on-failure, block, sacrifice or luck.",
    ),
    click.option("-i", "--interactive", is_flag=True, help="Ask for each choice and each roll."),
)


def answers_from(flags: dict[str, Any]) -> Answers:
    """What --roll, --choose and --seed give, and what --ask and --interactive ask for."""
    rolls: dict[str, list[int | None]] = {}
    for name, faces in _named(flags["rolls"], "--roll", "attack=10"):
        if name not in get_args(RollName):
            raise unknown("roll", name, get_args(RollName), "--roll")
        with blame(f"roll.{name}"):
            rolls.setdefault(name, []).extend(check(faces, list[int]))
    choices: dict[str, list[str | None]] = {}
    for name, ids in _named(flags.get("choices", ()), "--choose", "defense=block"):
        choices.setdefault(name, []).extend(map(slug, ids))
    interactive = flags.get("interactive", False)
    return Answers(
        ask_rolls=flags["ask"] or interactive,
        ask_choices=interactive,
        seed=fresh_seed() if flags["seed"] is None else flags["seed"],
        rolls=rolls,
        choices=choices,
    )


def _named(texts: Iterable[str], flag: str, example: str) -> list[tuple[str, list[str]]]:
    """Each `name=a,b` as its name and its values."""
    found = []
    for text in texts:
        name, equals, values = text.partition("=")
        if not equals:
            raise InputError(f"{quoted(text)} will not do. Write it like {example}.", flag)
        found.append((slug(name), values.split(",")))
    return found


class Prompter:
    """Asks on standard error, after telling whatever has happened since the last question."""

    def __init__(self) -> None:
        self._told = 0

    def answer(self, request: Request) -> int | str | None:
        """Ask for a roll or a choice."""
        return self.roll(request) if isinstance(request, RollRequest) else self.choose(request)

    def roll(self, request: RollRequest) -> int | None:
        """Ask for one roll. None means that mantlet should roll it."""
        self._catch_up(request)
        faces = request.dice.faces
        against = "" if request.target is None else f" against {request.target}"
        while answer := _ask(f"{request.purpose}: {request.dice}{against} (Enter rolls it): "):
            if answer.isdecimal() and len(answer) < 9 and int(answer) in faces:
                return int(answer)
            _say(f"Give the sum of the faces: {faces[0]} to {faces[-1]}.")
        return None

    def choose(self, request: ChoiceRequest) -> str | None:
        """Ask for one choice, by number or by name. None leaves it to the fighter's policy."""
        self._catch_up(request)
        _say(click.style(request.question, bold=True))
        ids: dict[str, str] = {}
        every = (*request.options, *request.switches)
        for number, option in enumerate(every, 1):
            if number == len(request.options) + 1:
                _say("Or first:")
            _say(f"  {number}. {_described(option)}")
            spellings = (str(number), option.id, option.label, *option.also)
            ids |= dict.fromkeys(map(slug, spellings), option.id)
        usual = next(option.label for option in request.options if option.id == request.usual)
        while answer := _ask(f"{request.who} chooses (Enter for {usual}): "):
            if slug(answer) in ids:
                return ids[slug(answer)]
            offered = ", ".join(option.id for option in every)
            _say(f"Give 1 to {len(every)}, or one of {offered}.")
        return None

    def _catch_up(self, request: Request) -> None:
        for step in request.story[self._told :]:
            if not step.aside:
                _say(step.text)
        self._told = len(request.story)


def _described(option: Option) -> str:
    target = "" if option.target is None else f" ({option.target})"
    cost = "" if option.free else f"\n     Costs {option.cost}."
    return f"{option.label}{target}: {option.outlook}.{cost}"


def _say(text: str) -> None:
    click.echo(text, err=True)


def _ask(prompt: str) -> str:
    click.echo(prompt, nl=False, err=True)
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        _say(answer.strip())  # no terminal has echoed it
    return answer.strip()
