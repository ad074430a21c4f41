"""What the call so far says about a concept heard now.

Callers repeat a value more often than they change it, and in a call that is going badly everything is less sure.
"""

from collections.abc import Iterator
from math import exp, log, sqrt
from operator import attrgetter, itemgetter, mul

from msgspec import Struct
from msgspec.structs import replace

from sayagain.decision import LEAST_CONFIDENCE
from sayagain.dialogue.state import DialogueState
from sayagain.domain import Domain
from sayagain.scored import ScoredTurn

FEATURES = ("trouble", "trouble_slope", "held", "held_slope", "same", "other", "insisted", "echoed", "refused")

_FAINT = 0.01  # Concepts below this are left as they are.
_CONFIDENCE, _VALUE = itemgetter("confidence"), attrgetter("value")


class HistoryModel(Struct, frozen=True):
    """What each of the FEATURES adds to a concept's log-odds."""

    weights: tuple[float, ...]


def rescored_slots(domain: Domain) -> frozenset[str]:
    """Sensitive slots are left out: call state holds only masks of their values."""
    return frozenset(name for name in domain.slots if not domain.concepts[name].sensitive)


def history_features(
    slots: frozenset[str], before: DialogueState, scored: ScoredTurn
) -> Iterator[tuple[int, float, tuple[float, ...]]]:
    """The place of each concept that the call bears on, its log-odds, and as many of the FEATURES as apply."""
    known, trouble = before.slots, sqrt(min(before.stalled, 3))
    for place, concept in enumerate(scored.concepts):
        name, confidence = concept["name"], concept["confidence"]
        if confidence < _FAINT:
            return
        if "stance" in concept or name in scored.summed:
            continue
        if name in known and name in slots:
            slot, value, odds = known[name], concept.get("value"), log(confidence / (1 - confidence))
            same = other = echoed = 0.0
            for held, belief in slot.beliefs:
                if held == value:
                    same = belief
                    echoed = sqrt(belief) * (value in map(_VALUE, scored.question.acts))
                else:
                    other += belief
            insisted, refused = sqrt(same) * trouble, value in slot.refused
            yield place, odds, (trouble, trouble * odds, 1.0, odds, same, other, insisted, echoed, refused)
        elif trouble:
            odds = log(confidence / (1 - confidence))
            yield place, odds, (trouble, trouble * odds)


def apply_history(model: HistoryModel, slots: frozenset[str], before: DialogueState, scored: ScoredTurn) -> ScoredTurn:
    """The turn with its concepts' confidences adjusted, still best first."""
    concepts, weights = scored.concepts.copy(), model.weights
    for place, odds, features in history_features(slots, before, scored):
        concept = concepts[place] = concepts[place].copy()
        concept["confidence"] = min(int(1e4 / (1 + exp(-odds - sum(map(mul, weights, features)))) + 0.5), 9999) / 1e4
    concepts.sort(key=_CONFIDENCE, reverse=True)
    while concepts and concepts[-1]["confidence"] < LEAST_CONFIDENCE:
        concepts.pop()
    return replace(scored, concepts=concepts)
