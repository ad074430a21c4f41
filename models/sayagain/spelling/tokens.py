"""Hypotheses as the tokens of a spelling: symbols, and words that may stand for some.

A symbol is a capital with any accent, a digit or a mark. `!B` is one that the caller made plain, as in "B for boy". A
word is in lower case, unless it is of a said name. `~` goes before a token that repeats the symbol before it, or begins
with it.
"""

import re
from collections.abc import Sequence

import regex
from msgspec import Struct

from sayagain.caching import bounded_cache
from sayagain.languages.letters import ICAO, LETTERS, NO_LETTERS
from sayagain.text import word_tokens
from sayagain.values.locale import Locale
from sayagain.values.numerals import digits_of
from sayagain.values.spelled import folded

PLAINLY, ECHOED = "!", "~"

_PART = regex.compile(r"\d+|\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)*|[@+&]|(?<=\w)[._-](?=\w)")
_NAME_PART = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’-]\p{L}[\p{L}\p{M}]+)*")
_ORDINAL = re.compile(r"(\d*(?:1st|2nd|3rd|\dth))\W*")
_PAUSES = ",.;?!"
_LONGEST_WORD = 64
_LONGEST_PHRASE = 3


class WordPart(Struct, frozen=True, gc=False):
    """A part of a written word. `key` is its form in the language's tables."""

    text: str
    key: str
    place: int  # Of the word in its hypothesis.
    is_joined: bool = False  # It was written as one with the part before.
    pauses: bool = False  # Punctuation follows.


class Tokeniser:
    """Splits the hypotheses of one language."""

    def __init__(self, locale: Locale) -> None:
        self.letters = letters = LETTERS.get(locale.language.code, NO_LETTERS)
        self.alphabet = ICAO | letters.alphabet
        self.numerals, self._repeats = locale.numerals, locale.language.repeats
        tables = (self.alphabet, letters.names, letters.marks, letters.links, letters.introductions)
        markers = (letters.retractions, letters.negators, letters.hedges)
        self._phrases = {key for table in (*tables, *markers) for key in table if "_" in key}
        self._openers = {phrase.partition("_")[0] for phrase in self._phrases}
        words = (*self.alphabet, *letters.marks, *letters.fillers, *self._repeats)
        self._long_words = frozenset(word for word in words if len(word) > 2)
        self._parts = bounded_cache(self._find_parts)

    def words(self, text: str) -> list[WordPart]:
        """The parts of a hypothesis's words, with each of the language's phrases as one."""
        if text.isupper() and not self._long_words.isdisjoint(text.lower().split()):
            text = text.lower()  # This recogniser writes everything in capitals, and not just letters.
        words = [
            WordPart(part, key, place, is_joined, pauses)
            for place, word in enumerate(text.split())
            for part, key, is_joined, pauses in self._parts(word)
        ]
        for at in reversed([at for at, word in enumerate(words) if word.key in self._openers]):
            for size in range(_LONGEST_PHRASE, 1, -1):
                if (phrase := "_".join([word.key for word in words[at : at + size]])) in self._phrases:
                    words[at : at + size] = [WordPart(phrase, phrase, words[at].place)]
                    break
        return words

    def is_symbolic(self, word: WordPart) -> bool:
        """Whether a word can hardly be anything but a part of a spelling."""
        key = word.key
        return len(key) == 1 or key.isdecimal() or key in ICAO or key in self._repeats or self._is_number(key)

    def spelled(self, words: Sequence[WordPart], marks: str = "") -> list[str]:
        """The tokens of a spelling. Of the punctuation that is said or written, `marks` counts."""
        tokens: list[str] = []
        letters, at, before, times = self.letters, 0, "", 1
        while at < len(words):
            text, key, is_joined = words[at].text, words[at].key, words[at].is_joined
            at += 1
            following = words[at].key if at < len(words) else ""
            if key in letters.links and len(following) > 2 and self._is_linked(key, before, words[at]):
                if tokens and (before or len(tokens[-1].lstrip(ECHOED)) < 4):
                    tokens.pop()
                tokens += [PLAINLY + following[0].upper()]
                at, before = at + 1, ""
                continue
            if key in self._repeats and following:
                times = self._repeats[key]
                continue
            if (mark := letters.marks.get(key, key)) in "._-@+":
                if mark in marks:
                    tokens.append(PLAINLY + mark)
                    continue
                if key != "+" and len(key) == 1:
                    continue
            if key in ("+", "&"):
                key = "and"
            elif not key.isdecimal() and key not in letters.names and self._is_number(key):
                key, at = self._number(words, at - 1)
            elif key in ("i", "a") and len(following) > 2 and self._is_talk(following):
                continue
            if len(key) == 1 or key.isdecimal():
                symbols = [text.upper()] if _is_accented(text, key) else list(key.upper())
                is_echo = symbols[0] == before and times == 1 and not is_joined
                tokens += [ECHOED * is_echo + symbols[0]] * times + symbols[1:]
                before = key[-1].upper()
            else:
                word = key if "_" in key or text.isascii() else text.casefold()
                recent = [token[-1] for token in tokens[-2:] if len(token.lstrip(ECHOED)) == 1]
                tokens += [ECHOED * (len(key) > 2 and key[0].upper() in recent) + word] * times
                before = letters.names.get(key, "")[:1]
            times = 1
        return tokens

    def said(self, text: str, words: Sequence[WordPart]) -> list[str]:
        """The words of a name as they were written, so that O'Neill and Lloyd-Jones keep their marks."""
        written = text.split()
        whole = {
            word.place: written[word.place] if word.place >= 0 else word.text for word in words if "_" not in word.key
        }
        return [part[:_LONGEST_WORD] for word in whole.values() for part in _NAME_PART.findall(word)]

    def is_ordinal(self, word: WordPart) -> int:
        """The number of an ordinal, or 0."""
        number = word.text if _ORDINAL.fullmatch(word.text) else self.numerals.spelled((word.text.casefold(),)) or ""
        return 0 if number.isdecimal() else int(digits_of(number)[:2] or 0)

    def _find_parts(self, word: str) -> list[tuple[str, str, bool, bool]]:
        """Capitals, and letters among digits, are letters: K7Q and `ba2490`."""
        if not word_tokens(word) and word not in ("@", "+", "&"):
            return []
        if _ORDINAL.fullmatch(word := word[: 2 * _LONGEST_WORD]):
            return [(word, digits_of(word), False, word[-1] in _PAUSES)]
        if (phrase := word.rstrip(_PAUSES).lower().replace("-", "_")) in self._phrases:  # "X-ray"
            return [(phrase, phrase, False, word[-1] in _PAUSES)]
        found = _PART.findall(word)
        is_code = "@" not in word and "." not in word[:-1] and any(map(str.isdecimal, found))
        parts: list[tuple[str, str]] = []
        for part in found:
            key = "".join(filter(lambda each: each.isalnum() or len(part) == 1, folded(part))).lower()
            is_word = key in self.letters.fillers or key in ICAO or self._is_number(key)
            is_run = part.isalpha() and (
                (is_code and len(part) < 5) or (part.isupper() and not (is_word and len(key) > 2))
            )
            parts += (
                list(zip(part if len(part) == len(key) else key, key, strict=True))
                if is_run
                else [(part, key)] * bool(key)
            )
        last = len(parts) - 1
        return [(part, key, at > 0, at == last and word[-1] in _PAUSES) for at, (part, key) in enumerate(parts)]

    def _is_number(self, key: str) -> bool:
        return len(key) > 1 and self.numerals.spelled((key,)) is not None

    def _number(self, words: Sequence[WordPart], start: int) -> tuple[str, int]:
        """The digits of the longest number that begins here, and where it ends."""
        keys, stop = tuple([word.key for word in words[start : start + 6]]), 1
        for size in range(2, len(keys) + 1):
            if keys[size - 1] in self.numerals.language.joiners or keys[size - 1] == "-":
                continue
            if not self._is_number(keys[size - 1]) or not self.numerals.spelled(_unhyphenated(keys[:size])):
                break
            stop = size
        return digits_of(self.numerals.spelled(_unhyphenated(keys[:stop])) or ""), start + stop

    def _is_linked(self, link: str, before: str, example: WordPart) -> bool:
        """ "4 Sierra" is a digit and a letter, even after an S. "As in" holds even if the letter was misheard."""
        key = example.key
        if key.isdecimal() or self._is_number(key) or key in self._repeats:
            return False
        return "_" in link or (before == key[0].upper() and not (link.isdecimal() and key in ICAO))

    def _is_talk(self, key: str) -> bool:
        return key in self.letters.common and key not in self.letters.names


def _is_accented(text: str, key: str) -> bool:
    return len(key) == len(text.upper()) == 1 and text.isalpha() and not text.isascii()


def _unhyphenated(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([key for key in keys if key != "-"]) if "-" in keys else keys
