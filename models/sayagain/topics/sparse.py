"""Sparse rows and their product. For a turn or two, scipy's takes many times as long, all of it in checks."""

import numpy as np
import numpy.typing as npt
from msgspec import Struct

from sayagain.arrays import Ints, Singles, kernel

Indices = npt.NDArray[np.int32]


class Sparse(Struct):
    """A matrix by rows: row `r` has `values` in `columns`, from `starts[r]` to `starts[r + 1]`."""

    starts: Ints
    columns: Indices
    values: Singles
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def times(self, other: "Sparse") -> Singles:
        """The dense product. An entry of this matrix in column -1 adds nothing."""
        product = np.zeros((len(self), other.width), np.float32)
        _multiply(self.starts, self.columns, self.values, other.starts, other.columns, other.values, product)
        return product

    def take(self, rows: Indices) -> Singles:
        """The given rows, dense. Row -1 is zeros."""
        return Sparse(np.arange(len(rows) + 1), rows, np.ones(len(rows), np.float32), len(self)).times(self)


@kernel
def _multiply(
    starts: Ints,
    columns: Indices,
    values: Singles,
    right_starts: Ints,
    right_columns: Indices,
    right_values: Singles,
    product: Singles,
) -> None:
    for row in range(len(product)):
        for entry in range(starts[row], starts[row + 1]):
            inner, value = columns[entry], values[entry]
            if inner >= 0:
                # Unsigned indices spare numba its check for negative ones.
                for other in range(np.uint64(right_starts[inner]), np.uint64(right_starts[inner + 1])):
                    product[row, np.uint32(right_columns[other])] += value * right_values[other]
