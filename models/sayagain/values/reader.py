"""Reading the typed values of a domain out of a hypothesis."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property, lru_cache
from itertools import pairwise, repeat

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.domain import Domain
from sayagain.languages.grammars import Language
from sayagain.priors import PRIORS, Priors
from sayagain.text import tokens as tokenise
from sayagain.values.base import Setting, ValueType
from sayagain.values.locale import Locale
from sayagain.values.numerals import unaccented
from sayagain.values.rules import Grammar
from sayagain.values.runs import RunReader
from sayagain.values.shapes import shapes_of
from sayagain.values.types import value_types

# What a token can be to a value: nothing, a part of one, or enough for one.
_OTHER, _PART, _ANCHOR = range(3)
_RUN = re.compile(b"[^\0]+")
_NAME_REACH = 4  # In "my PIN number is 1234", how far back the concept's name may stand.
_CACHED_RUNS, _LONGEST_CACHED = 1 << 12, 160  # The second is in characters. Together they bound the cache's memory.
_WHOLE = 0.3  # The weight from which a reading stands by itself, even as one of two rivals.
_FIGURES = "0123456789.,"  # Before the unit in "2hrs".
_YEARS = range(1200, 8800)  # They leave room to count from today.


class ValueMatch(Struct, frozen=True, gc=False):
    """A value that tokens `start` up to `end` could give a concept.

    `weight` is its posterior against other values, other concepts, and the words being no value at all.
    """

    name: str
    value: str
    start: int
    end: int
    weight: float


class Amendment(Struct, frozen=True, gc=False):
    """A value with one part changed by tokens `start` up to `end`."""

    value: str
    start: int
    end: int


class ValueReader:
    """Reads the values of a domain's typed concepts. Each distinct run of relevant words is read once."""

    def __init__(self, domain: Domain, priors: Priors = PRIORS) -> None:
        locale = Locale(domain, priors)
        self._language, self._numerals = locale.language, locale.numerals
        self.types, self.fillers = value_types(domain, locale), locale.language.fillers
        self._names = _telling_words(self.types)
        self._roles: dict[str, int] = {}
        self._clock_words: frozenset[str] = frozenset()
        if self.types:
            self._runs = RunReader(locale, self.types, priors)
            self._cached_run = lru_cache(_CACHED_RUNS)(self._runs.read)
            self._roles = dict.fromkeys(self._part_words(), _PART) | dict.fromkeys(self._anchor_words(), _ANCHOR)
        if any(kind.is_timed for kind in self.types.values()):
            self._clock_words = frozenset([*self._telling(["clock_unit", "an_hour"]), *self._language.hints])
        self._role = bounded_cache(self._word_role)

    def is_numeric(self, token: str) -> bool:
        """Whether a token is a number or part of one, spoken or written."""
        return self._numerals.is_numeric(token)

    def may_hold(self, token: str) -> bool:
        """Whether a token can make a value. A hypothesis with no such token holds none."""
        return bool(self.types) if token[:1].isdecimal() else self._role(token) == _ANCHOR

    def may_extend(self, token: str) -> bool:
        """Whether a token can be part of a value that others beside it make."""
        return self._role(token) != _OTHER

    def may_sway(self, token: str) -> bool:
        """Whether a token can change a value from afar, as "morning" does, or say whose it is, as "PIN" does."""
        return token in self._names or token in self._clock_words

    def read(self, tokens: Sequence[str], moment: datetime | None, asked: tuple[str, ...] = ()) -> list[ValueMatch]:
        """Every reading of the tokens, by position and then best first.

        `moment` is the local time of the turn, and `asked` the concepts that its prompt asks for. The weights of the
        readings that share a token sum to at most 1.
        """
        role = self._role
        roles = bytes([_ANCHOR if "0" <= token < ":" else role(token) for token in tokens])  # Figures seldom repeat.
        if _ANCHOR not in roles or not self.types:
            return []
        setting = self._setting(tokens, moment)
        asked = asked and tuple(filter(self.types.__contains__, asked))
        readings = []
        for run in _RUN.finditer(roles):
            if _ANCHOR not in run[0]:
                continue
            start, end = run.span()
            about = asked
            if self._names:
                for token in tokens[max((anchor := start + run[0].index(_ANCHOR)) - _NAME_REACH, 0) : anchor]:
                    about = (self._names[token],) if token in self._names else about
            words = tuple(tokens[start:end])
            expected = False
            if not self._language.doubtful.keys().isdisjoint(words):
                # Only here do the neighbours matter, so only here do they thin out the cache.
                before = tuple(map(self._neighbour, tokens[max(start - 2, 0) : start]))
                words = (*before, *words, *map(self._neighbour, tokens[end : end + 1]))
                start, expected = start - len(before), bool(about) or len(tokens) == 1
            read_run = self._cached_run if sum(map(len, words)) <= _LONGEST_CACHED else self._runs.read
            for name, value, first, last, weight in read_run(words, setting, about, expected):
                readings.append(ValueMatch(name, value, first + start, last + start, weight))
        return readings

    def amend(self, name: str, value: str, tokens: Sequence[str], moment: datetime | None) -> Amendment | None:
        """The value with one part changed, where a reply gives only a part: "the 13th", "pm", "it ends in 0174".

        None if the reply holds a whole value, or no part that changes anything, or leaves in doubt what it changes.
        """
        kind = self.types.get(name)
        if kind is None or (grammar := self._parts.get(kind.concept.type or "")) is None:
            return None
        if grammar.telling.isdisjoint(map(unaccented, tokens)) and not any(map(self.may_hold, tokens)):
            return None
        pieces, setting = self._numerals.pieces(tokens), self._setting(tokens, moment)
        parts = grammar.parse(shapes := shapes_of(pieces, self._vocabulary))
        parts = [part for part in parts if self._runs.spans.stands_apart(part, shapes)]
        placed = [
            (part, new) for part in parts if (new := kind.amend(value, part.fill(pieces), setting)) or part.fit >= 1
        ]
        widest = [
            Amendment(new or "", pieces[part.first].start, pieces[part.last - 1].end)
            for part, new in placed
            if not any(other.encloses(part) for other, _ in placed)
        ]
        changed = {part.value: part for part in widest if part.value != value}
        if len(changed) != 1 or "" in changed:
            return None
        for whole in self.read(tokens, moment, (name,)):
            is_rival = (
                whole.weight > _WHOLE and whole.value != value and self.types[whole.name].is_complete(whole.value)
            )
            start = whole.start + (not self.may_hold(tokens[whole.start]))  # "ON the 13th"
            if is_rival and not any(part.start <= start and whole.end <= part.end for part in widest):
                return None
        return changed.popitem()[1]

    def begins(self, name: str, tokens: Sequence[str]) -> bool:
        """Whether the tokens end with only the start of a value, which the next turn's tokens could complete."""
        if (kind := self.types.get(name)) is None:
            return False
        grammar = self._starts.get(kind.concept.type or "")
        if grammar and tokens and not (self.may_extend(tokens[-1]) or unaccented(tokens[-1]) in grammar.words):
            return False
        pieces = self._numerals.pieces(tokens)
        parses = grammar.parse(shapes_of(pieces, self._vocabulary)) if grammar else ()
        starts = [start.first for start in parses if start.last == len(pieces)]
        if not starts:
            return kind.begins(pieces)
        wholes = self.read(tokens, datetime(_YEARS.start, 1, 1), (name,))  # Any day will do.
        return not any(each.end == len(tokens) and each.start < pieces[min(starts)].start for each in wholes)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return self._runs.vocabulary.union(*(each.words for each in (*self._parts.values(), *self._starts.values())))

    @cached_property
    def _parts(self) -> dict[str, Grammar]:
        return _grammars(self._language, of_starts=False)

    @cached_property
    def _starts(self) -> dict[str, Grammar]:
        return _grammars(self._language, of_starts=True)

    def _setting(self, tokens: Sequence[str], moment: datetime | None) -> Setting:
        """It leaves out what these tokens cannot need, so that more runs are alike."""
        moment = moment if moment and moment.year in _YEARS else None
        if not self._clock_words or self._clock_words.isdisjoint(map(str.lstrip, tokens, repeat(_FIGURES))):
            return Setting(moment and moment.date(), None, None)
        hints, greetings = self._language.hints, self._language.greetings
        said = {hints[token] for before, token in pairwise(["", *tokens]) if token in hints and before not in greetings}
        hours = min(said) if len({hint[:2] for hint in said}) == 1 else None
        if moment is None:
            return Setting(None, None, hours)
        return Setting(moment.date(), moment.hour * 60 + moment.minute, hours)

    def _neighbour(self, token: str) -> str:
        tells = token in self._language.pronoun_before or token in self._language.pronoun_after
        return token if tells and self._role(token) != _ANCHOR else "_"

    def _word_role(self, token: str) -> int:
        if self.types and self.is_numeric(token):
            return _ANCHOR
        return self._roles.get(token) or self._roles.get(unaccented(token), _OTHER)

    def _part_words(self) -> set[str]:
        language = self._language
        return self._runs.spans.words.union(
            language.joiners,
            language.articles,
            language.points,
            language.repeats,
            language.multipliers,
            language.fillers,
            *language.halves,
        )

    def _anchor_words(self) -> Iterator[str]:
        yield from {"dozen", "grand"} & self._language.multipliers.keys()
        for kind in self.types.values():
            yield from self._telling(kind.anchors)

    def _telling(self, terms: Iterable[str]) -> Iterator[str]:
        """A word from each wording of some terms: the longest, which is likely the rarest."""
        for term in terms:
            for wording in self._language.terms.get(term, ()):
                word = max(reversed(wording.split()), key=len)
                yield from (word, unaccented(word))


@cache
def _grammars(language: Language, *, of_starts: bool) -> dict[str, Grammar]:
    rules = language.starts if of_starts else language.parts
    return {kind: Grammar({kind: templates}, language) for kind, templates in rules.items()}


def _telling_words(types: dict[str, ValueType]) -> dict[str, str]:
    """The words of the names of codes that point to just one of them, such as "pin" in `pin_code`."""
    owners = defaultdict(list)
    for name, kind in types.items():
        if kind.is_code and not kind.concept.like:
            for word in set(tokenise(name.replace("_", " "))) - {"number", "numero", "of", "de"}:
                owners[word].append(name)
    return {word: names[0] for word, names in owners.items() if len(names) == 1}
