"""Q-learning against the simulator (Pietquin, §3 and §4), minimising the discounted cost."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sayagain.arrays import Floats, Ints
from sayagain.simulation.paper.simulator import Environment, Simulator, Step

Progress = Callable[[int, int], None]


@dataclass(frozen=True, kw_only=True)
class QLearning:
    """Exploration falls evenly between its two values. On its nth visit an entry moves by `pace / (pace + n − 1)`."""

    dialogues: int = 300_000
    discount: float = 1.0
    exploration: tuple[float, float] = (0.6, 0.2)
    pace: float = 10.0
    lines: int = 1_000

    def learn(self, environment: Environment, random: Generator, progress: Progress | None = None) -> Ints:
        """The greedy act of each state."""
        allowed = environment.task.allowed
        values, visits = np.where(allowed, 0.0, np.inf), np.zeros(allowed.shape)
        choices, counts = np.argsort(~allowed, axis=1, kind="stable"), allowed.sum(axis=1)  # Allowed acts come first.
        simulator, done = Simulator(environment, self.lines, random), 0
        while done < self.dialogues:
            states = simulator.state
            exploring = random.random(self.lines) < np.interp(done, (0, self.dialogues), self.exploration)
            at_random = choices[states, random.integers(counts[states])]
            step = simulator.step(np.where(exploring, at_random, values.argmin(axis=1)[states]))
            self.update(values, visits, step)
            done += int(step.ended.sum())
            if progress:
                progress(min(done, self.dialogues), self.dialogues)
        policy: Ints = values.argmin(axis=1)
        return policy

    def update(self, values: Floats, visits: Floats, step: Step) -> None:
        """`Q(s,a) += rate (r + γ min Q(s',·) − Q(s,a))`. Lines that share an entry move it towards their mean."""
        targets = step.cost + self.discount * np.where(step.final, 0, values.min(axis=1)[step.next_state])
        entries = np.ravel_multi_index((step.state, step.act), values.shape)
        counts = np.bincount(entries)
        seen = np.flatnonzero(counts)
        weight = self.pace * counts[seen]
        error = np.bincount(entries, targets)[seen] / counts[seen] - values.flat[seen]
        values.flat[seen] += weight / (weight + visits.flat[seen]) * error
        visits.flat[seen] += counts[seen]
