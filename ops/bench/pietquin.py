"""What Pietquin's two experiments learn over many seeds, and how fast they run. Prints Markdown tables."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median
from time import process_time

import click

from sayagain.simulation.paper import Experiment, Result, experiment
from sayagain.simulation.paper.recognition import DIFFICULTIES, Recognition
from sayagain.simulation.paper.signals import CLOSE, CONFIRM, QUERY
from sayagain.simulation.paper.understanding import Understanding

FIRST_SEED = 100  # The settings were chosen on lower seeds, which the tests also use.

Measures = Callable[[Result], Iterator[tuple[str, float]]]


def share_of_acts(result: Result, kind: int, holds: Callable[[int], bool]) -> float:
    """Of the acts of one kind, the share that were taken in a state for which `holds` is true."""
    trial = result.trial
    states = trial.states[trial.task.kinds[trial.acts] == kind].tolist()
    return sum(map(holds, states)) / len(states)


def computers(result: Result) -> Iterator[tuple[str, float]]:
    seen, task = result.behaviour, result.trial.task
    in_order, out_of_order = seen.precedence["two-valued", "number"], seen.precedence["number", "two-valued"]
    yield "Two-valued field before numeric, of such pairs", in_order / (in_order + out_of_order)
    yield "Questions about the brand", seen.fields["brand"].questions / seen.question_sizes.total()
    yield "Queries before all 7 values are known", share_of_acts(result, QUERY, lambda s: task.count_known(s) < 7)
    for found, reaction in ("no", "relax a constraint"), ("many", "ask"), ("few", "close"):
        yield f"On {found} records: {reaction}", seen.share(f"the query finds {found} records", reaction)


def ticket(result: Result) -> Iterator[tuple[str, float]]:
    seen, low = result.behaviour, result.trial.task.low_bit
    questions = seen.question_sizes.total()
    same_list = seen.pairings["origin", "destination"] + seen.pairings["departure time", "arrival time"]
    yield "Questions that join both cities or both times", same_list / questions
    for size in 2, 3:
        yield f"Questions on {size} values", seen.question_sizes[size] / questions
    yield "Confirmations made on low confidence", share_of_acts(result, CONFIRM, lambda state: state >= low)
    yield "Closings when full and confident", share_of_acts(result, CLOSE, lambda state: state == low - 1)


def column(trial: Experiment, measures: Measures, seeds: int) -> dict[str, str]:
    rows, speeds = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + seeds):
        start = process_time()
        result = trial.run(seed)
        speeds.append(result.training_dialogues / (process_time() - start))
        rows.append(dict(measures(result)))
    shares = {name: sorted(100 * row[name] for row in rows) for name in rows[0]}
    cells = {f"{name}, %": f"{median(s):.1f} ({s[0]:.1f}–{s[-1]:.1f})" for name, s in shares.items()}
    return cells | {"Dialogues a CPU second, learning included": f"{round(median(speeds), -3):,.0f}"}


@click.command(help=__doc__)
@click.option("--seeds", type=click.IntRange(min=1), default=10, show_default=True)
def main(seeds: int) -> None:
    easy_brand = Recognition(difficulties=DIFFICULTIES | {"brand": DIFFICULTIES["two-valued"]})
    no_swaps = Understanding(swaps=0, ambiguous_confidence=1)
    for name, measures, change, parts in (
        ("computers", computers, "Brand easy to recognise", {"recognition": easy_brand}),
        ("train-ticket", ticket, "Values never swap", {"understanding": no_swaps}),
    ):
        usual = experiment(name)
        changed = replace(usual, environment=replace(usual.environment, **parts))
        first, second = column(usual, measures, seeds), column(changed, measures, seeds)
        print(f"| `{name}`, simulated: median (range) of {seeds} seeds | Default | {change} |\n|---|---|---|")
        print(*(f"| {row} | {first[row]} | {second[row]} |" for row in first), "", sep="\n")


if __name__ == "__main__":
    main()
