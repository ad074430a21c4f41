import json

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayagain.errors import InputError
from sayagain.formats import BUILT_IN
from sayagain.intake import dump_turn, make_turn, parse_turn, truth_of
from sayagain.turn import MAX_TURN_BYTES, Act, Label, Turn

ID = {"call_id": "c", "turn": 0}


def parse(**fields):
    return parse_turn(json.dumps(ID | fields).encode())


def refusal(**fields):
    with pytest.raises(InputError) as refused:
        parse(**fields)
    return refused.value


@pytest.mark.parametrize(
    ("limit", "fields"),
    [
        (1000, lambda n: {"nbest": [{"text": "a"}] * n}),
        (2000, lambda n: {"text": " ".join("a" * n)}),
        (2000, lambda n: {"nbest": [{"text": "a"}, {"text": "a-b " * n}]}),
        (2000, lambda n: {"nbest": [{"text": "a", "words": [{"word": "a"}] * n}]}),
        (2000, lambda n: {"format": "vosk", "result": {"text": "a " * n}}),
        (30_000, lambda n: {"graph": {"times": [0, 1], "arcs": [[0, 1, "a", 0, 0]] * n}}),
        (30_000, lambda n: {"confusion": [{"words": dict.fromkeys(map(str, range(n)), 0)}]}),
        (30_000, lambda n: {"confusion": [{"words": {"a": 1}}] * n}),
        (256, lambda n: {"text": "a", "prompt": [{"act": "a"}] * n}),
        (256, lambda n: {"text": "a", "prompt": [{"act": "a" * n}]}),
        (256, lambda n: {"text": "a", "prompt": [{"act": "a", "name": "é" * n, "value": 2}]}),
        (1000, lambda n: {"text": "a", "prompt": [{"act": "a", "value": "a" * n}]}),
        (
            10_000,
            lambda n: {
                "text": "a",
                "prompt": [{"act": "a", "value": "a" * (n // 73 + (at < n % 73))} for at in range(73)],
            },
        ),
        (10_000, lambda n: {"text": "a", "prompt": "a" * n}),
        (1024, lambda n: {"text": "a", "call_id": "a" * n}),
        (256, lambda n: {"text": "a", "app": "a" * n}),
        (256, lambda n: {"text": "a", "recogniser": "a" * n}),
        (256, lambda n: {"text": "a", "channel": "a" * n}),
        (1000, lambda n: {"text": "a" * n}),
        (1000, lambda n: {"nbest": [{"text": "是" * 2000 + "a" * n}]}),
        (1000, lambda n: {"nbest": [{"text": "a", "words": [{"word": "a" * n}]}]}),
        (1000, lambda n: {"graph": {"times": [0, 1], "arcs": [[0, 1, "a" * n, 0, 0]]}}),
        (1000, lambda n: {"confusion": [{"words": {"a" * n: 1}}]}),
        (1000, lambda n: {"format": "vosk", "result": {"text": "a", "result": [{"word": "a" * n}]}}),
        (1000, lambda n: {"format": "kaldi", "result": f"key\n0 1 {'a' * n} 0,0,1\n0 1 b 0,0,1\n1\n"}),
        (40_000, lambda n: {"text": (("a" * 99 + " ") * 401)[:n]}),
        (40_000, lambda n: {"format": "vosk", "result": {"text": (("a" * 98 + "  ") * 399 + "a" * 200)[:n]}}),
        (
            40_000,
            lambda n: {"nbest": [{"text": "a", "words": [{"word": "a" * 999}] * 40 + [{"word": "a" * (n - 39_960)}]}]},
        ),
    ],
)
def test_a_turn_may_reach_each_limit_and_not_pass_it(limit, fields):
    assert parse(**fields(limit)) is not None
    error = refusal(**fields(limit + 1))
    assert (error.cause, f"may have {limit:,}" in error.message) == ("too_large", True)
    with pytest.raises(InputError, match="too_large"):
        make_turn(ID | fields(limit + 1))


def test_the_limit_on_bytes_holds_for_json_and_for_plain_data():
    line = dump_turn(Turn("c", 0, text="yes"))
    assert parse_turn(line.ljust(MAX_TURN_BYTES)).text == "yes"
    with pytest.raises(InputError, match="900,000 bytes"):
        parse_turn(line.ljust(MAX_TURN_BYTES + 1))
    with pytest.raises(InputError, match="900,000 bytes"):
        make_turn(ID | {"text": "yes", "app": "é" * 450_000})


def test_text_without_spaces_has_a_limit_too():
    assert refusal(text="是" * 10_001).cause == "too_large"


@pytest.mark.parametrize("data", [b"", b'{"call_id": "c", "te', b'{"a": NaN}', b"[" * 100_000, b'"\xe9"', b'"\\ud800"'])
def test_what_is_not_json_is_refused(data):
    with pytest.raises(InputError, match="bad_json"):
        parse_turn(data)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({}, "one of text"),
        ({"text": 4111}, "$.text"),
        ({"text": "a", "turn": "4111"}, "$.turn"),
        ({"text": "a", "turn": -1}, "$.turn"),
        ({"text": "a", "call_id": 4111}, "$.call_id"),
        ({"nbest": [{"text": "4111", "confidence": 87}]}, "$.nbest[0].confidence"),
        ({"confusion": [{"words": {"4111": "high"}}]}, "$.confusion[0].words"),
        ({"text": "a", "time": "4111 March"}, "ISO 8601"),
        ({"text": "a", "time": 1_800_000_000_000}, "milliseconds"),
        ({"text": "a", "time": "9999-12-31T23:59:59-12:00"}, "ISO 8601"),
        ({"text": "a", "time": -1e11}, "ISO 8601"),
        ({"result": {"text": "4111"}}, "`format`"),
        ({"format": "4111", "result": {}}, "google, aws"),
        ({"format": "vosk", "result": 4111}, "format vosk expects"),
    ],
)
def test_a_refusal_names_the_field_and_quotes_nothing(fields, named):
    error = refusal(**fields)
    assert (named in error.message, "4111" in error.message) == (True, False)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), object(), "\udce9"])
def test_plain_data_is_held_to_what_json_can_say(value):
    with pytest.raises(InputError, match="bad_turn"):
        make_turn(ID | {"nbest": [{"text": value} if isinstance(value, str) else {"text": "a", "score": value}]})


@pytest.mark.parametrize("time", [1_800_000_000, "1800000000", "2027-01-15T08:00:00Z", "2027-01-15 09:00+01:00"])
def test_time_is_iso_or_unix_seconds(time):
    assert parse(text="", time=time).moment().timestamp() == 1_800_000_000


def test_numbers_as_values_nulls_and_whole_floats_are_understood():
    truth = {"concepts": [{"name": "seats", "value": 2}], "state": {"seats": 2}}
    turn = parse(
        text="yes", turn=3.0, end=None, prompt=[{"act": "confirm", "name": "amount", "value": 12.5}], truth=truth
    )
    assert (turn.turn, turn.end, turn.prompt) == (3, False, [Act("confirm", "amount", "12.5")])
    assert (truth_of(turn).concepts, truth_of(turn).state) == ([Label("seats", "2")], {"seats": "2"})


def test_bad_labels_stop_only_those_who_read_them():
    turn = parse(text="yes", truth={"concepts": "yes"})
    with pytest.raises(InputError, match="bad_label"):
        truth_of(turn)


def test_a_result_adds_to_the_turns_other_fields():
    turn = parse(format="Vosk", result={"text": "yes"}, confusion=[{"words": {"yes": 1}}], end=True)
    assert (turn.recogniser, turn.nbest[0].text, len(turn.confusion), turn.end) == ("vosk", "yes", 1, True)
    assert parse(format="vosk", result={"text": "yes"}, recogniser="small-model").recogniser == "small-model"


NAMES = st.sampled_from([*Turn.__struct_fields__[2:], "arcs", "times", "words", "results", "alternatives", "type"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 2**70) | st.floats() | st.text(max_size=4) | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=200)
@given(st.dictionaries(NAMES, VALUES, max_size=3), st.sampled_from(BUILT_IN))
def test_anything_is_either_refused_or_a_turn_that_reads_back(fields, name):
    try:
        turn = make_turn(ID | {"format": name} | fields)
    except InputError:
        return
    if turn is not None:
        turn.truth = None  # Labels are not checked until something reads them.
        assert parse_turn(dump_turn(turn)) == turn


def outcome(read, given):
    try:
        return read(given)
    except InputError as error:
        return error.cause


@settings(max_examples=200)
@given(st.dictionaries(NAMES, VALUES, max_size=2))
def test_json_and_plain_data_give_the_same_turn(fields):
    try:
        data = orjson.dumps(ID | {"text": "a"} | fields)
    except TypeError:  # An integer beyond 64 bits.
        return
    assert outcome(parse_turn, data) == outcome(make_turn, orjson.loads(data))
