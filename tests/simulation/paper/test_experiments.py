"""The strategies that Pietquin reports (§5), asserted on the acts of greedy dialogues."""

from dataclasses import replace

import numpy as np
import orjson
import pytest

from sayagain.errors import SayagainError
from sayagain.simulation.paper import experiment, run_task
from sayagain.simulation.paper.recognition import DIFFICULTIES, Recognition
from sayagain.simulation.paper.signals import CLOSE, CONFIRM, QUERY
from sayagain.simulation.paper.understanding import Understanding

SEEDS = [0, 1, 2]
SAME_LIST = [("origin", "destination"), ("departure time", "arrival time")]


@pytest.fixture(scope="module", params=SEEDS)
def computers(request):
    return run_task("computers", seed=request.param)


@pytest.fixture(scope="module", params=SEEDS)
def ticket(request):
    return run_task("train-ticket", seed=request.param)


def run_with(name, **parts):
    usual = experiment(name)
    return replace(usual, environment=replace(usual.environment, **parts)).run(seed=0)


def states_before(result, kind):
    trial = result.trial
    return trial.states[trial.task.kinds[trial.acts] == kind].tolist()


def same_list_share(result):
    behaviour = result.behaviour
    return sum(behaviour.pairings[pair] for pair in SAME_LIST) / behaviour.question_sizes.total()


def test_computers_opens_with_the_greeting(computers):
    assert computers.behaviour.share("nothing is known", "greet") == 1


def test_two_valued_fields_are_asked_before_numeric_ones(computers):
    before = computers.behaviour.precedence
    assert before["two-valued", "number"] > 1.5 * before["number", "two-valued"]


def test_the_brand_is_asked_least_and_almost_never(computers):
    questions = {name: asking.questions for name, asking in computers.behaviour.fields.items()}
    assert questions["brand"] == min(questions.values())
    assert questions["brand"] < 0.02 * sum(questions.values())


def test_it_queries_with_three_values_or_more_but_before_all_seven(computers):
    known = np.array([computers.trial.task.count_known(state) for state in states_before(computers, QUERY)])
    assert np.mean((known >= 3) & (known < 7)) > 0.95
    assert np.mean(known <= 4) > 0.3


@pytest.mark.parametrize(("found", "reaction"), [("no", "relax a constraint"), ("many", "ask"), ("few", "close")])
def test_it_reacts_to_the_number_of_records(computers, found, reaction):
    assert computers.behaviour.share(f"the query finds {found} records", reaction) > 0.6


def test_a_brand_that_is_easy_to_recognise_is_asked_most():
    easy = Recognition(difficulties=DIFFICULTIES | {"brand": DIFFICULTIES["two-valued"]})
    result = run_with("computers", recognition=easy)
    fields = result.behaviour.fields
    assert max(fields, key=lambda name: fields[name].questions) == "brand"
    assert not any("never" in rule and "brand" in rule for rule in result.summary()["strategy"])


def test_the_words_name_the_brand_as_rare(computers):
    assert any("never" in rule and "brand" in rule for rule in computers.summary()["strategy"])


def test_the_ticket_opens_with_the_greeting(ticket):
    assert ticket.behaviour.share("nothing is known", "greet") == 1


def test_almost_no_question_joins_both_cities_or_both_times(ticket):
    assert same_list_share(ticket) < 0.04  # Two of the fifteen pairs: 0.13 by chance.


def test_pairs_outnumber_triples_and_single_questions(ticket):
    sizes = ticket.behaviour.question_sizes
    assert sizes[2] > 1.5 * max(sizes[1], sizes[3])


def test_it_confirms_only_on_low_confidence(ticket):
    low = [bool(state & ticket.trial.task.low_bit) for state in states_before(ticket, CONFIRM)]
    assert len(low) > 200
    assert all(low)


def test_it_closes_only_when_full_and_confident(ticket):
    closed = states_before(ticket, CLOSE)
    assert set(closed) == {0b0_111111}
    assert len(closed) > 0.95 * ticket.behaviour.dialogues


def test_values_of_one_list_are_joined_once_they_cannot_be_confused():
    result = run_with("train-ticket", understanding=Understanding(swaps=0, ambiguous_confidence=1))
    assert same_list_share(result) > 0.08


def test_triples_are_common_once_long_answers_are_no_harder():
    sizes = run_with("train-ticket", recognition=Recognition(crowding=(1, 1, 1))).behaviour.question_sizes
    assert sizes[3] > sizes[2] / 1.5


def test_the_description_holds_the_strategy_and_whole_dialogues(ticket):
    summary = orjson.loads(orjson.dumps(ticket.summary()))
    described = " ".join(ticket.describe().split())
    assert all(rule in described for rule in summary["strategy"])
    for sample in summary["samples"]:
        assert sample[1] == "System: Hello, how can I help?"
        assert sample[-1].startswith(("System: Goodbye.", "Caller: (hangs up)"))


def test_a_seed_fixes_the_result_and_progress_reaches_the_total():
    usual = experiment("computers")
    short = replace(usual, learning=replace(usual.learning, dialogues=20_000))
    reports = []
    assert short.run(5, lambda *report: reports.append(report)).summary() == short.run(5).summary()
    assert short.run(5).summary()["means"] != short.run(6).summary()["means"]
    assert reports == sorted(reports)
    assert reports[-1] == (20_000, 20_000)


def test_an_unknown_task_is_refused_with_the_choices():
    with pytest.raises(SayagainError, match="computers or train-ticket"):
        run_task("trains", seed=0)
