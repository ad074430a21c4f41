"""What the call so far says about a value heard now: callers repeat themselves more often than they change."""

import math
from operator import itemgetter

from msgspec import Struct

from sayagain.decision import LEAST_CONFIDENCE, Decision
from sayagain.dialogue import Memory
from sayagain.domain import Domain

_CONFIDENCE = itemgetter("confidence")


class Recall(Struct, frozen=True):
    """What is added to a value's log-odds for each unit of belief in it, and in the other values of its slot."""

    same: float = 0.0
    other: float = 0.0


def recalled_slots(domain: Domain) -> frozenset[str]:
    """Sensitive slots are left out: call state holds only masks of their values."""
    return frozenset(name for name in domain.slots if not domain.concepts[name].sensitive)


def beliefs_about(memory: Memory, name: str, value: str | None) -> tuple[float, float]:
    """The belief in a value, under a square root so that a faint earlier hearing counts, and that in its rivals."""
    same = other = 0.0
    for held, belief in memory.slots[name].beliefs:
        if held == value:
            same = math.sqrt(belief)
        else:
            other += belief
    return same, other


def apply_recall(recall: Recall, slots: frozenset[str], memory: Memory, decision: Decision) -> None:
    """Adjust the confidences of a decision's slot values in place, and keep them best first."""
    known, concepts, changed = memory.slots, decision["concepts"], False
    for concept in concepts:
        if (name := concept["name"]) in known and name in slots:
            same, other = beliefs_about(memory, name, concept.get("value"))
            confidence = concept["confidence"]
            odds = confidence * math.exp(recall.same * same + recall.other * other)
            concept["confidence"] = min(int(1e4 * odds / (odds + 1 - confidence) + 0.5), 9999) / 1e4
            changed = True
    if changed:
        concepts.sort(key=_CONFIDENCE, reverse=True)
        while concepts and concepts[-1]["confidence"] < LEAST_CONFIDENCE:
            concepts.pop()
