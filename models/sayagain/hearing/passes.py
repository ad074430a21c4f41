"""The steps from an observation to the inputs of the fusions, shared by training and serving."""

from dataclasses import dataclass

import numpy as np

from sayagain.calibration.logistic import Columns, Linear, sigmoid
from sayagain.concepts.cues import cue_inputs
from sayagain.decision import LEAST_CONFIDENCE, MEANT
from sayagain.hearing.concept_features import Proposal, propose
from sayagain.hearing.model import Knowledge
from sayagain.hearing.observation import Observation, Observer
from sayagain.hearing.rivalry import rivalry_features, words_and_concepts
from sayagain.hearing.word_features import company_features, word_features

_HOPELESS = -6.5  # First-pass log-odds below which a candidate is dropped.
_LEAST_CLAIM = 0.3


@dataclass
class Features:
    """The features of a batch's words and candidate concepts."""

    seen: Observation
    words: Columns
    concepts: Proposal


def first_features(observer: Observer, seen: Observation, knowledge: Knowledge) -> Features:
    inputs = cue_inputs(knowledge.cues.node_input, seen.spotted, seen.evidence.lattice, seen.prompts)
    cued = knowledge.cues.logits(inputs)
    return Features(seen, word_features(seen, knowledge, cued)[0], propose(observer, seen, knowledge, cued)[0])


def second_features(
    observer: Observer, first: Features, knowledge: Knowledge, words: Linear, concepts: Linear, *, paper: bool
) -> Features:
    """Run the first pass, drop hopeless candidates, and add what it found to the features.

    The papers decode concepts by their phrases alone, and take the best hypothesis's as the utterance's.
    """
    seen, proposal = first.seen, first.concepts
    word_logits, logits = words.logits(first.words), concepts.logits(proposal.columns)
    plain = proposal.columns["prior.floor"] + proposal.columns["prior.pull"] * proposal.columns["posterior.root"] ** 2
    hopeful = (logits > _HOPELESS) | (plain > 10 * LEAST_CONFIDENCE)
    kept = np.flatnonzero(hopeful & (proposal.columns["prior.claim"] >= _LEAST_CLAIM) if paper else hopeful)
    columns = {name: column[kept] for name, column in proposal.columns.items()}
    proposal, logits = (
        Proposal(proposal.candidates.take(kept), proposal.name[kept], proposal.key[kept], columns),
        logits[kept],
    )
    word_confidence, confidence = sigmoid(word_logits), sigmoid(logits)
    support, columns["first.words"] = words_and_concepts(seen, proposal, word_confidence, confidence)
    said = proposal.candidates.rank == 0 if paper else confidence >= MEANT
    columns |= rivalry_features(observer.catalogue, seen, knowledge, proposal, logits, said)
    columns["own.word"] = words_and_concepts(seen, proposal, first.words["own.word"], confidence)[1]
    return Features(seen, first.words | company_features(seen, word_logits, word_confidence, support), proposal)
