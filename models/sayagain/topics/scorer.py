"""A fitted topic model, and the scorer that applies it to turns."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats
from sayagain.decision import DomainCheck, ScoredTopic
from sayagain.topics.encoder import Encoder
from sayagain.topics.fusion import Fusion
from sayagain.topics.lane.model import Lane, LaneScorer
from sayagain.topics.words import Hypotheses, Readings, gather, likely

MOST_TOPICS = 3  # Listed for a turn.
LEAST_CONFIDENCE = 0.002  # Of a listed topic other than the best.
SCORE_DECIMALS = 6  # More than a confidence has, so that turns can be ranked by it.
CHUNK = 64  # Turns scored together: enough to share numpy's overhead, few enough to stay in the cache.


class TopicModel(Struct):
    """The topics' names, and either the default model or Lane's.

    A turn is in the domain when its score reaches `threshold`. `calibrated` is false when there were too few examples
    to fit the confidences and the threshold on held-out calls.
    """

    names: list[str]
    threshold: float
    calibrated: bool
    fusion: Fusion | None = None
    lane: Lane | None = None


class TopicResult(NamedTuple):
    """The likeliest topics of a turn, best first, and its in-domain check."""

    topics: list[ScoredTopic]
    domain: DomainCheck


class TopicScorer:
    """Scores turns with a fitted model. A turn's result does not depend on the rest of its batch."""

    def __init__(self, model: TopicModel) -> None:
        self._model = model
        self._threshold = float(np.round(model.threshold, SCORE_DECIMALS))
        if model.lane:
            self._judge = LaneScorer(model.lane).judge
        elif model.fusion:
            self._judge = _FusionScorer(model.fusion).judge
        else:
            raise ValueError("a topic model needs either `fusion` or `lane`")

    def score(self, batch: Sequence[Hypotheses]) -> list[TopicResult]:
        """One result a turn, given each turn's hypothesis texts and their posteriors.

        A turn with no words has no topics, and stands at the threshold: silence is not out of domain.
        """
        results = []
        for start in range(0, len(batch), CHUNK):
            turns = [likely(hypotheses) for hypotheses in batch[start : start + CHUNK]]
            scored = iter(self._results(gather([turn for turn in turns if turn])) if any(turns) else ())
            results += [next(scored) if turn else TopicResult([], self._check(self._threshold)) for turn in turns]
        return results

    def _results(self, readings: Readings) -> list[TopicResult]:
        confidences, scores = self._judge(readings)
        every = np.arange(len(scores))
        names = self._model.names
        topics: list[list[ScoredTopic]] = [[] for _ in every]
        for place in range(min(MOST_TOPICS, len(names))):
            best = confidences.argmax(axis=1)
            sure = np.round(np.clip(confidences[every, best], 1e-4, 1 - 1e-4), 4)
            confidences[every, best] = -1
            rows = zip(topics, best.tolist(), sure.tolist(), strict=True)
            for listed, topic, confidence in compress(rows, ((sure >= LEAST_CONFIDENCE) | (place == 0)).tolist()):
                listed.append({"name": names[topic], "confidence": confidence})
        checks = map(self._check, np.round(scores, SCORE_DECIMALS).tolist())
        return list(map(TopicResult, topics, checks))

    def _check(self, score: float) -> DomainCheck:
        return {"score": score, "inside": score >= self._threshold}


class _FusionScorer:
    def __init__(self, fusion: Fusion) -> None:
        self._fusion = fusion
        self._encoder = Encoder(fusion.encoder) if fusion.encoder else None

    def judge(self, readings: Readings) -> tuple[Floats, Floats]:
        """For each turn, its confidence in each topic and its in-domain score."""
        embeddings = self._encoder.embed(readings.texts) if self._encoder else None
        confidences, scores = self._fusion.judge(readings.texts, embeddings)
        return readings.average(confidences), readings.average(scores)
