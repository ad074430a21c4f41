"""Finds a spelled value that the prompt did not ask for: by a cue before it, or by a form that speaks for itself."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from sayagain.spelling.channel import SPELLED
from sayagain.spelling.readings import TokenReader
from sayagain.spelling.tokens import Tokeniser, WordPart
from sayagain.spelling.utterance import Spelling, SpellingReader
from sayagain.values.spelled import Email, Name, Phone, SpelledType

_CUE_REACH = 4  # Words.
_LONGEST_NAME = 4  # Words, where nobody asked for one.


class SpottedValue(NamedTuple):
    utterance: Spelling
    opening: int  # The place of its cue, or else of its first word.
    is_cued: bool


class Spotter:
    """Looks for one concept. It takes only what fits as it was heard, since the words may be anything else."""

    def __init__(self, kind: SpelledType, reader: SpellingReader, tokeniser: Tokeniser, readings: TokenReader) -> None:
        self._kind, self._reader, self._tokeniser, self._readings = kind, reader, tokeniser, readings
        self._letters = letters = tokeniser.letters
        self._marks = letters.marks | {mark: mark for mark in "._-@+"}

    def spot(self, text: str, words: Sequence[WordPart], *, is_asked: bool) -> SpottedValue | None:
        """The last that the hypothesis asserts, or else the last that it denies. It may be one of several asked for."""
        if isinstance(self._kind, Name):
            return self._name(text, words) or (self._first_words(text, words) if is_asked else None)
        asserted = denied = None
        for start, stop in self._addresses(words) if isinstance(self._kind, Email) else self._codes(words):
            before = [word.key for word in words[max(start - _CUE_REACH, 0) : start]]
            cue = next((start - len(before) + at for at, key in enumerate(before) if key in self._reader.cues), None)
            if cue is None and not is_asked and not self._speaks_for_itself(words[start:stop]):
                continue
            utterance = self._reader.in_context(words, self._reader.read_words(text, words[start:stop], False))
            if not self._letters.negators.isdisjoint(before[-2:]):
                denied = SpottedValue(Spelling(denied=utterance), words[start].place, cue is not None)
                continue
            if asserted and "or" in before[-2:]:
                utterance = utterance._replace(stance="choice")
            elif not self._letters.hedges.isdisjoint(before):
                utterance = utterance._replace(stance="unclear")
            is_cued = cue is not None or bool(asserted and asserted.is_cued)
            asserted = SpottedValue(utterance, words[start if cue is None else cue].place, is_cued)
        return asserted or denied

    def _name(self, text: str, words: Sequence[WordPart]) -> SpottedValue | None:
        """After "I'm" or a cue, only capitals tell a name from "hungry"."""
        letters, cues = self._letters, self._reader.cues
        for at, word in enumerate(words[:-1]):
            if word.key in letters.introductions or word.key in cues:
                utterance = self._reader.read_words(text, words[at:], False)
                said = [each for each in utterance.said.split() if each.casefold() not in letters.fillers]
                is_sure = word.key in letters.namings or (word.key in cues and words[at + 1].key in letters.copulas)
                is_cased = not text.islower() and not text.isupper()
                is_capital = is_cased and bool(said) and said[0][0].isupper() and said[-1][0].isupper()
                if utterance.denied and is_sure and not utterance.stop:
                    return SpottedValue(utterance, word.place, True)
                if (is_sure or is_capital) and utterance.stop and len(said) <= _LONGEST_NAME:
                    return SpottedValue(utterance, word.place, True)
        return None

    def _first_words(self, text: str, words: Sequence[WordPart]) -> SpottedValue | None:
        """A name that opens the answer to several questions."""
        stop = next(
            (at for at, word in enumerate(words) if self._tokeniser.is_symbolic(word) or word.key == "and"), None
        )
        stop = next((at + 1 for at, word in enumerate(words[:stop]) if word.pauses and at), stop)
        utterance = self._reader.read_words(text, words[:stop], False)
        return SpottedValue(utterance, utterance.start, False) if utterance.said else None

    def _codes(self, words: Sequence[WordPart]) -> Iterator[tuple[int, int]]:
        """Runs of symbols that fit, whole or without an "a" or an "I" at an end."""
        links, stop = self._letters.links, 0
        is_symbol = [self._tokeniser.is_symbolic(word) or word.key == "plus" for word in words]
        for start in compress(range(len(words)), is_symbol):
            if start < stop:
                continue
            stop = start + 1
            while stop < len(words):
                key = words[stop].key
                if is_symbol[stop] or key == "oh":
                    stop += 1
                elif key in links and stop + 1 < len(words) and words[stop + 1].key[0] == words[stop - 1].key:
                    stop += 2
                else:
                    break
            if stop - start > 1 or len(words[start].key) > 2:
                first = start + (words[start].text in ("a", "I", "i") and not words[start + 1].is_joined)
                last = stop - (words[stop - 1].text in ("a", "I", "i") and not words[stop - 1].is_joined)
                spans = dict.fromkeys([(first, last), (start, last), (start, stop)])
                if span := next((each for each in spans if self._fits(words[each[0] : each[1]])), None):
                    yield span

    def _addresses(self, words: Sequence[WordPart]) -> Iterator[tuple[int, int]]:
        """Around each "at", the words that marks or spelling hold together."""
        marks, is_symbolic = self._marks, self._tokeniser.is_symbolic

        def are_linked(at: int) -> bool:
            one, other = words[at - 1], words[at]
            is_spelled = is_symbolic(other) and (is_symbolic(one) or other.key.isdecimal())
            return other.is_joined or one.key in marks or other.key in marks or is_spelled

        for at, word in enumerate(words):
            if at and marks.get(word.key) == "@":
                start, stop = at, at + 1
                while start and are_linked(start) and (start == at or marks.get(words[start - 1].key) != "@"):
                    start -= 1
                while stop < len(words) and are_linked(stop) and marks.get(words[stop].key) != "@":
                    stop += 1
                if start < at and any(marks.get(each.key) == "." for each in words[at : stop - 1]):
                    yield start, stop

    def _plain(self, words: Sequence[WordPart]) -> str:
        tokens = self._tokeniser.spelled(words, "+" * isinstance(self._kind, Phone))
        return "".join([self._readings.template(token, SPELLED).plain for token in tokens])

    def _fits(self, words: Sequence[WordPart]) -> bool:
        return self._kind.pattern.fits(plain := self._plain(words)) and self._kind.odds(plain) > 0

    def _speaks_for_itself(self, words: Sequence[WordPart]) -> bool:
        """Digits alone may be an amount or a date, and "5 p m" is a time."""
        if isinstance(self._kind, Email):
            return True
        plain = self._plain(words)
        if isinstance(self._kind, Phone):
            return self._kind.odds(plain) == 1
        is_measure = plain.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ").isdecimal() and plain[-3:-2].isdecimal()
        return len(plain) > 3 and not (plain.isdecimal() or plain.isalpha() or is_measure)
