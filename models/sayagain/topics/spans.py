"""How close a text is to a topic, given its similarity `k` to each of the topic's exemplars.

With `K` the exemplars' similarities to each other and `A = K + ridge I`:

- `span`, `kᵀ A⁻¹ k`, is how much of the text they can rebuild, as in the variance of a Gaussian process;
- `core`, `kᵀ A⁻¹ 1`, is how much it has of what they all share, as in that process's mean;
- `mean` and `nearest` are the mean and the greatest of `k`.
"""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, Singles, kernel, record

MEASURES = ("span", "core", "mean", "nearest")
MOST_EXEMPLARS = 256  # For one topic, so that an exemplar's number fits a byte.
_MEASURES = record(floats=" ".join(MEASURES))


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
        solved = self.starts, self.corners, self.cores, self.factors
        _measure(*solved, similarities, candidates, np.empty(most, np.float32), np.frombuffer(measures, _MEASURES))
        return measures


@kernel
def _measure(
    starts: Ints,
    corners: Ints,
    cores: Singles,
    factors: Singles,
    similarities: Singles,
    candidates: Ints,
    rebuilt: Singles,
    out: Records,
) -> None:
    """`out` has a row for each text, candidate and space. Unsigned indices spare numba its check for negative ones."""
    filled = 0
    for text in range(len(candidates)):
        for place in range(candidates.shape[1]):
            topic = candidates[text, place]
            first, size = starts[topic], starts[topic + 1] - starts[topic]
            for space in range(len(cores)):
                for exemplar in range(size):
                    rebuilt[exemplar] = 0
                span = core = total = nearest = 0.0
                corner = corners[topic]
                for exemplar in range(size):
                    similarity = similarities[text, place, space, exemplar]
                    if similarity != 0:
                        for below in range(np.uint64(size - exemplar)):
                            factor = factors[space, np.uint64(corner) + below]
                            rebuilt[np.uint64(exemplar) + below] += similarity * factor
                    corner += size - exemplar
                    span += rebuilt[exemplar] * rebuilt[exemplar]
                    core += similarity * cores[space, first + exemplar]
                    total += similarity
                    nearest = max(nearest, np.float64(similarity))
                row, filled = out[filled], filled + 1
                row.span, row.core, row.mean, row.nearest = span, core, total / size, nearest
