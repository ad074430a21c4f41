"""The real encoder, from Hugging Face."""

import shutil
import sys

import numpy as np
import pytest

import sayagain
from sayagain.bundle import save_bundle
from sayagain.errors import SayagainError
from sayagain.intake import make_turn
from sayagain.topics.encoder import Encoder
from sayagain.training import train
from sayagain.training.topics import fit_topics
from sayagain.training.topics.encoder_files import fetch_encoder
from topic_examples import ELSEWHERE, rejected, requests, score_examples, score_texts

NAME = "Xenova/all-MiniLM-L6-v2"
PARAPHRASES = {"is it going to be stormy": "weather", "put on some beethoven": "music", "get me an uber": "taxi"}


@pytest.fixture(scope="module")
def files():
    return fetch_encoder(NAME)


@pytest.fixture
def folder(files, tmp_path):
    (tmp_path / "encoder").mkdir()
    files.network.tofile(tmp_path / "encoder" / "model.onnx")
    files.tokenizer.tofile(tmp_path / "encoder" / "tokenizer.json")
    return tmp_path / "encoder"


def test_an_embedding_does_not_depend_on_its_batch(files):
    texts = [("order", "a", "taxi"), ("rain",) * 500, ("hello",)]
    together = Encoder(files).embed(texts)
    assert np.array_equal(together[0], Encoder(files).embed(texts[:1])[0])
    assert np.linalg.norm(together, axis=1) == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("each", [2, 25])
def test_the_encoder_knows_words_that_no_example_has(folder, each):
    model = fit_topics(requests(each), encoder=str(folder))
    assert [result.topics[0]["name"] for result in score_texts(model, PARAPHRASES)] == list(PARAPHRASES.values())
    new = requests(3, seed=1)
    assert score_examples(model, new)[5:7] == score_examples(model, new[5:7])
    assert rejected(score_examples(model, new)) < 0.1
    assert rejected(score_texts(model, ELSEWHERE)) >= 0.75


@pytest.mark.parametrize("topics", [["taxi"], ["music", "taxi"]])
def test_one_or_two_topics(folder, topics):
    model = fit_topics(requests(3, topics), encoder=str(folder))
    assert score_texts(model, ["get me an uber"])[0].topics[0]["name"] == "taxi"


def test_a_bundle_holds_its_encoder(folder, tmp_path, monkeypatch):
    fields = [{"call_id": e.call_id, "turn": 0, "text": e.text, "truth": {"topic": e.topic}} for e in requests(3)]
    save_bundle(train(None, [make_turn(turn) for turn in fields], encoder=str(folder)), tmp_path / "bundle")
    shutil.rmtree(folder)
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    decision = sayagain.load(tmp_path / "bundle").decide({"call_id": "c", "turn": 0, "text": "get me an uber"})
    assert decision["topics"][0]["name"] == "taxi"


def test_a_folder_without_a_tokenizer_is_refused(folder):
    (folder / "tokenizer.json").unlink()
    with pytest.raises(SayagainError, match=r"has none of tokenizer\.json"):
        fetch_encoder(str(folder))


def test_a_damaged_network_is_refused(folder):
    (folder / "model.onnx").write_bytes(b"not a network")
    with pytest.raises(SayagainError, match="does not run as a sentence encoder"):
        fetch_encoder(str(folder))


def test_a_mistyped_folder_is_refused(tmp_path):
    with pytest.raises(SayagainError, match="is no folder"):
        fetch_encoder(str(tmp_path / "missing"))


def test_a_missing_extra_is_named(files, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(SayagainError, match=r"sayagain\[encoder\]"):
        Encoder(files)
