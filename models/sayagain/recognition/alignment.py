"""Word alignment: which of the words heard were really said."""

from collections.abc import Sequence

import numpy as np

from sayagain.arrays import Ints

# NIST's weights, as in sclite.
_SUBSTITUTION = 4
_GAP = 3


def matches(heard: Sequence[str], said: Sequence[str]) -> list[bool]:
    """For each word heard, whether the cheapest alignment pairs it with an equal word said.

    Ties are settled from the end: a pair before an insertion, and an insertion before a deletion.
    """
    right = [False] * len(heard)
    i, j = len(heard), len(said)
    while i and j and heard[i - 1] == said[j - 1]:  # A shared ending needs no table.
        i, j = i - 1, j - 1
        right[i] = True
    if not (i and j):
        return right
    costs = _costs(heard[:i], said[:j])
    while i and j:
        same = heard[i - 1] == said[j - 1]
        if costs[i, j] == costs[i - 1, j - 1] + (0 if same else _SUBSTITUTION) - 2 * _GAP:
            i, j = i - 1, j - 1
            right[i] = same
        elif costs[i, j] == costs[i - 1, j]:
            i -= 1
        else:
            j -= 1
    return right


def _costs(heard: Sequence[str], said: Sequence[str]) -> Ints:
    """The least cost of aligning each prefix of `heard` (rows) with each prefix of `said` (columns).

    Each is less the cost of making all those words gaps. A gap is then free, and a row is a running minimum.
    """
    ids = {word: number for number, word in enumerate(said)}
    differs = np.array([ids.get(word, -1) for word in heard])[:, None] != [ids[word] for word in said]
    costs = np.zeros((len(heard) + 1, len(said) + 1), np.int64)
    for row, pair in enumerate(differs * _SUBSTITUTION - 2 * _GAP):
        np.minimum.accumulate(np.minimum(costs[row, :-1] + pair, costs[row, 1:]), out=costs[row + 1, 1:])
    return costs
