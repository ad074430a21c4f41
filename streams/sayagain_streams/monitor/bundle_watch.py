"""The measures that belong to one bundle and come from a sample of its turns."""

from collections import Counter, defaultdict

from sayagain.bundle import Bundle
from sayagain.decision import Decision
from sayagain.monitoring import DriftWatch, confirmation, confirming
from sayagain.turn import Turn
from sayagain_streams.monitor.histogram import Histogram
from sayagain_streams.monitor.recent import RecentDecisions

_CONFIDENCE_EDGES = (0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


class BundleWatch:
    """Confidence by concept, drift, and refused confirmations."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.drift = DriftWatch(bundle.reference)
        self.confidences: dict[str, Histogram] = defaultdict(lambda: Histogram(_CONFIDENCE_EDGES))
        self.confirmations: Counter[bool] = Counter()  # By whether they were refused.
        self.predicted_refusals = 0.0

    def observe(self, turn: Turn, decision: Decision, recent: RecentDecisions) -> None:
        self.drift.observe(turn, decision)
        # Concepts come best first, so this keeps the best value of each.
        best = {concept["name"]: concept["confidence"] for concept in reversed(decision["concepts"])}
        for name, confidence in best.items():
            self.confidences[name].add(confidence)
        act = confirming(turn)
        before = act and recent.get(turn.call_id, turn.turn - 1)
        if act and before and (outcome := confirmation(self.bundle.domain, act, before, decision)):
            self.confirmations[outcome.refused] += 1
            self.predicted_refusals += outcome.predicted
