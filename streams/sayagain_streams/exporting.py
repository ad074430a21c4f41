"""Reading a stretch of time from a Kafka topic."""

import heapq
from collections.abc import AsyncIterator

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from sayagain_streams.kafka.broker import Broker, BrokerError
from sayagain_streams.kafka.reader import Received, read_until, reader


async def records_between(broker: Broker, topic: str, since: int | None, until: int | None) -> AsyncIterator[Received]:
    """Records by timestamp, with each partition's order kept. Times are Unix milliseconds. Raises `BrokerError`.

    A partition is cut at its first record at or after each time, so adjoining ranges share no record and miss none.
    """
    async with broker.admin() as admin:
        if topic not in await admin.list_topics():  # Asking about it by name could create it.
            raise BrokerError(f"Kafka at {broker.address} has no topic {topic}")
        (described,) = await admin.describe_topics([topic])
    partitions = [TopicPartition(topic, each["partition"]) for each in described["partitions"]]
    try:
        async with reader(broker, partitions, start="earliest") as consumer:
            ends = await consumer.end_offsets(partitions)
            if until is not None:
                ends = await _offsets_at(consumer, until, ends)
            if since is not None:
                for partition, offset in (await _offsets_at(consumer, since, ends)).items():
                    consumer.seek(partition, offset)
            async for record in _merged([_each(read_until(consumer, *end)) for end in ends.items()]):
                yield record
    except (KafkaError, TimeoutError) as error:
        raise BrokerError(f"cannot read {topic} at {broker.address}: {error!r}") from None


async def _offsets_at(
    consumer: AIOKafkaConsumer, time: int, ends: dict[TopicPartition, int]
) -> dict[TopicPartition, int]:
    found = await consumer.offsets_for_times(dict.fromkeys(ends, time))
    return {
        partition: min(end, found[partition].offset) if found[partition] else end for partition, end in ends.items()
    }


async def _each(batches: AsyncIterator[list[Received]]) -> AsyncIterator[Received]:
    async for batch in batches:
        for record in batch:
            yield record


async def _merged(streams: list[AsyncIterator[Received]]) -> AsyncIterator[Received]:
    heads: list[tuple[int, int, Received]] = []

    async def refill(index: int) -> None:
        if (record := await anext(streams[index], None)) is not None:
            heapq.heappush(heads, (record.timestamp, index, record))

    for index in range(len(streams)):
        await refill(index)
    while heads:
        _, index, record = heapq.heappop(heads)
        yield record
        await refill(index)
