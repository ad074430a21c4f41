"""Word graphs and confusion networks, weighed without ever listing their paths."""

import math
from collections.abc import Sequence
from struct import pack

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, join_rows, kernel, packed_rows, record, zero_rows
from sayagain.errors import InputError
from sayagain.recognition.graphs import GRAPH, LATTICE, unknown_arcs
from sayagain.recognition.vocabulary import Vocabulary
from sayagain.turn import Graph, Turn

_CYCLE, _NO_PATH, _NO_NODE = -1, -2, -3
# A node: its latest incoming arc plus one; its outgoing arcs that wait to be sorted; its number among the useful nodes;
# its posterior; and the log weight of all paths from it to the end.
_NODE = record(ints="incoming waiting number", floats="forward backward")
_BIN = record(floats="node words start end")


class Lattices(Struct, gc=False):
    """The lattices of a batch, in order of turn, with the word of each arc, and the turns whose graph is faulty."""

    graphs: Records
    arcs: Records
    words: list[str]
    refused: dict[int, InputError]


_NO_GRAPHS, _NO_ARCS = np.empty(0, GRAPH), unknown_arcs(0)


def weigh_lattices(turns: Sequence[Turn], scales: Sequence[float], vocabulary: Vocabulary) -> Lattices:
    """A turn with both a word graph and a confusion network gives half its weight to each."""
    words: list[str] = []
    parts, refused = [], {}
    spans: list[tuple[int, int, int, int, float]] = []
    for index, turn in enumerate(turns):
        if turn.graph and not is_empty(turn.graph):
            try:
                arcs, said = weigh_graph(turn.graph, scales[index])
            except InputError as error:
                refused[index] = error
                continue
            _add_forms(vocabulary.forms(said), arcs)
            has_both = any(each.words for each in turn.confusion or ())
            spans.append((index, LATTICE, len(words), len(words) + len(said), 0.5 if has_both else 1.0))
            parts.append(arcs)
            words += said
    graphs, in_graphs = {span[0] for span in spans}, len(words)
    bins: list[float | None] = []
    chances: list[float] = []
    for index, turn in enumerate(turns):
        if turn.confusion and index not in refused:
            first, node = len(words), 0
            for each in turn.confusion:
                if rivals := each.words:
                    words += rivals
                    chances += rivals.values()
                    bins += node, len(rivals), each.start, each.end
                    node += 1
            if node:
                spans.append((index, LATTICE, first, len(words), 0.5 if index in graphs else 1.0))
    if not spans:
        return Lattices(_NO_GRAPHS, _NO_ARCS, words, refused)
    if bins:
        parts.append(unknown_arcs(len(chances)))
        rows = np.frombuffer(np.fromiter(bins, np.float64, len(bins)), _BIN)  # None becomes NaN.
        _lay_out(rows, np.fromiter(chances, np.float64, len(chances)), vocabulary.forms(words[in_graphs:]), parts[-1])
    return Lattices(packed_rows(sorted(spans), GRAPH), join_rows(parts), words, refused)


@kernel
def _add_forms(forms: Ints, arcs: Records) -> None:
    for place in range(len(arcs)):
        arcs[place].form = forms[place]


def weigh_graph(graph: Graph, scale: float) -> tuple[Records, list[str]]:
    """The arcs that lie on a complete path, with their posteriors, and the word of each. Raises `InputError`.

    An arc's log weight is `scale * (acoustic_scale * acoustic + lm)`.
    """
    count, nodes = len(graph.arcs), len(graph.times)
    if not count:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    sources, targets, words, acoustics, lms = zip(*graph.arcs, strict=True)
    ends = np.ndarray((2, count), np.int64, pack(f"{2 * count}q", *sources, *targets))
    scores = np.ndarray((2, count), np.float64, pack(f"{2 * count}d", *acoustics, *lms))
    sent = ends, scores, np.fromiter(graph.times, np.float64, nodes), float(scale), float(graph.acoustic_scale or 1)
    scratch, arcs = np.empty((3, max(count, nodes)), np.int64), unknown_arcs(count)
    kept = _forward_backward(*sent, zero_rows(nodes, _NODE), scratch, arcs)
    if kept == _NO_NODE:
        raise InputError("bad_graph", f"an arc names node {max(sources + targets)}, but `times` has {nodes} nodes")
    if kept == _CYCLE:
        raise InputError("bad_graph", "the graph has a cycle")
    if kept == _NO_PATH:
        raise InputError("bad_graph", "no path leads from node 0 to the last node")
    return arcs[:kept], list(map(words.__getitem__, scratch[0, :kept].tolist()))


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
    scores: Floats,
    times: Floats,
    scale: float,
    acoustic_scale: float,
    nodes: Records,
    scratch: Ints,
    useful: Records,
) -> int:
    """Fill `useful` with the arcs that lie on a complete path, in order of target, and return how many there are.

    `ends` has the source and target of each arc that was sent, and `scores` its acoustic and language scores. The
    first row of `scratch` gets the places there of the useful arcs.
    """
    source, target, acoustic, lm, last = ends[0], ends[1], scores[0], scores[1], len(nodes) - 1
    chosen, siblings, queue = scratch[0], scratch[1], scratch[2]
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
            left, score = nodes[source[arc]], scale * (acoustic_scale * acoustic[arc] + lm[arc]) + node.backward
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
                weight = scale * (acoustic_scale * acoustic[arc] + lm[arc])
                chance = math.exp(min(0.0, weight + node.backward - left.backward))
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
def _lay_out(bins: Records, chances: Floats, forms: Ints, arcs: Records) -> None:
    """Confusion networks as graphs. What a bin leaves of 1 goes to no word, and a word with no chance was not heard."""
    first = 0
    for each in bins:
        total, stop = 0.0, first + int(each.words)
        for place in range(first, stop):
            total += chances[place]
        for place in range(first, stop):
            arc = arcs[place]
            arc.source, arc.target, arc.start, arc.end = each.node, each.node + 1, each.start, each.end
            arc.chance = arc.posterior = chances[place] / max(total, 1.0)
            arc.form = forms[place] * (arc.chance > 0)
        first = stop
