"""A small neural network that fuses named features into log-odds."""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Singles, kernel
from sayagain.calibration.logistic import Columns


class Network(Struct):
    """One hidden layer of rectified units. An ensemble is its members' units side by side.

    Inputs are held to the range seen in training, so that odd evidence cannot extrapolate to certainty.
    """

    inputs: list[str]
    ranges: Singles  # Rows: the lowest, highest and mean value of each input. NaN counts as the mean.
    hidden: Singles  # Inputs, then the bias, by units. It applies to an input less its mean.
    output: Singles  # Units, then the bias.

    def logits(self, columns: Columns) -> Floats:
        features = np.array([columns[name] for name in self.inputs], np.float32)
        logits = np.empty(features.shape[1])
        _forward(features, self.ranges, self.hidden, self.output, np.empty(self.hidden.shape[1], np.float32), logits)
        return logits


@kernel
def _forward(features: Singles, ranges: Singles, hidden: Singles, output: Singles, units: Singles, out: Floats) -> None:
    inputs, width = len(features), len(units)
    for row in range(len(out)):
        for unit in range(width):
            units[unit] = hidden[inputs, unit]
        for index in range(inputs):
            value = features[index, row]
            if value == value:
                value = min(max(value, ranges[0, index]), ranges[1, index]) - ranges[2, index]
                for unit in range(width):
                    units[unit] += value * hidden[index, unit]
        total = output[width]
        for unit in range(width):
            total += max(units[unit], np.float32(0)) * output[unit]
        out[row] = total
