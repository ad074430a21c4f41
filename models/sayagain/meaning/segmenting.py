"""Cuts a hypothesis into units."""

import re
from collections.abc import Container, Sequence
from operator import attrgetter

from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.domain import Domain
from sayagain.languages.markers import PARTICIPLES, kinds
from sayagain.meaning.glossary import Glossary, Phrase
from sayagain.meaning.units import JOINED, PAUSE, STOP, Reading, Unit
from sayagain.text import word_tokens

_LEAST_MENTION = 0.15  # Words that are less likely than this to be a typed value count as plain words.
_LEARNED = 0.4  # The weight of a learned phrase, low enough that a listed one of the same concept outranks it.
_LEADING = kinds.PREPOSITION | kinds.DETERMINER | kinds.LIMIT | kinds.TO
_CONTRACTED = re.compile(r"(\w+day|tomorrow|\d\w*|noon)['’]s\W*$", re.IGNORECASE)
_WEIGHTY = kinds.NEGATOR | kinds.UNFIT | kinds.PAST | kinds.RETRACTION | kinds.HEDGE | kinds.LIMIT
_WEIGHT = attrgetter("weight")


class Spoken(Struct, frozen=True, gc=False):
    """A hypothesis's tokens, and for each the gap before it, its word's place among the spoken words, and that word."""

    tokens: Phrase
    gaps: list[int]
    places: list[int]
    words: list[str]
    ending: int  # The gap after the last.


def spoken(words: Sequence[str]) -> Spoken:
    tokens: list[str] = []
    gaps: list[int] = []
    places: list[int] = []
    written: list[str] = []
    gap = JOINED
    for word in words:
        own, after = _split(word)
        for token in own:
            tokens.append(token)
            gaps.append(gap)
            places.append(len(written))
            gap = JOINED
        if own:
            written.append(word)
        if after > gap:
            gap = after
    return Spoken(tuple(tokens), gaps, places, written, gap)


@bounded_cache
def _split(word: str) -> tuple[Phrase, int]:
    """A word's tokens, and the gap after it. The dots of "p.m." and "..." end no sentence."""
    mark = word.rstrip("\"'”’)")[-1:]
    own = word_tokens(word)
    if _CONTRACTED.match(word) and own:
        own = (*own[:-1], own[-1].removesuffix("s"), "is")  # "Friday's fine"
    if (mark and mark in "?!。？！") or (mark == "." and word.count(".") == 1):
        return own, STOP
    return own, PAUSE if mark and mark in ",;:.…-–—、，" else JOINED


class Segmenter:
    """Mentions come first, so a phrase of the domain hides the markers inside it."""

    def __init__(self, domain: Domain, glossary: Glossary) -> None:
        self._glossary, self._concepts = glossary, domain.concepts
        self._participles = PARTICIPLES.get(domain.language, ())
        self._kinds = dict.fromkeys(glossary.known, kinds.KNOWN)  # Of each token by itself.
        self._longer: dict[str, dict[str, list[int]]] = {}  # The lengths of other markers, by their first two tokens.
        for (first, *rest), own in sorted(glossary.markers.items(), key=lambda each: -len(each[0])):
            if not rest:
                self._kinds[first] = self._kinds.get(first, 0) | own
            elif 1 + len(rest) not in (lengths := self._longer.setdefault(first, {}).setdefault(rest[0], [])):
                lengths.append(1 + len(rest))

    def units(self, said: Spoken, typed: Sequence[Reading], asked: Sequence[str]) -> tuple[list[Unit], list[Unit]]:
        """The row of units, and the mentions that it has no place for: faint ones, and those inside a longer one."""
        mentions, aside = self._typed_mentions(said, typed) if typed else ([], [])
        for start, end, meanings in self._glossary.phrases.matches(said.tokens):
            readings = [
                Reading(each.name, each.value, start, end, 1.0 if each.is_listed else _LEARNED) for each in meanings
            ]
            change = self._glossary.markers.get(said.tokens[start:end], 0) & kinds.CHANGE  # "reschedule"
            unit = Unit(start, end, said.gaps[start], change, readings, is_learned=not meanings[0].is_listed)
            unit.is_participle = said.tokens[start].endswith(self._participles)
            self.settle(unit, self._preferred(readings, asked) if len(readings) > 1 else readings[0])
            rivals = mentions and [each for each in mentions if each.start < end and start < each.end]
            if not rivals:
                mentions.append(unit)
                continue
            if unit.is_learned:
                continue
            if all(_outranks(unit, each, asked) for each in rivals):
                mentions = [each for each in mentions if each not in rivals] + [unit]
            else:
                rivals = [unit]
            for each in rivals:
                each.stance = "incidental"
            aside += rivals
        return self._row(said, {unit.start: unit for unit in mentions}), aside

    def settle(self, unit: Unit, reading: Reading) -> None:
        """Make a reading the unit's likeliest."""
        unit.name, unit.value = reading.name, reading.value
        unit.family = self._concepts[reading.name].like or reading.name

    def _preferred(self, readings: Sequence[Reading], asked: Sequence[str]) -> Reading:
        return min(readings, key=lambda each: (each.name not in asked, self._concepts[each.name].like is not None))

    def _typed_mentions(self, said: Spoken, typed: Sequence[Reading]) -> tuple[list[Unit], list[Unit]]:
        """The likeliest spans that do not overlap, each with the readings that compete for its words."""
        spans: dict[tuple[int, int], list[Reading]] = {}
        for reading in typed:
            spans.setdefault((reading.start, reading.end), []).append(reading)
        mentions: list[Unit] = []
        faint: list[Unit] = []
        owners: dict[int, Unit] = {}
        for (start, end), readings in sorted(spans.items(), key=lambda each: -sum(map(_WEIGHT, each[1]))):
            if unit := next(filter(None, map(owners.get, range(start, end))), None):
                unit.readings = [*unit.readings, *readings]
                continue
            unit = Unit(start, end, JOINED, readings=readings, is_typed=True)
            self.settle(unit, max(readings, key=_WEIGHT))
            if sum(map(_WEIGHT, readings)) < _LEAST_MENTION:
                faint.append(unit)
                continue
            owners |= dict.fromkeys(range(start, end), unit)
            while unit.start < end - 1 and self._leads(said.tokens[unit.start : unit.start + 2]):
                unit.start += 1  # The "until" of "until the third" may be a cue or a limit.
            unit.gap = said.gaps[unit.start]
            mentions.append(unit)
        return mentions, faint

    def _leads(self, pair: Phrase) -> bool:
        """Whether the first of two tokens only leads up to a value, unlike that of "après-demain"."""
        markers = self._glossary.markers
        return bool(markers.get(pair[:1], 0) & _LEADING) and not markers.get(pair, 0) & kinds.FUNCTION

    def _row(self, said: Spoken, mentions: dict[int, Unit]) -> list[Unit]:
        tokens, gaps, alone, longer = said.tokens, said.gaps, self._kinds, self._longer
        units: list[Unit] = []
        at, size = 0, len(tokens)
        while at < size:
            if at in mentions:
                unit = mentions[at]
            else:
                token, end = tokens[at], at + 1
                unit = Unit(at, end, gaps[at], alone.get(token, 0))
                if token in longer and end < size and tokens[end] in longer[token]:
                    for length in longer[token][tokens[end]]:
                        own = self._glossary.markers.get(tokens[at : at + length]) if at + length <= size else None
                        if own and self._holds_together(said, at, at + length, own, mentions):
                            unit.end, unit.kinds = at + length, own | unit.kinds & kinds.KNOWN
                            break
            units.append(unit)
            at = unit.end
        return units

    def _holds_together(self, said: Spoken, start: int, end: int, own: int, mentions: Container[int]) -> bool:
        """A marker of several words spans no mention or full stop, nor cuts a weightier one: "it WAS supposed"."""
        markers = self._glossary.markers
        for at in range(start + 1, end):
            if at in mentions or said.gaps[at] == STOP:
                return False
            for length in markers.lengths.get(said.tokens[at], ()) if not own & kinds.OPERATOR else ():
                if end < at + length <= len(said.tokens) and markers.get(said.tokens[at : at + length], 0) & _WEIGHTY:
                    return False
        return True


def _outranks(listed: Unit, other: Unit, asked: Sequence[str]) -> bool:
    """The longer mention wins: "Three Rivers" is no number, and "May third" no surname. Then the one asked for does."""
    longer = (listed.end - listed.start) - (other.end - other.start)
    return longer > 0 if longer else other.name not in asked or listed.name in asked
