"""The contract's limits on the size of a turn."""

from sayagain.errors import InputError
from sayagain.text import tokens
from sayagain.turn import MAX_ARCS, MAX_HYPOTHESES, MAX_TURN_BYTES, MAX_WORDS, Turn

MAX_TOKENS = 5 * MAX_WORDS  # For text with no spaces between its words.


def check_bytes(size: int) -> None:
    """Raise `InputError` if a turn's JSON is too long."""
    if size > MAX_TURN_BYTES:
        raise too_large("a turn", MAX_TURN_BYTES, "bytes", size)


def check_counts(turn: Turn) -> None:
    """Raise `InputError` if a turn has too many hypotheses, words or arcs."""
    if turn.text:
        _check_text(turn.text)
    if turn.nbest:
        if len(turn.nbest) > MAX_HYPOTHESES:
            raise too_large("a turn", MAX_HYPOTHESES, "hypotheses", len(turn.nbest))
        for hypothesis in turn.nbest:
            if len(hypothesis.text) > MAX_WORDS:
                _check_text(hypothesis.text)
            if hypothesis.words and len(hypothesis.words) > MAX_WORDS:
                raise too_large("a hypothesis", MAX_WORDS, "words", len(hypothesis.words))
    if turn.graph and len(turn.graph.arcs) > MAX_ARCS:
        raise too_large("a graph", MAX_ARCS, "arcs", len(turn.graph.arcs))
    if turn.confusion and (arcs := sum(len(rivals.words) for rivals in turn.confusion)) > MAX_ARCS:
        raise too_large("a confusion network", MAX_ARCS, "arcs", arcs)


def too_large(whole: str, limit: int, parts: str, count: int | None = None) -> InputError:
    """The refusal of something past a limit."""
    found = "more" if count is None else f"{count:,}"
    return InputError("too_large", f"{whole} may have {limit:,} {parts}, and this has {found}")


def _check_text(text: str) -> None:
    if (count := len(text.split())) > MAX_WORDS:
        raise too_large("a hypothesis", MAX_WORDS, "words", count)
    if len(text) > MAX_TOKENS and (count := len(tokens(text))) > MAX_TOKENS:
        raise too_large("a hypothesis", MAX_WORDS, "words", count)
