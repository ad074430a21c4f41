"""Lists rated words and concepts turn by turn, as a decision shows them."""

import math
from collections.abc import Iterable
from itertools import pairwise
from operator import itemgetter

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Records, empty_rows, inner, kernel, record, take_rows, unpacked_rows
from sayagain.concepts.catalogue import Catalogue
from sayagain.concepts.stances import STANCES
from sayagain.confidence.columns import CONCEPT_FEATURES
from sayagain.confidence.constraints import as_heard
from sayagain.confidence.features import Features
from sayagain.confidence.model import ConfidenceModel
from sayagain.decision import LEAST_CONFIDENCE, SUSPECT, ScoredConcept, ScoredWord
from sayagain.recognition.acoustic import acoustic_measure

_LIKELY_STANCE = 0.25  # A stance is shown from this chance that the concept was said so.
_LIFTED = 0.8  # The ceiling from which a stance no longer keeps a turn from being accepted.
_GRAIN = 1e4  # Numbers are shown to four decimals, and no confidence as 0 or 1.
_NEGATED = STANCES.index("negated")
_CONFIDENCE = itemgetter("confidence")

# What a decision shows, with NaN or -1 for what it leaves out.
_WORD = record(ints="place", floats="confidence start end acoustic")
_CONCEPT = record(ints="turn item typed stance", floats="confidence acoustic relation start end negated")


class Listing(Struct, gc=False):
    """Each turn's words and concepts, and for some turns the places of the words that may be secret."""

    words: list[list[ScoredWord]]
    concepts: list[list[ScoredConcept]]
    secrets: dict[int, set[int]]


class Lister:
    """Lists the results of one model."""

    def __init__(self, catalogue: Catalogue, model: ConfidenceModel) -> None:
        self._catalogue, self._model = catalogue, model
        self._ceilings = np.array([model.ceilings[stance] for stance in STANCES], np.float64)
        self._names = [catalogue.names[name] for name in catalogue.name.tolist()]
        self._has_secrets = bool(catalogue.sensitive.any())

    def results(self, features: Features, words: Floats, concepts: Floats) -> Listing:
        """`words` and `concepts` are the confidence in each word and each candidate concept."""
        if not len(concepts):
            return Listing(_words(features, words), [[] for _ in features.observation.questions], {})
        heard = as_heard(self._catalogue, self._model, features.concepts, concepts)
        secrets = _secrets(self._catalogue, features, heard) if self._has_secrets else {}
        return Listing(_words(features, words), self._concepts(features, heard), secrets)

    def _concepts(self, features: Features, heard: Floats) -> list[list[ScoredConcept]]:
        proposal, evidence = features.concepts, features.observation.evidence
        shown = empty_rows(len(heard), _CONCEPT)
        rated = proposal.candidates, heard, proposal.stances, proposal.columns.rows(CONCEPT_FEATURES)
        shown = shown[: _show_concepts(*rated, evidence.arcs, self._ceilings, shown)]
        listed: list[list[ScoredConcept]] = [[] for _ in evidence.turns]
        names, values, typed_values = self._names, self._catalogue.values, proposal.values
        for turn, item, typed, stance, confidence, acoustic, related, start, end, negated in unpacked_rows(shown):
            concept: ScoredConcept
            if (value := values[item] if typed < 0 else typed_values[typed]) is None:
                concept = {"name": names[item], "confidence": confidence}
            else:
                concept = {"name": names[item], "value": value, "confidence": confidence}
            if acoustic == acoustic:
                concept["acoustic"] = acoustic
            if related == related:
                concept["relation"] = related
            if end == end:
                concept["span"] = [start, end]
            if stance >= 0:
                concept["stance"] = STANCES[stance]
                if negated == negated and value is not None:
                    concept["negated"] = negated
            listed[turn].append(concept)
        for concepts in listed:
            concepts.sort(key=_CONFIDENCE, reverse=True)
        return listed


@kernel
def _show_concepts(
    candidates: Records,
    as_heard: Floats,
    fractions: Floats,
    features: Records,
    arcs: Records,
    ceilings: Floats,
    out: Records,
) -> int:
    """Fill `out` with those that are likely enough, and return how many there are.

    A concept's confidence is the mean, over the hypotheses that have it, of that under their stance's ceiling.
    """
    count = 0
    for place in range(len(out)):
        found, heard, stances, row = candidates[place], as_heard[place], fractions[place], out[count]
        meant, likeliest = heard, _LIKELY_STANCE
        for stance in range(len(ceilings)):
            meant -= stances[stance] * max(heard - ceilings[stance], 0.0)
            likeliest = max(likeliest, stances[stance] * heard)
        row.confidence = _shown_confidence(meant)
        if row.confidence < LEAST_CONFIDENCE:
            continue
        row.turn, row.item, row.typed, row.stance, count = found.turn, found.item, found.typed, -1, count + 1
        row.acoustic = _short(acoustic_measure(found.gain, found.seconds))
        row.relation = _short(np.float64(features[place]["relation.measure"]))
        row.start = row.end = row.negated = math.nan
        if found.seconds >= 0:
            row.start, row.end = arcs[found.first_arc].start, arcs[found.last_arc].end
        for stance in range(len(ceilings)):  # One that labels have lifted is not shown.
            if (stances[stance] * heard == likeliest) & (ceilings[stance] < _LIFTED):
                row.stance = stance
                if stance == _NEGATED:
                    row.negated = _short(likeliest * (1 - ceilings[stance]))
    return count


def _words(features: Features, confidences: Floats) -> list[list[ScoredWord]]:
    observation = features.observation
    rows, spelled, shown = observation.words, observation.evidence.words, empty_rows(len(confidences), _WORD)
    is_detailed = _show_words(rows, observation.evidence.arcs, confidences, shown)
    words: list[ScoredWord] = [
        {"word": spelled[place], "confidence": confidence} for place, confidence, _, _, _ in unpacked_rows(shown)
    ]
    for word, (_, _, start, end, acoustic) in zip(words, unpacked_rows(shown), strict=True) if is_detailed else ():
        if start == start:
            word["start"] = start
        if end == end:
            word["end"] = end
        if acoustic == acoustic:
            word["acoustic"] = acoustic
    return [words[start:stop] for start, stop in pairwise(observation.word_offsets.tolist())]


@kernel
def _show_words(words: Records, arcs: Records, confidences: Floats, out: Records) -> bool:
    """Returns whether any has more to show than its confidence."""
    is_detailed = False
    for place in range(len(words)):
        arc, row = arcs[words[place].arc], out[place]
        row.place, row.confidence = words[place].place, _shown_confidence(confidences[place])
        row.start, row.end = (math.nan, math.nan) if words[place].guessed else (arc.start, arc.end)
        row.acoustic = _short(acoustic_measure(arc.gain, arc.end - arc.start))
        is_detailed |= (row.start == row.start) | (row.end == row.end) | (row.acoustic == row.acoustic)
    return is_detailed


@inner
def _short(value: float) -> float:
    return np.rint(value * _GRAIN) / _GRAIN  # type: ignore[no-any-return]


@inner
def _shown_confidence(confidence: float) -> float:
    return _short(min(max(confidence, 1 / _GRAIN), 1 - 1 / _GRAIN))


def _secrets(catalogue: Catalogue, features: Features, confidences: Floats) -> dict[int, set[int]]:
    """Tie words to sensitive concepts: by place if the best hypothesis has them, else by time or word count.

    A likely secret that has no phrase at all could be any of the words.
    """
    observation, proposal = features.observation, features.concepts
    arcs, offsets = observation.evidence.arcs, observation.word_offsets
    secrets: dict[int, set[int]] = {}
    for row in catalogue.sensitive.take(proposal.name).nonzero()[0].tolist():
        found = proposal.candidates[row]
        if confidences[row] < SUSPECT and not (found["rank"] == 0 and found["typed"] < 0):
            continue
        begin, stop = offsets[found["turn"]], offsets[found["turn"] + 1]
        places: Iterable[int]
        if found["first_arc"] < 0:
            places = range(stop - begin)
        elif (first := arcs[found["first_arc"]])["word"] >= 0:
            places = range(first["word"] - begin, arcs[found["last_arc"]]["word"] + 1 - begin)
        else:
            own, last = take_rows(arcs, observation.words["arc"][begin:stop]), arcs[found["last_arc"]]
            by_time = (own["start"] < last["end"]) & (own["end"] > first["start"])
            by_count = (own["depth"] > first["depth"] - 1) & (own["depth"] < last["depth"] + 1.5)
            places = np.flatnonzero(np.where(np.isnan(own["start"] + found["seconds"]), by_count, by_time)).tolist()
        secrets.setdefault(int(found["turn"]), set()).update(places)
    return secrets
