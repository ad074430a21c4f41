"""Fits how a concept's values are ranked, and how sure the ranking is, on what was found out of fold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from sayagain.arrays import Floats
from sayagain.calibration.logistic import Linear
from sayagain.clues import Attempt
from sayagain.spelling.ranking import FoundValues, ValueRanker, prior_choice, prior_listed
from sayagain.training.regression import fit_linear

_CHOICE_PRIOR, _LISTED_PRIOR = 2.0, 3.0  # How firmly each model holds to the weights for no labels.


class RankedAttempt(NamedTuple):
    """What was found after a turn, and the place of the right value in it, or -1."""

    attempts: tuple[Attempt, ...]
    found: FoundValues
    right: int


def fit_choice(trials: Sequence[RankedAttempt], case: str) -> list[float]:
    """A conditional logit over the values of each trial that has the right one."""
    start, trials = np.array(prior_choice(case)), [each for each in trials if each.right >= 0]
    if not trials:
        return list(start.tolist())
    rows = np.concatenate([each.found.features - each.found.features[each.right] for each in trials])
    sizes = np.array([len(each.found.symbols) for each in trials])
    firsts = sizes.cumsum() - sizes

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = rows @ weights
        totals = np.logaddexp.reduceat(scores, firsts)
        slope = np.exp(scores - totals.repeat(sizes)) @ rows + _CHOICE_PRIOR * (weights - start)
        return totals.sum() + _CHOICE_PRIOR * ((weights - start) ** 2).sum() / 2, slope

    return list(minimize(loss, start, jac=True, method="L-BFGS-B").x.tolist())


def fit_listed(trials: Sequence[RankedAttempt], case: str, ranker: ValueRanker) -> Linear:
    """`ranker` has the fitted choice."""
    rows = [ranker.listed_features(each.found, ranker.shares(each.found, case), each.attempts) for each in trials]
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    labels = np.array([each.right >= 0 for each in trials], np.float64)
    return fit_linear(columns, list(columns), labels, prior_listed(case), strength=_LISTED_PRIOR)
