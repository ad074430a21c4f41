"""`sayagain decide`: one decision for each turn of a log, with no broker."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from sayagain.commands.inputs import Refusals, files_argument, reading_options
from sayagain.commands.jobs import Answer, Batch, Source, run_apart, run_here
from sayagain.commands.options import model_option, option, records_option
from sayagain.corpus.files import ReadOptions, read_batches
from sayagain.errors import InputError

_BATCH_TURNS = 512


def _job_count(_context: click.Context, _parameter: click.Parameter, typed: str) -> int:
    if typed.lower() in ("auto", "0"):
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not typed.isdecimal() or not 0 < int(typed) <= 256:
        raise click.BadParameter("give a number of processes up to 256, or `auto`")
    return int(typed)


@click.command()
@model_option
@records_option
@reading_options
@option("--reveal", type=click.Path(path_type=Path), metavar="KEY_FILE", help="Show sensitive values in decisions.")
@option("--jobs", default="1", metavar="N", callback=_job_count, help="Processes to use; `auto` or 0 for one a core.")
@files_argument
def decide(
    files: tuple[str, ...], model: Path, records: Path | None, reading: ReadOptions, reveal: Path | None, jobs: int
) -> None:
    """Print one decision for each turn, in input order.

    A FILE is JSON Lines, plain or .gz, and - is standard input.
    """
    output = click.get_binary_stream("stdout")
    refuse = Refusals()

    def report(batch: Batch, answers: Sequence[Answer]) -> None:
        output.write(b"".join(answer for answer in answers if isinstance(answer, bytes)))
        output.flush()
        for (place, _), answer in zip(batch, answers, strict=True):
            if answer is None:
                refuse.partial += 1
            elif isinstance(answer, InputError):
                refuse(place, answer)

    key = None
    if reveal:
        from sayagain.masking import read_key  # It loads numba, which `--help` does not need.

        key = read_key(reveal)
    source = Source(model, key, records)
    batches = (
        ready[start : start + _BATCH_TURNS]
        for ready in read_batches(files, reading)
        for start in range(0, len(ready), _BATCH_TURNS)
    )
    if jobs == 1:
        run_here(batches, report, source, reading)
    else:
        run_apart(batches, report, source, reading, jobs)
    refuse.finish()
