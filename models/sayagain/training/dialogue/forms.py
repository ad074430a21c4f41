"""Counting which slots calls end up filling."""

from collections import Counter

from sayagain.dialogue.model import Form
from sayagain.domain import Domain
from sayagain.intake import truth_of
from sayagain.training.dialogue.replay import HeldOut, calls_of

_LEAST_CALLS = 20
_MOST_FORMS = 100


def count_forms(domain: Domain, held_out: HeldOut) -> list[Form]:
    """The commonest sets of slots, each with its calls' first topic; none if too few calls are labelled."""
    counts: Counter[tuple[tuple[str, ...], str | None]] = Counter()
    for call in calls_of(held_out):
        truths = [truth_of(turn) for turn, _ in call]
        filled = {name for truth in truths for name in truth.state or ()}
        filled |= {label.name for truth in truths for label in truth.concepts or ()}
        topic = next((truth.topic for truth in truths if truth.topic), None)
        labelled = any(truth.state is not None or truth.concepts is not None for truth in truths)
        slots = tuple(name for name in domain.slots if name in filled)
        if labelled and (slots or topic):
            counts[slots, topic] += 1
    if sum(count for (slots, _), count in counts.items() if slots) < _LEAST_CALLS:
        return []
    total = counts.total()
    return [Form(list(slots), count / total, topic) for (slots, topic), count in counts.most_common(_MOST_FORMS)]
