"""The cost of a turn (Pietquin, eq. 22)."""

from dataclasses import dataclass

from sayagain.arrays import Bools, Floats


@dataclass(frozen=True, kw_only=True)
class Cost:
    """`r = wN N − wCL f − wTC TC`, where `N` is 1 except on closing and `f = CL_ASR CL_NLU`."""

    turn: float = 1.0
    confidence: float
    completion: float

    def __post_init__(self) -> None:
        # If a confident turn earned more than it cost, the best strategy would never close.
        if not (self.turn > self.confidence > 0 and self.completion > 0):
            raise ValueError(f"weights must be positive, and a turn's above that of confidence, got {self}")

    def charge(self, closing: Bools, confidence: Floats, completion: Floats) -> Floats:
        """The cost of each dialogue's turn. Task completion is paid once, on closing."""
        return self.turn * ~closing - self.confidence * confidence - self.completion * completion * closing
