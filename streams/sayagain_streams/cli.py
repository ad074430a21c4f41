"""The `sayagain` command: the library's commands, and those that need a broker."""

import click

from sayagain.commands import COMMANDS, Commands

_SERVICE = {name: f"sayagain_streams.commands.{name}:{name}" for name in ("serve", "replay", "export", "demo")}

main = Commands(
    COMMANDS | _SERVICE,
    name="sayagain",
    help="Decide when to accept, confirm or ask again, from a speech recogniser's output.",
    epilog="Every option can also be set as SAYAGAIN_<OPTION> in the environment.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(package_name="sayagain")(main)
