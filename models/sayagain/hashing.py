"""Hash tables from whole numbers to whole numbers, which kernels can read. No key is 0, and no value."""

from collections.abc import Mapping

import numpy as np

from sayagain.arrays import Ints, inner

_SPREAD = 0x2545F4914F6CDD1D  # Bundles store tables, so it cannot change.


def hash_table(entries: Mapping[int, int]) -> Ints:
    """Rows of a key and its value, of which over half stay empty."""
    last = (1 << (2 * len(entries) + 1).bit_length()) - 1
    keys, values = [0] * (last + 1), [0] * (last + 1)
    for key, value in entries.items():
        slot = (key * _SPREAD >> 32) & last
        while keys[slot]:
            slot = (slot + 1) & last
        keys[slot], values[slot] = key, value
    return np.column_stack([keys, values])


@inner
def look_up(table: Ints, key: int) -> int:
    """0 for a key that the table lacks."""
    last = len(table) - 1
    slot = (key * _SPREAD >> 32) & last
    while table[slot, 0] != key and table[slot, 0] != 0:
        slot = (slot + 1) & last
    return table[slot, 1]  # type: ignore[no-any-return]
