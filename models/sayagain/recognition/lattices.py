"""Word graphs and confusion networks, weighed without ever listing their paths."""

import math
from collections.abc import Sequence
from operator import attrgetter
from struct import pack
from typing import NamedTuple

import numpy as np

from sayagain.arrays import Floats, Ints, Records, join_rows, kernel, packed_rows, record, zero_rows
from sayagain.errors import InputError
from sayagain.recognition.graphs import GRAPH, LATTICE, unknown_arcs
from sayagain.recognition.vocabulary import Vocabulary
from sayagain.turn import Bin, Graph, Turn

_CYCLE, _NO_PATH, _NO_NODE = -1, -2, -3
# A node: its latest incoming arc plus one; its outgoing arcs that wait to be sorted; its number among the useful nodes;
# its posterior; and the log weight of all paths from it to the end.
_NODE = record(ints="incoming waiting number", floats="forward backward")
_START, _END = attrgetter("start"), attrgetter("end")


class Lattices(NamedTuple):
    """The lattices of a batch, in order of turn, with the word of each arc, and the turns whose graph is faulty."""

    graphs: Records
    arcs: Records
    words: list[str]
    refused: dict[int, InputError]


_NO_GRAPHS, _NO_ARCS = np.empty(0, GRAPH), unknown_arcs(0)


def weigh_lattices(turns: Sequence[Turn], scales: Sequence[float], vocabulary: Vocabulary) -> Lattices:
    """A turn with both a word graph and a confusion network gives half its weight to each."""
    words: list[str] = []
    parts, spans, networks, refused = [], [], {}, {}
    for index, turn in enumerate(turns):
        if turn.graph and not is_empty(turn.graph):
            try:
                arcs, said = weigh_graph(turn.graph, scales[index])
            except InputError as error:
                refused[index] = error
                continue
            spans.append((index, len(words), len(words) + len(said)))
            parts.append(arcs)
            words += said
        if turn.confusion and (network := [each for each in turn.confusion if each.words]):
            networks[index] = network
    if not (spans or networks):
        return Lattices(_NO_GRAPHS, _NO_ARCS, words, refused)
    has_both = {index for index, _, _ in spans if index in networks}
    chances: list[float] = []
    bins: list[Bin] = []
    for index, network in networks.items():
        first = len(words)
        for each in network:
            words += each.words
            chances += each.words.values()
        bins += network
        spans.append((index, first, len(words)))
    if networks:
        lengths, sizes = np.array(list(map(len, networks.values()))), np.array([len(each.words) for each in bins])
        times = np.array([*map(_START, bins), *map(_END, bins)], np.float64).reshape(2, -1)  # None becomes NaN.
        parts.append(unknown_arcs(len(chances)))
        _lay_out(lengths, sizes, times, np.fromiter(chances, np.float64, len(chances)), parts[-1])
    arcs = join_rows(parts)
    _add_forms(vocabulary.forms(words, len(words)), arcs)
    graphs = [(index, LATTICE, first, stop, 0.5 if index in has_both else 1.0) for index, first, stop in sorted(spans)]
    return Lattices(packed_rows(graphs, GRAPH), arcs, words, refused)


@kernel
def _add_forms(forms: Ints, arcs: Records) -> None:
    """A word that has no chance was not heard."""
    for place in range(len(arcs)):
        arcs[place].form = forms[place] * (arcs[place].chance > 0)


def weigh_graph(graph: Graph, scale: float) -> tuple[Records, list[str]]:
    """The arcs that lie on a complete path, with their posteriors, and the word of each. Raises `InputError`.

    An arc's log weight is `scale * (acoustic_scale * acoustic + lm)`.
    """
    count, nodes = len(graph.arcs), len(graph.times)
    if not count:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    sources, targets, words, acoustics, lms = zip(*graph.arcs, strict=True)
    ends = np.ndarray((2, count), np.int64, pack(f"{2 * count}q", *sources, *targets))
    scores = np.frombuffer(pack(f"{2 * count + nodes}d", *acoustics, *lms, *graph.times))
    acoustic, lm, times = scores[:count], scores[count : 2 * count], scores[2 * count :]
    weight = scale * ((graph.acoustic_scale or 1.0) * acoustic + lm)
    siblings, queue, chosen = np.empty(count, np.int64), np.empty(nodes, np.int64), np.empty(count, np.int64)
    arcs = unknown_arcs(count)
    kept = _forward_backward(ends, acoustic, weight, times, zero_rows(nodes, _NODE), siblings, queue, chosen, arcs)
    if kept == _NO_NODE:
        raise InputError("bad_graph", f"an arc names node {max(sources + targets)}, but `times` has {nodes} nodes")
    if kept == _CYCLE:
        raise InputError("bad_graph", "the graph has a cycle")
    if kept == _NO_PATH:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    return arcs[:kept], list(map(words.__getitem__, chosen[:kept].tolist()))


def graph_fault(graph: Graph) -> InputError | None:
    """Why a graph cannot be weighed, if it cannot."""
    try:
        if not is_empty(graph):
            weigh_graph(graph, 1.0)
    except InputError as error:
        return error
    return None


def is_empty(graph: Graph) -> bool:
    """Whether a graph is a way of writing silence."""
    return not graph.arcs and len(graph.times) < 2


@kernel
def _forward_backward(
    ends: Ints,
    acoustic: Floats,
    weight: Floats,
    times: Floats,
    nodes: Records,
    siblings: Ints,
    queue: Ints,
    chosen: Ints,
    useful: Records,
) -> int:
    """Fill `useful` with the arcs that lie on a complete path, in order of target, and return how many there are.

    `ends` has the source and the target of each arc that was sent, and `chosen` gets the useful ones' places there.
    """
    source, target, last = ends[0], ends[1], len(nodes) - 1
    for arc in range(len(source)):  # Linked lists of the arcs into each node; 0 ends a list.
        if max(source[arc], target[arc]) > last:
            return _NO_NODE
        siblings[arc], nodes[target[arc]].incoming = nodes[target[arc]].incoming, arc + 1
        nodes[source[arc]].waiting += 1
    queued = 0
    for index in range(len(nodes)):
        nodes[index].backward = -math.inf
        if nodes[index].waiting == 0:
            queue[queued] = index
            queued += 1
    nodes[last].backward = 0.0
    for place in range(len(nodes)):  # Kahn's sort from the end, which is also the order of the backward pass.
        if place == queued:
            return _CYCLE
        node = nodes[queue[place]]
        arc = node.incoming - 1
        while arc >= 0:
            left, score = nodes[source[arc]], weight[arc] + node.backward
            if score > -math.inf:
                left.backward = max(score, left.backward) + math.log1p(math.exp(-abs(score - left.backward)))
            left.waiting -= 1
            if left.waiting == 0:
                queue[queued] = source[arc]
                queued += 1
            arc = siblings[arc] - 1
    if last < 1 or nodes[0].backward == -math.inf:
        return _NO_PATH
    nodes[0].forward = 1.0
    kept, numbered = 0, 0
    for place in range(last, -1, -1):
        node = nodes[queue[place]]
        arc = node.incoming - 1 if node.backward > -math.inf else -1
        while arc >= 0:
            left = nodes[source[arc]]
            if left.forward > 0:
                chance = math.exp(min(0.0, weight[arc] + node.backward - left.backward))
                posterior = left.forward * chance
                if posterior > 0:
                    numbered += node.forward == 0
                    node.forward += posterior
                    node.number = numbered
                    row, chosen[kept], kept = useful[kept], arc, kept + 1
                    row.source, row.target, row.chance, row.posterior = left.number, numbered, chance, posterior
                    row.acoustic, start, end = acoustic[arc], times[source[arc]], times[target[arc]]
                    if end > start:
                        row.start, row.end = start, end
            arc = siblings[arc] - 1
    return kept if nodes[last].forward > 0 else _NO_PATH


@kernel
def _lay_out(lengths: Ints, sizes: Ints, times: Floats, chances: Floats, arcs: Records) -> None:
    """Confusion networks of `lengths` bins, each of `sizes` words, as graphs. What a bin leaves of 1 goes to none."""
    first = at = 0
    for length in lengths:
        for node in range(length):
            total, stop = 0.0, first + sizes[at]
            for place in range(first, stop):
                total += chances[place]
            for place in range(first, stop):
                arc = arcs[place]
                arc.source, arc.target, arc.start, arc.end = node, node + 1, times[0, at], times[1, at]
                arc.chance = arc.posterior = chances[place] / max(total, 1.0)
            first, at = stop, at + 1
