"""The `mantlet` command: a thin shell over the library."""

import atexit
import gc
import os
from importlib import import_module
from typing import Any

import click

from mantlet.cli.streams import guard_output, refuse
from mantlet.errors import MantletError

# Each command's module is imported only when it runs, which keeps start-up short.
_COMMANDS = {
    "shield": "shields",
    "odds": "odds",
    "attack": "attacks",
    "rules": "reference",
    "examples": "reference",
    "show": "reference",
    "fight": "fight",
    "duel": "lab",
    "battle": "lab",
    "ask": "ask",
    "compare": "design",
    "find": "design",
    "sweep": "lab",
    "build": "shields",
    "card": "cards",
    "serve": "serve",
    "schema": "reference",
}


class _Mantlet(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), cmd_name
        )
        return command

    def __call__(self, *arguments: Any, **settings: Any) -> Any:
        # Start-up makes many objects and no garbage, so collecting would only cost time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        # The lab's matrices are small, and its workers already fill the cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return super().__call__(*arguments, **settings)

    def main(self, *arguments: Any, **settings: Any) -> Any:
        # Here and not in `invoke`, since --help and --version print before any command runs.
        guard_output()
        try:
            return super().main(*arguments, **settings)
        except MantletError as error:
            refuse(error)
        except OSError as error:  # such as a full disk, where a traceback would not help
            refuse(MantletError(f"{error.strerror or error}.", file=str(error.filename or "")))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nmantlet: stopped.", err=True)
            ctx.exit(130)


@click.group(cls=_Mantlet, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mantlet")
def main() -> None:
    """Shields and defenses for GURPS and old-school games.

    \b
    Try:  mantlet odds halfling-and-ogre
          mantlet compare
          mantlet serve
    """
