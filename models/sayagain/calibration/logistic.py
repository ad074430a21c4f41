"""Logistic models over named features."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles, inner, kernel
from sayagain.calibration.table import Columns, Layout, Table, layout_of

_LEAST_LOG_ODDS = -40.0  # Lower ones would overflow, and are as good as never.


@inner
def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-_LEAST_LOG_ODDS if log_odds < _LEAST_LOG_ODDS else -log_odds))


@inner
def logit(chance: float, floor: float) -> float:
    """Of a chance that is first held `floor` away from 0 and 1. NaN stays NaN."""
    held = floor if chance < floor else 1 - floor if chance > 1 - floor else chance
    return math.log(held / (1 - held))


def sigmoid(logits: Floats | Singles) -> Floats:
    """`chance_of` each."""
    out = np.array(logits, np.float64, order="C")
    _sigmoid(out.ravel())
    return out


@kernel
def _sigmoid(values: Floats) -> None:
    for row in range(len(values)):
        values[row] = chance_of(values[row])


def matrix(columns: Columns, names: Sequence[str]) -> Floats:
    """The named features, one a row, with 0 for NaN."""
    rows = np.array([columns[name] for name in names], np.float64)
    rows[np.isnan(rows)] = 0.0
    return rows


class Linear(Struct, dict=True):
    """Log-odds as a weighted sum of features, in which NaN counts as 0."""

    weights: dict[str, float]
    bias: float = 0.0

    @cached_property
    def _terms(self) -> tuple[Layout, Floats]:
        return layout_of(tuple(self.weights)), np.array(list(self.weights.values()), np.float64)

    def logits(self, table: Table) -> Floats:
        return self.rate(table)[0]

    def rate(self, table: Table) -> tuple[Floats, Floats]:
        """Each row's log-odds, and its chance."""
        (layout, weights), logits, chances = self._terms, np.empty(len(table.cells)), np.empty(len(table.cells))
        _weigh(table.cells, table.places(layout), weights, float(self.bias), logits, chances)
        return logits, chances


@kernel
def _weigh(cells: Singles, places: Ints, weights: Floats, bias: float, logits: Floats, chances: Floats) -> None:
    for row in range(len(logits)):
        total = bias
        for at in range(len(weights)):
            value = cells[row, places[at]]
            total += weights[at] * value if value == value else 0.0
        logits[row], chances[row] = total, chance_of(total)
