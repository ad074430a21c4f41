"""Pietquin's dialogue simulator, and his two experiments in learning a strategy from it."""

from sayagain.simulation.paper.experiments import Experiment, Result, experiment, run_task

__all__ = ["Experiment", "Result", "experiment", "run_task"]
