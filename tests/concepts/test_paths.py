import math

import pytest

from sayagain.decide import Decider
from sayagain.domain import Concept, Domain
from sayagain.meaning import UtteranceReader
from sayagain.training import train

DOMAIN = Domain(
    concepts={"drink": Concept({"tea": [], "cocoa": []}), "amount": Concept(type="amount")}, slots=["drink", "amount"]
)


@pytest.fixture
def hear(monkeypatch):
    """Gives a turn's concepts by value, and the texts that were read for it."""
    decider, read, original = Decider(train(DOMAIN)), [], UtteranceReader.read

    def spy(self, words, *rest):
        read.append(" ".join(words))
        return original(self, words, *rest)

    def hear(hypotheses, **evidence):
        nbest = [{"text": text, "score": math.log(posterior)} for text, posterior in hypotheses.items()]
        decision = decider.decide({"call_id": "c", "turn": 0, "nbest": nbest, **evidence})
        return {each["value"]: each for each in decision["concepts"]}, read

    monkeypatch.setattr(UtteranceReader, "read", spy)
    return hear


def test_hypotheses_that_differ_only_in_idle_words_share_a_reading_and_its_stance(hear):
    concepts, read = hear({f"{opening} not tea".strip(): 0.2 for opening in ("", "um", "well", "the", "please")})
    assert read == ["not tea"]
    assert concepts["tea"]["stance"] == "negated"
    assert concepts["tea"]["confidence"] < 0.1


def test_a_negator_keeps_hypotheses_apart(hear):
    concepts, read = hear({"um tea": 0.6, "not tea": 0.4})
    assert read == ["um tea", "not tea"]
    assert concepts["tea"]["confidence"] < 0.7


def test_many_faint_negations_add_up(hear):
    faint = {f"{opening} not cocoa": 0.08 for opening in ("no", "sorry", "yes", "yeah", "nope", "actually")}
    concepts, _ = hear({"um well": 0.52, **faint})
    assert concepts["cocoa"]["confidence"] < 0.1


def test_a_word_inside_a_value_keeps_hypotheses_apart(hear):
    concepts, _ = hear({"fifty dollars": 0.6, "fifty cents": 0.37, "fifteen dollars": 0.03})
    assert {"50.00", "0.50", "15.00"} <= concepts.keys()


def test_a_lattice_gives_the_value_that_its_list_lacks(hear):
    confusion = [{"words": {"fifty": 0.7, "fifteen": 0.3}}, {"words": {"dollars": 1.0}}]
    concepts, read = hear({"fifty dollars": 0.9, "um fifty dollars": 0.1}, confusion=confusion)
    assert read == ["fifty dollars", "fifteen dollars"]
    assert concepts["50.00"]["confidence"] > concepts["15.00"]["confidence"] > 0.05


def test_a_lattices_doubt_about_a_value_counts_though_it_offers_no_other(hear):
    sure, doubted = (
        hear({"fifty dollars": 1.0}, confusion=[{"words": {"fifty": p, "thrifty": 1 - p}}, {"words": {"dollars": 1.0}}])
        for p in (0.99, 0.85)
    )
    assert doubted[0]["50.00"]["confidence"] < sure[0]["50.00"]["confidence"] - 0.04


def test_a_flat_list_of_suppositions_asserts_nothing(hear):
    openings = ("no", "sorry", "yes", "yeah", "nope", "actually", "yep", "yup", "correct", "right")
    concepts, _ = hear({"the table": 0.095, **{f"what if it is cocoa {each}": 0.09 for each in openings}})
    assert concepts["cocoa"]["confidence"] < 0.5
