"""The lexical features of texts, as hashed keys: words, their neighbours, nearby stems and runs of letters."""

from array import array
from collections.abc import Sequence
from itertools import chain
from zlib import crc32

import numpy as np
from msgspec import Struct

from sayagain.arrays import Ints, kernel
from sayagain.caching import bounded_cache
from sayagain.topics.words import Words

WORD, BIGRAM, LETTERS, PAIR = range(4)  # A key's kind is in its lowest two bits.
KIND = 3  # The mask for them.
KEY_BITS = 62
STEM = 5  # Letters that stand for a word in a pair.
REACH = 4  # How far apart the words of a pair may be. Their order does not matter.
LETTER_RUNS = (3, 4, 5)
_GOLDEN = -0x61C8864680B583EB  # 2⁶⁴ over the golden ratio, as a signed number.
_EMPTY = -1


class Grams(Struct, gc=False):
    """Text `t` has the distinct `keys` from `starts[t]` to `starts[t + 1]`, and `lengths[t]` words."""

    keys: Ints
    starts: Ints
    lengths: Ints


def grams_of(texts: Sequence[Words]) -> Grams:
    """The features of texts. A word is spelled out once, however many hypotheses and turns it is in."""
    lengths = list(map(len, texts))
    spelled = np.frombuffer(b"".join(map(_spell, chain.from_iterable(texts))), np.int64)
    room = len(spelled) + REACH * sum(lengths) + len(texts)
    keys, starts, words = np.empty(room, np.int64), np.zeros(len(texts) + 1, np.int64), np.array(lengths, np.int64)
    _collect(spelled, words, np.empty(room, np.int64), np.empty(4 * room, np.int64), keys, starts)
    return Grams(keys[: starts.item(-1)], starts, words)


@bounded_cache
def _spell(word: str) -> bytes:
    """As 64-bit numbers: how many runs of letters the word has, its hash, its stem's hash, and the runs' hashes."""
    padded = f" {word} "
    runs = [padded[at : at + size] for size in LETTER_RUNS for at in range(len(padded) - size + 1)]
    return array("q", [len(runs), *(crc32(part.encode()) for part in (word, word[:STEM], *runs))]).tobytes()


@kernel
def _collect(spelled: Ints, lengths: Ints, stems: Ints, seen: Ints, keys: Ints, starts: Ints) -> None:
    """`stems` and `seen`, an open hash table, are scratch space."""
    at = 0
    for text in range(len(lengths)):
        # List every feature as a pair of hashes joined into one number, then its kind.
        end, previous = starts[text], 0
        for position in range(lengths[text]):
            runs, word, stem = spelled[at], spelled[at + 1], spelled[at + 2]
            keys[end] = word << 2 | WORD
            keys[end + 1] = (previous << 30 ^ word) << 2 | BIGRAM
            end += 2
            for run in range(at + 3, at + 3 + runs):
                keys[end] = spelled[run] << 2 | LETTERS
                end += 1
            for other in range(max(0, position - REACH), position):
                keys[end] = (min(stem, stems[other]) << 30 ^ max(stem, stems[other])) << 2 | PAIR
                end += 1
            stems[position], previous, at = stem, word, at + 3 + runs
        keys[end] = previous << 32 | BIGRAM
        end += 1

        # Scatter the keys evenly (Fibonacci hashing), and keep the first of each.
        size = 2
        while size < 2 * (end - starts[text]):
            size *= 2
        for slot in range(size):
            seen[slot] = _EMPTY
        kept = starts[text]
        for entry in range(starts[text], end):
            key = keys[entry]
            key = ((key ^ key >> 31) * _GOLDEN >> 2) & ((1 << KEY_BITS) - 4) | key & KIND
            slot = (key >> 36) & (size - 1)
            while seen[slot] != _EMPTY and seen[slot] != key:
                slot = (slot + 1) & (size - 1)
            if seen[slot] == _EMPTY:
                seen[slot] = keys[kept] = key
                kept += 1
        starts[text + 1] = kept
