"""The changelog: one compacted Kafka topic for every table. Partition p of any input writes to p, modulo their count.

A Faust table would cost more per write than a decision does, and recovers one event at a time.
"""

from collections.abc import Mapping

from aiokafka import TopicPartition

from sayagain_streams.kafka.broker import Broker
from sayagain_streams.kafka.publisher import Publisher
from sayagain_streams.kafka.reader import read_until, reader
from sayagain_streams.state.table import CallTable, Changes


class Changelog:
    def __init__(self, broker: Broker, publisher: Publisher, topic: str) -> None:
        self._broker = broker
        self._publisher = publisher
        self._topic = topic

    async def write(self, partition: TopicPartition, changes: Changes) -> None:
        await self._publisher.send(self._topic, partition.partition, list(changes.items()))

    async def recover(self, tables: Mapping[TopicPartition, CallTable]) -> None:
        """Fill new tables with what earlier workers left."""
        if not tables:
            return
        logged: dict[TopicPartition, dict[bytes, bytes]] = {self._log_of(partition): {} for partition in tables}
        async with reader(self._broker, list(logged), start="earliest") as consumer:
            for log, end in (await consumer.end_offsets(list(logged))).items():
                latest = logged[log]
                async for records in read_until(consumer, log, end):
                    for record in records:
                        if record.value is None:
                            latest.pop(record.key or b"", None)
                        else:
                            latest[record.key or b""] = record.value
        for partition, table in tables.items():
            table.restore(item for item in logged[self._log_of(partition)].items() if item[0].startswith(table.prefix))

    def _log_of(self, partition: TopicPartition) -> TopicPartition:
        return TopicPartition(self._topic, partition.partition % self._publisher.partitions[self._topic])
