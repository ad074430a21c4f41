"""`sayagain evaluate`: measure a bundle on labelled turns."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson

from sayagain.commands.inputs import Refusals, files_argument, reading_options
from sayagain.commands.labelled import doubtful_remarks, json_option, labels_option
from sayagain.commands.options import model_option, option, records_option
from sayagain.commands.outputs import PAGE, output_option
from sayagain.commands.tables import echo_table
from sayagain.corpus.files import ReadOptions
from sayagain.errors import SayagainError

if TYPE_CHECKING:
    from sayagain.evaluation.figures import Measure
    from sayagain.evaluation.intervals import Interval
    from sayagain.evaluation.trials import Judged


@click.command()
@model_option
@records_option
@files_argument
@labels_option
@reading_options
@json_option
@option("--intervals", "with_intervals", is_flag=True, help="Add the 95% intervals to the JSON.")
@output_option(
    "--report",
    "page",
    PAGE,
    metavar="PAGE.html",
    help="Also write a page: where to set the threshold, charts, and the most confident mistakes.",
)
def evaluate(
    model: Path,
    records: Path | None,
    files: tuple[str, ...],
    label_files: tuple[str, ...],
    reading: ReadOptions,
    as_json: bool,
    with_intervals: bool,
    page: Path | None,
) -> None:
    """Measure a bundle on labelled turns.

    Turns without labels are decided too, as part of their calls, and are not counted.
    """
    from sayagain.bundle import load_bundle
    from sayagain.corpus.labels import stream_labelled
    from sayagain.evaluation.cautions import cautions
    from sayagain.evaluation.deciding import LogRun, clear_decider, known_labels
    from sayagain.evaluation.figures import summary
    from sayagain.evaluation.grades import Grades
    from sayagain.evaluation.intervals import intervals
    from sayagain.evaluation.mistakes import Mistakes
    from sayagain.evaluation.report import report
    from sayagain.evaluation.trials import judge

    bundle = load_bundle(model)
    refusals = Refusals()
    run = LogRun([clear_decider(bundle, records)], refusals)
    log = stream_labelled(files, reading, label_files, known_labels(bundle), refusals, measuring=True)
    grades, mistakes = Grades(), Mistakes(bundle.domain)
    for turn, (decision,) in run.decide(log):
        case = grades.add(turn, decision)
        if page:
            mistakes.add(turn, decision, case)

    judged = judge(grades)
    remarks = [*cautions(grades), *doubtful_remarks(run.doubtful)]
    for remark in remarks:
        click.echo(f"sayagain: {remark}", err=True)
    if not grades:
        raise SayagainError("no turn has labels to measure: give turns a `truth`, or join labels with --labels FILE")

    ranges = intervals(judged) if page or with_intervals or not as_json else {}
    if page:
        if (others := refusals.count - judged.undecided) > 0:
            remarks.append(
                f"Input that was refused, besides any labelled turns: {others:,}. The command's messages name each."
            )
        tables = mistakes.tables(grades.stands)
        page.write_text(report(bundle.name, grades, judged, ranges, tables, remarks), encoding="utf-8")
    if as_json:
        result = summary(judged)
        for measure, ends in ranges.items() if with_intervals else ():
            result.setdefault("intervals", {}).setdefault(measure.group, {})[measure.key] = [
                round(end, 4) for end in ends
            ]
        click.echo(orjson.dumps(result))
    else:
        _echo(bundle.name, judged, ranges)
    refusals.finish()


def _echo(name: str, judged: "Judged", ranges: "dict[Measure, Interval]") -> None:
    from sayagain.evaluation.figures import WRONG_MEANS, figures
    from sayagain.evaluation.report import THRESHOLD_HEADER, threshold_row
    from sayagain.evaluation.thresholds import settings

    undecided = f", {judged.undecided:,} of them undecided" if judged.undecided else ""
    click.echo(f"{name} on {judged.turns:,} labelled turns{undecided}, in {judged.calls:,} calls")
    rows = [
        [measure.title, measure.show(value), measure.show_interval(ranges.get(measure)), measure.meaning]
        for measure, value in figures(judged).items()
    ]
    echo_table(["Measure", "Value", "95% interval", "Meaning"], rows, "<>><")
    if judged.basis and judged.meaning:
        echo_table(THRESHOLD_HEADER, list(map(threshold_row, settings(judged))), "<>>>>><")
        click.echo(
            f"\nA turn is wrong if {WRONG_MEANS[judged.basis]}. These thresholds are the best on these very turns;\n"
            "the command finds its own on the training calls, with a 95% margin, and so usually accepts fewer."
        )
