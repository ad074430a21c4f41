from collections import Counter
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayagain.domain import Concept, Domain
from sayagain.text import tokens
from sayagain.values import ValueReader

MONDAY = datetime(2027, 1, 4, 10)
TYPES = ("number", "digits", "amount", "date", "time")


def reader(language="en", timezone="UTC", **concepts):
    return ValueReader(Domain(language=language, timezone=timezone, concepts=concepts))


def weights(reader, text, moment=MONDAY, asked=None):
    found = Counter()
    for reading in reader.read(tokens(text), moment, (asked,) if asked else ()):
        found[reading.name, reading.value] += reading.weight
    return found


ALONE = {
    (language, kind): reader(language, it=Concept(type=kind)) for language in ("en", "fr", "de", "ar") for kind in TYPES
}
BANK = reader(
    count=Concept(type="number"),
    sum=Concept(type="amount"),
    card=Concept(type="digits", length=16),
    day=Concept(type="date"),
    hour=Concept(type="time"),
)

CLEAR = {
    ("en", "number"): {
        "205": ["two hundred and five", "205", "Two hundred five.", "two oh five"],
        "1984": ["nineteen eighty four", "1,984", "nineteen hundred and eighty-four"],
        "235": ["two thirty five"],
        "100": ["a hundred", "one uh hundred"],
        "12.5": ["twelve point five", "12.50", "twelve and a half"],
        "3.14": ["three point one four"],
        "2500000": ["2.5 million", "two point five million", "two and a half million"],
        "1500000": ["a million and a half", "1,500,000"],
        "1500": ["a grand and a half"],
        "30": ["two dozen and a half"],
        "500000": ["half a million"],
        "3": ["3 tickets", "three tickets"],
        "1": ["one", "one ticket please"],
        "0": ["zero"],
        "12": ["a dozen"],
        "-5": ["minus five"],
        "50": ["fifty dollars", "oh fifty"],
    },
    ("en", "digits"): {
        "0744": ["oh seven double four", "0744", "07 44", "07-44", "zero seven uh forty four", "０７４４"],
        "077": ["oh double seven"],
        "1984": ["nineteen eighty four"],
        "5550001": ["triple five triple oh one"],
        "400500": ["four hundred five hundred"],
    },
    ("en", "amount"): {
        "12.50": ["twelve dollars fifty", "$12.50", "12.5 dollars", "twelve dollars and fifty cents", "£12.50"],
        "12.05": ["twelve dollars oh five", "twelve dollars and five cents"],
        "1234.56": ["$1,234.56", "1.234,56 €"],
        "1200.00": ["twelve hundred bucks", "$1,200", "one thousand two hundred dollars", "$1.2k"],
        "235.00": ["two thirty five dollars"],
        "0.50": ["fifty cents"],
        "1.50": ["a dollar fifty"],
        "1.00": ["a dollar"],
        "2000.00": ["two grand"],
    },
    ("en", "date"): {
        "2027-03-03": ["march third", "March 3rd", "the third of march", "3 March", "2027-03-03", "3/3/27"],
        "2028-03-21": ["march twenty first twenty twenty eight", "March 21, 2028", "21/03/2028", "03/21/2028"],
        "2005-05-01": ["may first two thousand and five", "may first twenty oh five"],
        "1984-03-21": ["oh three twenty one nineteen eighty four"],
        "2027-02-01": ["the first of the month"],
        "2028-01-03": ["january third"],
        "2028-02-29": ["february twenty ninth"],
        "2027-01-04": ["today", "january fourth", "this monday"],
        "2027-01-05": ["tomorrow"],
        "2027-01-06": ["the day after tomorrow", "in two days"],
        "2027-01-08": ["friday", "next friday", "this friday", "friday the eighth"],
        "2027-01-15": ["friday next week", "on the fifteenth", "a week from friday"],
        "2027-01-01": ["last friday", "three days ago"],
        "2027-02-04": ["in a month", "the fourth of next month"],
        "2027-01-31": ["the end of the month"],
    },
    ("en", "time"): {
        "16:30": ["half past four pm", "4:30 p.m.", "4:30PM", "16:30", "four thirty in the afternoon", "4.30pm"],
        "07:05": ["seven oh five am", "07:05", "five past seven in the morning"],
        "12:45": ["a quarter to one pm"],
        "12:00": ["noon", "12 pm", "twelve noon"],
        "00:00": ["midnight", "twelve am"],
        "23:50": ["ten to midnight"],
        "19:00": ["seven o'clock in the evening", "tonight at seven", "nineteen hundred hours"],
    },
    ("fr", "number"): {
        "205": ["deux cent cinq"],
        "97": ["quatre-vingt-dix-sept", "nonante sept"],
        "71": ["soixante et onze"],
        "1250": ["1 250", "mille deux cent cinquante", "1\u202f250"],
        "12.5": ["douze virgule cinq", "12,5"],
    },
    ("fr", "digits"): {"0744": ["zéro sept quarante-quatre", "zero sept double quatre"]},
    ("fr", "amount"): {
        "12.50": ["douze euros cinquante", "12,50 €", "12€50", "douze euros et cinquante centimes"],
        "1250.50": ["1 250,50 €"],
        "1000000.00": ["un million d'euros"],
        "1500000.00": ["un million et demi d'euros"],
        "1.00": ["un euro"],
    },
    ("fr", "date"): {
        "2027-03-03": ["le trois mars", "mercredi 3 mars 2027"],
        "2027-08-01": ["le 1er août", "premier aout"],
        "1984-05-02": ["deux mai mille neuf cent quatre-vingt-quatre"],
        "2027-04-03": ["03/04", "03.04.2027"],
        "2027-01-04": ["aujourd'hui"],
        "2027-01-06": ["après-demain", "dans deux jours"],
        "2027-01-08": ["vendredi prochain"],
        "2026-12-28": ["il y a une semaine", "lundi dernier"],
    },
    ("fr", "time"): {
        "16:30": ["seize heures trente", "16h30", "16 h 30", "quatre heures et demie de l'après-midi"],
        "11:45": ["midi moins le quart"],
        "19:50": ["huit heures moins dix du soir"],
        "09:00": ["9h"],
    },
    ("de", "number"): {"21": ["einundzwanzig", "21"]},
    ("de", "amount"): {"1234.50": ["1.234,50 €"]},
    ("ar", "digits"): {"0744": ["٠٧٤٤"]},
}


@pytest.mark.parametrize(
    ("language", "kind", "text", "value"),
    [(*key, text, value) for key, values in CLEAR.items() for value, texts in values.items() for text in texts],
)
def test_a_clear_value_is_the_only_likely_one(language, kind, text, value):
    found = weights(ALONE[language, kind], text)
    assert [key for key, weight in found.items() if weight > 0.5] == [("it", value)], found


@pytest.mark.parametrize(
    ("language", "kind", "text"),
    [
        ("en", "number", "the blue one"),
        ("en", "number", "one moment"),
        ("en", "number", "the big ones"),
        ("en", "number", "oh"),
        ("en", "number", "march third"),
        ("en", "number", "march 3"),
        ("en", "number", "an mp3"),
        ("en", "date", "february thirtieth"),
        ("en", "date", "wait a second"),
        ("en", "date", "may i"),
        ("en", "date", "march twenty twenty eight"),
        ("en", "time", "for two people"),
        ("en", "time", "two hundred and five"),
        ("fr", "number", "un virement"),
        ("fr", "time", "demain après-midi"),
    ],
)
def test_words_that_only_look_like_a_value_are_weak(language, kind, text):
    assert sum(weights(ALONE[language, kind], text).values()) < 0.4


@pytest.mark.parametrize(
    ("kind", "text", "rivals"),
    [
        ("time", "half past four", {"04:30", "16:30"}),
        ("time", "two thirty five", {"02:35", "14:35"}),
        ("date", "03/04", {"2027-03-04", "2027-04-03"}),
        ("date", "next friday", {"2027-01-08", "2027-01-15"}),
        ("amount", "twelve fifty", {"12.50", "1250.00"}),
    ],
)
def test_ambiguous_words_give_rivals(kind, text, rivals):
    found = weights(ALONE["en", kind], text)
    assert {value for (_, value), weight in found.items() if 0.2 < weight < 0.8} == rivals


def test_the_time_zone_tips_a_numeric_date():
    for timezone, value in [("America/Chicago", "2027-03-04"), ("Europe/London", "2027-04-03")]:
        assert weights(reader(timezone=timezone, it=Concept(type="date")), "03/04")["it", value] > 0.6


def test_a_date_may_prefer_the_past():
    past = reader(it=Concept(type="date", prefer="past"))
    for text, value in [("march third", "2026-03-03"), ("friday", "2027-01-01"), ("5/5/84", "1984-05-05")]:
        assert weights(past, text)["it", value] > 0.9
    assert weights(past, "march third eighty four", asked="it")["it", "1984-03-03"] > 0.5


def test_without_a_time_dates_have_no_year_and_relative_ones_give_nothing():
    assert weights(BANK, "march third", None)["day", "--03-03"] > 0.9
    assert weights(BANK, "march third 2030", None)["day", "2030-03-03"] > 0.9
    assert not weights(BANK, "next friday or in two days", None)


def test_concepts_compete_for_the_same_words():
    assert weights(BANK, "fifty") == pytest.approx({("count", "50"): 0.5, ("sum", "50.00"): 0.5}, abs=0.02)
    assert weights(BANK, "fifty", asked="sum")["sum", "50.00"] > 0.95
    assert weights(BANK, "fifty", asked="day") == weights(BANK, "fifty")
    assert weights(BANK, "fifty dollars") == pytest.approx({("sum", "50.00"): 1}, abs=0.01)
    assert weights(BANK, "two thirty five", asked="count")["count", "235"] > 0.95
    assert weights(BANK, "the third", asked="day")["day", "2027-02-03"] > 0.9


def test_a_concept_that_is_like_another_yields_to_it_unless_asked_about():
    sums = reader(sum=Concept(type="amount"), fee=Concept(type="amount", like="sum"))
    assert weights(sums, "$5")["sum", "5.00"] > 0.8
    assert weights(sums, "$5", asked="fee")["fee", "5.00"] > 0.95


def test_several_values_in_one_hypothesis_keep_their_spans():
    words = tokens("pay 4532 0151 1283 0366 fifty dollars on march third at 4 pm")
    assert [(r.name, r.value, r.start, r.end) for r in BANK.read(words, MONDAY) if r.weight > 0.5] == [
        ("card", "4532015112830366", 1, 5),
        ("sum", "50.00", 5, 7),
        ("day", "2027-03-03", 8, 10),
        ("hour", "16:00", 11, 13),
    ]


@pytest.mark.parametrize("heard", ["4532 0151 1283 036", "4532 0151 1283 0366 1"])
def test_digits_of_the_wrong_length_are_kept_but_unlikely(heard):
    found = weights(BANK, heard, asked="card")
    assert found["card", heard.replace(" ", "")] > 0.1
    assert sum(found.values()) < 0.5


def test_homophones_count_as_digits_only_where_they_complete_a_long_code():
    heard = "four five three to oh one five one one two ate three oh three six"
    assert weights(BANK, f"{heard} six")["card", "4532015112830366"] > 0.5
    assert all(len(value) < 12 for _, value in weights(BANK, heard))


def test_the_length_chooses_how_spoken_numbers_divide():
    for length, value in [(10, "8005550199"), (8, "80555199")]:
        said = "eight hundred five five five " + ("oh " if length == 10 else "") + "one nine nine"
        assert weights(reader(it=Concept(type="digits", length=length)), said)["it", value] > 0.9


def test_french_pairs_that_divide_two_ways_are_rivals():
    code = reader("fr", it=Concept(type="digits", length=4))
    assert weights(code, "cinquante quatre-vingt-dix-sept")["it", "5097"] > 0.9
    both = weights(code, "cinquante quatre vingt deux")
    assert both == pytest.approx({("it", "5422"): 0.5, ("it", "5082"): 0.5}, abs=0.01)


def test_the_name_of_a_code_points_to_it():
    both = reader(pin=Concept(type="digits", length=4), sum=Concept(type="amount"))
    assert weights(both, "my PIN number is 1500")["pin", "1500"] > 0.95
    assert weights(both, "1500")["pin", "1500"] < 0.7


def test_a_domain_without_types_holds_no_values():
    assert reader().read(tokens("fifty dollars"), MONDAY) == []
    assert reader().is_numeric("fifty")
    assert not reader().may_hold("fifty")


SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
UNITS = f"{SMALL} sixteen seventeen eighteen nineteen".split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def spoken(number):
    for size, name in [(10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if number >= size:
            return f"{spoken(number // size)} {name} {spoken(number % size) if number % size else ''}"
    return UNITS[number] if number < 20 else f"{TENS[number // 10]} {UNITS[number % 10] if number % 10 else ''}"


@given(st.integers(0, 9_999_999), st.integers(1, 99))
def test_spoken_and_written_amounts_agree(whole, cents):
    for text in f"{spoken(whole)} dollars and {spoken(cents)} cents", f"${whole:,}.{cents:02}":
        assert weights(BANK, text)["sum", f"{whole}.{cents:02}"] > 0.9


VOCABULARY = (
    "oh one two twelve twenty fifty hundred thousand million first third double point and a half the of to past at in "
    "dollars cents $ march next friday week days ago pm noon uh card blue 0 7 31 1,234 12.50 03/04 0000-00-00 24:59 "
    "4th un et vingt cent virgule heures moins mars le euros demi 5k 99999999999999999999999999999999 1.2.3 1-2 ٣"
)
FRENCH = reader("fr", **{kind: Concept(type=kind) for kind in TYPES})


@given(
    st.sampled_from([BANK, FRENCH]),
    st.lists(st.sampled_from(tokens(VOCABULARY)), max_size=12),
    st.none() | st.datetimes(),
    st.sampled_from([None, "card", "day", "time"]),
)
def test_the_weights_on_any_token_sum_to_at_most_one(reader, words, moment, asked):
    readings = reader.read(words, moment, (asked,) if asked else ())
    assert all(0 <= reading.start < reading.end <= len(words) for reading in readings)
    assert not readings or any(map(reader.may_hold, words))
    for at in range(len(words)):
        assert sum(reading.weight for reading in readings if reading.start <= at < reading.end) <= 1 + 1e-9


def test_the_longest_hypothesis_is_read_whole():
    readings = BANK.read(["five", "dollars", "tomorrow", "and"] * 500, MONDAY)
    assert Counter(r.value for r in readings if r.weight > 0.5) == {"5.00": 500, "2027-01-05": 500}


@pytest.mark.parametrize("text", ["26 kwietnia 1979", "26 kwietnia 79", "1979 26 kwietnia"])
def test_a_year_may_be_short_or_come_first_in_a_language_that_only_cldr_knows(text):
    matches = reader("pl", it=Concept(type="date", prefer="past")).read(text.split(), datetime(2027, 1, 1), ("it",))
    assert max(matches, key=lambda each: each.weight).value == "1979-04-26"
