import re

from sayagain.domain import Domain
from sayagain.evaluation.cases import make_cases
from sayagain.evaluation.report import report
from sayagain.evaluation.trials import judge
from sayagain.training import train
from sayagain.turn import Turn
from shop_calls import decision


def topical(text, truth, topic, confidence):
    fields = {"topics": [{"name": topic, "confidence": confidence}], "domain": {"score": confidence, "inside": True}}
    return Turn(text, 0, truth=truth), decision([(text, 0.9)], **fields)


def page_of(decided):
    cases = make_cases(decided)
    return report(train(Domain()), cases, judge(cases), {})


def test_mistakes_of_topic_are_listed_surest_first_and_apart_from_turns_let_in():
    page = page_of(
        [
            topical("right", {"topic": "buy"}, "buy", 0.99),
            topical("unsure", {"topic": "buy"}, "sell", 0.6),
            topical("sure", {"topic": "buy"}, "sell", 0.9),
            topical("weather", {"in_domain": False}, "buy", 0.95),
        ]
    )
    in_domain, let_in = page.split("Most confident mistakes")[1].split("Out-of-domain turns that were let in")
    assert [re.findall(r"(\w+) #0", part) for part in (in_domain, let_in)] == [["sure", "unsure"], ["weather"]]
    assert "Weakest topics" in page
    assert "Concepts" not in page


def test_a_report_can_be_made_when_nothing_was_decided():
    page = page_of([(Turn("c", 0, truth={"text": "red", "concepts": [{"name": "red"}], "topic": "buy"}), None)])
    assert "1 labelled turns" in page
    assert "Most confident mistakes" not in page
