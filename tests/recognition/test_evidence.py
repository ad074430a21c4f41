import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import graph, turn
from sayagain.recognition.acoustic import acoustic_measure
from sayagain.recognition.agreement import agreement
from sayagain.recognition.evidence import KINDS, Scales, gather
from sayagain.recognition.ngrams import build_trie, spot
from sayagain.recognition.vocabulary import RESERVED, Vocabulary

WORDS = ["a", "b", "c"]


def evidence(*turns, scales=None):
    return gather(turns, Vocabulary([*RESERVED, *WORDS]), scales or {})


def masses(one_turn, ngrams=(), phrases=()):
    """Each n-gram's posterior in the list, in the lattice, and in the list outside any longer phrase."""
    seen = evidence(one_turn)

    def ids(text):
        return tuple(map(seen.vocabulary.token_id, text.split()))

    trie, nodes = build_trie(len(RESERVED) + len(WORDS), map(ids, ngrams), list(map(ids, phrases)))
    spotted = spot(trie, seen)
    rows = {row["node"]: [row[name] for name in ("in_list", "in_lattice", "whole_in_list")] for row in spotted.rows}
    return {text: rows.get(nodes[ids(text)], [0.0] * 3) for text in (*WORDS, *ngrams, *phrases)}


@st.composite
def small_graphs(draw):
    nodes = draw(st.integers(2, 6))
    words, weights = st.sampled_from([*WORDS, ""]), st.floats(0.2, 1)
    pairs = [(a, b) for a in range(nodes) for b in range(a + 1, nodes)]
    links = [(a, a + 1) for a in range(nodes - 1)] + draw(st.lists(st.sampled_from(pairs), max_size=6))
    names = [0, *draw(st.permutations(range(1, nodes - 1))), nodes - 1]  # Nodes need not be in order.
    return draw(st.permutations([(names[a], names[b], draw(words), draw(weights)) for a, b in links]))


def every_path(arcs):
    """The probability of each word sequence, by listing the paths."""
    last, totals, open_paths = max(arc[1] for arc in arcs), Counter(), [(0, (), 1.0)]
    while open_paths:
        node, words, weight = open_paths.pop()
        totals[words] += weight * (node == last)
        open_paths += [(b, (*words, w) if w else words, weight * p) for a, b, w, p in arcs if a == node]
    return {words: weight / sum(totals.values()) for words, weight in totals.items() if weight}


@pytest.mark.parametrize("offset", [0, -40_000_000])
def test_hypothesis_posteriors_follow_lane_and_ignore_an_offset(offset):
    nbest = [{"text": "a", "score": offset}, {"text": "b", "score": offset - 100}]
    seen = evidence(turn(nbest=nbest), scales={"": Scales(nbest=0.03)})
    assert seen.graphs["weight"] == pytest.approx([1 / (1 + math.exp(-3)), 1 / (1 + math.exp(3))])


def test_a_list_with_a_missing_score_is_weighted_by_rank():
    weights = evidence(turn(("a", 0.1), "b", ("c", 0.9))).graphs["weight"]
    assert weights[0] > weights[1] > weights[2] > 0


def test_a_later_hypothesis_with_a_higher_confidence_does_not_overtake_the_first():
    nbest = [{"text": "a", "confidence": 0.74}, {"text": "a b", "confidence": 0.81}]
    assert evidence(turn(nbest=nbest)).graphs["weight"][0] > 0.7


@given(small_graphs())
def test_ngram_posteriors_in_a_graph_equal_those_from_listing_its_paths(arcs):
    ngrams = ["a b", "b b", "a b c", "c a a"]
    for text, mass in masses(turn("c", graph=graph(*arcs)), ngrams).items():
        wanted = tuple(text.split())
        count = sum(
            p for words, p in every_path(arcs).items() for at in range(6) if words[at : at + len(wanted)] == wanted
        )
        assert mass[1] == pytest.approx(min(count, 1.0), abs=1e-3)


@given(small_graphs())
def test_a_turn_with_no_list_takes_its_graphs_best_paths(arcs):
    paths = every_path(arcs)
    (weighted,) = evidence(turn(graph=graph(*arcs))).hypotheses()
    assert {tuple(text.split()) for text, _ in weighted} <= set(paths)
    if len(paths) <= 10:
        assert dict(weighted) == pytest.approx({" ".join(words): p for words, p in paths.items() if words})


def test_a_graph_with_astronomically_many_paths_is_weighed():
    arcs = [(node, node + 1, word, p) for node in range(4000) for word, p in (("a", 0.75), ("b", 0.25))]
    _, words, _ = agreement(evidence(turn(graph=graph(*arcs))))
    assert words["lattice"] == pytest.approx(np.full(4000, 0.75))


@pytest.mark.parametrize(
    ("arcs", "cause"),
    [
        ([[0, 1, "a", 0, 0], [1, 0, "b", 0, 0], [1, 2, "c", 0, 0]], "cycle"),
        ([[0, 1, "a", 0, 0]], "no path"),
        ([], "no path"),
        ([[0, 7, "a", 0, 0]], "node 7"),
    ],
)
def test_a_bad_graph_is_refused_alone(arcs, cause):
    seen = evidence(turn("a"), turn(graph={"times": [0, 1, 2], "arcs": arcs}), turn("b"))
    assert list(seen.refused) == [1]
    assert cause in str(seen.refused[1])
    assert seen.hypotheses() == [[("a", 1.0)], [], [("b", 1.0)]]


def test_a_graph_with_one_path_counts_as_plain_text():
    assert KINDS[evidence(turn(graph=graph((0, 1, "a", 0.1), (1, 2, "b", 0.1)))).heard["kind"][0]] == "text+none"


def test_a_phrase_reaches_across_an_empty_bin():
    bins = [{"words": {"a": 0.5, "c": 0.5}}, {"words": {"": 0.8, "c": 0.2}}, {"words": {"b": 0.9}}]
    assert masses(turn("c", confusion=bins), ["a b"])["a b"][1] == pytest.approx(0.5 * 0.8 * 0.9)


def test_the_longest_phrase_takes_the_words_inside_it():
    found = masses(turn(("a b", 0.6), ("c b", 0.3), ("b a b", 0.1)), phrases=["a b", "b"])
    assert found["a b"][2] == pytest.approx(0.7)
    assert (found["b"][0], found["b"][2]) == pytest.approx((1.0, 0.4))


def test_a_word_is_backed_by_the_hypotheses_that_have_it_in_its_place():
    _, words, spread = agreement(evidence(turn(("a b c", 0.5), ("A, c", 0.3), ("c b c", 0.2))))
    assert words["listed"] == pytest.approx([0.8, 0.7, 1.0])
    assert spread["best"] == pytest.approx([0.5])


def test_the_acoustic_measure_shares_phones_out_by_overlap():
    loop = [(0.0, 0.2, -40.0), (0.2, 0.6, -120.0)]
    spans = [(0.1, 0.4, -95.0), (0.4, 0.6, -50.0), (0.3, 0.3, -1.0), (0.5, 0.9, -1.0)]
    words = [{"word": "a", "start": start, "end": end, "acoustic": score} for start, end, score in spans]
    gain = evidence(turn(nbest=[{"text": "a a a a", "words": words}], phone_loop=loop)).arcs["gain"]
    measures = acoustic_measure(gain[0], 0.3), acoustic_measure(gain[1], 0.2)
    assert measures == pytest.approx([(-95 + 20 + 60) / 30, (-50 + 60) / 20])
    assert np.isnan(gain[2:]).all()  # No duration, and outside the loop.


def test_the_vocabulary_forgets_words_but_not_tokens():
    vocabulary = Vocabulary([*RESERVED, *WORDS])
    vocabulary.forms(list(map(str, range(100_001))))
    vocabulary.trim()
    assert len(vocabulary) == 0
    assert vocabulary.tokens[vocabulary.offsets[vocabulary["B!"]]] == len(RESERVED) + 1


@given(*[st.lists(st.sampled_from(WORDS), max_size=12)] * 2)
def test_hypotheses_agree_on_their_longest_common_subsequence(best, rival):
    @cache
    def common(i, j):
        if not i or not j:
            return 0
        return common(i - 1, j - 1) + 1 if best[i - 1] == rival[j - 1] else max(common(i - 1, j), common(i, j - 1))

    _, words, _ = agreement(evidence(turn((" ".join(best), 0.6), (" ".join(rival), 0.4))))
    assert (words["listed"] > 0.7).sum() == common(len(best), len(rival))


@given(st.lists(st.text("ab é\n\t\x1c\x00\u00a0-", max_size=9), min_size=1, max_size=6))
def test_texts_are_split_into_the_same_words_as_python_would(texts):
    vocabulary = Vocabulary()
    for _ in range(2):  # New words, then known ones.
        forms, counts = vocabulary.split(texts)
        assert counts.tolist() == [len(text.split()) for text in texts]
        assert forms.tolist() == [vocabulary[word] for text in texts for word in text.split()]


def test_thousands_of_words_stay_apart():
    vocabulary, text = Vocabulary(), " ".join(map(str, range(5000)))
    assert vocabulary.split([text])[0].tolist() == vocabulary.split([text])[0].tolist() == list(range(1, 5001))
