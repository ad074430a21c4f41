"""Noticing a recogniser that has stopped sending real scores, so that every result reads the same."""

from sayagain.turn import Turn

CONSTANT_AFTER = 100  # Turns in a row.


class ScoreRuns:
    """For each kind of score, how many turns in a row have had the same one. Turns without it break no run."""

    def __init__(self) -> None:
        self._runs: dict[str, tuple[frozenset[float], int]] = {}

    def observe(self, turn: Turn) -> None:
        if not turn.nbest or not turn.nbest[0].text:
            return
        best = turn.nbest[0]
        kinds = {
            "confidence": [best.confidence],
            "score": [best.score, turn.nbest[-1].score],
            "word_confidence": [word.confidence for word in best.words or ()],
        }
        for kind, found in kinds.items():
            if scores := frozenset([score for score in found if score is not None]):
                last, run = self._runs.get(kind, (scores, 0))
                self._runs[kind] = scores, run + 1 if scores == last else 1

    def constant(self) -> dict[str, bool]:
        """For each kind of score seen so far, whether it is constant now."""
        return {kind: run >= CONSTANT_AFTER for kind, (_, run) in self._runs.items()}
