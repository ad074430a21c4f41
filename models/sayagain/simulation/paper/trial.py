"""Greedy test dialogues, from which everything said about a strategy is counted."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sayagain.arrays import Bools, Ints
from sayagain.simulation.paper.simulator import Environment, Simulator, Step
from sayagain.simulation.paper.task import Task


@dataclass(frozen=True)
class Trial:
    """The first dialogue of each line. `live[turn, line]` says whether it was still going."""

    task: Task
    goals: Ints
    steps: list[Step]
    live: Bools

    @property
    def states(self) -> Ints:
        """The state of every turn of every dialogue; `acts` and `turn_numbers` are in the same order."""
        return np.array([step.state for step in self.steps])[self.live]

    @property
    def acts(self) -> Ints:
        return np.array([step.act for step in self.steps])[self.live]

    @property
    def turn_numbers(self) -> Ints:
        return self.live.nonzero()[0] + 1

    def means(self) -> dict[str, float]:
        """Turns, task completion and undiscounted cost, for a dialogue."""
        totals = {
            "turns": self.live.sum(),
            "completion": np.sum([step.completion for step in self.steps], where=self.live),
            "cost": np.sum([step.cost for step in self.steps], where=self.live),
        }
        return {name: round(float(total) / len(self.goals), 3) for name, total in totals.items()}


def run_trial(environment: Environment, policy: Ints, dialogues: int, random: Generator) -> Trial:
    """Follow a policy, given as the act of each state, without exploring."""
    simulator = Simulator(environment, dialogues, random)
    goals, going = simulator.goals.copy(), np.ones(dialogues, bool)
    steps, live = [], []
    while going.any():
        steps.append(simulator.step(policy[simulator.state]))
        live.append(going)
        going = going & ~steps[-1].ended
    return Trial(environment.task, goals, steps, np.array(live))
