"""The words that topic models read, and the hypotheses that are worth reading."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, offsets_of
from sayagain.caching import bounded_cache
from sayagain.text import word_tokens

Words = tuple[str, ...]
Hypotheses = Sequence[tuple[str, float]]

MOST_HYPOTHESES = 10  # As in Lane's experiments.
NEGLIGIBLE = 0.02  # Of the likeliest hypothesis's posterior.
LONGEST_WORD = 40
_DIGITS = re.compile(r"\d+")


def words_of(text: str) -> Words:
    """A text's tokens, with `#` for each run of digits: a number's shape bears on the topic, and is no secret."""
    return tuple(chain.from_iterable(map(_shapes, text.split())))


@bounded_cache
def _shapes(word: str) -> Words:
    return tuple(_DIGITS.sub("#", token)[:LONGEST_WORD] for token in word_tokens(word))


class Readings(Struct, gc=False):
    """Several turns' hypotheses in one list. Turn `t` has those from `starts[t]`; its `shares` sum to 1."""

    texts: list[Words]
    shares: Floats
    starts: Ints

    @property
    def turns(self) -> Ints:
        """The turn of each hypothesis."""
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.texts)))

    def average(self, values: Floats) -> Floats:
        """Each turn's posterior-weighted mean of its hypotheses' rows (Lane, eq. 1)."""
        if len(self.starts) == len(self.texts):
            return values
        return np.add.reduceat((values.T * self.shares).T, self.starts)


def weighty(hypotheses: Hypotheses) -> Hypotheses:
    """Those that are not negligible, before their words are looked at."""
    floor = NEGLIGIBLE * max([posterior for _, posterior in hypotheses], default=0.0)
    return [each for each in hypotheses if each[1] >= floor]


def likely(hypotheses: Hypotheses) -> list[tuple[Words, float]]:
    """The hypotheses that have words and are not negligible, equal ones merged, with shares that sum to 1."""
    if len(hypotheses) == 1:
        words = words_of(hypotheses[0][0])
        return [(words, 1.0)] if words else []
    merged: dict[Words, float] = {}
    floor = 0.0
    for text, posterior in sorted(hypotheses, key=lambda hypothesis: -hypothesis[1]):
        if posterior < floor or len(merged) == MOST_HYPOTHESES:
            break
        if words := words_of(text):
            merged[words] = merged.get(words, 0.0) + max(posterior, 1e-300)
            floor = max(floor, NEGLIGIBLE * posterior)
    total = sum(merged.values())
    return [(words, posterior / total) for words, posterior in merged.items()]


def gather(turns: Sequence[Sequence[tuple[Words, float]]]) -> Readings:
    """Join the `likely` hypotheses of turns, each of which must have some."""
    return Readings(
        [words for turn in turns for words, _ in turn],
        np.array([share for turn in turns for _, share in turn], np.float64),
        offsets_of(list(map(len, turns)))[:-1],
    )
