"""`sayagain replay`."""

from collections.abc import Iterable, Iterator

import click

from sayagain.commands.inputs import Refusals, files_argument, reading_options
from sayagain.commands.options import option
from sayagain.errors import InputError
from sayagain.files import Entry, parse_entry, read_batches
from sayagain.formats.pieces import PLAIN, Reading
from sayagain.intake import dump_turn
from sayagain.turn import Turn
from sayagain_streams.commands.options import broker_options, partitions_option, prefix_option, replication_option
from sayagain_streams.kafka.broker import Broker
from sayagain_streams.kafka.topics import Topics
from sayagain_streams.replaying import replayer
from sayagain_streams.running import run_to_end


@click.command()
@broker_options(required=True)
@prefix_option(required=True, help="Turns go to PREFIX.turns. There is no default, so that a log cannot stray.")
@option("--speed", type=click.FloatRange(0, 1e9, min_open=True), metavar="N", help="Keep N times the pace of `time`.")
@reading_options
@partitions_option
@replication_option
@files_argument
def replay(
    *,
    broker: Broker,
    prefix: str,
    speed: float | None,
    reading: Reading,
    partitions: int,
    replication: int | None,
    files: tuple[str, ...],
) -> None:
    """Publish logged turns to Kafka, unmasked, as they are."""
    topics = Topics(prefix, partitions, replication)
    refusals = Refusals()

    async def main() -> None:
        async with replayer(broker, topics, speed) as sender:
            try:
                for batch in read_batches(files, reading):
                    await sender.send(_checked(batch, reading, refusals))
            finally:
                click.echo(f"sayagain: {sender.sent:,} published to {topics.turns}", err=True)
            if sender.untimed:
                click.echo(f"sayagain: {sender.untimed:,} had no `time` for --speed, and went at once", err=True)

    run_to_end(main())
    refusals.finish()


def _checked(batch: Iterable[tuple[str, Entry]], reading: Reading, refusals: Refusals) -> Iterator[tuple[Turn, bytes]]:
    for place, entry in batch:
        try:
            turn = parse_entry(entry, reading)
            if isinstance(turn, InputError):
                raise turn
            if turn is None:
                refusals.partial += 1
            else:
                yield turn, entry.strip() if isinstance(entry, bytes) and reading == PLAIN else dump_turn(turn)
        except InputError as error:
            refusals(place, error)
