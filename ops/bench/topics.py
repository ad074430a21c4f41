"""How the default topic model's time and size grow with topics, examples and hypotheses, in a made-up language."""

import pickle
import time

import numpy as np
from corpora import header, row

from sayagain.topics import TopicScorer
from sayagain.training.topics import Example, fit_topics

COMMON, OWN = 300, 12  # Words that all topics use, and words of each.


def requests(topics, each, seed):
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (COMMON + topics * OWN, 5))
    words, rng = ["".join(word) for word in letters], np.random.default_rng(seed)
    for number, topic in enumerate(list(range(topics)) * each):
        chosen = [
            *(COMMON + topic * OWN + rng.integers(OWN, size=2)),
            *(rng.zipf(1.3, 5) % COMMON),
            rng.integers(len(words)),
        ]
        text = " ".join(words[word] for word in rng.permutation(chosen))
        yield Example(str(number), text, [(text, 1.0)], str(topic))


def microseconds(scorer, turns):
    scorer.score(turns)
    start = time.process_time()
    scorer.score(turns)
    return round(1e6 * (time.process_time() - start) / len(turns))


def main():
    fit_topics(list(requests(5, 20, 0)))  # Compiles the loops.
    header("Topics", "Examples", "Fit, CPU s", "Size, MB", "Accuracy", "µs a text", "µs a flat 10-best list")
    for topics, each in [(10, 20), (100, 20), (1000, 20), (10, 200), (10, 2000)]:
        examples, start = list(requests(topics, each, 0)), time.process_time()
        model = fit_topics(examples)
        fitting, scorer = time.process_time() - start, TopicScorer(model)
        tests = list(requests(topics, 1000 // topics, 1))
        texts = [test.hypotheses for test in tests]
        lists = [[(f"{test.text} {ending}", 0.1) for ending in "abcdefghij"] for test in tests[:200]]
        right = [found.topics[0]["name"] == test.topic for found, test in zip(scorer.score(texts), tests, strict=True)]
        costs = f"{fitting:.1f}", f"{len(pickle.dumps(model)) / 1e6:.1f}"
        row(
            topics,
            len(examples),
            *costs,
            float(np.mean(right)),
            microseconds(scorer, texts),
            microseconds(scorer, lists),
        )


if __name__ == "__main__":
    main()
