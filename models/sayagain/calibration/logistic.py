"""Logistic models over named features."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from msgspec import Struct

from sayagain.arrays import Floats

Columns = dict[str, npt.NDArray[Any]]
"""Features by name, a value a row. A name is `source.detail`, and NaN means that the turn cannot support it."""


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -40.0))))


def logit(probabilities: Floats, floor: float = 1e-4) -> Floats:
    clipped = np.minimum(np.maximum(probabilities, floor), 1 - floor)
    return np.asarray(np.log(clipped / (1 - clipped)))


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
