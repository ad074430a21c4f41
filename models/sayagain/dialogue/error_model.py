"""How a recogniser and a bundle mishear callers, as measured on held-out calls. The simulator draws from it."""

from msgspec import Struct

from sayagain.arrays import Singles


class Hearings(Struct, frozen=True):
    """Confidences seen in each case, a row a turn: that of the value said (0 if none), then the two best wrong ones.

    Rows run from the best heard to the worst.
    """

    answered: Singles  # The value was said alone, in answer to a question about it.
    volunteered: Singles  # It was said unasked, or among other values.
    unanswered: Singles  # It was asked for, and not said.
    unsaid: Singles  # It was neither asked for nor said.


class ErrorModel(Struct, frozen=True):
    """Hearings by slot, and for the answers to a confirmation, whose rows are the confidences of yes and of no."""

    slots: dict[str, Hearings]
    yes: Singles
    no: Singles
    neither: Singles
    correlation: float  # Between how well two values of one call are heard.
    recurrence: float  # The chance that a value misheard twice is taken for the same wrong one.
