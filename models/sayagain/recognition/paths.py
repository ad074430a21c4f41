"""The k likeliest word sequences of a lattice."""

import math

import numpy as np

from sayagain.arrays import Ints, Records, empty_rows, kernel, record
from sayagain.recognition.graphs import TINY

# A word sequence that reaches a node: a hash of its words, its last arc, its place at that arc's source, and its score.
_SEQUENCE = record(ints="digest arc parent", floats="score")
_MIXER = 6364136223846793005  # Knuth's multiplier for 64 bits.


def best_paths(arcs: Records, first: int, stop: int, k: int) -> list[tuple[list[int], float]]:
    """The word arcs of each path, best first, with its posterior among the k. Those with the same words are one."""
    nodes = int(arcs["target"][stop - 1]) + 1
    sequences, held = empty_rows(nodes * k, _SEQUENCE).reshape(nodes, k), np.zeros(nodes, np.int64)
    trails, lengths = np.empty((k, nodes), np.int64), np.zeros(k, np.int64)
    _search(arcs, first, stop, sequences, held, trails, lengths)
    scores = sequences["score"][-1, : held[-1]].tolist()
    best = max(scores)
    weights = [math.exp(score - best) for score in scores]
    total = sum(weights)
    found = zip(trails[:, : lengths.max()].tolist(), lengths.tolist(), weights, strict=False)
    return sorted(
        [(trail[:length][::-1], weight / total) for trail, length, weight in found], key=lambda path: -path[1]
    )


@kernel
def _search(arcs: Records, first: int, stop: int, sequences: Records, held: Ints, trails: Ints, lengths: Ints) -> None:
    """Keep k word sequences at each node, counted by `held`, then trace those of the last node back into `trails`."""
    nodes, k = sequences.shape
    held[0], sequences[0, 0].score, sequences[0, 0].digest, sequences[0, 0].arc = 1, 0.0, 0, -1
    for arc in range(first, stop):
        left, right, step = arcs[arc].source, arcs[arc].target, math.log(max(arcs[arc].chance, TINY))
        for parent in range(held[left]):
            score, digest = sequences[left, parent].score + step, sequences[left, parent].digest
            if arcs[arc].form:
                digest = (digest ^ (digest >> 29) ^ arcs[arc].form) * _MIXER + 1
            same, worst = -1, 0
            for other in range(held[right]):
                if sequences[right, other].digest == digest:
                    same = other
                if sequences[right, other].score < sequences[right, worst].score:
                    worst = other
            if same >= 0:
                known = sequences[right, same].score
                sequences[right, same].score = max(known, score) + math.log1p(math.exp(-abs(known - score)))
                continue
            if held[right] < k:
                worst = held[right]
                held[right] += 1
            elif score <= sequences[right, worst].score:
                continue
            kept = sequences[right, worst]
            kept.score, kept.digest, kept.arc, kept.parent = score, digest, arc, parent
    for trail in range(held[nodes - 1]):
        sequence = sequences[nodes - 1, trail]
        while sequence.arc >= 0:
            if arcs[sequence.arc].form:
                trails[trail, lengths[trail]] = sequence.arc
                lengths[trail] += 1
            sequence = sequences[arcs[sequence.arc].source, sequence.parent]
