"""Finding a language's templates among the shapes of pieces, with a chart parser."""

from collections.abc import Sequence, Sized
from functools import cache
from sys import getsizeof

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.languages.grammars import Language, Rules
from sayagain.values.numerals import NumberToken
from sayagain.values.shapes import SERIES, Shape
from sayagain.values.templates import NESTED, TYPE, Node, Rule, Templates

_LONGEST = 32  # Pieces in one match. With `_MOST_EDGES`, it keeps the work in proportion to the words.
_LONG_RUN = 64  # Nobody says so many pieces with no other word among them, so only short matches are sought there.
_MOST_EDGES = 48  # Of one label, from one piece.
_NESTED_FIT = 0.01  # At least: after "two days before", "the fifth" is a date.
_PARSE_BYTES = 600  # With its slots and spans, which hold nothing that a caller said.


class Match(Struct, gc=False):
    """Pieces `first` up to `last` that fill a template. `slots` holds each number's digits and each term's meaning."""

    slots: dict[str, str]
    first: int
    last: int
    inner: Sequence["Match"] = ()


class Parse(Struct, frozen=True, gc=False):
    """A match, but with the places of its numbers instead of their digits, so that it serves any of the same shape."""

    type: str
    first: int
    last: int
    fit: float
    reach: tuple[int, int]  # The span with the neighbours that it takes a meaning from.
    slots: dict[str, str]
    numbers: tuple[tuple[str, int, int], ...] = ()
    inner: tuple["Parse", ...] = ()

    def fill(self, pieces: Sequence[NumberToken]) -> Match:
        slots = self.slots.copy()
        for slot, first, last in self.numbers:
            slots[slot] = pieces[first].text if last - first == 1 else " ".join([p.text for p in pieces[first:last]])
        return Match(slots, self.first, self.last, [each.fill(pieces) for each in self.inner] if self.inner else ())

    def encloses(self, other: "Parse") -> bool:
        return self.reach != other.reach and self.reach[0] <= other.reach[0] and other.reach[1] <= self.reach[1]


def weigh_parses(parses: Sized, shapes: Sized, *_: object) -> int:
    """Their bytes in a cache. Each shape is held once for all."""
    return (len(parses) + 1) * _PARSE_BYTES + getsizeof(shapes)


class _Edge(Struct, gc=False):
    """A wording, which has a meaning; a rule, which has children; or else a number."""

    first: int
    last: int
    meaning: str | None = None
    rule: Rule | None = None
    children: tuple["_Edge", ...] = ()
    beside: tuple[tuple[str, "_Edge"], ...] = ()


_Chart = list[dict[str, list[_Edge]]]  # By piece, then by label.
_Openings = tuple[list[str], list[tuple[str, tuple[str, ...]]], list[tuple[str, str, int]]]


class Grammar:
    """Finds every span that fills a template, also within a longer one. All readers of a language share its parses."""

    def __init__(self, rules: Rules, language: Language) -> None:
        self._types = [TYPE + kind for kind in rules]
        self._templates = Templates(rules, language)
        self.words, self.telling = self._templates.words, self._templates.telling
        self._series = [(label, *SERIES[label]) for label in SERIES if label in self._templates.labels]
        self._opened_by = cache(self._find_openings)  # There are only so many shapes.
        self.parse = bounded_cache(self._parse_shapes, weigh=weigh_parses)
        self.parse_whole = bounded_cache(self._parse_whole, weigh=weigh_parses)

    def _parse_shapes(self, shapes: tuple[Shape, ...]) -> list[Parse]:
        return [_parse(edge) for edges in self._chart(shapes) if edges for edge in self._typed(edges)]

    def _parse_whole(self, shapes: tuple[Shape, ...]) -> list[Parse]:
        return [_parse(edge) for edge in self._typed(self._chart(shapes)[0]) if edge.last == len(shapes)]

    def _typed(self, edges: dict[str, list[_Edge]]) -> list[_Edge]:
        return [edge for label in self._types for edge in edges.get(label, ())]

    def _chart(self, shapes: Sequence[Shape]) -> _Chart:
        starting, ending = self._leaves(shapes)
        for first in reversed(range(len(shapes))):
            if starting[first]:
                self._grow(first, starting, ending)
        return starting

    def _leaves(self, shapes: Sequence[Shape]) -> tuple[_Chart, _Chart]:
        """The wordings and numbers by where they start, and the wordings by where they end."""
        size, words = len(shapes), tuple([shape.word for shape in shapes])
        starting: _Chart = [{} for _ in range(size + 1)]
        ending: _Chart = [{} for _ in range(size + 1)]
        wordings = self._templates.wordings
        for at, shape in enumerate(shapes):
            here = starting[at]
            if shape.word:
                pair = wordings.get(words[at : at + 2], ()) if at + 1 < size else ()
                for own, label, meaning in (*wordings.get((shape.word,), ()), *pair):
                    if words[at : (end := at + len(own))] == own:
                        here.setdefault(label, []).append(edge := _Edge(at, end, meaning))
                        ending[end].setdefault(label, []).append(edge)
            if not shape.patterns:
                continue
            alone, longer, series = self._opened_by(shape)
            edge = _Edge(at, at + 1)
            for label in alone:
                here[label] = [edge]  # Each is a number's, and so no wording's.
            for label, rest in longer:
                if (end := at + 1 + len(rest)) <= size and all(map(_fits, shapes[at + 1 : end], rest)):
                    here.setdefault(label, []).append(_Edge(at, end))
            for label, pattern, most in series:
                for last in range(at, min(at + most, size)):
                    if pattern not in shapes[last].patterns:
                        break
                    here.setdefault(label, []).append(_Edge(at, last + 1))
        return starting, ending

    def _find_openings(self, shape: Shape) -> _Openings:
        """Of the numbers that these templates use: those that a shape is, those that it begins, and its series."""
        forms = [(label, rest) for label, rest in shape.opens if label in self._templates.labels]
        series = [each for each in self._series if each[1] in shape.patterns]
        return [label for label, rest in forms if not rest], [each for each in forms if each[1]], series

    def _grow(self, first: int, starting: _Chart, ending: _Chart) -> None:
        """Add the rules that start at a piece. Those that start after it are known."""
        here, opening = starting[first], self._templates.root.children
        agenda: list[tuple[Node, tuple[_Edge, ...]]] = [
            (opening[label], (edge,)) for label, edges in here.items() if label in opening for edge in edges
        ]
        reach = first + (_LONGEST if len(starting) <= _LONG_RUN else _LONGEST // 4)
        for node, children in agenda:
            last = children[-1].last
            if last > reach:
                continue
            for rule in node.rules:
                beside = _beside(rule, ending[first], starting[last]) if rule.contexts else ()
                if beside is not None and len(known := here.setdefault(rule.label, [])) < _MOST_EDGES:
                    known.append(edge := _Edge(first, last, None, rule, children, beside))
                    if rule.label in opening:
                        agenda.append((opening[rule.label], (edge,)))
            if (following := starting[last]) and not following.keys().isdisjoint(node.children):
                for label in filter(following.__contains__, node.children):
                    for edge in following[label]:
                        agenda.append((node.children[label], (*children, edge)))


def _fits(shape: Shape, pattern: str) -> bool:
    return pattern in shape.patterns


def _beside(
    rule: Rule, before: dict[str, list[_Edge]], after: dict[str, list[_Edge]]
) -> tuple[tuple[str, _Edge], ...] | None:
    """The neighbours that fill slots of a rule, or None if its neighbours rule it out."""
    found = []
    for context in rule.contexts:
        edges = (before if context.is_before else after).get(context.label)
        if bool(edges) != context.is_wanted:
            return None
        if edges and context.slot:
            found.append((context.slot, edges[0]))
    return tuple(found)


def _parse(whole: _Edge) -> Parse:
    """Gather the slots of a rule and of its phrases."""
    slots: dict[str, str] = {}
    numbers, inner, fit, (start, end) = [], [], 1.0, (whole.first, whole.last)
    waiting: list[tuple[str | None, _Edge]] = [(None, whole)]
    while waiting:
        slot, edge = waiting.pop()
        if slot == NESTED:
            inner.append(nested := _parse(edge))
            fit *= max(nested.fit, _NESTED_FIT)
            slots |= {"sure": nested.slots["sure"]} if "sure" in nested.slots else {}
        elif rule := edge.rule:
            fit *= rule.fit
            slots |= rule.constants
            waiting += [*edge.beside, *zip(rule.slots, edge.children, strict=True)]
        elif slot and edge.meaning is None:
            numbers.append((slot, edge.first, edge.last))
        elif slot and edge.meaning is not None:
            slots[slot] = edge.meaning
            if "=" in edge.meaning:
                slots.update(pair.partition("=")[::2] for pair in edge.meaning.split() if "=" in pair)
            start, end = min(start, edge.first), max(end, edge.last)
    label = whole.rule.label.removeprefix(TYPE) if whole.rule else ""
    return Parse(label, whole.first, whole.last, fit, (start, end), slots, tuple(numbers), tuple(inner[::-1]))
