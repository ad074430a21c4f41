"""The work of `sayagain decide`, in this process or shared out by call among several."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import orjson

import sayagain
from sayagain.corpus.files import Entry, ReadOptions, parse_entry
from sayagain.errors import InputError, SayagainError
from sayagain.turn import Turn

if TYPE_CHECKING:
    from sayagain.decide import Outcome

Answer = bytes | InputError | None  # A decision's line, a refusal, or nothing for partial results.
Batch = Sequence[tuple[str, Entry]]
Report = Callable[[Batch, Sequence[Answer]], None]

_BATCHES_AHEAD = 8


class Source(NamedTuple):
    """What a decider is loaded from."""

    model: Path
    reveal_key: bytes | None = None
    records: Path | None = None


class Job:
    """Decides entries, and keeps the states of their calls."""

    def __init__(self, source: Source, reading: ReadOptions) -> None:
        from sayagain.calls import RecentCalls  # A process that only shares out work never loads the models.

        self._decider = sayagain.load(source.model, reveal_key=source.reveal_key, records=source.records)
        self._reading = reading
        self._calls = RecentCalls()

    def answer(self, entries: Iterable[Entry]) -> list[Answer]:
        """One answer for each entry, in order."""
        parsed = [parse_entry(entry, self._reading) for entry in entries]
        answers = iter(self._decide([turn for turn in parsed if isinstance(turn, Turn)]))
        return [next(answers) if isinstance(turn, Turn) else turn for turn in parsed]

    def _decide(self, turns: list[Turn]) -> list[Answer]:
        """No state changes unless the whole batch succeeds, so a turn that fails can be found by halving it."""
        states = {
            call_id: state
            for call_id in dict.fromkeys(turn.call_id for turn in turns)
            if (state := self._calls.get(call_id))
        }
        try:
            answers = [_line(outcome) for outcome in self._decider.advance(turns, states)]
        except Exception as error:
            if len(turns) > 1:
                return self._decide(turns[: len(turns) // 2]) + self._decide(turns[len(turns) // 2 :])
            return [
                InputError("internal", f"deciding failed with {type(error).__name__}")
            ]  # Its message may quote speech.
        self._calls.update(states)
        return answers


def _line(outcome: "Outcome") -> Answer:
    return outcome if isinstance(outcome, InputError) else orjson.dumps(outcome, option=orjson.OPT_APPEND_NEWLINE)


def _quieten_collector() -> None:
    """Turns and decisions hold no cycles, and looking for some in them and in the models costs a tenth of the time."""
    gc.freeze()
    gc.set_threshold(100_000)


def run_here(batches: Iterable[Batch], report: Report, source: Source, reading: ReadOptions) -> None:
    """Decide every batch in this process."""
    job = Job(source, reading)
    _quieten_collector()
    for batch in batches:
        report(batch, job.answer(entry for _, entry in batch))


def run_apart(batches: Iterable[Batch], report: Report, source: Source, reading: ReadOptions, count: int) -> None:
    """Decide every batch in `count` processes. A call stays with one of them, and answers are reported in order."""
    context = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        pools = [stack.enter_context(ProcessPoolExecutor(1, context)) for _ in range(count)]
        reporter = stack.enter_context(ThreadPoolExecutor(1))  # So that answers go out while this thread awaits input.
        reports: deque[Future[None]] = deque()
        try:
            for started in [pool.submit(_start, source, reading) for pool in pools]:
                started.result()
            for batch in batches:
                owners = [hash(_call_id(entry, reading)) % count for _, entry in batch]
                shares: list[list[Entry]] = [[] for _ in pools]
                for owner, (_, entry) in zip(owners, batch, strict=True):
                    shares[owner].append(entry)
                answers = {owner: pools[owner].submit(_answer, share) for owner, share in enumerate(shares) if share}
                reports.append(reporter.submit(_gather, batch, owners, answers, report))
                while reports and (reports[0].done() or len(reports) > _BATCHES_AHEAD):
                    reports.popleft().result()
            for reported in reports:
                reported.result()
        except BrokenProcessPool:
            raise SayagainError("one of the processes of --jobs was killed, perhaps for lack of memory") from None


class _Named(msgspec.Struct):
    call_id: str


def _call_id(entry: Entry, reading: ReadOptions) -> str:
    if isinstance(entry, bytes):
        try:
            return msgspec.json.decode(entry, type=_Named).call_id  # Skips the rest, at a fifth of the cost.
        except (ValueError, RecursionError, msgspec.DecodeError):
            pass
    turn = parse_entry(entry, reading)
    return turn.call_id if isinstance(turn, Turn) else ""


def _gather(batch: Batch, owners: list[int], answers: dict[int, Future[list[Answer]]], report: Report) -> None:
    shares = {owner: iter(share.result()) for owner, share in answers.items()}
    report(batch, [next(shares[owner]) for owner in owners])


_job: Job  # In a process of `run_apart`.


def _start(source: Source, reading: ReadOptions) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent winds things up.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _job = Job(source, reading)
    _quieten_collector()


def _answer(entries: list[Entry]) -> list[Answer]:
    return _job.answer(entries)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
