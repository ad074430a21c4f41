"""The verdict on a turn from cost bands, with its reasons and, if it is in doubt, the act that would settle it."""

from msgspec import Struct

from sayagain.decision import MEANT, Decision, NextAct, ScoredConcept, Verdict
from sayagain.dialogue.bands import WRONG_COST, cost_bands
from sayagain.dialogue.listening import Listener, Reply
from sayagain.dialogue.memory import Slot
from sayagain.dialogue.model import DialogueModel
from sayagain.dialogue.sureness import learned_sureness, prior_sureness
from sayagain.domain import Domain

SHORT_ANSWER = 4  # Words, where they hold a concept or a yes or no.
BARE_ANSWER = 2  # Words, where they hold neither but follow a question.
CLEAR_SPEECH = 0.6  # Mean word confidence, below which speech that seems out of domain is taken as misheard.


class Finding(Struct, frozen=True, gc=False):
    """A verdict. `sureness` is the probability that it rests on, and `slot` the one in doubt, if any."""

    verdict: Verdict
    reason: str | None
    sureness: float = 0.0
    advice: NextAct | None = None
    slot: str | None = None


class Judge:
    """Judges the turns of one domain: by their concepts, or else their topic, or else their words."""

    def __init__(self, domain: Domain, model: DialogueModel, listener: Listener) -> None:
        self._listener = listener
        self._model = model
        self._has_concepts = bool(domain.concepts)
        self._costs = {name: concept.cost for name, concept in domain.concepts.items() if concept.cost is not None}
        self._bands = self._promised(cost_bands(WRONG_COST))

    def screen(self, reply: Reply, decision: Decision) -> Finding | None:
        """A finding if the turn is silent, out of domain or garbled. A short answer is marked as in the domain."""
        words = decision["words"]
        if not words and not reply.meant:
            return Finding("no_input", "no_speech")
        check = decision.get("domain")
        if check is None or check["inside"]:
            return None
        understood = reply.meant or reply.yes >= MEANT or reply.no >= MEANT or (reply.asked and reply.given)
        if len(words) <= (SHORT_ANSWER if understood else BARE_ANSWER if reply.asked else 0):
            decision["domain"] = {"score": check["score"], "inside": True}
            return None
        if sum([word["confidence"] for word in words]) < CLEAR_SPEECH * len(words):
            return Finding("reprompt", "misheard")
        return Finding("out_of_domain", "out_of_domain")

    def weigh(self, reply: Reply, slots: dict[str, Slot], decision: Decision) -> Finding:
        """The finding on a turn that passed the screen, given the slots as it left them."""
        if reply.meant:
            return self._weigh_meaning(reply, slots, decision)
        if reply.runner_up and (finding := self._query(reply.runner_up, reply, slots, 0.0)).verdict == "confirm":
            return finding
        if (word := max(reply.yes, reply.no)) >= MEANT:  # The domain has no concept for it.
            return (
                Finding("accept", None, word) if word >= self._bands[1] else Finding("reprompt", "unsure_answer", word)
            )
        topics = decision.get("topics")
        if topics and not (reply.asked and len(decision["words"]) <= BARE_ANSWER):
            return self._band(topics[0]["confidence"], "topic", topics[0]["name"])
        if self._has_concepts:
            return Finding("reprompt", "nothing_understood")
        return self._band(min([word["confidence"] for word in decision["words"]]), "text", decision["text"])

    def _promised(self, bands: tuple[float, float]) -> tuple[float, float]:
        return bands if self._model.promise is None else (bands[0], self._model.promise)

    def _band(self, sureness: float, name: str, value: str) -> Finding:
        if sureness >= self._bands[1]:
            return Finding("accept", None, sureness)
        if sureness >= self._bands[0]:
            return Finding("confirm", f"unsure_{name}", sureness, {"act": "confirm", "name": name, "value": value})
        return Finding("reprompt", f"unsure_{name}", sureness)

    def _weigh_meaning(self, reply: Reply, slots: dict[str, Slot], decision: Decision) -> Finding:
        learned = self._model.sureness
        if learned is not None and decision["calibrated"]:
            sureness = learned_sureness(learned, reply, decision["words"])
        else:
            sureness = prior_sureness(reply)
        accept, suspect = self._bands[1], reply.meant[-1]
        if self._costs:
            # The cost of a wrong turn is that of its concepts, each weighted by the chance that it is the wrong one.
            stakes = [(1 - each["confidence"]) * self._cost(each, reply) for each in reply.meant]
            suspect = reply.meant[stakes.index(max(stakes))]
            cost = sum(stakes) / (sum([1 - each["confidence"] for each in reply.meant]) or 1)
            if self._model.promise is None:
                accept = cost_bands(cost)[1]
            elif cost > WRONG_COST + 1e-6:
                accept = max(accept, cost_bands(cost)[1])
        if sureness >= accept:
            return Finding("accept", None, sureness)
        rival = reply.runner_up
        if rival and rival["confidence"] > 1 - suspect["confidence"] and rival["name"] != suspect["name"]:
            finding = self._query(rival, reply, slots, sureness)
            if finding.verdict == "confirm":
                return finding
        return self._query(suspect, reply, slots, sureness)

    def _cost(self, concept: ScoredConcept, reply: Reply) -> float:
        """A yes, a no or an answer puts at stake what the prompt was about."""
        name = concept["name"]
        if name not in self._costs and (
            self._listener.is_yes_or_no(concept) or self._listener.slot_of(concept, reply.asked) == reply.asked
        ):
            name = reply.asked or name
        return self._costs.get(name, WRONG_COST)

    def _query(self, concept: ScoredConcept, reply: Reply, slots: dict[str, Slot], sureness: float) -> Finding:
        """Confirm a doubtful concept if that is likely to be answered yes, and otherwise ask again."""
        if self._listener.is_yes_or_no(concept):
            return Finding("reprompt", "unsure_answer", sureness, slot=reply.asked if reply.asked in slots else None)
        advice: NextAct = {"act": "confirm", "name": concept["name"]}
        chance, slot = concept["confidence"], self._listener.slot_of(concept, reply.asked)
        if slot is not None and slot in slots:
            held = slots[slot]
            value, chance = next((each for each in held.beliefs if each[0] not in held.refused), ("", 0.0))
            if concept.get("value") in held.refused or not chance:
                return Finding("reprompt", "unsure_value", sureness, {"act": "request", "name": slot}, slot)
            if concept["confidence"] >= MEANT:
                value, chance = concept["value"], concept["confidence"]
            advice = {"act": "confirm", "name": slot, "value": value}
            chance = min(chance, sum([confidence for _, confidence in reply.given[slot]]))
        elif "value" in concept:
            advice["value"] = concept["value"]
        reason = "unsure_value" if "value" in advice else "unsure_concept"
        if chance >= self._bands[0]:
            return Finding("confirm", reason, sureness, advice, slot)
        return Finding("reprompt", reason, sureness, {"act": "request", "name": slot} if slot else None, slot)
