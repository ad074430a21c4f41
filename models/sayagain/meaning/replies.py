"""What a hypothesis says as a reply: by the general model, by its sentences, and by the domain's own yes and no."""

from collections.abc import Sequence
from itertools import pairwise

from sayagain.decision import MEANT
from sayagain.domain import Domain
from sayagain.languages.markers import kinds
from sayagain.languages.yes_and_no import NO_OR_NOT, USUAL_WORDS
from sayagain.meaning.glossary import Glossary, PhraseTable
from sayagain.meaning.segmenting import Spoken
from sayagain.meaning.units import STOP, Unit, opens_clause
from sayagain.replies import Replies, ReplyClassifier
from sayagain.text import tokens

_OWN_PHRASE = 0.97  # A domain's own phrase for yes or no, where it opens the turn.
_CLEAR_OPENING = 0.9
_MAYBE_NO = 0.4
_QUALIFYING = kinds.NEGATOR | kinds.NO | kinds.REPAIR | kinds.RETRACTION | kinds.HEDGE | kinds.UNFIT | kinds.CHANGE


class ReplyFinder:
    """`words` holds the last word of each listed phrase for yes or no, and `cues` those that any reply may turn on."""

    def __init__(self, domain: Domain, glossary: Glossary) -> None:
        self._classifier, self._markers = ReplyClassifier(domain.language), glossary.markers
        usual = {tuple(tokens(each)) for listed in USUAL_WORDS.get(domain.language, {}).values() for each in listed}
        self._own = PhraseTable[Replies]()
        for concept in domain.concepts.values():
            if reply := {"affirm": Replies(yes=_OWN_PHRASE), "negate": Replies(no=_OWN_PHRASE)}.get(concept.role or ""):
                self._own |= dict.fromkeys({tuple(tokens(each)) for each in concept.phrases} - usual, reply)
        self._own.index()
        self._no_or_not = frozenset(tokens(NO_OR_NOT.get(domain.language, "")))
        self._longer_phrases = [phrase for phrase in (*usual, *self._own) if len(phrase) > 1]
        self.words = {phrase[-1] for phrase in (*usual, *self._own)}
        self.cues = self._classifier.cues.union(*self._own)

    def without_mentions(self, said: Spoken, units: Sequence[Unit], replies: Replies) -> Replies:
        """The replies of a hypothesis that names no concept, so that the rest of its words are unexplained."""
        if replies.no > _MAYBE_NO and self._may_negate_a_verb(said):
            return replies._replace(no=_MAYBE_NO)
        return self._with_opening_wait(said, units, replies)

    def _may_negate_a_verb(self, said: Spoken) -> bool:
        """Whether the opening no runs on into unknown words: "Nie wiem" is "I don't know"."""
        words = said.tokens
        if words[0] not in self._no_or_not or len(words) == 1 or said.gaps[1] or words[1] in self.words:
            return False
        return all(words[: len(phrase)] != phrase for phrase in self._longer_phrases)

    def _with_opening_wait(self, said: Spoken, units: Sequence[Unit], replies: Replies) -> Replies:
        """A request for time that an unfamiliar explanation follows: "Hang on, the dog's got out"."""
        end = next((at for at in range(1, len(units)) if units[at].gap or opens_clause(units, at)), None)
        if end is None or max(replies) >= MEANT:
            return replies
        opening = self._classifier.classify(said.tokens[: units[end].start])
        return replies._replace(wait=opening.wait) if opening.wait > _CLEAR_OPENING else replies

    def read(self, said: Spoken, marks: int) -> Replies:
        """`marks` are the kinds of marker that the hypothesis has."""
        for start, end, reply in self._own.matches(said.tokens) if self._own else ():
            is_first = all(self._markers.get((token,), 0) & kinds.FILLER for token in said.tokens[:start])
            if is_first and (reply.no or end == len(said.tokens) or not marks & _QUALIFYING):
                return reply
        replies = self._classifier.classify(said.tokens)
        if STOP not in said.gaps or marks & _QUALIFYING or max(replies[1:]) > replies.yes + 0.3:
            return replies
        # The model sees no punctuation. An assent that is a sentence of its own stands, if nothing else takes it back.
        starts = [0, *(at for at, gap in enumerate(said.gaps) if gap == STOP), len(said.tokens)]
        sentences = [said.tokens[start:end] for start, end in pairwise(starts)]
        if any(self._markers.get(each[:1], 0) & kinds.RESERVATION for each in sentences):
            return replies
        return replies._replace(yes=max(replies.yes, *(self._classifier.classify(each).yes for each in sentences)))
