"""Kobus's relation measure: how well a concept goes with the others in its utterance."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Floats, Ints

SMOOTHING = 0.5


class Relations(Struct):
    """Pointwise mutual information between classes, NaN where no relation joins them. The last class is the empty one.

    `P(c | class)` cancels in eq. 5 and 7, so the measure depends on a concept's class and never on its value.
    """

    information: Floats


def count_relations(
    classes: int, utterances: Iterable[Sequence[int]], allowed: Iterable[tuple[int, int]] | None
) -> Relations:
    """Count one event for each related pair in an utterance and one for each lone concept (eq. 1 to 5, 7 and 8).

    With no `allowed` pairs, the relations are those seen. Each class also relates to itself and to the empty class.
    """
    counts = np.zeros((classes + 1, classes + 1))
    for utterance in utterances:
        for a, b in combinations(sorted(utterance), 2) if len(utterance) != 1 else [(utterance[0], classes)]:
            counts[a, b] += 1
    related = counts > 0 if allowed is None else np.zeros_like(counts, np.bool_)
    for pair in allowed or ():
        related[min(pair), max(pair)] = True
    related[range(classes), range(classes)] = related[:classes, classes] = True
    probability = (counts + SMOOTHING) * related
    joint = (probability + probability.T) / (2 * probability.sum())  # Half of P(R) each side, or all on the diagonal.
    marginal = joint.sum(axis=1)
    return Relations(np.log(np.where(joint > 0, joint, np.nan) / np.outer(marginal, marginal)))


def relation_measure(relations: Relations, turn: Ints, name: Ints, said: Bools) -> tuple[Floats, Floats, Floats]:
    """Each concept's measure (eq. 6, or 7 if it is alone), its number of partners, and how many are unrelated.

    Its partners are the turn's other `said` concepts. One that is not said stands in for a said one of its class.
    """
    classes = len(relations.information) - 1
    present = np.bincount(turn[said] * classes + name[said], minlength=(turn.max(initial=0) + 1) * classes)
    present = present.reshape(-1, classes).astype(np.float64)
    unrelated = np.isnan(relations.information[:classes, :classes])
    information = np.where(unrelated, 0.0, relations.information[:classes, :classes])
    owner, partner = present.nonzero()
    totals, strangers = np.zeros((2, *present.shape))
    np.add.at(totals, owner, present[owner, partner, None] * information[partner])
    np.add.at(strangers, owner, present[owner, partner, None] * unrelated[partner])
    itself = present[turn, name] > 0
    partners = present.sum(axis=1)[turn] - itself
    paired = (totals[turn, name] - itself * information[name, name]) / np.maximum(partners, 1)
    return np.where(partners > 0, paired, relations.information[name, classes]), partners, strangers[turn, name]
