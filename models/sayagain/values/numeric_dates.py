"""The ways in which numbers alone can be a day, a month and a year."""

import re
from collections.abc import Iterator
from itertools import accumulate

from sayagain.values.numerals import ORDINAL, digits_of

Option = tuple[str, int, int, float]
"""A year of four digits, two or none; a month; a day; and a factor on the odds."""

_NUMBERS = re.compile(r"\d+")
_YEAR = re.compile(r"(?:19|20)\d\d")
MOST_FIT = 6.0
_BY_YEAR = {4: MOST_FIT, 2: 0.4, 0: 0.01}  # The fit of digits in a row, by how many of them are the year.
_UNPADDED = 0.3  # For "7041985", where nothing says which number has one digit.
_DIVIDED = 0.005  # For "76 2016" as the seventh of the sixth.
_DAY_FIRST = 0.02  # The chance that the month is first in "17th 03" or "17th 3rd".


def written(text: str, year: str, month_first: float) -> list[Option]:
    """As in "3/4/27" and "2027-03-04"."""
    parts = _NUMBERS.findall(text)
    if len(parts[0]) == 4:
        return [(parts[0], int(parts[1]), int(parts[2]), 1.0)]
    return _orders(parts[0], parts[1], "".join(parts[2:]) or year, month_first)


def spoken(first: str, second: str, year: str, month_first: float) -> list[Option]:
    """As in "three four nineteen eighty". An ordinal is a day, sooner than a month."""
    if first.endswith(ORDINAL):
        month_first = min(month_first, _DAY_FIRST)
    return _orders(digits_of(first), digits_of(second), year, month_first)


def run_together(text: str, month_first: float) -> Iterator[Option]:
    """As in "07041985", "2605 1997" and "seven four eighty five"."""
    parts = _NUMBERS.findall(text)
    digits = "".join(parts)
    if len(digits) > 8 or (len(digits) < 4 and len(parts) < 2) or _YEAR.fullmatch(digits):
        return
    breaks = set(accumulate(map(len, parts)))
    whole = {end - 1 for part, end in zip(parts, accumulate(map(len, parts)), strict=True) if len(part) == 2}
    if len(digits) == 8 and _YEAR.match(digits) and not _YEAR.match(digits, 4):
        yield digits[:4], int(digits[4:6]), int(digits[6:]), _BY_YEAR[4]
    for size, fit in _BY_YEAR.items():
        end = len(digits) - size
        if size == 4 and not _YEAR.fullmatch(digits[max(end, 0) :]):
            continue
        if size < 4 and len(parts) > 1 and _YEAR.fullmatch(parts[-1]):  # The 32 of "12 1932" is no year.
            continue
        for cut in 1, 2:
            is_marked = end == 4 or {cut, end} <= breaks
            is_divided = not whole.isdisjoint((cut, end))
            if 1 <= end - cut <= 2 and (size == 4 or (is_marked and not is_divided)):
                scale = fit * (_DIVIDED if is_divided else 1 if is_marked else _UNPADDED)
                for year, month, day, chance in _orders(digits[:cut], digits[cut:end], digits[end:], month_first):
                    yield year, month, day, chance * scale / max(month_first, 1 - month_first)


def _orders(first: str, second: str, year: str, month_first: float) -> list[Option]:
    if int(first) == int(second):
        return [(year, int(first), int(first), 1.0)]
    return [(year, int(first), int(second), month_first), (year, int(second), int(first), 1 - month_first)]
