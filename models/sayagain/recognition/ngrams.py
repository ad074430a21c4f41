"""Posteriors of n-grams and phrases, found in one pass over every graph of a turn.

The n-grams form a trie. Node `t` is the token `t` alone, so node 0, the unknown token, also means "no node".
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Floats, Ints, kernel
from sayagain.recognition.evidence import Evidence
from sayagain.recognition.graphs import offsets_of

Ngram = tuple[int, ...]

_NEXT, _NESTED_AFTER, _NESTED_BEFORE = 0, 1, 2
_SPREAD = 0x2545F4914F6CDD1D
_FAINT = 2e-3  # A stretch of words this unlikely, given where it ends, is not extended.
_LEAST = 5e-5  # Nor is one this unlikely outright, in a graph of up to 200 arcs; a larger one spreads itself thinner.


class Trie(Struct):
    """N-grams over token ids. Some are *phrases*, which hide the shorter n-grams inside them (longest match)."""

    table: Ints  # An open hash table of (key, node) rows.
    lengths: Ints  # Tokens in each node; negative for a leaf.
    inner_offsets: Ints  # Phrase `n` has the nodes `inner[inner_offsets[n]:inner_offsets[n + 1]]` inside it.
    inner: Ints


class Spotted(NamedTuple):
    """A row for each n-gram heard in each turn; turn `t` has the rows `offsets[t]:offsets[t + 1]`."""

    offsets: Ints
    node: Ints
    rank: Ints  # Of the first hypothesis that has it outside any longer phrase; -1 for none.
    first_arc: Ints  # Of its clearest occurrence.
    last_arc: Ints
    # Columns: its posterior in the list and in the lattice; both again, outside any longer phrase; its gain over the
    # phone loop and its seconds, summed over its words; and two that only the search uses.
    mass: Floats


def build_trie(tokens: int, ngrams: Iterable[Ngram], phrases: Sequence[Ngram]) -> tuple[Trie, dict[Ngram, int]]:
    """The trie, and the node of each n-gram in it."""
    nodes: dict[Ngram, int] = {(token,): token for token in range(tokens)}
    links: dict[int, int] = {}
    for ngram in (*ngrams, *phrases):
        for stop in range(2, len(ngram) + 1):
            if ngram[:stop] not in nodes:
                links[_key(nodes[ngram[: stop - 1]], ngram[stop - 1], _NEXT)] = nodes[ngram[:stop]] = len(nodes)
    inner: list[list[int]] = [[] for _ in nodes]
    for phrase in dict.fromkeys(phrases):
        for start in range(len(phrase)):
            for stop in range(start + 1, len(phrase) + (start > 0)):
                if not (node := nodes.get(phrase[start:stop])):
                    break
                inner[nodes[phrase]].append(node)
                if start:
                    links[_key(node, phrase[start - 1], _NESTED_AFTER)] = 1
                if stop < len(phrase):
                    links[_key(node, phrase[stop], _NESTED_BEFORE)] = 1
    lengths = np.array([-len(ngram) for ngram in nodes])
    lengths[[nodes[ngram[:-1]] for ngram in nodes if len(ngram) > 1]] *= -1
    flat = np.array([node for each in inner for node in each], np.int64)
    return Trie(_table(links), lengths, offsets_of(np.array(list(map(len, inner)))), flat), nodes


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
    return Trie(_table(links), lengths, trie.inner_offsets, trie.inner)


def _table(links: dict[int, int]) -> Ints:
    rows = [(0, 0)] * (1 << (2 * len(links) + 1).bit_length())
    for key, node in links.items():
        slot = (key * _SPREAD >> 32) & (len(rows) - 1)
        while rows[slot][0]:
            slot = (slot + 1) & (len(rows) - 1)
        rows[slot] = key, node
    return np.array(rows)


def _key(node: int, token: int, kind: int) -> int:
    return (node << 30) + (token << 2) + kind


def spot(trie: Trie, evidence: Evidence) -> Spotted:
    """Find every n-gram of the trie, with its posterior."""
    graphs, arcs, vocabulary = evidence.graphs, evidence.arcs, evidence.vocabulary
    offsets = np.zeros(len(evidence.offsets), np.int64)
    room = 2 * len(arcs.form) + 256
    while True:
        places, numbers = np.empty((4, room), np.int64), np.empty((room, 8))
        work = (np.zeros((len(trie.lengths), 2), np.int64), np.empty((room, 4), np.int64), np.empty((room, 4)))
        rows = _walk(
            (trie.table, trie.lengths, trie.inner_offsets, trie.inner),
            (evidence.offsets, graphs.rank, graphs.weight, graphs.first, graphs.stop),
            (*arcs[:7], arcs.gain, evidence.neighbours.before, evidence.neighbours.after),
            (vocabulary.offsets, vocabulary.tokens),
            work,
            (offsets, places, numbers),
        )
        if rows >= 0:
            return Spotted._make((offsets, *places[:, :rows], numbers[:rows]))
        room *= 4


@kernel
def _find(table: Ints, node: int, token: int, kind: int) -> int:
    key, last = (node << 30) + (token << 2) + kind, len(table) - 1
    slot = (key * _SPREAD >> 32) & last
    while table[slot, 0] != key and table[slot, 0] != 0:
        slot = (slot + 1) & last
    return table[slot, 1]  # type: ignore[no-any-return]


@kernel
def _walk(
    trie: tuple[Ints, Ints, Ints, Ints],
    graphs: tuple[Ints, Ints, Floats, Ints, Ints],
    arcs: tuple[Ints, Ints, Ints, Floats, Floats, Floats, Floats, Floats, Ints, Ints],
    vocabulary: tuple[Ints, Ints],
    work: tuple[Ints, Ints, Floats],
    out: tuple[Ints, Ints, Floats],
) -> int:
    """The forward pass of each graph crossed with the trie. Returns the rows filled, or -1 if it needs more room.

    An *open* stretch is an n-gram that ends at a graph node and may go on. Those with the same trie node are merged.
    """
    table, lengths, inner_offsets, inner = trie
    graph_offsets, rank, weight, first, stop = graphs
    source, target, form, chance, posterior, start, end, gain, before, after = arcs
    token_offsets, tokens = vocabulary
    by_node, places, sums = work
    offsets, found, numbers = out
    row_of, open_at = 0, 1  # Columns of by_node, each one more than the index that it points to.
    node_of, begun, opens_from, touched = 0, 1, 2, 3  # Columns of places; the last two are lists of their own.
    mass, peak, gained, seconds = 0, 1, 2, 3  # Columns of sums.
    clearest, count = 6, 7  # The last columns of numbers.
    rows, room = 0, len(numbers)
    for turn in range(len(offsets) - 1):
        for graph in range(graph_offsets[turn], graph_offsets[turn + 1]):
            opens, touches, longest, reached = 0, 0, 1, 0
            places[0, opens_from] = 0
            least = _LEAST * min(1.0, 200 / (stop[graph] - first[graph]))
            for arc in range(first[graph], stop[graph]):
                left, right = source[arc], target[arc]
                if right != reached:
                    places[right, opens_from], reached = opens, right
                low, high = token_offsets[form[arc]], token_offsets[form[arc] + 1]
                carried = places[left + 1, opens_from] - places[left, opens_from]
                for way in range(carried + high - low):  # Go on with an open stretch, or begin at a token.
                    if way < carried:
                        old = places[left, opens_from] + way
                        if sums[old, mass] * chance[arc] < max(least, _FAINT * posterior[arc]):
                            continue
                        node, origin, at = places[old, node_of], places[old, begun], low
                        share, top = sums[old, mass] * chance[arc], sums[old, peak] * chance[arc]
                        sound, time = sums[old, gained], sums[old, seconds]
                    else:
                        node, origin, at = -1, arc, low + way - carried
                        share, top, sound, time = posterior[arc], posterior[arc], 0.0, 0.0
                    if high > low:
                        sound, time = sound + gain[arc], time + end[arc] - start[arc]
                    for place in range(at, high):
                        node = tokens[place] if node < 0 else _find(table, node, tokens[place], _NEXT)
                        if node == 0 or share < least:
                            node = 0
                            break
                        row = by_node[node, row_of] - 1
                        if row < offsets[turn]:
                            if rows == room:
                                return -1
                            row, rows = rows, rows + 1
                            by_node[node, row_of], found[0, row], found[1, row] = rows, node, -1
                            for column in range(8):
                                numbers[row, column] = 0.0
                        if numbers[row, count] == 0:
                            places[touches, touched], touches = row, touches + 1
                            if inner_offsets[node + 1] > inner_offsets[node]:
                                longest = max(longest, abs(lengths[node]))
                        numbers[row, count] += share
                        clarity = (1e3 if rank[graph] == 0 else top * weight[graph]) * (1e3 if time >= 0 else 1.0)
                        if clarity > numbers[row, clearest]:
                            earlier, later = before[origin], after[arc]
                            if (
                                earlier >= 0
                                and _find(table, node, tokens[token_offsets[form[earlier] + 1] - 1], _NESTED_AFTER)
                            ) or (
                                later >= 0 and _find(table, node, tokens[token_offsets[form[later]]], _NESTED_BEFORE)
                            ):
                                clarity *= 1e-9
                            if clarity > numbers[row, clearest]:
                                found[2, row], found[3, row] = origin, arc
                                numbers[row, 4], numbers[row, 5], numbers[row, clearest] = sound, time, clarity
                    if lengths[node] < 0 or node == 0:
                        continue
                    new = by_node[node, open_at] - 1
                    if not (places[right, opens_from] <= new < opens and places[new, node_of] == node):
                        if opens == room:
                            return -1
                        new, opens = opens, opens + 1
                        by_node[node, open_at], places[new, node_of] = opens, node
                        sums[new, mass], sums[new, peak] = 0.0, 0.0
                    sums[new, mass] += share
                    if top >= sums[new, peak]:
                        sums[new, peak], sums[new, gained], sums[new, seconds] = top, sound, time
                        places[new, begun] = origin
            channel = 1 if rank[graph] < 0 else 0
            for touch in range(touches):
                row = places[touch, touched]
                numbers[row, channel] += weight[graph] * min(numbers[row, count], 1.0)
            for length in range(longest, 1, -1):  # Longest match: a phrase takes its count from those inside it.
                for touch in range(touches):
                    row = places[touch, touched]
                    node = found[0, row]
                    if abs(lengths[node]) == length and numbers[row, count] > 0:
                        for place in range(inner_offsets[node], inner_offsets[node + 1]):
                            other = by_node[inner[place], row_of] - 1
                            if other >= offsets[turn] and numbers[other, count] > 0:
                                numbers[other, count] = max(0.0, numbers[other, count] - numbers[row, count])
            for touch in range(touches):
                row = places[touch, touched]
                numbers[row, 2 + channel] += weight[graph] * min(numbers[row, count], 1.0)
                if found[1, row] < 0 and numbers[row, count] > 0:
                    found[1, row] = rank[graph]
                numbers[row, count] = 0.0
        offsets[turn + 1] = rows
    return rows
