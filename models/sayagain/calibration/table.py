"""Features by name. A name is `source.detail`, and NaN means that the turn cannot support it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from sayagain.arrays import Bools, Ints, Records, RowType, Singles

Columns = Mapping[str, npt.NDArray[Any]]


def features(**sources: str) -> RowType:
    """The type of a row of features, given each source's details with spaces between."""
    return np.dtype(
        [(f"{source}.{each}", np.float32) for source, details in sources.items() for each in details.split()]
    )


def side_by_side(*rows: RowType) -> RowType:
    """The type of a row with all their features."""
    return np.dtype([(name, np.float32) for row in rows for name in row.names or ()])


class Layout:
    """Names in an order. There is one of each, so that what is worked out for it is found again by identity."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names, self.places = names, {name: place for place, name in enumerate(names)}


layout_of = cache(Layout)


class Table(Columns):
    """`cells[row, place]` is the feature `names[place]`. Kernels write and read them as rows of `features`."""

    __slots__ = ("cells", "layout")

    def __init__(self, layout: Layout, cells: Singles) -> None:
        self.layout, self.cells = layout, cells

    @classmethod
    def zeros(cls, count: int, row: RowType) -> tuple["Table", Records]:
        """A new table, and its rows for a kernel to fill in."""
        layout = _layout_of_row(row)
        cells = np.zeros((count, len(layout.names)), np.float32)
        return cls(layout, cells), np.ndarray(count, row, cells)

    @classmethod
    def of(cls, columns: Columns) -> "Table":
        return cls(layout_of(tuple(columns)), np.column_stack(list(columns.values())).astype(np.float32, order="C"))

    def __getitem__(self, name: str) -> Singles:
        return self.cells[:, self.layout.places[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.layout.names)

    def __len__(self) -> int:
        return len(self.layout.names)

    def select(self, wanted: Layout) -> Singles:
        """Some features of every row, in their order."""
        return self.cells.take(_selection(self.layout, wanted), 1)

    def places(self, wanted: Layout) -> Ints:
        """Where they stand among the cells, for a kernel to read them in place."""
        return _selection(self.layout, wanted)

    def rows(self, row: RowType) -> Records:
        """All its features as they lie, for a kernel. `row` is the type that it was made with."""
        return np.ndarray(len(self.cells), row, self.cells)

    def read(self, row: RowType) -> Records:
        """A copy of the features that a type of row names, for a kernel."""
        return np.ndarray(len(self.cells), row, self.select(_layout_of_row(row)))

    def where(self, chosen: Bools) -> "Table":
        return Table(self.layout, self.cells[chosen])

    def fill(self, other: "Table", rows: Ints) -> None:
        """Give each row the features of one of another table's. They must stand together here, in the same order."""
        first = self.layout.places[other.layout.names[0]]
        self.cells[:, first : first + len(other.layout.names)] = other.cells.take(rows, 0)


@cache
def _layout_of_row(row: RowType) -> Layout:
    return layout_of(row.names or ())


@cache
def _selection(layout: Layout, wanted: Layout) -> Ints:
    return np.array([layout.places[name] for name in wanted.names], np.int64)
