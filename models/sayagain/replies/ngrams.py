"""Seven logistic regressions on the n-grams of an utterance, and the file that holds their weights.

Words are first rewritten as symbols: synonyms have one symbol, a contraction has two, a filler has none, and all
unfamiliar words have the same. N-grams in the opening have weights of their own, since that is where replies are given.
"""

import math
import struct
from collections.abc import Iterable, Mapping, MutableSequence, Sequence

import msgspec
import numpy as np
import numpy.typing as npt

from sayagain.arrays import Floats, Ints, inner, kernel
from sayagain.hashing import hash_table, look_up

EDGE, UNFAMILIAR = 1, 2
"""The symbols for either end of the utterance, and for a word that is not in the vocabulary."""
FIRST_GOVERNOR, LAST_GOVERNOR = 3, 6
GOVERNORS = frozenset(range(FIRST_GOVERNOR, LAST_GOVERNOR + 1))
"""The symbols of words that change the sense of later ones: "not", "if", "but" and "speak"."""
SYMBOL_BITS = 11
REACH = 6
"""How many symbols a governor reaches: enough for "don't want to talk to an agent"."""
OPENING = 7
"""How many symbols the opening has: enough for "that is exactly what I want"."""
STEPS_PER_LOGIT = 12
MAX_WEIGHT, MAX_SYMBOLS = 150, 63
"""A longer utterance is no reply."""

_UNFAMILIAR_WORD = (UNFAMILIAR,)
_BIGRAM = (1 << 2 * SYMBOL_BITS) - 1
_ROW = struct.Struct("<7h")
_SURE = 10 * STEPS_PER_LOGIT
_IN_OPENING = 1 + 3 * OPENING  # Features.
_MOST_PAIRS = REACH * len(GOVERNORS)


class Weights(msgspec.Struct, frozen=True):
    """A language's file, in MessagePack. `opening` and `others` give each feature's weights, from `pack`."""

    vocabulary: dict[str, tuple[int, ...]]
    cues: tuple[str, ...]
    opening: dict[int, bytes]
    others: dict[int, bytes]


def pack(steps: Iterable[int]) -> bytes:
    """A weight for each reply."""
    return _ROW.pack(*steps)


def symbols_of(tokens: Iterable[str], vocabulary: Mapping[str, tuple[int, ...]]) -> list[int]:
    symbols: list[int] = []
    for token in tokens:
        symbols += vocabulary.get(token, _UNFAMILIAR_WORD)
    symbols.append(EDGE)
    return symbols


def features_of(symbols: list[int]) -> tuple[list[int], list[int]]:
    """The features of the opening, and the others."""
    features = [0] * (1 + 3 * len(symbols) + _MOST_PAIRS)
    count, opening = _list_features(symbols, features), min(_IN_OPENING, 1 + 3 * len(symbols))
    return features[:opening], features[opening:count]


@inner
def _list_features(symbols: Sequence[int] | Ints, features: MutableSequence[int] | Ints) -> int:
    """Fill them in, and return how many there are.

    An n-gram of up to three symbols is their bits side by side. Feature 0 is the bias, and a negative feature is
    the pair of a governor and a symbol that it reaches.
    """
    features[0], count, bigram, governed = 0, 1, EDGE << SYMBOL_BITS | EDGE, 0
    for symbol in symbols:
        trigram = bigram << SYMBOL_BITS | symbol
        bigram = trigram & _BIGRAM
        features[count], features[count + 1], features[count + 2] = symbol, bigram, trigram
        count += 3
    for at in range(len(symbols)):
        governor = symbols[at]
        if FIRST_GOVERNOR <= governor <= LAST_GOVERNOR and not governed >> governor & 1:
            governed |= 1 << governor
            for reached in range(at + 1, min(at + 1 + REACH, len(symbols))):
                features[count], count = -(governor << SYMBOL_BITS | symbols[reached]), count + 1
    return count


class NgramModel:
    def __init__(self, weights: Weights) -> None:
        self.cues = frozenset(weights.cues)
        """Every reply has one of these words."""
        self._vocabulary = weights.vocabulary
        keys = [*(2 * feature + 1 for feature in weights.opening), *(2 * feature for feature in weights.others)]
        self._rows = hash_table({key: row for row, key in enumerate(keys, 1)})
        packed = b"".join([pack([0] * 7), *weights.opening.values(), *weights.others.values()])
        self._steps = np.frombuffer(packed, "<i2").astype(np.int16).reshape(-1, 7)

    def probabilities(self, tokens: Sequence[str]) -> list[float]:
        symbols, found = symbols_of(tokens, self._vocabulary), np.zeros(7)
        if len(symbols) <= MAX_SYMBOLS:
            features = np.empty(1 + 3 * len(symbols) + _MOST_PAIRS, np.int64)
            _score(np.array(symbols), self._rows, self._steps, features, found)
        return found.tolist()


@kernel
def _score(symbols: Ints, rows: Ints, steps: npt.NDArray[np.int16], features: Ints, out: Floats) -> None:
    for at in range(_list_features(symbols, features)):
        row = look_up(rows, 2 * features[at] + (at < _IN_OPENING and features[at] >= 0))
        for reply in range(len(out)):
            out[reply] += steps[row, reply]
    for reply in range(len(out)):
        total = out[reply]
        out[reply] = 0.0 if total < -_SURE else 1.0 if total >= _SURE else 1 / (1 + math.exp(-total / STEPS_PER_LOGIT))
