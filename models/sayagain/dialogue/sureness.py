"""The probability that a turn's whole meaning is right: no concept wrong, and none missed."""

import math
from operator import mul

from sayagain.decision import ScoredWord
from sayagain.dialogue.listening import Reply
from sayagain.dialogue.model import Sureness


def prior_sureness(reply: Reply) -> float:
    """That of the least sure concept, meant or not. Unlike a product, it does not compound a guess about each."""
    weakest = reply.meant[-1]["confidence"]
    if reply.runner_up is None:
        return weakest
    return min(weakest, 1 - reply.runner_up["confidence"])


def sureness_features(reply: Reply, words: list[ScoredWord]) -> tuple[float, ...]:
    """What bears on it, for a turn that means something."""
    agreement = min(max(reply.agreement, 1e-4), 0.9999)
    doubt = len(words) - sum([word["confidence"] for word in words])
    return (
        1.0,
        math.log(agreement / (1 - agreement)),
        agreement,
        math.sqrt(doubt),
        doubt / len(words) if words else 1.0,
        min(len(reply.meant), 8),
    )


def learned_sureness(model: Sureness, reply: Reply, words: list[ScoredWord]) -> float:
    log_odds: float = sum(map(mul, model.weights, sureness_features(reply, words)))
    for concept in reply.meant:
        log_odds += model.offsets.get(concept["name"], 0.0)
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
