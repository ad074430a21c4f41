"""A worker on Apache Kafka, beside Faust agents that copy the same turns or score them with scikit-learn. Linux only.

Usage: python ops/bench/worker.py [CORPORA] [--model DIR] [--runs 3] [--only speed|latency|scale]

The turns are those of CORPORA/restaurants, or else of the banking example: train and dev without their labels, over and
over as new calls, 10,000 calls at a time. Rates are taken in the middle of a backlog, from the CPU time of the whole
process. Each figure is the median of the runs, in which the contestants take turns.
"""

import argparse
import os
import statistics
import subprocess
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

from sayagain import example

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from kafka_rig import SAYAGAIN, ApacheKafka, Pipeline, WorkerProcess, wait_for
from traffic import interleaved, logged_calls

PARTITIONS = 12
BACKLOG = 200_000
WINDOWS = {"worker": (20_000, 120_000), "copier": (5_000, 35_000), "scikit-learn": (200, 1_500)}  # In turns decided.
LIVE_RATE, LIVE_SECONDS = 500, 20
MANY_CALLS = 100_000


class Bench:
    def __init__(self, address: str, model: Path, logs: list[Path], folder: Path) -> None:
        self.address, self.model, self.train, self.folder = address, model, logs[0], folder
        self.calls = [call for log in logs for call in logged_calls(log)]
        self.figures: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def pipeline(self) -> Iterator[Pipeline]:
        prefix = f"bench-{uuid.uuid4().hex[:8]}"
        (self.folder / prefix).mkdir()
        with closing(Pipeline(self.address, prefix, self.model, self.folder / prefix)) as pipeline:
            pipeline.create(turns=PARTITIONS, decisions=PARTITIONS, calls=PARTITIONS)
            yield pipeline

    def start(self, contestant: str, pipeline: Pipeline, source: str, *options: object) -> WorkerProcess:
        if contestant == "worker":
            return pipeline.serve("--input", source, *options)
        agent = [sys.executable, Path(__file__).with_name("baseline_agents.py"), self.address, pipeline.prefix, source]
        return pipeline.run(agent + [self.train] * (contestant == "scikit-learn"))

    def speed(self, contestant: str, source: str) -> None:
        with self.pipeline() as pipeline:
            process = self.start(contestant, pipeline, source)
            (first, began), (last, ended) = (
                (decided(pipeline, count), cpu_seconds(process)) for count in WINDOWS[contestant]
            )
            assert last < BACKLOG, "the backlog ran out"
            self.figures[f"{contestant} rate"].append((last - first) / (ended - began))

    def scale(self, workers: int, source: str) -> None:
        with self.pipeline() as pipeline:
            process = self.start("worker", pipeline, source, "--workers", workers)
            fair_share = f"deciding {2 * PARTITIONS // workers} "  # Of the backlog, and of its own idle topic.
            wait_for(lambda: process.log.count(fair_share) == workers, "the workers")
            first, began = pipeline.count("decisions"), time.perf_counter()
            last = decided(pipeline, BACKLOG * 0.9)
            self.figures[f"{workers} workers"].append((last - first) / (time.perf_counter() - began))
            process.stop()

    def latency(self, contestant: str) -> None:
        """From the producer's call until a consumer has the output, leaving out the first fifth."""
        with self.pipeline() as pipeline, ExitStack() as stack:
            process = self.start(contestant, pipeline, pipeline.topic("turns"))
            pipeline.send(interleaved(self.calls, 500, at_once=100, name="warm"))
            decided(pipeline, 500)
            consumer = stack.enter_context(Consumer({"bootstrap.servers": self.address, "group.id": "-"}))
            consumer.assign([TopicPartition(pipeline.topic("decisions"), n, OFFSET_END) for n in range(PARTITIONS)])
            consumer.poll(2)
            producer, topic = pipeline.producer(linger_ms=0), pipeline.topic("turns")
            turns = list(interleaved(self.calls, LIVE_RATE * LIVE_SECONDS, at_once=2000))
            sent, waits, began, cpu = {}, [], time.perf_counter(), cpu_seconds(process)
            while len(waits) < len(turns):
                due = began + len(sent) / LIVE_RATE - time.perf_counter() if len(sent) < len(turns) else 1
                assert time.perf_counter() - began < 10 * LIVE_SECONDS, f"the {contestant} fell behind"
                if due <= 0:
                    turn = turns[len(sent)]
                    sent[turn["call_id"], turn["turn"]] = time.perf_counter()
                    producer.produce(topic, orjson.dumps(turn), turn["call_id"])
                elif message := consumer.poll(max(due, 0.001)):
                    output = orjson.loads(message.value())
                    waits.append(1000 * (time.perf_counter() - sent[output["call_id"], output["turn"]]))
            self.figures[f"{contestant} cores"].append((cpu_seconds(process) - cpu) / (time.perf_counter() - began))
            percentiles = statistics.quantiles(waits[len(waits) // 5 :], n=100)
            self.figures[f"{contestant} p50"].append(percentiles[49])
            self.figures[f"{contestant} p99"].append(percentiles[98])

    def footprint(self) -> None:
        """Start a worker, give it many calls, then kill it while a second one stands by."""
        with self.pipeline() as pipeline:
            began = time.perf_counter()
            worker = pipeline.serve().ready()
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
            heir = pipeline.serve().ready()
            worker.kill()
            began = time.perf_counter()
            pipeline.send(interleaved(self.calls, 200, at_once=200, name="after"))
            decided(pipeline, 3 * MANY_CALLS + 200)
            self.figures["recovery"].append(time.perf_counter() - began)
            wait_for(lambda: heir.metric("sayagain_calls_in_progress") >= MANY_CALLS, "every call to have moved")


def decided(pipeline: Pipeline, least: float) -> int:
    return wait_for(lambda: (count := pipeline.count("decisions")) >= least and count, f"{least} decisions", 900)


def cpu_seconds(worker: WorkerProcess) -> float:
    fields = Path(f"/proc/{worker.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(figures: dict[str, float]) -> None:
    if rate := figures.get("worker rate"):
        print("\n| On a backlog | Turns per CPU-second | µs a turn | The worker's rate over it |\n|---|---|---|---|")
        for name in WINDOWS:
            own = figures[f"{name} rate"]
            print(f"| {name} | {own:,.0f} | {1e6 / own:,.0f} | {rate / own:.2f}x |")
    if "worker p99" in figures:
        print(f"\n| Produce to decision, at {LIVE_RATE} turns a second | p50 ms | p99 ms | Cores |\n|---|---|---|---|")
        for name in ("worker", "copier"):
            p50, p99, cores = (figures[f"{name} {figure}"] for figure in ("p50", "p99", "cores"))
            print(f"| {name} | {p50:.1f} | {p99:.1f} | {cores:.2f} |")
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
    with bench.pipeline() as backlog:
        if {"speed", "scale"} & set(parts):
            backlog.send(interleaved(bench.calls, BACKLOG, at_once=10_000))
        for run in range(runs):
            for contestant in WINDOWS if "speed" in parts else ():
                bench.speed(contestant, backlog.topic("turns"))
            for contestant in ("worker", "copier") if "latency" in parts else ():
                bench.latency(contestant)
            if "scale" in parts:
                bench.scale(1, backlog.topic("turns"))
                bench.scale(2, backlog.topic("turns"))
                bench.footprint()
            print(
                f"run {run + 1}:",
                {name: round(values[-1], 1) for name, values in bench.figures.items()},
                file=sys.stderr,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="?", type=lambda path: Path(path).resolve())
    parser.add_argument(
        "--model", type=lambda path: Path(path).resolve(), help="a bundle to use, rather than train one"
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=["speed", "latency", "scale"])
    arguments = parser.parse_args()
    corpus = arguments.corpora / "restaurants" if arguments.corpora else example.DOMAIN.parent
    logs = [corpus / "train.jsonl.gz", corpus / "dev.jsonl.gz"]
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # Or scikit-learn's idle threads would spin.
    with tempfile.TemporaryDirectory(prefix="sayagain-bench-") as name:
        folder = Path(name)
        model = arguments.model or folder / "bundle"
        if arguments.model is None:
            training = ["train", "--domain", corpus / "domain.yaml", "--data", logs[0], "--out", model]
            subprocess.run([*SAYAGAIN, *training], check=True, stdout=sys.stderr)
        kafka = ApacheKafka(folder)
        kafka.start()
        try:
            bench = Bench(kafka.address, model, logs, folder)
            measure(bench, [arguments.only] if arguments.only else ["speed", "latency", "scale"], arguments.runs)
        finally:
            kafka.stop()
    print(f"Turns of {corpus.name}; medians of {arguments.runs}.")
    report({name: statistics.median(values) for name, values in bench.figures.items()})


if __name__ == "__main__":
    main()
