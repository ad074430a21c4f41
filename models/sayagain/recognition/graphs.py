"""One shape for all evidence: a turn is a weighted set of graphs, and a hypothesis is a graph with one path.

Each graph is a Markov chain. `chance` is the probability of taking an arc from its source node, so the probability
of a stretch of words is the `posterior` of its first arc times the `chance` of each later one.
"""

import math

import numpy as np

from sayagain.arrays import Ints, Records, empty_rows, kernel, record
from sayagain.recognition.vocabulary import Vocabulary

LATTICE = -1  # The rank of a word graph or a confusion network; hypotheses count from 0.
TINY = 1e-300  # Stands for a probability of 0 under a logarithm or a fraction bar.

# Each graph's arcs are sorted by target, and its nodes are numbered from 0 in topological order.
ARC = record(
    # Its nodes; its word, and that word's outer tokens; the likeliest word arcs on either side; and its row among the
    # words of the best hypotheses. The last three are -1 for none.
    ints="source target form first_token last_token before after word",
    # `depth` is the expected number of words before it. `acoustic` is a natural-log likelihood, and `gain` is the same
    # less that of the phone loop. `confidence` is the recogniser's own. NaN is unknown.
    floats="chance posterior depth start end acoustic gain confidence",
)
# A graph has the arcs `first:stop`. Weights sum to 1 over a turn's hypotheses, and again over its lattices.
GRAPH = record(ints="turn rank first stop", floats="weight")
# For each node: the likeliest word arc on one side and its score; its posterior and its expected words.
_NODE = record(ints="nearest", floats="best mass words")


def unknown_arcs(count: int) -> Records:
    """Arcs whose every measure is NaN, and whose whole numbers are yet to be set."""
    cells = np.empty(count * len(ARC.names or ()))
    cells.fill(math.nan)
    return np.frombuffer(cells, ARC)


def link(graphs: Records, arcs: Records, vocabulary: Vocabulary) -> None:
    """Fill in each arc's tokens, neighbours and depth."""
    _link(graphs, arcs, vocabulary.offsets, vocabulary.tokens, empty_rows(len(arcs) + 1, _NODE))


@kernel
def _link(graphs: Records, arcs: Records, token_offsets: Ints, tokens: Ints, nodes: Records) -> None:
    for graph in graphs:
        size = arcs[graph.stop - 1].target + 1 if graph.stop > graph.first else 0
        for node in nodes[:size]:
            node.nearest, node.best, node.mass, node.words = -1, -1.0, TINY, 0.0
        for place in range(graph.first, graph.stop):
            arc = arcs[place]
            arc.first_token, arc.last_token = tokens[token_offsets[arc.form]], tokens[token_offsets[arc.form + 1] - 1]
            left, right = nodes[arc.source], nodes[arc.target]
            arc.word, arc.before, arc.depth = -1, left.nearest, left.words / left.mass
            right.mass += arc.posterior
            right.words += arc.posterior * (arc.depth + (arc.form > 0))
            if arc.posterior > right.best:
                right.best, right.nearest = arc.posterior, place if arc.form else arc.before
        for node in nodes[:size]:
            node.nearest, node.best = -1, -1.0
        for place in range(graph.stop - 1, graph.first - 1, -1):
            arc = arcs[place]
            arc.after, left = nodes[arc.target].nearest, nodes[arc.source]
            if arc.chance > left.best:
                left.best, left.nearest = arc.chance, place if arc.form else arc.after
