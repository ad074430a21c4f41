"""Beam search for the values that best explain several attempts at once, and the score of any given value.

Each prefix carries its forward probabilities over the nodes of every attempt's lattice. So a value's likelihood sums
over all the ways in which it could have been heard, and the attempts' likelihoods multiply. All the prefixes of one
length lie side by side, in *lanes*, so that an arc is read once for them all.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from sayagain.arrays import Floats, Ints, Records, inner, kernel
from sayagain.spelling.channel import END, SIZE, UNITS, Channel
from sayagain.spelling.lattice import START, STOP, Lattice
from sayagain.spelling.readings import ARC
from sayagain.values.patterns import LONGEST

Symbols = npt.NDArray[np.uint8]  # A value a row, filled out with `END`.

_BEAM = 1e-5  # A prefix or a node that is so much less likely than the best is dropped.
_HOPELESS = 1e-4  # The search ends once its best prefix is so much less likely than its best value.


class Prior(NamedTuple):
    """The values to search among: those of a weighted automaton, or else the sorted rows of `values`."""

    moves: Ints  # By state and symbol.
    chances: Floats  # The same, with the chance of ending under `END`.
    values: Symbols = np.zeros((0, 1), np.uint8)
    below: Floats = np.zeros(1)  # The total weight of the rows before each, and then of all.


class Heard(NamedTuple):
    """Attempt `a` has the arcs from `arc_offsets[a]`, whose nodes are counted from `node_offsets[a]`."""

    arcs: Records
    arc_offsets: Ints
    node_offsets: Ints
    emit: Floats
    skip: Floats


class Scored(NamedTuple):
    values: Symbols
    prior: Floats
    ratios: Floats  # The likelihood ratio of each value, by attempt.
    rows: Ints  # For a search among sorted values, where each stands.


def together(lattices: Sequence[Lattice], channel: Channel) -> Heard:
    arcs = np.frombuffer(b"".join([each.arcs for each in lattices]), ARC)
    arc_offsets = np.array([0, *accumulate([len(each.arcs) // ARC.itemsize for each in lattices])])
    node_offsets = np.array([0, *accumulate([each.nodes for each in lattices])])
    return Heard(arcs, arc_offsets, node_offsets, channel.emit, channel.skip)


def as_rows(values: Sequence[bytes]) -> Symbols:
    return np.array(values, f"S{LONGEST + 1}").view(np.uint8).reshape(len(values), LONGEST + 1)


def as_bytes(values: Symbols) -> list[bytes]:
    return list(values.view(f"S{values.shape[1]}").ravel().tolist())


class _Lanes(NamedTuple):
    """Room for the forward pass."""

    before: Floats  # By node and lane.
    after: Floats
    symbols: Ints  # The one that each lane takes next.
    emitted: Floats  # By unit and lane,
    stamps: Ints  # and for each unit, the step for which that holds.


class _Ranking(NamedTuple):
    """The best scores so far, in order, and the row of each."""

    scores: Floats
    rows: Ints


class _Beam(NamedTuple):
    """Room for the search. What is kept of a prefix is kept by the parity of its length, and then by lane."""

    prefixes: Symbols
    priors: Floats
    ranges: Ints
    chances: Floats  # By lane and next symbol,
    edges: Ints  # with where that symbol leads.
    outlook: Floats  # By node and symbol, the weight of the arcs that take the symbol from there.
    scores: Floats  # Two rows, by symbol.
    steps: Ints
    going: _Ranking
    ended: _Ranking


def _lanes(heard: Heard, count: int) -> _Lanes:
    before, after = np.zeros((2, heard.node_offsets[-1], count))
    return _Lanes(before, after, np.zeros(count, np.int64), np.empty((UNITS, count)), np.zeros(UNITS, np.int64))


def search(heard: Heard, prior: Prior, width: int, most: int) -> Scored:
    """Up to `most` values, best first."""
    attempts = len(heard.arc_offsets) - 1
    found = Scored(
        np.zeros((most, LONGEST + 1), np.uint8), np.zeros(most), np.zeros((most, attempts)), np.zeros(most, np.int64)
    )
    beam = _Beam(
        np.zeros((2, width, LONGEST + 1), np.uint8),
        np.ones((2, width)),
        np.zeros((2, width, 2), np.int64),
        np.empty((width, SIZE)),
        np.zeros((width, SIZE + 1), np.int64),
        np.zeros((heard.node_offsets[-1], SIZE)),
        np.empty((2, SIZE)),
        np.zeros(width, np.int64),
        _Ranking(np.zeros(width), np.zeros(width, np.int64)),
        _Ranking(np.zeros(most), np.zeros(most, np.int64)),
    )
    order = beam.ended.rows[: _search(heard, prior, _lanes(heard, width), beam, found)]
    return Scored(found.values[order], found.prior[order], found.ratios[order], found.rows[order])


def likelihoods(heard: Heard, values: Symbols) -> Floats:
    """The likelihood ratio of each value, by attempt."""
    ratios = np.zeros((len(values), len(heard.arc_offsets) - 1))
    _follow(heard, values, _lanes(heard, len(values)), ratios)
    return ratios


def chances_of(prior: Prior, values: Symbols) -> Floats:
    """The prior of each value under an automaton."""
    _walk(prior, values, chances := np.ones(len(values)))
    return chances


@kernel
def _follow(heard: Heard, values: Symbols, lanes: _Lanes, ratios: Floats) -> None:
    _begin(heard, lanes.after, len(values))
    for depth in range(values.shape[1]):
        going = 0
        for lane in range(len(values)):
            lanes.symbols[lane] = values[lane, depth]
            going += values[lane, depth] != END
            if values[lane, depth] == END and (depth == 0 or values[lane, depth - 1] != END):
                for attempt in range(ratios.shape[1]):
                    ratios[lane, attempt] = lanes.after[heard.node_offsets[attempt] + STOP, lane]
        if not going:
            return
        for node in range(len(lanes.after)):
            for lane in range(len(values)):
                lanes.before[node, lane] = lanes.after[node, lane]
        _step(heard, lanes, len(values), depth + 1)


@kernel
def _walk(prior: Prior, values: Symbols, chances: Floats) -> None:
    for row in range(len(values)):
        state = 0
        for symbol in values[row]:
            chances[row] *= prior.chances[state, symbol]
            if symbol == END:
                break
            state = prior.moves[state, symbol]


@inner
def _begin(heard: Heard, forward: Floats, lanes: int) -> None:
    for attempt in range(len(heard.arc_offsets) - 1):
        first = heard.node_offsets[attempt]
        for lane in range(lanes):
            forward[first + START, lane] = 1.0
        for at in range(heard.arc_offsets[attempt], heard.arc_offsets[attempt + 1]):
            arc = heard.arcs[at]
            for lane in range(lanes if heard.skip[arc.unit] else 0):
                forward[first + arc.target, lane] += (
                    forward[first + arc.source, lane] * arc.weight * heard.skip[arc.unit]
                )


@kernel
def _step(heard: Heard, lanes: _Lanes, count: int, stamp: int) -> None:
    """The forward probabilities after one more symbol, and after any units that stand for nothing."""
    before, after, emitted = lanes.before, lanes.after, lanes.emitted
    for node in range(len(after)):
        for lane in range(count):
            after[node, lane] = 0.0
    for attempt in range(len(heard.arc_offsets) - 1):
        first = heard.node_offsets[attempt]
        for at in range(heard.arc_offsets[attempt], heard.arc_offsets[attempt + 1]):
            arc = heard.arcs[at]
            if lanes.stamps[arc.unit] != stamp:
                lanes.stamps[arc.unit] = stamp
                for lane in range(count):
                    emitted[arc.unit, lane] = heard.emit[arc.unit, lanes.symbols[lane]]
            taking, unit, target = before[first + arc.source], emitted[arc.unit], after[first + arc.target]
            weight, skip = arc.weight, heard.skip[arc.unit]
            if skip:
                skipping = after[first + arc.source]
                for lane in range(count):
                    target[lane] += weight * (taking[lane] * unit[lane] + skipping[lane] * skip)
            else:
                for lane in range(count):
                    target[lane] += weight * (taking[lane] * unit[lane])


@inner
def _choices(prior: Prior, low: int, high: int, depth: int, chances: Floats, edges: Ints) -> None:
    """The chance of each next symbol after a prefix: the automaton's state `low`, or else the rows `low:high`."""
    if len(prior.values) == 0:
        for symbol in range(SIZE):
            chances[symbol], edges[symbol] = prior.chances[low, symbol], prior.moves[low, symbol]
        return
    total = prior.below[high] - prior.below[low]
    for symbol in range(SIZE):
        edges[symbol] = first = low
        last = high if low < high and prior.values[low, depth] == symbol else low
        while low < last:
            middle = (low + last) // 2
            low, last = (middle + 1, last) if prior.values[middle, depth] <= symbol else (low, middle)
        chances[symbol] = (prior.below[low] - prior.below[first]) / total
    edges[SIZE] = high


@inner
def _look_out(heard: Heard, outlook: Floats) -> None:
    for attempt in range(len(heard.arc_offsets) - 1):
        for at in range(heard.arc_offsets[attempt], heard.arc_offsets[attempt + 1]):
            arc = heard.arcs[at]
            row, emit, weight = outlook[heard.node_offsets[attempt] + arc.source], heard.emit[arc.unit], arc.weight
            for symbol in range(SIZE):
                row[symbol] += weight * emit[symbol]


@inner
def _foresee(offsets: Ints, outlook: Floats, forward: Floats, lane: int, sums: Floats, scores: Floats) -> None:
    """Multiply the score of each next symbol by how well each attempt bears it out."""
    for attempt in range(len(offsets) - 1):
        most = 0.0
        for node in range(offsets[attempt], offsets[attempt + 1]):
            most = max(most, forward[node, lane])
        for symbol in range(SIZE):
            sums[symbol] = 0.0
        for node in range(offsets[attempt], offsets[attempt + 1]):
            weight, row = forward[node, lane], outlook[node]
            if weight > most * _BEAM:
                for symbol in range(SIZE):
                    sums[symbol] += weight * row[symbol]
        for symbol in range(SIZE):
            scores[symbol] *= sums[symbol]


@inner
def _insert(ranking: _Ranking, count: int, score: float) -> int:
    """Rank a score among the `count` best so far, and return the row that it takes over from the worst."""
    scores, rows = ranking
    at = min(count, len(scores) - 1)
    row = rows[at] if count == len(scores) else count
    while at > 0 and scores[at - 1] < score:
        scores[at], rows[at] = scores[at - 1], rows[at - 1]
        at -= 1
    scores[at], rows[at] = score, row
    return int(row)


@kernel
def _search(heard: Heard, prior: Prior, lanes: _Lanes, beam: _Beam, found: Scored) -> int:
    """Fill `found`, and return how many rows it has."""
    prefixes, priors, ranges, chances, edges, outlook, _, steps, going, ended = beam
    offsets, forward, scores, width, values, live = heard.node_offsets, lanes.after, beam.scores[0], len(steps), 0, 1
    _look_out(heard, outlook)
    _begin(heard, forward, live)
    ranges[0, 0, 1] = len(prior.values)
    for depth in range(LONGEST + 1):
        now, then, count, least = depth % 2, 1 - depth % 2, 0, ended.scores[0] * _HOPELESS
        for lane in range(live):
            _choices(prior, ranges[now, lane, 0], ranges[now, lane, 1], depth, chances[lane], edges[lane])
            score = chance = priors[now, lane] * chances[lane, END]
            for attempt in range(len(offsets) - 1):
                score *= forward[offsets[attempt] + STOP, lane]
            if score > ended.scores[-1]:
                row, values = _insert(ended, values, score), min(values + 1, len(found.prior))
                found.prior[row], found.rows[row] = chance, ranges[now, lane, 0]
                for at in range(LONGEST):
                    found.values[row, at] = prefixes[now, lane, at]
                for attempt in range(len(offsets) - 1):
                    found.ratios[row, attempt] = forward[offsets[attempt] + STOP, lane]
            for symbol in range(SIZE):
                scores[symbol] = priors[now, lane] * chances[lane, symbol]
            _foresee(offsets, outlook, forward, lane, beam.scores[1], scores)
            for symbol in range(1, SIZE):
                if scores[symbol] > least:
                    steps[_insert(going, count, scores[symbol])] = lane * SIZE + symbol
                    count = min(count + 1, width)
                    least = max(least, going.scores[0] * _BEAM, going.scores[-1] if count == width else 0.0)
        live = 0
        while live < count and going.scores[live] > going.scores[0] * _BEAM:
            lane, symbol = divmod(steps[going.rows[live]], SIZE)
            for node in range(len(forward)):
                lanes.before[node, live] = forward[node, lane]
            for at in range(depth):
                prefixes[then, live, at] = prefixes[now, lane, at]
            prefixes[then, live, depth] = lanes.symbols[live] = symbol
            priors[then, live] = priors[now, lane] * chances[lane, symbol]
            ranges[then, live, 0], ranges[then, live, 1] = edges[lane, symbol], edges[lane, symbol + 1]
            live += 1
        if live == 0:
            break
        _step(heard, lanes, live, depth + 1)
    return values
