"""A small neural network that fuses named features into log-odds."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles, kernel
from sayagain.calibration.table import Layout, Table, layout_of


class Network(Struct, dict=True):
    """One hidden layer of rectified units. An ensemble is its members' units side by side.

    Inputs are held to the range seen in training, so that odd evidence cannot extrapolate to certainty.
    """

    inputs: list[str]
    ranges: Singles  # Rows: the lowest, highest and mean value of each input. NaN counts as the mean.
    hidden: Singles  # Inputs, then the bias, by units. It applies to an input less its mean.
    output: Singles  # Units, a multiple of four, then the bias.

    @cached_property
    def layout(self) -> Layout:
        return layout_of(tuple(self.inputs))

    def logits(self, table: Table) -> Floats:
        logits, work = np.empty(len(table.cells)), np.zeros(sum(self.hidden.shape) + 3, np.float32)
        _forward(table.cells, table.places(self.layout), self.ranges, self.hidden, self.output, work, logits)
        return logits


@kernel
def _forward(
    cells: Singles, places: Ints, ranges: Singles, hidden: Singles, output: Singles, work: Singles, out: Floats
) -> None:
    """Inputs are taken four at a time, and units summed in four parts, which keeps the processor's lanes full."""
    lowest, highest, mean = ranges[0], ranges[1], ranges[2]
    inputs, width, zero = len(places), hidden.shape[1], np.float32(0)
    units, values = work[:width], work[width:]
    for row in range(len(out)):
        for index in range(inputs):
            value = cells[row, places[index]]
            values[index] = min(max(value, lowest[index]), highest[index]) - mean[index] if value == value else zero
        for unit in range(width):
            units[unit] = hidden[inputs, unit]
        for i in range(0, inputs, 4):
            j, k, m = min(i + 1, inputs), min(i + 2, inputs), min(i + 3, inputs)
            a, b, c, d = values[i], values[j], values[k], values[m]
            for unit in range(width):
                units[unit] += (a * hidden[i, unit] + b * hidden[j, unit]) + (c * hidden[k, unit] + d * hidden[m, unit])
        for unit in range(width):
            units[unit] = max(units[unit], zero) * output[unit]
        total = output[width]
        for unit in range(0, width, 4):
            total += (units[unit] + units[unit + 1]) + (units[unit + 2] + units[unit + 3])
        out[row] = total
