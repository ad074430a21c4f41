"""The chance that a hypothesis does not assert each of its mentions: a logistic regression on their frames."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from importlib import resources
from math import tanh
from operator import itemgetter

import msgspec

from sayagain.arrays import Ints, kernel
from sayagain.assertion import frames
from sayagain.assertion.frames import Framer, Vocabulary
from sayagain.decision import MEANT
from sayagain.domain import Domain
from sayagain.hashing import hash_table, look_up
from sayagain.scored import Mention
from sayagain.text import word_tokens

FITTED_LANGUAGES = ("en", "fr")
STEPS_PER_LOGIT = 100

_RARITY = 1.5  # In log-odds. Nearly half of the fitted text is there to mislead, and little of what callers say is.
_LEAST_DOUBT = 0.1  # Less is within what the prior of any phrase allows for.
_BY_TYPE = {"date": frames.DATE, "time": frames.TIME, "amount": frames.AMOUNT}

Doubts = Sequence[tuple[str, str | None, float]]  # A concept, its value, and the chance that it is not asserted.


class Weights(msgspec.Struct, frozen=True):
    """A language's file, in MessagePack."""

    vocabulary: Vocabulary
    steps: dict[int, int]  # By feature.


class AssertionJudge:
    """Judges the hypotheses of one domain, whose `cues` are tokens. In a language with no weights it doubts nothing."""

    def __init__(self, domain: Domain, cues: Iterable[str]) -> None:
        self._cues = frozenset(cues)
        concepts = domain.concepts
        self._kinds = {
            name: _BY_TYPE.get(each.type, frames.COUNT)
            if each.type
            else frames.LISTED
            if each.values
            else frames.ACTION
            for name, each in concepts.items()
        }
        # Nobody recites a code in passing. A concept such as `confirm_area`, beside the slot `area`, is a question.
        self._judged = frozenset(
            name
            for name, each in concepts.items()
            if domain.language in FITTED_LANGUAGES
            and not each.role
            and each.type != "digits"
            and (name in domain.slots or each.like not in domain.slots)
        )
        self._fitted = _fitted(domain.language) if self._judged else None

    def doubts(
        self, words: Sequence[str], mentions: Sequence[Mention], asked: Container[str], *, is_reply: bool
    ) -> Doubts:
        """`mentions` are those of the words, in order. `is_reply` says that the prompt put a value up."""
        corrected = {each.name for each in mentions if each.stance in ("negated", "retracted")}  # The rules read those.
        judged = self._judged - corrected if corrected else self._judged
        plain = [each for each in mentions if each.name in judged and each.stance in (None, "unexplained")]
        if not (plain and self._fitted) or not (spans := _spans(mentions)):
            return ()
        (framer, steps), words = self._fitted, _with_marks_joined(words)
        frame = framer.frame(words, [self._framed(words, *span) for span in spans], is_reply=is_reply)
        if framer.is_plain(frame):
            return ()
        found: dict[tuple[str, str | None], float] = {}
        for (start, stop, name), at in zip(spans, frame.places, strict=True):
            if own := [(each.name, each.value) for each in plain if each.start < stop and start < each.stop]:
                total = _total(steps, framer.features(frame, at, name in asked))
                doubt = (1 + tanh((total / STEPS_PER_LOGIT - _RARITY) / 2)) / 2
                found |= {key: min(found.get(key, 1.0), doubt) for key in own}  # Once is enough to assert it.
        return [(*key, doubt) for key, doubt in found.items() if doubt >= _LEAST_DOUBT]

    def _framed(self, words: Sequence[str], start: int, stop: int, name: str) -> tuple[int, int, int]:
        """A count takes in the cue that it counts. In "for three nights", that is the value and no mere duration."""
        kind = self._kinds[name]
        is_counted = kind == frames.COUNT and stop < len(words) and self._cues.issuperset(word_tokens(words[stop]))
        return start, stop + is_counted, kind


@cache
def _fitted(language: str) -> tuple[Framer, Ints]:
    stored = resources.files("sayagain.assertion").joinpath(f"{language}.msgpack").read_bytes()
    weights = msgspec.msgpack.decode(stored, type=Weights)
    return Framer(weights.vocabulary), hash_table(weights.steps)


@kernel
def _total(steps: Ints, features: Ints) -> int:
    total = 0
    for feature in features:
        total += look_up(steps, feature)
    return total


def _spans(mentions: Sequence[Mention]) -> list[tuple[int, int, str]]:
    """The likeliest stretches that do not overlap, in order, each with its likeliest concept.

    A phrase that only labels taught is too light to count, since it may be any words that go with the concept.
    """
    if len(mentions) == 1:
        return [(each.start, each.stop, each.name) for each in mentions if each.weight >= MEANT]
    weights: dict[tuple[int, int], float] = {}
    names: dict[tuple[int, int], str] = {}
    for each in sorted(mentions, key=lambda each: -each.weight):
        names.setdefault(span := (each.start, each.stop), each.name)
        weights[span] = weights.get(span, 0.0) + each.weight if each.is_typed else weights.get(span, each.weight)
    spans = []
    taken: set[int] = set()
    for (start, stop), weight in sorted(weights.items(), key=itemgetter(1), reverse=True):
        if weight >= MEANT and taken.isdisjoint(range(start, stop)):
            taken.update(range(start, stop))
            spans.append((start, stop, names[start, stop]))
    return sorted(spans)


def _with_marks_joined(words: Sequence[str]) -> Sequence[str]:
    """The words that mentions count. A mark that stands alone, as French writes "?", joins the word before it."""
    if all(map(word_tokens, words)):
        return words
    spoken: list[str] = []
    for word in words:
        if word_tokens(word):
            spoken.append(word)
        elif spoken and len(word) == 1:
            spoken[-1] += word
    return spoken
