"""Secrets go in by every route, and everything that comes out is searched for them."""

import re

import numpy as np
import orjson
import pytest
from click.testing import CliRunner

import sayagain
from sayagain.calls import pack_state
from sayagain.intake import make_turn
from sayagain_streams.cli import main

DOMAIN = """
concepts:
  sum: {type: amount}
  count: {type: number}
  card: {type: digits, length: 16, sensitive: true}
  pin: {type: digits, length: 4, sensitive: true}
  agree: {role: affirm}
slots: [sum, card, pin]
"""
NAMES = ["oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
CARD, PIN = "4539718265930366", "8274"
SPOKEN = " ".join(NAMES[int(digit)] for digit in CARD)
GROUPED = " ".join(re.findall("....", CARD))
KEY = b"a key of enough bytes"


def leaks(text):
    """Any five digits of the card but its end, spoken or written, and the PIN."""
    text = re.sub(r'"(?:confidence|score|acoustic|relation)":[-\d.e]+|\b0\.\d+', "", text.lower())
    for digit, name in enumerate(NAMES):
        text = re.sub(rf"\b{name}\b", str(digit), text)
    text = re.sub(r"(?<=\d)[ -](?=\d)", "", text)
    return [secret for secret in (PIN, *(CARD[at : at + 5] for at in range(11))) if secret in text]


def test_the_search_finds_what_it_is_meant_to():
    assert all(leaks(text) for text in (CARD, SPOKEN, GROUPED, CARD[:6], "eight two seven four"))
    assert not leaks("**** **** **** 0366")


def ask(name):
    return {"prompt": [{"act": "request", "name": name}]}


def nbest(*texts):
    return {"nbest": [{"text": text, "score": -rank} for rank, text in enumerate(texts)]}


def graph(*texts):
    """A lattice with a path for each text, the first the likeliest."""
    paths = [text.split() for text in texts]
    end = 1 + sum(len(path) - 1 for path in paths)
    times, arcs = [0.0], []
    for rank, path in enumerate(paths):
        nodes = [0, *range(len(times), len(times) + len(path) - 1), end]
        times += [9 * (at + 1) / len(path) for at in range(len(path) - 1)]
        arcs += [[nodes[at], nodes[at + 1], word, 0, -rank * (at == 0)] for at, word in enumerate(path)]
    return {"graph": {"times": [*times, 9.0], "arcs": arcs}}


HEARD = {
    "written": {"text": f"my card is {CARD}"},
    "groups": {"text": f"It's {GROUPED}."},
    "dashes": {"text": GROUPED.replace(" ", "-")},
    "spoken": {"text": SPOKEN},
    "one short": {"text": SPOKEN.replace("nine ", "", 1)},
    "filler": {"text": SPOKEN.replace("eight", "uh eight")},
    "misheard": {"text": SPOKEN.replace("eight", "hate")},
    "half": {"text": GROUPED[:9]} | ask("card"),
    "second best": nbest("45397 wanted to 65930 three", CARD),
    "confusion": {"confusion": [{"words": {word: 0.8, "": 0.2}} for word in SPOKEN.split()]},
    "lattice": graph("four five three nine seven wanted to", SPOKEN),
    "words": {"nbest": [{"text": GROUPED, "words": [{"word": word} for word in SPOKEN.split()]}]},
    "vendor": {"format": "google", "result": {"results": [{"alternatives": [{"transcript": GROUPED}]}]}},
    "asked pin": {"text": PIN} | ask("pin"),
    "pin as money": {"text": f"${PIN}"} | ask("pin"),
    "named pin": {"text": "my pin is eight two seven four"},
    "read back": {"text": "yes", "prompt": [{"act": "confirm", "name": "card", "value": GROUPED}]},
}


def labelled_calls():
    """The same secrets in every call, which is what would put them in a vocabulary."""
    for call in range(40):
        card = [CARD, SPOKEN, GROUPED][call % 3]
        said = [
            (f"my card is {card}", "card", CARD, "cards", {}),
            ([PIN, "eight two seven four"][call % 2], "pin", PIN, "cards", ask("pin")),
            (f"send {call + 10} dollars", "sum", f"{call + 10}.00", "money", {}),
        ]
        state = {}
        for turn, (text, name, value, topic, prompt) in enumerate(said):
            state = state | {name: value}
            truth = {"text": text, "concepts": [{"name": name, "value": value}], "state": state, "topic": topic}
            heard = [text, text.replace("eight", "hate").replace("4", "5", 1)][:: -1 if call % 4 == 0 else 1]
            yield {"call_id": f"call-{call}", "turn": turn, "truth": truth} | prompt | nbest(*heard)


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def write_lines(path, turns):
    path.write_bytes(b"".join(orjson.dumps(turn) + b"\n" for turn in turns))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With a bundle trained on calls full of secrets, and one trained on none."""
    folder = tmp_path_factory.mktemp("leaks")
    (folder / "domain.yaml").write_text(DOMAIN)
    calls = write_lines(folder / "calls.jsonl", labelled_calls())
    for name, data in ("trained", ["--data", calls]), ("untrained", []):
        result = run("train", "--domain", folder / "domain.yaml", *data, "--out", folder / name)
        assert result.exit_code == 0, result.output
        assert not leaks(result.output.replace(str(folder), ""))
    return folder


@pytest.mark.parametrize("bundle", ["trained", "untrained"])
@pytest.mark.parametrize("route", HEARD)
def test_decisions_and_call_state(folder, bundle, route):
    turn = make_turn({"call_id": "c", "turn": 0} | HEARD[route])
    for key in None, KEY:
        calls = {}
        [decision] = sayagain.load(folder / bundle, reveal_key=key).advance([turn], calls)
        assert not leaks(orjson.dumps(pack_state(calls["c"])).decode())
        if key is None:
            assert not leaks(orjson.dumps(decision).decode())
            assert not leaks(" ".join(word["word"] for word in decision["words"]))


def test_a_key_shows_a_value_that_an_earlier_turn_sealed(folder):
    turns = [
        make_turn({"call_id": "c", "turn": at, "text": text} | ask("card")) for at, text in enumerate([CARD, "yes"])
    ]
    for key, shown in [(KEY, CARD), (KEY.upper(), "************0366"), (None, "************0366")]:
        calls = {}
        sayagain.load(folder / "untrained", reveal_key=KEY).advance(turns[:1], calls)
        [decision] = sayagain.load(folder / "untrained", reveal_key=key).advance(turns[1:], calls)
        assert decision["state"]["card"]["value"] == shown


def test_the_files_of_a_bundle(folder):
    texts = []
    for path in (folder / "trained").iterdir():
        if path.suffix == ".json":
            texts.append(re.sub(r"\d*\.\d+|[0-9a-f]{40,}", "", path.read_text()))
        else:
            loaded = np.load(path)
            arrays = loaded.values() if path.suffix == ".npz" else [loaded]
            texts += [array.tobytes().decode(errors="ignore") for array in arrays if array.dtype.kind in "SU"]
    assert "dollars" in "".join(texts)
    assert not leaks("\n".join(texts))
    # N-grams are stored as numbered tokens, so look for the words that only the secrets had.
    hidden_words = set(NAMES) - set(SPOKEN.split()[-4:])  # Decisions show the last four, and drift counts their words.
    assert not {*hidden_words, *GROUPED.split()} & set(re.findall(r"\w+", "\n".join(texts)))


def test_reports(folder):
    model, calls, page = folder / "trained", folder / "calls.jsonl", folder / "report.html"
    evaluated = run("evaluate", "--model", model, calls, "--report", page)
    compared = run("compare", folder / "untrained", model, calls)
    reviewed = run("review", "--model", model, calls)
    assert (evaluated.exit_code, reviewed.exit_code) == (0, 0)
    assert "*" in reviewed.output
    visible = re.sub(r"<svg.*?</svg>", "", page.read_text(), flags=re.DOTALL)
    assert not leaks("\n".join([evaluated.output, compared.output, reviewed.output, visible]))


BAD = [
    {"text": [CARD]},
    {"text": "yes", "time": CARD + "x"},
    {"text": "yes", "turn": CARD},
    {"confusion": [{"words": {CARD: 7}}]},
    {"graph": {"times": [0, 1], "arcs": [[0, 1, CARD, 0, 0], [1, 0, CARD, 0, 0]]}},
    {"format": CARD, "result": "yes"},
    {"format": "google", "result": {"results": [{"alternatives": CARD}]}},
    {"format": "nlsml", "result": f"<result><input>{CARD}</result>"},
    {"format": "nlsml", "result": f'<result><interpretation confidence="x{CARD}"/></result'},
    {"format": "ctm", "result": f"call 1 {CARD}x {SPOKEN}"},
    {"format": "kaldi", "result": f"call\n0 1 {CARD} x{CARD}\n"},
    {"format": "slf", "result": f"N=2 L=1\nJ=0 S=x{CARD} W={CARD}"},
]


def test_messages_about_bad_turns(folder, tmp_path):
    path = write_lines(tmp_path / "bad.jsonl", [{"call_id": f"c{at}", "turn": 0} | bad for at, bad in enumerate(BAD)])
    with path.open("a") as file:
        file.write(f'{{"call_id": "c", "turn": 0, "text": "{CARD}\n')
    result = run("decide", "--model", folder / "untrained", path)
    assert result.exit_code == 1
    assert len(re.findall(r"bad\.jsonl:\d+", result.stderr)) == len(BAD) + 1
    assert not leaks(result.output.replace(str(tmp_path), ""))


@pytest.mark.parametrize(
    "truth",
    [
        {"concepts": [{"name": "cart", "value": CARD}]},
        {"concepts": [{"name": "agree", "value": CARD}]},
        {"concepts": [{"name": CARD}]},
        {"state": {"sum": SPOKEN + " x"}},
        {"text": [CARD]},
    ],
)
def test_messages_about_bad_labels(folder, tmp_path, truth):
    turns = [next(labelled_calls()), {"call_id": "c", "turn": 0, "text": "yes", "truth": truth}]
    result = run("evaluate", "--model", folder / "untrained", write_lines(tmp_path / "bad.jsonl", turns))
    assert "bad.jsonl:2" in result.stderr
    assert not leaks(result.stderr.replace(str(tmp_path), ""))
