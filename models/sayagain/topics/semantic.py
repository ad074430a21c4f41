"""What a sentence encoder's vector says of a text's topic."""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles
from sayagain.topics.spans import MEASURES, Spans

SPACES = ("cosine", "radial", "whitened")
EVIDENCE = ("probe", *(f"{space} {measure}" for space in SPACES for measure in MEASURES))


class Exemplars(Struct):
    """The exemplars' vectors, and how a text is compared with them in each space.

    The radial kernel heeds near exemplars most. The whitened cosine is taken from `centre` under `metric`, which
    discounts the directions in which a topic's examples differ anyway; `lengths` are the exemplars' under it.
    """

    vectors: Singles
    centre: Singles
    metric: Singles
    lengths: Singles

    def direction(self, embedding: Singles) -> Singles:
        """The vector whose product with a centred exemplar, over its length, is their whitened cosine."""
        centred = embedding - self.centre
        turned = np.vecdot(self.metric, centred)
        return np.asarray(turned / np.sqrt(np.vecdot(turned, centred) + np.float32(1e-9)))

    def similarities(self, embedding: Singles, direction: Singles, rows: slice) -> Singles:
        """By space and exemplar."""
        cosines = np.vecdot(self.vectors[rows], embedding)
        whitened = (np.vecdot(self.vectors[rows], direction) - np.vecdot(self.centre, direction)) / self.lengths[rows]
        return np.array([cosines, np.exp(2 * (cosines - 1)), whitened])


class Semantic(Struct):
    """A logistic probe, by topic and dimension, and the exemplars."""

    probe: Singles
    offsets: Singles
    exemplars: Exemplars
    spans: Spans

    def logits(self, embeddings: Singles) -> Singles:
        """The probe's score of each text for each topic."""
        return np.asarray(np.vecdot(embeddings[:, None], self.probe) + self.offsets)

    def compare(self, embeddings: Singles, candidates: Ints) -> Floats:
        """The measures of `spans` for each text and candidate topic."""
        starts = self.spans.starts
        similarities = np.empty((*candidates.shape, len(SPACES), np.diff(starts).max()), np.float32)
        for embedding, topics, places in zip(embeddings, candidates, similarities, strict=True):
            direction = self.exemplars.direction(embedding)
            for topic, place in zip(topics, places, strict=True):
                found = self.exemplars.similarities(embedding, direction, slice(starts[topic], starts[topic + 1]))
                place[:, : found.shape[1]] = found
        return self.spans.measure(similarities, candidates)
