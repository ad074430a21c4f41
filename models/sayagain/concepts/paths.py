"""Chooses the hypotheses and lattice paths that are worth reading word by word.

Most of a turn's paths differ only in words that cannot change what it means. Those with the same *telling* words, in
the same order, are pooled: the likeliest is read, and stands for them all. A lattice is searched for paths only where
it disagrees with the list.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from zlib import crc32

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, kernel
from sayagain.recognition.evidence import Evidence
from sayagain.recognition.graphs import LATTICE
from sayagain.recognition.hypotheses import DERIVED
from sayagain.recognition.paths import best_paths
from sayagain.recognition.vocabulary import Vocabulary

# What a word can be, as bits.
PHRASE = 1 << 0  # The start of a concept's phrase.
TYPED = 1 << 1  # Enough for a typed value.
PART = 1 << 2  # Part of a typed value, and so telling in a run of words that has one.
BEARING = 1 << 3  # A cue, marker or unknown word, which may bear on a mention.
NEGATOR = 1 << 4
REPLY = 1 << 5  # A yes or a no.
SUBSTANCE = 1 << 6  # A word of substance that labelled turns had.
TELLING = 1 << 7
REPLY_CUE = 1 << 8  # It is telling in a turn that may be a reply.
FILLER = 1 << 9  # It may stand inside a typed value, and changes nothing.
_BITS = 10  # Above them lies a hash of the word. Unlike its form, that does not depend on earlier turns.

_LATTICE_PATHS = 8
_MOST_PATHS = 50
# The posteriors from which a pool is read. Typed values are only found by reading, and the faintest matter where one
# was asked for and the best hypothesis has none. A stance matters on a weighty path, or on many faint ones together if
# it is a negation or the best hypothesis has one.
_RIVAL, _FAINT, _WEIGHTY = 0.005, 0.02, 0.1
_LEADING = 0.25  # With less in the best hypothesis's pool, faint paths together could have a concept accepted.
_LEAST_NEGATOR = 0.1  # The posterior at which a negator that only a lattice may have is worth its paths.
# A lattice agrees with the list on a word if their expected counts differ by no more than these: outright, and as a
# fraction of the list's own doubt, which is how far its count is from a whole number.
_SLACK, _RELATIVE_SLACK = 0.03, 0.3
_BUCKETS = 128  # Words are counted by their hashes.
_MIXER = 0x2545F4914F6CDD1D


class Wanted(Struct, gc=False):
    """What a turn's faint paths are read for, going by its prompt and its best hypothesis."""

    rivals: bool
    stances: bool
    replies: bool

    def reads(self, bits: int, weight: float) -> bool:
        """Whether a pool with these bits and this posterior is worth reading."""
        if bits & TYPED:
            return weight >= (_RIVAL if self.rivals else _FAINT)
        if weight < _FAINT:
            return False
        if bits & PHRASE and bits & BEARING and (self.stances or bits & NEGATOR or weight >= _WEIGHTY):
            return True
        return self.replies or (bits & REPLY > 0 and weight >= _WEIGHTY)


class Path(Struct, gc=False):
    """A word sequence, with its rank or `LATTICE`, and the posterior of its pool in the list and in the lattice."""

    rank: int
    text: str  # A word an arc.
    arcs: Sequence[int]
    bits: int  # Those of all its words.
    listed: float
    lattice: float = 0.0


class WordBits:
    """The bits of each form of a vocabulary, worked out once for each."""

    def __init__(self, token_bits: Callable[[str], int]) -> None:
        self._token_bits = token_bits
        self._spelled: list[tuple[str, ...]] = []
        self._bits, self._known = np.zeros(0, np.int64), 0

    def of(self, vocabulary: Vocabulary) -> Ints:
        if vocabulary.spelled is not self._spelled:  # It has started over.
            self._spelled, self._known = vocabulary.spelled, 0
        if len(self._spelled) > len(self._bits):
            self._bits = np.resize(self._bits, 2 * len(self._spelled))
        for form in range(self._known, len(self._spelled)):
            bits = crc32(" ".join(self._spelled[form]).encode(errors="surrogatepass")) << _BITS
            for token in self._spelled[form]:
                bits |= self._token_bits(token)
            self._bits[form] = bits
        self._known = len(self._spelled)
        return self._bits


class PathChooser:
    """The paths of one batch. A hypothesis that is not read is taken to mean just what its phrases say."""

    def __init__(self, evidence: Evidence, word_bits: Ints) -> None:
        self._evidence, graphs = evidence, evidence.graphs
        self._words = word_bits.take(evidence.arcs["form"])
        found, pools = np.zeros((5, len(graphs)), np.int64), np.zeros((2, len(graphs)))
        _survey(self._words, evidence.arcs, graphs, found, pools, np.empty((2, _BUCKETS)))
        (self._bits, self._first, self._stop), self._digests = found[:3].tolist(), found[3:]
        self._pools, self._offsets = pools, evidence.offsets.tolist()

    def has_substance(self, turn: int) -> bool:
        return bool(reduce(or_, self._bits[self._offsets[turn] : self._offsets[turn + 1]]) & SUBSTANCE)

    def has_others(self, turn: int) -> bool:
        return bool(self._offsets[turn + 1] - self._offsets[turn] > 1)

    def best(self, turn: int) -> Path:
        graph, evidence = self._offsets[turn], self._evidence
        text, weight = evidence.texts[evidence.first_text[turn]], evidence.graphs["weight"].item(graph)
        return Path(0, text, range(self._first[graph], self._stop[graph]), self._bits[graph], weight)

    def others(self, turn: int, best: Path, wanted: Wanted) -> list[Path]:
        """The other paths to read. `best` takes on the weight of its pool."""
        evidence, bits = self._evidence, self._bits
        first, stop = self._offsets[turn], self._offsets[turn + 1]
        lattices, texts = first + len(evidence.lists[turn]), evidence.first_text[turn]
        pools = self._pools[int(wanted.replies), first:lattices].tolist()
        best.listed = pools[0]
        if best.listed < _LEADING:
            wanted.stances = True
        paths = []
        for rank, weight in enumerate(pools):
            if weight >= _RIVAL and rank and wanted.reads(bits[graph := first + rank], weight):
                arcs = range(self._first[graph], self._stop[graph])
                paths.append(Path(rank, evidence.texts[texts + rank], arcs, bits[graph], weight))
        if len(paths) > _MOST_PATHS:
            paths = sorted(sorted(paths, key=lambda path: -path.listed)[:_MOST_PATHS], key=lambda path: path.rank)
        known = None
        for graph in range(lattices, stop):
            own = bits[graph]
            is_telling = own & TYPED or (own & NEGATOR and own & PHRASE)
            if is_telling and evidence.heard["listing"].item(turn) != DERIVED:  # Else it is the list.
                digests = self._digests[int(wanted.replies), first:lattices].tolist()
                known = known or {digests[path.rank]: path for path in (best, *paths)}
                paths += self._lattice_paths(graph, known, wanted)
        return paths

    def _lattice_paths(self, graph: int, known: dict[int, Path], wanted: Wanted) -> list[Path]:
        """Those that start pools of their own. The others join the `known` ones, which go by their digests."""
        evidence, found = self._evidence, []
        words, shift = evidence.lattice_words, len(evidence.arcs) - len(evidence.lattice_words)
        share = evidence.graphs["weight"].item(graph)
        for arcs, posterior in best_paths(evidence.arcs, self._first[graph], self._stop[graph], _LATTICE_PATHS):
            bits, *digests = _digest(self._words.take(arcs))
            digest, weight = digests[wanted.replies], share * posterior
            if digest in known:
                known[digest].lattice += weight
            elif bits & (TYPED | PHRASE) and wanted.reads(bits, weight):
                text = " ".join([words[arc - shift] for arc in arcs])
                known[digest] = Path(LATTICE, text, arcs, bits, 0.0, weight)
                found.append(known[digest])
        return found


@kernel
def _digest(words: Ints) -> tuple[int, int, int]:
    """The bits of a path's words, a hash of the telling ones, and a hash of those that are telling in a reply."""
    bits = digest = reply = run = run_bits = 0
    for word in words:
        bits |= word
        if word & FILLER or not word:
            pass
        elif word & (TYPED | PART):
            run, run_bits = (run ^ (run >> 29) ^ word) * _MIXER, run_bits | word
        else:
            digest, run, run_bits = (digest ^ run) * _MIXER if run_bits & TYPED else digest, 0, 0
        if word & TELLING:
            digest = (digest ^ (digest >> 29) ^ word) * _MIXER
        if word & REPLY_CUE:
            reply = (reply ^ (reply >> 29) ^ word) * _MIXER
    digest = (digest ^ run) * _MIXER if run_bits & TYPED else digest
    return bits, digest, digest ^ (reply >> 1)


@kernel
def _survey(words: Ints, arcs: Records, graphs: Records, found: Ints, pools: Floats, counts: Floats) -> None:
    """`found` gets each graph's bits, the start and stop of its arcs, and for a hypothesis both its digests.

    By either digest, `pools` gets the posterior of each pool in the place of its first hypothesis.
    A lattice keeps `TYPED` and `NEGATOR` only if it disagrees with the list about such a word.
    """
    for graph in range(len(graphs)):
        rank, weight, first, stop = graphs[graph].rank, graphs[graph].weight, graphs[graph].first, graphs[graph].stop
        is_lattice, found[1, graph], found[2, graph] = rank == LATTICE, first, stop
        for bucket in range(_BUCKETS if rank <= 0 else 0):
            counts[int(is_lattice), bucket] = 0.0
        for arc in range(first, stop):
            if words[arc] & (TYPED | NEGATOR):
                count = arcs[arc].posterior if is_lattice else weight
                counts[int(is_lattice), (words[arc] >> _BITS) % _BUCKETS] += count
        if not is_lattice:
            found[0, graph], found[3, graph], found[4, graph] = _digest(words[first:stop])
            for kind in range(2):
                leader = graph - rank
                while found[3 + kind, leader] != found[3 + kind, graph]:
                    leader += 1
                pools[kind, leader] += weight
            continue
        for arc in range(first, stop):
            bucket = (words[arc] >> _BITS) % _BUCKETS
            listed, own = counts[0, bucket], counts[1, bucket]
            dropped = 0 if arcs[arc].posterior >= _LEAST_NEGATOR else NEGATOR | SUBSTANCE
            if abs(listed - own) <= _SLACK + _RELATIVE_SLACK * min(listed % 1, 1 - listed % 1):
                dropped |= TYPED | NEGATOR
            found[0, graph] |= words[arc] & ~dropped
