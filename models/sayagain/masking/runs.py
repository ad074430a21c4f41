"""Runs of digits among words, however they were spoken or written."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, pairwise

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.languages.grammars import language_of
from sayagain.text import word_tokens
from sayagain.values.digits import LONG
from sayagain.values.numerals import NumberToken, digits_of, numerals_of, unaccented

_DATE_OR_CLOCK = re.compile(
    r"(?:19|20)\d\d[./-][01]?\d[./-][0-3]?\d|[0-3]?\d[./-][0-3]?\d[./-](?:19|20)\d\d|[0-3]?\d/[0-3]?\d/\d\d"
    r"|[0-2]?\d(?::[0-5]\d){1,2}"
)
_DAY_OR_YEAR = re.compile(r"[0-3]?\d|(?:19|20)\d\d")
_MARKUP = str.maketrans("<>[]+", "     ")
_BEFORE, _AFTER = 2, 4  # The words around number words that can bear on them: "half a", "and a half dollars".
_FEWEST_FOREIGN = 2  # Fewer digits in another language are more likely words of this one: "a cent", "neuf".


class SpokenNumber(Struct, frozen=True, gc=False):
    """The digits of words `start` up to `stop`."""

    digits: str
    start: int
    stop: int
    is_measure: bool  # Beside a currency or a month.
    is_calendar: bool  # Written as a date or a time.


class Run(Struct, frozen=True, gc=False):
    """Numbers with nothing but fillers between them, which may be one string of digits."""

    numbers: list[SpokenNumber]
    digits: str
    start: int
    stop: int
    is_measure: bool  # A sum of money, a date or a time.
    telling: int  # How many of its digits are more than the zeros of a round number.

    @property
    def places(self) -> range:
        return range(self.start, self.stop)


@bounded_cache
def all_tokens(word: str) -> tuple[str, ...]:
    """A word's tokens, with those inside markup such as `<4111>`, which is not speech but can still leak."""
    return word_tokens(word) or tuple(token for part in word.translate(_MARKUP).split() for token in word_tokens(part))


def owned_tokens(words: Sequence[str], places: range) -> tuple[list[str], Sequence[int]]:
    """`all_tokens` of the words in some places, and the place of each token's word."""
    split = list(map(all_tokens, words[places.start : places.stop]))
    tokens = list(chain.from_iterable(split))
    if len(tokens) == len(split) and all(split):
        return tokens, places
    return tokens, [at for at, own in zip(places, split, strict=True) for _ in own]


class RunFinder:
    """Finds runs in a domain's language, and long ones in English and French in any domain."""

    def __init__(self, code: str) -> None:
        self._own = _number_reader(code)
        self._others = [reader for other in ("en", "fr") if (reader := _number_reader(other)) is not self._own]
        self.numerals = self._own.numerals
        self.language = self.numerals.language
        self.most_digits = bounded_cache(self._most_digits)

    def runs(self, words: Sequence[str]) -> list[Run]:
        """In order."""
        most = sum(map(self.most_digits, words))
        if not most:
            return []
        found, count = self._own.runs(words), sum(map(self._own.most_digits, words))
        for other in self._others if most > max(count, 2) else ():
            # Another language would miss the months and currencies, so it adds only runs of which it knows more.
            for run in other.runs(words):
                within = [each for each in found if each.start < run.stop and run.start < each.stop]
                known = sum(len(each.digits) for each in within)
                is_recited = len(run.numbers) > 2 and len(run.digits) >= known + _FEWEST_FOREIGN
                is_telling = is_recited or (most >= LONG and len(run.digits) > known)
                if is_telling and all(_covers(run, each) for each in within):
                    found = [*(each for each in found if not _covers(run, each)), run]
            found.sort(key=lambda run: run.start)
        return found

    def _most_digits(self, word: str) -> int:
        """No number is longer than the sum of this over its words."""
        if word.isascii() and word.isdecimal():
            return len(word)
        return max(reader.most_digits(word) for reader in (self._own, *self._others))


run_finder = lru_cache(maxsize=64)(RunFinder)


def chains(runs: Sequence[Run], gap: int) -> Iterator[list[Run]]:
    """Runs that follow each other within so many words. Sums and dates carry a chain on, but are no part of it."""
    cuts = [at for at, (first, second) in enumerate(pairwise(runs), 1) if second.start - first.stop > gap]
    for start, stop in pairwise([0, *cuts, len(runs)]):
        yield [run for run in runs[start:stop] if not run.is_measure]


def _covers(outer: Run, inner: Run) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop


class _NumberReader:
    def __init__(self, code: str) -> None:
        language = language_of(code)
        self.numerals = numerals_of(language)
        self._money = {word for slot in ("sign", "unit", "subunit") for word in language.terms.get(slot, ())}
        self._months = language.terms.get("month", {})
        self._measures = self._money.union(self._months)
        self.most_digits = bounded_cache(self._most_digits)

    def runs(self, words: Sequence[str]) -> list[Run]:
        numeric = list(compress(range(len(words)), map(self.most_digits, words)))
        if not numeric:
            return []
        near = range(max(numeric[0] - _BEFORE, 0), min(numeric[-1] + 1 + _AFTER, len(words)))
        tokens, owner = owned_tokens(words, near)
        pieces = self.numerals.pieces(tokens)
        groups: list[list[SpokenNumber]] = []
        before, has_measures = None, not self._measures.isdisjoint([piece.text for piece in pieces])
        for at, piece in enumerate(pieces):
            if piece.kind == "word":
                before = None
                continue
            digits = digits_of(piece.text)
            is_calendar = digits != piece.text and _DATE_OR_CLOCK.fullmatch(piece.text) is not None
            is_measure = has_measures and self._is_measure(digits, pieces[max(at - 1, 0) : at + 2])
            number = SpokenNumber(digits, owner[piece.start], owner[piece.end - 1] + 1, is_measure, is_calendar)
            if before is None or (before.is_calendar and is_calendar):
                groups.append([])
            groups[-1].append(before := number)
        return list(map(_run, groups))

    def _is_measure(self, digits: str, around: list[NumberToken]) -> bool:
        """Not "4532, may I go on?", nor "0151 pound"."""
        for piece in around:
            if piece.text in self._money and not (len(digits) > 3 and digits[0] == "0"):
                return True
            if piece.text in self._months and _DAY_OR_YEAR.fullmatch(digits):
                return True
        return False

    def _most_digits(self, word: str) -> int:
        language, count = self.numerals.language, 0
        for token in all_tokens(word):
            count += len(digits_of(token) or digits_of(self.numerals.spelled((token,)) or ""))
            count += language.repeats.get(token, 0)
            count += 3 * (unaccented(token).lstrip("0123456789.,") in language.multipliers)
        return count


_number_reader = lru_cache(maxsize=64)(_NumberReader)


def _run(numbers: list[SpokenNumber]) -> Run:
    digits = "".join([number.digits for number in numbers])
    # "twelve fifty dollars" and "one oh five dollars" are sums, but a code before "dollars" is none.
    is_spelled_out = len(digits) == len(numbers) > 1 and digits[1:-1] != "0"
    is_sum = len(numbers) <= 3 and not is_spelled_out and any(number.is_measure for number in numbers)
    is_measure = len(digits) < LONG and (is_sum or (len(numbers) == 1 and numbers[0].is_calendar))
    telling = sum([len(number.digits.rstrip("0") or number.digits) for number in numbers])
    return Run(numbers, digits, numbers[0].start, numbers[-1].stop, is_measure, telling)
