"""What some records of one partition have come to."""

from collections.abc import Sequence

import orjson
from aiokafka import TopicPartition

from sayagain.decision import Decision
from sayagain.errors import InputError
from sayagain.turn import Turn
from sayagain_streams.deciding.faults import as_refusal
from sayagain_streams.deciding.router import Outcome
from sayagain_streams.kafka.publisher import MAX_RECORD_BYTES, Record
from sayagain_streams.kafka.reader import Received
from sayagain_streams.monitor import Monitor

_MOST_REASON = 1000


class Outputs:
    """The records to publish, and what to tell the monitor once they are."""

    def __init__(self, partition: TopicPartition) -> None:
        self.partition = partition
        self.rejections: list[Record] = []
        self.partials = 0
        self._causes: list[str] = []
        self._turns: list[Turn] = []
        self._decisions: list[Decision] = []
        self._values: list[bytes] = []
        self._stamps: list[int] = []

    @property
    def decisions(self) -> list[Record]:
        return [(turn.call_id.encode(), value) for turn, value in zip(self._turns, self._values, strict=True)]

    def add(self, sources: Sequence[Received], turns: Sequence[Turn], outcomes: Sequence[Outcome]) -> None:
        """Take the outcome of each turn, which came from the record in the same place of `sources`."""
        for record, turn, outcome in zip(sources, turns, outcomes, strict=True):
            if isinstance(outcome, InputError):
                self.reject(record, outcome)
                continue
            try:
                value = orjson.dumps(outcome)
                if len(value) > MAX_RECORD_BYTES:
                    raise InputError("too_large", f"its decision has {len(value):,} bytes, more than Kafka takes")
            except (InputError, TypeError) as error:
                self.reject(record, error)
                continue
            self._turns.append(turn)
            self._decisions.append(outcome)
            self._values.append(value)
            self._stamps.append(record.timestamp)

    def reject(self, record: Received, error: Exception) -> None:
        """Say why a record gets no decision and where it still is, without any of its content."""
        refusal = as_refusal(error)
        rejection = {
            "reason": str(refusal)[:_MOST_REASON].encode(errors="replace").decode(),
            "cause": refusal.cause,
            "topic": self.partition.topic,
            "partition": self.partition.partition,
            "offset": record.offset,
        }
        self.rejections.append((record.key and record.key[:MAX_RECORD_BYTES], orjson.dumps(rejection)))
        self._causes.append(refusal.cause)

    def report(self, monitor: Monitor, now: int) -> None:
        if self._turns:
            latencies = [(now - stamp) / 1000 if stamp < now else 0.0 for stamp in self._stamps]
            monitor.decided(self._turns, self._decisions, self._values, latencies)
        for cause in self._causes:
            monitor.rejected(cause)
        monitor.partial(self.partials)
