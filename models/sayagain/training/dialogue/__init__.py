"""Fitting the dialogue step and the error model on held-out calls."""

from collections.abc import Sequence

from sayagain.decision import Decision
from sayagain.dialogue import DialogueModel, ErrorModel
from sayagain.domain import Domain
from sayagain.turn import Turn


def fit_dialogue(
    domain: Domain, held_out: Sequence[tuple[Turn, Decision]], *, preset: str, max_wrong: float | None, seed: int
) -> tuple[DialogueModel, list[str]]:
    """The dialogue model, and notes for the user."""
    return DialogueModel(), []


def fit_errors(domain: Domain, held_out: Sequence[tuple[Turn, Decision]]) -> ErrorModel | None:
    """The error model, or None where the labels cannot support one."""
    return None
