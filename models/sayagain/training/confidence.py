"""Fits the confidences of words and concepts, in stages: each learns from the last one's out-of-fold output."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from msgspec.structs import replace

from sayagain.arrays import Bools, Floats, Ints
from sayagain.calibration.logistic import Linear
from sayagain.calibration.table import Table
from sayagain.concepts.catalogue import Catalogue
from sayagain.concepts.lexicon import links
from sayagain.confidence import word_features
from sayagain.confidence.estimator import Rated, cautious
from sayagain.confidence.features import Features, first_features, second_features
from sayagain.confidence.knowledge import Knowledge
from sayagain.confidence.model import PRIOR_PASS, ConfidenceModel, Recogniser, UnderstandingModel
from sayagain.confidence.observation import FeatureExtractor
from sayagain.domain import Domain
from sayagain.intake import truth_of
from sayagain.recognition.graphs import unknown_arcs
from sayagain.recognition.ngrams import SPOT, Spotted, pruned
from sayagain.training.constraints import fit_constraints
from sayagain.training.corpus import FOLDS, concept_labels, folds_of, word_labels
from sayagain.training.fusion import Rows, fit_fusion, fit_kobus, usable
from sayagain.training.habits import fit_priors
from sayagain.training.inventory import take_inventory
from sayagain.training.regression import fit_linear
from sayagain.training.scales import fit_scales
from sayagain.training.understanding import Learner, fit_relations, no_classifier
from sayagain.training.variants import poorer_copies
from sayagain.turn import Turn

LEAST_TO_CALIBRATE = 30  # Labelled turns of one recogniser and one kind of evidence.
CONFIDENCE_STEPS = FOLDS + 5
_MOST_FIRST_PASS_ROWS = 400_000  # More would not move its few weights.
_FIRST_PASS_PRIOR = 15.0  # How firmly the first pass holds to its priors.
_FORGETFUL = 0.12  # Of the copies. They teach the fusion what to make of a value that no log had.


@dataclass
class FoldBatch:
    """Turns of one fold, with features from knowledge that never saw that fold."""

    fold: int
    places: Ints | None  # Of its turns in the corpus; None for altered copies.
    knowledge: Knowledge
    features: Features
    words: Rated | None = None
    concepts: Rated | None = None


@dataclass(frozen=True)
class Part:
    """Words or concepts: the field of `Truth` that labels them, and how to get at their rows."""

    name: str
    label: str
    columns: Callable[[Features], Table]
    turn: Callable[[Features], Ints]
    labels: Callable[[Catalogue, Features], Floats]

    def is_labelled(self, turn: Turn) -> bool:
        return getattr(truth_of(turn), self.label) is not None

    def count(self, turns: Sequence[Turn]) -> int:
        return sum(map(self.is_labelled, turns))


WORDS = Part(
    "words", "text", lambda f: f.words, lambda f: f.observation.words["turn"], lambda _, f: word_labels(f.observation)
)
CONCEPTS = Part(
    "concepts",
    "concepts",
    lambda f: f.concepts.columns,
    lambda f: f.concepts.candidates["turn"],
    lambda catalogue, f: concept_labels(catalogue, f.observation, f.concepts),
)


def fit_confidence(
    domain: Domain,
    turns: Sequence[Turn],
    *,
    paper: bool,
    without: Collection[str],
    seed: int,
    step: Callable[[str], None],
) -> tuple[ConfidenceModel, list[FoldBatch]]:
    """The fitted model, and the turns as it rates them out of fold. `without` is as for `train`."""
    step("Reading the language")
    catalogue = Catalogue(domain)
    has_labels = bool(WORDS.count(turns) + CONCEPTS.count(turns))
    phrasebook = take_inventory(catalogue, turns if has_labels else [])
    if "partial" in without:
        phrasebook.lexicon.parts = links(len(phrasebook.nodes), ())
    priors = fit_priors(domain, turns)
    extractor = FeatureExtractor(domain, phrasebook.inventory, {}, priors)
    understanding = UnderstandingModel(
        phrasebook.lexicon, no_classifier(extractor, phrasebook), fit_relations(extractor, [])
    )
    model = ConfidenceModel(phrasebook.inventory, understanding, PRIOR_PASS, PRIOR_PASS, priors)
    if not turns:
        return model, []
    for name in sorted({turn.recogniser or "" for turn in turns}):
        own = [turn for turn in turns if (turn.recogniser or "") == name]
        model.recognisers[name] = Recogniser(fit_scales(own))
    extractor.scales = {name: each.scales for name, each in model.recognisers.items()}

    learner = (
        Learner(
            extractor, phrasebook, extractor.observe(turns, phrasebook.lexicon), paper=paper, without=without, seed=seed
        )
        if has_labels
        else None
    )
    folds, random = folds_of(turns, seed), np.random.default_rng(seed)
    learned = {}
    for fold in range(FOLDS):
        step(f"Learning without fold {fold + 1} of {FOLDS}")
        if (folds == fold).any():
            learned[fold] = learner.fit(folds != fold) if learner else understanding
    step("Learning from all calls")
    if learner:
        model.understanding = learner.fit(np.ones(len(turns), np.bool_))
        lexicon = model.understanding.lexicon
        linked = np.diff(lexicon.phrases.offsets + lexicon.parts.offsets) > 0
        model.inventory.trie = pruned(extractor.trie, linked | (model.understanding.classifier.node_input >= 0))
    del learner  # It holds all the turns' evidence, as the batches will.

    step("Weighing the evidence")
    batches = []
    for fold, held_out in learned.items():
        places = np.flatnonzero(folds == fold)
        batches.append(_batch(extractor, held_out, [turns[place] for place in places.tolist()], fold, places))
        if has_labels and not paper:
            batches += _altered(extractor, batches[-1], len(turns), random)
    if not paper and WORDS.count(turns) >= LEAST_TO_CALIBRATE:
        model.first_words = _first_pass(rows_of(catalogue, batches, WORDS), word_features.FIRST_PASS_INPUTS, without)
    learns_concepts = bool(catalogue.names) and not paper and CONCEPTS.count(turns) >= LEAST_TO_CALIBRATE
    if learns_concepts:
        names = batches[0].features.concepts.columns.layout.names
        model.first_concepts = _first_pass(rows_of(catalogue, batches, CONCEPTS), names, without)
    for batch in batches:
        first = model.first_words, model.first_concepts
        batch.features = second_features(batch.features, batch.knowledge, *first, paper=paper)
        if batch.places is None:  # A copy is never decided, so it has no more use for its arcs.
            batch.features.observation.evidence.arcs = unknown_arcs(0)
    for part in (WORDS, CONCEPTS):
        step(f"Calibrating {part.name}")
        _calibrate(catalogue, model, batches, part, paper=paper, without=without, seed=seed)
    whole = [batch for batch in batches if batch.places is not None]
    if learns_concepts:
        rated = [(each.features, each.concepts.confidence) for each in batches if each.concepts]
        weight = len(turns) / sum(len(each.observation.questions) for each, _ in rated)
        fit_constraints(
            catalogue, model, [(each.concepts, own, CONCEPTS.labels(catalogue, each)) for each, own in rated], weight
        )
    return model, whole


def _batch(
    extractor: FeatureExtractor, learned: UnderstandingModel, turns: Sequence[Turn], fold: int, places: Ints | None
) -> FoldBatch:
    knowledge = extractor.knowledge(learned)
    features = first_features(extractor.observe(turns, learned.lexicon), knowledge)
    features.observation.spotted = Spotted(np.zeros(0, np.int64), np.zeros(0, SPOT))  # They have done their work.
    return FoldBatch(fold, places, knowledge, features)


def _altered(
    extractor: FeatureExtractor, whole: FoldBatch, corpus: int, random: np.random.Generator
) -> list[FoldBatch]:
    """Copies with less evidence. A few are rated as if half the values had never been seen in training."""
    evidence, learned = whole.features.observation.evidence, whole.knowledge.understanding
    classifier, spelling = learned.classifier, learned.lexicon.spelling
    copies = poorer_copies(evidence.turns, evidence.lists, corpus, random)
    listed = np.diff(spelling.offsets) > 0
    forgotten = listed & (random.random(len(listed)) < 0.5)
    token_head = classifier.token_head.copy()
    token_head[spelling.target[forgotten.repeat(np.diff(spelling.offsets))]] = -1
    forgetful = replace(classifier, item_head=np.where(forgotten, -1, classifier.item_head), token_head=token_head)
    forgetful = replace(forgetful, items=np.where(forgotten[classifier.items], -1, classifier.items))
    few = random.random(len(copies)) < _FORGETFUL
    return [
        _batch(extractor, understanding, list(compress(copies, chosen)), whole.fold, None)
        for understanding, chosen in ((learned, ~few), (replace(learned, classifier=forgetful), few))
        if chosen.any()
    ]


def rows_of(catalogue: Catalogue, batches: Sequence[FoldBatch], part: Part) -> Rows:
    tables = [part.columns(batch.features) for batch in batches]
    sizes = [len(part.turn(batch.features)) for batch in batches]
    return Rows(
        Table(tables[0].layout, np.concatenate([table.cells for table in tables])),
        np.concatenate([part.labels(catalogue, batch.features) for batch in batches]),
        np.repeat([batch.fold for batch in batches], sizes),
        np.concatenate(
            [batch.features.observation.evidence.heard["kind"][part.turn(batch.features)] for batch in batches]
        ),
        np.repeat([batch.places is not None for batch in batches], sizes),
    )


def _first_pass(rows: Rows, names: Collection[str], without: Collection[str]) -> Linear:
    sampled = np.random.default_rng(0).random(len(rows.labels)) * len(rows.labels) < _MOST_FIRST_PASS_ROWS
    rows = rows.where(rows.labelled & sampled)
    return fit_linear(
        rows.columns, usable(names, without), rows.labels, PRIOR_PASS, strength=_FIRST_PASS_PRIOR, weight=rows.weight
    )


def _calibrate(
    catalogue: Catalogue,
    model: ConfidenceModel,
    batches: Sequence[FoldBatch],
    part: Part,
    *,
    paper: bool,
    without: Collection[str],
    seed: int,
) -> None:
    """Give each recogniser with enough labels its fusion of this part, and each batch its out-of-fold rating."""
    rows = rows_of(catalogue, batches, part)
    turns = [turn for batch in batches for turn in batch.features.observation.evidence.turns]
    turn_starts = np.cumsum([0, *(len(batch.features.observation.evidence.turns) for batch in batches)])
    owner = np.concatenate(
        [part.turn(each.features) + start for each, start in zip(batches, turn_starts, strict=False)]
    )
    kinds = np.concatenate([batch.features.observation.evidence.heard["kind"] for batch in batches])
    whole = np.repeat([batch.places is not None for batch in batches], np.diff(turn_starts))
    labelled = np.array(list(map(part.is_labelled, turns)))
    confidence, calibrated = cautious(rows.columns), np.zeros(len(turns), np.bool_)
    for name, recogniser in model.recognisers.items():
        own: Bools = np.array([(turn.recogniser or "") == name for turn in turns])
        chosen = rows.where(own[owner])
        if (own & labelled & whole).sum() < LEAST_TO_CALIBRATE or not chosen.labelled.any():
            continue
        counts = Counter(kinds[own & labelled].tolist())
        known = sorted(kind for kind, count in counts.items() if count >= LEAST_TO_CALIBRATE)
        fusion, rated = fit_kobus(chosen, known) if paper else fit_fusion(chosen, known, without, seed)
        setattr(recogniser, part.name, fusion)
        calibrated |= own & np.isin(kinds, known)
        confidence[own[owner]] = np.where(np.isin(chosen.kind, known), rated, confidence[own[owner]])
    row_starts = owner.searchsorted(turn_starts)
    for index, batch in enumerate(batches):
        own_rows, own_turns = slice(*row_starts[index : index + 2]), slice(*turn_starts[index : index + 2])
        setattr(batch, part.name, Rated(confidence[own_rows], calibrated[own_turns].tolist()))
