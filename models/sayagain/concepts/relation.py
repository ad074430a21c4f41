"""Kobus's relation measure: how well a concept goes with the others in its utterance."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, kernel
from sayagain.calibration.table import features
from sayagain.decision import MEANT

SMOOTHING = 0.5  # Added to each relation's count.
# A concept's measure (eq. 6, or 7 if it is alone); whether it is alone; and the fraction of its partners not related.
RELATED = features(relation="measure lone unrelated")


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


def relate(relations: Relations | None, candidates: Records, name: Ints, said: Floats, out: Records) -> None:
    """Fill in `RELATED`. A concept's partners are its turn's other ones that were likelier `said` than not.

    One that is not said stands in for a said one of its class.
    """
    if relations:
        _measure(relations.information, candidates, name, said, np.empty(len(name), np.int64), out)
    else:
        out[list(RELATED.names or ())] = np.nan


@kernel
def _measure(information: Floats, candidates: Records, name: Ints, said: Floats, partners: Ints, out: Records) -> None:
    """Rows come in order of turn."""
    stop = count = 0
    for row in range(len(name)):
        if row == stop:
            count = 0
            while stop < len(name) and candidates[stop].turn == candidates[row].turn:
                partners[count] = name[stop]
                count, stop = count + (said[stop] >= MEANT), stop + 1
        total, itself, unrelated = 0.0, False, 0
        for place in range(count):
            pair = information[name[row], partners[place]]
            if partners[place] == name[row] and not itself:
                itself = True
            elif pair == pair:
                total += pair
            else:
                unrelated += 1
        others, own = count - itself, out[row]
        own["relation.measure"] = total / others if others else information[name[row], len(information) - 1]
        own["relation.lone"] = others == 0
        own["relation.unrelated"] = unrelated / max(others, 1)
