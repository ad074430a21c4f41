"""Weights for conjunctions of categories, such as "this concept after the word *from*"."""

from functools import cache, cached_property

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, RowType, Singles, kernel

_PRIME, _MIXER = 1000003, 0x2545F4914F6CDD1D  # Stored weights are found by these, so they cannot change.


class Context(Struct, dict=True):
    """A hashed table of weights, whose size is a power of two, and the templates that index it.

    A template names categories, as in `name left`. Categories are the fields of rows that hold only whole numbers.
    """

    templates: list[str]
    weights: Singles

    def look_up(self, categories: Records, rows: Ints) -> tuple[Floats, Ints]:
        """Each row's sum of weights, or 0 unless it is among `rows`; and for those, the place of each template's."""
        values = np.ndarray((len(categories), categories.itemsize // 8), np.int64, categories)
        scores, slots = np.zeros(len(categories)), np.empty((len(rows), len(self.templates)), np.int64)
        _look_up(values, rows, _parts(categories.dtype, self._written), self.weights, slots, scores)
        return scores, slots

    @cached_property
    def _written(self) -> str:
        return ",".join(self.templates)


@cache
def _parts(categories: RowType, templates: str) -> Ints:
    """The place of each template's categories, with -1 after each template."""
    place = (categories.names or ()).index
    return np.array([part for template in templates.split(",") for part in (*map(place, template.split()), -1)])


@kernel
def _look_up(values: Ints, rows: Ints, parts: Ints, weights: Singles, slots: Ints, scores: Floats) -> None:
    for place in range(len(rows)):
        row, template, key = rows[place], 0, 1
        for part in parts:
            if part >= 0:
                key = ((key ^ (key >> 29)) * _PRIME + values[row, part]) * _MIXER
            else:
                slots[place, template] = slot = (key >> 33) & (len(weights) - 1)
                scores[row] += weights[slot]
                template, key = template + 1, template + 2
