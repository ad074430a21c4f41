"""Fits how much the call so far should count for or against a value."""

from collections.abc import Iterable

import numpy as np

from sayagain.calibration.logistic import Linear, logit
from sayagain.decision import Decision
from sayagain.dialogue import Memory
from sayagain.domain import Domain
from sayagain.intake import truth_of
from sayagain.recall import Recall, beliefs_about, recalled_slots
from sayagain.training.regression import fit_linear
from sayagain.turn import Label, Turn

_LEAST_ROWS = 200


def fit_recall(domain: Domain, decided: Iterable[tuple[Turn, Memory, Decision]]) -> Recall | None:
    """`decided` has held-out turns, each with the memory that it built on. None if too few come back to a slot."""
    slots, rows = recalled_slots(domain), []
    for turn, memory, decision in decided:
        labels = truth_of(turn).concepts
        for concept in decision["concepts"] if labels is not None and decision["calibrated"] else ():
            name, value = concept["name"], concept.get("value")
            if name in slots and name in memory.slots:
                right = Label(name, value) in (labels or ())
                rows.append((right, concept["confidence"], *beliefs_about(memory, name, value)))
    if len(rows) < _LEAST_ROWS:
        return None
    right, confidence, same, other = np.array(rows, np.float64).T
    columns = {"same": same, "other": other}
    fitted = fit_linear(columns, list(columns), right, Linear({}), strength=20.0, offset=logit(confidence))
    return Recall(fitted.weights["same"], fitted.weights["other"])
