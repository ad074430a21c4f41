"""Publishing turns as a recogniser's pipeline would."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiokafka.errors import KafkaError

from sayagain.turn import Turn
from sayagain_streams.kafka.broker import Broker, BrokerError
from sayagain_streams.kafka.publisher import Publisher, Record, key_hash, new_producer
from sayagain_streams.kafka.topics import Topics

_PATIENCE_SECONDS = 30


class Replayer:
    """Sends turns keyed by call, partitioned as Java's client would: at once, or at `speed` times their own pace."""

    def __init__(self, publisher: Publisher, topic: str, speed: float | None) -> None:
        self._publisher = publisher
        self._topic = topic
        self._speed = speed
        self._origin: tuple[float, float] | None = None  # The first turn's time, and when it was sent.
        self.sent = 0
        self.untimed = 0

    async def send(self, turns: Iterable[tuple[Turn, bytes]]) -> None:
        """Publish turns, each given with its JSON, and wait for the broker's acknowledgement."""
        lanes: dict[int, list[Record]] = defaultdict(list)
        for turn, value in turns:
            if (due := self._due(turn)) > time.monotonic():
                await self._flush(lanes)
                await asyncio.sleep(due - time.monotonic())
            key = turn.call_id.encode()
            lanes[key_hash(key) % self._publisher.partitions[self._topic]].append((key, value))
        await self._flush(lanes)

    def _due(self, turn: Turn) -> float:
        if self._speed is None:
            return 0
        if (moment := turn.moment()) is None:
            self.untimed += 1
            return 0
        self._origin = self._origin or (moment.timestamp(), time.monotonic())
        return self._origin[1] + (moment.timestamp() - self._origin[0]) / self._speed

    async def _flush(self, lanes: dict[int, list[Record]]) -> None:
        await asyncio.gather(*(self._publisher.send(self._topic, lane, records) for lane, records in lanes.items()))
        self.sent += sum(map(len, lanes.values()))
        lanes.clear()


@asynccontextmanager
async def replayer(broker: Broker, topics: Topics, speed: float | None = None) -> AsyncIterator[Replayer]:
    """A `Replayer` onto the turns topic, which is created if it is missing. Raises `BrokerError`."""
    counts = await topics.ensure(broker, [topics.turns])
    producer = new_producer(broker)
    try:
        await producer.start()
        yield Replayer(Publisher(producer, counts, _PATIENCE_SECONDS), topics.turns, speed)
    except KafkaError as error:
        raise BrokerError(f"cannot publish to Kafka at {broker.address}: {error}") from None
    finally:
        await asyncio.wait([asyncio.create_task(producer.stop())], timeout=2)
