"""Logistic models over named features."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from msgspec import Struct

from sayagain.arrays import Floats, kernel

Columns = dict[str, npt.NDArray[Any]]
"""Features by name, a value a row. A name is `source.detail`, and NaN means that the turn cannot support it."""


def sigmoid(logits: Floats) -> Floats:
    out = np.array(logits, np.float64, order="C")
    _sigmoid(out.reshape(-1))
    return out


def logit(probabilities: Floats, floor: float = 1e-4) -> Floats:
    """Of probabilities that are first held `floor` away from 0 and 1."""
    out = np.array(probabilities, np.float64, order="C")
    _odds(out.reshape(-1), floor)
    return np.log(out, out)


@kernel
def _sigmoid(values: Floats) -> None:
    for row in range(len(values)):
        values[row] = 1 / (1 + np.exp(40.0 if values[row] < -40 else -values[row]))


@kernel
def _odds(values: Floats, floor: float) -> None:
    for row in range(len(values)):
        value = floor if values[row] < floor else 1 - floor if values[row] > 1 - floor else values[row]
        values[row] = value / (1 - value)


def matrix(columns: Mapping[str, npt.NDArray[Any]], names: Sequence[str]) -> Floats:
    """The named features, one a row, with 0 for NaN."""
    rows = np.array([columns[name] for name in names], np.float64)
    rows[np.isnan(rows)] = 0.0
    return rows


class Linear(Struct):
    """Log-odds as a weighted sum of features."""

    weights: dict[str, float]
    bias: float = 0.0

    def logits(self, columns: Columns) -> Floats:
        rows = matrix(columns, list(self.weights))
        rows *= np.fromiter(self.weights.values(), np.float64, len(rows))[:, None]
        return np.asarray(rows.sum(axis=0) + self.bias)
