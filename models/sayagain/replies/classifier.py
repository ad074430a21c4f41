"""Replies by language: from fitted weights where there are some, and from the usual phrases elsewhere."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec

from sayagain.languages.yes_and_no import NEGATORS, OTHER_REPLIES, USUAL_WORDS
from sayagain.replies.ngrams import NgramModel, Weights
from sayagain.text import tokens as tokens_of

FITTED_LANGUAGES = ("en", "fr")
WHOLE_PHRASE, OPENING_PHRASE = 0.97, 0.85
"""The probability of a listed phrase's reply, when the phrase is all that was said and when other words follow."""


class Replies(NamedTuple):
    """The probability of each reply, as an answer to a read-back. Several may be high; for a request, none is."""

    yes: float = 0.0
    no: float = 0.0
    unsure: float = 0.0
    wait: float = 0.0
    repeat: float = 0.0
    person: float = 0.0
    goodbye: float = 0.0


NO_REPLY = Replies()


class ReplyClassifier:
    """Reads replies in one language, given by its base code. In a language that it does not know, it finds none."""

    def __init__(self, language: str) -> None:
        self._model = _fitted(language) if language in FITTED_LANGUAGES else _Phrases(language)
        self.cues = self._model.cues
        """Every reply has one of these words."""

    def classify(self, tokens: Sequence[str]) -> Replies:
        """The replies in an utterance, given as `sayagain.text.tokens` writes it."""
        if self.cues.isdisjoint(tokens):
            return NO_REPLY
        return tuple.__new__(Replies, self._model.probabilities(tokens))  # Twice as fast as `Replies(*...)`.


@cache
def _fitted(language: str) -> NgramModel:
    stored = resources.files("sayagain.replies").joinpath(f"{language}.msgpack").read_bytes()
    return NgramModel(msgspec.msgpack.decode(stored, type=Weights))


class _Phrases:
    """The longest listed phrase that opens the utterance gives the reply."""

    def __init__(self, language: str) -> None:
        usual = USUAL_WORDS.get(language, {})
        listed = {"yes": usual.get("affirm", ()), "no": usual.get("negate", ()), **OTHER_REPLIES.get(language, {})}
        self._replies = {tuple(tokens_of(phrase)): reply for reply, phrases in listed.items() for phrase in phrases}
        self._longest = max(map(len, self._replies), default=0)
        self._negators = frozenset(tokens_of(NEGATORS.get(language, "")))
        self.cues = frozenset(phrase[0] for phrase in self._replies)

    def probabilities(self, tokens: Sequence[str]) -> Replies:
        reply, rest = self._opening(tokens)
        if reply is None:
            return NO_REPLY
        if not rest:
            return Replies(**{reply: WHOLE_PHRASE})
        following, beyond = self._opening(rest)
        if following not in (None, "yes") and not beyond and reply in ("yes", "no"):  # "Ja, einen Moment."
            return self.probabilities(rest)
        if reply in ("person", "goodbye") or (reply not in ("no", "unsure") and not self._negators.isdisjoint(rest)):
            return NO_REPLY
        return Replies(**{reply: OPENING_PHRASE})

    def _opening(self, tokens: Sequence[str]) -> tuple[str | None, Sequence[str]]:
        for length in range(min(self._longest, len(tokens)), 0, -1):
            if reply := self._replies.get(tuple(tokens[:length])):
                return reply, tokens[length:]
        return None, tokens
