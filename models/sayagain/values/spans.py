"""Every span of a run of shapes that could be a typed value, with its odds against being none.

The odds are priors, set so that the plain cases come out right with no training; labelled turns then calibrate them.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import accumulate

from msgspec.structs import replace

from sayagain.languages.grammars import Language
from sayagain.languages.grammars.base import BARE
from sayagain.priors import Priors
from sayagain.values.digits import DISTINCTIVE, MAX_LENGTH
from sayagain.values.numerals import number_groups, unaccented
from sayagain.values.rules import Grammar, Parse
from sayagain.values.shapes import Shape

Shapes = tuple[Shape, ...]

_CUT = 0.01  # For an edge between two adjacent numbers.
_PART = 0.03  # For "twelve dollars" within "twelve dollars fifty".
_STRAY = 0.003  # For one of a few adjacent numbers, and for the "one" of "the blue one".
_COUNTING = 0.001  # For the "at five" of "at five people".
_NEARLY = 0.1  # A longer match with this much of a shorter one's fit stands for it.
_MISHEARD = re.compile("(?<!n)n++(?:hh?n+)+")  # Numbers, with homophones among them.
_LINKED = re.compile("(?<!n)n++(?:l{1,3}n+)+")  # Numbers, with links among them.
_CLOSED = 20  # For digits of the right length before "pound", against their being a sum.


@cache
def _grammars(language: Language, types: frozenset[str]) -> tuple[Grammar, Grammar]:
    cued, bare = ({kind: rules[kind] for kind in rules if kind in types} for rules in (language.rules, BARE))
    return Grammar(cued, language), Grammar(bare, language)


class SpanFinder:
    """Finds the parses of some types and turns their fit into odds."""

    def __init__(self, language: Language, types: Collection[str], lengths: set[int], priors: Priors) -> None:
        self._priors = priors
        self._language = language
        self._lengths = lengths
        self._cued, self._bare = _grammars(language, frozenset(types))
        self._counted = {
            tuple(map(unaccented, wording.split())): what for wording, what in language.terms.get("counted", {}).items()
        }
        self.words = self._cued.words.union(*self._counted)  # Those that can be part of a run.
        if lengths:
            self.words.update(language.homophones, language.links, language.openers, language.closers)

    def find(self, shapes: Shapes, expected: bool) -> list[Parse]:
        """`expected` says that a number would be no surprise here, so that "one" or "un" is likely to be one."""
        found = self._cued_parses(shapes)
        edges = {edge for parse in found for edge in (parse.first, parse.last)}
        for group in number_groups(shapes):
            for first, last, fit in self._bare_spans(shapes, *group, expected, edges):
                found += self._bare_parses(shapes, first, last, fit)
            found += self._digits_within(shapes, *group, edges)
        return found + list(self._scattered_digits(shapes)) if self._lengths and len(shapes) > 2 else found

    def stands_apart(self, parse: Parse, shapes: Shapes) -> bool:
        """Whether a parse cuts no group of numbers, counts nothing, and is more than the "one" of "that one"."""
        if any(0 < at < len(shapes) and self._are_joined(shapes, at) for at in (parse.first, parse.last)):
            return False
        if shapes[parse.last - 1].is_plain and self._counts(shapes, parse.last):
            return False
        return parse.last - parse.first > 1 or self._fit_alone(shapes, parse.first, expected=True) == 1

    def _cued_parses(self, shapes: Shapes) -> list[Parse]:
        parses = self._cued.parse(shapes)
        if not parses:
            return []
        joined = [False, *(self._are_joined(shapes, at) for at in range(1, len(shapes))), False]
        numbers = [0, *accumulate(shape.kind != "word" for shape in shapes)]
        covering = defaultdict(list)
        for parse in parses:
            for at in range(*parse.reach):
                covering[parse.type, at].append(parse)
        kept = []
        for parse in parses:
            first, last = parse.first, parse.last
            count = numbers[last] - numbers[first]
            longer = [
                (numbers[other.last] - numbers[other.first], other.fit)
                for other in covering[parse.type, first]
                if other.encloses(parse)
            ]
            if any(size == count and fit >= _NEARLY * parse.fit for size, fit in longer):
                continue  # The longer one says more about the same numbers.
            separate = count - sum(joined[first + 1 : last])
            odds = self._priors.marked_value ** (1 + max(separate, 0.2)) * _CUT ** (joined[first] + joined[last])
            odds *= _PART if any(size > count for size, _ in longer) else 1
            slots = parse.slots
            if counted := self._counts(shapes, last):
                slots = slots | {"counted": counted}
                is_count = shapes[last - 1].is_plain and shapes[last - 1].digits < 4 and "sign" not in slots
                odds *= _COUNTING if is_count and parse.type != "number" else 1
            kept.append(replace(parse, fit=parse.fit * odds, slots=slots))
        return kept

    def _counts(self, shapes: Shapes, at: int) -> str | None:
        """What a number that ends at a piece counts, going by the words after it."""
        if at >= len(shapes) or not shapes[at].word:
            return None
        words = tuple([shape.word for shape in shapes[at : at + 3]])
        return next(filter(None, (self._counted.get(words[:size]) for size in range(len(words), 0, -1))), None)

    def _are_joined(self, shapes: Shapes, at: int) -> bool:
        """Whether the pieces on both sides of an edge may be one number said in groups."""
        before, after = shapes[at - 1], shapes[at]
        if not (before.is_plain and after.is_plain):  # A clock joins only what is recited: "five five zero 1:47".
            is_recited = at > 2 and all(shape.is_plain for shape in shapes[at - 3 : at])
            return is_recited and after.is_cardinal and after.digits <= 4
        return not self._is_oh(before) or (at > 1 and shapes[at - 2].is_cardinal)

    def _is_oh(self, shape: Shape) -> bool:
        return "0" in shape.patterns and shape.word in self._language.doubtful

    def _bare_spans(
        self, shapes: Shapes, first: int, last: int, expected: bool, edges: set[int]
    ) -> Iterator[tuple[int, int, float]]:
        if last - first == 1:
            yield first, last, self._fit_alone(shapes, first, expected)
            return
        yield first, last, _STRAY if last - first == 2 and all(map(self._is_oh, shapes[first:last])) else 1
        if last - 1 in edges and self._counts(shapes, last):  # "march 3 2027 4 people"
            yield last - 1, last, 1 if shapes[last - 2].digits > 1 else _PART
        if self._is_oh(shapes[first]) and not self._is_oh(shapes[first + 1]):  # "oh, fifty"
            is_recited = shapes[first + 1].digits == 1 or shapes[first + 1].kind == "written"
            yield first + 1, last, 0.02 if is_recited else 0.2
        elif last - first <= 3:
            for at in range(first, last):
                yield at, at + 1, _STRAY * self._fit_alone(shapes, at, expected)

    def _bare_parses(self, shapes: Shapes, first: int, last: int, fit: float) -> Iterator[Parse]:
        counted = self._counts(shapes, last)
        digits = sum(shape.digits for shape in shapes[first:last])
        if not counted or digits > 3:
            yield from self._digits(shapes, first, last, fit)
        if last - first > 8:
            return
        for parse in self._bare.parse_whole(shapes[first:last]):
            if counted and digits < 4 and parse.type != "number":
                continue
            numbers = tuple((slot, start + first, end + first) for slot, start, end in parse.numbers)
            slots = {"counted": counted} if counted else {}
            odds = parse.fit * fit * self._priors.bare_value
            yield Parse(parse.type, first, last, odds, (first, last), slots, numbers)

    def _fit_alone(self, shapes: Shapes, at: int, expected: bool) -> float:
        language, word = self._language, shapes[at].word
        if word not in language.doubtful:
            return 1
        counted = self._counts(shapes, at + 1)
        before = (shape.word for shape in shapes[max(at - 2, 0) : at] if not counted)
        after = (shape.word for shape in shapes[at + 1 : at + 2])
        if not (language.pronoun_before.isdisjoint(before) and language.pronoun_after.isdisjoint(after)):
            return _STRAY
        return 1 if (expected or counted) and not self._is_oh(shapes[at]) else language.doubtful[word]

    def _digits(self, shapes: Shapes, first: int, last: int, fit: float, **slots: str) -> Iterator[Parse]:
        """Digits, which take in the "area code" before them and the "pound" after."""
        start = first
        while start and first - start < 3 and shapes[start - 1].word in self._language.openers:
            start -= 1
        count = sum(shape.digits for shape in shapes[first:last])
        slots["size"] = str(count)
        is_long = count >= DISTINCTIVE or count in self._lengths
        yield Parse("digits", first, last, fit, (start if is_long else first, last), slots)
        if count in self._lengths and last < len(shapes) and shapes[last].word in self._language.closers:
            yield Parse("digits", first, last + 1, fit * _CLOSED, (start, last + 1), slots)

    def _scattered_digits(self, shapes: Shapes) -> Iterator[Parse]:
        """A code that has the right length once "and then" is skipped, or "to" and "for" are taken for digits."""
        homophones, links = self._language.homophones, self._language.links
        kinds = "".join("n" if each.is_cardinal else "h" if each.word in homophones else " " for each in shapes)
        for found in _MISHEARD.finditer(kinds):
            count = sum(shape.digits or 1 for shape in shapes[found.start() : found.end()])
            if count >= DISTINCTIVE and count in self._lengths:
                yield from self._digits(shapes, *found.span(), 0.02, misheard="")
        kinds = "".join("n" if each.is_cardinal else "l" if each.word in links else " " for each in shapes)
        for found in _LINKED.finditer(kinds):
            count = sum(shape.digits for shape in shapes[found.start() : found.end()])
            if count in self._lengths or (count >= DISTINCTIVE and count - 1 in self._lengths):
                yield from self._digits(shapes, *found.span(), 0.3 if count >= DISTINCTIVE else 0.02, linked="")

    def _digits_within(self, shapes: Shapes, first: int, last: int, edges: set[int]) -> Iterator[Parse]:
        """The right number of digits at either end of a longer group: likely only if the rest is something else."""
        if not 1 < last - first <= MAX_LENGTH:
            return
        counts = [0, *accumulate(shape.digits for shape in shapes[first:last])]
        for at in range(first + 1, last):
            head = counts[at - first]
            for start, end, count in (first, at, head), (at, last, counts[-1] - head):
                if count in self._lengths:
                    is_apart = at in edges or (end - start == 1 and count > 4)
                    yield Parse("digits", start, end, 0.5 if is_apart else 1e-4, (start, end), {})
