"""A broker for the service's tests: Apache Kafka, or the embedded one where Java or Maven is missing."""

import os
import shutil
import uuid

import pytest

from kafka_rig import ApacheKafka, Pipeline
from sayagain_streams.kafka.embedded import embedded_broker

ON_APACHE_KAFKA = os.environ.get("CI") == "true" or all(map(shutil.which, ("java", "mvn")))
_used = set()


def pytest_terminal_summary(terminalreporter):
    for broker in _used:
        terminalreporter.write_line(f"The service's tests ran on {broker}.")


@pytest.fixture(scope="session")
def apache_kafka(tmp_path_factory):
    """For tests of what the embedded broker lacks."""
    if not ON_APACHE_KAFKA:
        pytest.skip("needs Apache Kafka, and so Java and Maven")
    _used.add("Apache Kafka")
    folder = tmp_path_factory.mktemp("kafka")
    kafka = ApacheKafka(folder)
    kafka.start()
    yield kafka
    kafka.stop()
    shutil.rmtree(folder / "data")


@pytest.fixture(scope="session")
def broker(request):
    """A broker's address."""
    if ON_APACHE_KAFKA:
        yield request.getfixturevalue("apache_kafka").address
    else:
        _used.add("the embedded broker, since Java or Maven is missing")
        with embedded_broker() as address:
            yield address


def _pipeline(broker, bank_dir, tmp_path_factory):
    made = Pipeline(broker, f"test-{uuid.uuid4().hex[:8]}", bank_dir, tmp_path_factory.mktemp("workers"))
    yield made
    made.close()
    print(*(worker.log for worker in made.workers), sep="\n")  # Shown if the test failed.


pipeline = pytest.fixture(_pipeline, name="pipeline")
shared_pipeline = pytest.fixture(_pipeline, name="shared_pipeline", scope="module")
