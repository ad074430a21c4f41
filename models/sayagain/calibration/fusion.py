"""The last step to a confidence: one recogniser's fusion, calibrated for each kind of evidence."""

import math

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles, kernel
from sayagain.calibration.logistic import chance_of
from sayagain.calibration.network import Network
from sayagain.calibration.table import Table

FIRST_PASS = "first.logit"


class Fusion(Struct, tag="fusion"):
    """Log-odds of `a * first pass + b * network + c`, with `blend[kind] = (a, b, c)`, NaN for a kind never learned."""

    network: Network | None  # None where there were too few labels for one.
    blend: Floats

    @property
    def kinds(self) -> list[int]:
        """Those that it has learned."""
        return [kind for kind, weights in enumerate(self.blend.tolist()) if not math.isnan(sum(weights))]

    def confidences(self, table: Table, kinds: Ints) -> Floats:
        return self.blended(table, self.network.logits(table) if self.network else np.zeros(len(kinds)), kinds)

    def blended(self, table: Table, network: Floats, kinds: Ints) -> Floats:
        """The confidences, given the network's log-odds."""
        confidences = np.empty(len(kinds))
        _blend(self.blend, kinds, table.cells, table.layout.places[FIRST_PASS], network, confidences)
        return confidences


@kernel
def _blend(blends: Floats, kinds: Ints, cells: Singles, first_pass: int, network: Floats, out: Floats) -> None:
    for row in range(len(kinds)):
        of_first, of_network, bias = blends[kinds[row], 0], blends[kinds[row], 1], blends[kinds[row], 2]
        out[row] = chance_of(of_first * cells[row, first_pass] + bias + of_network * network[row])
