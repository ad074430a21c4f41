"""A broker with nothing to install: librdkafka's mock cluster, inside this process.

It keeps about 5 MB a partition, in memory, and drops older records without a word. It is for the demo only.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from confluent_kafka import Producer


@contextmanager
def embedded_broker() -> Iterator[str]:
    """The address, on loopback, of a broker that lasts as long as the block."""
    with Producer({"test.mock.num.brokers": 1, "log_level": 0}) as owner:
        (broker,) = owner.list_topics(timeout=10).brokers.values()
        yield f"{broker.host}:{broker.port}"
