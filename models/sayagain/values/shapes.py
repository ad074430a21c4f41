"""The shape of a piece: all that a grammar can tell of it. Runs with the same shapes are parsed once."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.values.numerals import ORDINAL, POINT, Kind, NumberToken, digits_of, number_groups, unaccented

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"

# Each is a choice of forms, with a pattern for each piece of a form. They see a long number only as its `_outline`.
SHAPES = {
    "one": ["1"],
    "several": [r"[2-9]|[1-9]\d"],
    "count": [r"\d{1,3}"],
    "measure": [rf"\d{{1,3}}(?:[.,{POINT}]\d\d?)?"],
    "ratio": [r"\d/\d"],
    "cents": [r"\d\d?", r"0 \d"],
    "ordinal": [_DAY + ORDINAL],
    "late_ordinal": [rf"(?:3[01]|[12]\d|[6-9]){ORDINAL}"],  # Unlike "the second", it seldom picks from a list.
    "day_and_year": [r"\d\d?[,./-]\d{4}"],
    "nth": [f"[1-5]{ORDINAL}"],
    "day": [f"{_DAY}{ORDINAL}?", "0 [1-9]"],
    "first": [f"{_DAY}{ORDINAL}?", f"0 [1-9]{ORDINAL}?"],
    "second": [f"{_DAY}{ORDINAL}?", f"0 [1-9]{ORDINAL}?"],
    "month_number": [f"{_MONTH}{ORDINAL}?", "0 [1-9]"],
    "nth_month": [_MONTH + ORDINAL],
    "year": [r"19\d\d|2000", r"19|20 \d\d", r"19|20 0 \d", r"197 \d", r"1 9 \d \d", r"2 0 \d \d"],
    "decade": ["1970"],  # A recogniser writes "nineteen eighty ... three" as "1980 3".
    "last_digit": [f"[1-9]{ORDINAL}?"],
    "millennium": ["2000"],
    "century": ["19"],
    "two_digits": [r"\d\d", r"0 \d"],
    "numeric_date": [r"\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)"],
    "day_and_month": [r"\d\d?/\d\d?"],
    "pair": [r"\d\d?[./:-]\d\d?"],
    "clock": [r"\d\d?:\d\d(?::\d\d)?"],
    "dotted": [r"\d\d?\.\d\d"],
    "military": [r"\d{3,4}", r"0 \d{3}"],
    "hour": [r"2[0-4]|1\d|0?\d", "0 [1-9]"],
    "late_hour": [r"1[3-9]|2[0-3]"],
    "minute": [r"[0-5]\d", r"0 \d"],
    "minutes": [r"[0-5]?\d", r"0 \d"],
    "round_minutes": ["25|20|10|5"],
}
SERIES = {  # Any number of pieces with one pattern, up to a limit.
    "number": (rf"\d[\d.,{POINT}]{{0,24}}", 6),
    "decimals": (r"\d\d?", 4),
    "figures": (r"\d{1,8}|\d\d?[./:-]\d\d?", 8),
    "group": (r"\d[\d-]*", 8),
}

_PATTERNS = {
    pattern: re.compile(pattern)
    for pattern in [*" ".join(map(" ".join, SHAPES.values())).split(), *(pattern for pattern, _ in SERIES.values())]
}
_FORMS = [(name, tuple(form.split())) for name, choices in SHAPES.items() for form in choices]
_SEVENS = str.maketrans("0123456789", "7" * 10)
_CENTURIES = ("18", "19", "20", "21")
_MOST_DIGITS = 200
_LONGEST_GROUP = 8  # A longer group of numbers is a code, and only its ends can be part of anything else.
_END = 4
_LONGEST_BESIDE_CODE = 2  # Where a code was asked for, a longer group is that code, or a try at it.


class Shape(Struct, frozen=True, eq=False):
    """There is one of each, so they are compared and hashed by identity."""

    kind: Kind
    word: str  # The word that was said, if the grammar knows it.
    patterns: frozenset[str]
    digits: int
    is_plain: bool  # Nothing but digits.
    is_cardinal: bool
    opens: tuple[tuple[str, tuple[str, ...]], ...]  # The forms that it can begin, with the patterns left to match.


def shapes_of(
    pieces: Sequence[NumberToken], vocabulary: Collection[str], *, is_code: bool = False
) -> tuple[Shape, ...]:
    """A shape for each piece. `vocabulary` holds the words that matter. `is_code` if a code was asked for."""
    shapes = []
    for piece in pieces:
        if piece.kind == "word":
            shapes.append(_shape("word", "", piece.text if piece.text in vocabulary else ""))
        else:
            word = unaccented(piece.words[0]) if len(piece.words) == 1 else ""
            text = piece.text if len(piece.text) < 3 else _outline(piece.text)
            shapes.append(_shape(piece.kind, text, word if word in vocabulary else ""))
    if len(shapes) > (_LONGEST_BESIDE_CODE if is_code else _LONGEST_GROUP):
        for first, last in number_groups(pieces):
            if is_code and last - first > _LONGEST_BESIDE_CODE:
                shapes[first:last] = map(_blank, shapes[first:last])
            elif last - first > _LONGEST_GROUP:
                start = first + (_END if first and shapes[first - 1].word else 1)
                end = last - (_END if last < len(shapes) and shapes[last].word else 0)
                shapes[start:end] = map(_blank, shapes[start:end])
    return tuple(shapes)


def _outline(text: str) -> str:
    """A number with sevens for its digits, except for what tells a day or a year."""
    if text[2:] == ORDINAL or text == "2000":
        return text
    if len(text) <= 4 and text.startswith(_CENTURIES) and text.isdecimal():
        return "197" if len(text) == 3 else "1970" if text[3] == "0" else "1977"
    return text.translate(_SEVENS)


@bounded_cache
def _shape(kind: Kind, outline: str, word: str) -> Shape:
    patterns = frozenset(text for text, pattern in _PATTERNS.items() if pattern.fullmatch(outline))
    return _interned(kind, word, patterns, min(len(digits_of(outline)), _MOST_DIGITS), outline.isdecimal())


@cache
def _blank(shape: Shape) -> Shape:
    return _interned("written", "", frozenset(), shape.digits, True) if shape.is_plain else shape


@cache
def _interned(kind: Kind, word: str, patterns: frozenset[str], digits: int, is_plain: bool) -> Shape:
    opens = tuple([(name, form[1:]) for name, form in _FORMS if form[0] in patterns])
    return Shape(kind, word, patterns, digits, is_plain, kind in ("spoken", "written"), opens)
