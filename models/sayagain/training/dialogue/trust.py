"""Learning the tracker's update from the labelled state of calls."""

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize

from sayagain.arrays import Floats
from sayagain.dialogue import DialogueModel
from sayagain.dialogue.beliefs import PRIOR_TRUST, SUREST, trust_features
from sayagain.dialogue.listening import Listener
from sayagain.dialogue.memory import Slot, is_mask
from sayagain.dialogue.tracker import Tracker
from sayagain.domain import Domain
from sayagain.intake import truth_of
from sayagain.training.dialogue.replay import HeldOut, calls_of

_ROUNDS = 2  # What is believed before a turn depends on the weights, so they are fitted again on their own beliefs.
_PULL = 2.0  # Towards the prior weights.


def fit_trust(domain: Domain, held_out: HeldOut, model: DialogueModel) -> list[float]:
    """The weights under which the labelled value of each slot is likeliest after each turn that gives it evidence."""
    for _ in range(_ROUNDS):
        model = replace(model, trust=_refit(domain, held_out, model))
    return model.trust


def _refit(domain: Domain, held_out: HeldOut, model: DialogueModel) -> list[float]:
    listener, tracker = Listener(domain), Tracker(domain, model)
    updates: list[tuple[float, float]] = []  # The weight carried over: in all, and by the true value.
    terms: list[tuple[float, ...]] = []  # A value heard: its update, confidence, whether it is true, and features.
    for call in calls_of(held_out):
        slots: dict[str, Slot] = {}
        for turn, decision in call:
            prompt, state = turn.prompt or [], truth_of(turn).state
            for name, each in tracker.gather(slots, prompt, listener.hear(prompt, decision)).items():
                if state is not None and any(each.heard) and not any(map(is_mask, each.values)):
                    true, filled, kept = state.get(name), sum(each.beliefs), max(1 - sum(each.heard), 1 - SUREST)
                    for value, held, heard in zip(each.values, each.beliefs, each.heard, strict=True):
                        if heard:
                            features = trust_features(heard, held, filled, each.asked, value in each.refused)
                            terms.append((len(updates), heard, value == true, *features))
                    carried = each.beliefs[each.values.index(true)] if true in each.values else max(1 - filled, 0)
                    updates.append((kept, kept * carried))
                slots[name] = each.settle(model.trust)
    if not terms:
        return model.trust

    table, (kept_all, kept_true) = np.array(terms), np.array(updates).T
    update, confidence, is_true, x = table[:, 0].astype(np.int64), table[:, 1], table[:, 2], table[:, 3:]

    def loss(weights: Floats) -> tuple[float, Floats]:
        added = confidence * np.exp(x @ weights)
        total = kept_all + np.bincount(update, added)
        right = kept_true + np.bincount(update, added * is_true) + 1e-3 * total  # Some labels are wrong.
        slope = added * (1 / total[update] - (is_true + 1e-3) / right[update])
        away = weights - PRIOR_TRUST
        return np.log(total / right).sum() + _PULL / 2 * away @ away, slope @ x + _PULL * away

    fitted = minimize(loss, model.trust, jac=True, method="L-BFGS-B", bounds=[(-8, 8)] * len(PRIOR_TRUST))
    return [round(float(weight), 4) for weight in fitted.x]
