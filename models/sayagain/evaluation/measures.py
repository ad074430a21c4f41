"""Measures of confidences and scores, on plain arrays.

Each takes one number and one truth value an item, and optionally how many times each item counts.
A measure that its items cannot define is None.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sayagain.arrays import Bools, Floats
from sayagain.decision import MEANT

FLOOR = 0.001  # The least probability that a logarithm is taken of, so that one slip costs 6.9 nats at most.
BINS = 10
CONFIDENCE = 0.95  # With which `upper_bound` holds.


class Reliability(NamedTuple):
    """For each tenth of the confidence scale that has items: their mean confidence, share right, and number."""

    confidence: Floats
    accuracy: Floats
    size: Floats


class Det(NamedTuple):
    """The detection error trade-off: both error rates as the threshold falls, from accepting nothing to everything."""

    false_acceptance: Floats
    true_acceptance: Floats

    @property
    def false_rejection(self) -> Floats:
        return np.clip(1 - self.true_acceptance, 0, 1)

    @property
    def auroc(self) -> float:
        return float(np.trapezoid(self.true_acceptance, self.false_acceptance))

    @property
    def eer(self) -> float:
        return float(np.interp(1, self.false_acceptance + self.true_acceptance, self.false_acceptance))

    @property
    def fpr95(self) -> float:
        return float(self.false_acceptance[np.argmax(self.true_acceptance >= 0.95)])


def log_loss(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The summed cross entropy, in nats."""
    confidence, right, weights = _items(confidence, right, weights)
    return float(-(weights * np.log(np.maximum(np.where(right, confidence, 1 - confidence), FLOOR))).sum())


def nce(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """NIST's normalised cross entropy, which is Kobus's ΔH: 1 is perfect, and 0 no better than the fraction right.

    None unless some items are right and some wrong.
    """
    confidence, right, weights = _items(confidence, right, weights)
    hits, misses = weights[right].sum(), weights[~right].sum()
    if not hits or not misses:
        return None
    share = hits / (hits + misses)
    return 1 - log_loss(confidence, right, weights) / log_loss([share, share], [True, False], [hits, misses])


def reliability(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> Reliability:
    """The points of a reliability diagram."""
    confidence, right, weights = _items(confidence, right, weights)
    bins = np.minimum((confidence * BINS).astype(np.int64), BINS - 1)
    count, claimed, hits = (np.bincount(bins, weights * part, BINS) for part in (1, confidence, right))
    used = count > 0
    return Reliability(claimed[used] / count[used], hits[used] / count[used], count[used].astype(float))


def ece(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """Expected calibration error: the mean gap between confidence and share right, in ten bins. None with no items."""
    bins = reliability(confidence, right, weights)
    return float(np.average(abs(bins.confidence - bins.accuracy), weights=bins.size)) if len(bins.size) else None


def ice(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """Item cross entropy, in nats for each true item. None with no true item.

    A true item that was not found is to be given with a confidence of 0.
    """
    confidence, right, weights = _items(confidence, right, weights)
    true = float(weights[right].sum())
    return log_loss(confidence, right, weights) / true if true else None


def f1(confidence: ArrayLike, right: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """F1 of the items at 0.5 or more, with missed items given as for `ice`. None if no item is true or taken."""
    confidence, right, weights = _items(confidence, right, weights)
    taken = confidence >= MEANT
    both = weights[right].sum() + weights[taken].sum()
    return float(2 * weights[right & taken].sum() / both) if both else None


def det(score: ArrayLike, positive: ArrayLike, weights: ArrayLike | None = None) -> Det | None:
    """The error trade-off of a score on any scale; equal scores make one step. None unless both kinds occur."""
    score, positive, weights = _items(score, positive, weights)
    rank = np.unique(-score, return_inverse=True)[1]
    steps = [np.bincount(rank, weights * kind) for kind in (~positive, positive)]
    if not all(step.any() for step in steps):
        return None
    return Det(*(np.append(0.0, np.cumsum(step / step.sum())) for step in steps))


def auroc(score: ArrayLike, positive: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """The chance that a positive outscores a negative, a tie counting half. None unless both kinds occur."""
    curve = det(score, positive, weights)
    return None if curve is None else curve.auroc


def eer(score: ArrayLike, positive: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """The equal error rate, interpolated between thresholds. None unless both kinds occur."""
    curve = det(score, positive, weights)
    return None if curve is None else curve.eer


def fpr95(score: ArrayLike, positive: ArrayLike, weights: ArrayLike | None = None) -> float | None:
    """The fraction of negatives accepted once 95% of positives are. None unless both kinds occur."""
    curve = det(score, positive, weights)
    return None if curve is None else curve.fpr95


def share(chosen: Bools, weights: Floats) -> float | None:
    """The fraction of the items that are chosen. None with no items."""
    return float(weights[chosen].sum() / weights.sum()) if weights.any() else None


def upper_bound(wrong: ArrayLike, count: ArrayLike) -> Floats:
    """Clopper and Pearson's one-sided bound on a rate."""
    from scipy.special import betaincinv  # Slow to import, and a worker needs none of it.

    wrong, count = np.asarray(wrong, float), np.asarray(count, float)
    return np.where(wrong < count, betaincinv(wrong + 1, count - wrong, CONFIDENCE), 1.0)


def _items(numbers: ArrayLike, truths: ArrayLike, weights: ArrayLike | None) -> tuple[Floats, Bools, Floats]:
    numbers, truths = np.asarray(numbers, float), np.asarray(truths, bool)
    weights = np.ones(numbers.shape) if weights is None else np.asarray(weights, float)
    if not numbers.shape == truths.shape == weights.shape:
        raise ValueError(f"shapes must be equal, got {numbers.shape}, {truths.shape} and {weights.shape}")
    return numbers, truths, weights
