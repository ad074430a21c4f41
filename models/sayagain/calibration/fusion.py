"""The last step to a confidence: one recogniser's fusion, calibrated for each kind of evidence."""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Floats, Ints
from sayagain.calibration.logistic import Columns, sigmoid
from sayagain.calibration.network import Network

FIRST_PASS = "first.logit"


class Fusion(Struct, tag="fusion"):
    """Log-odds of `a * first pass + b * network + c`, with `blend[kind] = (a, b, c)`, NaN for a kind never learned."""

    network: Network | None  # None where there were too few labels for one.
    blend: Floats

    def knows(self, kinds: Ints) -> Bools:
        return np.asarray(~np.isnan(self.blend[kinds, 0]))

    def confidences(self, columns: Columns, kinds: Ints) -> Floats:
        a, b, c = self.blend[kinds].T
        logits = a * columns[FIRST_PASS] + c
        return sigmoid(logits + b * self.network.logits(columns) if self.network else logits)
