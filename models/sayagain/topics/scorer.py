"""A fitted topic model, and the scorer that applies it to turns."""

from collections.abc import Sequence

from msgspec import Struct

from sayagain.arrays import Floats
from sayagain.decision import DomainCheck, ScoredTopic
from sayagain.topics.encoder import Encoder
from sayagain.topics.fusion import TopicFusion
from sayagain.topics.lane.model import Lane, LaneScorer
from sayagain.topics.words import Hypotheses, Readings, gather, likely

MOST_TOPICS = 3  # Listed for a turn.
LEAST_CONFIDENCE = 0.002  # Of a listed topic other than the best.
SCORE_DECIMALS = 8  # More than a confidence has, so that turns can be ranked by it.
_GRAIN = 10_000  # Confidences are shown to four decimals, and never as 0 or 1.
CHUNK = 64  # Turns scored together: enough to share numpy's overhead, few enough to stay in the cache.


class TopicModel(Struct):
    """The topics' names, and either the default model or Lane's.

    A turn is in the domain when its score reaches `threshold`. `calibrated` is false when there were too few examples
    to fit the confidences and the threshold on held-out calls.
    """

    names: list[str]
    threshold: float
    calibrated: bool
    fusion: TopicFusion | None = None
    lane: Lane | None = None


class TopicResult(Struct, gc=False):
    """The likeliest topics of a turn, best first, and its in-domain check."""

    topics: list[ScoredTopic]
    domain: DomainCheck


class TopicScorer:
    """Scores turns with a fitted model. A turn's result does not depend on the rest of its batch."""

    def __init__(self, model: TopicModel) -> None:
        self._model = model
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
        model, results = self._model, []
        for start in range(0, len(batch), CHUNK):
            turns = [likely(hypotheses) for hypotheses in batch[start : start + CHUNK]]
            spoken = [turn for turn in turns if turn]
            scored = iter(results_of(model, *self._judge(gather(spoken))) if spoken else ())
            results += [next(scored) if turn else _silence(model) for turn in turns]
        return results


def results_of(model: TopicModel, confidences: Floats, scores: Floats) -> list[TopicResult]:
    """From each turn's confidence in every topic, and its in-domain score."""
    leading = (-confidences).argsort(kind="stable")[:, :MOST_TOPICS].tolist()
    results = []
    for own, topics, score in zip(confidences, leading, scores.tolist(), strict=True):
        listed: list[ScoredTopic] = []
        for topic in topics:
            confidence = min(max(round(own.item(topic) * _GRAIN), 1), _GRAIN - 1) / _GRAIN
            if listed and confidence < LEAST_CONFIDENCE:
                break
            listed.append({"name": model.names[topic], "confidence": confidence})
        results.append(TopicResult(listed, {"score": round(score, SCORE_DECIMALS), "inside": score >= model.threshold}))
    return results


def _silence(model: TopicModel) -> TopicResult:
    return TopicResult([], {"score": round(model.threshold, SCORE_DECIMALS), "inside": True})


class _FusionScorer:
    def __init__(self, fusion: TopicFusion) -> None:
        self._fusion = fusion
        self._encoder = Encoder(fusion.encoder) if fusion.encoder else None

    def judge(self, readings: Readings) -> tuple[Floats, Floats]:
        """For each turn, its confidence in each topic and its in-domain score."""
        embeddings = self._encoder.embed(readings.texts) if self._encoder else None
        confidences, scores = self._fusion.judge(readings.texts, embeddings)
        return readings.average(confidences), readings.average(scores)
