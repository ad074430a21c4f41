"""The paper's two experiments. It gives no weights or rates, so these were chosen to fit its account of each task."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np

from sayagain.errors import SayagainError
from sayagain.simulation.paper.behaviour import Behaviour, observe
from sayagain.simulation.paper.computers import Computers
from sayagain.simulation.paper.cost import Cost
from sayagain.simulation.paper.learning import Progress, QLearning
from sayagain.simulation.paper.recognition import Recognition
from sayagain.simulation.paper.simulator import Environment
from sayagain.simulation.paper.train_ticket import TrainTicket
from sayagain.simulation.paper.trial import Trial, run_trial
from sayagain.simulation.paper.user import User
from sayagain.simulation.paper.wording import strategy_in_words, transcript

TEST_DIALOGUES = 2_000
SAMPLE_DIALOGUES = 3
WIDTH = 100


@dataclass(frozen=True)
class Result:
    """A learned strategy, as its greedy test dialogues show it."""

    task: str
    seed: int
    training_dialogues: int
    trial: Trial
    behaviour: Behaviour

    def summary(self) -> dict[str, Any]:
        """Plain data, ready for JSON."""
        return {
            "task": self.task,
            "simulated": True,
            "seed": self.seed,
            "dialogues": {"training": self.training_dialogues, "test": self.behaviour.dialogues},
            "means": self.trial.means(),
            "strategy": strategy_in_words(self.behaviour),
            "acts": {situation: dict(acts.most_common()) for situation, acts in self.behaviour.reactions.items()},
            "fields": {name: asking._asdict() for name, asking in self.behaviour.fields.items()},
            "samples": [transcript(self.trial, line) for line in range(SAMPLE_DIALOGUES)],
        }

    def describe(self) -> str:
        """The strategy in words, then the first few test dialogues."""
        summary = self.summary()
        means = summary["means"]
        lines = [
            f"The strategy for {self.task}, learned from {self.training_dialogues:,} simulated dialogues",
            "",
            *(
                fill(rule, WIDTH, initial_indent=f"{number:>3}. ", subsequent_indent=" " * 5)
                for number, rule in enumerate(summary["strategy"], 1)
            ),
            "",
            f"Means of {self.behaviour.dialogues:,} simulated test dialogues: {means['turns']:.1f} turns, "
            f"task completion {means['completion']:.2f}, cost {means['cost']:.1f}.",
        ]
        for number, sample in enumerate(summary["samples"], 1):
            lines += ["", f"Sample dialogue {number}"]
            lines += [fill(line, WIDTH, initial_indent="  ", subsequent_indent=" " * 10) for line in sample]
        return "\n".join(lines)


@dataclass(frozen=True)
class Experiment:
    """An environment, and how to learn in it."""

    name: str
    environment: Environment
    learning: QLearning

    def run(self, seed: int, progress: Progress | None = None) -> Result:
        """Learn a strategy, then watch it. `progress` gets the dialogues done and their total."""
        random = np.random.default_rng(seed)
        policy = self.learning.learn(self.environment, random, progress)
        trial = run_trial(self.environment, policy, TEST_DIALOGUES, random)
        return Result(self.name, seed, self.learning.dialogues, trial, observe(trial))


def experiment(name: str) -> Experiment:
    """`computers` (§5.1) or `train-ticket` (§5.2)."""
    if name == "computers":
        # Without a discount, the order of two questions that will both be asked makes almost no difference.
        environment = Environment(task=Computers(), cost=Cost(confidence=0.9, completion=15))
        return Experiment(name, environment, QLearning(discount=0.9))
    if name == "train-ticket":
        environment = Environment(
            task=TrainTicket(),
            cost=Cost(confidence=0.5, completion=6),
            user=User(volunteers=0.02),
            recognition=Recognition(crowding=(1.0, 1.1, 3.5)),
        )
        return Experiment(name, environment, QLearning())
    raise SayagainError(f"there is no task {name!r}; choose computers or train-ticket")


def run_task(name: str, *, seed: int, progress: Progress | None = None) -> Result:
    """Run one of the paper's experiments with its default settings."""
    return experiment(name).run(seed, progress)
