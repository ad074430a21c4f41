"""`sayagain compare`: what a new bundle changes, and whether it is better."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import orjson
from msgspec.structs import replace

from sayagain.commands.inputs import Refusals, files_argument, reading_options
from sayagain.commands.labelled import doubtful_remarks, json_option, labels_option
from sayagain.commands.options import SOME_REFUSED, option
from sayagain.commands.tables import echo_table
from sayagain.corpus.files import ReadOptions
from sayagain.errors import SayagainError

if TYPE_CHECKING:
    from sayagain.evaluation.comparison import Difference

_CONCLUSIONS = {
    "better": "The new bundle is better.",
    "worse": "The new bundle is worse.",
    "mixed": "The new bundle is better in some ways and worse in others.",
    "unclear": "Neither bundle is clearly better.",
    None: "No turn has labels, so neither bundle can be called better.",
}


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@files_argument
@labels_option
@reading_options
@json_option
@option("--show", type=click.IntRange(min=0), default=10, metavar="N", help="List the first N turns that change.")
@option(
    "--tolerance",
    type=click.FloatRange(min=0),
    default=0.0,
    metavar="GAP",
    help="Overlook a difference this small in any figure; 0.01 is one point of a percentage.",
)
@option("--max-changed", type=click.FloatRange(0, 1), metavar="SHARE", help="Also fail if more verdicts change.")
def compare(
    old: Path,
    new: Path,
    files: tuple[str, ...],
    label_files: tuple[str, ...],
    reading: ReadOptions,
    as_json: bool,
    show: int,
    tolerance: float,
    max_changed: float | None,
) -> None:
    """Show which verdicts change from the bundle OLD to NEW and, with labels, which is better.

    The exit status is 0 if NEW passes; 1 if it is clearly worse by any figure, changes more than --max-changed, or
    some input was refused; and 2 if the comparison could not be made.
    """
    from sayagain.bundle import load_bundle
    from sayagain.corpus.labels import stream_labelled
    from sayagain.evaluation.comparison import Changes, differences, summary
    from sayagain.evaluation.deciding import LogRun, clear_decider, known_labels
    from sayagain.evaluation.grades import Grades
    from sayagain.evaluation.intervals import LEAST_CALLS
    from sayagain.evaluation.trials import judge

    bundles = [load_bundle(old), load_bundle(new)]
    refusals = Refusals()
    run = LogRun([clear_decider(bundle) for bundle in bundles], refusals)
    before, after = map(known_labels, bundles)
    either = replace(
        after,
        concepts=before.concepts | after.concepts,
        slots=before.slots + after.slots,
        topics=before.topics | after.topics,
    )
    changes, sides = Changes(show), (Grades(), Grades())
    for turn, pair in run.decide(stream_labelled(files, reading, label_files, either, refusals, measuring=True)):
        if pair[0] and pair[1]:
            changes.add(pair[0], pair[1])
        for grades, decision in zip(sides, pair, strict=True):
            grades.add(turn, decision)
    if not changes.moves:
        raise SayagainError("no turn could be decided, so there is nothing to compare")

    one, other = map(judge, sides)
    for remark in doubtful_remarks(run.doubtful):
        click.echo(f"sayagain: {remark}", err=True)
    if (label_files or one.turns) and one.calls < LEAST_CALLS:
        click.echo(f"sayagain: telling which is better takes labels in {LEAST_CALLS} calls or more", err=True)
    rows = differences(one, other, tolerance=tolerance)
    result = summary(bundles, changes, rows, one.turns)
    changes_too_much = max_changed is not None and changes.share > max_changed
    result["passed"] = result["conclusion"] not in ("worse", "mixed") and not changes_too_much
    if as_json:
        click.echo(orjson.dumps(result))
    else:
        _echo(result, rows)
    if changes_too_much:
        click.echo(
            f"sayagain: {changes.share:.2%} of verdicts change, and --max-changed is {max_changed:.2%}", err=True
        )
    refusals.finish()
    if not result["passed"]:
        raise click.exceptions.Exit(SOME_REFUSED)


def _echo(result: dict[str, Any], rows: "list[Difference]") -> None:
    changed, turns = result["changed"], result["turns"]
    click.echo(f"{result['old']} to {result['new']}: {changed:,} of {turns:,} verdicts change ({changed / turns:.1%})")
    if moves := [[move["old"], move["new"], f"{move['turns']:,}"] for move in result["moves"]]:
        echo_table(["Old verdict", "New verdict", "Turns"], moves, "<<>")
    if examples := [
        [str(each[key]) for key in ("call_id", "turn", "old", "new", "text")] for each in result["examples"]
    ]:
        echo_table(["Call", "Turn", "Old", "New", "Heard"], examples, "<><<<")
    if rows:
        cells = [
            [measure.title, measure.show(old), measure.show(new), measure.show_interval(interval, "+"), finding]
            for measure, old, new, interval, finding in rows
        ]
        echo_table(
            [f"On {result['labelled']:,} labelled turns", "Old", "New", "Change, 95% interval", ""], cells, "<>>><"
        )
    click.echo(f"\n{_CONCLUSIONS[result['conclusion']]}")
