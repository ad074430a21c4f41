"""Array types, and the decorators that compile loops over them.

A call into numpy or a kernel costs about as much as the arithmetic of a short turn. So the path of a turn makes few
calls: its data are rows with named fields, and each stage is a loop that fills in many fields at once. Kernels take
their arrays one by one, since numba spends as long on the type of a named tuple as on a dozen arrays.
"""

import gc
import logging
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, starmap
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Singles = npt.NDArray[np.float32]
Ints = npt.NDArray[np.int64]
Bools = npt.NDArray[np.bool_]
Records = npt.NDArray[Any]  # Rows with named fields: `rows[0].name` in a kernel, and `rows["name"]` for a column.
Row = Any  # One of them, in a kernel.
RowType = np.dtype[np.void]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def record(*, ints: str = "", floats: str = "") -> RowType:
    """The type of a row with these fields, named with spaces between."""
    return np.dtype([*((name, np.int64) for name in ints.split()), *((name, np.float64) for name in floats.split())])


# numpy makes and copies records field by field, which for a few rows takes ten times as long as moving their bytes.


def zero_rows(count: int, row: RowType) -> Records:
    return np.ndarray(count, row, bytearray(count * row.itemsize))


def empty_rows(count: int, row: RowType) -> Records:
    return np.ndarray(count, row, np.empty(count * row.itemsize, np.uint8))


def packed_rows(rows: Iterable[tuple[float, ...]], row: RowType) -> Records:
    """From tuples of a `record`'s fields."""
    return np.frombuffer(bytearray().join(starmap(_packing(row).pack, rows)), row)


def unpacked_rows(rows: Records) -> Iterator[tuple[Any, ...]]:
    """The reverse."""
    return _packing(rows.dtype).iter_unpack(rows.tobytes())


@cache
def _packing(row: RowType) -> struct.Struct:
    return struct.Struct("".join("q" if row[name] == np.int64 else "d" for name in row.names or ()))


def take_rows(rows: Records, places: Ints) -> Records:
    return np.frombuffer(np.ndarray((len(rows), rows.itemsize), np.uint8, rows).take(places, 0), rows.dtype)


def join_rows(parts: Sequence[Records]) -> Records:
    """One part alone is not copied."""
    if len(parts) == 1:
        return parts[0]
    return np.frombuffer(np.concatenate([np.frombuffer(part, np.uint8) for part in parts]), parts[0].dtype)


def offsets_of(counts: Sequence[int] | Ints) -> Ints:
    """Where each of some consecutive runs starts, and where the last one stops."""
    return np.array([0, *accumulate(counts)], np.int64)


def kernel(function: _Function) -> _Function:
    """Compile a loop with numba, cached on disk if it has anywhere to write.

    Sums run in the order written, so a turn's result never depends on the rest of its batch, as it can with BLAS.
    Its caller makes every array, so it counts no references, and both compiles and runs sooner.
    """
    return _compiled(function, _nrt=False)


def allocating_kernel(function: _Function) -> _Function:
    """A `kernel` that may make arrays."""
    return _compiled(function, _nrt=True)


def inner(function: _Function) -> _Function:
    """Let kernels call a plain function. Unlike a `kernel`, it is not compiled anew for each constant argument."""
    from numba.extending import register_jitable

    return cast(_Function, register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function))


def _compiled(function: _Function, **options: bool) -> _Function:
    import numba

    _listen_for_compiling()
    function.__qualname__ += f"_{_sources_digest()}"  # numba names its cache files after this.
    compile_loop = partial(numba.njit, function, **_OPTIONS, **options)
    try:
        return cast(_Function, compile_loop(cache=True))
    except RuntimeError:  # Cached code gets run, so a folder that others can write to, such as /tmp, is no way out.
        _warn_once(
            "warning: with nowhere to cache them, loops are compiled at every start; "
            "to start sooner, set NUMBA_CACHE_DIR to a folder that only this user can write to"
        )
        return cast(_Function, compile_loop())


@cache
def _sources_digest() -> str:
    """Of every module that works on arrays.

    numba renews a cached kernel only when that kernel's own file changes. After an upgrade in place, it would run old
    inner functions from other files, or fail on a type that has been renamed.
    """
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return f"{crc32(b''.join(each for each in sources if b'sayagain.arrays' in each)):08x}"


@cache
def _listen_for_compiling() -> None:
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        """Says that loops are being compiled, and meanwhile pauses the garbage collector, which saves an eighth."""

        paused_for = None

        def on_start(self, begun: Any) -> None:
            if begun.data["dispatcher"].py_func.__module__.startswith("sayagain."):
                _warn_once("Compiling loops, as on any first run after an install. It takes some seconds.")
                if gc.isenabled():
                    self.paused_for = begun.data["dispatcher"]
                    gc.disable()

        def on_end(self, ended: Any) -> None:
            if ended.data["dispatcher"] is self.paused_for:
                self.paused_for = None
                gc.enable()

    event.register("numba:compile", Announcer())


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("sayagain").warning(message)
