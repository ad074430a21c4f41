import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import sayagain
from recognisers import VARIANTS, Speech, as_text, format_of
from sayagain.decide import Decider
from sayagain_streams.cli import main

SAYAGAIN = [sys.executable, "-c", "from sayagain_streams.cli import main; main()"]
TEXTS = ["move fifty dollars to savings", "yes", "what is my checking balance", "", "no"]


@pytest.fixture
def decide(bank_dir):
    def decide(*arguments, lines):
        command = ["decide", "--model", str(bank_dir), *map(str, arguments), "-"]
        result = CliRunner().invoke(main, command, as_text(*lines), catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()], result.stderr

    return decide


def turn(number=0, call_id="c", **fields):
    return {"call_id": call_id, "turn": number} | (fields or {"text": TEXTS[number % len(TEXTS)]})


def test_decisions_are_the_librarys_in_input_order(decide, bank):
    turns = [turn(number // 7, f"c{number % 7}") for number in range(600)]
    assert decide(lines=turns) == (0, [bank.decide(each) for each in turns], "")


def test_several_jobs_give_the_same_output_and_refusals(bank_dir, tmp_path):
    lines = [turn(number // 7, f"c{number % 7}") for number in range(1200)]
    lines[700:700] = ["{", turn(0, "c1"), '{"call_id": 1, "call_id": "c2", "turn": 99, "text": "no"}']
    (log := tmp_path / "log").write_text(as_text(*lines))
    one, two = (CliRunner().invoke(main, ["decide", "--model", str(bank_dir), "--jobs", n, str(log)]) for n in "12")
    assert (one.exit_code, one.stdout_bytes.count(b"\n")) == (1, 1201)
    assert (two.exit_code, two.stdout_bytes, two.stderr) == (1, one.stdout_bytes, one.stderr)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"call_id": "c", "turn": 2, "te', "bad_json"),
        ('{"call_id": "c", "turn": 2, "nbest": [{"text": "a", "score": NaN}]}', "bad_json"),
        (turn(2, text=["a"]), "bad_turn"),
        (turn(2, text="a " * 2001), "too_large"),
        (
            turn(2, graph={"times": [0, 1, 2], "arcs": [[0, 1, "a", 0, 0], [1, 0, "b", 0, 0], [1, 2, "c", 0, 0]]}),
            "bad_graph",
        ),
        (turn(2, graph={"times": [0, 1, 2], "arcs": [[0, 1, "a", 0, 0]]}), "bad_graph"),
        (turn(2, graph={"times": [0, 1], "arcs": [[0, 1, "a", 0, 0], [0, 2**31, "a", 0, 0]]}), "bad_graph"),
        (turn(0), "late"),
    ],
)
def test_a_bad_turn_is_refused_alone(decide, bad, cause):
    status, decisions, messages = decide(lines=[turn(1), bad, turn(3)])
    assert (status, decisions) == (1, decide(lines=[turn(1), turn(3)])[1])
    assert messages.startswith(f"stdin:2: {cause}: ")


def test_a_turn_that_breaks_the_decider_is_refused_alone(decide, monkeypatch):
    turns = [turn(number) for number in range(6)]
    _, expected, _ = decide(lines=turns[:4] + turns[5:])
    advance = Decider.advance

    def breaking(self, turns, calls):
        outcomes = advance(self, turns, calls)
        if any(each.turn == 4 for each in turns):
            raise KeyError("4111")
        return outcomes

    monkeypatch.setattr(Decider, "advance", breaking)
    assert decide(lines=turns) == (
        1,
        expected,
        "stdin:5: internal: deciding failed with KeyError\nsayagain: 1 refused\n",
    )


def test_extreme_turns_are_valid(decide):
    arcs = [[node, node + 1, word, -40_000_000, 0] for node in range(4000) for word in ("", "")]
    nbest = [{"text": "savings", "score": -40_000_000}, {"text": "checking", "score": -40_001_000}]
    graph = {"times": list(range(4002)), "arcs": [*arcs, [4000, 4001, "savings", 0, 0]]}
    status, decisions, _ = decide(lines=[turn(0, nbest=nbest), turn(1, graph=graph), *map(turn, range(2, 10_000))])
    assert (status, len(decisions), [each["text"] for each in decisions[:2]]) == (0, 10_000, ["savings"] * 2)


def test_partial_results_are_counted_and_are_no_fault(decide):
    status, decisions, messages = decide(lines=[turn(format="vosk", result={"partial": "ye"})])
    assert (status, decisions, "1 skipped" in messages) == (0, [], True)


@pytest.mark.parametrize("write", list(VARIANTS), ids=lambda write: write.__name__)
@pytest.mark.parametrize("score", [None, 0.0, 1.0])
def test_a_clear_phrase_is_never_certain_and_never_lost_for_want_of_a_score(decide, write, score):
    message = write(Speech(("what is my savings balance",), (score,), score))
    _, (decision,), _ = decide("--format", format_of(write), lines=[message])
    assert (decision["text"], decision["calibrated"]) == ("what is my savings balance", False)
    assert decision["verdict"] in ("accept", "confirm")
    assert all(0.5 < word["confidence"] < 1 for word in decision["words"])


def test_a_key_reveals_what_is_otherwise_masked(decide, tmp_path):
    (key := tmp_path / "key").write_text("0123456789abcdef" * 2)
    lines = [turn(text="my card is 4111 1111 1111 1234")]
    assert "4111" not in json.dumps(decide(lines=lines)[1])
    assert "4111111111111234" in json.dumps(decide("--reveal", key, lines=lines)[1])


@pytest.mark.parametrize("arguments", [["--model", "absent"], ["--model", "absent", "--jobs", "2"], ["--jobs", "x"]])
def test_a_command_that_cannot_run_has_status_2(decide, arguments):
    assert decide(*arguments, lines=[turn()])[:2] == (2, [])


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_line_is_answered_before_the_next_comes_and_a_closed_pipe_ends_quietly(bank_dir, jobs):
    command = [*SAYAGAIN, "decide", "--model", bank_dir, "--jobs", jobs, "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(as_text(turn(0)).encode())
        assert json.loads(process.stdout.readline()) == sayagain.load(bank_dir).decide(turn(0))
        process.stdout.close()
        process.stdin.write(as_text(turn(1)).encode())
        process.stdin.close()
        assert process.stderr.read() == b""
