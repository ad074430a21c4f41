"""Limits on a concept's confidence that hold whatever was learned, unless the labels plainly show them wrong.

A fitted model knows only the wording that its log had. Floors keep it from erasing a plain answer that is new to it,
and ceilings from believing a value that the caller negated, took back or only asked about.
"""

import math
from typing import NamedTuple

import numpy as np

from sayagain.arrays import Bools, Floats, Ints, Records, Row, inner, kernel, record, zero_rows
from sayagain.calibration.logistic import chance_of
from sayagain.calibration.table import Table, features
from sayagain.concepts.catalogue import Catalogue
from sayagain.confidence.columns import CONCEPT_FEATURES
from sayagain.confidence.concept_features import Proposal
from sayagain.confidence.model import ConfidenceModel
from sayagain.decision import MEANT

INCOMPLETE = 0.05  # Digits of the wrong length, or that fail their check, stay listed to show what was heard.
_PASSES_BY_CHANCE = 0.1  # That a misheard number passes its check all the same.
_MOST_PICKED = 0.9  # A check alone makes no value sure.
_ONE_MENTION = 1.1  # The expected number of a slot's values that were said, above which they are not rivals.
_FORCED = 0.7  # What is left of a prior where speech seems forced onto a phrase list: too little to accept.

_DOUBTS = features(own="word whole", evidence="forced")
# Sums over a mention's candidates, and then over one turn's candidates for one concept.
_TOTALS = record(floats="mention_confidence pull slot_confidence said")
_NO_FLOORS = np.zeros(0)


class Plainness(NamedTuple):
    """How plainly each candidate was said."""

    # From 0 to 1: how surely the words were said, and name this concept and no other by the domain's own rules.
    degree: Floats
    # Each concept has two floors: one for when nothing points to it, and one for when the prompt or a cue does.
    floor_place: Ints


def trust(table: Table) -> Floats:
    """What is left of a prior after the recogniser's own doubts: half of it, at the least."""
    _trust(table.read(_DOUBTS), left := np.empty(len(table.cells)))
    return left


@kernel
def _trust(rows: Records, left: Floats) -> None:
    for place in range(len(rows)):
        left[place] = _trusted(rows[place])


@inner
def _trusted(row: Row) -> float:
    own = row["own.whole"] if math.isnan(row["own.word"]) else row["own.word"]
    believed, most = (1 + chance_of(np.float64(own))) / 2, _FORCED if row["evidence.forced"] else 1.0
    return believed if believed < most else most


def as_heard(catalogue: Catalogue, model: ConfidenceModel, proposal: Proposal, confidences: Floats) -> Floats:
    """The confidences that the concepts would have if every mention were plainly meant."""
    floors, confidences = _NO_FLOORS if model.floors is None else model.floors, confidences.copy()
    rows = proposal.candidates, proposal.name, proposal.kin, proposal.columns.rows(CONCEPT_FEATURES)
    _constrain(*rows, floors, catalogue.is_slot, zero_rows(proposal.groups, _TOTALS), confidences)
    if values := proposal.values:
        names, concepts = catalogue.names, catalogue.domain.concepts
        found = enumerate(zip(proposal.name.tolist(), proposal.candidates["typed"].tolist(), strict=True))
        typed = {row: (names[name], values[place]) for row, (name, place) in found if place >= 0}
        if wrong := [row for row, (name, value) in typed.items() if not catalogue.types[name].is_complete(value)]:
            if checked := [row for row in wrong if concepts[typed[row][0]].check]:
                confidences = _picked_by_check(proposal, confidences, sorted(typed.keys() - checked), checked)
            confidences[wrong] = np.minimum(confidences[wrong], INCOMPLETE)
    return confidences


def plainness(proposal: Proposal) -> Plainness:
    out = Plainness(np.empty(len(proposal.name)), np.empty(len(proposal.name), np.int64))
    _plainness(proposal.name, proposal.columns.rows(CONCEPT_FEATURES), *out)
    return out


@kernel
def _plainness(name: Ints, rows: Records, degree: Floats, floor_place: Ints) -> None:
    for place in range(len(name)):
        degree[place], floor_place[place] = _plainly(rows[place], name[place], _trusted(rows[place]))


@inner
def _plainly(row: Row, name: int, trust: float) -> tuple[float, int]:
    root, is_expected = row["posterior.root"], row["prompt.asked"] + row["prompt.yes_or_no"] + row["prior.cued"] > MEANT
    return trust * root * root * root * row["prior.claim"], 2 * name + is_expected


@kernel
def _constrain(
    candidates: Records,
    name: Ints,
    kins: Ints,
    rows: Records,
    floors: Floats,
    is_slot: Bools,
    totals: Records,
    confidences: Floats,
) -> None:
    """Lift each to its floors. Then a slot's values cannot add up to more than 1, unless several were said together."""
    for place in range(len(confidences)):
        mention = candidates[place].mention
        if mention >= 0:
            totals[mention].mention_confidence += confidences[place]
            totals[mention].pull += rows[place]["prior.pull"]
    for place in range(len(confidences)):
        row, confidence, kin = rows[place], confidences[place], totals[kins[place]]
        mention, left = candidates[place].mention, _trusted(row)
        if mention >= 0:
            confidence = _above_prior_floor(row, left, totals[mention], confidence)
        if len(floors):
            degree, floor_place = _plainly(row, name[place], left)
            confidence = max(confidence, floors[floor_place] * degree)
        confidences[place] = confidence
        kin.slot_confidence += confidence
        kin.said += row["posterior.root"] * row["posterior.root"] * row["prior.claim"]
    for place in range(len(confidences)):
        kin = totals[kins[place]]
        if is_slot[name[place]] & (kin.said < _ONE_MENTION):
            confidences[place] /= max(kin.slot_confidence, 1.0)


@inner
def _above_prior_floor(row: Row, trust: float, mention: Row, confidence: float) -> float:
    """Models know nothing of a phrase or a part that training hardly held, yet would rate it low for its rarity.

    So the concepts that share a mention get at least its `prior.floor` between them. They move towards their prior
    claims as far as `prior.pull` says or, for what the floor added, as far as their concept is rare. A yes or no
    to a confirmation has a floor too, so that a caller who answers plainly is never asked for ever.
    """
    total = mention.mention_confidence + 1e-12
    added = max(row["prior.floor"] * trust - total, 0.0)
    pull = min(mention.pull + row["prior.rare"] * added / (total + added), 1.0)
    return (total + added) * ((1 - pull) * confidence / total + pull * row["prior.claim"])  # type: ignore[no-any-return]


def _picked_by_check(proposal: Proposal, confidences: Floats, passing: list[int], failing: list[int]) -> Floats:
    """What the recogniser gave to values that fail their check goes, in the main, to their rivals that pass."""
    group, mass = proposal.kin, proposal.columns["posterior.root"] ** 2
    contested = set(group[failing].tolist())
    if not (rivals := [row for row in passing if group.item(row) in contested]):
        return confidences
    lost = np.bincount(group[failing], mass[failing])[group[rivals]]
    lifted = confidences.copy()
    lifted[rivals] /= np.maximum(
        1 - np.minimum(lost, 1.0) * (1 - _PASSES_BY_CHANCE),
        np.bincount(group[rivals], confidences[rivals])[group[rivals]] / _MOST_PICKED,
    )
    return np.maximum(lifted, confidences)
