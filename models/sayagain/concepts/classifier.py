"""The concept classifier: what a turn's n-grams and prompt, taken together, say that the caller meant and said.

It finds concepts that have no fixed words, and values that the recogniser habitually mishears.
"""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Records, Singles, kernel
from sayagain.concepts.prompts import Prompts
from sayagain.recognition.ngrams import Spotted

_FAINT = 0.02  # Weaker inputs change no output enough to be worth their time.


class Inputs(NamedTuple):
    """A sparse row a turn: turn `t` has `values` in `columns`, from `offsets[t]` to `offsets[t + 1]`."""

    offsets: Ints
    columns: Ints
    values: Singles


class ConceptClassifier(Struct):
    """One hidden layer with a log-odds output, or *head*, for common items, concept names and tokens."""

    node_input: Ints  # The input of each trie node, or -1. The prompt's inputs come before them all.
    items: Ints  # Those with heads; their heads come first, in this order.
    item_head: Ints  # -1 for none, here and below.
    name_head: Ints
    token_head: Ints
    rates: Floats  # Each head's log-odds in training, and NaN for the head -1.
    hidden: Singles  # Inputs, then the bias, by units.
    output: Singles  # Units, then the bias, by heads.

    def logits(self, inputs: Inputs) -> Singles:
        """Turns by heads, with one more column, of NaN, for the head -1."""
        logits = np.empty((len(inputs.offsets) - 1, self.output.shape[1] + 1), np.float32)
        _forward(*inputs, self.hidden, self.output, np.empty(self.hidden.shape[1], np.float32), logits)
        return logits


def classifier_inputs(node_input: Ints, spotted: Spotted, settings: Records, prompts: Prompts) -> Inputs:
    """Square roots of n-gram posteriors, averaged over the list and the lattice, and a 1 for each act that it knows."""
    room = len(spotted.rows) + 2 * len(prompts.acts)
    offsets, columns, values = (
        np.zeros(len(settings) + 1, np.int64),
        np.empty(room, np.int64),
        np.empty(room, np.float32),
    )
    filled = _fill(node_input, *spotted, settings, *prompts, offsets, columns, values)
    return Inputs(offsets, columns[:filled], values[:filled])


@kernel
def _fill(
    node_input: Ints,
    spot_offsets: Ints,
    spots: Records,
    settings: Records,
    act_offsets: Ints,
    acts: Records,
    offsets: Ints,
    columns: Ints,
    values: Singles,
) -> int:
    filled = 0
    for turn in range(len(settings)):
        for place in range(act_offsets[turn], act_offsets[turn + 1]):
            for column in (acts[place].act_input, acts[place].named_input):
                fresh = column >= 0
                for earlier in range(offsets[turn], filled):
                    fresh = fresh and columns[earlier] != column
                if fresh:
                    columns[filled], values[filled] = column, 1.0
                    filled += 1
        for row in range(spot_offsets[turn], spot_offsets[turn + 1]):
            spot = spots[row]
            in_lattice = spot.in_lattice if settings[turn].has_lattice else spot.in_list
            value = (math.sqrt(spot.in_list) + math.sqrt(in_lattice)) / 2
            if value > _FAINT and node_input[spot.node] >= 0:
                columns[filled], values[filled] = node_input[spot.node], value
                filled += 1
        offsets[turn + 1] = filled
    return filled


@kernel
def _forward(
    offsets: Ints, columns: Ints, values: Singles, hidden: Singles, output: Singles, units: Singles, out: Singles
) -> None:
    width, heads = len(units), output.shape[1]
    for turn in range(len(out)):
        out[turn, heads] = math.nan
        for unit in range(width):
            units[unit] = hidden[len(hidden) - 1, unit]
        for place in range(offsets[turn], offsets[turn + 1]):
            value, column = values[place], columns[place]
            for unit in range(width):
                units[unit] += value * hidden[column, unit]
        for head in range(heads):
            out[turn, head] = output[width, head]
        for unit in range(width):
            value = units[unit]
            if value > 0:
                for head in range(heads):
                    out[turn, head] += value * output[unit, head]
