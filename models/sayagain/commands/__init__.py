"""The command line. A command's module is imported only when it runs, so that start-up stays quick."""

import pkgutil
from typing import Any

import click

from sayagain.commands.options import COULD_NOT_RUN
from sayagain.errors import SayagainError

COMMANDS = {
    name: f"sayagain.commands.{name}:{name}"
    for name in ("train", "decide", "evaluate", "convert", "simulate", "compare", "review")
}


class Commands(click.Group):
    """A group of commands named as `module:attribute`, whose expected errors end in one line and status 2."""

    def __init__(self, places: dict[str, str], **settings: Any) -> None:
        super().__init__(**settings)
        self.places = places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.places)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(self.places[cmd_name]) if cmd_name in self.places else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly.
        except (SayagainError, OSError) as error:
            click.echo(f"sayagain: {error}", err=True)
            ctx.exit(COULD_NOT_RUN)
