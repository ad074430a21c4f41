"""Word graphs and confusion networks, weighed without ever listing their paths."""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np

from sayagain.arrays import Floats, Ints, kernel
from sayagain.errors import InputError
from sayagain.recognition.acoustic import gain_over_loop
from sayagain.recognition.graphs import LATTICE, Arcs, Graphs, Part, offsets_of
from sayagain.recognition.vocabulary import Vocabulary
from sayagain.turn import Bin, Graph

_CYCLE, _NO_PATH = -1, -2


def weigh_graph(
    graph: Graph, loop: Sequence[tuple[float, float, float]] | None, vocabulary: Vocabulary, scale: float
) -> tuple[Arcs, list[str]]:
    """The arcs that lie on a complete path, with their posteriors, and the word of each. Raises `InputError`.

    An arc's log weight is `scale * (acoustic_scale * acoustic + lm)`.
    """
    count, nodes = len(graph.arcs), len(graph.times)
    if not count:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    sources, targets, words, acoustics, lms = zip(*graph.arcs, strict=True)
    source, target = np.fromiter(sources + targets, np.int64, 2 * count).reshape(2, count)
    acoustic, lm = np.fromiter(acoustics + lms, np.float64, 2 * count).reshape(2, count)
    if (highest := max(source.max(), target.max())) >= nodes:
        raise InputError("bad_graph", f"an arc names node {highest}, but `times` has {nodes} nodes")
    weight = scale * ((graph.acoustic_scale or 1.0) * acoustic + lm)
    order, numbers = np.empty((3, count), np.int64), np.empty((2, count))
    kept = _forward_backward(
        source, target, weight, np.zeros((5, nodes + count), np.int64), np.empty((2, nodes)), order, numbers
    )
    if kept == _CYCLE:
        raise InputError("bad_graph", "the graph has a cycle")
    if kept == _NO_PATH:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    chosen, left, right = order[:, :kept]
    times = np.fromiter(graph.times, np.float64, nodes)
    start, end, acoustic = times[source[chosen]], times[target[chosen]], acoustic[chosen]
    untimed = end <= start
    start[untimed] = end[untimed] = math.nan
    unknown = np.full(kept, math.nan)
    gain = gain_over_loop(loop, start, end, acoustic) if loop else unknown
    said = [words[arc] for arc in chosen.tolist()]
    chance, posterior = numbers[:, :kept]
    return Arcs(left, right, vocabulary.forms(said, kept), chance, posterior, start, end, acoustic, gain, unknown), said


def graph_fault(graph: Graph) -> InputError | None:
    """Why a graph cannot be weighed, if it cannot."""
    try:
        if not is_empty(graph):
            weigh_graph(graph, None, Vocabulary(), 1.0)
    except InputError as error:
        return error
    return None


def is_empty(graph: Graph) -> bool:
    """Whether a graph is a way of writing silence."""
    return not graph.arcs and len(graph.times) < 2


@kernel
def _forward_backward(
    source: Ints, target: Ints, weight: Floats, work: Ints, sums: Floats, order: Ints, numbers: Floats
) -> int:
    """Fill `order` with each useful arc and its renumbered nodes, and `numbers` with its chance and posterior."""
    head, sibling, waiting, queue, number = 0, 1, 2, 3, 4
    forward, backward = 0, 1
    nodes, count = sums.shape[1], len(source)
    for arc in range(count):  # Linked lists of the arcs into each node; 0 ends a list.
        work[sibling, arc], work[head, target[arc]] = work[head, target[arc]], arc + 1
        work[waiting, source[arc]] += 1
    queued = 0
    for node in range(nodes):
        sums[forward, node], sums[backward, node] = 0.0, -math.inf
        if work[waiting, node] == 0:
            work[queue, queued] = node
            queued += 1
    sums[backward, nodes - 1] = 0.0
    for place in range(nodes):  # Kahn's sort from the end, which is also the order of the backward pass.
        if place == queued:
            return _CYCLE
        node = work[queue, place]
        arc = work[head, node] - 1
        while arc >= 0:
            left, score = source[arc], weight[arc] + sums[backward, node]
            if score > -math.inf:
                other = sums[backward, left]
                sums[backward, left] = max(score, other) + math.log1p(math.exp(-abs(score - other)))
            work[waiting, left] -= 1
            if work[waiting, left] == 0:
                work[queue, queued] = left
                queued += 1
            arc = work[sibling, arc] - 1
    if nodes < 2 or sums[backward, 0] == -math.inf:
        return _NO_PATH
    sums[forward, 0] = 1.0
    kept, numbered = 0, 0
    for place in range(nodes - 1, -1, -1):
        node = work[queue, place]
        arc = work[head, node] - 1 if sums[backward, node] > -math.inf else -1
        while arc >= 0:
            left = source[arc]
            if sums[forward, left] > 0:
                chance = math.exp(min(0.0, weight[arc] + sums[backward, node] - sums[backward, left]))
                posterior = sums[forward, left] * chance
                if posterior > 0:
                    numbered += sums[forward, node] == 0
                    sums[forward, node] += posterior
                    work[number, node] = numbered
                    order[0, kept], order[1, kept], order[2, kept] = arc, work[number, left], numbered
                    numbers[0, kept], numbers[1, kept] = chance, posterior
                    kept += 1
            arc = work[sibling, arc] - 1
    return kept if sums[forward, nodes - 1] > 0 else _NO_PATH


def weigh_networks(
    turns: Sequence[int], networks: Sequence[Sequence[Bin]], vocabulary: Vocabulary
) -> tuple[Part, list[str]]:
    """Confusion networks as graphs, and the word of each arc. What a bin leaves of 1 goes to no listed word."""
    bins = list(chain.from_iterable(networks))
    choices = [each.words for each in bins]
    words = list(chain.from_iterable(choices))
    sizes = np.fromiter(map(len, choices), np.int64, len(bins))
    lengths = np.fromiter(map(len, networks), np.int64, len(networks))
    first_bin, first_arc = offsets_of(lengths), offsets_of(sizes)
    chance = np.fromiter(chain.from_iterable(map(dict.values, choices)), np.float64, len(words))
    chance /= np.maximum(np.add.reduceat(chance, first_arc[:-1]), 1.0).repeat(sizes)
    source = (np.arange(len(bins)) - first_bin[:-1].repeat(lengths)).repeat(sizes)
    start, end = np.array([[each.start for each in bins], [each.end for each in bins]], np.float64).repeat(sizes, 1)
    unknown = np.full(len(words), math.nan)
    forms = vocabulary.forms(words, len(words)) * (chance > 0)
    arcs = Arcs(source, source + 1, forms, chance, chance, start.copy(), end.copy(), unknown, unknown, unknown)
    return (lattice_graphs(turns, first_arc[first_bin]), arcs), words


def lattice_graphs(turns: Sequence[int], offsets: Ints) -> Graphs:
    return Graphs(np.array(turns), np.full(len(turns), LATTICE), np.ones(len(turns)), offsets[:-1], offsets[1:])
