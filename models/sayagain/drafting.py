"""The part of a decision that depends on the turn alone: its words, concepts and topics."""

from collections.abc import Sequence

import numpy as np

from sayagain.bundle import Bundle
from sayagain.errors import InputError
from sayagain.hearing.drafts import Draft, drafts
from sayagain.hearing.hearer import Hearer, Rated
from sayagain.hearing.passes import Features
from sayagain.topics import TopicScorer
from sayagain.turn import Turn


class Drafter:
    """Drafts decisions in batches."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self._name = bundle, bundle.name
        self.hearer = Hearer(bundle.domain, bundle.hearing, paper=bundle.preset == "paper")
        self._topics = TopicScorer(bundle.topics) if bundle.topics else None

    def draft(self, turns: Sequence[Turn]) -> Sequence[Draft | InputError]:
        return self.write(*self.hearer.hear(turns))

    def write(self, features: Features, words: Rated, concepts: Rated) -> Sequence[Draft | InputError]:
        """Drafts from rated words and concepts.

        A decision is `calibrated` if what its verdict rests on is: its concepts, or in a domain that has none its
        topics, or else its words.
        """
        evidence, bundle = features.seen.evidence, self._bundle
        made = drafts(self.hearer.observer.catalogue, self._name, features, words.confidence, concepts.confidence)
        calibrated = {"words": words.calibrated}
        if self._topics and bundle.topics:
            for draft, result in zip(made, self._topics.score(evidence.hypotheses()), strict=True):
                draft.decision["topics"], draft.decision["domain"] = result
            kinds = {name: each.topic_kinds for name, each in bundle.hearing.recognisers.items()}
            pairs = zip(evidence.turns, evidence.kind.tolist(), strict=True)
            known = [kind in kinds.get(turn.recogniser or "", ()) for turn, kind in pairs]
            calibrated["topics"] = np.array(known) & bundle.topics.calibrated
        if bundle.domain.concepts:
            calibrated["concepts"] = concepts.calibrated
        for part, flags in calibrated.items():
            for index in np.flatnonzero(~flags).tolist():
                made[index].decision.setdefault("uncalibrated", []).append(part)
        for index in np.flatnonzero(~flags).tolist():
            made[index].decision["calibrated"] = False
        return [evidence.refused.get(index, each) for index, each in enumerate(made)] if evidence.refused else made
