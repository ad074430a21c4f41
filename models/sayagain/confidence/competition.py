"""What speaks for each concept once the first pass has rated its rivals and its words."""

import math

import numpy as np

from sayagain.arrays import Floats, Ints, Records, Row, inner, kernel, record, zero_rows
from sayagain.calibration.logistic import chance_of, logit
from sayagain.concepts.stances import CANCELLING
from sayagain.confidence.concept_features import Proposal
from sayagain.confidence.knowledge import Knowledge
from sayagain.confidence.observation import FINE, ROUGH, SHORTEST, USUAL, Observation
from sayagain.recognition.acoustic import acoustic_measure

_MOST_RIVALRY = 2.0  # Past this much confidence in its rivals, more says nothing.
_MOST_LOG_ODDS = 40.0  # Either way, so that odds neither overflow nor vanish.
_NEGATED, _RETRACTED = CANCELLING

# What a candidate sets against the others of its concept: its confidence, its posterior, how many of its words and word
# pairs were heard, and the odds that all its words were said. Its confidence also counts in its mention and its turn.
_STAKES = record(floats="confidence mass partial pairs spelled in_mention in_turn")
_TALLY = record(floats="best second total")
_TALLIES = np.dtype([(name, _TALLY) for name in _STAKES.names or ()])


def exchange(observation: Observation, proposal: Proposal, words: Floats, concepts: Floats, out: Records) -> Floats:
    """Fill in what each concept's words say of it, and return for each word its likeliest concept's confidence."""
    _exchange(proposal.candidates, observation.evidence.arcs, words, concepts, support := np.zeros(len(words)), out)
    return support


@kernel
def _exchange(
    candidates: Records, arcs: Records, words: Floats, concepts: Floats, support: Floats, out: Records
) -> None:
    for place in range(len(candidates)):
        found, row, first, own = candidates[place], out[place], math.nan, math.nan
        is_in_best = found.first_arc >= 0 and arcs[found.first_arc].word >= 0
        for at in range(found.first_arc, found.last_arc + 1 if is_in_best else -1):
            arc = arcs[at]
            if arc.word >= 0:
                support[arc.word] = max(support[arc.word], concepts[place])
                first = _lesser(first, words[arc.word])
                own = _lesser(own, logit(arc.confidence, ROUGH) if arc.confidence > 0 else math.nan)
        row["first.words"] = first
        row["own.word"] = own


@inner
def _lesser(so_far: float, value: float) -> float:
    """NaN, on either side, starts over."""
    return so_far if so_far < value else value


def compete(knowledge: Knowledge, proposal: Proposal, logits: Floats, confidences: Floats, out: Records) -> None:
    """Fill in the features of the second pass, given the first one's log-odds and confidences."""
    field = proposal.candidates, proposal.kin, proposal.stances, logits, confidences
    stakes, tallies = zero_rows(len(logits), _STAKES), zero_rows(proposal.groups + 1, _TALLIES)
    _compete(*field, knowledge.tables.items, stakes, tallies, out)


@kernel
def _compete(
    candidates: Records,
    kins: Ints,
    stances: Floats,
    logits: Floats,
    confidences: Floats,
    items: Records,
    stakes: Records,
    tallies: Records,
    out: Records,
) -> None:
    """`tallies` has a row for each group, and a last one for candidates with no mention."""
    for place in range(len(out)):
        found, row, own, kin = candidates[place], out[place], stakes[place], tallies[kins[place]]
        # A value that was taken back is no rival.
        standing = max(1 - stances[place, _NEGATED] - stances[place, _RETRACTED], 0.0)
        words = np.float64(row["cue.words"])
        spelled = min(words, _MOST_LOG_ODDS) if words > -_MOST_LOG_ODDS else -_MOST_LOG_ODDS
        own.confidence = _enter(kin.confidence, confidences[place] * standing)
        own.mass = _enter(kin.mass, row["posterior.root"] * standing)
        own.partial = _enter(kin.partial, row["partial.words"] * standing)
        own.pairs = _enter(kin.pairs, np.float64(row["partial.pairs_heard"]))
        own.spelled = _enter(kin.spelled, math.exp(spelled))
        own.in_mention = _enter(tallies[found.mention].in_mention, confidences[place])
        own.in_turn = _enter(tallies[found.turn].in_turn, own.confidence)
    for place in range(len(out)):
        found, row, own, kin = candidates[place], out[place], stakes[place], tallies[kins[place]]
        item, confidence = items[found.item], confidences[place]
        rivals, acoustic = _rest(kin.confidence, own.confidence), acoustic_measure(found.gain, found.seconds)
        fraction = confidence / (confidence + rivals)
        row["first.logit"] = logits[place]
        row["first.confidence"] = confidence
        row["posterior.list"] = logit(found.listed, FINE)
        row["posterior.lattice"] = logit(found.lattice, FINE)
        row["posterior.best"] = found.rank == 0
        row["posterior.rank"] = (found.rank >= 0) / (1 + abs(found.rank))
        row["rival.best"] = logit(_best_other(kin.confidence, own.confidence), USUAL)
        row["rival.total"] = min(rivals, _MOST_RIVALRY)
        row["rival.share"] = logit(fraction, USUAL)
        row["rival.cued_share"] = logit(fraction * chance_of(np.float64(row["cue.name"])), FINE)
        row["rival.mass"] = _best_other(kin.mass, own.mass)
        row["rival.partial"] = _best_other(kin.partial, own.partial)
        row["rival.pairs"] = _best_other(kin.pairs, own.pairs) - own.pairs
        row["rival.spelled"] = logit(own.spelled / (own.spelled + _rest(kin.spelled, own.spelled)), USUAL)
        row["rival.same_words"] = _best_other(tallies[found.mention].in_mention, own.in_mention) * (found.mention >= 0)
        row["rival.turn_best"] = _best_other(tallies[found.turn].in_turn, own.in_turn)
        row["rival.turn_total"] = math.log1p(_rest(tallies[found.turn].in_turn, own.in_turn))
        row["acoustic.measure"] = acoustic
        row["acoustic.known"] = acoustic == acoustic
        row["acoustic.duration"] = math.log(found.seconds + SHORTEST)
        row["cue.item_rate"] = item.rate
        row["cue.name_rate"] = item.name_rate
        row["concept.yes_or_no"] = item.is_yes_or_no
        row["concept.answers"] = item.is_answer


@inner
def _enter(tally: Row, stake: float) -> float:
    """Add a non-negative stake to its group's tally."""
    tally.second = max(tally.second, min(tally.best, stake))
    tally.best = max(tally.best, stake)
    tally.total += stake
    return stake


@inner
def _best_other(tally: Row, stake: float) -> float:
    return tally.second if stake == tally.best else tally.best  # type: ignore[no-any-return]


@inner
def _rest(tally: Row, stake: float) -> float:
    return max(0.0, tally.total - stake)
