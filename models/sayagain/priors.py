"""What is assumed of callers and recognisers before any turn is labelled.

These numbers feed the features that models are fitted on. So a bundle keeps the set that it was trained with, and a
change here reaches new bundles alone.
"""

from msgspec import Struct

from sayagain.decision import Stance


class Priors(Struct, frozen=True):
    """Chances, and factors on odds."""

    word: float  # That a word with no rival is right.
    phrase: float  # That a phrase with no rival was meant.
    rare_phrase: float  # The same from a calibrated recogniser, for a listed phrase that its labels never held.

    # Which concept a listed value belongs to, where several have it. The concept that lists it has odds of 1.
    like: float  # One that is `like` it.
    asked: float  # Added for one that the prompt asks about.
    cued: float  # The chance that a cue word, where there is one, settles it whatever those odds.

    # The odds of a typed value against its words being none.
    bare_value: float  # "fifty"
    marked_value: float  # "fifty dollars"; and as much again for each separate number that the template explains.
    typed_asked: float  # For a concept that the prompt asks about.
    typed_unasked: float  # For the other concepts, if that one can take the words.
    typed_like: float  # For a concept that is `like` another.
    typed_denied: float  # For one that denies another's value.
    # What labels have shown of each typed concept's callers, in its type's own terms: for a time, am or pm by the hour.
    typed_habits: dict[str, tuple[float, ...]] = {}


PRIORS = Priors(
    word=0.9,
    phrase=0.95,
    rare_phrase=0.85,
    like=0.02,
    asked=30.0,
    cued=0.995,
    bare_value=30.0,
    marked_value=300.0,
    typed_asked=3.0,
    typed_unasked=0.01,
    typed_like=0.2,
    typed_denied=0.02,
)

CEILINGS: dict[Stance, float] = {
    "negated": 0.02,
    "retracted": 0.02,
    "unheard": 0.02,
    "questioned": 0.1,
    "incidental": 0.1,
    "idiom": 0.1,
    "unasserted": 0.1,
    "withheld": 0.2,
    "choice": 0.2,  # Two of them still leave the slot likelier empty than filled.
    "limit": 0.4,  # Not meant, but worth a confirmation.
    "unclear": 0.45,
    "unexplained": 0.7,  # Meant, but short of the accept band.
}
"""The most confidence that a concept has under each stance. Labels can raise these, where a rule misreads a domain."""
