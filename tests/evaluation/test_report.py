import re

from sayagain.domain import Domain
from sayagain.evaluation.cautions import cautions
from sayagain.evaluation.grades import Grades, make_grades
from sayagain.evaluation.mistakes import Mistakes
from sayagain.evaluation.report import report
from sayagain.evaluation.trials import judge
from sayagain.turn import Turn
from shop_calls import decision


def topical(text, truth, topic, confidence, **fields):
    fields |= {"topics": [{"name": topic, "confidence": confidence}], "domain": {"score": confidence, "inside": True}}
    return Turn(text, 0, truth=truth), decision([(text, 0.9)], **fields)


def meaning(text, heard="red", name="colour", **fields):
    """A turn that meant red."""
    truth = {"concepts": [{"name": name, "value": "red"}]}
    return Turn(text, 0, truth=truth), decision([(text, 0.9)], [(name, heard, 0.99)], **fields)


def page_of(decided):
    grades, mistakes = Grades(), Mistakes(Domain())
    for pair in decided:
        mistakes.add(*pair, grades.add(*pair))
    return report("b", grades, judge(grades), {}, mistakes.tables(grades.stands), cautions(grades))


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


def test_wrong_accepts_come_first_with_the_confidence_that_the_bundle_had():
    page = page_of(
        [
            meaning("asked", "blue", verdict="reprompt", confidence=0.97),
            meaning("checked", "blue", verdict="confirm", confidence=0.93),
            meaning("taken", "blue", confidence=0.81),
            meaning("resent", "blue", confidence=0.99),
            meaning("resent"),
        ]
    )
    assert re.findall(r"(\w+) #0.*?([\d.]+)%", page) == [("taken", "81.00"), ("checked", "93.00"), ("asked", "97.00")]


def test_a_turn_accepted_on_a_wrong_topic_alone_is_told_of_where_concepts_judge():
    decided = [meaning("a"), topical("jazz", {"concepts": [], "in_domain": False}, "buy", 0.9)]
    assert "Such turns here: 1." in page_of(decided)


def test_labels_are_masked_by_a_prompt_in_words_and_by_earlier_turns_that_have_no_labels():
    page = page_of(
        [
            (Turn("pin", 0, prompt="What is your PIN?", truth={"text": "7391"}), decision([("heaven", 0.9)])),
            (Turn("card", 0), decision([(word, 0.9) for word in ["my", "card", "number", "is", "4929", "1736"]])),
            (Turn("card", 1, truth={"text": "5028"}), decision([("fine", 0.9)])),
        ]
    )
    mistakes = page.split("Most confident mistakes")[1].split("</section>")[0]
    assert (re.findall(r"(\w+) #\d", mistakes), re.findall("7391|5028", mistakes)) == (["pin", "card"], [])


def test_the_worst_concept_is_marked_but_not_for_one_slip_in_a_rare_one():
    hits = {"common": [True] * 9 + [False], "weak": [True] * 3 + [False] * 2, "rare": [False]}
    decided = [meaning(f"{name}{at}", "red" * hit, name) for name in hits for at, hit in enumerate(hits[name])]
    assert re.findall(r"(\w+) \(worst\)", page_of(decided)) == ["weak"]


def test_a_few_turns_get_a_warning_and_no_empty_chart():
    page = page_of([meaning(str(at), "blue" if at < 2 else "red", verdict="confirm") for at in range(20)])
    assert "Too few labelled turns to trust these figures: 20." in page
    assert "<b>n/a</b><small>no turn was accepted" in page
    assert 'points=""' not in page


def test_refused_turns_are_told_of_and_give_no_second_share_accepted():
    decided = [meaning("a"), meaning("b", verdict="confirm"), meaning("c", verdict="confirm")]
    page = page_of(decided + [(meaning(name)[0], None) for name in "def"])
    assert "got no decision: 3 of 6." in page
    shares = re.findall(r"(?:Turns accepted</span><b>|bundle accepts |>accept</td><td[^>]*>)([\d.]+%)", page)
    assert shares == ["33.3%"] * 3


def test_priors_are_warned_of_only_where_they_enter_a_figure():
    unlabelled = topical("yes", {"text": "yes"}, "buy", 0.1, uncalibrated=["topics"])
    labelled = topical("buy", {"topic": "buy"}, "buy", 0.9, uncalibrated=["topics", "words"])
    assert cautions(make_grades([unlabelled] * 200)) == []
    (caution,) = cautions(make_grades([unlabelled] * 200 + [labelled] * 2))
    assert caution.endswith(": topics in 2 turns.")


def test_a_report_can_be_made_when_nothing_was_decided():
    page = page_of([(Turn("c", 0, truth={"text": "red", "concepts": [{"name": "red"}], "topic": "buy"}), None)])
    assert "1 labelled turns" in page
    assert "Most confident mistakes" not in page
