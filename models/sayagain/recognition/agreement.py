"""How far the rest of the evidence agrees with each word of the best hypothesis."""

import math
from typing import NamedTuple

import numpy as np

from sayagain.arrays import Ints, Records, Row, inner, kernel, record, zero_rows
from sayagain.recognition.evidence import CONFUSION, Evidence
from sayagain.recognition.graphs import LATTICE, TINY
from sayagain.recognition.hypotheses import DERIVED

_REACH = 16  # How many places a word may have moved in a rival hypothesis.
_LEAST_WINDOW = 500  # Arcs searched on either side of where a word is expected, so that time stays linear.
_SAME_PLACE = 0.9  # Arcs whose depths differ by less than a word are at the same place.

# A word of a turn's best hypothesis.
WORD = record(
    # Its arc, its form and its place in `Evidence.words`; and whether its times, if any, are only those of a like word
    # in a confusion network that was sent beside the list.
    ints="turn arc form place guessed",
    # In the list: the posterior of the hypotheses that have the word there; the same with all counting equally; that of
    # those that also have the same word to its left, or to its right; and that of the strongest one that lacks it.
    # In the lattice: its posterior; and at its middle, that of the strongest other word, that of none, and the arcs.
    floats="listed votes left right dissent lattice rival gap crowd",
)
# How unsure a turn's evidence is as a whole: the posterior of the hypotheses that equal the best one, and then the
# entropy and the expected number of words of its list and of its lattice.
SPREAD = record(floats="best entropy listed_words lattice_entropy lattice_words")


class Agreement(NamedTuple):
    """Turn `t` has the `words` from `offsets[t]` to `offsets[t + 1]`, and one row of `spread`."""

    offsets: Ints
    words: Records
    spread: Records


def agreement(evidence: Evidence) -> Agreement:
    """Measure the agreement. Words with no times or acoustic score of their own take those of their lattice arc."""
    graphs, arcs, most = evidence.graphs, evidence.arcs, len(evidence.words)
    offsets, words = np.zeros(len(evidence.offsets), np.int64), zero_rows(most, WORD)
    words, spread = (
        words[: _list_words(evidence.heard, graphs, arcs, offsets, words)],
        zero_rows(len(evidence.heard), SPREAD),
    )
    _in_lists(evidence.heard, graphs, arcs, np.zeros((most + 1, 2 * _REACH + 3), np.int64), offsets, words, spread)
    if evidence.lattice_words:
        _in_lattices(graphs, arcs, np.zeros(most, np.int64), offsets, words, spread)
    return Agreement(offsets, words, spread)


@kernel
def _list_words(heard: Records, graphs: Records, arcs: Records, offsets: Ints, words: Records) -> int:
    filled = place = 0
    for graph in graphs:
        if graph.rank == 0:
            is_beside = (heard[graph.turn].lattice == CONFUSION) & (heard[graph.turn].listing != DERIVED)
            for arc in range(graph.first, graph.stop):
                if arcs[arc].form:
                    word, arcs[arc].word, filled = words[filled], filled, filled + 1
                    word.turn, word.arc, word.form, word.place = graph.turn, arc, arcs[arc].form, place
                    word.guessed = is_beside & math.isnan(arcs[arc].start)
                place += 1
            offsets[graph.turn + 1] = filled
    return filled


@kernel
def _in_lists(
    heard: Records, graphs: Records, arcs: Records, table: Ints, offsets: Ints, best: Records, spreads: Records
) -> None:
    """Align each hypothesis with the best one by their longest common subsequence.

    `table[i, j - i + _REACH + 1]` is its length for the first `i` best words and the hypothesis's first `j` arcs.
    """
    for graph in graphs:
        if graph.rank == LATTICE:
            continue
        words, own = best[offsets[graph.turn] : offsets[graph.turn + 1]], arcs[graph.first : graph.stop]
        for i in range(1, min(len(words), len(own) + _REACH) + 1):
            form = words[i - 1].form
            table[i, max(_REACH + 1 - i, 0)] = 0
            for j in range(max(1, i - _REACH), min(len(own), i + _REACH) + 1):
                at = j - i + _REACH + 1
                same = form == own[j - 1].form
                table[i, at] = table[i - 1, at] + 1 if same else max(table[i - 1, at + 1], table[i, at - 1])
        j, matched = min(len(own), len(words) + _REACH), 0
        for i in range(len(words), 0, -1):
            word, is_found = words[i - 1], False
            arc = arcs[word.arc]
            while j > 0 and i - j <= _REACH and not is_found:
                at, is_found = j - i + _REACH + 1, arc.form == own[j - 1].form
                if not is_found and table[i - 1, at + 1] >= table[i, at - 1] and j - i < _REACH:
                    break
                j -= 1
            if is_found:
                matched += 1
                word.listed += graph.weight
                word.votes += 1 / heard[graph.turn].hypotheses
                word.left += graph.weight * (_form(arcs, arc.before) == _form(arcs, own[j].before))
                word.right += graph.weight * (_form(arcs, arc.after) == _form(arcs, own[j].after))
            else:
                word.dissent = max(word.dissent, graph.weight)
        spread, length = spreads[graph.turn], 0
        for arc in own:
            length += arc.form > 0
        spread.best += graph.weight * (matched == length == len(words))
        spread.entropy -= graph.weight * math.log(graph.weight)
        spread.listed_words += graph.weight * length


@inner
def _form(arcs: Records, arc: int) -> int:
    """The arc -1 has no word."""
    return arcs[arc].form if arc >= 0 else 0


@kernel
def _in_lattices(graphs: Records, arcs: Records, twins: Ints, offsets: Ints, words: Records, spreads: Records) -> None:
    """Find the lattice arc that best stands for each word, its *anchor*, and measure what competes with it there.

    A word's first anchor is its *twin*, which is never arc 0.
    """
    for graph in graphs:
        if graph.rank != LATTICE:
            continue
        spread, begin, stop = spreads[graph.turn], offsets[graph.turn], offsets[graph.turn + 1]
        for arc in arcs[graph.first : graph.stop]:
            spread.lattice_words += graph.weight * arc.posterior * (arc.form > 0)
            spread.lattice_entropy -= graph.weight * arc.posterior * math.log(max(arc.chance, TINY))
        drift, centre, stride = 0.0, graph.first, (graph.stop - graph.first) // max(1, stop - begin)
        window = max(_LEAST_WINDOW, _REACH * stride)
        for row in range(begin, stop):
            own, anchor, closest = arcs[words[row].arc], -1, 0.0
            centre += stride
            low, high = max(graph.first, centre - window), min(graph.stop, centre + window)
            for place in range(low, high):
                arc = arcs[place]
                if arc.form == own.form and not (arc.start >= own.end) | (arc.end <= own.start):
                    near = arc.posterior / (1 + (arc.depth - own.depth - drift) * (arc.depth - own.depth - drift))
                    if near > closest:
                        anchor, closest = place, near
            if anchor >= 0:
                centre, twins[row] = anchor, twins[row] or anchor
                drift += arcs[anchor].posterior * (arcs[anchor].depth - own.depth - drift)
                _compete(arcs[anchor], arcs[low:high], graph.weight, words[row])
    for row in range(len(words)):
        if twins[row]:
            own, twin = arcs[words[row].arc], arcs[twins[row]]
            own.start, own.end = _either(own.start, twin.start), _either(own.end, twin.end)
            own.acoustic, own.gain = _either(own.acoustic, twin.acoustic), _either(own.gain, twin.gain)


@inner
def _compete(anchor: Row, nearby: Records, weight: float, word: Row) -> None:
    middle, strongest = (anchor.start + anchor.end) / 2, 0.0
    for arc in nearby:
        there = (arc.source == anchor.source) | (arc.start <= middle) & (middle < arc.end)
        if arc.form == anchor.form:
            overlaps = (arc.start < anchor.end) & (arc.end > anchor.start)
            if there | overlaps | (abs(arc.depth - anchor.depth) < _SAME_PLACE):
                word.lattice = min(word.lattice + weight * arc.posterior, 1.0)
        elif there and arc.form:
            strongest = max(strongest, arc.posterior)
        elif there:
            word.gap = min(word.gap + weight * arc.posterior, 1.0)
        word.crowd += weight * there
    word.rival = min(word.rival + weight * strongest, 1.0)


@inner
def _either(value: float, otherwise: float) -> float:
    return value if value == value else otherwise
