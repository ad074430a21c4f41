from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayagain.monitoring import DriftWatch, fit_reference
from sayagain.monitoring.reference import WINDOW, distance
from sayagain.turn import Turn
from watched import decision, heard


def traffic(count, seed=1, **kind):
    random = Random(seed)
    return [heard(random, **kind) for _ in range(count)]


def watching(reference, decided):
    watch = DriftWatch(reference)
    for pair in decided:
        watch.observe(*pair)
    return watch


def drifted(watch):
    return {(drift.recogniser, drift.signal) for drift in watch.drifts() if drift.distance > drift.limit}


def constant(watch):
    return {kind for _, kind, flag in watch.constant_scores() if flag}


@pytest.fixture(scope="module")
def reference():
    return fit_reference(traffic(2000, seed=0))


def test_distance_is_the_share_of_turns_that_must_move():
    assert distance(["a", "a", "b", "c"], {"a": 0.25, "b": 0.75}) == pytest.approx(0.5)


@given(st.lists(st.sampled_from("abcd"), min_size=1), st.lists(st.sampled_from("cdef"), min_size=1))
def test_distance_is_half_the_sum_of_differences(window, training):
    shares = {name: training.count(name) / len(training) for name in training}
    differences = [abs(window.count(name) / len(window) - shares.get(name, 0)) for name in "abcdef"]
    assert distance(window, shares) == pytest.approx(sum(differences) / 2, abs=1e-9)


def test_turns_like_those_of_training_never_drift(reference):
    watch = DriftWatch(reference)
    for pair in traffic(1000):
        watch.observe(*pair)
        assert not drifted(watch)
    assert list(watch.drifts())


def test_another_score_scale_drifts_in_the_gaps_alone_and_recovers(reference):
    changed = traffic(WINDOW) + traffic(WINDOW // 2, margin=100)
    assert drifted(watching(reference, changed)) == {("unnamed", "margin"), ("unnamed", "spread")}
    assert not drifted(watching(reference, changed + traffic(WINDOW)))


def test_another_spelling_drifts_and_no_number_or_rare_word_is_kept():
    def saying(*words):
        scored = [{"word": word, "confidence": 0.9} for word in words]
        return [(Turn(f"c{call}", 0, text=""), decision(words=scored)) for call in range(WINDOW)]

    reference = fit_reference(saying("fifty", "dollars") * 9 + saying("1846", "dollars")[:9] + saying("smith")[:4])
    assert reference.profiles[0].common_words == ["dollars", "fifty"]
    assert drifted(watching(reference, saying("50", "USD"))) == {("unnamed", "rare_words")}


def test_a_few_turns_say_nothing(reference):
    assert fit_reference(traffic(49)) is None
    assert list(watching(reference, traffic(49, margin=100)).drifts()) == []


def test_each_recogniser_is_compared_with_its_own_training():
    reference = fit_reference(traffic(900, recogniser="a") + traffic(600, recogniser="b", margin=100))
    assert not drifted(watching(reference, traffic(WINDOW, 2, recogniser="b", margin=100)))
    assert drifted(watching(reference, traffic(WINDOW, 2, recogniser="b"))) == {("b", "margin"), ("b", "spread")}


def test_unknown_recognisers_share_one_name_which_goes_when_they_do(reference):
    strangers = [heard(Random(seed), recogniser=f"r{seed}", margin=100) for seed in range(WINDOW)]
    assert drifted(watching(reference, strangers)) == {("other", "margin"), ("other", "spread")}
    assert not drifted(watching(reference, strangers + traffic(10 * WINDOW + 1)))


def test_a_log_that_wanders_gets_a_wider_limit(reference):
    wandering = fit_reference(traffic(1000) + traffic(1000, margin=4))
    assert wandering.profiles[0].signals["margin"].limit > reference.profiles[0].signals["margin"].limit


@pytest.mark.parametrize("trained", [True, False])
def test_a_score_that_goes_constant_is_flagged_until_it_varies(reference, trained):
    known = reference if trained else None
    assert constant(watching(known, traffic(99, confidence=1.0))) == set()
    assert constant(watching(known, traffic(100, confidence=1.0))) == {"confidence"}
    assert constant(watching(known, traffic(100, confidence=1.0) + traffic(1))) == set()


def test_a_score_that_was_constant_in_training_is_not_news():
    reference = fit_reference(traffic(500, confidence=1.0))
    assert constant(watching(reference, traffic(200, confidence=1.0))) == set()
