"""How close a text is to a topic, given its similarity `k` to each of the topic's exemplars.

With `K` the exemplars' similarities to each other and `A = K + ridge I`:

- `span`, `kᵀ A⁻¹ k`, is how much of the text they can rebuild, as in the variance of a Gaussian process;
- `core`, `kᵀ A⁻¹ 1`, is how much it has of what they all share, as in that process's mean;
- `mean` and `nearest` are the mean and the greatest of `k`.
"""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles, kernel

MEASURES = ("span", "core", "mean", "nearest")
MOST_EXEMPLARS = 256  # For one topic, so that an exemplar's number fits a byte.


class Spans(Struct):
    """Each topic's exemplars, solved in one or more vector spaces.

    Topic `t` has the exemplars from `starts[t]`. `cores[space]` holds its `A⁻¹ 1` there, and `factors[space]`, from
    `corners[t]`, the columns of the lower triangle of `L⁻¹`, where `L Lᵀ = A`.
    """

    starts: Ints
    corners: Ints
    cores: Singles
    factors: Singles

    def measure(self, similarities: Singles, candidates: Ints) -> Floats:
        """From `[text, candidate, space, exemplar]` to `[text, candidate, space and measure]`."""
        texts, listed, spaces, most = similarities.shape
        measures = np.empty((texts, listed, spaces * len(MEASURES)))
        rebuilt = np.empty(most, np.float32)
        _measure(similarities, candidates, self.starts, self.corners, self.cores, self.factors, rebuilt, measures)
        return measures


@kernel
def _measure(
    similarities: Singles,
    candidates: Ints,
    starts: Ints,
    corners: Ints,
    cores: Singles,
    factors: Singles,
    rebuilt: Singles,
    measures: Floats,
) -> None:
    for text in range(len(candidates)):
        for place in range(candidates.shape[1]):
            topic = candidates[text, place]
            size = starts[topic + 1] - starts[topic]
            for space in range(len(cores)):
                for exemplar in range(size):
                    rebuilt[exemplar] = 0
                span = core = total = nearest = 0.0
                corner = corners[topic]
                for exemplar in range(size):
                    similarity = similarities[text, place, space, exemplar]
                    if similarity != 0:
                        for below in range(np.uint64(size - exemplar)):
                            rebuilt[np.uint64(exemplar) + below] += (
                                similarity * factors[space, np.uint64(corner) + below]
                            )
                    corner += size - exemplar
                    span += rebuilt[exemplar] * rebuilt[exemplar]
                    core += similarity * cores[space, starts[topic] + exemplar]
                    total += similarity
                    nearest = max(nearest, similarity)
                measures[text, place, 4 * space] = span
                measures[text, place, 4 * space + 1] = core
                measures[text, place, 4 * space + 2] = total / size
                measures[text, place, 4 * space + 3] = nearest
