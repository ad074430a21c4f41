"""A hypothesis as a *frame*, in which each mention is one symbol.

Every token has two symbols: its own if it is common, and that of its class. A rare word has its class's for both, and
a word of no class goes by its ending.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from sayagain.arrays import Ints
from sayagain.assertion.features import PADDING, features_of
from sayagain.caching import bounded_cache
from sayagain.text import word_tokens

EDGE, PAUSE, STOP, QUESTION, NUMERAL, ACTION, LISTED, DATE, TIME, COUNT, AMOUNT, UNFAMILIAR = range(1, 13)

_MARKS = {",": PAUSE, ";": PAUSE, ":": PAUSE, ".": STOP, "!": STOP, "?": QUESTION}
_SHORTEST_STEM = 3

Symbols = tuple[int, ...]


class Vocabulary(msgspec.Struct, frozen=True):
    """One language's symbols, and some sets of its classes."""

    tokens: dict[str, tuple[int, int]]
    endings: dict[str, int]  # Longest first.
    openers: frozenset[int]  # They begin a clause.
    leading: frozenset[int]  # They are no part of a mention that they begin.
    replying: frozenset[int]  # After a read-back, they are about the value that was read back.
    plain: frozenset[int]  # A mention among these alone is asserted.


class Frame(NamedTuple):
    """`places` are those of its mentions."""

    words: Symbols
    classes: Symbols
    places: Symbols


class Framer:
    """Frames the hypotheses of one language."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._breaks = np.array([EDGE, PAUSE, STOP, QUESTION, *vocabulary.openers])
        self._plain = vocabulary.plain | set(range(EDGE, UNFAMILIAR)) - {QUESTION, NUMERAL}
        self._replying = vocabulary.replying | {PAUSE, STOP}
        self._symbols = bounded_cache(self._find_symbols)

    def frame(self, words: Sequence[str], spans: Iterable[tuple[int, int, int]], *, is_reply: bool = False) -> Frame:
        """Each span, in order, has the start and stop of a mention's words, and its symbol."""
        pairs, at = [(EDGE, EDGE)] * PADDING, 0
        places: list[int] = []
        for start, stop, kind in spans:
            for word in words[at:start]:
                pairs += self._symbols(word)
            while is_reply and not places and len(pairs) > PADDING and pairs[PADDING][1] in self._replying:
                del pairs[PADDING]
            own = [pair for word in words[start:stop] for pair in self._symbols(word)]
            mark = [own.pop()] if len(own) > 1 and own[-1][1] <= QUESTION else []
            for pair in own[:-1]:
                if pair[1] not in self._vocabulary.leading:
                    break
                pairs.append(pair)
            places.append(len(pairs))
            pairs += (kind, kind), *mark
            at = stop
        for word in words[at:]:
            pairs += self._symbols(word)
        if pairs[-1][1] == STOP:
            pairs.pop()
        pairs += [(EDGE, EDGE)] * PADDING
        own_symbols, classes = zip(*pairs, strict=True)
        return Frame(own_symbols, classes, tuple(places))

    def is_plain(self, frame: Frame) -> bool:
        return self._plain.issuperset(frame.classes)

    def features(self, frame: Frame, at: int, is_asked: bool) -> Ints:
        """Those of the mention in a place."""
        return features_of(np.array([frame.words, frame.classes]), self._breaks, QUESTION, at, is_asked)

    def _find_symbols(self, word: str) -> list[tuple[int, int]]:
        """Those of its tokens, and of any mark after it. The dot of "p.m." is none."""
        pairs = [self._vocabulary.tokens.get(token) or self._by_form(token) for token in word_tokens(word)]
        if (mark := _MARKS.get(word.rstrip("\"'”’)")[-1:])) and (mark != STOP or word.count(".") < 2):
            pairs.append((mark, mark))
        return pairs

    def _by_form(self, token: str) -> tuple[int, int]:
        symbol = class_by_form(token, self._vocabulary.endings)
        return symbol, symbol


def class_by_form(token: str, endings: dict[str, int]) -> int:
    if token[0].isdecimal():
        return NUMERAL
    fitting = (own for ending, own in endings.items() if token[_SHORTEST_STEM:].endswith(ending))
    return next(fitting, UNFAMILIAR)
