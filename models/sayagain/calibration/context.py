"""Weights for conjunctions of categories, such as "this concept after the word *from*"."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Floats, Ints, Singles, kernel

Categories = dict[str, Ints]


class Context(Struct):
    """A hashed table of weights, and the templates that index it. A template names categories, as in `name left`."""

    templates: list[str]
    weights: Singles

    def scores(self, categories: Categories, wanted: Bools | None = None) -> Floats:
        """Each row's sum of weights, or 0 where it is not `wanted`."""
        values = np.array(list(categories.values()), np.int64)
        rows = np.arange(values.shape[1]) if wanted is None else wanted.nonzero()[0]
        out = np.zeros(values.shape[1])
        places = _slots(values.take(rows, axis=1), tuple(categories), self.templates, len(self.weights))
        out[rows] = self.weights.take(places).sum(0, np.float64)
        return out


def slots(categories: Mapping[str, Ints], templates: Sequence[str], size: int) -> Ints:
    """Where each template (first axis) puts each row (second axis) in a table whose `size` is a power of two."""
    return _slots(np.array(list(categories.values()), np.int64), tuple(categories), templates, size)


def _slots(values: Ints, categories: tuple[str, ...], templates: Sequence[str], size: int) -> Ints:
    out = np.empty((len(templates), values.shape[1]), np.int64)
    _hash(values, _parts(categories, tuple(templates)), size - 1, out)
    return out


@cache
def _parts(categories: tuple[str, ...], templates: tuple[str, ...]) -> Ints:
    """The place of each template's categories, with -1 after each template."""
    return np.array([part for template in templates for part in (*map(categories.index, template.split()), -1)])


@kernel
def _hash(values: Ints, parts: Ints, mask: int, out: Ints) -> None:
    template, fresh = 0, True
    for part in parts:
        for row in range(out.shape[1]):
            key = template + 1 if fresh else out[template, row]
            if part < 0:
                out[template, row] = (key >> 33) & mask
            else:
                out[template, row] = ((key ^ (key >> 29)) * 1000003 + values[part, row]) * 0x2545F4914F6CDD1D
        fresh = part < 0
        template += fresh
