"""A worker on Apache Kafka, beside Faust agents that copy the same turns or score them with scikit-learn. Linux only.

Usage: python ops/bench/worker.py [CORPORA] [--bundles DIR] [--runs 3] [--only speed|scale]

The turns are those of CORPORA/restaurants, or else of the banking example, replayed for a long backlog of 10,000 calls
at a time. Rates are from the CPU time of the whole process. Each figure is the median of the runs, in which the
contestants take turns. speed.py uses the same bench for every workload, and at a live rate.
"""

import argparse
import gc
import os
import statistics
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import orjson
from confluent_kafka import OFFSET_END, Consumer, TopicPartition
from workloads import Workload, workloads

from kafka_rig import SAYAGAIN, ApacheKafka, Pipeline, WorkerProcess, wait_for
from traffic import interleaved

PARTITIONS = 12
AT_ONCE = 10_000  # Calls in a backlog.
BACKLOG = 200_000
TIMED = {"worker": 120_000, "copier": 35_000, "scikit-learn": 1_500}  # Turns of that backlog.
MANY_CALLS = 100_000
_WARM_UP = 1 / 6  # Of the turns, which are not timed.


class Bench:
    """One workload on one broker. Each method adds to `figures`."""

    def __init__(self, address: str, workload: Workload, bundles: Path, folder: Path) -> None:
        self.address, self.workload, self.folder = address, workload, folder
        self.calls, self._options = workload.calls, workload.serve_options(bundles)
        self.figures: dict[str, list[float]] = defaultdict(list)

    def medians(self) -> dict[str, float]:
        return {name: statistics.median(values) for name, values in self.figures.items()}

    @contextmanager
    def pipeline(self) -> Iterator[Pipeline]:
        prefix = f"bench-{uuid.uuid4().hex[:8]}"
        (self.folder / prefix).mkdir()
        with closing(Pipeline(self.address, prefix, Path(), self.folder / prefix)) as pipeline:
            pipeline.create(turns=PARTITIONS, decisions=PARTITIONS, calls=PARTITIONS)
            yield pipeline

    @contextmanager
    def backlog(self, size: int) -> Iterator[str]:
        """A Kafka topic that is full of turns."""
        with self.pipeline() as pipeline:
            pipeline.send(self.workload.turns(size, at_once=AT_ONCE))
            yield pipeline.topic("turns")

    def serve(self, pipeline: Pipeline, *options: object) -> WorkerProcess:
        usual = [*self._options, *pipeline.where, "--http", "127.0.0.1:0", "--partitions", PARTITIONS]
        return pipeline.run([*SAYAGAIN, "serve", *usual, *options])

    def start(self, contestant: str, pipeline: Pipeline, source: str, *options: object) -> WorkerProcess:
        if contestant == "worker":
            return self.serve(pipeline, "--input", source, *options)
        agent = [sys.executable, Path(__file__).with_name("baseline_agents.py"), self.address, pipeline.prefix, source]
        return pipeline.run(agent + [self.workload.folders[0] / "train.jsonl.gz"] * (contestant == "scikit-learn"))

    def speed(self, contestant: str, source: str, turns: int) -> None:
        """Turns per CPU-second. Outputs come in bursts, so this is the slope through many readings."""
        with self.pipeline() as pipeline:
            process = self.start(contestant, pipeline, source)
            readings, count = [], decided(pipeline, turns * _WARM_UP)
            while count < turns:
                count = decided(pipeline, count + 1, every=0.01)
                readings.append((count, cpu_seconds(process)))
            slope, _ = statistics.linear_regression(*zip(*readings, strict=True))
            self.figures[f"{contestant} rate"].append(1 / slope)

    def scale(self, workers: int, source: str) -> None:
        with self.pipeline() as pipeline:
            process = self.start("worker", pipeline, source, "--workers", workers)
            fair_share = f"deciding {2 * PARTITIONS // workers} "  # Of the backlog, and of its own idle topic.
            wait_for(lambda: process.log.count(fair_share) == workers, "the workers")
            first, began = pipeline.count("decisions"), time.perf_counter()
            last = decided(pipeline, BACKLOG * 0.9)
            self.figures[f"{workers} workers"].append((last - first) / (time.perf_counter() - began))
            process.stop()

    def live(self, contestant: str, rate: int, seconds: int) -> None:
        """CPU at `rate` turns a second, and the time from the producer's call until a consumer has the output."""
        turns = self.workload.turns(rate * (seconds + 3), at_once=rate)
        first, turns = turns[:rate], turns[rate:]
        untimed = 2 * rate
        gc.freeze()  # Or the client would pause to visit its turns, and take that for the contestant's latency.
        with self.pipeline() as pipeline, ExitStack() as stack:
            process = self.start(contestant, pipeline, pipeline.topic("turns"))
            producer, topic = pipeline.producer(linger_ms=0), pipeline.topic("turns")
            pipeline.send(first, producer=producer)  # A new producer would hold back its first half second of turns.
            decided(pipeline, len(first))
            consumer = stack.enter_context(Consumer({"bootstrap.servers": self.address, "group.id": "-"}))
            consumer.assign([TopicPartition(pipeline.topic("decisions"), n, OFFSET_END) for n in range(PARTITIONS)])
            consumer.poll(1)
            sent, waits, began = {}, [], time.perf_counter()
            while len(waits) < len(turns):
                due = began + len(sent) / rate - time.perf_counter() if len(sent) < len(turns) else 1
                assert time.perf_counter() - began < 10 * seconds + 60, f"the {contestant} fell behind"
                if due <= 0:
                    turn = turns[len(sent)]
                    sent[turn["call_id"], turn["turn"]] = time.perf_counter()
                    producer.produce(topic, orjson.dumps(turn), turn["call_id"])
                elif message := consumer.poll(max(due, 0.001)):
                    output = orjson.loads(message.value())
                    waits.append(1000 * (time.perf_counter() - sent[output["call_id"], output["turn"]]))
                    if len(waits) == untimed:
                        cpu = cpu_seconds(process)
            self.figures[f"{contestant} cores"].append((cpu_seconds(process) - cpu) / seconds)
            percentiles = statistics.quantiles(waits[untimed:], n=100)
            self.figures[f"{contestant} p50"].append(percentiles[49])
            self.figures[f"{contestant} p99"].append(percentiles[98])

    def footprint(self) -> None:
        """Start a worker, give it many calls, then kill it while a second one stands by."""
        with self.pipeline() as pipeline:
            began = time.perf_counter()
            worker = self.serve(pipeline).ready()
            self.figures["start"].append(time.perf_counter() - began)
            self.figures["idle memory"].append(worker.memory_mb())
            unending = [[turn | {"end": False} for turn in call] for call in self.calls if len(call) >= 3]
            pipeline.send(interleaved(unending, 3 * MANY_CALLS, at_once=MANY_CALLS))
            pipeline.drain(seconds=900)
            assert worker.metric("sayagain_calls_in_progress") == MANY_CALLS
            self.figures["busy memory"].append(worker.memory_mb())
            for name in ("turns", "decisions", "calls"):
                sizes = [len(message.key()) + len(message.value() or b"") for message in pipeline.read(name)]
                self.figures[f"{name} bytes"].append(sum(sizes) / (3 * MANY_CALLS))
            heir = self.serve(pipeline).ready()
            worker.kill()
            began = time.perf_counter()
            pipeline.send(interleaved(self.calls, 200, at_once=200, name="after"))
            decided(pipeline, 3 * MANY_CALLS + 200)
            self.figures["recovery"].append(time.perf_counter() - began)
            wait_for(lambda: heir.metric("sayagain_calls_in_progress") >= MANY_CALLS, "every call to have moved")


def decided(pipeline: Pipeline, least: float, every: float = 0.1) -> int:
    def enough() -> int:
        assert pipeline.workers[-1].process.poll() is None, pipeline.workers[-1].log
        return count if (count := pipeline.count("decisions")) >= least else 0

    return wait_for(enough, f"{least:.0f} decisions", 900, every)


def cpu_seconds(worker: WorkerProcess) -> float:
    fields = Path(f"/proc/{worker.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="?", type=_whole_path, help="a folder of corpora, besides the banking example")
    parser.add_argument("--bundles", type=_whole_path, help="a folder in which to keep trained bundles between runs")
    parser.add_argument("--runs", type=int, default=3)
    return parser


def _whole_path(path: str) -> Path:
    return Path(path).resolve()


@contextmanager
def kafka_in(folder: Path) -> Iterator[str]:
    """The address of a new broker."""
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # Or scikit-learn's idle threads would spin.
    kafka = ApacheKafka(folder)
    kafka.start()
    try:
        yield kafka.address
    finally:
        kafka.stop()


def report(figures: dict[str, float]) -> None:
    if rate := figures.get("worker rate"):
        print("\n| On a backlog | Turns per CPU-second | µs a turn | The worker's rate over it |\n|---|---|---|---|")
        for name in TIMED:
            own = figures[f"{name} rate"]
            print(f"| {name} | {own:,.0f} | {1e6 / own:,.0f} | {rate / own:.2f}x |")
    if "start" in figures:
        rows = {
            "Start to `/ready`": "{start:.1f} s",
            "Memory at the start": "{idle memory:.0f} MB",
            f"Memory with {MANY_CALLS:,} calls in progress": "{busy memory:.0f} MB",
            "From kill -9 until another worker decides those calls": "{recovery:.1f} s",
            "Bytes of a turn, decision and state": "{turns bytes:,.0f}, {decisions bytes:,.0f}, {calls bytes:,.0f}",
            f"Turns a second of one worker, on {os.cpu_count()} cores shared with Kafka": "{1 workers:,.0f}",
            "The same, of two workers": "{2 workers:,.0f}",
        }
        print("\n| A worker | Measured |\n|---|---|")
        for name, template in rows.items():
            print(f"| {name} | {template.format_map(figures)} |")


def measure(bench: Bench, parts: list[str], runs: int) -> None:
    with bench.backlog(BACKLOG) as source:
        for _ in range(runs):
            for contestant, turns in TIMED.items() if "speed" in parts else ():
                bench.speed(contestant, source, turns)
            if "scale" in parts:
                bench.scale(1, source)
                bench.scale(2, source)
                bench.footprint()


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["speed", "scale"])
    options = parser.parse_args()
    found = workloads(options.corpora)
    workload = found.get("restaurants", found["bank"])
    with tempfile.TemporaryDirectory(prefix="sayagain-bench-") as name, kafka_in(folder := Path(name)) as address:
        bench = Bench(address, workload, options.bundles or folder, folder)
        measure(bench, [options.only] if options.only else ["speed", "scale"], options.runs)
    print(f"Turns of {workload.name}; medians of {options.runs}.")
    report(bench.medians())


if __name__ == "__main__":
    main()
