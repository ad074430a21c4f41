"""Call state: how a prompt and its reply change what is believed of each slot."""

from collections.abc import Container, Sequence
from operator import itemgetter

from msgspec.structs import replace

from sayagain.decision import MEANT, ScoredConcept
from sayagain.dialogue.beliefs import absorb, answer, beside_correction
from sayagain.dialogue.model import DialogueModel
from sayagain.dialogue.reply import Reply
from sayagain.dialogue.state import (
    AFFIRMED,
    BLANK,
    MAX_COUNT,
    MAX_REFUSED,
    MAX_VALUES,
    READ_BACK,
    UNCHECKED,
    Slot,
)
from sayagain.domain import Domain
from sayagain.prompt import QUESTIONS, SLOT_ACTS, Question
from sayagain.values import CanonicalForms
from sayagain.values.base import SEALED

_BELIEF = itemgetter(1)
_LONGEST_VALUE = 300  # Characters. A longer text in a prompt is no value, and must not swell the call's state.


class SlotUpdate:
    """One slot's values during a turn, in step with the belief in each and the confidence with which it was heard."""

    __slots__ = (
        "asked",
        "beliefs",
        "checked",
        "checked_value",
        "heard",
        "is_summed",
        "masks",
        "refused",
        "refuted",
        "slot",
        "values",
    )

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.values: list[str] = []
        self.beliefs: list[float] = []
        for value, belief in slot.beliefs:
            self.values.append(value)
            self.beliefs.append(belief)
        self.heard = [0.0] * len(slot.beliefs)
        self.refused, self.masks = slot.refused, slot.masks
        self.asked = self.refuted = self.is_summed = False
        self.checked = slot.checked
        self.checked_value = self.values[0] if self.values else None

    def add(self, value: str) -> int:
        self.values.append(value)
        self.beliefs.append(0.0)
        self.heard.append(0.0)
        return len(self.values) - 1

    def hear(self, concept: ScoredConcept) -> None:
        """Equal masks may hide different secrets, so they never add up."""
        value, is_mask = concept["value"], "masked" in concept
        self.heard[self.add(value) if is_mask else self.find(value)] += concept["confidence"]
        if is_mask:
            self.masks += (value,)

    def find(self, value: str, is_mask: bool = False) -> int:
        if is_mask:
            self.masks += (value,)
        return self.values.index(value) if value in self.values else self.add(value)

    def refusals(self) -> list[bool]:
        return [value in self.refused for value in self.values] if self.refused else [False] * len(self.values)

    def answer(self, index: int, yes: float, no: float, in_passing: bool = False) -> None:
        answer(self.beliefs, self.refusals(), index, yes, no, in_passing)
        value = self.values[index]
        if no >= MEANT:
            self.refuted = True
            if value not in self.refused and value not in self.masks:
                self.refused = (*self.refused, value)[-MAX_REFUSED:]
        elif yes >= MEANT or in_passing:
            self.checked, self.checked_value = AFFIRMED if yes >= MEANT else READ_BACK, value

    def settle(self, lean: Sequence[float], trust: Sequence[float], unheard_weight: float) -> Slot:
        refusals, unheard = self.refusals(), 0.0 if self.refuted else self.slot.unheard
        if self.is_summed:
            self.beliefs, unheard = self.heard, max(round(1 - sum(self.heard), 4), 0.0)
            unheard *= not self.refused  # Or a faint neighbour of a refused value would fill the slot.
        else:
            unheard = absorb(self.beliefs, self.heard, refusals, lean, self.asked, trust, unheard, unheard_weight)
        beliefs = sorted(filter(_BELIEF, zip(self.values, self.beliefs)), key=_BELIEF, reverse=True)  # noqa: B905
        tries = self.slot.tries
        return Slot(
            tuple(beliefs[:MAX_VALUES]),
            tries + 1 if self.asked and tries < MAX_COUNT else tries,
            self.checked if beliefs and beliefs[0][0] == self.checked_value else UNCHECKED,
            self.refused,
            unheard,
            self.masks and tuple({value: 0 for value, _ in beliefs[:MAX_VALUES] if value in self.masks}),
        )


class Tracker:
    """Updates the slots of one domain."""

    def __init__(self, domain: Domain, model: DialogueModel) -> None:
        self._slots, self._forms = frozenset(domain.slots), CanonicalForms(domain)
        self._trust, self._context, self._unheard_weight = model.trust, model.context, model.unheard_weight

    def update(self, slots: dict[str, Slot], reply: Reply) -> tuple[dict[str, Slot], str | None]:
        """The slots after a turn, and the name of one that a refusal has left unsettled, if any."""
        if reply.question.is_open and not reply.given and not reply.denied:
            return slots, None
        updated, refuted = slots.copy(), None
        for name, update in self.gather(slots, reply).items():
            slot = updated[name] = self.settle(name, update, reply.question)
            if update.refuted and max(update.heard) < MEANT and not _survives(update.slot, slot):
                refuted = name
        return updated, refuted

    def settle(self, name: str, update: SlotUpdate, question: Question) -> Slot:
        """A touched slot after the turn."""
        lean = [0.0] * len(update.values)
        for act, named in self.named_by(name, update.values, question, self._context).items() if lean else ():
            weights = self._context[act]
            for index, value in enumerate(update.values):
                lean[index] += weights[bearing(named, value)]
        return update.settle(lean, self._trust, self._unheard_weight)

    def named_by(self, name: str, values: list[str], question: Question, acts: Container[str]) -> dict[str, str | None]:
        """Each of `acts` that is in the prompt, with the value that it names for a slot, if any."""
        found: dict[str, str | None] = {}
        for act in question.acts:
            if act.act in acts:
                if act.name == name and act.value is not None:
                    found[act.act] = self._value_meant(name, act.value, values, question)
                elif act.act not in found:
                    found[act.act] = None
        return found

    def gather(self, slots: dict[str, Slot], reply: Reply) -> dict[str, SlotUpdate]:
        """The slots that a turn touches, with its yes, no and denials applied and its values lined up."""
        touched: dict[str, SlotUpdate] = {}
        if not reply.question.is_open:
            self._put_up(slots, reply, touched)
        for name, values in reply.denied.items():
            update = touched.setdefault(name, SlotUpdate(slots.get(name, BLANK)))
            for concept in values[:MAX_VALUES]:
                update.answer(update.find(concept["value"], "masked" in concept), 0.0, concept["confidence"])
        for name, values in reply.given.items():
            update = touched[name] = touched.get(name) or SlotUpdate(slots.get(name, BLANK))
            for concept in values[:MAX_VALUES]:
                update.hear(concept)
            update.is_summed = name in reply.summed
        return touched

    def _put_up(self, slots: dict[str, Slot], reply: Reply, touched: dict[str, SlotUpdate]) -> None:
        """Apply the reply's yes and no to the values that the prompt put up."""
        question = reply.question
        offers: list[tuple[str, str, SlotUpdate, int]] = []
        for act in question.acts:
            if act.act in SLOT_ACTS and act.name in self._slots:
                update = touched[act.name] = touched.get(act.name) or SlotUpdate(slots.get(act.name, BLANK))
                update.asked |= act.act in QUESTIONS
                if act.act != "request" and (value := self._value_meant(act.name, act.value, update.values, question)):
                    offers.append((act.act, act.name, update, update.find(value, value in question.masks)))
        if not offers:
            return
        # A yes or no answers the most direct kind of question in the prompt, even one that is not about a slot.
        direct = question.yes_or_no
        doubts = [1 - each.beliefs[index] for act, _, each, index in offers if act == direct]
        corrected = _corrected(slots, reply, {name: each.values[index] for _, name, each, index in offers})
        for name in corrected if reply.no >= MEANT else ():
            if name not in touched:  # "No, to savings", when the amount was read back.
                touched[name] = SlotUpdate(slots[name])
                touched[name].answer(0, 0.0, reply.no)
        for kind, name, update, index in offers:
            yes, no = (reply.yes, reply.no) if kind == direct else (0.0, 0.0)
            if corrected and kind != "select":
                yes, no = beside_correction(yes, no, name in corrected)
            if kind == "select":  # A yes chooses neither value, and a no refuses both.
                yes = 0.0
            elif kind == direct and len(doubts) > 1 and not corrected:
                # A no means that one is wrong: most likely the least sure.
                no *= (1 - update.beliefs[index]) / (sum(doubts) or 1)
            update.answer(index, yes, no, kind == "implicit_confirm")

    def _value_meant(self, name: str, value: str | None, held: Sequence[str], question: Question) -> str | None:
        """The value that a prompt reads back, however the system wrote it, given those held, best first.

        What cannot be compared (no value, a blank mask, a typed value in free wording) is taken for the best.
        """
        best = held[0] if held else None
        if value is None:
            return best
        if value in held or value.startswith(SEALED):
            return value
        if len(value) > _LONGEST_VALUE:
            return None
        if value in question.masks:
            return value if best is None or value[-1].isdigit() else best
        return self._forms.written(name, value) or (best if name in self._forms.types else value)


def _corrected(slots: dict[str, Slot], reply: Reply, offered: dict[str, str]) -> list[str]:
    """The slots to which a reply gives another value than the one that was put up, or else believed."""
    held = {name: slot.beliefs[0][0] for name, slot in slots.items() if slot.beliefs and slot.beliefs[0][1] > MEANT}
    held |= offered
    return [name for name in held if reply.gives(name) and reply.given[name][0]["value"] != held[name]]


def doubt(slot: Slot) -> Slot:
    """A slot whose values the caller may have objected to: none is then likelier than not."""
    beliefs = tuple((value, round(belief / 2, 4)) for value, belief in slot.beliefs)
    return replace(slot, beliefs=beliefs, checked=UNCHECKED)


def bearing(named: str | None, value: str) -> int:
    """How an act of context bears on a value: 0 if it names it, 1 if it names a rival, and 2 if neither."""
    return 2 if named is None else named != value


def _survives(before: Slot, after: Slot) -> bool:
    """Whether a slot's best value was settled, and still leads after another was refused."""
    if not before.beliefs or not after.beliefs:
        return False
    value, belief = before.beliefs[0]
    return belief >= MEANT and after.beliefs[0][0] == value and value not in (*after.refused, *after.masks)
