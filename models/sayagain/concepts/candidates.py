"""The concepts that a turn might hold, gathered from any number of sources."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sayagain.arrays import Ints, Records, join_rows, kernel, record, take_rows

# A concept that a turn might hold.
CANDIDATE = record(
    ints=(
        "turn item "
        "key "  # Of its value; see `catalogue.value_key`.
        "mention "  # Shared by the candidates that the same words could name; -1 if no such words were heard.
        "node "  # Of its phrase in the trie, if it is one.
        "rank "  # Of the first hypothesis that has it, or -1.
        "first_arc last_arc "
        "typed"  # Its place among the batch's values that the domain does not list, or -1.
    ),
    floats=(
        "listed lattice "  # Posterior of its words in the N-best list and the lattice, outside any longer phrase.
        "nested "  # The same inside longer phrases too, over both.
        "fit "  # How surely those words name it, if they were said.
        "words pairs "  # The fraction of its own text's words, and word pairs, that were heard, in any order.
        "gain seconds"  # Over the phone loop, and in all: both summed over its words.
    ),
)
_MERGED = 1 << 62  # The turn of a row that another stands for, which sorts it last.


class Found(Struct, gc=False):
    """What one source proposes for a batch: `CANDIDATE` rows, with mentions and `typed` places counted from 0."""

    rows: Records
    values: Sequence[str] = ()  # Those that `typed` points to.


def merge(sources: Sequence[Found]) -> tuple[Records, list[str]]:
    """All the sources' candidates in order of turn, and their values.

    Where several propose one concept and value for a turn, the row with most posterior stands.
    """
    if len(sources) == 1:
        return sources[0].rows, list(sources[0].values)
    rows, first = join_rows([source.rows for source in sources]), 0
    values: list[str] = []
    for source in sources:
        _renumber(rows[:first], len(values), rows[first : (first := first + len(source.rows))])
        values += source.values
    count = _merge(rows, np.lexsort((rows["key"], rows["item"], rows["turn"])))
    kept = rows["turn"].argsort(kind="stable")[:count]  # A turn's rows keep their order, whatever the batch.
    return take_rows(rows, kept), values


@kernel
def _renumber(earlier: Records, values: int, rows: Records) -> None:
    """Number a source's mentions and values after those of the earlier sources."""
    mentions = 0
    for row in earlier:
        mentions = max(mentions, row.mention + 1)
    for row in rows:
        row.mention += mentions * (row.mention >= 0)
        row.typed += values * (row.typed >= 0)


@kernel
def _merge(rows: Records, order: Ints) -> int:
    """Mark the rows that another stands for, and count the rest. `order` puts one concept and value's rows together."""
    start = count = 0
    while start < len(order):
        best, stop = order[start], start + 1
        while stop < len(order):
            row, leader = rows[order[stop]], rows[best]
            if (row.turn != leader.turn) | (row.item != leader.item) | (row.key != leader.key):
                break
            if row.listed + row.lattice > leader.listed + leader.lattice:
                best = order[stop]
            stop += 1
        for place in order[start:stop]:
            if place != best:
                rows[place].turn = _MERGED
        start, count = stop, count + 1
    return count
