"""Fitting a topic model from examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sayagain.text import tokens
from sayagain.topics import TopicModel


class Example(NamedTuple):
    """A turn labelled with its topic, or with None if it is out of domain."""

    call_id: str
    text: str
    hypotheses: list[tuple[str, float]]
    topic: str | None


def fit_topics(
    examples: Sequence[Example],
    *,
    preset: str = "default",
    encoder: str | None = None,
    false_rejection: float = 0.05,
    language: str = "en",
    seed: int = 0,
) -> TopicModel:
    """Fit each topic's mean word vector."""
    inside = [(set(filter(str.isalpha, tokens(e.text))), e.topic) for e in examples if e.topic is not None]
    names = sorted({topic for _, topic in inside})
    rows = {word: row for row, word in enumerate(sorted({word for words, _ in inside for word in words}))}
    centres = np.zeros((len(rows), len(names)), np.float32)
    for words, topic in inside:
        centres[[rows[word] for word in words], names.index(topic)] += 1
    centres /= np.maximum(np.linalg.norm(centres, axis=0), 1)
    return TopicModel(names, list(rows), centres, threshold=0.05, calibrated=False)
