"""What a turn says in answer to its prompt, sorted by the roles of the domain's concepts and by their stances."""

from collections.abc import Sequence

from msgspec import Struct

from sayagain.decision import MEANT, ScoredConcept
from sayagain.dialogue.bands import CONFIRM_FROM
from sayagain.dialogue.beliefs import FAINT
from sayagain.domain import Domain
from sayagain.prompt import Question
from sayagain.scored import ScoredTurn

_OPEN = frozenset({"unclear", "limit", "choice", "unexplained"})  # The caller may have meant it, or something near it.
_WORTH_ASKING = 0.15  # For an unasserted value: a little above the least that its stance leaves it.


class Reply(Struct, gc=False):
    """A turn's evidence. Values are listed by slot, best first."""

    question: Question
    meant: list[ScoredConcept] = []
    given: dict[str, list[ScoredConcept]] = {}
    denied: dict[str, list[ScoredConcept]] = {}
    yes: float = 0.0
    no: float = 0.0
    agreement: float = 1.0  # That every listed concept is on the right side of one half, were they independent.
    runner_up: ScoredConcept | None = None  # The best of those not meant.
    doubted: ScoredConcept | None = None  # The best whose stance leaves it open.
    set_aside: list[ScoredConcept] = []  # Those that were negated, taken back or only asked about.
    summed: Sequence[str] = ()  # As in `ScoredTurn`.

    def gives(self, slot: str | None) -> bool:
        return slot in self.given and self.given[slot][0]["confidence"] >= MEANT

    @property
    def gives_any(self) -> bool:
        return any(map(self.gives, self.given))


class ReplyReader:
    """Sorts the concepts of turns for one domain."""

    def __init__(self, domain: Domain) -> None:
        self._slots = frozenset(domain.slots)
        self._roles: dict[str, str] = dict.fromkeys(domain.slots, "slot")
        self._roles |= {name: concept.role for name, concept in domain.concepts.items() if concept.role}
        self._denies = {name: concept.like for name, concept in domain.concepts.items() if concept.role == "deny"}
        self._lacks_yes, self._lacks_no = (role not in self._roles.values() for role in ("affirm", "negate"))

    def slot_of(self, concept: ScoredConcept, asked: str | None) -> str | None:
        """The slot that a concept gives its value to, if any."""
        role = self._roles.get(concept["name"])
        if role == "answer":
            return asked if asked in self._slots else None
        return concept["name"] if role == "slot" else None

    def is_yes_or_no(self, concept: ScoredConcept) -> bool:
        return self._roles.get(concept["name"]) in ("affirm", "negate")

    def is_denial(self, concept: ScoredConcept) -> bool:
        return concept["name"] in self._denies

    def read_reply(self, scored: ScoredTurn) -> Reply:
        reply = Reply(scored.question, summed=scored.summed)
        for concept in scored.concepts:
            confidence = concept["confidence"]
            if "stance" in concept and not self._take_stance(concept, reply):
                continue
            if confidence >= MEANT:
                reply.meant.append(concept)
                reply.agreement *= confidence
            elif confidence >= FAINT:
                reply.runner_up = reply.runner_up or concept
                reply.agreement *= 1 - confidence
            else:
                continue
            role = self._roles.get(name := concept["name"])
            if role == "affirm":
                reply.yes = reply.yes or confidence
            elif role == "negate":
                reply.no = reply.no or confidence
            elif role and "value" in concept:
                slot = name if role == "slot" else reply.question.asked if role == "answer" else self._denies[name]
                if slot in self._slots:
                    (reply.denied if role == "deny" else reply.given).setdefault(slot, []).append(concept)
        if self._lacks_no or self._lacks_yes:
            self._add_plain_answers(scored, reply)
        return reply

    def _take_stance(self, concept: ScoredConcept, reply: Reply) -> bool:
        """Note a concept's stance. Returns whether its confidence still counts, as when other hypotheses lack it."""
        stance, name = concept["stance"], concept["name"]
        if stance == "unasserted":  # Its confidence already says how likely it is to be meant all the same.
            reply.doubted = reply.doubted or (concept if concept["confidence"] >= _WORTH_ASKING else None)
            return True
        if stance in _OPEN:
            reply.doubted = reply.doubted or concept
            return stance == "unexplained" or concept["confidence"] >= MEANT
        if concept["confidence"] >= CONFIRM_FROM and stance != "unheard":
            return True
        if stance in ("negated", "retracted", "questioned", "withheld"):
            reply.set_aside.append(concept)
        if "negated" in concept and name in self._slots:
            reply.denied.setdefault(name, []).append(concept | {"confidence": concept["negated"]})
        return False

    def _add_plain_answers(self, scored: ScoredTurn, reply: Reply) -> None:
        """A domain with no concept for yes or no still understands them, after a question or with no prompt at all."""
        question, replies = scored.question, scored.gist.replies
        if (replies.yes >= FAINT or replies.no >= FAINT) and not (question.is_open and question.acts):
            clarity = scored.clarity
            if self._lacks_yes and replies.yes >= FAINT and not question.is_open:
                reply.yes = min(replies.yes, clarity)
            if self._lacks_no and replies.no >= FAINT:
                reply.no = min(replies.no, clarity)
