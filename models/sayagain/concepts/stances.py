"""How much of each candidate's posterior lies with each stance, and with a cue."""

from collections.abc import Iterable
from typing import get_args

import numpy as np
from msgspec import Struct

from sayagain.arrays import Bools, Floats, Ints, Records, kernel, packed_rows, record
from sayagain.concepts.catalogue import Catalogue
from sayagain.decision import Stance

STANCES: tuple[Stance, ...] = get_args(Stance)
IDIOM, UNHEARD, WITHHELD, UNASSERTED = map(STANCES.index, ("idiom", "unheard", "withheld", "unasserted"))
CANCELLING = [STANCES.index(stance) for stance in ("negated", "retracted")]

Marked = tuple[int, int, Stance | None, bool]  # A concept, its value's key, a stance, and whether it is cued.

_PLACES = {stance: place for place, stance in enumerate(STANCES)}
_ENTRY = record(ints="turn name key stance cued", floats="weight")
# Whether any of a turn's lattice was read; whether some word is more than grammar, a reply or unknown; and whether its
# best hypothesis mentions a value. Then the posterior of the hypotheses that are a yes, and a no.
_TURN = record(ints="has_read_lattice has_substance gives_value", floats="yes no")
_HALF_HEARD = 0.3  # Of a value's words.


class Stances(Struct, gc=False):
    """Fractions of each candidate's posterior: by candidate and stance, and that for which a cue names its concept."""

    fractions: Floats
    cued: Floats


class StanceTally:
    """The mentions of a batch that have a stance or a cue, in order of turn."""

    def __init__(self) -> None:
        self.turns: list[tuple[bool, bool, bool, float, float]] = []  # A `_TURN` each.
        self._entries: list[tuple[int, int, int, int, bool, float]] = []

    def add(self, turn: int, marked: Iterable[Marked], listed: float, lattice: float) -> None:
        """Those of a path with these posteriors. Only the list withholds anything."""
        for name, key, stance, is_cued in marked:
            weight = listed if stance == "withheld" else listed + lattice
            self._entries.append((turn, name, key, _PLACES[stance] if stance else -1, is_cued, weight))

    def of(self, catalogue: Catalogue, found: Records, name: Ints) -> Stances:
        fractions, cued = np.zeros((len(name), len(STANCES))), np.zeros(len(name))
        entries, turns = packed_rows(self._entries, _ENTRY), packed_rows(self.turns, _TURN)
        _spread(entries, turns, found, name, catalogue.reply, catalogue.has_value, fractions, cued)
        return Stances(fractions, cued)


@kernel
def _spread(
    entries: Records,
    turns: Records,
    found: Records,
    name: Ints,
    reply: Ints,
    has_value: Bools,
    fractions: Floats,
    cued: Floats,
) -> None:
    """A value is `unheard` if only the prompt speaks for it. A yes is an `idiom` as far as it is no reply.

    The weight of `unasserted` is already a fraction, of all the hypotheses that have the value.
    """
    first = 0
    for row in range(len(name)):
        turn = found[row].turn
        while first < len(entries) and entries[first].turn < turn:
            first += 1
        own = turns[turn]
        if reply[name[row]] >= 0:
            support, opposed = (own.no, own.yes) if reply[name[row]] else (own.yes, own.no)
            if found[row].listed > 0 and found[row].node > 0:
                fractions[row, IDIOM] = max(0.0, 1 - support / found[row].listed)
            else:  # With no phrase for it, a no is unheard in a plain yes, and a yes in a plain no.
                fractions[row, UNHEARD] = max(0.0, opposed - support)
                if reply[name[row]] == 0 and own.gives_value:  # "Make it Friday" is seldom a yes.
                    fractions[row, IDIOM] = max(0.0, 1 - support - fractions[row, UNHEARD])
            continue
        if found[row].mention < 0 and has_value[name[row]]:
            fractions[row, UNHEARD] = not (own.has_substance or found[row].words > _HALF_HEARD)
            continue
        at, governed, withheld, unasserted = first, 0.0, 0.0, 0.0
        while at < len(entries) and entries[at].turn == turn:
            entry, at = entries[at], at + 1
            if entry.name == name[row] and entry.key == found[row].key:
                cued[row] += entry.cued * entry.weight
                if entry.stance == WITHHELD:
                    withheld += entry.weight
                elif entry.stance == UNASSERTED:
                    unasserted = entry.weight
                elif entry.stance >= 0:
                    fractions[row, entry.stance] += entry.weight
                    governed += entry.weight
        heard = found[row].listed + found[row].lattice * own.has_read_lattice
        cued[row] /= max(heard, cued[row], 1e-12)
        for stance in range(fractions.shape[1]):
            fractions[row, stance] *= (1 - unasserted) * (1 - withheld) / max(heard - withheld, governed, 1e-12)
        fractions[row, WITHHELD], fractions[row, UNASSERTED] = withheld * (1 - unasserted), unasserted
