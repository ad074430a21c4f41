"""The kinds of caller and line. Policies are trained on one kind, and compared on kinds that lie outside it."""

from typing import NamedTuple

Range = tuple[float, float]


class Condition(NamedTuple):
    """Ranges from which each call draws its traits. The caller's are probabilities."""

    opens: Range = (0.3, 0.6)  # Gives a value in reply to the greeting.
    answers: Range = (0.88, 0.98)  # Answers the question.
    keeps_up: Range = (0.55, 0.85)  # Having answered for one slot, goes on to the next that was asked for.
    volunteers: Range = (0.05, 0.25)  # Adds a value that was not asked for.
    corrects: Range = (0.4, 0.8)  # Follows a no with the right value.
    notices: Range = (0.55, 0.85)  # Objects to a wrong value that is read back in passing.
    attends: Range = (0.95, 1.0)  # Says no to a wrong value that is put up outright.
    quits: Range = (0.005, 0.02)  # Hangs up after a prompt, for each time they were made to repeat or heard a mistake.
    noise: Range = (-0.2, 0.2)  # Moves hearings towards the error model's worst, in standard deviations.
    bias: Range = (-0.2, 0.2)  # Added to the log odds of every confidence.


TRAINING = Condition()
UNSEEN = {
    "terse": Condition(opens=(0.05, 0.2), keeps_up=(0.3, 0.5), volunteers=(0.0, 0.02), corrects=(0.1, 0.3)),
    "talkative": Condition(opens=(0.7, 0.9), keeps_up=(0.9, 1.0), volunteers=(0.35, 0.6), corrects=(0.85, 1.0)),
    "impatient": Condition(quits=(0.03, 0.06)),
    "careless": Condition(answers=(0.75, 0.85), notices=(0.2, 0.45), attends=(0.8, 0.92)),
    "fewer errors": Condition(noise=(-0.7, -0.4)),
    "more errors": Condition(noise=(0.4, 0.7)),
    "overconfident": Condition(bias=(0.6, 1.0)),
    "underconfident": Condition(bias=(-1.0, -0.6)),
}
