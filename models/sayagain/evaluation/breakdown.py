"""Where the errors are: by concept, by topic and by verdict."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, get_args

from sayagain.decision import MEANT, Verdict
from sayagain.evaluation import measures
from sayagain.evaluation.grades import Basis, Grades
from sayagain.evaluation.trials import Trials
from sayagain.masking import mask_text

LEAST_TRUE = 5


class ConceptRow(NamedTuple):
    """One concept name. `unheard` counts the true ones that were not listed at any confidence."""

    name: str
    true: int
    unheard: int
    precision: float | None
    recall: float | None
    f1: float | None
    ice: float | None
    ece: float | None


class TopicRow(NamedTuple):
    """One topic that is sometimes missed, and the topic that it is most often taken for."""

    name: str
    taken_for: str | None
    turns: int
    accuracy: float


class VerdictRow(NamedTuple):
    """One verdict, and the fraction of its turns that it would have been wrong to accept."""

    verdict: str
    turns: int
    wrong: float


def by_concept(grades: Grades) -> list[ConceptRow]:
    """A row for each concept that was found or true, the commonest first."""
    named: dict[str, Trials] = defaultdict(Trials)
    for each in grades:
        for name, confidence, right in each.concepts:
            named[name].add(0, confidence, right)
    rows = []
    for name, trials in named.items():
        confidences, rights, counts = claims = trials.counted()
        taken = confidences >= MEANT
        if rights.any() or taken.any():
            rows.append(
                ConceptRow(
                    mask_text(name),
                    true=trials.hits,
                    unheard=int(counts[confidences == 0].sum()),
                    precision=measures.share(rights, counts * taken),
                    recall=measures.share(taken, counts * rights),
                    f1=measures.f1(*claims),
                    ice=measures.ice(*claims),
                    ece=measures.ece(confidences, rights, counts * taken),
                )
            )
    return sorted(rows, key=lambda row: (-row.true, row.name))


def weakest(rows: Sequence[ConceptRow]) -> ConceptRow | None:
    """The concept with the lowest F1, of those that are true often enough to tell. None if none has an error."""
    telling = [row for row in rows if row.true >= LEAST_TRUE] or rows
    return min((row for row in telling if row.f1 != 1), key=lambda row: row.f1 or 0, default=None)


def by_topic(grades: Grades) -> list[TopicRow]:
    """A row for each topic that was ever missed, the least accurate first."""
    answers: dict[str, Counter[str | None]] = defaultdict(Counter)
    for each in grades:
        if each.topic is not None:
            answers[each.topic][each.taken_for] += 1
    rows = []
    for name, given in answers.items():
        turns, hits = given.total(), given.pop(name, 0)
        if given:
            rows.append(TopicRow(mask_text(name), given.most_common(1)[0][0], turns, hits / turns))
    return sorted(rows, key=lambda row: (row.accuracy, row.name))


def by_verdict(grades: Grades, basis: Basis) -> list[VerdictRow]:
    """A row for each verdict that was given to a turn with a label of that kind."""
    counts = Counter((each.verdict, each.is_right(basis)) for each in grades)
    turns = {verdict: counts[verdict, True] + counts[verdict, False] for verdict in get_args(Verdict)}
    return [VerdictRow(verdict, count, counts[verdict, False] / count) for verdict, count in turns.items() if count]


def accepted_astray(grades: Grades) -> int:
    """How many accepted turns rightly had no concept, but got a wrong topic or were outside the domain."""
    return sum(
        not any(right for _, _, right in each.concepts)
        for each in grades
        if each.verdict == "accept" and each.concepts_right and each.is_right("topic") is False
    )
