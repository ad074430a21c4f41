"""Strings of digits, and the odds that they fill a concept of a given length."""

from collections.abc import Iterator, Sequence

from sayagain.concepts.typed.numerals import POINT, Numerals, Piece, digits_of

MAX_LENGTH = 64
_DISTINCTIVE = 7  # So many digits in a row are rarely a quantity.


def digit_strings(pieces: Sequence[Piece], length: int | None, numerals: Numerals) -> list[tuple[str, float]]:
    """What adjacent numbers spell, with the odds of each against their being no such value."""
    if len(pieces) > MAX_LENGTH or any(POINT in piece.text or ":" in piece.text for piece in pieces):
        return []
    parts = [digits_of(piece.text) for piece in pieces]
    spellings = {"".join(parts): 1.0}
    for at, piece in enumerate(pieces):
        for other, fit in _other_spellings(piece, numerals):
            spellings.setdefault("".join([*parts[:at], other, *parts[at + 1 :]]), fit)
    recited = len(pieces) > 1 or "-" in pieces[0].text
    if len(pieces) == 1 and pieces[0].text.count(".") + pieces[0].text.count(",") == 1:  # "12.50", "1,500"
        spellings = {parts[0]: 0.02}
    spoken_whole = not recited and pieces[0].kind == "spoken"
    return [
        (digits, fit * _odds(digits, length, recited, spoken_whole))
        for digits, fit in spellings.items()
        if len(digits) <= MAX_LENGTH
    ]


def _odds(digits: str, length: int | None, recited: bool, spoken_whole: bool) -> float:
    if length is not None and len(digits) != length:
        if len(digits) > 2 * length:
            return 0.003
        if 2 * len(digits) < length:
            return 0.03 if recited else 0.003
        return 0.12 if abs(len(digits) - length) == 1 else 0.05
    if spoken_whole:  # "four thousand and five"
        return 10 if length else 3
    if len(digits) >= _DISTINCTIVE:
        return 1000 if length else 100
    if recited or (digits[0] == "0" and len(digits) > 1):
        return 200 if length else 60
    return 45 if length else 10


def _other_spellings(piece: Piece, numerals: Numerals) -> Iterator[tuple[str, float]]:
    """A spoken number as two: "eight hundred five" is also 800 and 5, and "soixante dix" 60 and 10."""
    for cut in range(1, len(piece.words)):
        head, tail = numerals.spelled(piece.words[:cut]), numerals.spelled(piece.words[cut:])
        if head and tail and head.endswith("0") and not tail.endswith("00"):
            yield head + tail, 0.3 if head.endswith("00") else 0.01
