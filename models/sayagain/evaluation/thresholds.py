"""Where to set the accept threshold: what each rate of wrong turns allows, going by the decisions' own `confidence`."""

from typing import NamedTuple

import numpy as np

from sayagain.arrays import Floats
from sayagain.evaluation.measures import upper_bound
from sayagain.evaluation.trials import Judged

RATES = (0.01, 0.02, 0.05)
LEAST_ACCEPTED = 20  # With fewer turns accepted, the error among them is mostly noise.


class Sweep(NamedTuple):
    """As the threshold falls through the turns' confidences: how many turns are accepted, and how many wrongly."""

    threshold: Floats
    accepted: Floats
    wrong: Floats


class Threshold(NamedTuple):
    """The lowest threshold that keeps to `max_wrong` on these turns; None if none does. The rest are fractions."""

    max_wrong: float
    threshold: float | None
    accepted: float
    confirmed: float
    wrong_among_accepted: float | None
    accepted_with_margin: float  # At the lowest threshold that shows the rate with 95% confidence, as training must.

    @property
    def command(self) -> str:
        return f"sayagain train ... --max-wrong {self.max_wrong:g}"


def sweep(judged: Judged) -> Sweep:
    """Every threshold that accepts enough turns to judge by."""
    confidences, right, counts = judged.meaning.counted()
    scores, rank = np.unique(-confidences, return_inverse=True)
    accepted, wrong = (np.cumsum(np.bincount(rank, weights), dtype=float) for weights in (counts, counts * ~right))
    usable = (scores < 0) & (accepted >= LEAST_ACCEPTED)
    return Sweep(-scores[usable], accepted[usable], wrong[usable])


def settings(judged: Judged) -> list[Threshold]:
    """One for each of `RATES`. An accepted turn that falls below the threshold is confirmed instead."""
    turns, (thresholds, accepted, wrong) = len(judged.meaning), sweep(judged)
    bounds = upper_bound(wrong, accepted)
    confidences, _, confirmable = judged.confirmable.counted()
    rows = []
    for rate in RATES if turns else ():
        with_margin = float(accepted[bounds <= rate].max(initial=0)) / turns
        kept = np.flatnonzero(wrong <= rate * accepted)
        if not len(kept):
            rows.append(Threshold(rate, None, 0.0, len(judged.confirmable) / turns, None, with_margin))
            continue
        threshold, count, mistakes = (float(column[kept[-1]]) for column in (thresholds, accepted, wrong))
        confirmed = float(confirmable[confidences < threshold].sum()) / turns
        rows.append(Threshold(rate, threshold, count / turns, confirmed, mistakes / count, with_margin))
    return rows
