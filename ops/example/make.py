"""Remake the banking example's labelled calls. Needs flite and the package's `example` extra."""

import gzip
import shutil
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import orjson
from conversation import Channel, Conversation, Fields
from recogniser import Recogniser
from rich.console import Console
from rich.progress import Progress
from sentences import vocabulary
from speech import Line

from sayagain import example

STARTS = {"train": "2026-03-02T08:00:00-05:00", "dev": "2026-03-05T09:00:00-05:00"}
LANGUAGE_MODEL_TURNS = 6_000
# The demo shows dev's first calls, so they take the topics in turn. True opens with a request out of the domain.
SHOWCASE = [
    ("transfer", False),
    ("balance", True),
    ("block_card", False),
    ("trade", False),
    ("pay_bill", False),
    ("agent", True),
]


def calls(split: str, turns: int, seed: str, connect: Callable[[Random], Channel]) -> Iterator[list[Fields]]:
    """Whole calls, one after another, until they have `turns` turns."""
    start = datetime.fromisoformat(STARTS[split])
    for number in count():
        random = Random(f"{seed} {split} {number}")
        call = Conversation(f"{split}-{number + 1:03}", start, connect(random), random, dev=split == "dev")
        topic, strays = SHOWCASE[number] if split == "dev" and number < len(SHOWCASE) else (None, None)
        yield call.play(topic, strays=strays)
        start = call.now + timedelta(seconds=random.randint(1, 5))
        turns -= len(call.turns)
        if turns <= 0:
            return


def language_model_text() -> list[str]:
    """Sentences of train's patterns, from other calls than train's own."""
    typed = calls("train", LANGUAGE_MODEL_TURNS, "text", lambda _: lambda text: {"nbest": [{"text": text}]})
    return [turn["truth"]["text"] for call in typed for turn in call]


@click.command(help=__doc__)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=example.TRAIN.parent)
@click.option("--turns", type=click.IntRange(min=4), default=1500, show_default=True, help="A quarter go to dev.")
@click.option("--seed", default=0, show_default=True)
def main(out: Path, turns: int, seed: int) -> None:
    if not shutil.which("flite"):
        raise click.ClickException("the speech synthesiser flite is not on the PATH")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, Progress(console=Console(stderr=True)) as progress:
        recogniser = Recogniser(language_model_text(), vocabulary(), Path(scratch))

        def connect(random: Random) -> Channel:
            line = Line(Path(scratch), random)
            return lambda text: recogniser.hear(line.carry(text))

        for split, size in {"train": turns - turns // 4, "dev": turns // 4}.items():
            task, lines = progress.add_task(split, total=size), []
            for call in calls(split, size, str(seed), connect):
                lines += [orjson.dumps(turn) + b"\n" for turn in call]
                progress.advance(task, len(call))
            (out / f"{split}.jsonl.gz").write_bytes(gzip.compress(b"".join(lines), mtime=0))


if __name__ == "__main__":
    main()
