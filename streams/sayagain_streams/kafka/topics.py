"""The Kafka topics of one prefix, and their creation."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import TopicAlreadyExistsError, for_code

from sayagain_streams.kafka.broker import Broker, BrokerError

DEFAULT_PARTITIONS = 12
_MOST_REPLICAS = 3

# Recovery reads the whole changelog, and Kafka compacts only closed segments: so they are closed early and often.
_CHANGELOG = {
    "cleanup.policy": "compact",
    "segment.bytes": str(16 * 2**20),
    "segment.ms": "60000",
    "min.cleanable.dirty.ratio": "0.2",
    "delete.retention.ms": "120000",
}
_METRICS = {"retention.ms": "86400000", "segment.ms": "3600000"}


@dataclass(frozen=True)
class Topics:
    """The names that go with a prefix, and the shape of those that have to be created."""

    prefix: str
    partitions: int = DEFAULT_PARTITIONS
    replication: int | None = None  # By default three, or as many as there are brokers.

    @property
    def turns(self) -> str:
        return f"{self.prefix}.turns"

    @property
    def decisions(self) -> str:
        return f"{self.prefix}.decisions"

    @property
    def rejected(self) -> str:
        return f"{self.prefix}.rejected"

    @property
    def metrics(self) -> str:
        return f"{self.prefix}.metrics"

    @property
    def labels(self) -> str:
        return f"{self.prefix}.labels"

    @property
    def calls(self) -> str:
        """The changelog of call state."""
        return f"{self.prefix}.calls"

    @property
    def not_turns(self) -> list[str]:
        return [self.decisions, self.rejected, self.metrics, self.labels, self.calls]

    async def ensure(self, broker: Broker, names: Iterable[str]) -> dict[str, int]:
        """Create those of `names` that are missing, and tell how many partitions each has. Raises `BrokerError`."""
        wanted = list(names)
        async with broker.admin() as admin:
            present = set(await admin.list_topics())
            if missing := [name for name in wanted if name not in present]:
                await self._create(admin, missing)
            for _ in range(100):  # A new topic takes a moment to reach every broker.
                counts = {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics(wanted)}
                if all(counts.values()):
                    return counts
                await asyncio.sleep(0.1)
        absent = ", ".join(name for name, count in counts.items() if not count)
        raise BrokerError(f"Kafka at {broker.address} neither has nor creates {absent}")

    async def _create(self, admin: AIOKafkaAdminClient, names: list[str]) -> None:
        replication = self.replication or min(_MOST_REPLICAS, len((await admin.describe_cluster())["brokers"]))
        configs = {self.calls: _CHANGELOG, self.metrics: _METRICS}
        topics = [
            NewTopic(name, 1 if name == self.metrics else self.partitions, replication, None, configs.get(name))
            for name in names
        ]
        if not await _can_create(admin):
            return
        response = await admin.create_topics(topics)
        for name, code, reason in response.topic_errors:
            if code not in (0, TopicAlreadyExistsError.errno):
                raise BrokerError(f"cannot create the Kafka topic {name}: {reason or for_code(code).message}")


async def _can_create(admin: AIOKafkaAdminClient) -> bool:
    """False for the embedded broker, which names no controller and makes a topic when it is first asked about."""
    cluster = await admin.describe_cluster()
    return cluster["controller_id"] in [broker["node_id"] for broker in cluster["brokers"]]
