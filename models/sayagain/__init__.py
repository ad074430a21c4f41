"""Calibrated confidences and verdicts for a speech recogniser's output.

decider = sayagain.load("bundle")
decision = decider.decide({"call_id": "c1", "turn": 0, "text": "move fifty dollars to savings"})
print(decision["verdict"])
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sayagain.errors import BundleError, DomainError, InputError, SayagainError

if TYPE_CHECKING:
    from sayagain.decide import Decider, load

__all__ = ["BundleError", "Decider", "DomainError", "InputError", "SayagainError", "load"]


def __getattr__(name: str) -> Any:
    """Import the models on first use, so that commands such as `convert` start without them."""
    if name in ("Decider", "load"):
        return getattr(import_module("sayagain.decide"), name)
    raise AttributeError(f"module 'sayagain' has no attribute {name!r}")
