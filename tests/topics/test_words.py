import numpy as np
import pytest

from sayagain.topics.words import gather, likely, words_of


def test_written_numbers_become_shapes():
    assert words_of("Pay $12.50 on the 3rd, card 4111-1111") == ("pay", "$", "#.#", "on", "the", "#rd", "card", "#-#")


def test_hypotheses_with_the_same_words_are_merged_and_shares_sum_to_one():
    found = likely([("Pay 15", 0.3), ("play it", 0.2), ("pay 50!", 0.3), ("<sil>", 0.2)])
    assert found == [(("pay", "#"), pytest.approx(0.75)), (("play", "it"), pytest.approx(0.25))]


def test_negligible_hypotheses_are_skipped():
    assert [words for words, _ in likely([("a", 0.9), ("b", 0.09), ("c", 0.01)])] == [("a",), ("b",)]


def test_a_noise_does_not_make_the_words_under_it_negligible():
    assert likely([("[noise]", 0.999), ("agent", 0.001)]) == [(("agent",), 1.0)]


def test_a_flat_list_is_cut_to_ten():
    assert len(likely([("a " * size, 0.001) for size in range(1, 1001)])) == 10


def test_posteriors_of_zero_share_equally():
    assert likely([("a", 0.0), ("b", 0.0)]) == [(("a",), 0.5), (("b",), 0.5)]


def test_each_turn_averages_its_own_hypotheses():
    readings = gather([likely([("a", 0.75), ("b", 0.25)]), likely([("c", 1)])])
    averaged = readings.average(np.array([[1, 0], [0.2, 0.4], [0.3, 0.9]]))
    assert averaged == pytest.approx(np.array([[0.8, 0.1], [0.3, 0.9]]))
