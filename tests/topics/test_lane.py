"""Lane's formulas, on cases small enough to work out by hand."""

import math
import sys

import numpy as np
import pytest

from sayagain.errors import SayagainError
from sayagain.topics import TopicModel, TopicScorer
from sayagain.topics.lane.classifiers import Hyperplanes
from sayagain.topics.lane.features import counts, ngrams, tokeniser
from sayagain.topics.lane.model import Classifier, Lane, Sigmoid, Verifiers
from sayagain.topics.sparse import Sparse
from sayagain.training.topics import LaneSettings, fit_topics
from sayagain.training.topics.lane import verifiers
from sayagain.training.topics.lane.classifiers import fit_classifier
from sayagain.training.topics.lane.model import platt
from sayagain.training.topics.lane.verifiers import Discriminant
from topic_examples import ELSEWHERE, accuracy, rejected, requests, score_texts


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def fitted(sentences, labels, **settings):
    texts = [tuple(sentence.split()) for sentence in sentences]
    return fit_classifier(texts, np.array(labels), max(labels) + 1, LaneSettings(**settings), np.random.default_rng(0))


def scores(classifier, sentence):
    return classifier.scores([tuple(sentence.split())], classifier.rows())[0]


def test_the_three_token_sets():
    words = ("i", "booked", "the", "books")
    assert tokeniser("surface", "en")(words) == words
    assert tokeniser("base", "en-GB")(words) == ("i", "book", "the", "book")
    assert tokeniser("base", "fr")(("les", "cartes")) == ("le", "carte")
    tagged = tokeniser("tagged", "en")(("i", "want", "to", "book", "my", "book"))
    assert (tagged[3], tagged[5]) == ("book/VVI", "book/NN1")


@pytest.mark.parametrize("token_set", ["base", "tagged"])
def test_a_language_with_no_base_forms_or_tags_is_named(token_set):
    with pytest.raises(SayagainError, match="'zh'"):
        tokeniser(token_set, "zh")


def test_tags_say_which_extra_they_need(monkeypatch):
    monkeypatch.setitem(sys.modules, "HanTa", None)
    with pytest.raises(SayagainError, match=r"sayagain\[tagger\]"):
        tokeniser("tagged", "nl")


def test_features_are_counts_of_ngrams():
    assert list(ngrams(("a", "b", "a"), 3)) == ["a", "b", "a", "a b", "b a", "a b a"]
    found = counts([("a", "b", "a")], 2, {"a": 0, "a b": 1, "c": 2})
    assert dict(zip(found.columns, found.values, strict=True)) == {0: 2, 1: 1}


def test_rare_features_are_cut():
    assert fitted(["a b c", "a b"], [0, 1], least_count=2).grams == ["a", "a b", "b"]


def test_the_ngram_score_is_the_witten_bell_log_likelihood_a_token():
    model = fitted(["a b", "a a", "c"], [0, 0, 1], classifier="ngram", order=2)
    # All topics together have 5 tokens of 3 kinds, and there is a fourth for the unknown.
    pooled_a, pooled_b = (3 + 3 / 4) / 8, (1 + 3 / 4) / 8
    # Topic 0 has 4 tokens of 2 kinds, and "a" is followed twice, by 2 kinds.
    a, b = (3 + 2 * pooled_a) / 6, (1 + 2 * pooled_b) / 6
    # Topic 1 has 1 token, and has never seen the history "a".
    expected = [math.log(a * (1 + 2 * b) / 4) / 2, math.log(pooled_a / 2 * pooled_b / 2) / 2]
    assert scores(model, "a b") == pytest.approx(expected)


@pytest.mark.parametrize("history", [(), ("a",), ("a", "b"), ("z", "a"), ("b", "z")])
@pytest.mark.parametrize("least_count", [1, 2])
def test_each_ngram_model_sums_to_one(history, least_count):
    model = fitted(["a b c", "a b a", "c a b c"], [0, 0, 1], classifier="ngram", least_count=least_count)
    rows = [model.ngram.probabilities((*history, token), 3, model.rows())[-1] for token in "abcz"]
    assert np.sum(rows, axis=0) == pytest.approx([1, 1, 1])


def test_the_ngram_ratio_is_to_a_model_of_all_topics():
    model = fitted(["a a", "b"], [0, 1], classifier="ngram", order=1, ratio=True)
    pooled = (2 + 2 / 3) / 5
    assert scores(model, "a") == pytest.approx([math.log((2 + pooled) / 3 / pooled), math.log(1 / 2)])


def test_lsa_at_full_rank_is_the_cosine_with_the_topics_document():
    model = fitted(["a", "a a b", "b c", "c"], [0, 0, 1, 1], classifier="lsa", order=1)
    # Every word is in two sentences, so the weights are equal. The documents are (3, 1, 0) and (0, 1, 2).
    assert scores(model, "a b") == pytest.approx([4 / math.sqrt(20), 1 / math.sqrt(10)], abs=1e-6)
    assert scores(model, "z") == pytest.approx([0, 0])


def test_lsa_with_few_dimensions_joins_words_that_occur_together():
    model = fitted(
        ["cab taxi", "cab taxi", "taxi", "rain", "rain"], [0, 0, 0, 1, 1], classifier="lsa", order=1, dimensions=2
    )
    assert scores(model, "cab") == pytest.approx([1, 0], abs=1e-6)


def test_the_svm_score_is_the_distance_to_the_hyperplane():
    # By symmetry the hyperplane is x = y, from which (3, 1) stands 2 / √2 away.
    model = fitted(["x", "y"] * 20, [0, 1] * 20, order=1)
    assert scores(model, "x x x y") == pytest.approx([math.sqrt(2), -math.sqrt(2)], abs=0.08)


def test_each_hypothesis_goes_through_the_sigmoid_before_the_mean():
    normals = Sparse(np.array([0, 1, 2]), np.array([0, 1], np.int32), np.ones(2, np.float32), 2)
    classifier = Classifier(1, ["x", "y"], svm=Hyperplanes(normals, np.zeros(2, np.float32)))
    curve = Sigmoid(math.log(9), -math.log(3))  # Scores of 0, 1 and 2 give 1/4, 3/4 and 27/28.
    weights = Verifiers(np.array([[2.0, 1.0]]), np.array([1.5]), np.zeros(2, np.int64))
    model = TopicModel(["x", "y"], 0.5, True, lane=Lane("surface", "en", classifier, curve, curve, weights))
    (result,) = TopicScorer(model).score([[("x x", 0.7), ("y", 0.3)]])
    x, y = 0.7 * 27 / 28 + 0.3 / 4, 0.7 / 4 + 0.3 * 3 / 4
    assert result.topics == [
        {"name": "x", "confidence": pytest.approx(x)},
        {"name": "y", "confidence": pytest.approx(y)},
    ]
    assert result.domain == {"score": pytest.approx(1 / (1 + math.exp(-4 * (2 * x + y - 1.5)))), "inside": True}


def test_platts_fit_finds_the_sigmoid_behind_the_labels(rng):
    margins = rng.normal(0, 1, 4000)
    labels = (rng.random(4000) > 1 / (1 + np.exp(-3 * margins))).astype(int)
    found = platt(np.column_stack([margins, -margins]), labels, np.ones(4000), rng)
    assert (found.slope, found.offset) == pytest.approx((3, 0), abs=0.2)


def test_the_leading_topic_picks_the_verifier():
    chosen = verifiers.assemble(Discriminant(np.array([1.0, 1.0]), 0.5), {1: Discriminant(np.array([-1.0, 2.0]), 1.0)})
    assert chosen.margins(np.array([[0.6, 0.2], [0.2, 0.7]])) == pytest.approx([0.3, 0.2])


def test_a_gpd_step_on_the_boundary():
    # Both turns have a margin of 0, where the smoothed error's slope is k / 4 = 1, and each class counts for half.
    positives, negatives = np.array([[0.5, 0.0]] * 3), np.array([[0.1, 0.4]])
    weights, threshold = verifiers.equal_weights(2).descend(positives, negatives, step=0.1)
    assert (*weights, threshold) == pytest.approx((1 + 0.05 * 0.4, 1 - 0.05 * 0.4, 0.5))


def test_a_gpd_step_follows_the_gradient_of_the_smoothed_error(rng):
    positives, negatives, start = rng.random((5, 3)), rng.random((2, 3)), np.array([0.9, 0.2, -0.3, 0.4])

    def error(values):
        inside, outside = (np.exp(4 * (kind @ values[:3] - values[3])) for kind in (positives, negatives))
        return (np.mean(1 / (1 + inside)) + np.mean(outside / (1 + outside))) / 2

    gradient = [(error(start + step) - error(start - step)) / 2e-6 for step in np.eye(4) * 1e-6]
    weights, threshold = Discriminant(start[:3], start[3]).descend(positives, negatives, step=1)
    assert [*weights, threshold] == pytest.approx(start - gradient)


def test_a_weight_is_averaged_on_a_common_scale_over_the_rounds_that_trained_it():
    first = Discriminant(np.array([99.0, 1.0, 3.0]), 1.0), np.array([False, True, True])
    second = Discriminant(np.array([10.0, 99.0, 10.0]), 7.0), np.array([True, False, True])
    weights, threshold = verifiers.average([first, second])
    assert (*weights, threshold) == pytest.approx((1, 0.5, 1.25, 0.6))


def test_each_round_sets_one_topic_against_an_even_draw_and_spares_the_general_topic(rng):
    labels, rounds = np.repeat([0, 1, 2], [2000, 100, 100]), {}

    def rescore(topic, turns):
        rounds[topic] = np.split(labels[turns], 2)
        return verifiers.drop(np.eye(3)[labels])(topic, turns)

    _, negatives = verifiers.deleted_interpolation(labels, 3, [1, 2], rescore, rng)
    assert list(rounds) == [1, 2]
    assert set(rounds[1][1]) == {1}
    assert np.bincount(rounds[1][0]) == pytest.approx([50, 0, 50], abs=15)
    assert not negatives.any()


def test_deleted_interpolation_discounts_a_classifier_that_fires_on_anything(rng):
    labels = np.arange(800) % 4
    confidences = 0.8 * np.eye(4)[labels] + 0.1 * rng.random((800, 4))
    confidences[labels != 0, 0] = rng.random(600)
    found, _ = verifiers.deleted_interpolation(labels, 4, [1, 2, 3], verifiers.drop(confidences), rng)
    assert found.weights[0] < 0.8 * found.weights[1:].min()


def test_only_a_topic_that_needs_its_own_verifier_gets_one(rng):
    def turns(first, second):
        return np.array([first, second]) + rng.normal(0, 0.03, (200, 2))

    # Where topic 0 leads, confidence in topic 1 is a sign of being out of domain, which equal weights get backwards.
    positives = np.concatenate([turns(0.7, 0.0), turns(0.0, 1.4)])
    negatives = np.concatenate([turns(0.6, 0.4), turns(0.0, 0.15)])
    own = verifiers.topic_verifiers(verifiers.equal_weights(2), positives, negatives, rng)
    assert list(own) == [0]
    assert own[0].margins(positives[:200]).min() > own[0].margins(negatives[:200]).max()


@pytest.mark.parametrize(
    "settings",
    [
        LaneSettings("ngram", "base", 2),
        LaneSettings("ngram", "surface", 3, ratio=True),
        LaneSettings("lsa", "tagged", 1),
        LaneSettings("svm", "tagged", 3, general=("alarm",)),
        LaneSettings("svm", "surface", 1, retrain=True),
    ],
)
def test_each_variant_finds_topics_and_turns_other_requests_away(settings):
    model = fit_topics(requests(40), preset="paper", lane=settings)
    assert accuracy(model, requests(10, seed=1)) > 0.9
    assert rejected(score_texts(model, ELSEWHERE)) == 1


def test_a_general_topic_must_exist():
    with pytest.raises(SayagainError, match="'basic'"):
        fit_topics(requests(2), preset="paper", lane=LaneSettings(general=("basic",)))


def test_the_preset_needs_no_extra(monkeypatch):
    for module in ("HanTa", "onnxruntime", "tokenizers", "huggingface_hub"):
        monkeypatch.setitem(sys.modules, module, None)
    assert accuracy(fit_topics(requests(20), preset="paper"), requests(5, seed=1)) > 0.9
