"""The compiled loops, against the same quantities worked out with sets and dense algebra."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random as random_matrix

from sayagain.topics.grams import grams_of
from sayagain.topics.words import words_of
from sayagain.training.topics.classifiers import fit_classifiers, fit_spans
from sayagain.training.topics.matrices import from_scipy
from topic_examples import requests


@cache
def features(words):
    """The three blocks of a text."""
    edged = ["^", *words, "$"]
    runs = {f" {word} "[at : at + n] for word in words for n in (3, 4, 5) for at in range(len(word) + 3 - n)}
    pairs = {frozenset([a[:5], b[:5]]) for at, a in enumerate(words) for b in words[at + 1 : at + 5]}
    return {*words, *pairwise(edged)}, runs, pairs


TEXTS = st.lists(st.text("abé水", min_size=1, max_size=7), min_size=1, max_size=9).map(tuple)


@given(TEXTS, TEXTS)
def test_two_texts_share_a_key_for_each_feature_that_they_share(first, second):
    grams = grams_of([first, second])
    keys = np.split(grams.keys, grams.starts[1:-1])
    assert len(keys[0]) == sum(map(len, features(first)))
    assert len(np.intersect1d(*keys)) == sum(len(a & b) for a, b in zip(features(first), features(second), strict=True))


def test_the_sparse_product_equals_scipys():
    left, right = random_matrix(7, 30, 0.2, random_state=0), random_matrix(30, 5, 0.3, random_state=1)
    assert from_scipy(left).times(from_scipy(right)) == pytest.approx((left @ right).toarray(), abs=1e-6)


def test_span_and_core_of_two_exemplars():
    # A = [[2, 0.5], [0.5, 2]], so A⁻¹ = [[2, -0.5], [-0.5, 2]] / 3.75.
    spans = fit_spans([np.array([[[1, 0.5], [0.5, 1]]])], [1.0])
    measures = spans.measure(np.array([[[[0.8, 0.4]]]], np.float32), np.array([[0]]))
    assert measures[0, 0] == pytest.approx([(1.28 + 0.32 - 0.32) / 3.75, 1.2 / 2.5, 0.6, 0.8])


@pytest.mark.parametrize("text", ["please play the jazz ticket", "order a zeppelin now", "xyzzy"])
def test_lexical_evidence_equals_its_definition(text):
    examples = requests(6, ["music", "taxi", "flight"])
    said, labels = [words_of(example.text) for example in examples], np.arange(18) % 3
    classifiers = fit_classifiers(said, labels, None, 3, np.random.default_rng(0))

    @cache
    def rarity(feature, block):
        return 1 + math.log(19 / (1 + sum(feature in features(words)[block] for words in said)))

    def cosine(first, second):
        total = 0
        for block, share in enumerate([0.35, 0.4, 0.25]):
            a, b = features(first)[block], features(second)[block]
            both, own, other = (sum(rarity(feature, block) ** 2 for feature in part) for part in (a & b, a, b))
            total += both and share * both / math.sqrt(own * other)
        return total

    words = words_of(text)
    shortlist = classifiers.shortlist([words], None)
    for topic, evidence in zip(shortlist.topics[0], shortlist.evidence[0], strict=True):
        own = sorted(set(said[topic::3]))
        k = np.array([cosine(words, exemplar) for exemplar in own])
        solved = np.linalg.solve([[cosine(a, b) + 0.3 * (a == b) for a in own] for b in own], k)
        covered = sum(rarity(word, 0) for word in words if any(word in exemplar for exemplar in own))
        expected = {
            "cover": covered / sum(rarity(word, 0) for word in words),
            "rare span": solved @ k,
            "rare core": solved.sum(),
            "rare mean": k.mean(),
            "rare nearest": k.max(),
        }
        found = dict(zip(classifiers.kinds, evidence, strict=True))
        assert {kind: found[kind] for kind in expected} == pytest.approx(expected, abs=1e-5)
