"""Words that one labelled turn teaches."""

import pytest

from builders import turn
from sayagain.concepts.catalogue import Catalogue
from sayagain.domain_file import parse_domain
from sayagain.intake import make_turn
from sayagain.text import tokens
from sayagain.training.synonyms import find_synonyms

CATALOGUE = Catalogue(
    parse_domain("""
name: hire
concepts:
  size: {values: [compact, estate], description: size of the van}
  word: {values: [swordfish], sensitive: true}
""")
)


def synonyms(text, name="size", value="estate"):
    truth = {"concepts": [{"name": name, "value": value}]}
    turns = [make_turn({"call_id": "a", "turn": 0, "text": text, "truth": truth}), turn("a van for the family")]
    said = list(zip(turns, map(tokens, [text, "a van for the family"]), strict=True))
    return {(CATALOGUE.values[item], word) for item, word in find_synonyms(CATALOGUE, CATALOGUE.phrases(), said)}


@pytest.mark.parametrize("text", ["something roomy please", "a roomy van for our wardrobe"])
def test_the_only_new_word_or_the_one_that_describes_the_concept_is_learned(text):
    assert synonyms(text) == {("estate", "roomy")}


@pytest.mark.parametrize("text", ["a roomy estate", "something roomy for our wardrobe", "the one that Morag has"])
def test_nothing_is_learned_beside_a_listed_phrase_or_among_several_new_words_or_from_a_name(text):
    assert not synonyms(text)


def test_nothing_is_learned_of_a_secret():
    assert not synonyms("it is marlin", "word", "swordfish")
