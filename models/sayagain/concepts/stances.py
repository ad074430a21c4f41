"""How much of each candidate's posterior lies with each stance, and with a cue."""

from typing import NamedTuple, get_args

import numpy as np

from sayagain.arrays import Bools, Floats, Ints, Records, kernel
from sayagain.concepts.catalogue import Catalogue
from sayagain.decision import Stance

STANCES: tuple[Stance, ...] = get_args(Stance)
IDIOM, UNHEARD, WITHHELD, UNASSERTED = map(STANCES.index, ("idiom", "unheard", "withheld", "unasserted"))
CANCELLING = [STANCES.index(stance) for stance in ("negated", "retracted")]

_PLACES = {stance: place for place, stance in enumerate(STANCES)}
_ENTRY = np.dtype(
    [
        ("turn", np.int64),
        ("name", np.int64),
        ("key", np.int64),
        ("stance", np.int64),
        ("cued", np.int64),
        ("weight", np.float64),
    ]
)
_HALF_HEARD = 0.3  # Of a value's words.


class Stances(NamedTuple):
    """Fractions of each candidate's posterior: by candidate and stance, and that for which a cue names its concept."""

    fractions: Floats
    cued: Floats


class _Turns(NamedTuple):
    has_read_lattice: Bools
    has_substance: Bools  # Some word is more than grammar, a reply or unknown.
    gives_value: Bools  # The best hypothesis mentions one.
    reply_support: Floats  # By turn, for yes and for no: the posterior of the hypotheses that are such a reply.


class StanceTally:
    """The mentions of a batch that have a stance or a cue, in order of turn."""

    def __init__(self, turns: int) -> None:
        flags = np.zeros((3, turns), np.bool_)
        self._turns = _Turns(flags[0], flags[1], flags[2], np.zeros((turns, 2)))
        self.has_read_lattice, self.has_substance, self.gives_value, self.reply_support = self._turns
        self._entries: list[tuple[int, int, int, int, bool, float]] = []

    def add(self, turn: int, name: int, key: int, weight: float, stance: Stance | None, is_cued: bool) -> None:
        self._entries.append((turn, name, key, _PLACES[stance] if stance else -1, is_cued, weight))

    def of(self, catalogue: Catalogue, found: Records, name: Ints) -> Stances:
        stances = Stances(np.zeros((len(name), len(STANCES))), np.zeros(len(name)))
        _spread(
            np.array(self._entries, _ENTRY), self._turns, found, name, catalogue.reply, catalogue.has_value, stances
        )
        return stances


@kernel
def _spread(
    entries: Records, turns: _Turns, found: Records, name: Ints, reply: Ints, has_value: Bools, out: Stances
) -> None:
    """A value is `unheard` if only the prompt speaks for it. A yes is an `idiom` as far as it is no reply.

    The weight of `unasserted` is already a fraction, of all the hypotheses that have the value.
    """
    first = 0
    for row in range(len(name)):
        turn = found[row].turn
        while first < len(entries) and entries[first].turn < turn:
            first += 1
        if reply[name[row]] >= 0:
            if found[row].listed > 0 and found[row].node > 0:
                out.fractions[row, IDIOM] = max(
                    0.0, 1 - turns.reply_support[turn, reply[name[row]]] / found[row].listed
                )
            else:  # With no phrase for it, a no is unheard in a plain yes, and a yes in a plain no.
                support = turns.reply_support[turn]
                out.fractions[row, UNHEARD] = max(0.0, support[1 - reply[name[row]]] - support[reply[name[row]]])
                if reply[name[row]] == 0 and turns.gives_value[turn]:  # "Make it Friday" is seldom a yes.
                    out.fractions[row, IDIOM] = max(0.0, 1 - support[0] - out.fractions[row, UNHEARD])
            continue
        if found[row].mention < 0 and has_value[name[row]]:
            out.fractions[row, UNHEARD] = not (turns.has_substance[turn] or found[row].words > _HALF_HEARD)
            continue
        at, governed, withheld, unasserted = first, 0.0, 0.0, 0.0
        while at < len(entries) and entries[at].turn == turn:
            entry, at = entries[at], at + 1
            if entry.name == name[row] and entry.key == found[row].key:
                out.cued[row] += entry.cued * entry.weight
                if entry.stance == WITHHELD:
                    withheld += entry.weight
                elif entry.stance == UNASSERTED:
                    unasserted = entry.weight
                elif entry.stance >= 0:
                    out.fractions[row, entry.stance] += entry.weight
                    governed += entry.weight
        heard = found[row].listed + found[row].lattice * turns.has_read_lattice[turn]
        out.cued[row] /= max(heard, out.cued[row], 1e-12)
        for stance in range(out.fractions.shape[1]):
            out.fractions[row, stance] *= (1 - unasserted) * (1 - withheld) / max(heard - withheld, governed, 1e-12)
        out.fractions[row, WITHHELD], out.fractions[row, UNASSERTED] = withheld * (1 - unasserted), unasserted
