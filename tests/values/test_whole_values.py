from collections import Counter
from datetime import datetime

import pytest

from sayagain.domain_file import parse_domain
from sayagain.text import tokens
from sayagain.values import ValueReader

WEDNESDAY = datetime(2027, 6, 9, 10, 20)
CONCEPTS = """
concepts:
  count: {type: number}
  guests: {type: number}
  sum: {type: amount}
  day: {type: date}
  born: {type: date, prefer: past}
  hour: {type: time}
  phone: {type: digits, length: 10}
  pin: {type: digits, length: 4}
"""
READERS = {
    tag: ValueReader(parse_domain(f"language: {tag}{CONCEPTS}"))
    for tag in ("en-US", "en-GB", "fr", "de", "es", "ru", "ja", "xx")
}


def weights(tag, name, text):
    found = Counter()
    for reading in READERS[tag].read(tokens(text), WEDNESDAY, (name,)):
        if reading.name == name:
            found[reading.value] = max(found[reading.value], reading.weight)
    return found


SURE = {
    ("en-US", "count"): {
        "750000": "three quarters of a million; 7 hundred and 50 thousand; seven lakh fifty thousand; 7.5 lakh",
        "1250000": "one and a quarter million; 1 million 250 thousand",
        "30000000": "three crore",
        "325": "3 hundred and 25; three hundred 25; 3 hundred and twenty five",
        "200000": "2 hundred thousand",
        "2.75": "two and three quarters; 2 3/4",
        "0.5": "point five; .5; one half",
        "-40": "-40; minus forty",
        "2": "a couple; 2 nights",
        "200": "a couple hundred",
        "6": "half a dozen",
        "18": "a dozen and a half",
        "1": "just the one",
    },
    ("en-US", "guests"): {
        "1": "only me; a table for myself",
        "2": "me and my husband; my sister and I; two people and I need a window; give me two seats",
        "4": "two couples; myself plus three; me, my son and my parents; 4 people, 3 adults and a baby",
        "6": "5 adults and a toddler; 2 adults 4 children; my son and I plus four friends;"
        " my five friends and me; six of us at 7 pm",
    },
    ("en-US", "sum"): {
        "750000.00": "three quarters of a million dollars; $750k; three quarters of a million",
        "2000000.00": "$2m; 2 million bucks",
        "20.45": "$20 and 45 cents; twenty pounds 45p; twenty dollars forty five",
        "1.50": "a dollar and a half; 150 cents",
        "0.50": "half a dollar; 50p; $.50",
        "1000.00": "a grand",
        "500.00": "Rs. 500; USD 500",
        "-12.00": "-$12; minus twelve dollars",
        "10.00": "a tenner",
    },
    ("en-US", "day"): {
        "2027-06-25": "the last Friday of the month; the fourth Friday in June; two weeks from Friday; "
        "the Friday after the 20th; three Fridays from now; Friday in two weeks; Fri 25 Jun; 6/25; 2027 June 25",
        "2027-06-22": "Tuesday week; a week on Tuesday; the day before Wednesday the 23rd",
        "2027-07-07": "three days after July fourth; in four weeks' time; the first Wednesday of next month",
        "2027-06-26": "two weeks and three days from now; June 26th 2027, Saturday",
        "2027-12-24": "Christmas Eve; the day before Christmas",
        "2028-03-03": "March 3rd next year; 3/3/28",
        "2026-04-09": "1 year 2 months ago",
        "2027-08-31": "the last day of August",
        "2027-06-10": "tomorrow morning; tomorrow, Thursday; tomorrow the tenth",
        "2027-06-09": "tonight at 8",
        "2027-08-08": "August 8th for 1 person; August 8 2027 4 people",
    },
    ("en-US", "born"): {
        "1968-02-09": "February ninth of 1968; two nine sixty eight; 02091968; 2/9/68; the ninth of the second 1968; "
        "Feb 9 '68; Feb 9,1968;"
        " oh two oh nine nineteen sixty eight; February 9th 1960 8",
        "2004-10-23": "October 23rd 2000 and 4; 23/10 2004; 20041023",
        "1927-12-01": "December first twenty seven",
    },
    ("en-GB", "born"): {
        "1968-09-02": "02091968; 2/9/68; 0209 1968; 2nd of the 9th 68; 2nd 09 1968; two nine sixty eight"
    },
    ("en-US", "hour"): {
        "20:00": "eight tonight; tonight at 8; at 8 tomorrow night; "
        "8ish in the evening; 2000 hours; Friday evening at 8",
        "08:15": "tomorrow morning at quarter past eight; 8.15 am; 815 am; in the morning at 8:15",
        "11:20": "in an hour; 60 minutes from now",
        "11:50": "in an hour and a half; in 1.5 hours; ten minutes to noon",
        "18:35": "twenty five to seven pm; 6:35 this evening",
        "00:30": "half past midnight; 12:30 at night",
    },
    ("en-US", "phone"): {
        "3035550162": "1 303 555 0162; +1 303-555-0162; area code 303 and then 555-0162; 303 555 zero 1:62; "
        "303 followed by 555 then 0162"
    },
    ("en-GB", "phone"): {"7700900123": "07700 900123; +44 7700 900123"},
    ("en-US", "pin"): {"4815": "DTMF: 4815#; four eight one five pound"},
    ("fr", "phone"): {"0639981234": "+33 6 39 98 12 34; 00 33 6 39 98 12 34"},
    ("fr", "sum"): {
        "3.40": "trois dollars et quarante cents; 3 euros et 40 cents; trois euros quarante",
        "0.75": "soixante-quinze centimes",
        "0.50": "cinquante cents",
        "200.00": "deux cents euros",
        "250000.00": "un quart de million d'euros",
        "98.00": "nonante-huit francs suisses",
    },
    ("fr", "guests"): {"2": "ma femme et moi; nous serons deux", "5": "deux adultes et trois enfants"},
    ("fr", "day"): {
        "2027-06-25": "le dernier vendredi du mois; le 25 du 6; vendredi 25; la veille du 26 juin",
        "2027-06-21": "lundi en huit; le troisième lundi de juin",
        "2027-12-26": "le lendemain de Noël",
        "2027-06-10": "demain soir",
    },
    ("fr", "hour"): {
        "11:05": "dans trois quarts d'heure",
        "12:20": "dans deux heures; midi vingt",
        "20:45": "ce soir à neuf heures moins le quart; vingt heures trois quarts",
    },
    ("de", "day"): {
        "2027-10-03": "am dritten Oktober; 3. Oktober 2027; 03.10.2027",
        "2027-06-11": "übermorgen; Freitag; in 2 Tagen",
    },
    ("de", "hour"): {
        "18:00": "achtzehn Uhr; 6 Uhr abends",
        "18:45": "18.45 Uhr; 18 Uhr 45",
        "10:30": "in zehn Minuten",
    },
    ("de", "sum"): {"12.50": "zwölf Euro fünfzig"},
    ("es", "day"): {"2027-10-03": "el tres de octubre de 2027", "2027-06-11": "pasado mañana"},
    ("ru", "day"): {"2027-10-03": "3 октября"},
    ("ja", "day"): {"2027-10-03": "10月3日; 2027年10月3日"},
    ("xx", "day"): {"2027-10-03": "2027-10-03"},
}
DOUBTFUL = {
    ("en-US", "born"): "March third; the ninth",
    (
        "en-US",
        "sum",
    ): "four $25 checks; four twenty dollar bills; two payments of $50; twenty five dollar bills; 2 minutes",
    ("en-US", "count"): "two minutes; one second; a couple of seconds; me and my wife",
    ("en-US", "guests"): "my wife and the kids; five people and two kids; four stars",
    ("en-US", "day"): "Monday June 25th; Friday February 30th; hold on a second; Good Friday; for 4 people; "
    "the first one; every Monday; tomorrow the 12th; the fifth Monday of June; in 9 minutes",
    (
        "en-US",
        "hour",
    ): "five to six pm; from ten to two; seven; 12:15; two minutes; for 7 people; 15:00 in the morning;"
    " only 2 tonight; 25:61",
    ("fr", "hour"): "trois quarts d'heure; pendant deux heures; cet après-midi",
}


@pytest.mark.parametrize(
    ("tag", "name", "text", "value"),
    [
        (*key, text, value)
        for key, values in SURE.items()
        for value, texts in values.items()
        for text in texts.split("; ")
    ],
)
def test_a_whole_value_is_read_surely(tag, name, text, value):
    found = weights(tag, name, text)
    assert [each for each, weight in found.items() if weight > 0.2] == [value], found
    assert found[value] > 0.85


@pytest.mark.parametrize(
    ("tag", "name", "text"), [(*key, text) for key, texts in DOUBTFUL.items() for text in texts.split("; ")]
)
def test_what_is_not_certain_is_not_confident(tag, name, text):
    assert max(weights(tag, name, text).values(), default=0) < 0.8


@pytest.mark.parametrize("hour", range(1, 13))
def test_a_bare_hour_leans_to_opening_hours(hour):
    (value, weight), *_ = weights("en-US", "hour", str(hour)).most_common()
    assert 8 <= int(value[:2]) < 20
    assert 0.55 < weight < 0.8


def test_a_meal_tips_a_bare_hour_and_a_greeting_does_not():
    assert 0.7 < weights("en-US", "hour", "dinner would suit us at 9")["21:00"] < 0.8
    assert weights("en-US", "hour", "good morning, make it at 3")["15:00"] > 0.7


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("tonight at 7 please", {"day": "tonight", "hour": "at 7"}),
        ("any time after 7:30", {"hour": "7:30"}),
        ("by the fifth", {"day": "the fifth"}),
        ("it is area code 303 555 0162 thanks", {"phone": "area code 303 555 0162"}),
        ("a table for me and two friends", {"guests": "me and two friends"}),
    ],
)
def test_a_span_holds_the_words_that_it_explains(text, spans):
    words = tokens(text)
    readings = READERS["en-US"].read(words, WEDNESDAY, tuple(spans))
    assert {each.name: " ".join(words[each.start : each.end]) for each in readings if each.weight > 0.5} == spans


def test_a_time_takes_in_tonight_where_no_date_does():
    reader = ValueReader(parse_domain("concepts: {hour: {type: time}}"))
    best = reader.read(tokens("at seven tonight"), WEDNESDAY)[0]
    assert (best.value, best.end) == ("19:00", 3)


def test_people_who_come_with_the_caller_may_be_counted_with_or_without_the_caller():
    readings = READERS["en-US"].read(tokens("ten guests with me"), WEDNESDAY, ("guests",))
    assert {each.value for each in readings if each.name == "guests" and each.weight > 0.3} == {"10", "11"}
