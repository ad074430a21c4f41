"""A hypothesis as a row of units: mentions, markers and other words."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sayagain.decision import Stance
from sayagain.languages.markers import kinds

# What can stand before a unit, weakest first. Recognisers that write no punctuation only ever give JOINED.
JOINED, PAUSE, STOP = range(3)
_STOPPING = kinds.OPERATOR & ~kinds.NARRATIVE


class Reading(Struct, frozen=True, gc=False):
    """A concept that tokens `start` up to `end` could name, with its chance if they were said."""

    name: str
    value: str | None
    start: int
    end: int
    weight: float


class Unit(Struct, gc=False):
    """Tokens `start` up to `end`. A mention has `readings`; any other unit has the `kinds` of marker that it is."""

    start: int
    end: int
    gap: int
    kinds: int = 0
    readings: Sequence[Reading] = ()
    name: str = ""  # The concept that a mention most likely belongs to,
    family: str = ""  # the concept that that one is like, or itself,
    value: str | None = None  # and its likeliest value.
    is_typed: bool = False
    is_learned: bool = False  # By a phrase that only labels taught. It takes stances, but gives none to others.
    is_participle: bool = False  # As in "want it CANCELLED". Such an action opens no clause.
    is_correction: bool = False
    cue: float = 0.0  # How surely a cue gave it that concept. For any other unit, 1 if it is a cue.
    stance: Stance | None = None

    @property
    def is_action(self) -> bool:
        """Whether it is a mention of a concept that takes no value."""
        return bool(self.name) and self.value is None

    def take(self, stance: Stance) -> None:
        """Rules run from the surest to the least sure, so the first stance that a mention is given stands."""
        self.stance = self.stance or stance


def opens_clause(units: Sequence[Unit], at: int) -> bool:
    """Whether a clause begins at a unit, going by its words alone."""
    own = units[at].kinds
    if own & (kinds.BOUNDARY | kinds.SUBJECT) == 0 or at == 0:
        return at == 0
    before = units[at - 1].kinds
    if before & (kinds.EMBEDDING | kinds.IF | kinds.SUPPOSING) and units[at].gap == JOINED:
        return False
    if own & kinds.LIGHT and before & (kinds.NEGATOR | kinds.FUNCTION | kinds.TO) and units[at].gap == JOINED:
        return False  # "I can't MAKE IT on Friday."
    return bool(own & kinds.BOUNDARY) or not before & (kinds.WH | kinds.AUXILIARY | kinds.NEGATOR | kinds.PAST)


def rest_of_clause(units: Sequence[Unit], at: int, gap: int = PAUSE) -> Iterator[Unit]:
    """The units after one, up to the next clause or a gap as strong as `gap`."""
    for later in range(at + 1, len(units)):
        if units[later].gap >= gap or opens_clause(units, later):
            return
        yield units[later]


def clause_around(units: Sequence[Unit], at: int) -> list[Unit]:
    first = at
    while units[first].gap == JOINED and not opens_clause(units, first):
        first -= 1
    return [units[first], *rest_of_clause(units, first)]


def nearest(units: Sequence[Unit], at: int, step: int, skipping: int, gap: int = PAUSE) -> Unit | None:
    """The next unit on one side (`step` is 1 or -1) that is none of the kinds in `skipping`, short of a `gap`."""
    while 0 <= (to := at + step) < len(units) and units[to if step > 0 else at].gap < gap:
        at, unit = to, units[to]
        if not unit.kinds & skipping or unit.kinds & _STOPPING & ~skipping:
            return unit
    return None
