"""A cache for functions of what callers and prompts say, bounded in bytes."""

from collections.abc import Callable
from functools import cache, wraps
from sys import getsizeof
from typing import Any, TypeVar, cast

MOST_BYTES = 8 << 20  # Of one cache: some 25,000 ordinary words.
_ENTRY_BYTES = 100  # A slot in a dictionary that has just grown.
_SEQUENCES = (tuple, list)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def bounded_cache(function: _Function, *, scale: int = 1, weigh: Callable[..., int] | None = None) -> _Function:
    """Remember a function's results, and start over once they and their arguments pass `scale` times `MOST_BYTES`.

    `lru_cache` counts entries, so a few long texts could fill memory. Here only a miss pays for the weighing.
    Arguments are positional; they and results are strings, numbers or arrays, or tuples and lists of those. For
    any other kind, `weigh` gives the bytes of a result and its arguments.
    """
    held = 0

    @cache
    @wraps(function)
    def cached(*arguments: Any) -> Any:
        nonlocal held
        result = function(*arguments)
        size = _ENTRY_BYTES + (weigh(result, *arguments) if weigh else _size([arguments, result]))
        held += size
        if held > scale * MOST_BYTES:
            cached.cache_clear()
            held = size
        return result

    return cast(_Function, cached)


def _size(values: list[Any]) -> int:
    for value in values:  # It grows as it is read.
        if isinstance(value, _SEQUENCES):
            values += value
    return sum(map(getsizeof, values))
