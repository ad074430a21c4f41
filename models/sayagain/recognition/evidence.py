"""Gathers all that a batch of turns holds into one set of arrays."""

import math
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

import numpy as np
from msgspec import Struct

from sayagain.arrays import Ints, Records, empty_rows, kernel, packed_rows, record, unpacked_rows
from sayagain.errors import InputError
from sayagain.recognition.acoustic import add_gains
from sayagain.recognition.graphs import GRAPH, TINY, link
from sayagain.recognition.hypotheses import DERIVED, LISTINGS, weigh_lists
from sayagain.recognition.lattices import Lattices, weigh_lattices
from sayagain.recognition.paths import best_paths
from sayagain.recognition.vocabulary import Vocabulary
from sayagain.turn import Hypothesis, Turn

K_BEST = 10
LATTICES = ("none", "confusion", "graph")
NO_LATTICE, CONFUSION, WORD_GRAPH = range(len(LATTICES))
KINDS = tuple(f"{listing}+{lattice}" for listing in LISTINGS for lattice in LATTICES)

# What was heard in a turn.
HEARD = record(
    # The size of its list; whether that list is its lattice's best paths; and indices into LISTINGS, LATTICES and
    # KINDS. Confidences are calibrated for each kind.
    ints="hypotheses is_derived listing lattice kind",
    floats="scale confidence",  # For its list's scores; and the recogniser's own, in its best hypothesis.
)

Weighted = list[tuple[str, float]]


def with_poorer(kinds: Iterable[int]) -> frozenset[int]:
    """Some kinds of evidence, with those left when a turn loses its lattice, its scores or its other hypotheses."""
    pairs = [divmod(kind, len(LATTICES)) for kind in kinds]
    return frozenset(
        less * len(LATTICES) + kept
        for listing, lattice in pairs
        for less in range(listing + 1)
        for kept in (0, lattice)
    )


class Scales(Struct, frozen=True):
    """What one recogniser's log scores are multiplied by to give posteriors: Lane's alpha, and its like for graphs."""

    nbest: float = 1.0
    graph: float = 1.0


class Evidence(Struct):
    """A batch of turns as graphs. Every turn has at least one hypothesis, if only an empty one.

    Turn `t` has the graphs `offsets[t]:offsets[t + 1]`: its hypotheses, best first, and then its lattices.
    """

    turns: Sequence[Turn]
    vocabulary: Vocabulary
    heard: Records
    graphs: Records
    arcs: Records
    offsets: Ints
    texts: list[str]  # Of every hypothesis, a word an arc.
    first_text: list[int]  # The place there of each turn's best.
    lattice_words: list[str]  # Of the lattices' arcs, which come last.
    words: list[str]  # Those of each turn's best hypothesis in turn, as the recogniser spelled them.
    lists: list[Sequence[Hypothesis]]  # A turn with no list of its own has its lattice's k best.
    refused: dict[int, InputError]  # These turns stand in the arrays as silence.

    def hypotheses(self) -> list[Weighted]:
        """Each turn's distinct non-empty texts with their posteriors, in the recogniser's order."""
        weights, merged = self.graphs["weight"].tolist(), []
        for hypotheses, at in zip(self.lists, self.offsets.tolist(), strict=False):
            posteriors: dict[str, float] = {}
            for hypothesis in hypotheses:
                if (text := hypothesis.text) in posteriors:
                    posteriors[text] += weights[at]
                elif text and not text.isspace():
                    posteriors[text] = weights[at]
                at += 1
            merged.append(list(posteriors.items()))
        return merged

    def paths(self, turn: int) -> Weighted:
        """The best paths of a lattice that came beside the turn's list."""
        found: Weighted = []
        if self.heard[turn]["lattice"] != NO_LATTICE and self.heard[turn]["listing"] != DERIVED:
            spelled, lattices = self.vocabulary.spelled, self.offsets[turn] + len(self.lists[turn])
            for _, _, first, stop, weight in self.graphs[lattices : self.offsets[turn + 1]].tolist():
                for path, posterior in best_paths(self.arcs, first, stop, K_BEST):
                    text = " ".join([token for form in self.arcs["form"][path].tolist() for token in spelled[form]])
                    found += [(text, posterior * weight)] * bool(text)
        return found


_NBEST = attrgetter("nbest")
_NATURAL = Scales()
_SILENCE = (Hypothesis(""),)


def gather(turns: Sequence[Turn], vocabulary: Vocabulary, scales: Mapping[str, Scales]) -> Evidence:
    """Weigh the evidence of one or more turns. A recogniser with no `scales` has its natural logs taken as they are."""
    own = [scales.get(turn.recogniser or "", _NATURAL) for turn in turns]
    lattices = weigh_lattices(turns, [each.graph for each in own], vocabulary)
    derived = {} if all(map(_NBEST, turns)) else _derived_lists(turns, lattices)
    lists: list[Sequence[Hypothesis]] = []
    rows, first_text, count = [], [], 0
    for index, turn in enumerate(turns):
        hypotheses = turn.nbest if turn.nbest and turn.text is None else _written(turn) or derived.get(index)
        hypotheses = hypotheses if hypotheses and index not in lattices.refused else _SILENCE
        lattice, scale = WORD_GRAPH if turn.graph else CONFUSION, 1.0 if index in derived else own[index].nbest
        rows.append((len(hypotheses), index in derived, 0, lattice, 0, scale, 0.0))
        lists.append(hypotheses)
        first_text.append(count)
        count += len(hypotheses)
    heard = packed_rows(rows, HEARD)
    listed, arcs, texts = weigh_lists(lists, heard, vocabulary, len(lattices.arcs))
    graphs, offsets = empty_rows(len(listed) + len(lattices.graphs), GRAPH), np.zeros(len(turns) + 1, np.int64)
    _interleave(listed, lattices.graphs, lattices.arcs, heard, graphs, arcs, offsets)
    link(graphs, arcs, vocabulary)
    for index, turn in enumerate(turns):
        if turn.phone_loop:
            add_gains(turn.phone_loop, graphs[offsets[index] : offsets[index + 1]], arcs)
    words = " ".join(map(texts.__getitem__, first_text)).split()
    return Evidence(
        turns,
        vocabulary,
        heard,
        graphs,
        arcs,
        offsets,
        texts,
        first_text,
        lattices.words,
        words,
        lists,
        lattices.refused,
    )


def _derived_lists(turns: Sequence[Turn], lattices: Lattices) -> dict[int, list[Hypothesis]]:
    """For each turn that has only lattices, the best paths of the first."""
    derived: dict[int, list[Hypothesis]] = {}
    for index, _, first, stop, _ in unpacked_rows(lattices.graphs):
        if not turns[index].nbest and turns[index].text is None and index not in derived:
            derived[index] = [
                Hypothesis(" ".join([lattices.words[arc] for arc in path]), math.log(max(posterior, TINY)))
                for path, posterior in best_paths(lattices.arcs, first, stop, K_BEST)
            ]
    return derived


@kernel
def _interleave(
    listed: Records,
    lattices: Records,
    lattice_arcs: Records,
    heard: Records,
    graphs: Records,
    arcs: Records,
    offsets: Ints,
) -> None:
    """Put all the graphs in order of turn, with the lattices' arcs after the lists', and settle each turn's kind."""
    shift, filled, lattice = listed[len(listed) - 1].stop, 0, 0
    for turn in range(len(heard)):
        own, has_choices = heard[turn], False
        for _ in range(own.hypotheses):
            graphs[filled], filled = listed[filled - lattice], filled + 1
        while lattice < len(lattices) and lattices[lattice].turn == turn:
            graphs[filled] = lattices[lattice]
            graph, filled, lattice = graphs[filled], filled + 1, lattice + 1
            for arc in range(graph.first, graph.stop):
                arcs[shift + arc] = lattice_arcs[arc]
                has_choices |= lattice_arcs[arc].chance < 1
            graph.first, graph.stop = graph.first + shift, graph.stop + shift
        if not has_choices:  # One path is no evidence of being right: it counts as an unscored hypothesis.
            own.lattice = NO_LATTICE
        elif own.is_derived:
            own.listing = DERIVED
        own.kind, offsets[turn + 1] = own.listing * len(LATTICES) + own.lattice, filled


def _written(turn: Turn) -> Sequence[Hypothesis]:
    """The turn's list, with its `text` last if the list lacks it."""
    if turn.text is None:
        return ()
    if not turn.nbest:
        return [Hypothesis(turn.text)]
    if any(hypothesis.text == turn.text for hypothesis in turn.nbest):
        return turn.nbest
    return [*turn.nbest, Hypothesis(turn.text, turn.nbest[-1].score)]
