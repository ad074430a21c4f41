"""From a pocketsphinx lattice to a small word graph and the N-best list that agrees with it."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any, NamedTuple

ACOUSTIC_SCALE = 1 / 9.5  # The decoder's own weights and penalties.
WORD_PENALTY = math.log(0.65)
FILLER_PENALTIES = {"<sil>": math.log(0.005), "[NOISE]": math.log(1e-8), "[SPEECH]": math.log(1e-8)}
LOG_BASE = math.log(1.0001)
NO_SCORE = -40_000  # Below this, a link's score is a placeholder.
FRAMES_A_SECOND = 100
HYPOTHESES = 10
MAX_ARCS = 130
MAX_PATHS = 150

State = tuple[int, str]  # A frame and the last word before it, which is all that a bigram needs.
Bigram = Callable[[str, str], float]  # The natural log of P(second | first).
START: State = (0, "<s>")


class Arc(NamedTuple):
    source: State
    target: State
    word: str
    acoustic: float
    lm: float

    @property
    def score(self) -> float:
        return ACOUSTIC_SCALE * self.acoustic + self.lm


def evidence(lattice: str, bigram: Bigram) -> dict[str, Any]:
    """A turn's `nbest` and `graph`, from the text that `Lattice.write` gives."""
    leaving, final = _expand(*_read_links(lattice), bigram)
    paths = list(islice(_distinct_paths(leaving, final), MAX_PATHS))
    arcs = dict.fromkeys(arc for path in paths[:HYPOTHESES] for arc in path)
    for path in paths[HYPOTHESES:]:
        if len(arcs) + sum(arc not in arcs for arc in path) <= MAX_ARCS:
            arcs.update(dict.fromkeys(path))
    states = sorted({START} | {arc.target for arc in arcs}, key=lambda state: (state == final, state))
    node = {state: number for number, state in enumerate(states)}
    nbest: list[dict[str, Any]] = [
        {"text": " ".join(arc.word for arc in path if arc.word), "score": round(sum(arc.score for arc in path), 2)}
        for path in paths[:HYPOTHESES]
    ]
    nbest[0]["words"] = [
        {"word": arc.word, "start": _seconds(arc.source), "end": _seconds(arc.target), "acoustic": arc.acoustic}
        for arc in paths[0]
        if arc.word
    ]
    graph = {
        "times": [_seconds(state) for state in states],
        "arcs": sorted([node[arc.source], node[arc.target], arc.word, arc.acoustic, arc.lm] for arc in arcs),
        "acoustic_scale": round(ACOUSTIC_SCALE, 6),
    }
    return {"nbest": nbest, "graph": graph}


def _seconds(state: State) -> float:
    return state[0] / FRAMES_A_SECOND


def _read_links(lattice: str) -> tuple[dict[tuple[int, int, str], float], int]:
    """The best acoustic score of each (first frame, next frame, word), and the frame of the final node."""
    rows = [line.split() for line in lattice.splitlines() if line and not line.startswith("#")]
    section = {row[0]: index for index, row in enumerate(rows) if row[0].isalpha()}
    nodes = {row[0]: (row[1].split("(")[0], int(row[2])) for row in rows[section["Nodes"] + 1 : section["Initial"]]}
    links: dict[tuple[int, int, str], float] = {}
    for source, target, score in rows[section["Edges"] + 1 : section["End"]]:
        (word, start), (following, end) = nodes[source], nodes[target]
        acoustic = int(score) * LOG_BASE - FILLER_PENALTIES.get(following, 0)  # A link into a filler pays for it.
        if acoustic > links.get((start, end, word), NO_SCORE):
            links[start, end, word] = acoustic
    return links, nodes[rows[section["Final"]][1]][1]


def _expand(
    links: dict[tuple[int, int, str], float], last_frame: int, bigram: Bigram
) -> tuple[dict[State, list[Arc]], State]:
    """The arcs that leave each state, with language model scores, and the final state."""
    histories: dict[int, dict[str, None]] = defaultdict(dict, {0: {"<s>": None}})
    leaving: dict[State, list[Arc]] = defaultdict(list)
    for (start, end, word), acoustic in sorted(links.items()):
        for before in histories[start]:
            if word[0] in "<[":
                target, spoken, lm = (end, before), "", ACOUSTIC_SCALE * FILLER_PENALTIES.get(word, 0)
            else:
                target, spoken, lm = (end, word), word, bigram(before, word) + ACOUSTIC_SCALE * WORD_PENALTY
            leaving[start, before].append(Arc((start, before), target, spoken, round(acoustic, 1), round(lm, 2)))
            histories[end][target[1]] = None
    final = (last_frame, "</s>")
    for before in histories[last_frame]:
        leaving[last_frame, before] = [Arc((last_frame, before), final, "", 0.0, round(bigram(before, "</s>"), 2))]
    return leaving, final


def _distinct_paths(leaving: dict[State, list[Arc]], final: State) -> Iterator[tuple[Arc, ...]]:
    """The best path of each different text, best first: A* with the exact score still to come."""
    to_come = defaultdict(lambda: -math.inf, {final: 0.0})
    for state in sorted(leaving, reverse=True):
        to_come[state] = max(arc.score + to_come[arc.target] for arc in leaving[state])
    order = count()
    queue: list[tuple[float, int, float, State, tuple[str, ...], tuple[Arc, ...]]] = [(0, 0, 0, START, (), ())]
    seen = set()
    while queue:
        _, _, score, state, words, path = heapq.heappop(queue)
        if (state, words) in seen:
            continue
        seen.add((state, words))
        if state == final:
            yield path
        for arc in leaving.get(state, []):
            if to_come[arc.target] > -math.inf:
                reached, longer = score + arc.score, (*words, arc.word) if arc.word else words
                priority = -reached - to_come[arc.target]
                heapq.heappush(queue, (priority, next(order), reached, arc.target, longer, (*path, arc)))
