"""Lane's detector: topic confidences (eq. 1) and the linear verifier over them (eq. 3 and §4.2)."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints
from sayagain.calibration.logistic import sigmoid
from sayagain.topics.lane.classifiers import Hyperplanes, LanguageModels, LatentSpace
from sayagain.topics.lane.features import TokenSet, tokeniser
from sayagain.topics.words import Readings, Words

STEEPNESS = 4.0  # The `k` of GPD's smoothed error, for weights whose mean is 1.


class Classifier(Struct):
    """One of the three classifiers, over the n-grams in `grams`."""

    order: int
    grams: list[str]
    ngram: LanguageModels | None = None
    lsa: LatentSpace | None = None
    svm: Hyperplanes | None = None

    def rows(self) -> dict[str, int]:
        return {gram: row for row, gram in enumerate(self.grams)}

    def scores(self, texts: Sequence[Words], rows: dict[str, int]) -> Floats:
        """Raw scores by text and topic. The texts are tokens, and `rows` is `self.rows()`, kept by the caller."""
        chosen = self.ngram or self.lsa or self.svm
        if chosen is None:
            raise ValueError("a classifier needs one of `ngram`, `lsa` and `svm`")
        return chosen.scores(texts, self.order, rows)


class Sigmoid(Struct):
    """From a raw score to a confidence. Topics are not normalised against each other."""

    slope: float
    offset: float

    def __call__(self, scores: Floats) -> Floats:
        return sigmoid(self.slope * scores + self.offset)


class Verifiers(Struct):
    """Linear discriminants, a row each; the first is topic-independent. `chosen[t]` is the row used when `t` leads."""

    weights: Floats
    thresholds: Floats
    chosen: Ints

    def margins(self, confidences: Floats) -> Floats:
        """`Σ λ C − φ` for each turn, by the verifier of its most confident topic."""
        rows = self.chosen[confidences.argmax(axis=1)]
        return np.asarray(np.vecdot(confidences, self.weights[rows]) - self.thresholds[rows])

    def scores(self, confidences: Floats) -> Floats:
        """The margins, brought between 0 and 1."""
        return sigmoid(STEEPNESS * self.margins(confidences))


class Lane(Struct):
    """All that is fitted for the paper's method.

    `sigmoid` gives the confidences that the verifiers read. `calibration` gives those that are published.
    """

    token_set: TokenSet
    language: str
    classifier: Classifier
    sigmoid: Sigmoid
    calibration: Sigmoid
    verifiers: Verifiers


class LaneScorer:
    """Applies Lane's detector to turns."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._tokens = tokeniser(lane.token_set, lane.language)
        self._rows = lane.classifier.rows()

    def scores(self, readings: Readings) -> Floats:
        """The classifier's raw scores, by hypothesis and topic."""
        return self._lane.classifier.scores([self._tokens(words) for words in readings.texts], self._rows)

    def judge(self, readings: Readings) -> tuple[Floats, Floats]:
        """For each turn, its confidence in each topic and its in-domain score. The sigmoid comes before the mean."""
        lane, scores = self._lane, self.scores(readings)
        return readings.average(lane.calibration(scores)), lane.verifiers.scores(readings.average(lane.sigmoid(scores)))
