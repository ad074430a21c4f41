"""The dialogue step: a scored turn in, and its state, verdict, reasons and next act out."""

from collections.abc import Sequence
from operator import itemgetter

from msgspec.structs import replace

from sayagain.decision import MEANT, Belief, NextAct, Reason, Verdict
from sayagain.dialogue.advice import ask_again, move_on, try_rival
from sayagain.dialogue.bands import cost_bands
from sayagain.dialogue.forms import Forms
from sayagain.dialogue.interruptions import leaving, pausing
from sayagain.dialogue.model import DialogueModel
from sayagain.dialogue.moves import SETTLED
from sayagain.dialogue.policy import Adviser, verdict_for
from sayagain.dialogue.reply import Reply, ReplyReader
from sayagain.dialogue.requests import Requests
from sayagain.dialogue.state import BLANK, MAX_COUNT, DialogueState, Slot
from sayagain.dialogue.tracker import Tracker, doubt
from sayagain.dialogue.verdicts import Finding, Judge
from sayagain.domain import Domain
from sayagain.scored import Judgement, ScoredTurn, Unfinished

PATIENCE = 5  # Turns in a row without progress, after which the advice is to hand over to a person.
FREE_WAITS = 8  # Waits in a row that are no failed turns: enough to read a card in pairs.
_BELIEF = itemgetter(1)


class Dialogue:
    """Tracks and judges the calls of one domain. It holds no call's state."""

    def __init__(self, domain: Domain, model: DialogueModel) -> None:
        self.reply_reader = ReplyReader(domain)
        self.tracker = Tracker(domain, model)
        self.judge = Judge(domain, model, self.reply_reader)
        self._forms = Forms(domain, model.forms)
        self._requests = Requests(domain, self._forms, keeps_values=model.keeps_values)
        self._adviser = None if model.policy is None else Adviser(domain, model.policy)
        self._has_threshold = model.accept_threshold is not None
        self._slots = frozenset(domain.slots)
        costs = {name: domain.concepts[name].cost for name in domain.slots}
        self._bars = {name: cost_bands(cost)[1] for name, cost in costs.items() if cost is not None}

    def step(self, before: DialogueState, scored: ScoredTurn) -> tuple[Judgement, DialogueState]:
        """What to do about a turn, and the call's state after it."""
        reply = self.reply_reader.read_reply(scored)
        check, farewell = self.judge.check_domain(reply, scored), leaving(scored)
        aside = _incomplete(scored.unfinished) if scored.unfinished else farewell or pausing(reply, scored)
        if aside and check:
            check = {"score": check["score"], "inside": True}
        if aside and (aside is not farewell or not _answers(reply)):
            finding, refuted, now = aside, None, self._interrupted(before, reply, scored.unfinished)
        else:
            finding, refuted, now = self._take_in(before, reply, scored, self.judge.screen(reply, scored, check))
        state = self._state(now.slots)
        verdict, reason, advice, is_policy = self._advise(finding, refuted, reply, state, now)
        if farewell and farewell.advice and (verdict == "accept" or farewell.reason == "asked_for_person"):
            reason, advice = reason or farewell.reason, farewell.advice

        waits = min(before.waits + 1, MAX_COUNT) if advice["act"] == "wait" else 0
        progress = refuted is None and finding.verdict == "accept"
        stalled = 0 if progress else min(before.stalled + (not 0 < waits <= FREE_WAITS), MAX_COUNT)
        reasons: list[Reason] = [] if reason is None else [reason]
        # A confirmation may yet settle things. A policy sets its own limit on the questions that it sees in prompts.
        if stalled >= PATIENCE * (1 + (verdict == "confirm")) and not is_policy and not 0 < waits <= FREE_WAITS:
            advice = {"act": "handover"}
        if advice["act"] == "handover" and not farewell:
            reasons.append("no_progress")
        is_done = advice["act"] == "accept"
        after = replace(
            now,
            slots=_rested(now.slots) if is_done and self._adviser else now.slots,
            stalled=stalled,
            waits=waits,
            advised=before.advised if advice["act"] in ("wait", "repeat") else _slot_asked(advice),
            finished=is_done or (now.finished and now.slots is before.slots),
        )
        return Judgement(state, verdict, reasons, advice, check, round(finding.turn_confidence, 4)), after

    def _interrupted(self, before: DialogueState, reply: Reply, unfinished: Unfinished | None) -> DialogueState:
        """An interruption changes nothing. The start of a value may come with other values, and is no new try."""
        if unfinished is None:
            return before
        slots, _ = self.tracker.update(before.slots, reply)
        if not unfinished.is_stuck and (begun := slots.get(unfinished.slot)):
            slots = slots | {unfinished.slot: replace(begun, tries=before.slots.get(unfinished.slot, BLANK).tries)}
        return replace(before, slots=slots)

    def _take_in(
        self, before: DialogueState, reply: Reply, scored: ScoredTurn, screened: Finding | None
    ) -> tuple[Finding, str | None, DialogueState]:
        """The finding on a turn, the slot that a refusal in it has left unsettled, and the state after it."""
        if screened and screened.reason in ("out_of_domain", "misheard"):
            return screened, None, replace(before, slots=self.tracker.update(before.slots, Reply(reply.question))[0])
        now = self._requests.follow(before, reply, scored)
        slots, refuted = self.tracker.update(now.slots, reply)
        finding = screened or self.judge.weigh(reply, slots, scored)
        if finding.verdict == "accept" and (topic := self._requests.tied_topic(reply, scored)):
            finding = Finding("confirm", "unsure_topic", MEANT, {"act": "confirm", "name": "topic", "value": topic})
        latest = tuple(filter(reply.gives, reply.given)) if reply.given else ()
        is_bare_no = reply.no >= MEANT and not latest and not reply.denied
        if is_bare_no and not reply.question.acts and (objects := [name for name in now.latest if name in slots]):
            slots = slots | {
                name: doubt(slots[name]) for name in objects
            }  # With no prompt, it is about what was just heard.
            advice = try_rival(objects[0], slots[objects[0]])
            finding = Finding("confirm" if advice["act"] == "confirm" else "reprompt", "unsure_state", 0.0, advice)
        return finding, refuted, replace(now, slots=slots, latest=latest)

    def _state(self, slots: dict[str, Slot]) -> dict[str, Belief]:
        """The slots whose best value is likelier than their being unfilled."""
        state: dict[str, Belief] = {}
        for name, slot in slots.items():
            if slot.beliefs and name in self._slots:
                value, belief = slot.beliefs[0]
                if belief > MEANT or belief > 1 - slot.unheard - sum(map(_BELIEF, slot.beliefs)):
                    state[name] = {"value": value, "confidence": belief}
                    if value in slot.masks:
                        state[name]["masked"] = True
        return state

    def _advise(
        self, finding: Finding, refuted: str | None, reply: Reply, state: dict[str, Belief], now: DialogueState
    ) -> tuple[Verdict, Reason | None, NextAct, bool]:
        """The verdict, its reason and the next act, and whether a policy has the prompt's question in hand."""
        slots, verdict = now.slots, finding.verdict
        reason = "value_refused" if refuted is not None and verdict == "accept" else finding.reason
        if finding.advice and (finding.slot is None or finding.reason in _NOT_FOR_POLICIES):
            return verdict, reason, finding.advice, False
        needed = self._forms.needed(tuple([name for name in slots if name in state or slots[name].tries]), now.topic)
        if self._adviser and (advice := self._by_policy(self._adviser, finding, reply, needed, state, slots)):
            if verdict != "accept" and _moves_on(advice, finding):
                reason = "worth_the_risk"
            verdict = verdict_for(advice, finding, {*reply.given, *reply.denied, reply.question.asked})
            return (
                verdict,
                reason or (None if verdict == "accept" else "unsure_state"),
                advice,
                reply.question.asked in needed,
            )
        if verdict != "accept":
            return verdict, reason, finding.advice or ask_again(reply.question.acts, self._slots, slots), False
        if refuted is None:
            bars = self._bars and {name: bar for name, bar in self._bars.items() if name not in reply.given}
            return verdict, reason, move_on(needed, state, slots, bars), False
        advice = try_rival(refuted, slots[refuted])
        return "confirm" if advice["act"] == "confirm" else verdict, reason, advice, False

    def _by_policy(
        self,
        adviser: Adviser,
        finding: Finding,
        reply: Reply,
        needed: Sequence[str],
        state: dict[str, Belief],
        slots: dict[str, Slot],
    ) -> NextAct | None:
        """The policy's act, unless the doubt is not about a slot, or the act would pass over a promised error rate."""
        accepted = finding.verdict == "accept"
        about_slots = finding.slot in needed if finding.slot else not reply.meant
        if not needed or not (accepted or about_slots):
            return None
        advice = adviser.advise(needed, state, slots)
        if not accepted and _moves_on(advice, finding):
            off_the_form = finding.slot is None and reply.question.asked not in needed
            if self._has_threshold or (off_the_form and advice["act"] == "accept"):
                return None
        return advice


_NOT_FOR_POLICIES = ("several_values", "unexplained_words", "unclear_meaning", "negated", "only_asked", "taken_back")


def _answers(reply: Reply) -> bool:
    return reply.gives_any or bool(reply.question.yes_or_no and max(reply.yes, reply.no) >= MEANT)


def _slot_asked(advice: NextAct) -> str | None:
    return advice["names"][0] if "names" in advice else advice.get("name")


def _moves_on(advice: NextAct, finding: Finding) -> bool:
    """Whether an act leaves the turn's doubt unsettled."""
    if advice["act"] == "request":
        return finding.slot is not None and finding.slot not in advice.get("names", [advice["name"]])
    return advice["act"] == "accept"


def _incomplete(unfinished: Unfinished) -> Finding:
    advice: NextAct = {"act": "request", "name": unfinished.slot} if unfinished.is_stuck else {"act": "wait"}
    return Finding("reprompt", "incomplete_value", advice=advice)


def _rested(slots: dict[str, Slot]) -> dict[str, Slot]:
    """A call may go on after its form is done, so a settled slot starts counting its tries afresh."""
    for name, slot in slots.items():
        if slot.tries and slot.beliefs and slot.beliefs[0][1] >= SETTLED:
            slots = slots | {name: replace(slot, tries=0)}
    return slots
