"""Applies a fitted `ConfidenceModel` to turns."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sayagain.arrays import Floats, Ints
from sayagain.calibration.fusion import FIRST_PASS, Fusion
from sayagain.calibration.logistic import sigmoid
from sayagain.calibration.table import Table
from sayagain.confidence.constraints import trust
from sayagain.confidence.features import Features, first_features, second_features
from sayagain.confidence.kobus import Kobus
from sayagain.confidence.model import PRIOR_PASS, ConfidenceModel, Recogniser
from sayagain.confidence.observation import FeatureExtractor
from sayagain.domain import Domain
from sayagain.turn import Turn

_MOST_UNCALIBRATED = 0.95  # Nothing is near certain until labels have shown it.

_Sort = tuple[str, int]  # A turn's recogniser, and its kind of evidence.


class Rated(Struct, gc=False):
    """A confidence for each row, and for each turn whether labelled turns of its kind stand behind it."""

    confidence: Floats
    calibrated: list[bool]


class ConfidenceEstimator:
    """Rates words and concepts. It keeps a cache of words, so it serves one thread."""

    def __init__(self, domain: Domain, model: ConfidenceModel, *, paper: bool) -> None:
        self._model, self._paper = model, paper
        scales = {name: each.scales for name, each in model.recognisers.items()}
        self.extractor = FeatureExtractor(domain, model.inventory, scales, model.priors)
        self._knowledge = self.extractor.knowledge(model.understanding)
        self._words = _Rater({name: each.words for name, each in model.recognisers.items() if each.words})
        self._concepts = _Rater({name: each.concepts for name, each in model.recognisers.items() if each.concepts})

    def estimate(self, turns: Sequence[Turn]) -> tuple[Features, Rated, Rated]:
        """The features of one or more turns, and the ratings of their words and of their concepts."""
        model, extractor, knowledge = self._model, self.extractor, self._knowledge
        extractor.vocabulary.trim()
        observation = extractor.observe(turns, model.understanding.lexicon)
        first = first_features(observation, knowledge)
        features = second_features(first, knowledge, model.first_words, model.first_concepts, paper=self._paper)
        kinds, concepts = observation.evidence.heard["kind"], features.concepts
        sorts = [(turn.recogniser or "", kind) for turn, kind in zip(turns, kinds.tolist(), strict=True)]
        return (
            features,
            self._words.rate(features.words, observation.words["turn"], sorts, kinds),
            self._concepts.rate(concepts.columns, concepts.candidates["turn"], sorts, kinds),
        )


def uncalibrated(model: ConfidenceModel) -> ConfidenceModel:
    """The model without the weights that were fitted on features. It keeps its phrases and its recognisers' scales."""
    recognisers = {name: Recogniser(each.scales) for name, each in model.recognisers.items()}
    return replace(model, first_words=PRIOR_PASS, first_concepts=PRIOR_PASS, recognisers=recognisers, floors=None)


class _Rater:
    """Rates words, or concepts, by the model of their turn's recogniser if that knows the turn's kind of evidence."""

    def __init__(self, models: Mapping[str, Fusion | Kobus]) -> None:
        self._models = models
        self._owners = {(name, kind): name for name, model in models.items() for kind in model.kinds}

    def rate(self, table: Table, turn: Ints, sorts: Sequence[_Sort], kinds: Ints) -> Rated:
        """`turn` is that of each row of the table. `sorts` and `kinds` are by turn."""
        owners, kinds = list(map(self._owners.get, sorts)), kinds.take(turn)
        confidences = self._by(owners[0], table, kinds)
        if owners.count(owners[0]) == len(owners):
            return Rated(confidences, [owners[0] is not None] * len(owners))
        for name in set(owners) - {owners[0]}:
            is_own = np.array([each == name for each in owners])
            np.copyto(confidences, self._by(name, table, kinds), where=is_own[turn])
        return Rated(confidences, [each is not None for each in owners])

    def _by(self, name: str | None, table: Table, kinds: Ints) -> Floats:
        return cautious(table) if name is None else self._models[name].confidences(table, kinds)


def cautious(table: Table) -> Floats:
    """The first pass, never near certainty."""
    if not len(table.cells):
        return np.zeros(0)
    return np.minimum(sigmoid(table[FIRST_PASS]), _MOST_UNCALIBRATED) * trust(table)
