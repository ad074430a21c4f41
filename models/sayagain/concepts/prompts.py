"""What the system had just said, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sayagain.arrays import Ints, Records, record
from sayagain.caching import bounded_cache
from sayagain.concepts.catalogue import Catalogue, value_key
from sayagain.prompt import SLOT_ACTS, Question

CONFIRMING = len(SLOT_ACTS)
MOST_ACTS = 32  # No real prompt has more, and each costs time for every candidate.

# An act's fields: stable hashes of it, alone and with its name; one more than its place in SLOT_ACTS, or 0; the concept
# that it names, or -1; its inputs to the concept classifier, alone and with its name, or -1; its value's key, or 0; and
# whether its name is among the slots of the `Question`.
ACT = record(ints="act named asking name act_input named_input value is_asked")


class Prompts(NamedTuple):
    """Turn `t` has `acts[offsets[t]:offsets[t + 1]]`."""

    offsets: Ints
    acts: Records


def prompt_inputs(act: str, name: str | None) -> tuple[str, str]:
    return act, f"{act} {name or ''}"


class PromptReader:
    """Turns prompts into arrays. `known` are the acts, alone and with their names, that the classifier knows."""

    def __init__(self, catalogue: Catalogue, known: Sequence[str]) -> None:
        places = {key: place for place, key in enumerate(known)}

        @bounded_cache
        def row(act: str, name: str | None, value: str | None, is_asked: bool) -> bytes:
            alone, named = prompt_inputs(act, name)
            fields = (
                crc32(alone.encode(errors="replace")),
                crc32(named.encode(errors="replace")),
                SLOT_ACTS.index(act) + 1 if act in SLOT_ACTS else 0,
                catalogue.name_ids.get(name or "", -1),
                places.get(alone, -1),
                places.get(named, -1),
                0 if value is None else value_key(value),
                is_asked,
            )
            return np.array(fields, ACT).tobytes()

        self._row = row

    def read(self, questions: Sequence[Question]) -> Prompts:
        packed, offsets, row = bytearray(), [0], self._row
        for question in questions:
            for act in question.acts[:MOST_ACTS]:
                packed += row(act.act, act.name, act.value, act.name in question.slots)
            offsets.append(len(packed) // ACT.itemsize)
        return Prompts(np.array(offsets), np.frombuffer(packed, ACT))
