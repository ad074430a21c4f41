"""What a caller means, in a domain with no logs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import found, meant, turn, untrained
from sayagain.domain_file import parse_domain

FERRY = """
name: ferry
language: {language}
timezone: Europe/London
concepts:
  origin: {{values: [Dover, Calais, Hull, Hope, Port Ellen, New Ross], cues: [from, leaving]}}
  destination: {{like: origin, cues: [to, arriving]}}
  day: {{type: date}}
  hour: {{type: time}}
  fare: {{type: amount}}
  adults: {{type: number, cues: [adults]}}
  bikes: {{type: number, cues: [bikes]}}
  extra: {{values: [cabin, breakfast]}}
  cancel: {{phrases: [cancel, cancelled, annuler, stornieren]}}
  refund: {{phrases: [refund]}}
  agree: {{role: affirm, phrases: [righto]}}
  disagree: {{role: negate}}
slots: [origin, destination, day, hour, fare, adults, bikes, extra]
"""
MONDAY = "2027-06-07T09:00:00"
TUESDAY, WEDNESDAY, FRIDAY = "day=2027-06-08", "day=2027-06-09", "day=2027-06-11"
DECIDERS = {code: untrained(parse_domain(FERRY.format(language=code))) for code in ("en", "fr", "de", "tr", "es", "pl")}


def hear(*hypotheses, ask=None, confirm=None, language="en"):
    prompt = [{"act": "request", "name": ask}] if ask else []
    if confirm:
        prompt = [{"act": "confirm", **dict(zip(("name", "value"), confirm.split("="), strict=True))}]
    (decision,) = DECIDERS[language].advance([turn(*hypotheses, prompt=prompt, time=MONDAY)], {})
    return decision


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("Why not Wednesday?", {WEDNESDAY}),
        ("i won't be travelling so cancel it", {"cancel"}),
        ("Could you cancel that for me?", {"cancel"}),
        ("is it possible to cancel", {"cancel"}),
        ("Is there anything on Friday?", {FRIDAY}),
        ("Friday's fine, if that's not a problem.", {FRIDAY}),
        ("i don't mind friday", {FRIDAY}),
        ("not tuesday friday", {FRIDAY}),
        ("Friday instead of Tuesday.", {FRIDAY}),
        ("I can't do Tuesday, but Friday works.", {FRIDAY}),
        ("Don't cancel, I want a refund.", {"refund"}),
        ("Tuesday, no, Wednesday, sorry, Friday.", {FRIDAY}),
        ("Tuesday. Friday, I mean.", {FRIDAY}),
        ("please move it from tuesday to friday", {FRIDAY}),
        ("August 3rd, I mean the 4th.", {"day=2027-08-04"}),
        ("to Hull from Calais", {"origin=Calais", "destination=Hull"}),
        ("Dover to Calais", {"origin=Dover", "destination=Calais"}),
        ("to Dover, sorry, Hull", {"destination=Hull"}),
        ("leaving hull arriving dover", {"origin=Hull", "destination=Dover"}),
        ("two bikes one adult", {"bikes=2", "adults=1"}),
        ("a cabin, no, breakfast", {"extra=breakfast"}),
        ("I hope I can sail from Hull.", {"origin=Hull"}),
        ("I wish to cancel.", {"cancel"}),
        ("she'd like a cabin", {"extra=cabin"}),
        ("i'd like a boat which sails on friday", {FRIDAY}),
        ("How are you today? I want to cancel.", {"cancel"}),
        ("from Hope", {"origin=Hope"}),
    ],
)
def test_what_is_plainly_meant_is_accepted(text, concepts):
    decision = hear(text)
    assert (meant(decision) - {"agree", "disagree"}, decision["verdict"]) == (concepts, "accept")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("whatever you do, don't cancel", "negated"),
        ("I don't think I want to cancel.", "negated"),
        ("Not Monday, Tuesday or Friday.", "negated"),
        ("On no account should you cancel.", "negated"),
        ("my wife wants to cancel but i don't", "unclear_meaning"),
        ("does the cabin have a window", "unclear_meaning"),
        ("friday won't work for me", "negated"),
        ("Friday, I can't.", "negated"),
        ("i'm away on friday", "negated"),
        ("any day but friday", "negated"),
        ("A refund won't be necessary.", "negated"),
        ("Cancel it. Oh, never mind.", "taken_back"),
        ("What happens if I cancel on Friday?", "only_asked"),
        ("did i cancel", "only_asked"),
        ("How do I cancel?", "unclear_meaning"),
        ("Cancel it if the weather turns.", "unclear_meaning"),
        ("i had to cancel last year", "unclear_meaning"),
        ("When do you shut on Friday?", "unclear_meaning"),
        ("twice the fifty pounds", "unclear_meaning"),
        ("Tuesday or Friday", "several_values"),
        ("Tuesday and Friday", "several_values"),
        ("between 6 and 8 pm", "several_values"),
        ("at most eighty pounds", "several_values"),
        ("Friday or later", "several_values"),
    ],
)
def test_what_is_not_meant_stays_under_one_half(text, reason):
    decision = hear(text)
    assert (meant(decision) - {"disagree"}, decision["state"], decision["reasons"]) == (set(), {}, [reason])
    assert decision["verdict"] != "accept"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Upper Dover", "en"),
        ("Dover Beach", "en"),
        ("Dover would be dreadful", "en"),
        ("maybe Dover", "en"),
        ("Dover and a", "en"),
        ("Dover istemiyorum", "tr"),
        ("Dover wäre furchtbar", "de"),
    ],
)
def test_unexplained_words_get_a_confirmation_in_any_language(text, language):
    decision = hear(text, ask="origin", language=language)
    assert (decision["verdict"], decision["reasons"]) == ("confirm", ["unexplained_words"])
    assert decision["next"].items() >= {"name": "origin", "value": "Dover"}.items()
    assert hear("Dover", ask="origin", language=language)["verdict"] == "accept"


@pytest.mark.parametrize(
    ("text", "language", "concepts"),
    [
        ("je ne veux pas annuler", "fr", set()),
        ("vendredi ne me convient pas", "fr", set()),
        ("mardi, non pardon, vendredi", "fr", {FRIDAY}),
        ("pourquoi pas vendredi", "fr", {FRIDAY}),
        ("je ne peux pas venir, donc je voudrais annuler", "fr", {"cancel"}),
        ("bitte nicht stornieren", "de", set()),
    ],
)
def test_other_languages_have_the_same_scopes(text, language, concepts):
    assert meant(hear(text, language=language)) - {"disagree"} == concepts


def test_a_no_that_may_leave_a_thing_out_is_no_correction():
    decision = hear("a cabin, no breakfast")
    assert (decision["verdict"], decision["next"]["value"]) == ("confirm", "cabin")
    assert found(decision)["extra=breakfast"] < 0.1


def test_a_negation_counts_by_the_posterior_of_its_hypothesis():
    for negated in (0.2, 0.5, 0.8):
        hypotheses = sorted([("don't cancel", negated), ("do cancel", 1 - negated)], key=lambda each: -each[1])
        assert found(hear(*hypotheses))["cancel"] == pytest.approx(0.95 * (1 - negated), abs=0.02)


def test_a_negator_that_only_the_confusion_network_has_counts():
    bins = [{"words": {"do": 0.55, "don't": 0.45}}, {"words": {"cancel": 1.0}}]
    (decision,) = DECIDERS["en"].advance([turn("do cancel", confusion=bins)], {})
    assert decision["verdict"] == "confirm"


def test_a_negated_value_is_refused_with_no_concept_for_denial():
    calls, decider = {}, DECIDERS["en"]
    decider.advance([turn(("Dover", 0.55), ("Hull", 0.45))], calls)
    (decision,) = decider.advance([turn("not Dover", number=1)], calls)
    assert decision["concepts"][0].items() >= {"value": "Dover", "stance": "negated"}.items()
    assert calls["c"].after.slots["origin"].refused == ("Dover",)
    assert decision["state"]["origin"]["value"] == "Hull"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("lovely, thanks", {"agree"}),
        ("no problem at all", {"agree"}),
        ("Righto.", {"agree"}),
        ("That's perfect. Which dock do I need? Is there parking?", {"agree"}),
        ("that isn't right", {"disagree"}),
        ("I'm really not sure.", set()),
        ("okay wait a moment", set()),
    ],
)
def test_a_read_back_is_answered_in_any_wording(text, answer):
    assert meant(hear(text, confirm="origin=Dover")) == answer


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("no idea I've never sailed before", "en"),
        ("no clue it wasn't me who booked", "en"),
        ("hang on the ticket isn't here", "en"),
        ("aucune idée ce n'est pas moi qui ai réservé", "fr"),
        ("no sé no lo he mirado", "es"),
        ("no le oigo", "es"),
        ("nie wiem", "pl"),
    ],
)
def test_a_negation_that_is_about_the_caller_refuses_no_value(text, language):
    decision = hear(text, confirm="origin=Dover", language=language)
    assert decision["verdict"] == "reprompt"
    assert "value_refused" not in decision["reasons"]


@pytest.mark.parametrize("text", ["no", "no no", "no gracias", "no, se equivoca", "no es correcto señorita", "no Hull"])
def test_a_no_that_is_also_a_not_refuses_when_it_is_set_apart_or_a_value_follows(text):
    decision = hear(text, confirm="origin=Dover", language="es")
    assert decision["verdict"] != "reprompt"
    assert "disagree" in meant(decision)


def test_a_value_is_a_verb_only_if_the_to_before_it_is_a_cue():
    domain = parse_domain("concepts: {stop: {values: [park], cues: [to]}, order: {values: [sell]}}")
    said = {
        "take me to the park": {"stop=park"},
        "i need to park the van": set(),
        "i want to sell my van": {"order=sell"},
    }
    assert {text: meant(untrained(domain).decide(turn(text))) for text in said} == said


def test_the_one_is_no_day_and_a_part_of_a_sum_is_no_sum():
    assert meant(hear("That's the one.", confirm=FRIDAY)) == {"agree"}
    assert hear("No, fifty pence, not fifteen.", confirm="fare=42.15")["verdict"] == "confirm"
    assert hear("No, fifty pounds, not fifteen.", confirm="fare=15")["verdict"] == "accept"


VALUES = {
    "day": ["Tuesday", "Friday", "August 3rd 2028", "tomorrow", "the first of December 2027"],
    "origin": ["Dover", "Calais", "Port Ellen", "New Ross"],
    "fare": ["fifty pounds", "£12.50", "two hundred pounds"],
    "hour": ["4 pm", "half past nine in the morning", "18:45"],
    "adults": ["two", "11", "four"],
}
PAIRS = st.sampled_from(sorted(VALUES)).flatmap(
    lambda slot: st.tuples(st.just(slot), st.lists(st.sampled_from(VALUES[slot]), min_size=2, max_size=2, unique=True))
)
NEGATIONS = ["not {}", "I don't want {}", "anything but {}", "{} doesn't work", "{} is no good", "definitely not {}"]
REPAIRS = ["{}, no, sorry, {}", "{} no {}", "{}, I mean {}", "{} um actually make that {}", "{}. Wait. {}."]


@given(PAIRS, st.sampled_from(NEGATIONS), st.floats(0.05, 0.95))
def test_negating_a_value_never_raises_it(pair, negation, posterior):
    slot, (value, rival) = pair
    (concept,) = meant(hear(value, ask=slot))
    plain = found(hear((value, posterior), (rival, 1 - posterior), ask=slot))
    negated = found(hear((negation.format(value), posterior), (rival, 1 - posterior), ask=slot))
    assert negated.get(concept, 0) <= plain[concept]
    assert concept not in meant(hear(negation.format(value), ask=slot))


@given(PAIRS, st.sampled_from(REPAIRS))
def test_a_correction_gives_what_the_whole_new_value_gives(pair, repair):
    slot, (old, new) = pair
    corrected, alone = hear(repair.format(old, new), ask=slot), hear(new, ask=slot)
    assert meant(corrected) - {"disagree"} == meant(alone)
    assert corrected["state"][slot]["value"] == alone["state"][slot]["value"]
    assert corrected["verdict"] == alone["verdict"]


WORDS = "not no don't sorry I mean or to from if what between until Dover Hope cancel Friday two 4 pm . , ? the is but"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14))
def test_any_words_give_a_decision_that_accepts_at_most_one_value_a_slot(words):
    decision = hear(" ".join(words))
    names = [each["name"] for each in decision["concepts"] if each["confidence"] >= 0.5]
    assert decision["verdict"] != "accept" or len(names) == len(set(names))


@pytest.mark.parametrize(
    ("text", "ask", "concept"),
    [
        ("we'd like the ninth of june", "day", WEDNESDAY),
        ("the second to last day of june", "day", "day=2027-06-29"),
        ("the twenty 3rd of june", "day", "day=2027-06-23"),
        ("evening 6:45", "hour", "hour=18:45"),
        ("do you have one for two pm", "hour", "hour=14:00"),
        ("Oh, I nearly forgot. Two adults.", "adults", "adults=2"),
        ("I like Dover best.", "origin", "origin=Dover"),
        ("i'm after a cabin", "extra", "extra=cabin"),
        ("On second thought, Friday.", "day", FRIDAY),
    ],
)
def test_a_word_that_could_be_a_value_or_a_limit_leaves_the_answer_alone(text, ask, concept):
    decision = hear(text, ask=ask)
    assert meant(decision) - {"disagree"} == {concept}
    assert decision["verdict"] == "accept"


@pytest.mark.parametrize("text", ["i can't make it friday", "We won't be able to make it on Friday."])
def test_make_it_under_a_negation_is_no_correction(text):
    decision = hear(text, ask="day")
    assert (decision["verdict"], meant(decision) - {"disagree"}) == ("reprompt", set())


def test_a_town_inside_a_longer_name_is_not_meant():
    assert not meant(hear("Meet us at the Royal Dover Hotel.", ask="origin"))


def test_ruling_a_value_out_does_not_answer_the_question_for_it():
    decision = hear("Friday is a no-go.", ask="day")
    assert (decision["verdict"], decision["reasons"]) == ("reprompt", ["negated"])


@pytest.mark.parametrize(
    ("text", "ask"),
    [
        ("three four", "bikes"),
        ("Ten, twelve, something like that.", "bikes"),
        ("fifteen twenty", "bikes"),
        ("five six pounds", "fare"),
        ("a busy terminal in Dover", "origin"),
        ("The cabin, assuming they don't have it.", "extra"),
        ("they are down at the hull", "origin"),
    ],
)
def test_a_guess_or_a_word_in_another_sense_is_neither_accepted_nor_a_refusal(text, ask):
    decision = hear(text, ask=ask)
    assert decision["verdict"] != "accept"
    assert not any(each.get("stance") == "negated" for each in decision["concepts"])


def test_a_cue_of_the_domain_rules_nothing_out():
    domain = parse_domain("name: waste\nconcepts:\n  item: {values: [sofa], cues: [take away]}\nslots: [item]")
    assert meant(untrained(domain).decide(turn("please take away my sofa"))) == {"item=sofa"}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("I don't want it cancelled", "en"),
        ("we wouldn't want to have it cancelled", "en"),
        ("don't come cancel it", "en"),
        ("je ne veux pas le faire annuler", "fr"),
        ("je ne veux pas aller annuler", "fr"),
    ],
)
def test_a_negation_reaches_an_action_past_a_light_verb_or_its_object(text, language):
    assert "cancel" not in meant(hear(text, language=language))


@pytest.mark.parametrize(
    ("text", "ask", "concept"),
    [("pay fifty pounds right away", "fare", "fare=50.00"), ("Friday, I'm busy until then", "day", FRIDAY)],
)
def test_a_word_of_absence_that_is_about_another_time_rules_nothing_out(text, ask, concept):
    assert concept in meant(hear(text, ask=ask))


@pytest.mark.parametrize(
    ("text", "ask", "concept", "language"),
    [
        ("i work in hull", "origin", "origin=Hull", "en"),
        ("I'm working from home on Friday.", "day", FRIDAY, "en"),
        ("je travaille à Calais", "origin", "origin=Calais", "fr"),
    ],
)
def test_a_place_of_work_rules_nothing_out_and_is_confirmed(text, ask, concept, language):
    decision = hear(text, ask=ask, language=language)
    assert decision["verdict"] == "confirm"
    assert found(decision)[concept] > 0.3


@pytest.mark.parametrize("adverb", ["", "only", "just"])
def test_an_adverb_does_not_hide_a_verb_in_the_past(adverb):
    assert hear(f"i {adverb} noticed it today", ask="day")["concepts"][0]["stance"] == "unexplained"
    assert hear(f"my brother {adverb} paid twelve pounds for his", ask="fare")["concepts"][0]["stance"] == "unclear"
