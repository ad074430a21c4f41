"""What a reader of an evaluation must know before trusting its figures."""

from collections import Counter

from sayagain.evaluation.grades import Grades
from sayagain.evaluation.measures import upper_bound

_ENOUGH_TURNS = 200  # With fewer, a percentage can be ten points out.


def cautions(grades: Grades) -> list[str]:
    found = []
    if 0 < len(grades) < _ENOUGH_TURNS:
        found.append(
            f"Too few labelled turns to trust these figures: {len(grades)}. An error that none of them shows could "
            f"still be in {upper_bound(0, len(grades)):.0%} of turns. Label {_ENOUGH_TURNS} or more; `sayagain review` "
            "picks them."
        )
    if refused := sum(each.verdict is None for each in grades):
        found.append(
            f"Labelled turns that were refused, and got no decision: {refused:,} of {len(grades):,}. Their concepts, "
            "topics and state count as missed, and they are left out of the verdicts and thresholds."
        )
    if priors := Counter(part for each in grades for part in each.uncalibrated):
        parts = ", ".join(f"{part} in {count:,} turns" for part, count in priors.items())
        found.append(f"Not calibrated, since training had too few labels for such recogniser output: {parts}.")
    return found
