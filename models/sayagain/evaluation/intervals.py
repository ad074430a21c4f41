"""Intervals by bootstrap over calls, since the turns of one call share a speaker, a line and a goal."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from sayagain.arrays import Floats
from sayagain.evaluation.figures import Figures, Measure, figures
from sayagain.evaluation.trials import Judged

RESAMPLES = 1000
LEAST_CALLS = 10  # Resampling fewer says little about the next call.
LEVEL = 0.95

Interval = tuple[float, float]


def resample(statistic: Callable[[Floats], Figures], calls: int, *, seed: int = 0) -> dict[Measure, Floats]:
    """Each figure's values over resamples of the calls, where `statistic` is given how often each call was drawn.

    A figure is left out if there are too few calls, or if more than a tenth of the resamples leave it undefined.
    """
    random = np.random.default_rng(seed)
    values: dict[Measure, list[float]] = defaultdict(list)
    for _ in range(RESAMPLES if calls >= LEAST_CALLS else 0):
        draws = np.bincount(random.integers(calls, size=calls), minlength=calls).astype(float)
        for measure, value in statistic(draws).items():
            if value is not None:
                values[measure].append(value)
    return {measure: np.array(some) for measure, some in values.items() if len(some) >= 0.9 * RESAMPLES}


def intervals(judged: Judged, *, seed: int = 0) -> dict[Measure, Interval]:
    """The 95% percentile interval of each figure that has one. An error never seen gives none, not "0 to 0"."""
    samples = resample(lambda draws: figures(judged, draws), judged.calls, seed=seed)
    ends = {measure: np.quantile(some, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]) for measure, some in samples.items()}
    return {measure: (float(low), float(high)) for measure, (low, high) in ends.items() if low < high}
