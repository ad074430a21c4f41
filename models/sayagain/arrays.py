"""Array types, and the decorator that compiles loops over them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Singles = npt.NDArray[np.float32]
Ints = npt.NDArray[np.int64]
Bools = npt.NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile a loop with numba, cached on disk.

    Sums run in the order written, so a turn's result never depends on the rest of its batch, as it can with BLAS.
    """
    import numba

    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
