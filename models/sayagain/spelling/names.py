"""What speaks for a name, word by word: how the recogniser wrote it, and what labels have shown of its words."""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sayagain.arrays import Floats
from sayagain.caching import bounded_cache
from sayagain.clues import Attempt
from sayagain.spelling.channel import SAID
from sayagain.spelling.sounds import pronounce
from sayagain.spelling.tokens import ECHOED, PLAINLY
from sayagain.values.spelled import folded

NAME_FEATURES = (
    "whole",  # The log of the weight of the hypotheses that are just this name.
    "one_word",
    "many_words",  # More than two. The rest are means over its words.
    "capitals",  # It was heard with a capital, or from a recogniser that writes none.
    "heard",
    "lower",  # It was heard without a capital, from a recogniser that writes them.
    "spread",  # The fraction of the hypotheses that have it,
    "weight",  # the log of their weight,
    "sound",  # and that of those with any word that sounds the same.
    "known",  # Labels have held it in this place,
    "usual",  # the log of how often,
    "doubted",  # the log of how often it was heard for another name,
    "mistaken",  # and whether it was only ever that.
    "real",  # The pronouncing dictionary has it.
    "tiny",  # It is a stray letter or two.
)
_FLOOR = 0.01  # Added to a weight before its log is taken.


class SaidWord(NamedTuple):
    """How the hypotheses of a said name have a word."""

    spread: float = 0.0
    weight: float = 0.0
    is_capital: bool = False
    is_lower: bool = False


_UNSAID = SaidWord()


def said_words(attempts: Sequence[Attempt]) -> dict[str, SaidWord]:
    """By their symbols."""
    words: dict[str, SaidWord] = {}
    for attempt in attempts:
        for text, weight in attempt.hypotheses if attempt.mode == SAID else ():
            for word in text.replace("-", " ").split():
                spread, total, is_capital, is_lower = words.get(key := folded(word), _UNSAID)
                is_upper = word[0].isupper()
                words[key] = SaidWord(
                    spread + 1 / len(attempt.hypotheses),
                    total + weight,
                    is_capital or is_upper,
                    is_lower or not is_upper,
                )
    return words


def with_spelled_accents(name: str, attempts: Sequence[Attempt]) -> str:
    """Symbols have no accents, so each word of a name takes them from the letters that spelled it."""
    for attempt in attempts:
        if attempt.mode == SAID or (text := attempt.hypotheses[0][0]).isascii():
            continue
        letters = [token[-1] for token in text.split() if len(token.lstrip(ECHOED + PLAINLY)) == 1]
        plain = "".join([folded(letter)[:1] or " " for letter in letters])
        words = name.split()
        for place, word in enumerate(words):
            if len(key := folded(word)) == len(word) and (at := plain.find(key)) >= 0:
                pairs = zip(word, letters[at:], strict=False)
                words[place] = "".join(
                    own if new.isascii() else new if own.isupper() else new.lower() for own, new in pairs
                )
        name = " ".join(words)
    return name


def word_number(word: str, *, is_first: bool) -> int:
    return 2 * crc32(word.encode()) + is_first


class NameDescriber:
    """`counts` are `ValueModel.words`."""

    def __init__(self, counts: Mapping[int, tuple[int, int]], *, is_pronounced: bool) -> None:
        self._counts, self._is_pronounced = counts, is_pronounced
        self._known = bounded_cache(self._describe_word)

    def describe(self, names: Sequence[str], attempts: Sequence[Attempt], whole: Mapping[str, float]) -> Floats:
        """A row of `NAME_FEATURES` for each name. `whole` has the weight of those that were heard just so."""
        heard = said_words(attempts)
        is_cased = any([each.is_capital for each in heard.values()])  # noqa: C419
        sounds: dict[str, float] = {}
        for word, each in heard.items():
            sound = self._known(word, True)[0]
            sounds[sound] = sounds.get(sound, 0.0) + each.weight
        places: dict[tuple[str, bool], int] = {}
        split = [name.split() for name in names]
        used = [places.setdefault((word, not at), len(places)) for words in split for at, word in enumerate(words)]
        rows = []
        for word, is_first in places:
            (spread, weight, is_capital, is_lower), (sound, known) = (
                heard.get(word, _UNSAID),
                self._known(word, is_first),
            )
            is_capital = is_capital or (spread > 0 and not is_cased)
            own = is_capital, spread > 0, is_lower and is_cased, spread, log(1 + weight / _FLOOR)
            is_tiny = len(word) < 3 and not known[0] and not is_capital
            rows.append((*own, log(1 + sounds.get(sound, 0.0) / _FLOOR), *known, is_tiny))
        sizes = np.array(list(map(len, split)))
        features = np.empty((len(names), len(NAME_FEATURES)))
        features[:, 0] = [log(1 + whole[name] / _FLOOR) if name in whole else 0.0 for name in names]
        features[:, 1], features[:, 2] = sizes == 1, sizes > 2
        features[:, 3:] = np.add.reduceat(np.array(rows, np.float64)[used], sizes.cumsum() - sizes) / sizes[:, None]
        return features

    def _describe_word(self, word: str, is_first: bool) -> tuple[str, tuple[float, ...]]:
        """Its sound, and the features that owe nothing to the turn."""
        right, wrong = self._counts.get(word_number(word, is_first=is_first), (0, 0))
        phones = pronounce(word.lower()) if self._is_pronounced else ""
        return phones or word, (right > 0, log(1 + right), log(1 + wrong), wrong > 0 and not right, bool(phones))
