"""Kobus's acoustic measure: how much better the recogniser explains a word than a free phone loop does."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from sayagain.arrays import Floats

FRAMES_A_SECOND = 100
_SLACK = 0.05  # Seconds by which a word may overhang the loop.


def gain_over_loop(loop: Sequence[tuple[float, float, float]], start: Floats, end: Floats, acoustic: Floats) -> Floats:
    """The numerator of Kobus's eq. 9 for each word, in nats. A phone's score is shared out by overlap.

    A word with no duration, or one that the loop does not cover, gets NaN.
    """
    phones = np.fromiter(chain.from_iterable(sorted(loop)), np.float64, 3 * len(loop)).reshape(-1, 3)
    knots = np.maximum.accumulate(phones[:, :2].ravel())
    so_far = phones[:, 2].cumsum().repeat(2)
    so_far[::2] -= phones[:, 2]
    gain = acoustic - np.interp(end, knots, so_far) + np.interp(start, knots, so_far)
    return np.where((end > start) & (start > knots[0] - _SLACK) & (end < knots[-1] + _SLACK), gain, np.nan)


def acoustic_measure(gain: Floats, seconds: Floats) -> Floats:
    """Gain a frame: eq. 9 for a word, and eq. 10 when both arguments are sums over a concept's words."""
    return gain / np.where(seconds > 0, seconds * FRAMES_A_SECOND, np.nan)
