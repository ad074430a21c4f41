"""Reading one run of words: its parses give rival values, which then share the belief.

All but the values themselves follows from the shapes of the pieces, and is worked out once for each.
"""

from collections.abc import Iterator

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.languages.grammars.base import NO_VALUE
from sayagain.priors import Priors
from sayagain.values.base import NONE, Setting, ValueType
from sayagain.values.locale import Locale
from sayagain.values.rivals import settle
from sayagain.values.rules import Parse, weigh_parses
from sayagain.values.shapes import Shape, shapes_of
from sayagain.values.spans import SpanFinder
from sayagain.values.types import VALUE_TYPES

_PLAUSIBLE = 0.04  # The least odds at which the concept asked about can claim the words.
_HOPELESS = 1500  # A parse is not read where another of the same words has so many times its odds.
_CLAIM_BYTES = 350  # With what it settles to.


class _Option(Struct, frozen=True, gc=False):
    """A parse as one concept's, or as no value."""

    odds: float
    most: float  # The most that its values can make of the odds.
    parse: Parse
    name: str | None
    kind: ValueType | None


class RunReader:
    """Reads runs for a domain that has typed concepts."""

    def __init__(self, locale: Locale, types: dict[str, ValueType], priors: Priors) -> None:
        self._numerals, self._priors = locale.numerals, priors
        self._concepts: dict[str, dict[str, ValueType]] = {}  # By the name of their type.
        for name, kind in types.items():
            self._concepts.setdefault(kind.concept.type or "", {})[name] = kind
        self._codes = {name for name, kind in types.items() if kind.is_code}
        self._unread = {NO_VALUE: 1.0} | {name: kind.unread for name, kind in VALUE_TYPES.items() if kind.unread}
        language = locale.language
        lengths = {length for kind in types.values() for length in kind.concept.lengths}
        self.spans = SpanFinder(language, self._concepts.keys() | self._unread.keys(), lengths, priors)
        self.vocabulary = self.spans.words.union(language.doubtful, language.pronoun_before, language.pronoun_after)
        self._options = bounded_cache(self._find_options, scale=4, weigh=weigh_parses)  # Some 6,000 shapes of run.
        self._settle = bounded_cache(settle, weigh=lambda _, claims, __: (len(claims) + 1) * _CLAIM_BYTES)

    def read(
        self, tokens: tuple[str, ...], setting: Setting, asked: tuple[str, ...], expected: bool
    ) -> list[tuple[str, str, int, int, float]]:
        """The concept, value, span and weight of each reading."""
        pieces = self._numerals.pieces(tokens)
        found: dict[tuple[str | None, str | None, int, int], tuple[float, tuple[int, int]]] = {}
        best = [0.0] * len(pieces)
        claimed: set[int] = set()
        shapes = shapes_of(pieces, self.vocabulary, is_code=bool(asked) and self._codes.issuperset(asked))
        for option in self._options(shapes, asked, expected):
            parse = option.parse
            first, last = parse.first, parse.last
            if best[first] > option.most < best[last - 1]:
                continue
            odds, name, kind = option.odds, option.name, option.kind
            rivals = kind.find(parse.fill(pieces), pieces, setting) if kind else NONE
            if "sure" in parse.slots and rivals:
                sure, total = float(parse.slots["sure"]), sum(fit for _, fit in rivals)
                rivals = [*((value, fit * sure) for value, fit in rivals if value), (None, total * (1 - sure))]
            for value, fit in rivals:
                key, fit = (name, value, first, last), fit * odds
                if key not in found or fit > found[key][0]:
                    found[key] = fit, parse.reach
                if fit > best[first]:
                    best[first:last] = [fit] * (last - first)
                if name in asked and fit >= _PLAUSIBLE:
                    claimed.update(range(first, last))
        if_asked, if_not = self._priors.typed_asked, self._priors.typed_unasked
        keys: dict[tuple[str, str], int] = {}
        claims = []
        for (name, value, first, last), (odds, reach) in found.items():
            odds *= if_asked if name in asked else if_not if first in claimed else 1
            claims.append(
                (keys.setdefault((name, value), len(keys)) if name and value else -1, first, last, odds, reach)
            )
        named = list(keys)
        return [
            (*named[key], pieces[first].start, pieces[last - 1].end, weight)
            for key, first, last, weight in self._settle(tuple(claims), len(pieces))
        ]

    def _find_options(self, shapes: tuple[Shape, ...], asked: tuple[str, ...], expected: bool) -> list[_Option]:
        """Best first."""
        options = [option for parse in self.spans.find(shapes, expected) for option in self._as_concepts(parse, asked)]
        return sorted(options, key=lambda option: -option.odds)

    def _as_concepts(self, parse: Parse, asked: tuple[str, ...]) -> Iterator[_Option]:
        concepts, priors = self._concepts.get(parse.type), self._priors
        if concepts is None:
            if (unread := self._unread.get(parse.type)) and parse.fit > priors.bare_value:
                yield _Option(parse.fit * unread, parse.fit * unread * _HOPELESS, parse, None, None)
            return
        for name, kind in concepts.items():
            odds = parse.fit * kind.prior(parse, name in asked)
            if name not in asked and kind.concept.like:
                odds *= priors.typed_denied if kind.concept.role == "deny" else priors.typed_like
            if odds:
                most = odds * kind.most_fit(parse) * _HOPELESS
                yield _Option(
                    odds, most / priors.typed_unasked * priors.typed_asked if name in asked else most, parse, name, kind
                )
