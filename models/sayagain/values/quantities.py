"""The types `number` and `amount`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from random import Random

from sayagain.values.base import Rivals, Setting, ValueType
from sayagain.values.numerals import POINT, NumberToken
from sayagain.values.parties import party_size
from sayagain.values.rules import Match, Parse

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,24}(\.[0-9]+)?")
_PLAIN_AMOUNT = re.compile(r"[$€£]? ?(-?[0-9]{1,24}(?:\.[0-9]{1,2})?) ?[$€£]?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")  # Also lakhs and crores.
_DECIMALS = re.compile(rf"(.+)([.,{POINT}])(\d+)")
_UNITS_AND_CENTS = re.compile(r"([1-9]\d{0,2}) (\d\d|0 \d)")
_WORKINGS = frozenset({"ratio", "denominator", "decimals", "scale", "minus"})
_PLACES = 6  # Of a third.
_OWN_THINGS, _OTHER_THINGS = 5.0, 0.003  # For "three guests" and "three stars", as a count of people.


class Number(ValueType):
    """A count or a measure, with no trailing zeros."""

    example = "205"
    is_count = True
    anchors = ("few", "quarter", "about", "person", "alone", "myself")

    def find(self, match: Match, tokens: Sequence[NumberToken], setting: Setting) -> Rivals:
        if match.inner:
            return party_size(match)
        is_people = self.locale.subjects[self.name] == "people"
        is_grouped = " " in match.slots.get("number", "")  # "eight fifteen"
        rivals: Rivals = [
            (f"{value.normalize():f}", fit * _OTHER_THINGS if is_people and (is_grouped or value % 1) else fit)
            for value, fit in _worked(match.slots, self.locale.language.decimal_mark)
        ]
        return _or_guess(rivals, match.slots["number"]) if is_grouped else rivals

    def prior(self, parse: Parse, is_asked: bool) -> float:
        """A party is a count of people, and "two minutes" counts nothing but minutes."""
        subjects, counted = self.locale.subjects, parse.slots.get("counted")
        subject = subjects[self.name]
        if "party" in parse.slots:
            is_open = is_asked and subject is None and "people" not in subjects.values()
            return float(subject == "people" or is_open)
        if "answer" in parse.slots:
            return float(is_asked)
        if counted == "minutes":
            return float(subject == "minutes")
        if {subject, counted} == {"people", "things"}:
            return _OTHER_THINGS
        return _OWN_THINGS if counted == subject == "people" else 1.0

    def canonical(self, text: str) -> str | None:
        return f"{Decimal(text).normalize():f}" if _PLAIN_NUMBER.fullmatch(text) else None

    def examples(self, count: int, random: Random) -> list[str]:
        return list(map(str, random.sample(range(1, 366), count)))


class Amount(ValueType):
    """A sum of money, with two decimals and no currency."""

    example = "12.50"
    anchors = ("unit", "subunit", "note")
    unread = 1e-4

    def find(self, match: Match, tokens: Sequence[NumberToken], setting: Setting) -> Rivals:
        slots = match.slots
        rivals = _worked(slots, self.locale.language.decimal_mark)
        if "cents" in slots:
            cents = Decimal(slots.get("minus", "") + slots["cents"].replace(" ", "")) / 100
            rivals = [(value + cents, fit) for value, fit in rivals if value % 1 == 0]
        elif " " in (said := slots.get("number", "")) and (pair := _UNITS_AND_CENTS.fullmatch(said)):  # "twelve fifty"
            fraction = 0.3 if "unit" in slots or len(pair[1]) == 1 else 0.6
            rivals = [(value, fit * (1 - fraction)) for value, fit in rivals]
            rivals.append((Decimal(f"{slots.get('minus', '')}{pair[1]}.{pair[2].replace(' ', '')}"), fraction))
        sums = [(None if value * 100 % 1 else f"{value:.2f}", fit) for value, fit in rivals]
        return _or_guess(sums, slots.get("number", ""))

    def canonical(self, text: str) -> str | None:
        return f"{Decimal(plain[1]):.2f}" if (plain := _PLAIN_AMOUNT.fullmatch(text)) else None

    def examples(self, count: int, random: Random) -> list[str]:
        return [f"{units}.00" for units in random.sample(range(1, 366), count)]

    def amend(self, value: str, part: Match, setting: Setting) -> str | None:
        return f"{value[:-3]}.{part.slots['cents'].replace(' ', ''):0>2}" if _PLAIN_AMOUNT.fullmatch(value) else None

    def say(self, value: str) -> str:
        return f"${value}"


def _or_guess(rivals: Rivals, said: str) -> Rivals:
    """Two numbers that are one round step apart, as in "three, four" and "ten, fifteen", may be a rough guess."""
    low, _, high = said.partition(" ")
    if not (low.isdecimal() and high.isdecimal() and len(said) < 8):
        return rivals
    step = int(high) - int(low)
    is_guess = step in (1, 2, 5, 10) and int(low) % step == 0 and int(low) > 0
    return [*rivals, (None, sum(fit for _, fit in rivals))] if is_guess else rivals


def _worked(slots: dict[str, str], decimal_mark: str) -> list[tuple[Decimal, float]]:
    """A number with its fraction, scale and sign: "two and three quarters", "a quarter of a million"."""
    rivals = _quantities(slots.get("number", "0"), decimal_mark)
    if _WORKINGS.isdisjoint(slots):
        return rivals
    above, _, below = slots.get("ratio", f"{slots.get('numerator', 1)}/{slots.get('denominator', 0)}").partition("/")
    if "ratio" in slots and not 0 < int(above) < int(below):
        return []
    part = Decimal(above) / int(below) if int(below) else Decimal(f"0.{slots.get('decimals', '0').replace(' ', '')}")
    # Adding 0 turns -0 into 0.
    factor = int(slots.get("minus", "") + slots.get("scale", "1"))
    return [(value * factor + round(part * factor, _PLACES) + 0, fit) for value, fit in rivals]


def _quantities(text: str, decimal_mark: str) -> list[tuple[Decimal, float]]:
    """What adjacent numbers can stand for. "1,234" is both a whole number and a fraction."""
    if len(text) < 8 and text.isdecimal() and text[0] != "0":
        return [(Decimal(text), 1)]
    rivals = [(Decimal(digits), fit) for digits, fit in _whole(text, decimal_mark)]
    if (parts := _DECIMALS.fullmatch(text)) and parts[2] not in parts[1]:
        fit = 0.05 if rivals and parts[2] != decimal_mark else 1
        rivals += [(Decimal(f"{digits}.{parts[3]}"), fit * whole) for digits, whole in _whole(parts[1], parts[2])]
    return rivals


def _whole(text: str, decimal_mark: str) -> list[tuple[str, float]]:
    """Groups are written side by side, never added or multiplied: "nineteen eighty four" is 1984."""
    digits = re.sub(r"[., ]", "", text)
    if not digits.isdecimal() or len(digits) > 15:
        return []
    if _THOUSANDS.fullmatch(text):
        return [(digits, 0.05 if decimal_mark in text else 1)]
    if text.isdecimal():
        is_code = (text[0] == "0" and len(text) > 1) or len(text.rstrip("0")) > 7
        return [] if len(text.rstrip("0")) > 11 else [(digits, 0.003 if is_code else 1)]
    if digits != text.replace(" ", "") or digits[0] == "0" or len(digits) > 6:
        return []
    if re.fullmatch(r"\d\d? (?:\d\d|0 \d)", text):
        return [(digits, 1)]
    return [(digits, 0.1 if len(digits) < 5 else 0.01)]
