"""A turn's best hypothesis as tokens, and how a value made of parts replaces the other readings of its words."""

from collections.abc import Sequence
from datetime import datetime
from math import prod
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from sayagain.decision import LEAST_CONFIDENCE, ScoredConcept
from sayagain.domain import Domain
from sayagain.languages.markers import kinds, marker_words
from sayagain.languages.retractions import RESTARTS, RETRACTIONS
from sayagain.languages.yes_and_no import USUAL_WORDS
from sayagain.masking.runs import owned_tokens
from sayagain.scored import Mention, ScoredTurn
from sayagain.text import tokens

# With no labels, this is the confidence of a word that nothing casts doubt on, and of a part made of such words. The
# second is set so that two such parts are about as sure as a whole value.
_UNDOUBTED_WORD, _UNDOUBTED_PART = 0.9, 0.97
_CONFIDENCE = itemgetter("confidence")


class Said(Struct, frozen=True, gc=False):
    """`owner` has the place of each token's word."""

    call_id: str
    scored: ScoredTurn
    words: list[str]
    tokens: list[str]
    owner: Sequence[int]
    moment: datetime | None
    typed: frozenset[str]  # The domain's typed concepts.
    secret: frozenset[str]  # Its secret ones.

    def places(self, start: int, end: int) -> range:
        """The words of tokens `start` up to `end`."""
        return range(self.owner[start], self.owner[end - 1] + 1)

    def confidence(self, places: range) -> float:
        """That all of these words are right. Their errors go together, so it lies between the product and the least."""
        each = [self.scored.words[at]["confidence"] for at in places]
        if self.scored.calibrated:
            return float((prod(each) * min(each)) ** 0.5)
        return min(min(each) / _UNDOUBTED_WORD, 1.0) * _UNDOUBTED_PART


def read_said(
    call_id: str, scored: ScoredTurn, moment: datetime | None, typed: frozenset[str], secret: frozenset[str]
) -> Said:
    words = [word["word"] for word in scored.words]
    return Said(call_id, scored, words, *owned_tokens(words, range(len(words))), moment, typed, secret)


class Markers:
    """The words of a domain's language that say how a part stands to what came before."""

    def __init__(self, domain: Domain) -> None:
        phrases = [*USUAL_WORDS.get(domain.language, {}).get("negate", ())]
        phrases += [phrase for each in domain.concepts.values() if each.role == "negate" for phrase in each.phrases]
        self.no = frozenset(words[0] for words in map(tokens, phrases) if len(words) == 1)
        self.retractions = RETRACTIONS.get(domain.language, frozenset())
        self.restarts = RESTARTS.get(domain.language, frozenset())
        self.negations = marker_words(domain.language, kinds.NEGATOR)


def with_values(said: Said, places: range, slot: str, values: Sequence[ScoredConcept]) -> ScoredTurn:
    """The turn with `values` as the only readings of some words. Typed values that other words give are kept."""
    scored = said.scored
    mentions = [each for each in scored.mentions if each.stop <= places.start or places.stop <= each.start]
    elsewhere = {each.name for each in mentions} - {slot}
    inside = {(each.name, each.value) for each in scored.mentions} - {(each.name, each.value) for each in mentions}
    dropped = said.typed - elsewhere
    concepts = [
        each
        for each in scored.concepts
        if each["name"] not in dropped and (each["name"], each.get("value")) not in inside
    ]
    for each in values:
        if (confidence := min(round(each["confidence"], 4), 0.9999)) >= LEAST_CONFIDENCE:
            concepts.append(each | {"confidence": confidence})
    mentions += [Mention(slot, each["value"], places.start, places.stop, 1.0) for each in values[:1]]
    mentions.sort(key=lambda each: each.start)
    concepts.sort(key=_CONFIDENCE, reverse=True)
    secret = {*scored.secret, *places} if slot in said.secret else scored.secret
    return replace(scored, concepts=concepts, mentions=mentions, secret=secret)
