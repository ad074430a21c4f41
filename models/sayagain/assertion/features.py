"""The features of a place in a frame. A feature is a template's number and up to three symbols, as one integer."""

import numpy as np

from sayagain.arrays import Ints, inner, kernel

PADDING = 3  # Symbols at either end of a frame.

_LONGEST_STRETCH = 20  # Symbols on either side. Further words have no say, so that the work is in step with the words.
_SYMBOL_BITS = 16
_WORDS, _CLASSES = range(2)
_BASES = 10, 40  # Of the templates' numbers, in each of those rows.

# The places that templates look at: around the mention, where its clause and its stretch start, and where its clause
# stops. The last is for a template with fewer than three.
_POINTS = "left3 left2 left own right right2 right3 start start2 start3 first first2 stop stop2 none".split()  # noqa: SIM905
_OF_CLASSES = ["left3 left2 left", "right right2 right3", "start start2 start3", "own left2 left", "own right right2"]
_OF_BOTH = ["left", "right", "left2", "right2", "left2 left", "right right2", "left right", "own left", "own right"]
_OF_BOTH += ["start start2", "first first2", "stop", "stop stop2"]
_TEMPLATES = np.array(
    [
        (number, row, *map(_POINTS.index, f"{points} none none".split()[:3]))
        for base, row, listed in [
            (1, _CLASSES, _OF_CLASSES),
            *((base, row, _OF_BOTH) for row, base in enumerate(_BASES)),
        ]
        for number, points in enumerate(listed, base)
    ]
)
_FIRST_ZONE = len(_OF_BOTH)


def features_of(symbols: Ints, breaks: Ints, last_mark: int, at: int, is_asked: bool) -> Ints:
    """Each once. `symbols` has a row of words and one of classes. Classes up to `last_mark` end a clause, and all
    the `breaks` come before one.
    """
    features = np.empty(1 + len(_TEMPLATES) + 8 * _LONGEST_STRETCH, np.int64)
    return features[: _list_features(symbols, breaks, last_mark, at, is_asked, features)]


@kernel
def _list_features(symbols: Ints, breaks: Ints, last_mark: int, at: int, is_asked: bool, out: Ints) -> int:
    first, last = max(at - _LONGEST_STRETCH, PADDING), min(at + _LONGEST_STRETCH + 1, symbols.shape[1] - PADDING)
    start, stop = at, at + 1  # Of its clause.
    while start > first and symbols[_CLASSES, start - 1] > last_mark and not _has(breaks, symbols[_CLASSES, start]):
        start -= 1
    while stop < last and not _has(breaks, symbols[_CLASSES, stop]):
        stop += 1
    points = (
        at - 3,
        at - 2,
        at - 1,
        at,
        at + 1,
        at + 2,
        at + 3,
        start,
        start + 1,
        start + 2,
        first,
        first + 1,
        stop,
        stop + 1,
    )
    out[0], count = (symbols[_CLASSES, at] << _SYMBOL_BITS | is_asked) << _SYMBOL_BITS, 1
    for template in range(len(_TEMPLATES)):
        feature, row = _TEMPLATES[template, 0], _TEMPLATES[template, 1]
        for part in range(2, 5):
            point = _TEMPLATES[template, part]
            feature = feature << _SYMBOL_BITS | (symbols[row, points[point]] if point < len(points) else 0)
        out[count], count = feature, count + 1
    # Earlier clauses, its own on either side, and later ones: each symbol alone, and with the next one outward.
    for row in range(2):
        for place in range(first, last):
            zone = (place >= start) + (place > at) + (place >= stop)
            alone = ((_BASES[row] + _FIRST_ZONE + zone) << _SYMBOL_BITS | symbols[row, place]) << 2 * _SYMBOL_BITS
            for feature in alone, alone | symbols[row, place + (1 if place > at else -1)] << _SYMBOL_BITS:
                if place != at and not _has(out[:count], feature):
                    out[count], count = feature, count + 1
    return count


@inner
def _has(numbers: Ints, wanted: int) -> bool:
    found = False
    for at in range(len(numbers)):
        found |= numbers[at] == wanted
    return found
