"""Signals: coarse facts about a turn and its decision. None holds anything that the caller said."""

import math
from typing import NamedTuple

from sayagain.decision import MEANT, Decision
from sayagain.turn import Turn

ABSENT = "none"


class Signals(NamedTuple):
    """The class that a turn falls in, for each distribution that is watched."""

    evidence: str  # The fields that the recogniser filled.
    hypotheses: str
    margin: str  # Between the scores of the first two hypotheses.
    own_confidence: str  # The recogniser's, in its best hypothesis.
    length: str
    word_confidence: str
    concept: str  # The name of the best one.
    concept_confidence: str
    domain: str
    verdict: str
    calibrated: str


def signals_of(turn: Turn, decision: Decision) -> Signals:
    """Sort a decided turn into its classes."""
    nbest = turn.nbest or []
    scores = [hypothesis.score for hypothesis in nbest[:2] if hypothesis.score is not None]
    words = [word["confidence"] for word in decision["words"]]
    best = decision["concepts"][0] if decision["concepts"] else None
    return Signals(
        evidence="+".join(
            [name for name in ("text", "nbest", "graph", "confusion", "phone_loop") if getattr(turn, name) is not None]
        ),
        hypotheses=_octave(len(nbest)),
        margin=_octave(abs(scores[0] - scores[1])) if len(scores) == 2 else ABSENT,
        own_confidence=_fifth(nbest[0].confidence if nbest else None),
        length=_octave(len(words)),
        word_confidence=_fifth(sum(words) / len(words) if words else None),
        concept=best["name"] if best and best["confidence"] >= MEANT else ABSENT,
        concept_confidence=_fifth(best["confidence"] if best else None),
        domain=str(decision["domain"]["inside"]) if "domain" in decision else ABSENT,
        verdict=decision["verdict"],
        calibrated=str(decision["calibrated"]),
    )


def _octave(amount: float) -> str:
    """Classes that double in width, so that they suit any scale."""
    return str(math.frexp(amount)[1]) if amount else "zero"


def _fifth(probability: float | None) -> str:
    return ABSENT if probability is None else str(min(int(probability * 5), 4))
