from collections import Counter

import pytest

from sayagain.evaluation.picking import pick_turns
from sayagain.turn import Turn
from shop_calls import decision


def log(count):
    """Turn 0 is the most doubtful, and each later one is surer."""
    return [
        (Turn("c", at), decision([(f"w{at}", 0.9)], [("colour", "red", 0.5 + at / count / 2)], turn=at))
        for at in range(count)
    ]


def picked(picks, kind):
    return sorted(pick.decision["turn"] for pick in picks if pick.picked == kind)


def test_the_doubtful_are_the_least_sure_that_are_neither_sampled_nor_labelled():
    picks = pick_turns(reversed(log(100)), random=20, doubtful=10, labelled={("c", 0), ("c", 1)})
    sample = picked(picks, "random")
    assert len(sample) == 20
    assert picked(picks, "doubtful") == [at for at in range(2, 100) if at not in sample][:10]


def test_every_turn_has_the_same_chance_of_the_sample():
    turns = log(20) + log(20)[:5] * 3  # Some were sent several times.
    counts = Counter(
        at
        for seed in range(400)
        for at in picked(pick_turns(turns, random=5, doubtful=5, seed=seed, labelled={("c", 9)}), "random")
    )
    assert [counts[at] / 400 for at in range(20)] == pytest.approx([0.25] * 20, abs=0.07)


def test_the_same_words_and_silence_are_not_worth_labelling_again():
    turns = [(Turn("c", at), decision([(word, 0.5)], turn=at)) for at, word in enumerate(["yes", "Yes.", "no"])]
    turns.append((Turn("c", 3), decision(verdict="no_input", turn=3)))
    assert picked(pick_turns(turns, random=0, doubtful=10), "doubtful") == [1, 2]


def test_the_two_kinds_are_mixed_in_an_order_that_the_seed_fixes():
    picks = pick_turns(log(200), random=30, doubtful=30)
    assert {pick.picked for pick in picks[:15]} == {"random", "doubtful"}
    assert picks == pick_turns(reversed(log(200)), random=30, doubtful=30)
