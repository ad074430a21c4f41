"""The library's speed, in CPU time: on each corpus's dev turns, and in its slow corners at one and ten times the size.

Batches are of 256 turns that are already parsed; parsing is timed beside them. Each figure is the median of three runs.
"""

import random
import time
import tracemalloc
from pathlib import Path
from statistics import median

import numpy as np
from corpora import arguments, corpora, header, row
from msgspec.structs import replace

from sayagain.bundle import load_bundle, save_bundle
from sayagain.decide import Decider
from sayagain.domain import Concept, Domain
from sayagain.intake import dump_turn, make_turn, parse_turn
from sayagain.training import train


def seconds(job, runs=3):
    def once():
        started = time.process_time()
        job()
        return time.process_time() - started

    return median(once() for _ in range(runs))


def in_batches(job, items):
    for start in range(0, len(items), 256):
        job(items[start : start + 256])


def usual(corpus, bundle):
    turns = [replace(turn, truth=None) for turn in corpus.dev]
    lines = list(map(dump_turn, turns))
    Decider(bundle).decide_many(turns[:50])
    parsing = seconds(lambda: in_batches(lambda batch: list(map(parse_turn, batch)), lines))
    deciders = [Decider(bundle) for _ in range(4)]
    batched = seconds(lambda: in_batches(deciders.pop().decide_many, turns))
    alone = [seconds(lambda turn=turn: deciders[0].decide(turn), runs=1) for turn in turns]
    figures = [parsing / len(turns), batched / len(turns), *np.percentile(alone, [50, 99])]
    row(corpus.name, *(f"{1e6 * each:,.0f}" for each in figures))


def made_up(chance, words):
    return " ".join(
        "".join(chance.choices("bdfgklmnprst", k=2)) + chance.choice(["a", "i", "ok", "un"]) for _ in range(words)
    )


def corners(bank):
    chance, decider = random.Random(0), Decider(bank)
    words = ["move", "fifty", "fifteen", "dollars", "to", "from", "savings", "checking", "my", "north", "star"]

    def deciding(**evidence):
        turn = make_turn({"call_id": "c", "turn": 0, **evidence})
        return lambda: decider.advance([turn], {})

    def hypotheses(count):
        return deciding(nbest=[{"text": " ".join(chance.choices(words, k=12)), "score": -n / 50} for n in range(count)])

    def long_text(count):
        return deciding(nbest=[{"text": " ".join(chance.choices(words, k=count)), "score": -n} for n in range(10)])

    def arcs(count):
        links = [[n // 30, n // 30 + 1, chance.choice(words[:6]), -chance.randrange(6), 0] for n in range(count)]
        return deciding(graph={"times": [n / 3 for n in range(count // 30 + 1)], "arcs": links})

    def call(count):
        turns = [
            make_turn({"call_id": "c", "turn": n, "text": " ".join(chance.choices(words, k=3))}) for n in range(count)
        ]
        return lambda: decider.advance(turns, {})

    def listing(count):
        return Domain(concepts={"place": Concept({made_up(chance, 3): [] for _ in range(count)})}, slots=["place"])

    def values(count):
        domain = listing(count)
        listed, known = Decider(train(domain)), list(domain.concepts["place"].values)
        texts = [[{"text": f"go to {chance.choice(known)}", "score": -n} for n in range(10)] for _ in range(1000)]
        turns = [make_turn({"call_id": str(n), "turn": 0, "nbest": nbest}) for n, nbest in enumerate(texts)]
        return lambda: listed.decide_many(turns)

    def building(count):
        domain = listing(count)
        return lambda: Decider(train(domain))

    header("Job", "Size", "ms", "Size", "ms", "Time ratio", "Peak memory ratio")
    for label, job, size in [
        ("A turn's hypotheses", hypotheses, 1000),
        ("Words in each of 10 hypotheses", long_text, 2000),
        ("A graph's arcs", arcs, 30_000),
        ("Turns in a call", call, 10_000),
        ("Listed values: 1,000 turns", values, 50_000),
        ("Listed values: training and loading", building, 50_000),
    ]:
        jobs = job(size // 10), job(size)
        (small, large), peaks = map(seconds, jobs), list(map(peak, jobs))
        row(
            label,
            f"{size // 10:,}",
            f"{1e3 * small:,.0f}",
            f"{size:,}",
            f"{1e3 * large:,.0f}",
            f"{large / small:.1f}",
            f"{peaks[1] / peaks[0]:.1f}",
        )


def peak(job):
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def bundle_of(corpus, kept):
    if kept and (kept / corpus.name).exists():
        return load_bundle(kept / corpus.name)
    bundle = train(corpus.domain, corpus.train)
    return save_bundle(bundle, kept / corpus.name) if kept else bundle


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--bundles", type=Path, help="a folder in which to keep the trained bundles between runs")
    options = parser.parse_args()
    header("Corpus", "Parsing, µs a turn", "In batches, µs a turn", "One turn, p50 µs", "One turn, p99 µs")
    for corpus in corpora(options):
        usual(corpus, bundle := bundle_of(corpus, options.bundles))
        if corpus.name == "bank":
            corners(bundle)
