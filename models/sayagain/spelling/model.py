"""What labels teach about one recogniser's spelled values. None of it holds a whole value."""

from msgspec import Struct

from sayagain.arrays import Floats, Ints
from sayagain.calibration.logistic import Linear
from sayagain.spelling.channel import Channel


class Automaton(Struct, frozen=True):
    """A pattern's automaton, with states that also remember the last few symbols. See `search.Prior`."""

    moves: Ints
    chances: Floats


class ValueModel(Struct, frozen=True):
    """The model of one concept. `choice` and `listed` go by `ranking.case_of` the attempts."""

    automaton: Automaton | None = None
    choice: dict[str, list[float]] = {}  # The weights of `ranking.FEATURES`.
    listed: dict[str, Linear] = {}  # That the right value is among those found.
    words: dict[int, tuple[int, int]] = {}  # By `names.word_number`: the names that had it, and were misheard as it.
    forms: dict[str, str] = {}  # Words of names that are written with accents, marks or inner capitals.


class SpellingModel(Struct, frozen=True):
    channel: Channel
    values: dict[str, ValueModel] = {}
