"""The dialogue step: a scored turn in, and its state, verdict, reasons and next act out."""

from collections.abc import Sequence

from sayagain.decision import MEANT, Belief, Decision, NextAct
from sayagain.dialogue.acts import QUESTIONS
from sayagain.dialogue.bands import WRONG_COST, cost_bands
from sayagain.dialogue.forms import Forms
from sayagain.dialogue.judge import Finding, Judge
from sayagain.dialogue.listening import Listener, Reply
from sayagain.dialogue.memory import MAX_COUNT, Memory, Slot
from sayagain.dialogue.model import DialogueModel
from sayagain.dialogue.tracker import Tracker
from sayagain.domain import Domain
from sayagain.turn import Act

PATIENCE = 5  # Turns in a row without progress, after which the advice is to hand over to a person.
_WORTH_CONFIRMING = cost_bands(WRONG_COST)[0]


class Dialogue:
    """Tracks and judges the calls of one domain. It holds no call's state."""

    def __init__(self, domain: Domain, model: DialogueModel) -> None:
        self._listener = Listener(domain)
        self._tracker = Tracker(domain, model)
        self._judge = Judge(domain, model, self._listener)
        self._forms = Forms(domain.slots, model.forms)
        self._slots = frozenset(domain.slots)

    def step(self, memory: Memory, prompt: Sequence[Act], decision: Decision) -> Memory:
        """Set the decision's `state`, `verdict`, `reasons` and `next`, and return the call's new memory."""
        return self.assess(memory, prompt, decision)[0]

    def assess(self, memory: Memory, prompt: Sequence[Act], decision: Decision) -> tuple[Memory, Finding]:
        """`step`, which also tells what the bands found."""
        reply = self._listener.hear(prompt, decision)
        finding = self._judge.screen(reply, decision)
        if finding is not None and finding.verdict == "out_of_domain":
            reply = Reply(reply.asked, [], {}, {}, 0.0, 0.0, 1.0, None, None)
        slots, refuted = self._tracker.update(memory.slots, prompt, reply)
        finding = finding or self._judge.weigh(reply, slots, decision)

        state: dict[str, Belief] = {}
        for name, slot in slots.items():
            if slot.beliefs and name in self._slots:
                value, belief = slot.beliefs[0]
                if belief > 0.5 or belief > 1 - sum([each for _, each in slot.beliefs]):
                    state[name] = {"value": value, "confidence": belief}

        topic = memory.topic
        if reply.asked is None and finding.verdict != "out_of_domain" and (topics := decision.get("topics")):
            topic = topics[0]["name"] if topics[0]["confidence"] >= MEANT else topic

        verdict, reason, advice = finding.verdict, finding.reason, finding.advice
        if verdict == "accept" and refuted is not None:
            reason, advice = "value_refused", _rival(refuted, slots[refuted])
            verdict = "confirm" if advice["act"] == "confirm" else verdict
        elif verdict == "accept":
            advice = self._move_on(state, topic)
        elif advice is None:
            advice = self._again(prompt, slots)

        stalled = 0 if reason is None else min(memory.stalled + 1, MAX_COUNT)
        reasons = [] if reason is None else [reason]
        if stalled >= PATIENCE:
            advice = {"act": "handover"}
            reasons.append("no_progress")
        decision["state"] = state
        decision["verdict"] = verdict
        decision["reasons"] = reasons
        decision["next"] = advice
        return Memory(slots, stalled, topic), finding

    def _move_on(self, state: dict[str, Belief], topic: str | None) -> NextAct:
        for name in self._forms.needed(tuple(state), topic):
            if name not in state:
                return {"act": "request", "name": name}
        return {"act": "accept"}

    def _again(self, prompt: Sequence[Act], slots: dict[str, Slot]) -> NextAct:
        """The prompt's question once more, unless it offers a value that has since been refused."""
        question = next((act for act in prompt if act.act in QUESTIONS and act.name in self._slots), None)
        if question is None or question.name is None:
            return {"act": "repeat"}
        if question.act == "confirm":
            return _rival(question.name, slots[question.name])
        return {"act": "request", "name": question.name}


def _rival(name: str, slot: Slot) -> NextAct:
    """Confirm the best value that has not been refused if it stands a chance, and otherwise ask for the slot."""
    for value, belief in slot.beliefs:
        if belief >= _WORTH_CONFIRMING and value not in slot.refused:
            return {"act": "confirm", "name": name, "value": value}
    return {"act": "request", "name": name}
