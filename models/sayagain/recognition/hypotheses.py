"""N-best lists: each hypothesis becomes a graph with one path, weighted by its posterior."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, compress
from operator import attrgetter

import numpy as np
from msgspec.structs import replace

from sayagain.arrays import Floats, Ints, Records, empty_rows, inner, kernel, record
from sayagain.recognition.graphs import GRAPH, unknown_arcs
from sayagain.recognition.vocabulary import Vocabulary
from sayagain.text import tokens, word_tokens
from sayagain.turn import Hypothesis, Word

LISTINGS = ("text", "ranked", "scored", "derived")  # One hypothesis, a list without scores, with them, or none sent.
TEXT, RANKED, SCORED, DERIVED = range(len(LISTINGS))

_RANK_DECAY = 1.6  # With no scores, the second hypothesis weighs a third of the first.
_RATING_POWER = 2  # A rival that is rated half as sure as the first hypothesis keeps a quarter of its weight.
_LEAST_LOG_WEIGHT = -50.0  # No hypothesis is impossible.
_TEXT, _SCORE, _CONFIDENCE, _WORDS = map(attrgetter, ("text", "score", "confidence", "words"))
_DETAIL = record(floats="hypothesis place start end acoustic confidence")  # Of one word.


def weigh_lists(
    lists: Sequence[Sequence[Hypothesis]], heard: Records, vocabulary: Vocabulary, spare: int
) -> tuple[Records, Records, list[str]]:
    """The graphs and arcs of some non-empty lists, and each hypothesis's text, a word an arc.

    `heard` gives each list's size and scale, and gets its `listing` and `confidence`. `spare` arcs follow the lists'.
    """
    hypotheses = list(chain.from_iterable(lists))
    texts, count = list(map(_TEXT, hypotheses)), len(hypotheses)
    detailed = {index: _detailed(hypotheses[index]) for index in compress(range(count), map(_WORDS, hypotheses))}
    for index, words in detailed.items():
        texts[index] = " ".join([word.word for word in words])
    forms, lengths = vocabulary.split(texts)
    scores = np.fromiter(map(_SCORE, hypotheses), np.float64, count)  # None becomes NaN.
    rated = np.fromiter(map(_CONFIDENCE, hypotheses), np.float64, count)
    graphs, arcs = empty_rows(count, GRAPH), unknown_arcs(len(forms) + spare)
    _lay_out(scores, rated, lengths, forms, heard, graphs, arcs)
    if detailed:
        details: list[float | None] = []
        for index, words in detailed.items():
            for place, word in enumerate(words):
                details += index, place, word.start, word.end, word.acoustic, word.confidence
        _add_details(np.frombuffer(np.fromiter(details, np.float64, len(details)), _DETAIL), graphs, arcs)
    return graphs, arcs, texts


@kernel
def _lay_out(
    scores: Floats, confidences: Floats, lengths: Ints, forms: Ints, heard: Records, graphs: Records, arcs: Records
) -> None:
    """Share probability within each list (Lane, eq. 2). One in which any score is NaN is weighted by rank instead.

    The first three are by hypothesis, with NaN for what was not sent. `forms` are those of all their words.
    """
    first = filled = 0
    for turn in range(len(heard)):
        own = heard[turn]
        best, is_scored, total = -math.inf, True, 0.0
        for score in scores[first : first + own.hypotheses]:
            best, is_scored = max(best, score), is_scored and score == score
        own.listing = TEXT if own.hypotheses == 1 else SCORED if is_scored else RANKED
        own.confidence = confidences[first]
        for rank in range(own.hypotheses):
            graph, at = graphs[first + rank], first + rank
            graph.turn, graph.rank, graph.first, graph.stop = turn, rank, filled, filled + lengths[at]
            for node in range(lengths[at]):
                arc = arcs[filled]
                arc.source, arc.target, arc.form, arc.chance, arc.posterior = node, node + 1, forms[filled], 1, 1
                filled += 1
            if is_scored:
                log_weight = (scores[at] - best) * own.scale
            else:
                log_weight = _by_rank(rank, confidences[at], own.confidence)
            graph.weight = math.exp(max(log_weight, _LEAST_LOG_WEIGHT))
            total += graph.weight
        for graph in graphs[first : first + own.hypotheses]:
            graph.weight /= total
        first += own.hypotheses


@inner
def _by_rank(rank: int, confidence: float, leading: float) -> float:
    """The recogniser's confidences are no posteriors: they only make a rival less likely, if it is rated lower."""
    doubt = math.log(confidence / leading) if 0 < confidence < leading else 0.0
    return _RATING_POWER * doubt - _RANK_DECAY * math.log(1.0 + rank)


@kernel
def _add_details(details: Records, graphs: Records, arcs: Records) -> None:
    for word in details:
        arc = arcs[graphs[int(word.hypothesis)].first + int(word.place)]
        arc.acoustic, arc.confidence = word.acoustic, word.confidence
        if word.end >= word.start:
            arc.start, arc.end = word.start, word.end


def _detailed(hypothesis: Hypothesis) -> list[Word]:
    """The hypothesis's `words`, or where they do not spell its text, the text with the details that match."""
    details = hypothesis.words or []
    given = [word.word for word in details]
    if " ".join(given).split() != given:  # Entries are to be single words, without the spaces that some come with.
        details = [replace(word, word=part) for word in details for part in word.word.split()]
    given, written = [word.word for word in details], hypothesis.text.split()
    if given == written or not written or tokens(" ".join(given)) == tokens(hypothesis.text):
        return details
    merged = [Word(word) for word in written]
    matcher = SequenceMatcher(None, list(map(word_tokens, written)), list(map(word_tokens, given)))
    for here, there, size in matcher.get_matching_blocks():
        merged[here : here + size] = details[there : there + size]
    return merged
