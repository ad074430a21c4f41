"""The page that `sayagain evaluate --report` writes."""

from collections.abc import Mapping, Sequence

import numpy as np

from sayagain.evaluation import figures as named
from sayagain.evaluation import measures
from sayagain.evaluation.breakdown import LEAST_TRUE, accepted_astray, by_concept, by_topic, by_verdict, weakest
from sayagain.evaluation.figures import Figures, Measure
from sayagain.evaluation.grades import Grades
from sayagain.evaluation.intervals import Interval
from sayagain.evaluation.thresholds import LEAST_ACCEPTED, Threshold, settings, sweep
from sayagain.evaluation.trials import Judged
from sayagain.reports.axes import Axis, share_axis
from sayagain.reports.charts import Series, line_chart
from sayagain.reports.page import Html, answer, join, note, page, section, side_by_side, table, tag, tiles, warning

_HEADLINES = (
    named.WORD_NCE,
    named.CONCEPT_F1,
    named.TOPIC_ACCURACY,
    named.DOMAIN_EER,
    named.FALSE_REJECTION,
    named.JOINT_STATE,
    named.ACCEPTED,
    named.WRONG_AMONG_ACCEPTED,
)
_DET_TICKS = (0.001, 0.01, 0.05, 0.2, 0.5, 0.8)
_TOPIC_ROWS = 15
THRESHOLD_HEADER = ["Aim", "Accept from", "Accepted", "Confirmed", "Wrong", "Accepted with a margin", "Command"]
_ASTRAY = "The command also counts as wrong a turn with no concept that is accepted on a wrong topic. Such turns here"
_HOW_TO_SET = (
    "Each row is the lowest threshold on the decisions' confidence that meets its aim on these very turns, so it is a "
    "best case. The command does not set that number. It finds its own threshold on held-out training calls, and must "
    'meet the aim with 95% confidence, so it usually accepts fewer. "With a margin" puts that demand on these turns; '
    "the more labels there are, the less it costs. With too few, the command says so, and its bundle accepts only a "
    "clear yes or no. Those answers, and concepts with a high cost, keep their own thresholds, so evaluate the new "
    "bundle to see what it does."
)


def report(
    name: str,
    grades: Grades,
    judged: Judged,
    intervals: Mapping[Measure, Interval],
    mistakes: Sequence[Html],
    remarks: Sequence[str] = (),
) -> Html:
    """The whole page. Callers' speech is only in the tables of `mistakes`."""
    found = named.figures(judged)
    headlines = [
        (measure.title, measure.show(found[measure]), _remark(measure, found, intervals))
        for measure in _HEADLINES
        if measure in found
    ]
    curves = _reliability(judged), _trade_offs(judged)
    return page(
        f"Evaluation of {name}",
        *map(warning, remarks),
        tiles(headlines),
        _thresholds(grades, judged, found),
        side_by_side(*curves) if all(curve.count("<figure") == 1 for curve in curves) else join(*curves),
        _concepts(grades),
        _topics(grades),
        _section(
            "Most confident mistakes",
            mistakes,
            "Turns that were accepted come first. Look here for wrong labels as well as for faults of the bundle.",
        ),
        _all_figures(found, intervals),
        subtitle=f"{judged.turns:,} labelled turns in {judged.calls:,} calls."
        + (" Ranges are 95% intervals, by bootstrap over calls." if intervals else ""),
    )


def threshold_row(setting: Threshold) -> list[str]:
    """The cells under `THRESHOLD_HEADER`."""
    fractions = setting.accepted, setting.confirmed, setting.wrong_among_accepted, setting.accepted_with_margin
    threshold = "out of reach" if setting.threshold is None else f"{setting.threshold:.3f}"
    return [f"{setting.max_wrong:.0%} wrong", threshold, *map(_share, fractions), setting.command]


def _remark(measure: Measure, found: Figures, intervals: Mapping[Measure, Interval]) -> str:
    if found[measure] is None:
        return "no turn was accepted" if measure is named.WRONG_AMONG_ACCEPTED else "these labels do not define it"
    return measure.show_interval(intervals.get(measure)) or "too few calls or errors for a range"


def _reliability(judged: Judged) -> Html:
    charts = []
    for title, trials in (
        ("Words", judged.words),
        ("Concepts", judged.concepts),
        ("Topics of in-domain turns", judged.topics),
    ):
        confidences, right, counts = trials.counted()
        if (listed := counts * (confidences > 0)).any():
            bins = measures.reliability(confidences, right, listed)
            line = Series("", bins.confidence, bins.accuracy, dots=2 + 5 * np.sqrt(bins.size / bins.size.max()))
            axes = share_axis("Confidence"), share_axis("Share right")
            charts.append(line_chart(f"{title} ({listed.sum():,.0f})", [line], *axes, diagonal=True))
    about = "Honest confidences lie on the diagonal; below it they are too sure. Larger dots hold more items."
    return _section("Reliability", [side_by_side(*charts)] if charts else [], about)


def _trade_offs(judged: Judged) -> Html:
    charts = []
    for title, trials, wrong, right in (
        ("Words", judged.words, "Wrong words", "Right words"),
        ("Concepts", judged.concepts, "Wrong candidates", "True concepts"),
        ("In or out of the domain", judged.domain, "Out-of-domain turns", "In-domain turns"),
    ):
        if curve := measures.det(*trials.counted()):
            rates = np.array([curve.false_acceptance, curve.false_rejection])
            shown = rates[:, ((rates >= _DET_TICKS[0]) & (rates <= _DET_TICKS[-1])).all(axis=0)]
            if shown.shape[1] < 2:
                charts.append(tag("div", tag("h3", title), note("Too few errors to draw a curve.")))
                continue
            lines = [
                Series("", shown[0], shown[1]),
                Series(f"equal error rate, {curve.eer:.1%}", [curve.eer], [curve.eer], dots=4),
            ]
            x, y = (
                Axis(label, _DET_TICKS, ".0%", deviate=True) for label in (f"{wrong} accepted", f"{right} rejected")
            )
            charts.append(line_chart(title, lines, x, y, diagonal=True))
    about = "Both kinds of error at every threshold, on normal deviate scales. Lower and further left is better."
    return _section("Detection error trade-off", [side_by_side(*charts)] if charts else [], about)


def _thresholds(grades: Grades, judged: Judged, found: Figures) -> Html:
    if not judged.basis or not judged.meaning:
        return Html()
    accepted, wrong = found[named.ACCEPTED], found[named.WRONG_AMONG_ACCEPTED]
    today = f"accepts {_share(accepted)} of turns, {_share(wrong)} of them wrongly," if accepted else "accepts no turn,"
    rows = [[*cells, tag("code", command)] for *cells, command in map(threshold_row, settings(judged))]
    verdicts = [
        [row.verdict.replace("_", " "), _share(row.turns / len(judged.meaning)), _share(row.wrong)]
        for row in by_verdict(grades, judged.basis)
    ]
    astray = accepted_astray(grades) if judged.basis == "concepts" else 0
    return section(
        "Where to set the threshold",
        answer(f"As it is, the bundle {today} and confirms {_share(judged.confirmed / len(judged.meaning))}."),
        table(THRESHOLD_HEADER, rows),
        note(_HOW_TO_SET),
        note(f"{_ASTRAY}: {astray:,}." if astray else ""),
        side_by_side(
            _risk(judged, accepted, wrong),
            tag("div", tag("h3", "Verdicts as they are"), table(["Verdict", "Turns", "Wrong if accepted"], verdicts)),
        ),
        about=f"Of {len(judged.meaning):,} decided turns. A turn is wrong if {named.WRONG_MEANS[judged.basis]}.",
    )


def _risk(judged: Judged, accepted: float | None, wrong: float | None) -> Html:
    title, curve = "Error against turns accepted", sweep(judged)
    if len(curve.threshold) < 2:
        return tag("div", tag("h3", title), note(f"A curve takes over {LEAST_ACCEPTED} turns that could be accepted."))
    lines = [Series("as the threshold falls", curve.accepted / len(judged.meaning), curve.wrong / curve.accepted)]
    if accepted and wrong is not None:
        lines.append(Series("the bundle as it is", [accepted], [wrong], dots=5))
    y = Axis("Wrong among them", style=".0%").fitted([0, 0.05, *(each for line in lines for each in line.y)])
    return line_chart(title, lines, share_axis("Turns accepted"), y)


def _concepts(grades: Grades) -> Html:
    concepts = by_concept(grades)
    worst = weakest(concepts)
    rows = [
        [tag("span", f"{row.name} (worst)", class_="bad") if row is worst else row.name]
        + [f"{row.true:,}", f"{row.unheard:,}", _share(row.precision), _share(row.recall)]
        + [named.CONCEPT_F1.show(value) for value in (row.f1, row.ice, row.ece)]
        for row in concepts
    ]
    header = ["Concept", "True", "Never listed", "Precision", "Recall", "F1", "ICE", "ECE"]
    about = (
        "A concept is taken at a confidence of 0.5. One that is never listed needs more phrases or more labels. "
        f"The worst has the lowest F1, leaving aside any that is true fewer than {LEAST_TRUE} times."
    )
    return _section("Concepts", [table(header, rows)] if rows else [], about)


def _topics(grades: Grades) -> Html:
    rows = [[row.name, row.taken_for or "", f"{row.turns:,}", _share(row.accuracy)] for row in by_topic(grades)]
    header = ["Topic", "Most often taken for", "Turns", "Accuracy"]
    return _section("Weakest topics", [table(header, rows[:_TOPIC_ROWS], text_columns=2)] if rows else [])


def _all_figures(found: Figures, intervals: Mapping[Measure, Interval]) -> Html:
    rows = [
        [
            measure.title,
            tag("small", measure.meaning),
            tag("b", measure.show(value)),
            measure.show_interval(intervals.get(measure)),
        ]
        for measure, value in found.items()
    ]
    return _section("All figures", [table(["Measure", "", "Value", "95% interval"], rows, text_columns=2)])


def _section(title: str, blocks: Sequence[Html], about: str = "") -> Html:
    return section(title, *blocks, about=about) if blocks else Html()


def _share(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.1%}"
