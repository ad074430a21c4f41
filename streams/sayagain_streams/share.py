"""A worker's share of the partitions, between two rebalances. The order of its writes is the delivery guarantee:

1. decisions and rejections, until the broker has acknowledged them;
2. the call state that resulted, to the changelog;
3. the offsets.

After a crash at any point, a record that its call's state accounts for is skipped, since its decision is out. Any other
is decided again, from the same state as before.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping

from aiokafka import TopicPartition
from aiokafka.errors import KafkaError

from sayagain_streams.deciding.outputs import Outputs
from sayagain_streams.deciding.partition import Partition
from sayagain_streams.deciding.pooling import Job, run_together
from sayagain_streams.deciding.router import Router
from sayagain_streams.kafka.driver import Fetch
from sayagain_streams.kafka.publisher import Publisher
from sayagain_streams.kafka.topics import Topics
from sayagain_streams.state.changelog import Changelog

Commit = Callable[[Mapping[TopicPartition, int]], Awaitable[None]]

MOST_CALLS = 1_000_000

log = logging.getLogger(__name__)


def now_ms() -> int:
    return int(time.time() * 1000)


class Share:
    def __init__(
        self,
        partitions: Mapping[TopicPartition, Partition],
        router: Router,
        topics: Topics,
        publisher: Publisher,
        changelog: Changelog,
        commit: Commit,
    ) -> None:
        self.partitions = partitions
        self._router = router
        self._topics = topics
        self._publisher = publisher
        self._changelog = changelog
        self._commit = commit
        self._checkpointing = asyncio.Lock()

    async def decide(self, fetch: Fetch) -> list[Outputs]:
        """Decide a fetch and publish the results: step 1."""
        now = now_ms()
        outputs = [Outputs(place) for place in fetch.records.keys() | fetch.progress.keys()]
        run_together((self._job(fetch, each, now) for each in outputs), self._router)
        # A result goes to the partition with its input's number, which keeps each call in order with no hashing.
        sends = [
            self._publisher.send(topic, each.partition.partition, records)
            for each in outputs
            for topic, records in ((self._topics.decisions, each.decisions), (self._topics.rejected, each.rejections))
            if records
        ]
        await (sends[0] if len(sends) == 1 else asyncio.gather(*sends))
        for each in outputs:
            if each.partition in fetch.progress:
                self.partitions[each.partition].expire(now, MOST_CALLS // len(self.partitions))
            self.partitions[each.partition].confirm()
        return outputs

    def _job(self, fetch: Fetch, outputs: Outputs, now: int) -> Job:
        place = outputs.partition
        return self.partitions[place].decide(fetch.records.get(place, ()), fetch.progress.get(place), outputs, now)

    async def checkpoint(self) -> None:
        """Steps 2 and 3, for all that has been published. Deciding goes on meanwhile."""
        async with self._checkpointing:
            due = {place: partition.checkpoint() for place, partition in self.partitions.items()}
            await asyncio.gather(*(self._changelog.write(place, each.changes) for place, each in due.items()))
            for partition in self.partitions.values():
                partition.saved()
            offsets = {
                place: each.offset for place, each in due.items() if each.offset > self.partitions[place].committed
            }
            try:
                if offsets:
                    await self._commit(offsets)
            except KafkaError as error:  # Most likely a rebalance. The next commit, by whichever worker, covers these.
                log.info("offsets were not committed: %s", type(error).__name__)
                return
            for place, offset in offsets.items():
                self.partitions[place].committed = offset
