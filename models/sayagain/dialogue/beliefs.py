"""The arithmetic of one slot's beliefs: the probability of each value, with the rest meaning "unfilled".

The simulator compiles these same functions, so they keep to plain loops over sequences of numbers.
"""

import math
from collections.abc import MutableSequence, Sequence

FAINT = 0.01  # Evidence and beliefs below this are dropped.
SUREST = 0.9999
UNHEARD = 0.1  # When a value is refuted, values that were never heard compete with its rivals at this weight.
ASSENT = 2.0  # The factor by which a value's odds rise when it is read back in passing and the caller lets it pass.

# The weights of `trust_features` before any logs: hearing a value twice counts, and a refused one is suspect.
PRIOR_TRUST = (0.0, 0.0, 1.5, 0.0, 0.0, -2.0)


def answer(
    beliefs: MutableSequence[float], refused: Sequence[bool], offered: int, yes: float, no: float, in_passing: bool
) -> None:
    """Apply the confidences of a yes and a no to the value at `offered`. Its rivals share what it gains or loses."""
    held = beliefs[offered]
    unanswered = held * ASSENT / (1 + held * (ASSENT - 1)) if in_passing else held
    scale = max(1.0, yes + no)
    revised = yes / scale + (1 - (yes + no) / scale) * unanswered
    rivals = (1 - revised) / (1 - held + (UNHEARD * (held - revised) if revised < held else 1e-9))
    for index in range(len(beliefs)):
        beliefs[index] *= min(rivals, 1.0) if refused[index] else rivals
    beliefs[offered] = revised


def trust_features(heard: float, held: float, filled: float, asked: bool, refused: bool) -> tuple[float, ...]:
    """What bears on whether a value heard with some confidence is now the slot's value."""
    return 1.0, heard, math.sqrt(held), filled - held, 1.0 * asked, 1.0 * refused


def absorb(
    beliefs: MutableSequence[float],
    heard: Sequence[float],
    refused: Sequence[bool],
    asked: bool,
    trust: Sequence[float],
) -> None:
    """Take in the confidences with which a turn gave each value.

    Old beliefs are discounted by the chance that the turn gave any value. Each value heard is then added, scaled by a
    log-linear factor of trust. With weights of zero this is the focus tracker of Henderson, Thomson and Williams.
    """
    filled = given = 0.0
    for index in range(len(beliefs)):
        filled += beliefs[index]
        given += heard[index]
    total = kept = max(1 - given, 1 - SUREST)
    for index in range(len(beliefs)):
        held = beliefs[index]
        beliefs[index] = held * kept
        if heard[index] > 0:
            x = trust_features(heard[index], held, filled, asked, refused[index])
            added = heard[index] * math.exp(
                trust[0] * x[0]
                + trust[1] * x[1]
                + trust[2] * x[2]
                + trust[3] * x[3]
                + trust[4] * x[4]
                + trust[5] * x[5]
            )
            beliefs[index] += added
            total += added
    for index in range(len(beliefs)):
        belief = beliefs[index] / total
        beliefs[index] = min(int(belief * 1e4 + 0.5) / 1e4, SUREST) if belief >= FAINT else 0.0
