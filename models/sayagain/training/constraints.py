"""Fits the floors and ceilings of `confidence.constraints` on concepts that were rated out of fold."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from sayagain.arrays import Floats, Ints
from sayagain.concepts.catalogue import Catalogue
from sayagain.concepts.stances import STANCES
from sayagain.confidence.concept_features import Proposal
from sayagain.confidence.constraints import as_heard, plainness
from sayagain.confidence.model import ConfidenceModel
from sayagain.decision import MEANT, Stance
from sayagain.priors import CEILINGS

# The weight of what is assumed, in imagined concepts: plain ones that are right though the model rates them hopeless,
# for each concept; and for each stance, ones that the model is sure of and that are right as often as its prior says.
_IMAGINED_PLAIN, _IMAGINED_GOVERNED = 4, 20
_FLOORS = np.array([0.01, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 0.9, 0.95, 0.98])[:, None]
_CEILINGS = np.array([0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0])[:, None]
# No log may teach that a negated or retracted value is meant, or that a value needs no support from speech.
_HIGHEST: dict[Stance, float] = {"negated": 0.45, "retracted": 0.45, "unheard": CEILINGS["unheard"]}
_SUREST_IMAGINED = 0.95  # The model's confidence in an imagined concept.
_MISLABELLED = 1e-3  # The least chance that a label is given, so that one wrong label cannot settle a limit.


def fit_constraints(
    catalogue: Catalogue, model: ConfidenceModel, rated: Sequence[tuple[Proposal, Floats, Floats]], weight: float
) -> None:
    """Set the model's floors, and then its ceilings.

    Each proposal comes with its confidences and its labels. `weight` is what a row counts for, given that copies of a
    turn repeat its lesson.
    """
    labels = np.concatenate([each for _, _, each in rated])
    known, labels = ~np.isnan(labels), labels[~np.isnan(labels)]

    def column(of: Callable[[Proposal, Floats], Floats | Ints]) -> Floats:
        return np.asarray(np.concatenate([of(proposal, confidences) for proposal, confidences, _ in rated])[known])

    stances = column(lambda proposal, _: proposal.stances)
    places = column(lambda proposal, _: plainness(proposal).floor_place)
    plain = column(lambda proposal, _: plainness(proposal).degree) * (1 - stances.sum(axis=1))
    heard = column(partial(as_heard, catalogue, model))
    at_risk = heard < plain
    groups = (at_risk & (places == place) for place in range(2 * len(catalogue.names)))
    model.floors = np.array([fit_floor(heard[rows], plain[rows], labels[rows], weight) for rows in groups])
    heard = column(partial(as_heard, catalogue, model))
    for place, stance in enumerate(STANCES):
        rows = stances[:, place] > (0 if stance == "unasserted" else MEANT)  # That one comes in every degree.
        model.ceilings[stance] = _ceiling(stance, heard[rows], stances[rows, place], labels[rows], weight)


def fit_floor(heard: Floats, plain: Floats, labels: Floats, weight: float | Floats) -> float:
    """The factor on `plain` below which `heard` may not fall: high, unless the labels show the model right to doubt."""
    likelihood = _log_likelihood(np.maximum(heard, _FLOORS * plain), labels, weight)
    return float(_FLOORS[(likelihood + _IMAGINED_PLAIN * np.log(_FLOORS[:, 0])).argmax(), 0])


def _ceiling(stance: Stance, heard: Floats, fraction: Floats, labels: Floats, weight: float) -> float:
    """It stays at its prior unless the labels show that concepts with the stance are often meant after all."""
    prior = CEILINGS[stance]
    ceilings = _CEILINGS[(prior <= _CEILINGS[:, 0]) & (_CEILINGS[:, 0] <= _HIGHEST.get(stance, 1.0))]
    likelihood = _log_likelihood(heard - fraction * np.maximum(heard - ceilings, 0), labels, weight)
    sure = np.minimum(ceilings[:, 0], _SUREST_IMAGINED)
    likelihood += _IMAGINED_GOVERNED * (prior * np.log(sure) + (1 - prior) * np.log1p(-sure))
    return float(ceilings[likelihood.argmax(), 0])


def _log_likelihood(confidences: Floats, labels: Floats, weight: float | Floats) -> Floats:
    chances = np.maximum(np.where(labels > 0, confidences, 1 - confidences), _MISLABELLED)
    return np.asarray((weight * np.log(chances)).sum(axis=1))
