"""Two bundles on the same turns: which verdicts change, and which bundle is better."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sayagain.arrays import Floats
from sayagain.bundle import Bundle
from sayagain.decision import Decision
from sayagain.evaluation import figures as named
from sayagain.evaluation.figures import Figures, Measure, figures
from sayagain.evaluation.intervals import LEVEL, Interval, resample
from sayagain.evaluation.trials import Judged
from sayagain.masking import Masker

Finding = Literal["better", "worse", "unclear"]
Conclusion = Literal["better", "worse", "mixed", "unclear"]

# Calibration errors and rank measures are left out: a useless bundle can have a perfect ECE.
_COMPARED = (
    named.WORD_NCE,
    named.CONCEPT_F1,
    named.CONCEPT_ICE,
    named.TOPIC_ACCURACY,
    named.DOMAIN_EER,
    named.FALSE_REJECTION,
    named.OOD_RECALL,
    named.JOINT_STATE,
    named.ACCEPTED,
    named.WRONG_AMONG_ACCEPTED,
)


@dataclass
class Changes:
    """How many turns went from each verdict to each, and the first few that changed."""

    most_kept: int
    moves: Counter[tuple[str, str]] = field(default_factory=Counter)
    kept: list[tuple[Decision, Decision]] = field(default_factory=list)

    def add(self, old: Decision, new: Decision) -> None:
        self.moves[old["verdict"], new["verdict"]] += 1
        if old["verdict"] != new["verdict"] and len(self.kept) < self.most_kept:
            self.kept.append((old, new))

    @property
    def changed(self) -> dict[tuple[str, str], int]:
        """The moves between different verdicts, the commonest first."""
        return {(old, new): count for (old, new), count in self.moves.most_common() if old != new}

    @property
    def share(self) -> float:
        return sum(self.changed.values()) / max(self.moves.total(), 1)


class Difference(NamedTuple):
    """One figure of both bundles. The interval is of new less old."""

    measure: Measure
    old: float | None
    new: float | None
    interval: Interval | None
    finding: Finding


def differences(old: Judged, new: Judged, *, tolerance: float = 0.0, seed: int = 0) -> list[Difference]:
    """Each figure of two bundles on the same cases, paired by drawing the same calls for both.

    The intervals are widened to hold together at 95% (Bonferroni), so that ten figures do not give ten chances of a
    false alarm. A figure is better or worse only if its whole interval lies more than `tolerance` from zero.
    """
    from scipy.special import stdtrit

    def gaps(draws: Floats | None) -> Figures:
        one, other = figures(old, draws), figures(new, draws)
        pairs = {measure: (one.get(measure), other.get(measure)) for measure in _COMPARED}
        return {measure: b - a for measure, (a, b) in pairs.items() if a is not None and b is not None}

    before, after = figures(old), figures(new)
    samples = resample(gaps, old.calls, seed=seed)
    rows = []
    for measure in _COMPARED:
        a, b = before.get(measure), after.get(measure)
        if a is not None and b is not None and measure in samples:
            margin = float(stdtrit(old.calls - 1, 1 - (1 - LEVEL) / 2 / len(samples)) * samples[measure].std(ddof=1))
            gain = (b - a) * measure.better
            finding: Finding = "unclear" if abs(gain) - margin <= tolerance else "better" if gain > 0 else "worse"
            rows.append(Difference(measure, a, b, (b - a - margin, b - a + margin), finding))
        elif a is not None or b is not None:
            rows.append(Difference(measure, a, b, None, "unclear"))
    return rows


def conclusion(rows: Iterable[Difference]) -> Conclusion:
    """What the figures say of the new bundle, taken together."""
    findings = {row.finding for row in rows}
    if "worse" in findings:
        return "mixed" if "better" in findings else "worse"
    return "better" if "better" in findings else "unclear"


def summary(bundles: list[Bundle], changes: Changes, rows: list[Difference], labelled: int) -> dict[str, Any]:
    """The comparison as plain data, masked. `labelled` is the number of turns behind the figures."""
    first, second = (Masker(bundle.domain) for bundle in bundles)
    measures: dict[str, dict[str, Any]] = {}
    for row in rows:
        measures.setdefault(row.measure.group, {})[row.measure.key] = {
            "old": row.old and round(row.old, 4),
            "new": row.new and round(row.new, 4),
            "interval": row.interval and [round(end, 4) for end in row.interval],
            "finding": row.finding,
        }
    return {
        "old": bundles[0].name,
        "new": bundles[1].name,
        "turns": changes.moves.total(),
        "changed": sum(changes.changed.values()),
        "moves": [{"old": old, "new": new, "turns": count} for (old, new), count in changes.changed.items()],
        "examples": [
            {
                "call_id": new["call_id"],
                "turn": new["turn"],
                "old": old["verdict"],
                "new": new["verdict"],
                "reasons": new["reasons"],
                "text": (first.for_display(old) if old.get("revealed") else second.for_display(new))["text"],
            }
            for old, new in changes.kept
        ],
        "labelled": labelled,
        "measures": measures,
        "conclusion": conclusion(rows) if labelled else None,
    }
