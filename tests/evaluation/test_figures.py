import math
from unittest.mock import ANY

import numpy as np
import pytest

from sayagain.errors import InputError
from sayagain.evaluation import measure
from sayagain.evaluation.breakdown import by_concept, by_topic, by_verdict
from sayagain.evaluation.figures import TOPIC_ACCURACY, figures
from sayagain.evaluation.grades import make_grades
from sayagain.evaluation.masked import checkable
from sayagain.evaluation.trials import judge
from sayagain.turn import Label, Truth, Turn
from shop_calls import decision, topic_cases

RED, BLUE = Label("colour", "red"), Label("colour", "blue")
DECIDED = [
    (
        Turn("a", 0, truth=Truth("That's red", [RED], {"colour": "red"}, "buy")),
        decision(
            [("thats", 0.9), ("RED.", 0.8)],
            [("colour", "red", 0.8), ("colour", "blue", 0.1)],
            state={"colour": {"value": "red", "confidence": 0.8}},
            topics=[{"name": "buy", "confidence": 0.9}],
            domain={"score": 0.9, "inside": True},
        ),
    ),
    (
        Turn("a", 1, truth=Truth("blue", [BLUE], {"colour": "blue"}, "buy")),
        decision(
            [("glue", 0.4)],
            [("colour", "green", 0.5)],
            topics=[{"name": "sell", "confidence": 0.6}],
            domain={"score": 0.2, "inside": False},
        ),
    ),
    (
        Turn("b", 0, truth=Truth(concepts=[], state={}, in_domain=False)),
        decision(verdict="out_of_domain", domain={"score": 0.3, "inside": False}),
    ),
    (Turn("c", 0, truth=Truth(concepts=[RED])), InputError("bad_graph", "it has a cycle")),
    (Turn("d", 0), decision()),
]


def test_every_figure_of_a_small_log():
    assert measure(*zip(*DECIDED, strict=True)) == {
        "turns": 4,
        "undecided": 1,
        "words": {
            "n": 3,
            "nce": round(1 - math.log(0.9 * 0.8 * 0.6) / math.log(2 / 3 * 2 / 3 * 1 / 3), 4),
            "ece": round((0.1 + 0.2 + 0.4) / 3, 4),
            "auroc": 1,
        },
        "concepts": {
            "n": 3,
            "f1": 2 * 1 / (3 + 2),
            "ice": round(-math.log(0.8 * 0.9 * 0.5 * 0.001 * 0.001) / 3, 4),
            "ece": (0.2 + 0.5) / 2,
        },
        "domain": {
            "topic_accuracy": 0.5,
            "false_rejection": 0.5,
            "ood_recall": 1,
            "auroc": 0.5,
            "eer": 0.5,
            "fpr95": 1,
        },
        "state": {"n": 2, "joint_accuracy": 0.5},
        "verdicts": {"accepted": 0.6667, "wrong_among_accepted": 0.5, "confirmed": 0, "n": 3, "judged_by": "concepts"},
        "thresholds": ANY,
    }


def test_what_the_labels_cannot_define_is_null_or_absent():
    turn = Turn("a", 0, truth=Truth("yes", topic="buy"))
    assert measure([turn], [decision([("yes", 0.75)])]) == {
        "turns": 1,
        "undecided": 0,
        "words": {"n": 1, "nce": None, "ece": 0.25, "auroc": None},
        "domain": {"topic_accuracy": 0, "false_rejection": 1, "ood_recall": None},
        "verdicts": {"accepted": 1, "wrong_among_accepted": 0, "confirmed": 0, "n": 1, "judged_by": "words"},
        "thresholds": ANY,
    }
    assert measure([], []) == {"turns": 0, "undecided": 0}


def test_the_last_decision_of_a_repeated_turn_stands_but_a_reused_id_is_another_turn():
    red, blue = (decision(concepts=[("colour", value, 0.9)]) for value in ("red", "blue"))
    turns = [Turn("a", 0, truth=Truth(concepts=[label])) for label in (RED, RED, RED, BLUE)]
    assert measure(turns, [blue, red, InputError("late", ""), blue])["concepts"]["f1"] == 1


def test_the_last_decision_stands_however_long_after_the_first_it_comes():
    red, blue = (decision(concepts=[("colour", value, 0.9)]) for value in ("red", "blue"))
    turns = [Turn(str(call), 0, truth=Truth(concepts=[RED])) for call in range(300)]
    figures = measure(turns + turns[:150], [blue] * 300 + [red] * 150)
    assert figures["concepts"]["f1"] == pytest.approx(300 / 450, abs=1e-4)


def test_drawing_a_call_twice_counts_all_its_turns_twice():
    judged = judge(topic_cases([[True, True, False], [False], [True]]))
    assert figures(judged, np.array([2.0, 1.0, 0.0]))[TOPIC_ACCURACY] == pytest.approx(4 / 7)


def test_errors_are_broken_down():
    cases = make_grades(DECIDED)
    assert [row[:6] for row in by_concept(cases)] == [("colour", 3, 2, 0.5, 1 / 3, 0.4)]
    assert by_topic(cases) == [("buy", "sell", 2, 0.5)]
    assert by_verdict(cases, "concepts") == [("accept", 2, 0.5), ("out_of_domain", 1, 0)]
    assert by_verdict(cases, "topic") == [("accept", 2, 0.5), ("out_of_domain", 1, 1)]


def test_what_is_masked_is_neither_right_nor_wrong():
    masked = decision([("red", 0.9), ("****", 0.8)], [("pin", "****", 0.7), ("colour", "red", 0.6)])
    masked["concepts"][0]["masked"] = True
    assert checkable(Truth("red 7391", [RED, Label("pin", "7391")]), masked) == ([(0.9, True)], [(0.6, True)])
