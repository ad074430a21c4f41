"""What a sentence encoder's vector says of a text's topic."""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles
from sayagain.topics.spans import MEASURES, Spans

SPACES = ("cosine", "radial")
EVIDENCE = ("probe", *(f"{space} {measure}" for space in SPACES for measure in MEASURES))


def in_spaces(cosines: Singles) -> Singles:
    """Cosines as they are, and through a radial kernel, which heeds near exemplars most."""
    return np.stack([cosines, np.exp(2 * (cosines - 1))])


class Semantic(Struct):
    """A logistic probe, by topic and dimension, and the vectors of the exemplars."""

    probe: Singles
    offsets: Singles
    exemplars: Singles
    spans: Spans

    def logits(self, embeddings: Singles) -> Singles:
        """The probe's score of each text for each topic."""
        return np.asarray(np.vecdot(embeddings[:, None], self.probe) + self.offsets)

    def compare(self, embeddings: Singles, candidates: Ints) -> Floats:
        """The measures of `spans` for each text and candidate topic."""
        starts = self.spans.starts
        cosines = np.zeros((*candidates.shape, np.diff(starts).max()), np.float32)
        for (text, place), topic in np.ndenumerate(candidates):
            exemplars = self.exemplars[starts[topic] : starts[topic + 1]]
            cosines[text, place, : len(exemplars)] = np.vecdot(exemplars, embeddings[text])
        return self.spans.measure(np.ascontiguousarray(np.moveaxis(in_spaces(cosines), 0, 2)), candidates)
