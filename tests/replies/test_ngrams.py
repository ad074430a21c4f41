import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayagain.replies.ngrams import (
    GOVERNORS,
    MAX_SYMBOLS,
    MAX_WEIGHT,
    STEPS_PER_LOGIT,
    NgramModel,
    Weights,
    features_of,
    pack,
    symbols_of,
)

VOCABULARY = {"um": (), "word": (20,), **{f"governor{symbol}": (symbol,) for symbol in GOVERNORS}}
LONGEST = [*list(VOCABULARY)[2:], *["word"] * (MAX_SYMBOLS - 1 - len(GOVERNORS))]


def model_with(row, words):
    """A model that gives each feature of the words the same weights, and how many features they have."""
    opening, others = features_of(symbols_of(words, VOCABULARY))
    tables = dict.fromkeys(opening, pack(row)), dict.fromkeys(others, pack(row))
    return NgramModel(Weights(VOCABULARY, (), *tables)), len(opening) + len(others)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-3, 3), min_size=7, max_size=7), st.lists(st.sampled_from([*VOCABULARY, "x"]), max_size=12))
def test_weights_sum_as_seven_separate_regressions(row, words):
    model, count = model_with(row, words)
    expected = [1 / (1 + math.exp(-weight * count / STEPS_PER_LOGIT)) for weight in row]
    assert model.probabilities(words) == pytest.approx(expected, abs=1e-4)


def test_the_greatest_weights_on_the_longest_utterance_do_not_overflow():
    model, _ = model_with([MAX_WEIGHT, -MAX_WEIGHT, 0, -MAX_WEIGHT, MAX_WEIGHT, 0, -MAX_WEIGHT], LONGEST)
    assert model.probabilities(LONGEST) == [1, 0, 0.5, 0, 1, 0.5, 0]
