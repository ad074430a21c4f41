"""Cuts a hypothesis into units."""

import re
from collections.abc import Container, Sequence
from itertools import chain, compress, pairwise, repeat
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
    gaps: Sequence[int]
    places: Sequence[int]
    words: Sequence[str]
    ending: int  # The gap after the last.


def spoken(words: Sequence[str]) -> Spoken:
    split, after = zip(*map(_split, words)) if words else ((), ())  # noqa: B905
    tokens = tuple(chain.from_iterable(split))
    if len(tokens) == len(words) > 0 and all(split):  # A token a word, as most often.
        return Spoken(tokens, (JOINED, *after[:-1]), range(len(words)), words, after[-1])
    gaps: list[int] = []
    places: list[int] = []
    written: list[str] = []
    gap = JOINED
    for word, own, following in zip(words, split, after, strict=True):
        if own:
            gaps += gap, *[JOINED] * (len(own) - 1)
            places += [len(written)] * len(own)
            written.append(word)
        if own or following > gap:
            gap = following
    return Spoken(tokens, gaps, places, written, gap)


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
        self._longer: dict[Phrase, list[int]] = {}  # The lengths of other markers, by their first two tokens.
        for phrase, own in sorted(glossary.markers.items(), key=lambda each: -len(each[0])):
            if len(phrase) == 1:
                self._kinds[phrase[0]] = self._kinds.get(phrase[0], 0) | own
            elif len(phrase) not in (lengths := self._longer.setdefault(phrase[:2], [])):
                lengths.append(len(phrase))
        self._listed = bounded_cache(self._describe)

    def units(self, said: Spoken, typed: Sequence[Reading], asked: tuple[str, ...]) -> tuple[list[Unit], list[Unit]]:
        """The row of units, and the mentions that it has no place for: faint ones, and those inside a longer one."""
        mentions, aside = self._typed_mentions(said, typed) if typed else ([], [])
        for start, end, meanings in self._glossary.phrases.matches(said.tokens):
            readings = [
                Reading(each.name, each.value, start, end, 1.0 if each.is_listed else _LEARNED) for each in meanings
            ]
            change, described = self._listed(said.tokens[start:end], asked)
            unit = Unit(start, end, said.gaps[start], change, readings, *described)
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
        return self._row(said, mentions), aside

    def settle(self, unit: Unit, reading: Reading) -> None:
        """Make a reading the unit's likeliest."""
        unit.name, unit.value = reading.name, reading.value
        unit.family = self._concepts[reading.name].like or reading.name

    def _describe(
        self, phrase: Phrase, asked: tuple[str, ...]
    ) -> tuple[int, tuple[str, str, str | None, bool, bool, bool]]:
        """The kinds of a phrase's unit, and its fields from `name` on."""
        meanings, concepts = self._glossary.phrases[phrase], self._concepts
        best = min(meanings, key=lambda each: (each.name not in asked, concepts[each.name].like is not None))
        family, is_participle = concepts[best.name].like or best.name, phrase[0].endswith(self._participles)
        change = self._glossary.markers.get(phrase, 0) & kinds.CHANGE  # "reschedule"
        return change, (best.name, family, best.value, False, not meanings[0].is_listed, is_participle)

    def _typed_mentions(self, said: Spoken, typed: Sequence[Reading]) -> tuple[list[Unit], list[Unit]]:
        """The likeliest spans that do not overlap, each with the readings that compete for its words."""
        spans: dict[tuple[int, int], list[Reading]] = {}
        weights: dict[tuple[int, int], float] = {}
        for reading in typed:
            if (span := (reading.start, reading.end)) in spans:
                spans[span].append(reading)
                weights[span] += reading.weight
            else:
                spans[span], weights[span] = [reading], reading.weight
        mentions: list[Unit] = []
        faint: list[Unit] = []
        owners: list[Unit | None] = [None] * len(said.tokens)
        for span in sorted(weights, key=weights.__getitem__, reverse=True):
            (start, end), readings = span, spans[span]
            if mentions and (unit := next(filter(None, owners[start:end]), None)):
                unit.readings = [*unit.readings, *readings]
                continue
            unit = Unit(start, end, JOINED, readings=readings, is_typed=True)
            self.settle(unit, max(readings, key=_WEIGHT))
            if weights[span] < _LEAST_MENTION:
                faint.append(unit)
                continue
            owners[start:end] = [unit] * (end - start)
            while unit.start < end - 1 and self._leads(said.tokens[unit.start : unit.start + 2]):
                unit.start += 1  # The "until" of "until the third" may be a cue or a limit.
            unit.gap = said.gaps[unit.start]
            mentions.append(unit)
        return mentions, faint

    def _leads(self, pair: Phrase) -> bool:
        """Whether the first of two tokens only leads up to a value, unlike that of "après-demain"."""
        markers = self._glossary.markers
        return bool(markers.get(pair[:1], 0) & _LEADING) and not markers.get(pair, 0) & kinds.FUNCTION

    def _row(self, said: Spoken, mentions: Sequence[Unit]) -> list[Unit]:
        """A unit for each token, and then in their place those of several tokens."""
        tokens, size = said.tokens, len(said.tokens)
        units = list(map(Unit, range(size), range(1, size + 1), said.gaps, map(self._kinds.get, tokens, repeat(0))))
        openings = list(map(self._longer.get, pairwise(tokens)))
        if not mentions and not any(openings):
            return units
        starts, reached = {unit.start: unit for unit in mentions}, 0
        row: list[Unit] = []
        for at in sorted({*starts, *compress(range(size), openings)}):
            if at >= reached and (unit := starts.get(at) or self._marker(said, units[at], openings[at] or (), starts)):
                row += units[reached:at]
                row.append(unit)
                reached = unit.end
        return row + units[reached:]

    def _marker(self, said: Spoken, first: Unit, lengths: Sequence[int], mentions: Container[int]) -> Unit | None:
        """The longest marker that a token begins."""
        for length in lengths:
            end = first.start + length
            own = self._glossary.markers.get(said.tokens[first.start : end]) if end <= len(said.tokens) else None
            if own and self._holds_together(said, first.start, end, own, mentions):
                return Unit(first.start, end, first.gap, own | first.kinds & kinds.KNOWN)
        return None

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
