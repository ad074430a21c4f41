"""A Faust app whose agent gets each whole fetch as one event. All use of Faust's and aiokafka's private API is here.

Faust spends more on an event than sayagain spends on a turn. It also acknowledges events by itself, and drops those
in flight at a rebalance. With this driver an event is a `Fetch`, one is in flight at a time, and offsets are committed
only by `FetchApp.commit_offsets`.
"""

import asyncio
import time
from collections.abc import Coroutine, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import faust
import uvloop
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from faust.app.base import BootStrategy
from faust.transport.drivers import aiokafka as stock
from faust.types import TP
from faust.types.tuples import ConsumerMessage
from mode.threads import WorkerThread

from sayagain_streams.kafka.broker import Broker
from sayagain_streams.kafka.publisher import new_producer
from sayagain_streams.kafka.reader import FETCH_WAIT_MS, Progress, Received

MOST_RECORDS = 1024
_PROGRESS_SECONDS = 0.25
_SESSION_MS = 7_000  # A killed worker's partitions wait this long.

_Result = TypeVar("_Result")


@dataclass
class Fetch:
    """New records, perhaps none, and a few times a second the `progress`. The agent sets `done` to get the next.

    `generation` counts rebalances. Each generation starts again from the committed offsets.
    """

    generation: int
    assigned: frozenset[TopicPartition]
    records: dict[TopicPartition, list[Received]] = field(repr=False)  # Callers' words stay out of logs.
    progress: dict[TopicPartition, Progress]
    done: asyncio.Event = field(default_factory=asyncio.Event)


async def _run_in(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, _Result]) -> _Result:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


class _Daemon(WorkerThread):
    """A thread that a missing broker cannot make the process wait for."""

    def start(self) -> None:
        self.daemon = True
        super().start()

    def stop(self) -> None:
        """Faust has already awaited the thread's shutdown; joining it would block the event loop."""


class _Thread(stock.AIOKafkaConsumerThread):
    """The consumer's own thread, which keeps the heartbeat going while the main one decides."""

    app: "FetchApp"
    generation = 0
    _progress_due = 0.0

    def _create_worker_consumer(self, transport: Any) -> AIOKafkaConsumer:
        return AIOKafkaConsumer(
            **self.app.broker.client_options(),
            group_id=self.app.conf.id,
            partition_assignment_strategy=[RoundRobinPartitionAssignor],
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            isolation_level="read_committed",
            fetch_max_wait_ms=FETCH_WAIT_MS,
            session_timeout_ms=_SESSION_MS,
            heartbeat_interval_ms=500,
            rebalance_timeout_ms=10_000,
            max_poll_interval_ms=120_000,
            metadata_max_age_ms=30_000,
        )

    async def fetch(self) -> Fetch:
        consumer = self._ensure_consumer()
        while True:
            records = await consumer.getmany(timeout_ms=_PROGRESS_SECONDS * 1000, max_records=MOST_RECORDS)
            if not consumer._subscription.reassignment_in_progress:
                break
        assignment = consumer._subscription.subscription.assignment
        progress = {}
        if time.monotonic() >= self._progress_due:
            self._progress_due = time.monotonic() + _PROGRESS_SECONDS * 0.9
            for partition in assignment.tps:
                state = assignment.state_value(partition)
                if state.has_valid_position and state.timestamp is not None:
                    progress[partition] = Progress(state.position, state.lso, state.timestamp)
        return Fetch(self.generation, assignment.tps, records, progress)


class _Rebalances(stock.ConsumerRebalanceListener):
    """Sends the app's signal, and leaves out the rest of what Faust does: pausing, seeking and dropping events."""

    _thread: _Thread

    async def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        self._thread.generation += 1
        await _run_in(self._thread.parent_loop, self._thread.app.on_partitions_revoked.send(set(revoked)))

    async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        """The next fetch says what they are."""


class _Consumer(stock.Consumer):
    RebalanceListener = _Rebalances
    app: "FetchApp"
    _thread: _Thread

    def _new_consumer_thread(self) -> _Thread:
        return _Thread(self, loop=self.loop, beacon=self.beacon, thread_loop=uvloop.new_event_loop(), Worker=_Daemon)

    def verify_event_path(self, now: float, tp: TP) -> None:
        """Faust's watchdog counts single events; `/health` does its job."""

    async def _drain_messages(self, fetcher: Any) -> None:
        route = TP(min(topic for channel in self.app.topics for topic in channel.topics), 0)
        await self.app.topics.on_partitions_assigned({route})
        self.app.flow_control.resume()
        while True:
            fetch = await _run_in(self._thread.thread_loop, self._thread.fetch())
            message = ConsumerMessage(*route, 0, 0, 0, None, None, cast(bytes, fetch), None, tp=route)
            message.generation_id = self.app.consumer_generation_id
            await self.callback(message)
            await fetch.done.wait()


class _Producer(stock.Producer):
    app: "FetchApp"

    def _new_producer(self, transactional_id: str | None = None) -> AIOKafkaProducer:
        return new_producer(self.app.broker)


class _Transport(stock.Transport):
    Consumer = _Consumer
    Producer = _Producer


class _Boot(BootStrategy):
    def tables(self) -> Iterable[Any]:
        """There are no Faust tables to recover, so fetching starts at once."""
        app: Any = self.app
        app.tables._tables_registered.set()
        return [app._fetcher]


class FetchApp(faust.App):
    """An app in the consumer group `group`, for one agent on a Kafka topic made by `fetches`."""

    BootStrategy = _Boot
    consumer: _Consumer
    producer: _Producer

    def __init__(self, group: str, broker: Broker) -> None:
        self.broker = broker
        super().__init__(
            group,
            loop=asyncio.get_running_loop(),
            env_prefix="SAYAGAIN_FAUST_",  # Or else an unrelated WEB_PORT or BROKER_URL would be obeyed.
            web_enabled=False,
            topic_allow_declare=False,
            topic_disable_leader=True,
            stream_wait_empty=False,
        )

    def fetches(self, topics: Iterable[str]) -> faust.TopicT:
        return self.topic(*topics, key_serializer="raw", value_serializer="raw", acks=False)

    @property
    def generation(self) -> int:
        """The generation of the fetches that are still this worker's to decide."""
        return self.consumer._thread.generation

    @property
    def kafka_producer(self) -> AIOKafkaProducer:
        return self.producer._ensure_producer()

    async def commit_offsets(self, offsets: Mapping[TopicPartition, int]) -> None:
        thread = self.consumer._thread
        await _run_in(thread.thread_loop, thread._ensure_consumer().commit(offsets))

    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker, self)

    _new_producer_transport = _new_transport

    def _create_directories(self) -> None:
        """Nothing is kept on disk."""
