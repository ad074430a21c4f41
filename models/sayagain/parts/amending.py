"""Corrections of one part of a value: "No, the last digit is 4", "Right, but in the morning"."""

from typing import NamedTuple

from msgspec.structs import replace

from sayagain.decision import MEANT, ScoredConcept
from sayagain.dialogue import DialogueState
from sayagain.domain import Domain
from sayagain.masking import Masker
from sayagain.masking.masks import Secrets, looks_masked
from sayagain.parts.said import Markers, Said, with_values
from sayagain.parts.starts import UNCHECKED
from sayagain.scored import ScoredTurn
from sayagain.turn import Act
from sayagain.values import Amendment, CanonicalForms, ValueReader
from sayagain.values.base import BLANK_MASK, MASK, SEALED
from sayagain.values.numerals import digits_of

_READ_BACKS = ("confirm", "implicit_confirm")
_REST_STANDS = 0.98  # That the rest is right, when a caller who has heard a value corrects only a part of it.
_UNPLACED = 0.75  # That a part with no word for its place was put where it was meant: enough to confirm it.
_UNSOUND = 0.1  # The most for a value that fails its check.
_WORDY = 10  # Among more other words than this, a part may well be about something else.
_TERSE = 4  # Other words in a correction that neither follows a read-back nor says that it is one.


class _Held(NamedTuple):
    """A value that the caller may be correcting."""

    slot: str
    value: str
    belief: float
    is_read_back: bool


class Amender:
    """Changes the part that a reply gives, in a value that was read back or has just been given."""

    def __init__(self, domain: Domain, reader: ValueReader, markers: Markers, masker: Masker) -> None:
        self._reader, self._markers, self._sealer = reader, markers, masker.sealer
        self._forms = CanonicalForms(domain)
        self._slots = frozenset(domain.slots).intersection(reader.types)
        self._affirms = frozenset(name for name, concept in domain.concepts.items() if concept.role == "affirm")

    def amend(
        self, said: Said, before: DialogueState, given: tuple[str, ...], secrets: Secrets
    ) -> tuple[ScoredTurn, DialogueState] | None:
        """The turn as if it gave the whole new value, and the state without the old one. None for no correction."""
        found = [(held, part) for held in self._held(said, before, given) if (part := self._part(said, held))]
        found = [each for each in found if each[0].is_read_back] or found
        if len(found) != 1:
            return None
        ((held, part),) = found
        places = said.places(part.start, part.end)
        if held.slot not in said.secret and not secrets.places.isdisjoint(places):
            return None  # The part is some secret's.
        confidence = said.confidence(places) * (_REST_STANDS if held.is_read_back else held.belief)
        if self._unplaced(said, held, part) or len(said.words) - len(places) > _WORDY:
            confidence *= _UNPLACED
        concept: ScoredConcept = {"name": held.slot, "value": part.value, "confidence": confidence}
        if looks_masked(held.value):
            mask = MASK * len(held.value) if self._reader.types[held.slot].is_code else BLANK_MASK
            concept |= {"value": mask, "masked": True, "confidence": min(confidence, UNCHECKED)}
        elif not self._reader.types[held.slot].is_complete(part.value):
            concept["confidence"] = min(confidence, _UNSOUND)
        scored = with_values(said, places, held.slot, [concept])
        # The reply's yes or no was about the part, so it neither affirms the old value nor refuses another slot's.
        acts = [Act("request", held.slot), *(act for act in scored.question.acts if act.act not in _READ_BACKS)]
        question = replace(scored.question, acts=acts, is_open=False, slots=(held.slot,), yes_or_no=None)
        concepts = [each for each in scored.concepts if each["name"] not in self._affirms]
        if old := before.slots.get(held.slot):
            before = replace(before, slots=before.slots | {held.slot: replace(old, beliefs=(), masks=(), checked=0)})
        return replace(scored, concepts=concepts, question=question), before

    def _held(self, said: Said, before: DialogueState, given: tuple[str, ...]) -> list[_Held]:
        read_back = {act.name: act.value for act in said.scored.question.acts if act.act in _READ_BACKS and act.name}
        held = []
        for slot in filter(self._slots.__contains__, dict.fromkeys([*read_back, *given])):
            beliefs = before.slots[slot].beliefs if slot in before.slots else ()
            value, belief = beliefs[0] if beliefs else ("", 0.0)
            if value.startswith(SEALED):
                value = (self._sealer and self._sealer.open(value, said.call_id)) or BLANK_MASK
            if (written := read_back.get(slot)) and not looks_masked(written):
                value = self._forms.canonical(slot, written, said.moment) or value
            if value := value or written or "":
                held.append(_Held(slot, value, belief, slot in read_back))
        return held

    def _part(self, said: Said, held: _Held) -> Amendment | None:
        if (part := self._amendment(said, held)) is None:
            return None
        opening, question, markers = said.tokens[: part.start], said.scored.question, self._markers
        if opening and opening[-1] in markers.negations:  # "Not in the morning."
            return None
        is_marked = not (markers.no | markers.retractions).isdisjoint(opening)
        if digits := self._unplaced(said, held, part):
            if part.value == digits + held.value[len(digits) :]:  # The first digits again begin the value afresh.
                return None
            return part if is_marked or (held.is_read_back and question.slots == (held.slot,)) else None
        places = said.places(part.start, part.end)
        others = [each for each in said.scored.mentions if each.name != held.slot and each.weight >= MEANT]
        if any(each.stop - 1 in places and (each.is_cued or each.start < places.start) for each in others):
            return None  # "A group of three" is another slot's whole value.
        is_bare = len(places) == 1 and self._reader.is_numeric(said.tokens[part.start])
        if is_bare and len(said.words) - 1 > _TERSE and not (opening and opening[-1] in markers.retractions):
            return None  # "Let me ask my wife first."
        if is_marked:
            return part
        if not held.is_read_back and question.slots == (held.slot,):  # It was asked for again, as a whole.
            return None
        if said.tokens[part.end - 1] in self._reader.types[held.slot].locale.language.doubtful:  # "That's the one."
            return None
        asked = set(question.slots) - ({held.slot} if held.is_read_back else set())
        answers = [each for each in said.scored.mentions if each.name in asked and each.weight >= MEANT]
        if not self._reader.types[held.slot].is_code and any(each.stop - 1 in places for each in answers):
            return None
        return part if held.is_read_back or len(said.words) - len(places) <= _TERSE else None

    def _amendment(self, said: Said, held: _Held) -> Amendment | None:
        """With only a mask to go by, any value of its shape shows whether the reply changes a part."""
        values = [held.value]
        if looks_masked(held.value):
            kind = self._reader.types[held.slot]
            length = max(len(held.value), *kind.concept.lengths, 0)
            values = [digit * length for digit in "01"] if kind.is_code else [kind.example]
        parts = (self._reader.amend(held.slot, value, said.tokens, said.moment) for value in values)
        return next(filter(None, parts), None)

    def _unplaced(self, said: Said, held: _Held, part: Amendment) -> str:
        """The digits of a part of a code that has no other words, so that only their likeness says where they go."""
        kind = self._reader.types[held.slot]
        digits = [digits_of(piece.text) for piece in kind.locale.numerals.pieces(said.tokens[part.start : part.end])]
        return "".join(digits) if kind.is_code and all(digits) else ""
