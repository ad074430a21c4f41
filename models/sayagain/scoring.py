"""The part of a decision that depends on the turn alone: its words, concepts and topics."""

from collections.abc import Collection, Mapping, Sequence

from sayagain.bundle import Bundle
from sayagain.confidence.estimator import ConfidenceEstimator, Rated
from sayagain.confidence.features import Features
from sayagain.confidence.listing import Lister
from sayagain.errors import InputError
from sayagain.identity.sounding import Sounder
from sayagain.masking import LogMasker
from sayagain.recognition.evidence import Evidence, Weighted, with_poorer
from sayagain.scored import ScoredTurn
from sayagain.topics import TopicResult, TopicScorer
from sayagain.topics.words import weighty
from sayagain.turn import Turn
from sayagain.values import value_types
from sayagain.values.spelled import SpelledType


class TurnScorer:
    """Scores turns in batches."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self._masker = bundle, LogMasker(bundle.domain)
        self.estimator = ConfidenceEstimator(bundle.domain, bundle.confidence_model, paper=bundle.preset == "paper")
        self._lister = Lister(self.estimator.extractor.catalogue, bundle.confidence_model)
        self._topics = TopicScorer(bundle.topics) if bundle.topics else None
        self._topic_kinds = {
            name: with_poorer(each.topic_kinds) for name, each in bundle.confidence_model.recognisers.items()
        }
        self._spelled = {name for name, kind in value_types(bundle.domain).items() if isinstance(kind, SpelledType)}
        self._sounder = Sounder(bundle.domain, self.estimator.extractor.vocabulary.token_ids)
        # A decision is `calibrated` if what its verdict rests on is.
        self._decisive = "concepts" if bundle.domain.concepts else "topics" if bundle.topics else "words"

    def score(self, turns: Sequence[Turn]) -> Sequence[ScoredTurn | InputError]:
        return self.assemble(*self.estimator.estimate(turns))

    def assemble(
        self, features: Features, words: Rated, concepts: Rated, topics: Mapping[int, TopicResult] | None = None
    ) -> Sequence[ScoredTurn | InputError]:
        """Scored turns from rated words and concepts. Training passes its out-of-fold `topics`, by place."""
        observation, evidence = features.observation, features.observation.evidence
        listed = self._lister.results(features, words.confidence, concepts.confidence)
        texts = evidence.hypotheses() if self._topics or self._spelled else []
        topics = self._with_topics(evidence, texts, listed.secrets, topics or {})
        uncalibrated = self._uncalibrated(evidence, words, concepts)
        for index, question in enumerate(observation.questions) if self._spelled else ():
            if not self._spelled.isdisjoint(question.slots):
                texts[index] += evidence.paths(index)
        scored = [
            evidence.refused.get(index)
            or ScoredTurn(
                hypotheses[0].text,
                listed.words[index],
                listed.concepts[index],
                observation.questions[index],
                self._decisive not in (parts := uncalibrated.get(index, ())),
                parts,
                found.topics if (found := topics.get(index)) else None,
                found.domain if found and found.topics else None,
                observation.mentioned.best[index],
                listed.secrets.get(index, ()),
                gist=observation.mentioned.gists[index],
                hypotheses=texts[index] if self._spelled else (),
            )
            for index, hypotheses in enumerate(evidence.lists)
        ]
        if not self._sounder.listed or self._bundle.preset == "paper":
            return scored
        return [each if isinstance(each, InputError) else self._sounder.revise(each) for each in scored]

    def _with_topics(
        self, evidence: Evidence, texts: list[Weighted], secrets: Collection[int], known: Mapping[int, TopicResult]
    ) -> Mapping[int, TopicResult]:
        """Secrets were kept from the topic model in training, so they are kept from it here."""
        wanted = [index for index in range(len(evidence.turns)) if index not in known] if self._topics else []
        if not self._topics or not wanted:
            return known
        hypotheses = texts.copy()
        for index in secrets:
            turn = evidence.turns[index]
            scrubbed = [(self._masker.scrub(text, turn), posterior) for text, posterior in weighty(texts[index])]
            hypotheses[index] = [each for each in scrubbed if each[0]]
        return {**known, **dict(zip(wanted, self._topics.score([hypotheses[index] for index in wanted]), strict=True))}

    def _uncalibrated(self, evidence: Evidence, words: Rated, concepts: Rated) -> dict[int, list[str]]:
        """For some turns, the parts of the bundle that no labelled turns of their kind stand behind."""
        parts = [("words", words.calibrated)]
        if topics := self._bundle.topics:
            pairs = zip(evidence.turns, evidence.heard["kind"].tolist(), strict=True)
            known = self._topic_kinds if topics.calibrated else {}
            parts.append(("topics", [kind in known.get(turn.recogniser or "", ()) for turn, kind in pairs]))
        if self._bundle.domain.concepts:
            parts.append(("concepts", concepts.calibrated))
        uncalibrated: dict[int, list[str]] = {}
        for part, calibrated in parts:
            for index, is_calibrated in enumerate(calibrated):
                if not is_calibrated:
                    uncalibrated.setdefault(index, []).append(part)
        return uncalibrated
