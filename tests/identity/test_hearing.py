import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayagain.calls import pack_state, unpack_state
from sayagain.decide import Decider
from sayagain.intake import make_turn


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("plate", "The registration's YN68 KLP.", "YN68 KLP"),
        ("plate", "why and sixty eight k l pea", "YN68 KLP"),
        ("plate", "Y for yellow, November, double six, D as in dog, M, x-ray", "YN66 DMX"),
        ("plate", "YANKEE NOVEMBER SIX EIGHT KILO LIMA PAPA", "YN68 KLP"),
        ("plate", "YN6, no, sorry, YM68 KLP", "YM68 KLP"),
        ("plate", "Y N 6 8 K L T, sorry, L P", "YN68 KLP"),
        ("driver", "Yes, it's Zoë O'Hara-Finch, thanks.", "Zoë O'Hara-Finch"),
        ("driver", "Neve Walsh, spelled N I A M H", "Niamh Walsh"),
        ("driver", "It's Browne, not Brown.", "Browne"),
        ("driver", "Clark with an E", "Clarke"),
        ("driver", "romeo alpha oscar", "Rao"),
        ("email", "it's ann dash lee 7 at mail dot co dot uk", "ann-lee7@mail.co.uk"),
        ("mobile", "oh two oh, seven nine four six, oh double one two", "+442079460112"),
        ("mobile", "plus 33 1 99 00 12 34", "+33199001234"),
        ("depot", "St. Albans", "Saint Albans"),
        ("depot", "Lester", "Leicester"),
        (
            None,
            "my name is Omar Haddad and my registration is YN68 KLP",
            {"driver": "Omar Haddad", "plate": "YN68 KLP"},
        ),
        (
            None,
            "write to o.haddad@example.org or ring 020 7946 0112",
            {"email": "o.haddad@example.org", "mobile": "+442079460112"},
        ),
        (None, "pick it up in Edinburg", {"depot": "Edinburgh"}),
    ],
)
def test_a_value_is_read_with_no_labels_and_its_words_are_nothing_else(call, slot, text, value):
    call.say(text, ask=slot)
    assert call.values == (value if slot is None else {slot: value})


@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ("driver", "not Brown"),
        ("driver", "hang on"),
        ("driver", "I have no idea"),
        ("driver", "why do you need that"),
        ("driver", "Brown or Green"),
        ("plate", "it isn't YN68 KLP"),
        ("plate", "YN68 KLP or YM68 KLP"),
        ("plate", "Y N 6"),
        ("mobile", "020 7946"),
        ("depot", "Chester"),
        ("depot", "not Lester"),
        (None, "I'm stuck"),
    ],
)
def test_what_is_not_given_as_a_value_is_none(call, slot, text):
    assert call.say(text, ask=slot)["verdict"] != "accept"
    assert not call.values


def test_a_value_found_by_sound_is_read_back(call):
    assert call.say("Gloster", ask="depot")["next"] == {"act": "confirm", "name": "depot", "value": "Gloucester"}


def test_each_symbol_can_come_from_another_hypothesis(call):
    call.say("7 N 6 8 K L P", "W N 6 8 K L 4", ask="plate")
    assert call.values == {"plate": "WN68 KLP"}
    call.say("7 N 6 8 K L 4", "W N 6 8 K L 4", "7 N 6 8 K L G", call_id="other", ask="plate")
    assert call.values == {"plate": "WN68 KLG"}


def test_a_check_digit_picks_among_rivals_and_what_fails_is_not_accepted(call):
    assert call.say("P 1 2 3 4 0", "P 1 2 3 4 1", ask="policy")["state"]["policy"]["value"] == "P-12341"
    failing = call.say("P 1 2 3 4 0", call_id="other", ask="policy")
    assert failing["verdict"] != "accept"
    assert "P-12340" not in json.dumps(failing["concepts"])


def test_two_half_right_attempts_give_one_right_value(call):
    call.say("Y N 6 8 K L", ask="plate")
    call.say("N 6 8 K L P", ask="plate")
    assert call.values == {"plate": "YN68 KLP"}


def test_the_same_words_again_make_nothing_certain(call):
    confidences = [call.say("Y N 6 8 K L D", ask="plate")["state"]["plate"]["confidence"] for _ in range(5)]
    assert max(confidences) < 0.9


def test_a_different_value_starts_afresh(call):
    for text in ("YN68 KLP", "Y N 6 8 K L pea", "AB12 RST"):
        call.say(text, ask="plate")
    assert call.values == {"plate": "AB12 RST"}


def test_pieces_are_waited_for_and_joined(call):
    assert call.say("ann dot lee", ask="email")["next"] == {"act": "wait"}
    call.say("at example dot org")
    assert call.values == {"email": "ann.lee@example.org"}


def test_the_one_doubtful_letter_is_asked_about_and_mended(call):
    first = call.say("YN68 KLP", "YM68 KLP", ask="plate")
    assert (first["verdict"], first["next"]) == ("reprompt", {"act": "spell", "name": "plate", "position": 2})
    characters = first["state"]["plate"]["characters"]
    assert characters[1] < 0.7 < min(characters[2:])
    assert call.sentence == "What is character number 2 of the registration?"
    assert (
        call.say("M for mother", prompt=call.sentence)["state"]["plate"]["confidence"]
        > first["state"]["plate"]["confidence"] + 0.2
    )
    assert call.values == {"plate": "YM68 KLP"}


@pytest.mark.parametrize("reply", ["No, M, not N.", "no the second letter is M", "no it's M as in Mary"])
def test_a_correction_mends_just_its_part(call, reply):
    assert call.say("YN68 KLP", ask="plate")["next"]["act"] == "confirm"
    call.say(reply)
    assert call.values == {"plate": "YM68 KLP"}


def test_a_refused_name_is_spelled_and_the_spelling_wins(call):
    call.say("Claire Reed", ask="driver")
    assert call.say("no")["next"] == {"act": "spell", "name": "driver"}
    call.say("R E I D")
    assert call.values == {"driver": "Claire Reid"}


def test_a_name_keeps_the_accents_that_were_spelled(call):
    call.say("Anna Bok", ask="driver")
    call.say("no")
    call.say("b ą k")
    assert call.values == {"driver": "Anna Bąk"}


def test_a_refused_value_that_is_heard_again_is_not_believed(call):
    call.say("YN68 KLP", ask="plate")
    call.say("no")
    call.say("YN68 KLP", ask="plate")
    assert call.values.get("plate") != "YN68 KLP"


SECRETS = [
    ("plate", "it's Y N 6 8 kilo L P", "YN68 KLP"),
    ("driver", "Omar Haddad", "Omar Haddad"),
    ("email", "omar at example dot org", "omar@example.org"),
    ("mobile", "020 7946 0112", "+442079460112"),
]


@pytest.mark.parametrize(("slot", "text", "value"), SECRETS)
def test_a_sensitive_value_shows_nowhere_without_the_key(private_hire, call_to, slot, text, value):
    hidden, revealed = call_to(private_hire), call_to(private_hire, reveal_key=bytes(32))
    decision, clear = hidden.say(text, ask=slot), revealed.say(text, ask=slot)
    assert decision["state"][slot]["masked"]
    assert revealed.values == {slot: value}
    shown = revealed.decider._masker.for_display(clear)
    states = [pack_state(each.states["c"]) for each in (hidden, revealed)]
    written = json.dumps([decision, shown, states]).lower()
    assert not [part for part in ("omar", "haddad", "example", "kilo", "yn68", "y n", "7946") if part in written]


def test_a_secret_s_pieces_are_joined_only_under_a_key(private_hire, call_to):
    hidden, revealed = call_to(private_hire), call_to(private_hire, reveal_key=bytes(32))
    assert hidden.say("Y N 6 8", ask="plate")["next"] == {"act": "request", "name": "plate"}
    assert not hidden.states["c"].after.clues
    revealed.say("Y N 6 8", ask="plate")
    revealed.say("K L P")
    assert revealed.values == {"plate": "YN68 KLP"}


def test_a_card_read_out_in_place_of_a_code_is_not_kept(call):
    call.say("4111 1111 1111 1111", ask="plate")
    assert "1 1 1" not in json.dumps(pack_state(call.states["c"]))


SOME_WORDS = "y N 6 68 oh no not sorry double as in for Ann-Lee at dot , . + é 王 5th the last is my name or x-ray I a"
WORDS = st.sampled_from(SOME_WORDS.split())
TURNS = st.tuples(
    st.sampled_from(["plate", "policy", "driver", "email", "mobile", "depot"]),
    st.sampled_from(["request", "spell", "confirm", "inform"]),
    st.lists(st.lists(WORDS, max_size=9).map(" ".join), min_size=1, max_size=3),
)


@settings(max_examples=150)
@given(spoken=st.lists(TURNS, min_size=1, max_size=4))
def test_any_call_is_decided_alike_in_a_batch_and_from_stored_state(decider: Decider, spoken):
    turns = [
        make_turn(
            {
                "call_id": "c",
                "turn": at,
                "prompt": [{"act": act, "name": slot}],
                "nbest": [{"text": text} for text in texts],
            }
        )
        for at, (slot, act, texts) in enumerate(spoken)
    ]
    states, singly = {}, []
    for turn in turns:
        singly += decider.advance([turn], states)
        states["c"] = unpack_state(json.loads(json.dumps(pack_state(states["c"]))))
    assert singly == decider.advance(turns, {})
    assert all(0 <= concept["confidence"] <= 1 for decision in singly for concept in decision["concepts"])


@pytest.mark.parametrize(
    ("heard", "letters", "value"),
    [
        ("Michael Brown", "b r o w n e", "Michael Browne"),
        ("Thomas Kowalski", "k o w a l c z y k", "Thomas Kowalczyk"),
        ("Thomas Kowalski", "t o m a s z k o w a l c z y k", "Tomasz Kowalczyk"),
    ],
)
def test_a_spelling_takes_its_place_in_the_name_that_was_said(call, heard, letters, value):
    call.say(heard, ask="driver")
    call.say(letters, prompt=[{"act": "spell", "name": "driver"}])
    assert call.values == {"driver": value}


@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ("mobile", "020 7946 0112 is my old number"),
        ("mobile", "02079 460112 doesn't work any more"),
        ("plate", "YN68 KLP was the last car"),
        ("plate", "it used to be YN68 KLP"),
        ("plate", "YN68 KLP is not it"),
        (None, "don't ring me on 020 7946 0112"),
    ],
)
def test_a_value_that_the_caller_disowns_is_not_believed(call, slot, text):
    decision = call.say(text, ask=slot)
    assert decision["verdict"] != "accept"
    assert "unclear" in [each.get("stance") for each in decision["concepts"] if each["name"] in ("mobile", "plate")]


@pytest.mark.parametrize("name", ["Jane Old", "Tom Longer"])
def test_a_surname_that_could_disown_a_value_is_a_name(call, name):
    call.say(name, ask="driver")
    assert call.values == {"driver": name}
