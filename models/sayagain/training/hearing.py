"""Fits the confidences of words and concepts, in stages: each learns from the last one's out-of-fold output."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from sayagain.arrays import Bools, Floats, Ints
from sayagain.calibration.logistic import Columns, Linear
from sayagain.concepts.catalogue import Catalogue
from sayagain.domain import Domain
from sayagain.hearing import concept_features, word_features
from sayagain.hearing.hearer import Rated, cautious
from sayagain.hearing.model import Hearing, Knowledge, Recogniser
from sayagain.hearing.observation import Observer
from sayagain.hearing.passes import Features, first_features, second_features
from sayagain.intake import truth_of
from sayagain.recognition.ngrams import Spotted, pruned
from sayagain.training.corpus import FOLDS, concept_labels, folds_of, word_labels
from sayagain.training.fusion import Rows, fit_fusion, fit_kobus, usable
from sayagain.training.inventory import take_inventory
from sayagain.training.knowledge import Learner, fit_relations, no_cues
from sayagain.training.regression import fit_linear
from sayagain.training.scales import fit_scales
from sayagain.training.variants import poorer_copies
from sayagain.turn import Turn

LEAST_TO_CALIBRATE = 30  # Labelled turns of one recogniser and one kind of evidence.
STEPS = FOLDS + 5
_MOST_FIRST_PASS_ROWS = 400_000
_FIRST_PASS_PRIOR = 15.0  # How firmly the first pass holds to its priors.
_FORGETFUL_SHARE = 0.12


@dataclass
class Batch:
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
    columns: Callable[[Features], Columns]
    turn: Callable[[Features], Ints]
    labels: Callable[[Catalogue, Features], Floats]

    def is_labelled(self, turn: Turn) -> bool:
        return getattr(truth_of(turn), self.label) is not None

    def count(self, turns: Sequence[Turn]) -> int:
        return sum(map(self.is_labelled, turns))


WORDS = Part("words", "text", lambda f: f.words, lambda f: f.seen.words.turn, lambda _, f: word_labels(f.seen))
CONCEPTS = Part(
    "concepts",
    "concepts",
    lambda f: f.concepts.columns,
    lambda f: f.concepts.candidates.turn,
    lambda catalogue, f: concept_labels(catalogue, f.seen, f.concepts),
)


def fit_hearing(
    domain: Domain,
    turns: Sequence[Turn],
    *,
    paper: bool,
    without: Collection[str],
    seed: int,
    step: Callable[[str], None],
) -> tuple[Hearing, list[Batch]]:
    """The fitted model, and the turns as it rates them out of fold. `without` is as for `train`."""
    step("Reading the language")
    catalogue = Catalogue(domain)
    has_labels = bool(WORDS.count(turns) + CONCEPTS.count(turns))
    language = take_inventory(catalogue, turns if has_labels else [])
    observer = Observer(domain, language.inventory, {})
    knowledge = Knowledge(language.lexicon, no_cues(observer, language), fit_relations(observer, []))
    hearing = Hearing(language.inventory, knowledge, word_features.PRIOR, concept_features.PRIOR, {})
    if not turns:
        return hearing, []
    for name in sorted({turn.recogniser or "" for turn in turns}):
        own = [turn for turn in turns if (turn.recogniser or "") == name]
        hearing.recognisers[name] = Recogniser(fit_scales(own))
    observer.scales = {name: each.scales for name, each in hearing.recognisers.items()}

    learner = Learner(observer, language, observer.observe(turns), paper=paper, seed=seed) if has_labels else None
    folds, random = folds_of(turns, seed), np.random.default_rng(seed)
    batches = []
    for fold in range(FOLDS):
        step(f"Learning without fold {fold + 1} of {FOLDS}")
        if len(places := np.flatnonzero(folds == fold)):
            learned = learner.fit(folds != fold) if learner else knowledge
            seen = observer.observe([turns[place] for place in places.tolist()])
            batches.append(Batch(fold, places, learned, _slim(first_features(observer, seen, learned))))
            if learner and not paper:
                batches += _altered(observer, batches[-1], len(turns), random)
    step("Learning from all calls")
    if learner:
        hearing.knowledge = learner.fit(np.ones(len(turns), np.bool_))
        lexicon = hearing.knowledge.lexicon
        linked = np.diff(lexicon.phrases.offsets + lexicon.parts.offsets) > 0
        hearing.inventory.trie = pruned(observer.trie, linked | (hearing.knowledge.cues.node_input >= 0))
    del learner

    step("Weighing the evidence")
    if not paper and WORDS.count(turns) >= LEAST_TO_CALIBRATE:
        rows = rows_of(catalogue, batches, WORDS)
        hearing.first_words = _first_pass(rows, word_features.FIRST_PASS_INPUTS, word_features.PRIOR, without)
    if not paper and CONCEPTS.count(turns) >= LEAST_TO_CALIBRATE:
        rows = rows_of(catalogue, batches, CONCEPTS)
        hearing.first_concepts = _first_pass(rows, rows.columns, concept_features.PRIOR, without)
    for batch in batches:
        first = hearing.first_words, hearing.first_concepts
        batch.features = _slim(second_features(observer, batch.features, batch.knowledge, *first, paper=paper))
    for part in (WORDS, CONCEPTS):
        step(f"Calibrating {part.name}")
        _calibrate(catalogue, hearing, batches, part, paper=paper, without=without, seed=seed)
    return hearing, [batch for batch in batches if batch.places is not None]


def _slim(features: Features) -> Features:
    """Halve what the features hold in memory, and let go of the n-grams, which have done their work."""
    features.seen.spotted = Spotted._make(column[:0].copy() for column in features.seen.spotted)
    for columns in (features.words, features.concepts.columns):
        columns.update({name: column.astype(np.float32) for name, column in columns.items() if column.itemsize == 8})
    return features


def _altered(observer: Observer, whole: Batch, corpus: int, random: np.random.Generator) -> list[Batch]:
    """Copies with less evidence. A few are rated as if half the values had never been seen in training."""
    evidence, cues = whole.features.seen.evidence, whole.knowledge.cues
    copies = poorer_copies(evidence.turns, evidence.lists, corpus, random)
    listed = np.diff(whole.knowledge.lexicon.spelling.offsets) > 0
    forgotten = listed & (random.random(len(listed)) < 0.5)
    token_head = cues.token_head.copy()
    spelling = whole.knowledge.lexicon.spelling
    token_head[spelling.target[forgotten.repeat(np.diff(spelling.offsets))]] = -1
    forgetful = replace(cues, item_head=np.where(forgotten, -1, cues.item_head), token_head=token_head)
    forgetful = replace(forgetful, items=np.where(forgotten[cues.items], -1, cues.items))
    few = random.random(len(copies)) < _FORGETFUL_SHARE
    batches = []
    for knowledge, chosen in ((whole.knowledge, ~few), (replace(whole.knowledge, cues=forgetful), few)):
        if chosen.any():
            seen = observer.observe([copies[place] for place in np.flatnonzero(chosen)])
            batches.append(Batch(whole.fold, None, knowledge, _slim(first_features(observer, seen, knowledge))))
    return batches


def rows_of(catalogue: Catalogue, batches: Sequence[Batch], part: Part) -> Rows:
    tables = [part.columns(batch.features) for batch in batches]
    sizes = [len(part.turn(batch.features)) for batch in batches]
    names = [name for name in tables[0] if all(name in table for table in tables)]
    return Rows(
        {name: np.concatenate([table[name] for table in tables], dtype=np.float32) for name in names},
        np.concatenate([part.labels(catalogue, batch.features) for batch in batches]),
        np.repeat([batch.fold for batch in batches], sizes),
        np.concatenate([batch.features.seen.evidence.kind[part.turn(batch.features)] for batch in batches]),
        np.repeat([batch.places is not None for batch in batches], sizes),
    )


def _first_pass(rows: Rows, names: Collection[str], prior: Linear, without: Collection[str]) -> Linear:
    sampled = np.random.default_rng(0).random(len(rows.labels)) * len(rows.labels) < _MOST_FIRST_PASS_ROWS
    rows = rows.where(rows.labelled & sampled)
    return fit_linear(
        rows.columns, usable(names, without), rows.labels, prior, strength=_FIRST_PASS_PRIOR, weight=rows.weight
    )


def _calibrate(
    catalogue: Catalogue,
    hearing: Hearing,
    batches: Sequence[Batch],
    part: Part,
    *,
    paper: bool,
    without: Collection[str],
    seed: int,
) -> None:
    """Give each recogniser with enough labels its fusion of this part, and each batch its out-of-fold rating."""
    rows = rows_of(catalogue, batches, part)
    turns = [turn for batch in batches for turn in batch.features.seen.evidence.turns]
    turn_starts = np.cumsum([0, *(len(batch.features.seen.evidence.turns) for batch in batches)])
    owner = np.concatenate(
        [part.turn(each.features) + start for each, start in zip(batches, turn_starts, strict=False)]
    )
    kinds = np.concatenate([batch.features.seen.evidence.kind for batch in batches])
    whole = np.repeat([batch.places is not None for batch in batches], np.diff(turn_starts))
    labelled = np.array(list(map(part.is_labelled, turns)))
    confidence, calibrated = cautious(rows.columns).astype(np.float64), np.zeros(len(turns), np.bool_)
    for name, recogniser in hearing.recognisers.items():
        own: Bools = np.array([(turn.recogniser or "") == name for turn in turns])
        chosen = rows.where(own[owner])
        if (own & labelled & whole).sum() < LEAST_TO_CALIBRATE or not chosen.labelled.any():
            continue
        counts = Counter(kinds[own & labelled].tolist())
        known = sorted(kind for kind, count in counts.items() if count >= LEAST_TO_CALIBRATE)
        model, rated = fit_kobus(chosen, known) if paper else fit_fusion(chosen, known, without, seed)
        setattr(recogniser, part.name, model)
        calibrated |= own & model.knows(kinds)
        confidence[own[owner]] = np.where(model.knows(chosen.kind), rated, confidence[own[owner]])
    row_starts = owner.searchsorted(turn_starts)
    for index, batch in enumerate(batches):
        own_rows, own_turns = slice(*row_starts[index : index + 2]), slice(*turn_starts[index : index + 2])
        setattr(batch, part.name, Rated(confidence[own_rows], calibrated[own_turns]))
