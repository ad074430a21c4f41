"""Candidates for listed concepts: phrases on any path, half-heard phrases, and those that the classifier suggests."""

import math

import numpy as np

from sayagain.arrays import Ints, Records, Row, Singles, empty_rows, inner, kernel, record, zero_rows
from sayagain.concepts.candidates import CANDIDATE, Found
from sayagain.concepts.lexicon import Lexicon
from sayagain.recognition.ngrams import Spotted, Trie

# A candidate needs one of these. Below them, none reaches the least confidence that a decision lists.
_LEAST_POSTERIOR = 2e-5
_LEAST_COVER = 0.6  # Of a value's words: more than one of two.
_LEAST_LOG_ODDS = -7.5
_USUAL_ROWS = 32  # Room for a turn's candidates, at the first try.

_PHRASE, _WORD, _PAIR = range(3)  # What an n-gram is to an item: one of its phrases, or a part of its own text.
_LINK = record(ints="item role", floats="weight")


class ItemFinder:
    """Proposes the items of one lexicon. `headed` is the item of each of the classifier's first heads, or -1."""

    def __init__(self, lexicon: Lexicon, trie: Trie, keys: Ints, headed: Ints) -> None:
        phrases, parts = lexicon.phrases, lexicon.parts
        phrase_nodes, part_nodes = (
            np.arange(len(trie.lengths)).repeat(np.diff(each.offsets)) for each in (phrases, parts)
        )
        roles = np.full(len(phrase_nodes), _PHRASE), np.where(np.abs(trie.lengths[part_nodes]) == 1, _WORD, _PAIR)
        order = np.append(phrase_nodes, part_nodes).argsort(kind="stable")
        links = zero_rows(len(order), _LINK)
        links["item"], links["role"] = np.append(phrases.target, parts.target)[order], np.append(*roles)[order]
        links["weight"] = np.append(phrases.weight, parts.weight)[order]
        self._tables = phrases.offsets + parts.offsets, links, keys, headed
        self._items = len(keys)

    def find(self, spotted: Spotted, settings: Records, logits: Singles) -> Found:
        """`logits` are the classifier's. Silence suggests nothing."""
        room, row_of = _USUAL_ROWS * (len(settings) + 8), np.empty(self._items, np.int64)
        while True:
            rows = empty_rows(room, CANDIDATE)
            if (filled := _collect(*self._tables, *spotted, settings, logits, row_of, rows)) >= 0:
                return Found(rows[:filled])
            room *= 4


@kernel
def _collect(
    offsets: Ints,
    links: Records,
    keys: Ints,
    headed: Ints,
    spot_offsets: Ints,
    spots: Records,
    settings: Records,
    logits: Singles,
    row_of: Ints,
    rows: Records,
) -> int:
    """Returns the rows filled, or -1 if it needs more room.

    Trie node `n` has `links[offsets[n]:offsets[n + 1]]`, and `keys` are those of the items' values.
    `row_of` has each item's latest row. It starts as garbage, so an entry counts only if that row points back.
    """
    filled = 0
    for turn in range(len(settings)):
        begin, has_lattice = filled, settings[turn].has_lattice > 0
        for place in range(spot_offsets[turn], spot_offsets[turn + 1]):
            spot = spots[place]
            heard = (spot.in_list + (spot.in_lattice if has_lattice else spot.in_list)) / 2
            for link in links[offsets[spot.node] : offsets[spot.node + 1]]:
                if filled == len(rows):
                    return -1
                filled = _with_row(rows, begin, filled, row_of, link.item)
                row = rows[row_of[link.item]]
                if link.role == _PHRASE:
                    _add_phrase(row, spots, place, link.weight, has_lattice)
                    row.nested = min(1.0, row.nested + heard)
                elif link.role == _WORD:
                    row.words += link.weight * math.sqrt(heard)
                else:
                    row.pairs += link.weight * math.sqrt(heard)
        for head in range(len(headed) * settings[turn].is_spoken):
            if logits[turn, head] > _LEAST_LOG_ODDS and headed[head] >= 0:
                if filled == len(rows):
                    return -1
                filled = _with_row(rows, begin, filled, row_of, headed[head])
                rows[row_of[headed[head]]].turn = turn
        found, filled = filled, begin
        for row in rows[begin:found]:  # Only those that were suggested have their turn yet.
            if (row.nested > _LEAST_POSTERIOR) | (row.words > _LEAST_COVER) | (row.turn == turn):
                row.turn, row.key = turn, keys[row.item]
                rows[filled], filled = row, filled + 1
    return filled


@inner
def _with_row(rows: Records, begin: int, filled: int, row_of: Ints, item: int) -> int:
    """See that an item has one of the rows from `begin`, and return how many rows are filled then."""
    if begin <= row_of[item] < filled and rows[row_of[item]].item == item:
        return filled
    row, row_of[item] = rows[filled], filled
    row.item = item
    row.turn = row.mention = row.node = row.rank = row.first_arc = row.last_arc = row.typed = -1
    row.listed = row.lattice = row.nested = row.fit = row.words = row.pairs = 0.0
    row.gain = row.seconds = math.nan
    return filled + 1


@inner
def _add_phrase(row: Row, spots: Records, place: int, fit: float, has_lattice: bool) -> None:
    """The posteriors of an item's phrases add up, and the likeliest is its mention."""
    spot, known = spots[place], spots[max(row.mention, 0)]
    if row.mention < 0 or spot.whole_in_list + spot.whole_in_lattice > known.whole_in_list + known.whole_in_lattice:
        row.mention, row.node, row.first_arc, row.last_arc = place, spot.node, spot.first_arc, spot.last_arc
        row.fit, row.gain, row.seconds = fit, spot.gain, spot.seconds
    if spot.rank >= 0 and not 0 <= row.rank < spot.rank:
        row.rank = spot.rank
    row.listed = min(1.0, row.listed + spot.whole_in_list)
    row.lattice = min(1.0, row.lattice + (spot.whole_in_lattice if has_lattice else spot.whole_in_list))
