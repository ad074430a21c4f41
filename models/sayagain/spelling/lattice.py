"""One attempt's hypotheses as a lattice, in which a path may take each symbol from a different hypothesis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from sayagain.arrays import Bools, Records, kernel, record
from sayagain.clues import Attempt
from sayagain.spelling.channel import DROPPED, NOTHING
from sayagain.spelling.readings import ARC, FRAME, KNOWN, TokenReader, pack

START, STOP = 0, 1  # Nodes.

_SPAN = record(ints="source target arcs", floats="weight")
_ARC_BYTES = ARC.itemsize
_TIDY = 0.7
_LAST = pack([(0, 1, NOTHING, KNOWN, 1.0)])


class Lattice(NamedTuple):
    """`ARC` rows, in an order in which they can be followed. An arc's `token` is its place in `tokens`."""

    arcs: bytes
    nodes: int
    mode: int
    tokens: list[str]
    plain: str  # The best hypothesis, with each token read the likeliest way.
    is_tidy: bool  # Every token of that hypothesis can be read in only one way.
    ceiling: float  # The chance of that reading, against which those of values are measured.


def make_lattice(attempt: Attempt, readings: TokenReader) -> Lattice:
    """The best hypothesis is the spine. Each stretch in which a rival differs from it is a branch."""
    mode, template = attempt.mode, readings.template
    noise, head, tail = readings.frames[mode]
    spine, branches, kept = _aligned(attempt.hypotheses)
    along = [template(token, mode) for token in spine]
    ceiling = 1.0
    for each, weight in zip(along, kept, strict=True):
        ceiling *= each.ceiling * weight
    first, free = 2, len(spine) + 4  # The spine's nodes follow START and STOP, and then comes the tail's.
    spans = [(START, STOP, len(noise), ceiling), (START, first, len(head), 1.0)]
    arcs, tokens = [noise, head], ["", ""]
    for at, token in enumerate(spine):
        spans.append((first + at, first + at + 1, len(along[at].arcs), kept[at]))
        arcs.append(along[at].arcs)
        tokens.append(token)
        for (stop, others), weight in branches.get(at, {}).items():
            source = first + at
            for index, other in enumerate(others or ("",), 1):
                target, free = (free, free + 1) if index < len(others) else (first + stop, free)
                arcs.append(template(other, mode).arcs if other else _LAST)
                spans.append((source, target, len(arcs[-1]), weight if index == 1 else 1.0))
                tokens.append(other)
                source = target
    last = first + len(spine)
    spans += [(last, last + 1, len(_LAST), 1.0), (last + 1, STOP, len(tail), 1.0)]
    templates = np.frombuffer(b"".join([*arcs, _LAST, tail]), ARC)
    out = np.empty(2 * len(templates), ARC)
    has_loop = np.zeros(free + len(templates), np.bool_)
    count, nodes = _expand(np.array(spans, _SPAN), templates, has_loop, free, DROPPED + mode, out)
    plain = "".join([each.plain for each in along])
    is_tidy = all(each.ceiling > _TIDY for each in along)
    return Lattice(out[:count].tobytes(), nodes, mode, [*tokens, "", ""], plain, is_tidy, max(ceiling, 1e-100))


_Branches = dict[int, dict[tuple[int, tuple[str, ...]], float]]


def _aligned(hypotheses: Sequence[tuple[str, float]]) -> tuple[list[str], _Branches, list[float]]:
    """The spine; the branches from each of its places, by their end and tokens; and the weight left to each token."""
    spine, total = hypotheses[0][0].split(), sum([weight for _, weight in hypotheses])
    branches: _Branches = {}
    lost = [0.0] * len(spine)
    for text, weight in hypotheses[1:]:
        rival = text.split()
        for start, stop, first, last in _differences(spine, rival):
            own, key = branches.setdefault(start, {}), (stop, tuple(rival[first:last]))
            own[key] = own.get(key, 0.0) + weight / total
            for at in range(start, stop):
                lost[at] += weight / total / (stop - start)
    return spine, branches, [max(1 - each, hypotheses[0][1] / total) for each in lost]


def _differences(spine: list[str], rival: list[str]) -> list[tuple[int, int, int, int]]:
    """The stretches of each that stand for one another. Every one takes in at least a token of the spine."""
    numbers = {token: place for place, token in enumerate(spine)}
    blocks: list[list[int]] = []
    edits = Levenshtein.opcodes(
        [numbers[token] for token in spine], [numbers.get(token, len(spine)) for token in rival]
    )
    for tag, start, stop, first, last in edits.as_list():
        if tag == "equal":
            continue
        if blocks and blocks[-1][1] == start:
            blocks[-1][1], blocks[-1][3] = stop, last
        else:
            blocks.append([start, stop, first, last])
    found = []
    for start, stop, first, last in blocks:
        if stop - start == last - first:
            found += [(at, at + 1, at - start + first, at - start + first + 1) for at in range(start, stop)]
        elif stop > start:
            found.append((start, stop, first, last))
        else:
            found.append((start - 1, stop, first - 1, last) if start else (start, stop + 1, first, last + 1))
    return found


@kernel
def _expand(
    spans: Records, templates: Records, has_loop: Bools, nodes: int, dropped: int, out: Records
) -> tuple[int, int]:
    """Put each span's template between its nodes, with a loop for dropped symbols at each node among the words."""
    count = at = 0
    for token in range(len(spans)):
        span, inner = spans[token], nodes - 2
        for _ in range(span.arcs // _ARC_BYTES):
            arc = templates[at]
            at += 1
            source = span.source if arc.source == 0 else inner + arc.source
            target = span.target if arc.target == 1 else inner + arc.target
            nodes = max(nodes, target + 1)
            if arc.way != FRAME and not has_loop[source] and source != target:
                loop = out[count]
                loop.source, loop.target, loop.unit, loop.weight = source, source, dropped, 1.0
                loop.way, loop.token = FRAME if arc.source == 0 else arc.way, token
                count += 1
            has_loop[source] = True
            made = out[count]
            made.source, made.target, made.unit, made.way, made.token = source, target, arc.unit, arc.way, token
            made.weight = arc.weight * (span.weight if arc.source == 0 else 1.0)
            count += 1
    return count, nodes
