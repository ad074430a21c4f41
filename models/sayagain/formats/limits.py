"""The limits on the size of a turn."""

from collections.abc import Iterable
from operator import attrgetter, itemgetter

from sayagain.errors import InputError
from sayagain.text import UNSPACED, tokens
from sayagain.turn import MAX_ARCS, MAX_HYPOTHESES, MAX_PROMPT, MAX_TEXT, MAX_TURN_BYTES, MAX_WORD, MAX_WORDS, Turn

MAX_TOKENS = 5 * MAX_WORDS  # For text with no spaces between its words.

_WORD, _WORD_OF_ARC = attrgetter("word"), itemgetter(2)


def check_bytes(size: int) -> None:
    """Raise `InputError` if a turn's JSON is too long."""
    if size > MAX_TURN_BYTES:
        raise too_large("a turn", MAX_TURN_BYTES, "bytes", size)


def check_counts(turn: Turn) -> None:
    """Raise `InputError` if the evidence that a reader put into a turn passes any limit."""
    if turn.nbest:
        if len(turn.nbest) > MAX_HYPOTHESES:
            raise too_large("a turn", MAX_HYPOTHESES, "hypotheses", len(turn.nbest))
        for hypothesis in turn.nbest:
            if hypothesis.words:
                if len(hypothesis.words) > MAX_WORDS:
                    raise too_large("a hypothesis", MAX_WORDS, "words", len(hypothesis.words))
                _check_words(map(_WORD, hypothesis.words))
    if turn.graph:
        if len(turn.graph.arcs) > MAX_ARCS:
            raise too_large("a graph", MAX_ARCS, "arcs", len(turn.graph.arcs))
        _check_words(map(_WORD_OF_ARC, turn.graph.arcs))
    if turn.confusion:
        _check_words(word for rivals in turn.confusion for word in rivals.words)
    check_totals(turn)


def check_totals(turn: Turn) -> None:
    """Raise `InputError` past one of the limits that a turn's types cannot state."""
    if turn.prompt and (size := sum([len(act.value or "") for act in turn.acts])) > MAX_PROMPT:
        raise too_large("a prompt", MAX_PROMPT, "characters in its values", size)
    if turn.text and len(turn.text) > MAX_WORD:
        _check_text(turn.text)
    for hypothesis in turn.nbest or ():
        if len(hypothesis.text) > MAX_WORD:
            _check_text(hypothesis.text)
        words = hypothesis.words
        if words and len(words) * MAX_WORD > MAX_TEXT and (size := sum(map(len, map(_WORD, words)))) > MAX_TEXT:
            raise too_large("a hypothesis", MAX_TEXT, "characters in its words", size)
    if turn.confusion and (arcs := sum([len(rivals.words) for rivals in turn.confusion])) > MAX_ARCS:
        raise too_large("a confusion network", MAX_ARCS, "arcs", arcs)


def too_large(whole: str, limit: int, parts: str, count: int | None = None) -> InputError:
    """The refusal of something past a limit."""
    found = "more" if count is None else f"{count:,}"
    return InputError("too_large", f"{whole} may have {limit:,} {parts}, and this has {found}")


def _check_words(words: Iterable[str]) -> None:
    if (size := max(map(len, words), default=0)) > MAX_WORD:
        raise too_large("a word", MAX_WORD, "characters", size)


def _check_text(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise too_large("a hypothesis", MAX_TEXT, "characters", len(text))
    words = text.split()
    if len(words) > MAX_WORDS:
        raise too_large("a hypothesis", MAX_WORDS, "words", len(words))
    _check_words(part for word in words if len(word) > MAX_WORD for part in UNSPACED.split(word))
    if len(text) > MAX_TOKENS and (count := len(tokens(text))) > MAX_TOKENS:
        raise too_large("a hypothesis", MAX_WORDS, "words", count)
