"""A grade: the little that the figures need of a case, so that no log's decisions or labels are held in memory."""

import hashlib
import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

import msgspec
import numpy as np

from sayagain.arrays import Ints
from sayagain.decision import Decision, Reason, Verdict
from sayagain.errors import InputError
from sayagain.evaluation.cases import Case, case_of, plain
from sayagain.turn import Turn

Basis = Literal["concepts", "topic", "words"]  # What makes a whole turn right or wrong.

_BLOCK = 64  # Grades that are compressed together.
# With no other reason than these, only the accept threshold stood between a turn and `accept`.
_DOUBTS: set[Reason] = {"unsure_value", "unsure_concept", "unsure_topic", "unsure_text", "unsure_answer", "no_progress"}
_REPAIRS: set[Reason] = {"needs_spelling", "unsure_letter"}


class Grade(msgspec.Struct, array_like=True, gc=False):
    """How one labelled turn went. Where a label is lacking, its part is empty or None."""

    call_id: str
    verdict: Verdict | None  # None if the turn was refused.
    confidence: float  # What the accept threshold is set against; 0 if no threshold would accept the turn.
    words: list[tuple[float, bool]]  # The confidence of each, and if it is right.
    concepts: list[tuple[str, float, bool]]  # The same, after its name.
    topic: str | None
    taken_for: str | None
    topic_confidence: float
    in_domain: bool | None
    domain_score: float
    admitted: bool
    state_right: bool | None
    concepts_right: bool | None
    words_right: bool | None
    has_meaning: bool
    uncalibrated: tuple[str, ...]  # Of words, concepts and topics: those measured here that rest on priors.
    given: tuple[tuple[str, float, bool], ...] = ()  # Each slot that the turn gave: its belief, and if that is right.
    spelled: tuple[str, ...] = ()  # The slots whose values in the state are spelled ones.
    record: tuple[float, bool, bool] | None = None  # The first record's confidence, if it is right, and if any is.

    def is_right(self, basis: Basis | None) -> bool | None:
        """Whether accepting the turn would be right. No topic is right for a turn outside the domain."""
        if self.verdict is None or basis is None:
            return None
        if basis == "topic":
            return None if self.in_domain is None else self.in_domain and self.topic == self.taken_for
        return self.concepts_right if basis == "concepts" else self.words_right


def grade(case: Case) -> Grade:
    truth, decision = case.truth, case.decision
    words, concepts, (taken_for, topic_confidence) = case.words(), case.concepts(), case.topic
    check = decision.get("domain") if decision else None
    state = {slot: best["value"] for slot, best in decision["state"].items()} if decision else {}
    measured = {
        "words": words,
        "concepts": decision and decision["concepts"] and concepts,
        "topics": truth.topic and taken_for,
    }
    is_open = decision and (decision["verdict"] == "accept" or (_DOUBTS | _REPAIRS).issuperset(decision["reasons"]))
    return Grade(
        call_id=case.call_id,
        verdict=decision["verdict"] if decision else None,
        confidence=case.confidence if is_open else 0.0,
        words=words,
        concepts=[(name, confidence, right) for (name, _), confidence, right in concepts],
        topic=truth.topic,
        taken_for=taken_for,
        topic_confidence=topic_confidence,
        in_domain=True if truth.topic is not None else False if truth.in_domain is False else None,
        domain_score=check["score"] if check else 0.0,
        admitted=bool(check and check["inside"]),
        state_right=state == truth.state if truth.state else None,
        concepts_right=None if truth.concepts is None else case.meant == case.true,
        words_right=None if truth.text is None or not decision else _letters(truth.text) == _letters(decision["text"]),
        has_meaning=case.has_meaning,
        uncalibrated=tuple(part for part in decision.get("uncalibrated", ()) if measured.get(part)) if decision else (),
        given=_given(case),
        spelled=tuple(slot for slot, best in decision["state"].items() if "characters" in best) if decision else (),
        record=_record(case),
    )


def _given(case: Case) -> tuple[tuple[str, float, bool], ...]:
    state = case.decision["state"] if case.decision else {}
    labels = [(each.name, each.value, state.get(each.name)) for each in case.truth.concepts or () if each.value]
    return tuple(
        (name, best["confidence"], plain(best["value"]) == plain(value)) if best else (name, 0.0, False)
        for name, value, best in labels
    )


def _record(case: Case) -> tuple[float, bool, bool] | None:
    if case.truth.record is None or case.decision is None or "records" not in case.decision:
        return None
    best = next(iter(case.decision["records"]), None)
    return best["confidence"] if best else 0.0, bool(best and best["id"] == case.truth.record), bool(case.truth.record)


def basis_of(grades: Iterable[Grade]) -> Basis | None:
    """As a verdict goes by a turn's concepts, or else its topic, or else its words, so does its rightness.

    None where transcripts are the only labels, and the verdicts are about more than words.
    """
    has_topics = has_meaning = False
    for each in grades:
        if each.concepts:
            return "concepts"
        has_topics |= each.in_domain is not None and bool(each.taken_for)
        has_meaning |= each.has_meaning
    return "topic" if has_topics else None if has_meaning else "words"


class Grades:
    """The grades of those turns that have labels. They are kept compressed, and each pass unpacks them.

    Events that share a call, a turn and their labels are one turn sent again, so the last decision stands for each.
    """

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._latest: list[Grade] = []  # Too few for a block.
        self._identities = array("q")
        self._decided = array("B")

    def add(self, turn: Turn, outcome: Decision | InputError | None) -> Case | None:
        """The turn's case, if it has labels."""
        if case := case_of(turn, outcome):
            self._latest.append(grade(case))
            if len(self._latest) == _BLOCK:
                self._blocks.append(zlib.compress(msgspec.msgpack.encode(self._latest)))
                self._latest = []
            self._identities.append(_identity(case))
            self._decided.append(case.decision is not None)
        return case

    def stands(self, case: Case) -> bool:
        """Whether no later decision has taken the place of this one."""
        events = np.flatnonzero((np.asarray(self._identities) == _identity(case)) & self._decided)
        return self._read(events[-1]) == grade(case)

    def __len__(self) -> int:
        return len(self._identities)

    def __iter__(self) -> Iterator[Grade]:
        return map(self._read, self._standing())

    def _standing(self) -> Ints:
        """For each event, the one whose grade stands for it."""
        identities = np.asarray(self._identities)
        order = np.lexsort((np.asarray(self._decided), identities))
        return order[np.searchsorted(identities, identities, "right", order) - 1]

    def _read(self, event: int) -> Grade:
        block, place = divmod(event, _BLOCK)
        return (_unpacked(self._blocks[block]) if block < len(self._blocks) else self._latest)[place]


@lru_cache(maxsize=16)  # A turn that was sent again is read from a later block.
def _unpacked(block: bytes) -> list[Grade]:
    return msgspec.msgpack.decode(zlib.decompress(block), type=list[Grade])


def make_grades(decided: Iterable[tuple[Turn, Decision | InputError | None]]) -> Grades:
    """The grades of turns paired with their outcomes."""
    grades = Grades()
    for turn, outcome in decided:
        grades.add(turn, outcome)
    return grades


def _identity(case: Case) -> int:
    digest = hashlib.blake2b(msgspec.json.encode([case.call_id, case.turn, case.truth]), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _letters(text: str) -> list[str]:
    return [letters for word in text.split() if (letters := plain(word))]
