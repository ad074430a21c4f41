import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayagain.evaluation import measure
from sayagain.evaluation.grades import make_grades
from sayagain.turn import Turn
from shop_calls import decision


def measured(*groups):
    """The figures of topic turns, from groups of a count, a confidence, the true topic, a verdict and its reason."""
    rows = [row for count, *row in groups for _ in range(count)]
    turns = [Turn(str(at), 0, truth={"topic": row[1], "in_domain": bool(row[1])}) for at, row in enumerate(rows)]
    topics = [{"name": "buy", "confidence": 0.5}]
    decisions = [
        decision(topics=topics, confidence=confidence, verdict=verdict, reasons=reasons)
        for confidence, _, verdict, *reasons in rows
    ]
    return measure(turns, decisions)


def test_each_rate_gets_the_lowest_threshold_that_keeps_to_it():
    figures = measured(
        (200, 0.99, "buy", "accept"),
        (4, 0.9, None, "accept"),  # Out of the domain, and so wrong.
        (96, 0.9, "buy", "accept"),
        (10, 0.6, "sell", "confirm", "unsure_topic"),
        (40, 0.6, "buy", "confirm", "unsure_topic"),
        (25, 0.2, "sell", "reprompt", "unsure_topic"),
        (25, 0.95, "buy", "reprompt", "negated"),  # No threshold accepts these.
    )
    assert figures["verdicts"] == {
        "accepted": 0.75,
        "wrong_among_accepted": 0.0133,
        "confirmed": 0.125,
        "n": 400,
        "judged_by": "topic",
    }
    assert [tuple(row.values()) for row in figures["thresholds"]] == [
        (0.01, 0.99, 0.5, 0.375, 0, 0, "sayagain train ... --max-wrong 0.01"),
        (0.02, 0.9, 0.75, 0.125, 0.0133, 0.5, "sayagain train ... --max-wrong 0.02"),
        (0.05, 0.6, 0.875, 0, 0.04, 0.75, "sayagain train ... --max-wrong 0.05"),
    ]


def test_with_no_turn_accepted_there_is_no_error_rate_and_a_few_right_turns_set_no_threshold():
    figures = measured((19, 0.7, "buy", "confirm", "unsure_topic"))
    assert figures["verdicts"]["wrong_among_accepted"] is None
    assert {(row["threshold"], row["accepted"], row["confirmed"]) for row in figures["thresholds"]} == {(None, 0, 1)}


@given(st.lists(st.tuples(st.integers(1, 80), st.floats(0.01, 1), st.sampled_from(["buy"] * 5 + ["sell"])), min_size=1))
def test_a_looser_rate_never_accepts_fewer_and_each_is_kept(groups):
    rows = measured(*((*group, "accept") for group in groups[:6]))["thresholds"]
    assert [row["accepted"] for row in rows] == sorted(row["accepted"] for row in rows)
    for row in rows:
        assert (row["wrong_among_accepted"] or 0) <= row["max_wrong"]
        assert row["accepted_with_margin"] <= row["accepted"] == pytest.approx(1 - row["confirmed"], abs=2e-4)


def test_without_concepts_or_topics_a_turn_is_wrong_if_any_word_is():
    turns = [Turn(str(at), 0, truth={"text": text}) for at, text in enumerate(["Red, one!", "red", "red one two"])]
    verdicts = measure(turns, [decision([("red", 0.9), ("one", 0.9)])] * 3)["verdicts"]
    assert (verdicts["judged_by"], verdicts["wrong_among_accepted"]) == ("words", 0.6667)
    assert "verdicts" not in measure(turns, [decision([("red", 0.9)], [("colour", "red", 0.9)])] * 3)


def test_a_graded_turn_takes_under_a_kilobyte():
    def decided():
        for at in range(2000):
            truth = {"text": "a b c d e f", "concepts": [{"name": "colour", "value": "0"}]}
            words, concepts = [(word, 0.5) for word in "abcdef"], [("colour", str(n), 0.1) for n in range(10)]
            yield Turn(f"call {at // 5}", at, truth=truth), decision(words, concepts)

    make_grades([next(decided())])  # Whatever loads on first use.
    tracemalloc.start()
    grades = make_grades(decided())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak / len(grades) < 1000
