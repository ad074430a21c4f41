"""Examples made ready for fitting: words, numbered topics, and calls held out in folds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from sklearn.feature_extraction.text import TfidfVectorizer

from sayagain.arrays import Bools, Floats, Ints
from sayagain.errors import SayagainError
from sayagain.topics import TopicModel, TopicResult
from sayagain.topics.words import Readings, Words, gather, likely, words_of

FOLDS = 5
OUTSIDE = -1  # The label of an out-of-domain example.
ENOUGH_EXAMPLES = 80  # To calibrate on, in all...
ENOUGH_FOR_A_TOPIC = 5  # ...and on average for a topic.


class Example(NamedTuple):
    """A turn labelled with its topic, or with None if it is out of domain.

    `text` is the transcript, or else the best hypothesis. `hypotheses` are the recogniser's texts with their
    posteriors, and none for an example that was only written.
    """

    call_id: str
    text: str
    hypotheses: list[tuple[str, float]]
    topic: str | None


class Fitted(NamedTuple):
    """A model, and the results of those examples that were scored without their calls, by number in the corpus."""

    model: TopicModel
    held_out: dict[int, TopicResult]


class Corpus(NamedTuple):
    """For each example that has words: what was said and heard, its topic's number, its call's fold, its given place.

    Topics are numbered so that like ones are neighbours. `recognised` marks the examples that came with hypotheses;
    the others count as heard without error.
    """

    names: list[str]
    said: list[Words]
    heard: list[list[tuple[Words, float]]]
    recognised: Bools
    labels: Ints
    folds: Ints
    places: list[int]

    def readings(self, examples: Ints) -> Readings:
        return gather([self.heard[example] for example in examples])

    def enough(self, examples: Ints) -> bool:
        """Whether these in-domain examples can calibrate a model. Those that were only written do not count."""
        return bool(
            self.recognised[np.unique(examples)].sum() >= max(ENOUGH_EXAMPLES, ENOUGH_FOR_A_TOPIC * len(self.names))
        )

    def threshold(self, examples: Ints, scores: Floats, false_rejection: float) -> float:
        """The score under which that share of recognised, in-domain turns falls."""
        if false_rejection == 0:
            return 0.0
        # Weibull's positions: a new score falls under the k-th lowest of n with probability k / (n + 1).
        return float(np.quantile(scores[self.recognised[examples]], false_rejection, method="weibull"))


def prepare(examples: Sequence[Example]) -> Corpus:
    """Examples with no words are left out."""
    places = [place for place, example in enumerate(examples) if words_of(example.text)]
    kept = [examples[place] for place in places]
    said = [words_of(example.text) for example in kept]
    heard = [likely(example.hypotheses) for example in kept]
    names = _by_likeness(said, [example.topic for example in kept])
    numbers = {name: number for number, name in enumerate(names)}
    labels = [OUTSIDE if example.topic is None else numbers[example.topic] for example in kept]
    return Corpus(
        names,
        said,
        [hypotheses or [(words, 1.0)] for hypotheses, words in zip(heard, said, strict=True)],
        np.array([bool(hypotheses) for hypotheses in heard]),
        np.array(labels),
        _folds([example.call_id for example in kept], labels),
        places,
    )


def members(labels: Ints, topics: int) -> list[Ints]:
    """The positions of each topic's examples."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.searchsorted(labels[order], np.arange(topics)))[1:]


def _by_likeness(said: Sequence[Words], topics: Sequence[str | None]) -> list[str]:
    """The topics' names, in the order of the leaves of a tree that joins those with words in common."""
    documents: dict[str, list[str]] = {}
    for words, topic in zip(said, topics, strict=True):
        if topic is not None:
            documents.setdefault(topic, []).extend(words)
    if not documents:
        raise SayagainError("topics need at least one example that has both words and a topic")
    names = sorted(documents)
    if len(names) < 3:
        return names
    vectors = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(documents[name] for name in names)
    cosines = (vectors @ vectors.T).toarray()[np.triu_indices(len(names), 1)]
    return [names[leaf] for leaf in leaves_list(linkage(np.sqrt(np.maximum(2 - 2 * cosines, 0)), "ward"))]


def _folds(calls: Sequence[str], labels: Sequence[int]) -> Ints:
    """Cut each topic's calls into runs. Neighbours in a file are often alike, so runs are a harder test than a draw."""
    first_labels: dict[str, int] = {}
    for call, label in zip(calls, labels, strict=True):
        first_labels.setdefault(call, label)
    sizes, passed = Counter(first_labels.values()), Counter[int]()
    folds = {}
    for call, label in first_labels.items():
        folds[call] = (passed[label] * FOLDS // sizes[label] + label) % FOLDS
        passed[label] += 1
    return np.array([folds[call] for call in calls])
