"""Texts as unit vectors, under several weightings of their features."""

import math

import numpy as np
from msgspec import Struct

from sayagain.arrays import Ints, Singles, kernel
from sayagain.topics.grams import KEY_BITS, KIND, Grams
from sayagain.topics.sparse import Indices, Sparse

# A feature counts as 1, by its rarity (IDF), by how far it keeps to one topic, or by the root of its rarity.
_WEIGHTINGS = 4
FLAT, RARE, TOPICAL, MILD = range(_WEIGHTINGS)
BLOCK_OF_KIND = (0, 0, 1, 2)  # Words with bigrams, letters, pairs.
BLOCK_SHARES = (0.35, 0.4, 0.25)  # Of a vector's squared length.


class FeatureIndex(Struct):
    """The features seen in training, sorted. `weights` has a column a weighting, and a last row for unseen features.

    `directory[b]` is where the keys whose leading bits are `b` begin, so a look-up reads one or two of them.
    """

    keys: Ints
    directory: Indices
    weights: Singles


class Vectors(Struct, gc=False):
    """For each key of `grams`: its row in the vocabulary or -1, and its value under each weighting.

    `scales[text, block, weighting]` is what turned weights into values.
    """

    grams: Grams
    rows: Indices
    values: Singles
    scales: Singles

    def matrix(self, weighting: int, width: int) -> Sparse:
        return Sparse(self.grams.starts, self.rows, self.values[:, weighting].copy(), width)


def vectorise(grams: Grams, vocabulary: FeatureIndex) -> Vectors:
    """Unseen features count in a vector's length, so that a text full of them is far from every example."""
    rows = np.empty(len(grams.keys), np.int32)
    values = np.empty((len(grams.keys), _WEIGHTINGS), np.float32)
    scales = np.zeros((len(grams.lengths), len(BLOCK_SHARES), _WEIGHTINGS), np.float32)
    shift = KEY_BITS + 1 - (len(vocabulary.directory) - 1).bit_length()
    _weigh(
        vocabulary.keys, vocabulary.directory, shift, vocabulary.weights, grams.keys, grams.starts, rows, values, scales
    )
    return Vectors(grams, rows, values, scales)


@kernel
def _weigh(
    known: Ints,
    directory: Indices,
    shift: int,
    weights: Singles,
    keys: Ints,
    starts: Ints,
    rows: Indices,
    values: Singles,
    scales: Singles,
) -> None:
    for text in range(len(starts) - 1):
        for entry in range(starts[text], starts[text + 1]):
            key, row = keys[entry], -1
            for other in range(directory[key >> shift], directory[(key >> shift) + 1]):
                if known[other] == key:
                    row = other
            rows[entry] = row
        for entry in range(starts[text], starts[text + 1]):
            block = BLOCK_OF_KIND[keys[entry] & KIND]
            for weighting in range(_WEIGHTINGS):
                weight = values[entry, weighting] = weights[rows[entry], weighting]
                scales[text, block, weighting] += weight * weight
        for block in range(len(BLOCK_SHARES)):
            for weighting in range(_WEIGHTINGS):
                if scales[text, block, weighting] > 0:
                    scales[text, block, weighting] = math.sqrt(BLOCK_SHARES[block] / scales[text, block, weighting])
        for entry in range(starts[text], starts[text + 1]):
            block = BLOCK_OF_KIND[keys[entry] & KIND]
            for weighting in range(_WEIGHTINGS):
                values[entry, weighting] *= scales[text, block, weighting]
