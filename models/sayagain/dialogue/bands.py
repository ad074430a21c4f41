"""Confidence bands from costs, which are counted in turns.

With `p` the probability of being right, accepting costs `(1 - p) W`, confirming `c + (1 - p) r`, and asking again `r`.
"""

from sayagain.domain import Concept

CONFIRM_COST = 1.0
REPROMPT_COST = 10 / 3
WRONG_COST = 25 / 3  # c : r : W = 3 : 10 : 25, which gives PyDial's bands of 0.3 and 0.8.


def wrong_cost(concept: Concept) -> float:
    return WRONG_COST if concept.cost is None else concept.cost


def cost_bands(wrong: float) -> tuple[float, float]:
    """The least probabilities at which to confirm and to accept. They are equal where confirming never pays."""
    confirm = CONFIRM_COST / REPROMPT_COST
    if wrong > REPROMPT_COST and (accept := 1 - CONFIRM_COST / (wrong - REPROMPT_COST)) > confirm:
        return round(confirm, 6), round(accept, 6)
    single = round(1 - REPROMPT_COST / wrong, 6) if wrong > REPROMPT_COST else 0.0
    return single, single


CONFIRM_FROM, ACCEPT_FROM = cost_bands(WRONG_COST)
