"""Word alignment: which of the words heard were really said."""

from collections.abc import Sequence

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
    costs = _costs(heard[:i], said[:j])
    while i and j:
        same = heard[i - 1] == said[j - 1]
        if costs[i][j] == costs[i - 1][j - 1] + (0 if same else _SUBSTITUTION):
            i, j = i - 1, j - 1
            right[i] = same
        elif costs[i][j] == costs[i - 1][j] + _GAP:
            i -= 1
        else:
            j -= 1
    return right


def _costs(heard: Sequence[str], said: Sequence[str]) -> list[list[int]]:
    """The least cost of aligning each prefix of `heard` (rows) with each prefix of `said` (columns)."""
    rows = [list(range(0, _GAP * len(said) + 1, _GAP))]
    for word in heard:
        above = rows[-1]
        cost = above[0] + _GAP
        row = [cost]
        for other, diagonal, up in zip(said, above, above[1:], strict=False):
            cost = diagonal if word == other else min(diagonal + _SUBSTITUTION, up + _GAP, cost + _GAP)
            row.append(cost)
        rows.append(row)
    return rows
