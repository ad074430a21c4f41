import re

import pytest

from sayagain.domain_file import parse_domain
from sayagain.errors import SayagainError
from sayagain.masking import Masker, read_key
from spoken_calls import KEY, call, decider, state_of, turn_of

SHOP = """
concepts:
  count: {type: number}
  sum: {type: amount}
  day: {type: date}
  birthday: {type: date, prefer: past, sensitive: true}
  zip: {type: digits, length: 5}
  phone: {type: digits, length: 10}
  parcel: {type: digits, length: 12}
  voucher: {type: digits, length: 16}
  card: {type: digits, length: 16, sensitive: true}
  pin: {type: digits, length: 4, sensitive: true}
  illness: {values: {asthma: [short of breath]}, sensitive: true}
  payee: {values: [water, rent]}
  any: {values: [whatever], role: answer}
  agree: {role: affirm}
slots: [count, sum, day, birthday, zip, phone, parcel, voucher, card, pin, illness, payee]
"""
PLAIN = """
concepts:
  sum: {type: amount}
  phone: {type: digits, length: 10}
  passcode: {type: digits, length: 6}
  payee: {values: [water, rent]}
slots: [sum, phone, passcode, payee]
"""
CARD, GROUPED, MASKED = "5274918362045719", "5274 9183 6204 5719", "************5719"


def last(*said, domain=SHOP, key=None):
    return call(domain, *said, key=key)[0][-1]


def texts(*said, domain=SHOP):
    return [decision["text"] for decision in call(domain, *said)[0]]


def values(decision, name=None):
    return [each["value"] for each in decision["concepts"] if "value" in each and name in (None, each["name"])]


@pytest.mark.parametrize(
    ("said", "masked"),
    [
        ("my pin is 1234", "my pin is ****"),
        ("my pin is 123", "my pin is ***"),
        ("it's one two three", "it's * * *"),
        (("request pin", "um fifty I think"), "um * I think"),
        (("request card", "the third"), "the *"),
        (("confirm card", "no, 50 dollars"), "no, ** dollars"),
        (("implicit_confirm card", "no, 50 dollars"), "no, ** dollars"),
        ("5274 9183 620", "**** **** ***"),
        ("5274 9183 banana 204 5719", "**** **** banana *** ****"),
        ("five two seven for nine one eight", "* * * * * * *"),
        (("request card", "5274 9183 6204"), "**** **** ****"),
        (("request card", "9183 6204 5719, pin 8361"), "**** **** ****, pin ****"),
    ],
)
def test_a_secret_leaves_no_digit_in_words_or_in_any_reading(said, masked):
    decision = last(said)
    assert decision["text"] == masked
    assert [word["word"] for word in decision["words"]] == masked.split()
    assert set("".join(values(decision))) <= {"*"}


@pytest.mark.parametrize(
    "said",
    [
        "my PIN's 8361",
        "8361 is the pin",
        "the three digits on the back of it are 836",
        "on the back it says 836",
        "CVC 836",
        "the code you texted me is 836 104",
        "the number I use at the cash machine is eight three six one",
        "my social is 836-10-4477",
        "my password is tiger836",
        "my pin is $8361",
        "mon code secret est huit trois six un",
        ["my pen is 8361", "my pin is 8361"],
        ("request sum", "my pin is 8361"),
        ("request security_code", "836"),
        ("request cardVerificationCode", "836"),
        ("ask_pin", "8361"),
        ("request passcode", "836104"),
        ("Please say your four digit PIN.", "8361"),
        ("And the three numbers next to the signature?", "eight three six"),
        ("What are the last four of your social security number?", "8361"),
        ("Fifty dollars, okay. And your PIN?", "8361"),
        ("Read me the long number across the front.", "8361"),
    ],
)
def test_a_secret_that_is_named_or_described_is_hidden_though_the_domain_declares_none(said):
    (decision,), (state,) = call(PLAIN, said)
    assert not re.search(
        r"836|three six|trois|tiger", " ".join([decision["text"], *values(decision), *re.findall('"[^"]*"', state)])
    )


@pytest.mark.parametrize("domain", [SHOP, PLAIN])
@pytest.mark.parametrize(
    "said",
    [
        ["I'll give you my pin", "hang on", "", "8361"],
        ["my pin is 8360", "sorry, 8361"],
        ["my pin is 70", "8361"],
        [GROUPED, "no, the third group is 8361"],
        [GROUPED, ("request sum", "sorry, that second block was 8361")],
        [GROUPED, ("request phone", "wait, the card's third group is 8361")],
        ["my card number is 5274", ("request sum", "8361")],
        ["my card number is 5274", "one moment", "", ("request phone", "8361")],
        ["my card is gone", ("request phone", "5274"), ("request phone", "8361")],
        ["5274", "8361"],
        ["it's a Visa, 52, where did I put my glasses, 7491836104"],
        [("request sum", "5274"), ("request sum", "9183"), ("request sum", "8361")],
    ],
)
def test_the_call_remembers_that_a_secret_is_due(domain, said):
    decision = last(*said, domain=domain)
    assert "8361" not in " ".join([decision["text"], *values(decision), *state_of(decision).values()])


@pytest.mark.parametrize(
    ("said", "name", "value"),
    [
        (["1500 dollars"], "sum", "1500.00"),
        ([("request sum", "1500")], "sum", "1500.00"),
        ([("request sum", "1525"), ("confirm sum 1525.00", "no, 1535")], "sum", "1535.00"),
        ([("request count", "one oh five")], "count", "105"),
        (["nine oh two one oh"], "zip", "90210"),
        (["june third 2030"], "day", "2030-06-03"),
        (["on friday"], "day", "2030-05-10"),
        ([("request day", "6/3/2030")], "day", "2030-06-03"),
        ([("request parcel", "9400 1182 7736")], "parcel", "940011827736"),
        ([("request voucher", "5274 9183 6204 5710")], "voucher", "5274918362045710"),
        (["it's 415-555-0132, 94107"], "phone", "4155550132"),
        (["I forgot my pin, and need to send 250 dollars"], "sum", "250.00"),
        (["I paid by card, my zip is 94107"], "zip", "94107"),
        ([GROUPED, ("request sum", "1525")], "sum", "1525.00"),
        ([GROUPED, ("implicit_confirm card; request zip", "94107")], "zip", "94107"),
        ([("request card", "I don't have it"), ("request phone", "415 555 0132")], "phone", "4155550132"),
        ([("request pin", "8361"), ("request count", "12")], "count", "12"),
    ],
)
def test_other_values_stay_readable(said, name, value):
    decision = last(*said)
    assert "*" not in decision["text"]
    assert value in values(decision, name)


def test_a_numeric_date_of_birth_stays_readable_unless_it_is_sensitive():
    said = ("request birthday", "04 17 1968")
    assert state_of(last(said, domain=SHOP.replace("past, sensitive: true", "past"))) == {"birthday": "1968-04-17"}
    assert texts(said) == ["** ** ****"]
    assert texts("it's April 17th 1968", "I was born on June 3rd") == ["it's * **th ****", "I was born on * *rd"]


@pytest.mark.parametrize("said", [("request birthday", "04171968"), "I was born on oh four one seven six eight"])
def test_an_attempt_at_a_date_is_no_part_of_a_card(said):
    assert "*" not in texts(said, domain=SHOP.replace("past, sensitive: true", "past"))[0]


@pytest.mark.parametrize("said", [["my pin is 8361"], ["my card number is 5274", ("request sum", "9183")]])
def test_a_secret_is_never_meant_as_an_amount(said):
    assert state_of(last(*said, domain=PLAIN)) == {}


@pytest.mark.parametrize(
    "text",
    [
        "I lost my card last week, so how soon can I get a new one",
        "sales were seventeen point four million in the second quarter of twenty twenty, against twenty nineteen",
    ],
)
def test_ordinary_numbers_in_a_sentence_are_left(text):
    assert texts(text, domain="name: words") == [text]


def test_a_caller_may_say_which_card_by_its_last_four():
    assert texts("use the card ending in 5719", domain=PLAIN) == ["use the card ending in 5719"]


def test_a_lone_first_group_is_hidden_though_nobody_has_spoken_of_a_card():
    assert texts("5412", domain=PLAIN) == ["****"]
    assert [texts(each, domain=PLAIN)[0] for each in ("5000", "1987", "it is room 5412")] == [
        "5000",
        "1987",
        "it is room 5412",
    ]


def test_a_card_is_hidden_in_a_slot_that_it_fits():
    decision = last(("request voucher", GROUPED))
    assert (decision["text"], state_of(decision)) == ("**** **** **** 5719", {"voucher": MASKED})


def test_a_card_keeps_its_last_four_and_the_amounts_beside_it():
    decision = last([f"fifty dollars from {CARD}", f"fifteen dollars from {CARD}"])
    assert decision["text"] == f"fifty dollars from {MASKED}"
    assert {"50.00", "15.00", MASKED} <= set(values(decision))


@pytest.mark.parametrize("tail", ["8361", "836", "08 31", "eight three six one"])
@pytest.mark.parametrize("prompt", [None, "request card", "request card; request pin", "request pin"])
def test_what_follows_a_card_never_passes_for_its_end(prompt, tail):
    decision = last((prompt, f"{GROUPED} {tail}"))
    assert {re.sub(r"[* ]", "", text) for text in (decision["text"], *values(decision))} <= {"", "5719"}


def test_the_rest_of_a_card_and_a_pin_do_not_pass_for_a_card():
    assert texts(("request card", "5274"), "9183 6204 5719 8361")[1] == "**** **** **** ****"


def test_rivals_with_equal_masks_stay_apart():
    assert values(last(("request card", [CARD, "4" + CARD[1:]])), "card") == [MASKED] * 2


def test_a_card_in_a_lower_hypothesis_masks_its_scraps_in_the_best():
    decision = last(["527 tomb of one fifty on twelve eighty", CARD, "5,274 dollars"])
    assert decision["text"].replace("tomb", "*") == "*** * of * * on * *"
    assert {value.strip("*") for value in values(decision)} == {"", "5719"}


def test_listed_secrets_and_answers_to_a_prompt_about_one():
    decision = last("I get Short of Breath, sadly")
    assert (decision["text"], values(decision)) == ("I get * * * sadly", ["****"])
    assert values(last(("request illness", "whatever"))) == ["****"]


def test_text_that_holds_more_than_its_words_is_masked_too():
    assert texts("[cough] my pin is 8361", f"<{CARD}>") == ["[cough] my pin is ****", "<" + "*" * 16 + ">"]


@pytest.mark.parametrize(
    ("prompt", "slot", "shown"),
    [
        (f"confirm card {GROUPED}", "card", MASKED),
        (f"confirm payee visa {CARD}", "payee", f"visa {MASKED}"),
        ("confirm payee pin 8361", "payee", "pin ****"),
        (f"confirm voucher {CARD}", "voucher", MASKED),
        ("confirm parcel 9400 1182 7736", "parcel", "940011827736"),
    ],
)
def test_a_value_that_a_prompt_reads_back_is_masked_like_the_callers(prompt, slot, shown):
    assert state_of(last((prompt, "yes"))) == {slot: shown}
    (revealed,), (state,) = call(SHOP, (prompt, "yes"), key=KEY)
    assert "*" not in state_of(revealed)[slot]
    assert not re.search("5274|8361", state)
    assert not re.search("5274|8361", str(state_of(Masker(parse_domain(SHOP)).for_display(revealed))))


def test_a_prompts_sentence_goes_no_further_unmasked_and_the_turn_is_untouched():
    turn = turn_of(0, (f"Is it {GROUPED}, with PIN 8361?", "yes"))
    scored, _ = decider(SHOP).conclude(turn, decider(SHOP).scorer.score([turn])[0], {})
    assert scored.question.sentence is None
    assert GROUPED in turn.prompt
    calls = {}
    (decision,) = decider(SHOP).advance([turn], calls)
    kept = decider(SHOP).masked(turn, decision, calls[turn.call_id])
    assert [act.value for act in kept.prompt] == ["************5719", "****"]


def test_seals_agree_within_a_call_only():
    def seal(call_id, said):
        calls = {}
        decider(SHOP, KEY).advance([turn_of(0, said, call_id)], calls)
        return calls[call_id].after.slots["card"].beliefs[0][0]

    token = seal("c", ("request card", CARD))
    assert CARD[:6] not in token
    assert seal("c", ("confirm card 5274-9183-6204-5719", "yes")) == token
    assert seal("other", ("request card", CARD)) != token


@pytest.mark.parametrize(
    ("said", "masked"),
    [([CARD], MASKED), ([("request pin", "fifty")], "*"), (["my card number is 5274", "9183"], "****")],
)
def test_a_revealed_decision_is_masked_for_display_without_its_turn_or_key(said, masked):
    decision = last(*said, key=KEY)
    shown = Masker(parse_domain(SHOP)).for_display(decision)
    assert (shown["text"], "*" in decision["text"]) == (masked, False)
    assert {value.strip("*") for value in values(shown)} <= {"", "5719"}


def test_display_masks_the_words_that_next_would_confirm():
    decision = last(f"it is {CARD}", domain="name: words", key=KEY)
    decision["next"] = {"act": "confirm", "name": "text", "value": decision["text"]}
    assert Masker(parse_domain("name: words")).for_display(decision)["next"]["value"] == f"it is {MASKED}"


@pytest.mark.parametrize("key", [None, KEY])
def test_display_leaves_a_decision_that_shows_no_secret(key):
    decision = last(("request parcel", "9400 1182 7736"), key=key)
    assert Masker(parse_domain(SHOP)).for_display(decision) == decision


def test_key_files(tmp_path):
    path = tmp_path / "key"
    with pytest.raises(SayagainError, match="cannot read the key"):
        read_key(path)
    path.write_bytes(b"short\n")
    with pytest.raises(SayagainError, match="16 bytes or more"):
        read_key(path)
    path.write_bytes(KEY + b"\r\n")
    assert read_key(path) == KEY
