"""Wording that no rule objects to, and that is still no way to give a value."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import found, meant, turn, untrained
from sayagain.domain_file import parse_domain

NURSERY = """
name: nursery
language: {language}
concepts:
  plant: {{values: [fern, orchid, cactus, ficus]}}
  pots: {{type: number, cues: [pots]}}
  price: {{type: amount}}
  day: {{type: date}}
  exchange: {{phrases: [exchange, échanger]}}
  agree: {{role: affirm}}
  disagree: {{role: negate}}
slots: [plant, pots, price, day]
"""
DECIDERS = {code: untrained(parse_domain(NURSERY.format(language=code))) for code in ("en", "fr")}


def hear(*hypotheses, ask=None, language="en"):
    prompt = [{"act": "request", "name": ask}] if ask else []
    (decision,) = DECIDERS[language].advance([turn(*hypotheses, prompt=prompt, time="2027-06-07T09:00:00")], {})
    return decision


@pytest.mark.parametrize(
    ("text", "ask", "language"),
    [
        ("My aunt keeps going on about her orchid.", "plant", "en"),
        ("my brother only pays twelve dollars for his", "price", "en"),
        ("Three pots per shelf.", "pots", "en"),
        ("my husband thinks we ought to exchange it", None, "en"),
        ("Ma voisine adore son cactus.", "plant", "fr"),
    ],
)
def test_what_is_only_spoken_of_is_not_accepted(text, ask, language):
    decision = hear(text, ask=ask, language=language)
    assert decision["verdict"] != "accept"
    assert decision["concepts"][0]["stance"] == "unasserted"


@pytest.mark.parametrize(
    ("text", "ask", "concept"),
    [
        ("i'll take the orchid because my aunt is so fond of them", "plant", "plant=orchid"),
        ("Put me down for six pots, we have a big patio.", "pots", "pots=6"),
        ("could you exchange it for me it's gone all brown", None, "exchange"),
    ],
)
def test_a_chatty_answer_is_still_accepted(text, ask, concept):
    decision = hear(text, ask=ask)
    assert (decision["verdict"], meant(decision)) == ("accept", {concept})


def test_odd_wording_counts_as_far_as_the_hypotheses_agree_on_it():
    odd = "my aunt swears by the orchid"
    alone, among = hear(odd, ask="plant"), hear(odd, "i want to buy the orchid", "i would like the orchid", ask="plant")
    assert found(alone)["plant=orchid"] < found(among)["plant=orchid"]


@given(
    st.lists(st.sampled_from(["my", "aunt", "?", "fern", "3", "pots,", "[noise]", "no", "$4.", "-", "é"]), max_size=12)
)
def test_other_words_never_make_a_value_surer_than_it_is_alone(words):
    assert (
        found(hear(" ".join(words), ask="plant")).get("plant=fern", 0) <= found(hear("fern", ask="plant"))["plant=fern"]
    )


@pytest.mark.parametrize(
    ("text", "is_answer"),
    [
        ("friday's my niece's christening", False),
        ("i'm having a scan on friday", False),
        ("it's our anniversary on friday", False),
        ("friday's my free day", True),
        ("i'm home all day friday", True),
    ],
)
def test_an_entry_in_the_callers_diary_is_no_choice_of_day(text, is_answer):
    assert (hear(text, ask="day")["verdict"] == "accept") == is_answer
