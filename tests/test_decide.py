import subprocess
import sys

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import sayagain
from builders import found, turn, untrained
from sayagain import calls, example
from sayagain.bundle import load_bundle
from sayagain.calls import pack_state, unpack_state
from sayagain.corpus.files import read_turns
from sayagain.decide import Decider
from sayagain.dialogue.history import HistoryModel
from sayagain.evaluation import measure


@pytest.fixture(scope="module")
def dev():
    return [each for _, each in read_turns([str(example.DEV)])]


@pytest.fixture(scope="module")
def bundle(bank_dir):
    return load_bundle(bank_dir)


@pytest.fixture(scope="module")
def expected(bundle, dev):
    return Decider(bundle).decide_many(dev)


def slots(decision):
    return {slot: belief["value"] for slot, belief in decision["state"].items()}


@settings(max_examples=5)
@given(cuts=st.lists(st.integers(0, 120), max_size=12))
def test_batching_and_restarts_never_change_a_decision(bundle, dev, expected, cuts):
    stored, decisions = b"{}", []
    for start, stop in zip([0, *sorted(cuts)], [*sorted(cuts), 120], strict=True):
        states = {call: unpack_state(state) for call, state in orjson.loads(stored).items()}
        decisions += Decider(bundle).advance(dev[start:stop], states)
        stored = orjson.dumps({call: pack_state(state) for call, state in states.items()})
    assert decisions == expected[:120]


def test_one_turn_at_a_time_and_each_sent_twice_changes_nothing(bank, dev, expected):
    assert [[bank.decide(each), bank.decide(each)] for each in dev] == [[each, each] for each in expected]


def test_deciding_never_reads_the_truth(bank, dev, expected):
    assert bank.decide_many([replace(each, truth="nonsense") for each in dev]) == expected


def test_confidences_are_probabilities_and_concepts_come_best_first(expected):
    for decision in expected:
        confidences = [concept["confidence"] for concept in decision["concepts"]]
        assert confidences == sorted(confidences, reverse=True)
        assert all(0.002 <= each < 1 for each in confidences)
        assert all(0 < word["confidence"] < 1 for word in decision["words"])


def test_a_second_event_for_the_latest_turn_replaces_the_first():
    decider = untrained()
    decider.decide(turn("two seats", prompt=[{"act": "request", "name": "seats"}]))
    decider.decide(turn("paris", number=1))
    assert slots(decider.decide(turn("hello", number=1))) == {"seats": "2"}


def test_an_earlier_turn_is_late_and_changes_nothing():
    turns = [turn("paris", number=3), turn("oslo", number=2), turn("hello", number=4)]
    _, late, last = untrained().decide_many(turns)
    assert (late.cause, slots(last)) == ("late", {"origin": "paris"})


@pytest.mark.parametrize(
    ("first", "then", "kept"),
    [
        ({"end": True}, {"number": 0}, False),
        ({"end": True}, {"number": 6}, False),
        ({"time": 0}, {"number": 0, "time": "1970-01-01T00:30:01"}, False),
        ({"time": 0}, {"number": 6, "time": "1970-01-01T01:29:00+01:00"}, True),
    ],
)
def test_a_call_ends_when_it_says_so_or_falls_idle(first, then, kept):
    _, later = untrained().decide_many([turn("paris", number=5, **first), turn("hello", **then)])
    assert bool(later["state"]) == kept


def test_offline_the_call_that_was_idle_longest_is_forgotten(monkeypatch):
    monkeypatch.setattr(calls, "MOST_OFFLINE_CALLS", 2)
    monkeypatch.setattr(calls, "_MOST_UNPACKED_CALLS", 1)
    decider = untrained()
    decider.decide_many([turn("paris", call=call, number=number) for number, call in enumerate("abac")])
    assert [bool(decider.decide(turn("hello", call=call, number=9))["state"]) for call in "ab"] == [True, False]


def test_a_call_that_waited_behind_many_others_goes_on_as_it_was(monkeypatch):
    turns = [turn(text, call=call, number=number) for number, text in enumerate(["paris", "hello"]) for call in "abc"]
    usual = untrained().decide_many(turns)
    monkeypatch.setattr(calls, "_MOST_UNPACKED_CALLS", 1)
    assert untrained().decide_many(turns) == usual
    assert usual[-1]["state"]


def test_bad_input_is_refused_alone():
    outcomes = untrained().decide_many([{"call_id": "a"}, {"call_id": "a", "turn": 0, "text": "paris"}])
    assert (outcomes[0].cause, outcomes[1]["verdict"]) == ("bad_turn", "accept")
    with pytest.raises(sayagain.InputError, match="turn"):
        untrained().decide({"call_id": "a"})


def test_the_call_so_far_counts_for_a_repeated_value_and_against_another(bundle):
    asked = [{"act": "request", "name": "account"}]
    turns = [turn("savings", prompt=asked), turn(("checking", 0.5), ("savings", 0.5), number=1, prompt=asked)]
    plain, recalled = (
        found(Decider(replace(bundle, history=each)).decide_many(turns)[1])
        for each in (None, HistoryModel((0, 0, 0, 0, 1, -1, 0, 0, 0)))
    )
    assert recalled["account=savings"] > plain["account=savings"]
    assert recalled["account=checking"] < plain["account=checking"]


def test_serving_needs_no_training_library(bank_dir):
    program = f"""
import sys, sayagain
print(sayagain.load({str(bank_dir)!r}).decide({{"call_id": "c", "turn": 0, "text": ""}})["verdict"])
print(sorted({{"sklearn", "faust", "rich"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["no_input", "[]"]


def test_quality_on_the_banking_example_holds(bundle, dev):
    """The floors sit just outside the spread of the figures over training seeds."""
    figures = measure(dev, Decider(bundle, reveal_key=b"k" * 32).decide_many(dev))
    assert figures["words"]["nce"] > 0.41
    assert figures["concepts"]["f1"] > 0.73
    assert figures["concepts"]["ice"] < 1.85
    assert figures["concepts"]["ece"] < 0.085
    assert figures["state"]["joint_accuracy"] > 0.37
    assert figures["domain"]["topic_accuracy"] > 0.84
    assert figures["domain"]["eer"] < 0.24
    assert figures["verdicts"]["accepted"] > 0.29
    assert figures["verdicts"]["wrong_among_accepted"] < 0.05


LOOPS_LOADED = """
import sys, sayagain
from sayagain.corpus.files import read_turns

def loaded():
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("sayagain.")]
    kernels = {value for module in modules for value in vars(module).values() if hasattr(value, "py_func")}
    return {each.__name__ + each.__module__: len(each.signatures) for each in kernels if each.signatures}

decider = sayagain.load(sys.argv[1], records=sys.argv[2])
decider.warm_up()
ready = loaded()
turns = [turn for _, turn in read_turns([sys.argv[3]])][:400]
turns += [{"call_id": "a", "turn": 0} | each for each in ({"text": ""}, {"confusion": [{"words": {"two": 1}}]})]
for turn in turns:
    decider.decide(turn)
assert len(ready) > 40 and set(ready.values()) == {1}, ready
assert loaded() == ready, loaded().items() ^ ready.items()
"""


def test_no_caller_waits_for_a_loop_to_compile_after_warming_up(bank_dir):
    """Nor for a second compilation: for another layout of an array, or for a kernel that should be `inner`."""
    subprocess.run([sys.executable, "-c", LOOPS_LOADED, bank_dir, example.RECORDS, example.DEV], check=True)


def test_warming_up_leaves_no_trace(bundle, dev, expected, tmp_path):
    decider = Decider(bundle, record=tmp_path)
    decider.warm_up()
    assert not any(path.read_bytes() for path in tmp_path.iterdir())
    assert decider.decide_many(dev[:200]) == expected[:200]


def test_a_prompt_may_be_a_sentence():
    assert slots(untrained().decide(turn("two seats", prompt="How many seats?"))) == {"seats": "2"}
