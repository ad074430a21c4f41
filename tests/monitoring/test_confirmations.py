import pytest

from sayagain.domain import Concept, Domain
from sayagain.monitoring import confirmation, confirming
from sayagain.turn import Act, Turn
from watched import decision

FOODS = {"thai": [], "greek": []}
DOMAIN = Domain(
    concepts={
        "food": Concept(values=FOODS),
        "not_food": Concept(values=FOODS, like="food", role="deny"),
        "yes": Concept(role="affirm"),
        "no": Concept(role="negate"),
    }
)
ASKED = Act("confirm", "food", "thai")
BEFORE = decision(state={"food": {"value": "thai", "confidence": 0.7}})


def answer(*concepts, confidence=0.9):
    found = [dict(zip(("name", "value"), concept.split("="), strict=False)) for concept in concepts]
    return decision(concepts=[concept | {"confidence": confidence} for concept in found])


@pytest.mark.parametrize(
    ("said", "refused"),
    [("yes", False), ("food=thai", False), ("no", True), ("food=greek", True), ("not_food=thai", True)],
)
def test_a_clear_answer_is_set_against_the_confidence_before_it(said, refused):
    assert confirmation(DOMAIN, ASKED, BEFORE, answer(said)) == (pytest.approx(0.3), refused)


@pytest.mark.parametrize(
    "unclear", [answer(), answer("yes", "no"), answer("no", confidence=0.4), answer("not_food=greek")]
)
def test_an_unclear_answer_is_not_counted(unclear):
    assert confirmation(DOMAIN, ASKED, BEFORE, unclear) is None


def test_a_value_that_was_not_believed_has_no_prediction():
    assert confirmation(DOMAIN, Act("confirm", "food", "greek"), BEFORE, answer("yes")) is None


def test_a_no_to_two_values_cannot_be_laid_on_either():
    assert confirming(Turn("c", 1, prompt=[Act("hello"), ASKED])) == ASKED
    assert confirming(Turn("c", 1, prompt=[ASKED, Act("confirm", "area", "north")])) is None
