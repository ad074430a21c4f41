"""The steps from an observation to the inputs of the fusions, shared by training and serving."""

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, kernel
from sayagain.calibration.logistic import Linear
from sayagain.calibration.table import Table
from sayagain.concepts.classifier import classifier_inputs
from sayagain.concepts.relation import relate
from sayagain.confidence.columns import CANDIDATE_FEATURES, CONCEPT_FEATURES
from sayagain.confidence.competition import compete, exchange
from sayagain.confidence.concept_features import NO_PROPOSAL, Proposal, propose
from sayagain.confidence.knowledge import Knowledge
from sayagain.confidence.observation import Observation
from sayagain.confidence.word_features import add_company, word_features
from sayagain.decision import LEAST_CONFIDENCE

_HOPELESS = -6.5  # First-pass log-odds below which a candidate is dropped,
_WORTH_A_FLOOR = 10 * LEAST_CONFIDENCE  # unless a floor could lift it this far.
_LEAST_CLAIM = 0.3  # For the papers' methods, a phrase names only the concepts that have this much of it.


class Features(Struct):
    """The features of a batch's words and candidate concepts."""

    observation: Observation
    words: Table
    concepts: Proposal


def first_features(observation: Observation, knowledge: Knowledge) -> Features:
    understanding = knowledge.understanding
    classifier = understanding.classifier
    cued = classifier.logits(
        classifier_inputs(classifier.node_input, observation.spotted, observation.settings, observation.prompts)
    )
    words, _ = word_features(observation, understanding, cued)
    return Features(
        observation, words, propose(observation, knowledge, cued)[0] if knowledge.catalogue.names else NO_PROPOSAL
    )


def second_features(first: Features, knowledge: Knowledge, words: Linear, concepts: Linear, *, paper: bool) -> Features:
    """Run the first pass, and add what it found to the features."""
    observation, (word_logits, word_confidences) = first.observation, words.rate(first.words)
    if first.concepts is NO_PROPOSAL:
        support, proposal = np.zeros(len(word_logits)), NO_PROPOSAL
    else:
        support, proposal = _second_concepts(first, knowledge, word_confidences, concepts, paper=paper)
    add_company(first.words, observation, word_logits, word_confidences, support)
    return Features(observation, first.words, proposal)


def _second_concepts(
    first: Features, knowledge: Knowledge, word_confidences: Floats, model: Linear, *, paper: bool
) -> tuple[Floats, Proposal]:
    """Each word's likeliest concept's confidence, and the candidates that are not hopeless.

    The papers decode concepts by their phrases alone, and take the best hypothesis's as the utterance's.
    """
    observation, proposal = first.observation, first.concepts
    logits, confidences = model.rate(proposal.columns)
    kept = np.empty(len(logits), np.int64)
    kept = kept[
        : _keep_hopeful(proposal.columns.rows(CANDIDATE_FEATURES), logits, _LEAST_CLAIM if paper else 0.0, kept)
    ]
    proposal, logits, confidences = proposal.narrowed(kept), logits.take(kept), confidences.take(kept)
    rows = proposal.columns.rows(CONCEPT_FEATURES)
    support = exchange(observation, proposal, word_confidences, confidences, rows)
    compete(knowledge, proposal, logits, confidences, rows)
    said = 1.0 * (proposal.candidates["rank"] == 0) if paper else confidences
    relate(knowledge.understanding.relations, proposal.candidates, proposal.name, said, rows)
    proposal.columns.fill(observation.turn_features, proposal.candidates["turn"])
    return support, proposal


@kernel
def _keep_hopeful(rows: Records, logits: Floats, least_claim: float, kept: Ints) -> int:
    count = 0
    for place in range(len(rows)):
        row, kept[count] = rows[place], place
        floor = row["prior.floor"] + row["prior.pull"] * row["posterior.root"] * row["posterior.root"]
        is_hopeful = (logits[place] > _HOPELESS) | (floor > _WORTH_A_FLOOR) | (row["prior.logit"] > 0)
        count += is_hopeful & (row["prior.claim"] >= least_claim)
    return count
