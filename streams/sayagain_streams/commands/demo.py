"""`sayagain demo`."""

import logging
import socket
import tempfile
from pathlib import Path

import click

from sayagain.commands.options import option
from sayagain_streams.settings import Model, Settings

_CALLS_ONCE = 15


@click.command()
@option("--once", is_flag=True, help=f"End after {_CALLS_ONCE} calls, rather than at Ctrl-C.")
@option("--pace", type=click.FloatRange(0, 60), metavar="SECONDS", help="For each turn: 1.5, or 0.5 with --once.")
def demo(*, once: bool, pace: float | None) -> None:
    """Train on the banking example, and watch its calls being decided through an embedded broker."""
    from rich.console import Console

    from sayagain import example
    from sayagain.bundle import save_bundle
    from sayagain.domain_file import load_domain
    from sayagain.training import train
    from sayagain_streams.demo.calls import example_turns, play
    from sayagain_streams.kafka.broker import Broker
    from sayagain_streams.kafka.embedded import embedded_broker
    from sayagain_streams.running import run_until_signal
    from sayagain_streams.service import serving

    notes = Console(stderr=True, highlight=False, markup=False)
    notes.print("Training on the banking example, whose speech is synthetic.")
    domain = load_domain(example.DOMAIN)
    with notes.status("Training") as status:
        bundle = train(domain, example_turns(example.TRAIN), step=status.update)

    async def main() -> None:
        notes.print("Starting an embedded broker and a worker.")
        with tempfile.TemporaryDirectory(prefix="sayagain-demo-") as folder, embedded_broker() as address:
            model, broker = Model(Path(folder, "bank")), Broker(address)
            save_bundle(bundle, model.path)
            settings = Settings(models=(model,), broker=broker, http=_free_address())
            async with serving(settings) as service:
                console = Console(highlight=False, markup=False)
                console.print(f"Live page: {service.url}", style="bold")
                seconds = (0.5 if once else 1.5) if pace is None else pace
                calls = _CALLS_ONCE if once else None
                await service.until(play(broker, settings.topics, domain, console, calls=calls, pace=seconds))

    run_until_signal(main(), logging.WARNING)


def _free_address() -> str:
    """The usual address, or any port if that is taken."""
    host, _, port = Settings.http.partition(":")
    try:
        socket.create_server((host, int(port))).close()
    except OSError:
        return f"{host}:0"
    return Settings.http
