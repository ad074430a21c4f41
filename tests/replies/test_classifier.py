import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayagain.languages.yes_and_no import USUAL_WORDS
from sayagain.replies import NO_REPLY, ReplyClassifier
from sayagain.text import tokens

SAID = {
    ("en", "yes"): "Okay.; sounds good; no problem; sure, why not; mm hmm; I don't see why not; "
    "yes, that's right, what's the address?; yes, take it off my card; sure, run it through",
    ("en", "no"): "yeah, no; not right; I don't think that's right; no, make it three; actually change it to Friday; "
    "that's all, thanks; no wait, Thursday; please don't charge me; yes, but don't send it yet",
    ("en", "unsure"): "I don't know; I'm not sure; maybe; I can't remember; I have no idea",
    ("en", "wait"): "one sec; give me two minutes; bear with me; let me find it; okay, hold on",
    ("en", "repeat"): "pardon; what; you're breaking up; sorry, I'm on my mobile, say that again",
    ("en", "person"): "agent; get me a human; can I speak with somebody, please",
    ("en", "goodbye"): "bye; never mind, goodbye; I'll call back later",
    ("fr", "yes"): "oui; d'accord; ça me va; ca me va; pas de souci; oui c'est ça, quelle est l'adresse ?; "
    "oui, prélevez-le sur mon compte",
    ("fr", "no"): "c'est pas ça; ce n'est pas correct; non, plutôt vendredi; ouais, non",
    ("fr", "unsure"): "je sais pas; aucune idée; peut-être",
    ("fr", "wait"): "attendez; deux secondes; ne quittez pas",
    ("fr", "repeat"): "pardon; j'ai pas compris; ça a coupé",
    ("fr", "person"): "un conseiller; je veux parler à quelqu'un",
    ("fr", "goodbye"): "au revoir; merci, bonne journée",
    ("de", "yes"): "ja; ja, am Donnerstag",
    ("de", "no"): "stimmt nicht; nein, nicht am Donnerstag; ja, nein",
    ("de", "wait"): "ja, einen Moment",
    ("es", "unsure"): "no lo sé",
    ("it", "person"): "operatore",
    ("nl", "repeat"): "wat zegt u",
    ("pt", "goodbye"): "tchau",
    ("zh", "no"): "不对",
}
NO_REPLIES = {
    "en": "is that correct; right away; the correct amount is; a fine; make sure; thank you; yes, if it's free; "
    "right, I need to cancel; my card is not working; I've been waiting for weeks; put my card on hold; one; "
    "the second; two minutes past four; repeat my prescription; the agent told me; a table for one person; "
    "travel agent; are you a real person; by Friday; don't hang up; "
    "can you speak to me in Spanish; are you a human or a robot; I'm still waiting for my card",
    "fr": "est-ce que c'est bon; merci; une personne; ma carte ne marche pas; d'accord, si c'est remboursable; "
    "un bon de réduction; le conseiller m'a dit de rappeler; ne raccrochez pas",
    "de": "ja, aber nicht heute; am Donnerstag ja; Mitarbeiter waren unfreundlich",
    "xx": "yes; no; goodbye",
}
WORDS = sorted({word for texts in [*SAID.values(), *NO_REPLIES.values()] for word in tokens(texts)})


def classify(language, text):
    return ReplyClassifier(language).classify(tokens(text))


@pytest.mark.parametrize(("language", "reply"), SAID)
def test_a_reply_is_found_and_no_costly_one_beside_it(language, reply):
    for text in SAID[language, reply].split(";"):
        found = classify(language, text)._asdict()
        assert found[reply] >= 0.8, text
        assert all(found[costly] < 0.5 for costly in {"yes", "person", "goodbye"} - {reply}), text


@pytest.mark.parametrize("language", NO_REPLIES)
def test_the_words_of_a_reply_in_another_sense_are_none(language):
    for text in NO_REPLIES[language].split(";"):
        assert max(classify(language, text)) < 0.5, text


@pytest.mark.parametrize("language", USUAL_WORDS)
def test_the_usual_words_of_every_language_are_a_yes_and_a_no(language):
    for phrase in USUAL_WORDS[language]["affirm"]:
        found = classify(language, phrase)
        assert found.yes > 0.5 > found.no, phrase
    for phrase in USUAL_WORDS[language]["negate"]:
        found = classify(language, phrase)
        assert found.no > 0.5 > found.yes, phrase


def test_a_hedged_yes_is_weak():
    assert 0.4 < classify("en", "I think so").yes < 0.8


def test_an_utterance_can_hold_two_replies():
    found = classify("en", "no thanks, goodbye")
    assert min(found.no, found.goodbye) > 0.5


@pytest.mark.parametrize("assent", ["yes", "okay", "that's right", "sounds good", "yes, that works for me"])
@pytest.mark.parametrize("rest", ["but make it Friday", "if it's free", "no wait, that's wrong", "except the time"])
def test_later_words_take_a_yes_back(assent, rest):
    assert classify("en", f"{assent} {rest}").yes < 0.5


def test_words_of_assent_late_in_a_story_do_not_add_up_to_a_yes():
    assert classify("en", "the man who came last week said " + "good great fine correct " * 5).yes < 0.5


@pytest.mark.parametrize("words", [[], ["zorblat"] * 5, ["goodbye"] * 1000])
def test_silence_unfamiliar_words_and_endless_speech_are_no_reply(words):
    assert ReplyClassifier("en").classify(words) == NO_REPLY


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["en", "fr", "de"]), st.lists(st.sampled_from(WORDS), max_size=8), st.integers(1, 12))
def test_any_words_give_seven_probabilities(language, words, times):
    found = ReplyClassifier(language).classify(words * times)
    assert len(found) == 7
    assert all(0 <= probability <= 1 for probability in found)
