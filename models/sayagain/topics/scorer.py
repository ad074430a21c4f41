"""A fitted topic model, and the scorer that applies it to turns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sayagain.arrays import Singles
from sayagain.decision import DomainCheck, ScoredTopic
from sayagain.text import tokens


class TopicModel(Struct):
    """Each topic's mean word vector, a column of `centres`."""

    names: list[str]
    words: list[str]
    centres: Singles
    threshold: float
    calibrated: bool


class TopicResult(NamedTuple):
    """The likeliest topics of a turn, best first, and its in-domain check."""

    topics: list[ScoredTopic]
    domain: DomainCheck


class TopicScorer:
    """Scores turns with a fitted model."""

    def __init__(self, model: TopicModel) -> None:
        self._model = model
        self._rows = {word: row for row, word in enumerate(model.words)}

    def score(self, batch: Sequence[Sequence[tuple[str, float]]]) -> list[TopicResult]:
        """One result a turn, given each turn's hypothesis texts and their posteriors."""
        return [self._score(hypotheses) for hypotheses in batch]

    def _score(self, hypotheses: Sequence[tuple[str, float]]) -> TopicResult:
        cosines = np.zeros(len(self._model.names))
        for text, posterior in hypotheses:
            words = set(tokens(text))
            rows = sorted(self._rows[word] for word in words if word in self._rows)
            cosines += posterior * self._model.centres[rows].sum(axis=0) / max(1, len(words)) ** 0.5
        shares = np.exp(12 * cosines) / np.exp(12 * cosines).sum()
        topics = [
            ScoredTopic(name=self._model.names[t], confidence=round(min(max(float(shares[t]), 1e-4), 0.9999), 4))
            for t in np.argsort(-shares, kind="stable")[:3]
        ]
        best = round(float(cosines.max()), 6)
        return TopicResult(topics, DomainCheck(score=best, inside=best >= self._model.threshold))
