"""Posteriors of n-grams and phrases, found in one pass over every graph of a turn.

The n-grams form a trie. Node `t` is the token `t` alone, so node 0, the unknown token, also means "no node".
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Ints, Records, Row, empty_rows, inner, kernel, offsets_of, record
from sayagain.hashing import hash_table, look_up
from sayagain.recognition.evidence import Evidence
from sayagain.recognition.graphs import LATTICE

Ngram = tuple[int, ...]

_NEXT, _NESTED_AFTER, _NESTED_BEFORE = 0, 1, 2
_FAINT = 2e-3  # A stretch of words this unlikely, given where it ends, is not extended.
_LEAST = 5e-5  # Nor is one this unlikely outright, in a graph of usual size; a larger one spreads itself thinner.
_USUAL_ARCS = 200
# Which occurrence of an n-gram stands for it: one outside any longer phrase, then one that is in the best hypothesis
# or has times, then the likeliest. These factors on its posterior put them in that order.
_IF_BEST, _IF_TIMED, _IF_NESTED = 1e3, 1e3, 1e-9


class Trie(Struct):
    """N-grams over token ids. Some are *phrases*, which hide the shorter n-grams inside them (longest match)."""

    table: Ints  # A `hash_table` of nodes, by `_key`.
    lengths: Ints  # Tokens in each node; negative for a leaf.
    inner_offsets: Ints  # Phrase `n` has the nodes `inner[inner_offsets[n]:inner_offsets[n + 1]]` inside it.
    inner: Ints


SPOT = record(
    # Its node; the rank of the first hypothesis that has it outside any longer phrase, or -1; its clearest occurrence.
    ints="node rank first_arc last_arc",
    # Its posterior in the list and in the lattice; both again, outside any longer phrase; its gain over the phone loop
    # and its seconds, summed over its words; and two that only the search uses.
    floats="in_list in_lattice whole_in_list whole_in_lattice gain seconds clarity count",
)
# An *open* stretch is an n-gram that ends at a graph node and may go on. Those with the same trie node are merged.
_STRETCH = record(ints="node first_arc", floats="mass peak gain seconds")
_LATEST = record(ints="row stretch")  # Of a trie node. It starts as garbage, so trust only one that points back.


class Spotted(NamedTuple):
    """A `SPOT` for each n-gram heard in each turn; turn `t` has `rows[offsets[t]:offsets[t + 1]]`."""

    offsets: Ints
    rows: Records


def build_trie(tokens: int, ngrams: Iterable[Ngram], phrases: Sequence[Ngram]) -> tuple[Trie, dict[Ngram, int]]:
    """The trie, and the node of each n-gram in it."""
    nodes: dict[Ngram, int] = {(token,): token for token in range(tokens)}
    links: dict[int, int] = {}
    for ngram in (*ngrams, *phrases):
        for stop in range(2, len(ngram) + 1):
            if ngram[:stop] not in nodes:
                links[_key(nodes[ngram[: stop - 1]], ngram[stop - 1], _NEXT)] = nodes[ngram[:stop]] = len(nodes)
    inside: list[list[int]] = [[] for _ in nodes]
    for phrase in dict.fromkeys(phrases):
        for start in range(len(phrase)):
            for stop in range(start + 1, len(phrase) + (start > 0)):
                if not (node := nodes.get(phrase[start:stop])):
                    break
                inside[nodes[phrase]].append(node)
                if start:
                    links[_key(node, phrase[start - 1], _NESTED_AFTER)] = 1
                if stop < len(phrase):
                    links[_key(node, phrase[stop], _NESTED_BEFORE)] = 1
    lengths = np.array([-len(ngram) for ngram in nodes])
    lengths[[nodes[ngram[:-1]] for ngram in nodes if len(ngram) > 1]] *= -1
    flat = np.array([node for each in inside for node in each], np.int64)
    return Trie(hash_table(links), lengths, offsets_of(list(map(len, inside))), flat), nodes


def pruned(trie: Trie, needed: Bools) -> Trie:
    """The same trie, with the same numbers, but leading only to the needed nodes: it is quicker to search."""
    key, child = trie.table[trie.table[:, 0] != 0].T
    parent, leads = key >> 30, key & 3 == _NEXT
    needed = needed.copy()
    for _ in range(np.abs(trie.lengths).max()):
        needed[parent[leads & needed[child]]] = True
    kept = ~leads | needed[child]
    lengths = -np.abs(trie.lengths)
    lengths[parent[leads & kept]] *= -1
    links = dict(sorted(zip(key[kept].tolist(), child[kept].tolist(), strict=True)))
    return Trie(hash_table(links), lengths, trie.inner_offsets, trie.inner)


def ngrams_of(trie: Trie, nodes: Iterable[int]) -> Iterator[Ngram]:
    """The tokens of each of some nodes."""
    key, child = trie.table[(trie.table[:, 0] != 0) & (trie.table[:, 0] & 3 == _NEXT)].T
    steps = dict(zip(child.tolist(), key.tolist(), strict=True))
    for node in nodes:
        tail: Ngram = ()
        while node in steps:
            node, tail = steps[node] >> 30, ((steps[node] >> 2) & ((1 << 28) - 1), *tail)
        yield node, *tail


@inner
def _key(node: int, token: int, kind: int) -> int:
    return (node << 30) + (token << 2) + kind


def spot(trie: Trie, evidence: Evidence) -> Spotted:
    """Find every n-gram of the trie, with its posterior."""
    tables = (
        trie.table,
        trie.lengths,
        trie.inner_offsets,
        trie.inner,
        evidence.vocabulary.offsets,
        evidence.vocabulary.tokens,
    )
    offsets, room = np.zeros(len(evidence.offsets), np.int64), 2 * len(evidence.arcs) + 256
    while True:
        scratch = empty_rows(len(trie.lengths), _LATEST), empty_rows(room, _STRETCH), np.empty((2, room), np.int64)
        if _walk(*tables, evidence.graphs, evidence.arcs, *scratch, offsets, rows := empty_rows(room, SPOT)):
            return Spotted(offsets, rows[: offsets.item(-1)])
        room *= 4


@kernel
def _walk(
    table: Ints,
    lengths: Ints,
    inside_offsets: Ints,
    inside: Ints,
    token_offsets: Ints,
    tokens: Ints,
    graphs: Records,
    arcs: Records,
    latest: Records,
    stretches: Records,
    scratch: Ints,
    offsets: Ints,
    spots: Records,
) -> bool:
    """The forward pass of each graph crossed with the trie. Returns whether there was room for all that it found."""
    stretches_from = scratch[0]  # The first of those that end at each graph node.
    touched = scratch[1]  # The rows that the present graph has.
    rows, room = 0, len(spots)
    for graph in graphs:
        opens, touches, reached, begin = 0, 0, 0, offsets[graph.turn]
        stretches_from[0] = 0
        least = _LEAST * min(1.0, _USUAL_ARCS / (graph.stop - graph.first))
        for here in range(graph.first, graph.stop):
            arc = arcs[here]
            if arc.target != reached:
                stretches_from[arc.target], reached = opens, arc.target
            low, high = token_offsets[arc.form], token_offsets[arc.form + 1]
            carried = stretches_from[arc.source + 1] - stretches_from[arc.source]
            for way in range(carried + high - low):  # Go on with an open stretch, or begin at a token.
                if way < carried:
                    old = stretches[stretches_from[arc.source] + way]
                    if old.mass * arc.chance < max(least, _FAINT * arc.posterior):
                        continue
                    node, origin, at = old.node, old.first_arc, low
                    mass, peak, gain, seconds = old.mass * arc.chance, old.peak * arc.chance, old.gain, old.seconds
                else:
                    node, origin, at = -1, here, low + way - carried
                    mass, peak, gain, seconds = arc.posterior, arc.posterior, 0.0, 0.0
                if high > low:
                    gain, seconds = gain + arc.gain, seconds + arc.end - arc.start
                for place in range(at, high):
                    node = tokens[place] if node < 0 else look_up(table, _key(node, tokens[place], _NEXT))
                    if node == 0 or mass < least:
                        node = 0
                        break
                    if not (begin <= latest[node].row < rows and spots[latest[node].row].node == node):
                        if rows == room:
                            return False
                        _begin(spots[rows], node)
                        latest[node].row, rows = rows, rows + 1
                    row = spots[latest[node].row]
                    if row.count == 0:
                        touched[touches], touches = latest[node].row, touches + 1
                    row.count += mass
                    clarity = _clarity(graph, peak, seconds)
                    if clarity > row.clarity:
                        clarity *= _IF_NESTED if _is_nested(table, node, arcs, origin, here) else 1.0
                    if clarity > row.clarity:
                        row.first_arc, row.last_arc = origin, here
                        row.gain, row.seconds, row.clarity = gain, seconds, clarity
                if node == 0 or lengths[node] < 0:
                    continue
                new = latest[node].stretch
                if not (stretches_from[arc.target] <= new < opens and stretches[new].node == node):
                    if opens == room:
                        return False
                    new, opens = opens, opens + 1
                    latest[node].stretch, stretches[new].node = new, node
                    stretches[new].mass, stretches[new].peak = 0.0, 0.0
                stretch = stretches[new]
                stretch.mass += mass
                if peak >= stretch.peak:
                    stretch.peak, stretch.gain, stretch.seconds, stretch.first_arc = peak, gain, seconds, origin
        _close(lengths, inside_offsets, inside, graph, touched[:touches], latest, spots[:rows], begin)
        offsets[graph.turn + 1] = rows
    return True


@inner
def _begin(row: Row, node: int) -> None:
    row.node, row.rank = node, -1
    row.in_list = row.in_lattice = row.whole_in_list = row.whole_in_lattice = 0.0
    row.gain = row.seconds = row.clarity = row.count = 0.0


@inner
def _clarity(graph: Row, peak: float, seconds: float) -> float:
    return (_IF_BEST if graph.rank == 0 else peak * graph.weight) * (_IF_TIMED if seconds >= 0 else 1.0)


@inner
def _is_nested(table: Ints, node: int, arcs: Records, first: int, last: int) -> bool:
    """Whether a neighbouring arc would make the n-gram on some arcs part of a longer phrase."""
    before, after = arcs[first].before, arcs[last].after
    if before >= 0 and look_up(table, _key(node, arcs[before].last_token, _NESTED_AFTER)):
        return True
    return bool(after >= 0 and look_up(table, _key(node, arcs[after].first_token, _NESTED_BEFORE)))


@inner
def _close(
    lengths: Ints,
    inside_offsets: Ints,
    inside: Ints,
    graph: Row,
    touched: Ints,
    latest: Records,
    spots: Records,
    begin: int,
) -> None:
    """Add one graph's counts to its turn's posteriors. Longest match: a phrase takes its count from those inside it."""
    to_list, to_lattice = (0.0, graph.weight) if graph.rank == LATTICE else (graph.weight, 0.0)
    longest = 1
    for place in touched:
        row = spots[place]
        row.in_list += to_list * min(row.count, 1.0)
        row.in_lattice += to_lattice * min(row.count, 1.0)
        if inside_offsets[row.node + 1] > inside_offsets[row.node]:
            longest = max(longest, abs(lengths[row.node]))
    for length in range(longest, 1, -1):
        for place in touched:
            row = spots[place]
            if abs(lengths[row.node]) == length and row.count > 0:
                for node in inside[inside_offsets[row.node] : inside_offsets[row.node + 1]]:
                    at = latest[node].row
                    if begin <= at < len(spots) and spots[at].node == node:
                        spots[at].count = max(0.0, spots[at].count - row.count)
    for place in touched:
        row = spots[place]
        row.whole_in_list += to_list * min(row.count, 1.0)
        row.whole_in_lattice += to_lattice * min(row.count, 1.0)
        if row.rank < 0 and row.count > 0:
            row.rank = graph.rank
        row.count = 0.0
