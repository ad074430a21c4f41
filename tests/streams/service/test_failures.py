"""Nothing lost: whatever goes wrong, every turn ends with the decision of an undisturbed offline run.

Each long test is a quick one at a larger size. SAYAGAIN_SOAK_SCALE, 1 by default, shrinks or grows those sizes.
"""

import os
import random
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

import orjson
import pytest
from msgspec.structs import replace

import sayagain
from kafka_rig import Pipeline, cluster, wait_for
from sayagain.bundle import save_bundle
from sayagain.intake import make_turn
from traffic import CARD, assert_decided, offline, offline_traffic, traffic

SCALE = float(os.environ.get("SAYAGAIN_SOAK_SCALE", 1))
SOAK = [pytest.mark.soak, pytest.mark.timeout(3600 * max(1, SCALE))]

# The embedded broker cannot be restarted or configured, and its rebalances are unreliable.
pytestmark = pytest.mark.usefixtures("apache_kafka")


def sizes(quick, long):
    return pytest.mark.parametrize(
        "size", [pytest.param(quick, id="quick"), pytest.param(max(quick, int(long * SCALE)), id="long", marks=SOAK)]
    )


@contextmanager
def load(pipeline, *, rate=100, at_once=50) -> Iterator[list[int]]:
    """Send `traffic` for as long as the block lasts; the list holds how many turns have gone."""
    producer, turns, sent, stop = pipeline.producer(), traffic(10**9, at_once=at_once), [0], threading.Event()

    def send():
        began = time.monotonic()
        while not stop.wait(0.05):
            due = min(rate, int((time.monotonic() - began) * rate) - sent[0])
            pipeline.send(islice(turns, due), producer=producer)
            sent[0] += due

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield sent
    finally:
        stop.set()
        sender.join()


def assert_nothing_lost(pipeline, decider, turns) -> int:
    pipeline.drain(seconds=1200)
    assert pipeline.values("rejected") == []
    return assert_decided(pipeline, offline_traffic(decider, turns))


def decides(worker):
    before = worker.metric("sayagain_turns_total")
    wait_for(lambda: worker.metric("sayagain_turns_total") > before, "the worker to decide")
    return worker


def test_the_quick_way_to_the_offline_decisions_gives_those_of_the_slow_way(bank):
    assert list(offline_traffic(bank, traffic(2000))) == list(offline(bank, traffic(2000)))


@sizes(3, 40)
def test_kill_9_again_and_again(pipeline, bank, size):
    pipeline.create(turns=4)
    moments = random.Random(0)
    with load(pipeline) as sent:
        for _ in range(size):
            worker = decides(pipeline.serve())  # Each in a new, empty folder.
            time.sleep(moments.uniform(0, 2.5))
            worker.kill()
    pipeline.serve()
    assert_nothing_lost(pipeline, bank, traffic(sent[0]))


@sizes(1, 15)
def test_workers_join_and_leave_under_load(pipeline, bank, size):
    pipeline.create(turns=6, calls=4, decisions=5)  # Counts that have nothing to do with each other.
    with load(pipeline) as sent:
        oldest = decides(pipeline.serve())
        for _ in range(size):
            second, third = decides(pipeline.serve()), decides(pipeline.serve())
            oldest.stop()
            decides(second).stop()
            oldest = decides(third)
    assert_nothing_lost(pipeline, bank, traffic(sent[0]))


def test_a_stalled_workers_partitions_move_and_its_late_writes_do_no_harm(pipeline, bank):
    pipeline.create(turns=4)
    with load(pipeline) as sent:
        stalled, other = pipeline.serve(), pipeline.serve()
        wait_for(
            lambda: "deciding 2 partitions" in stalled.log and "deciding 2 partitions" in other.log, "a fair share"
        )
        decides(stalled).process.send_signal(signal.SIGSTOP)
        backlog = pipeline.count("turns") + 100
        wait_for(lambda: pipeline.committed() > backlog and "4 partitions" in other.log.splitlines()[-1], "the move")
        stalled.process.send_signal(signal.SIGCONT)
        wait_for(lambda: "2 partitions" in other.log.splitlines()[-1], "the stalled worker to rejoin")
        decides(stalled)
    assert_nothing_lost(pipeline, bank, traffic(sent[0]))


@sizes(1, 6)
def test_the_broker_stops_and_starts_and_health_says_so(pipeline, apache_kafka, bank, size):
    pipeline.create(turns=4)
    worker = pipeline.serve("--stall-seconds", 4)
    with load(pipeline) as sent:
        for _ in range(size):
            decides(worker)
            apache_kafka.stop()
            try:
                wait_for(lambda: worker.request("/health")[0] == 503, "/health to fail")
            finally:
                apache_kafka.start()
        decides(worker)
    assert_nothing_lost(pipeline, bank, traffic(sent[0]))
    wait_for(lambda: worker.request("/health")[0] == 200, "/health to recover")


@pytest.mark.soak
@pytest.mark.timeout(1800)
def test_each_of_three_brokers_is_killed_in_turn_and_nothing_is_lost_or_changed(bank, bank_dir, tmp_path):
    """So the partitions' leaders, the group's coordinator and the controller all die at some time."""
    with cluster(tmp_path, 3) as nodes:
        addresses = ",".join(node.address for node in nodes.values())
        with closing(Pipeline(addresses, "three", bank_dir, tmp_path)) as pipeline:

            def in_sync():
                topics = pipeline.admin.list_topics(timeout=60).topics.values()
                return {len(partition.isrs) for topic in topics for partition in topic.partitions.values()}

            wait_for(lambda: len(pipeline.admin.list_topics(timeout=60).brokers) == 3, "three brokers")
            workers = [pipeline.serve("--partitions", 6).ready() for _ in range(2)]
            with load(pipeline, rate=200) as sent:
                for node in nodes.values():
                    wait_for(lambda: in_sync() == {3}, "three replicas of everything", 300)
                    for worker in workers:
                        decides(worker)
                    node.kill()
                    killed, backlog = time.monotonic(), sent[0] + 1000
                    wait_for(lambda: in_sync() == {2}, "the broker to be missed")
                    wait_for(lambda backlog=backlog: pipeline.committed() > backlog, "progress on two brokers", 180)
                    print(f"1,000 more turns were committed {time.monotonic() - killed:.0f} s after a kill")
                    if node is not nodes[3]:  # The last one stays dead.
                        node.start()
            repeats = assert_nothing_lost(pipeline, bank, traffic(sent[0]))
            print(f"{sent[0]:,} turns, {repeats:,} repeated decisions", *(worker.log for worker in workers), sep="\n")
            for worker in workers:
                assert worker.metric("sayagain_lost_") == worker.metric("sayagain_topic_resets_total") == 0
                wait_for(lambda worker=worker: worker.request("/health")[0] == 200, "/health")


@pytest.mark.parametrize("name", ["decisions", "calls"])
def test_nothing_is_committed_while_the_broker_refuses_a_send(pipeline, bank, name):
    pipeline.create(turns=4, **{name: 4})
    pipeline.configure(name, "max.message.bytes", "70")
    pipeline.send(traffic(400))
    worker = pipeline.serve("--stall-seconds", 3).ready()
    wait_for(lambda: f"does not take records for {pipeline.topic(name)}" in worker.log, "the refusal")
    wait_for(lambda: worker.request("/health")[0] == 503, "/health to fail")
    if name == "decisions":
        worker.stop()  # In time, although it cannot finish.
        pipeline.serve()
    assert pipeline.committed() == 0
    pipeline.configure(name, "max.message.bytes", "8000")  # Room for a record, but not for a batch.
    assert_nothing_lost(pipeline, bank, traffic(400))


FAULTY = """
from sayagain import Decider
from sayagain_streams.cli import main

advance = Decider.advance

def faulty(self, turns, calls):
    outcomes = advance(self, turns, calls)
    for turn in turns:
        if turn.app == "faulty":
            raise ValueError(turn.text)
    return outcomes

Decider.advance = faulty
main()
"""


def test_an_exception_while_scoring_rejects_that_turn_alone(pipeline, bank):
    pipeline.create(turns=1)
    turns = list(traffic(300))
    faulty = turns[150] | {"app": "faulty", "text": f"my card is {CARD}"}
    pipeline.send([*turns[:150], faulty, *turns[151:]])
    worker = pipeline.serve(program=[sys.executable, "-c", FAULTY])
    pipeline.drain()
    assert [(each["cause"], each["offset"]) for each in pipeline.values("rejected")] == [("internal", 150)]
    assert_decided(pipeline, offline(bank, turns[:150] + turns[151:]))
    assert "ValueError" in worker.log
    assert CARD not in worker.log


def test_sigterm_drains_so_that_another_bundle_and_the_first_again_repeat_and_lose_nothing(pipeline, bank, tmp_path):
    renamed = replace(bank.bundle, domain=replace(bank.bundle.domain, name="next"))
    deciders = {bank.name: bank, save_bundle(renamed, tmp_path / "next").name: sayagain.load(tmp_path / "next")}
    pipeline.create(turns=4)
    with load(pipeline) as sent:
        running = decides(pipeline.serve())
        for model in (tmp_path / "next", None):
            following = decides(pipeline.serve(model=model))
            running.stop()
            running = decides(following)
    pipeline.drain()
    models = {(each["call_id"], each["turn"]): each["model"] for each in pipeline.values("decisions")}
    assert set(models.values()) == set(deciders)
    calls = {}
    expected = [
        deciders[models[turn["call_id"], turn["turn"]]].advance([make_turn(turn)], calls)[0]
        for turn in traffic(sent[0])
    ]
    assert assert_decided(pipeline, expected) == 0


@sizes(20_000, 1_000_000)
def test_a_backlog_is_decided_in_bounded_memory(pipeline, bank, size):
    pipeline.create(turns=4)
    pipeline.send(traffic(size, at_once=5000), producer=pipeline.producer(compression_type="lz4"))
    worker, memory = pipeline.serve(), []
    wait_for(lambda: memory.append(worker.memory_mb()) or pipeline.committed() == size, "the backlog", 100 + size / 500)
    print(f"{size:,} turns; at most {max(memory):.0f} MB")
    assert max(memory) < 600
    assert assert_nothing_lost(pipeline, bank, traffic(size, at_once=5000)) == 0


@pytest.mark.soak
@pytest.mark.timeout(3600 * max(1, SCALE))
def test_memory_is_flat_with_100_000_calls_in_progress_and_they_move_within_15_s(pipeline, bank):
    calls, seconds = int(100_000 * SCALE), max(150, 1200 * SCALE)
    pipeline.create(turns=12)
    worker, memory = pipeline.serve().ready(), []
    with load(pipeline, rate=calls // 40, at_once=calls) as sent:
        for _ in range(int(seconds / 5)):
            time.sleep(5)
            memory.append(worker.memory_mb())
        in_progress = worker.metric("sayagain_calls_in_progress")
        heir = decides(pipeline.serve())
        decides(worker).kill()
        killed = time.monotonic()
        wait_for(lambda: "deciding 12 partitions" in heir.log, "the partitions to move")
        decides(heir)
        moved = time.monotonic() - killed
    half = len(memory) // 2
    print(f"{in_progress:,.0f} calls; {memory[half]:.0f} MB halfway, {memory[-1]:.0f} MB last; moved in {moved:.1f} s")
    assert in_progress > 0.6 * calls  # Any other has just ended.
    assert max(memory) < 600
    assert max(memory[half:]) < 1.1 * memory[half]
    assert moved < 15
    assert_nothing_lost(pipeline, bank, traffic(sent[0], at_once=calls))


def test_ended_calls_sent_again_much_later_and_to_another_worker_change_no_decision(pipeline, bank):
    turns = [turn for turn in traffic(600) if int(turn["call_id"].removeprefix("call-")) < 50]
    last = {turn["call_id"]: turn["turn"] for turn in turns if turn.get("end")}
    again = [turn for turn in turns if turn["call_id"] in last and turn["turn"] >= max(1, last[turn["call_id"]] - 1)]
    pipeline.create(turns=4)
    producer, long_ago = pipeline.producer(), int(time.time() - 20 * 60) * 1000
    for turn in turns:
        producer.produce(pipeline.topic("turns"), orjson.dumps(turn), turn["call_id"], timestamp=long_ago)
    producer.flush()
    worker = pipeline.serve()
    pipeline.drain()
    worker.stop()
    pipeline.send(again)
    pipeline.serve()
    pipeline.drain()
    repeats = assert_decided(pipeline, offline(bank, turns))
    assert repeats == sum(bool(turn.get("end")) for turn in again)
    assert [each["cause"] for each in pipeline.values("rejected")] == ["late"] * (len(again) - repeats) != []


def test_idle_calls_leave_the_worker_and_the_changelog(pipeline):
    worker = pipeline.serve("--idle-minutes", 0.05).ready()
    pipeline.send(traffic(20))
    pipeline.drain()
    assert len(pipeline.calls()) == 20
    wait_for(lambda: not pipeline.calls(), "tombstones")
    assert worker.metric("sayagain_calls_in_progress") == 0


def test_a_raw_stream_and_revealed_values_outlive_their_worker_and_are_never_stored_plain(pipeline, tmp_path):
    def final(text, *, last):
        channel = {"alternatives": [{"transcript": text, "confidence": 0.99, "words": []}]}
        return "raw", orjson.dumps({"type": "Results", "is_final": True, "speech_final": last, "channel": channel})

    (tmp_path / "key").write_text("a key that is long enough")
    options = ["--input", pipeline.topic("deepgram") + ":deepgram", "--reveal", tmp_path / "key"]
    worker = pipeline.serve(*options).ready()
    pipeline.send_raw([final(f"block my card {CARD}", last=True)], "deepgram")
    pipeline.drain("deepgram")
    worker.process.send_signal(signal.SIGTERM)
    worker.process.wait()
    pipeline.send_raw([final("hold on", last=False), final("a moment", last=False)], "deepgram")
    pipeline.serve(*options)
    pipeline.drain("deepgram")
    first, second = pipeline.values("decisions")
    assert (first["turn"], second["turn"], second["text"]) == (0, 1, "hold on a moment")
    assert first["state"]["card"]["value"] == second["state"]["card"]["value"] == CARD
    stored = b"".join(message.value() or b"" for message in pipeline.read("calls"))
    assert b"sealed:" in stored
    assert CARD[:12].encode() not in stored


def test_several_workers_share_the_partitions_and_one_that_dies_is_replaced(pipeline, bank):
    pipeline.create(turns=4)
    with load(pipeline) as sent:
        supervisor = pipeline.serve("--workers", 2)
        wait_for(lambda: supervisor.log.count("deciding 2 partitions") == 2, "two workers")
        os.kill(int(supervisor.log.partition("sayagain[")[2].partition("]")[0]), signal.SIGKILL)
        wait_for(lambda: supervisor.log.count("deciding 2 partitions") == 4, "its replacement")
    assert_nothing_lost(pipeline, bank, traffic(sent[0]))
    supervisor.stop()
