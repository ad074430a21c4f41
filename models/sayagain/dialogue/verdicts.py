"""The verdict on a turn from cost bands, with its reason and, if it is in doubt, the act that would settle it."""

from math import prod

from msgspec import Struct
from msgspec.structs import replace

from sayagain.decision import MEANT, DomainCheck, NextAct, Reason, ScoredConcept, Stance, Verdict
from sayagain.dialogue.bands import ACCEPT_FROM, CONFIRM_FROM, WRONG_COST, cost_bands
from sayagain.dialogue.model import DialogueModel
from sayagain.dialogue.redaction import is_redacted
from sayagain.dialogue.reply import Reply, ReplyReader
from sayagain.dialogue.state import BLANK, Slot
from sayagain.dialogue.turn_confidence import learned_turn_confidence, prior_turn_confidence
from sayagain.domain import Domain
from sayagain.languages.markers import kinds, marker_words
from sayagain.scored import ScoredTurn
from sayagain.text import has_unknown_word, tokens
from sayagain.values import CanonicalForms

LIKELY_ANSWER = 0.1  # The least confidence in a concept that counts. For the slot asked about, any length will do.
SHORT_ANSWER = 4  # Words, where they hold a concept or a yes or no.
BARE_ANSWER = 2  # Words, where they hold neither but follow a question.
CLEAR_SPEECH = 0.6  # Mean word confidence, below which speech that seems out of domain is taken as misheard.

_REASONS: dict[Stance, Reason] = {
    "negated": "negated",
    "withheld": "negated",
    "retracted": "taken_back",
    "questioned": "only_asked",
    "unclear": "unclear_meaning",
    "unasserted": "unclear_meaning",
    "limit": "several_values",
    "choice": "several_values",
    "unexplained": "unexplained_words",
}


class Finding(Struct, frozen=True, gc=False):
    """A verdict. `turn_confidence` is the probability that it rests on, and `slot` the one in doubt, if any."""

    verdict: Verdict
    reason: Reason | None
    turn_confidence: float = 0.0
    advice: NextAct | None = None
    slot: str | None = None


class Judge:
    """Judges the turns of one domain: by their concepts, or else their topic, or else their words."""

    def __init__(self, domain: Domain, model: DialogueModel, reply_reader: ReplyReader) -> None:
        self._reply_reader = reply_reader
        self._learned, self._accept_threshold = model.turn_confidence, model.accept_threshold
        self._topics, self._negators = domain.topics, marker_words(domain.language, kinds.NEGATOR)
        self._forms = CanonicalForms(domain)
        self._has_concepts = bool(domain.concepts)
        self._own = {name for name, concept in domain.concepts.items() if not concept.type and not concept.role}
        self._answers = {name for name, concept in domain.concepts.items() if concept.role in ("affirm", "negate")}
        self._costs = {name: concept.cost for name, concept in domain.concepts.items() if concept.cost is not None}

    def check_domain(self, reply: Reply, scored: ScoredTurn) -> DomainCheck | None:
        """The topic model sees words alone. It is overruled for an answer to the prompt, and for several sure
        concepts, unless they are all such as any request may hold: numbers, dates, yes and no.
        """
        check = scored.domain
        if check is None or check["inside"]:
            return check
        several = len(reply.meant) > 1 and reply.meant[1]["confidence"] >= ACCEPT_FROM
        if (several and self._telling(reply)) or _is_answer(reply, len(scored.words)):
            return {"score": check["score"], "inside": True}
        return check

    def _telling(self, reply: Reply) -> list[ScoredConcept]:
        """The sure concepts that are the domain's own."""
        return [each for each in reply.meant if each["confidence"] >= ACCEPT_FROM and each["name"] in self._own]

    def screen(self, reply: Reply, scored: ScoredTurn, check: DomainCheck | None) -> Finding | None:
        """A finding if the turn is silent, out of domain or garbled."""
        words = scored.words
        if not words and not reply.meant:
            if is_redacted(scored.text):
                return Finding("reprompt", "redacted")
            return (
                Finding("reprompt", "misheard") if has_unknown_word(scored.text) else Finding("no_input", "no_speech")
            )
        if check is None or check["inside"]:
            return None
        telling = self._telling(reply)
        if telling and "value" not in telling[0] and scored.calibrated:
            return Finding("confirm", "unsure_domain", advice={"act": "confirm", "name": telling[0]["name"]})
        if scored.clarity < CLEAR_SPEECH:
            return Finding("reprompt", "misheard")
        return Finding("out_of_domain", "out_of_domain")

    def weigh(self, reply: Reply, slots: dict[str, Slot], scored: ScoredTurn) -> Finding:
        """The finding on a turn that passed the screen, given the slots as it left them."""
        if finding := self._weigh_stances(reply, slots):
            return finding
        if reply.meant:
            return self._weigh_meaning(reply, slots, scored)
        topics = scored.topics
        if topics and scored.gist.withheld and self._topic_verbs(topics[0]["name"]).intersection(scored.gist.withheld):
            return Finding("reprompt", "negated")
        is_reply = reply.question.yes_or_no or len(scored.words) <= SHORT_ANSWER
        if is_reply and (word := max(reply.yes, reply.no)) >= MEANT:  # The domain has no concept for it.
            return Finding("accept", None, word) if word >= ACCEPT_FROM else _unsure_answer(reply, slots, word)
        if reply.runner_up and (finding := self._query(reply.runner_up, reply, slots, 0.0)).verdict == "confirm":
            return finding
        if topics and not (not reply.question.is_open and _is_answer(reply, len(scored.words))):
            return self._band(topics[0]["confidence"], "topic", topics[0]["name"], scored)
        if self._has_concepts:
            return Finding("reprompt", "nothing_understood")
        whole = prod if scored.calibrated else min  # A guess about each word must not compound.
        return self._band(whole([word["confidence"] for word in scored.words]), "text", scored.text, scored)

    def _topic_verbs(self, topic: str) -> set[str]:
        """The words whose negation turns a topic down: "don't cancel it", but not "I don't recognise this charge"."""
        examples = [set(tokens(each)) for each in (topic, *self._topics.get(topic, ()))]
        return set().union(*examples).difference(*(each for each in examples if each & self._negators))

    def _weigh_stances(self, reply: Reply, slots: dict[str, Slot]) -> Finding | None:
        """A finding if something keeps the turn from being accepted, however sure its words are."""
        reader, asked = self._reply_reader, reply.question.asked
        if concept := reply.doubted:
            slot, reason = reader.slot_of(concept, asked), _REASONS[concept["stance"]]
            finding = self._query(concept, reply, slots, 0.0)
            if concept["stance"] == "choice":
                return Finding("reprompt", reason, 0.0, {"act": "request", "name": slot} if slot else None, slot)
            return replace(finding, reason=reason, turn_confidence=min(concept["confidence"], MEANT))
        for slot, values in reply.given.items():
            if len(values) > 1 and values[1]["confidence"] >= MEANT:
                return Finding("confirm", "several_values", 0.0, self._query(values[0], reply, slots, 0.0).advice, slot)
        if asked and asked in reply.denied and reply.gives(asked) and self._denies_a_part(reply, asked):
            return replace(self._query(reply.given[asked][0], reply, slots, 0.0), reason="unclear_meaning")
        if not reply.set_aside or reply.yes >= MEANT:
            return None
        wanted = [each for each in reply.meant if not reader.is_yes_or_no(each) and not reader.is_denial(each)]
        is_refusal = all(reader.slot_of(each, asked) for each in reply.set_aside) and (reply.meant or reply.no >= MEANT)
        if asked and not reply.question.yes_or_no and not any(map(reader.is_denial, reply.meant)):
            is_refusal = False  # "Friday is a no" does not answer "Which day?"
        if wanted or is_refusal or (reply.runner_up and reply.runner_up["confidence"] >= CONFIRM_FROM):
            return None
        concept = next((each for each in reply.set_aside if "value" not in each), reply.set_aside[0])
        slot = reader.slot_of(concept, asked) if concept["stance"] != "questioned" else None
        return Finding(
            "reprompt", _REASONS[concept["stance"]], 0.0, {"act": "request", "name": slot} if slot else None, slot
        )

    def _denies_a_part(self, reply: Reply, slot: str) -> bool:
        """As in "Fifty cents, not fifteen", when $42.15 was read back: what it gives may be only a part too."""
        acts = [act for act in reply.question.acts if act.name == slot and act.act == "confirm"]
        read_back = {self._forms.written(slot, act.value) for act in acts if act.value} - {None}
        denied = [each["value"] for each in reply.denied[slot] if each["confidence"] >= MEANT]
        return bool(read_back and denied and slot in self._forms.types) and read_back.isdisjoint(denied)

    def _accept_from(self, cost: float, scored: ScoredTurn) -> float:
        """A promise replaces the default threshold. It never lowers that of a costly or an uncalibrated turn."""
        by_cost = ACCEPT_FROM if cost == WRONG_COST else cost_bands(cost)[1]
        if self._accept_threshold is None:
            return by_cost
        return (
            self._accept_threshold
            if scored.calibrated and by_cost <= ACCEPT_FROM
            else max(self._accept_threshold, by_cost)
        )

    def _band(self, turn_confidence: float, name: str, value: str, scored: ScoredTurn) -> Finding:
        reason: Reason = "unsure_topic" if name == "topic" else "unsure_text"
        if turn_confidence >= self._accept_from(WRONG_COST, scored):
            return Finding("accept", None, turn_confidence)
        if turn_confidence >= CONFIRM_FROM:
            return Finding("confirm", reason, turn_confidence, {"act": "confirm", "name": name, "value": value})
        return Finding("reprompt", reason, turn_confidence)

    def _weigh_meaning(self, reply: Reply, slots: dict[str, Slot], scored: ScoredTurn) -> Finding:
        if self._learned is not None and scored.calibrated:
            turn_confidence = learned_turn_confidence(self._learned, reply, scored, self._answers)
        else:
            turn_confidence = prior_turn_confidence(reply, scored, self._answers)
        cost, suspect = self._stakes(reply) if self._costs else (WRONG_COST, reply.meant[-1])
        if turn_confidence >= self._accept_from(cost, scored):
            return Finding("accept", None, turn_confidence)
        # A plain yes or no cannot itself be confirmed, so no cost or promise may keep a clear one from settling things.
        if turn_confidence >= ACCEPT_FROM and all(map(self._reply_reader.is_yes_or_no, reply.meant)):
            return Finding("accept", None, turn_confidence)
        if scored.gist.has_loose_ends and suspect["confidence"] >= ACCEPT_FROM:
            return replace(self._query(suspect, reply, slots, turn_confidence), reason="unexplained_words")
        rival = reply.runner_up
        likely_missed = rival and rival["confidence"] > 1 - suspect["confidence"] and rival["name"] != suspect["name"]
        if (
            rival
            and likely_missed
            and (finding := self._query(rival, reply, slots, turn_confidence)).verdict == "confirm"
        ):
            return finding
        return self._query(suspect, reply, slots, turn_confidence)

    def _stakes(self, reply: Reply) -> tuple[float, ScoredConcept]:
        """The cost of the turn's being wrong, and the concept that adds most to it.

        It is the mean cost of its concepts, each weighted by the chance that it is the wrong one.
        """
        doubt = risk = 0.0
        worst, suspect = -1.0, reply.meant[-1]
        for concept in reply.meant:
            name, chance = (
                self._reply_reader.slot_of(concept, reply.question.asked) or concept["name"],
                1 - concept["confidence"],
            )
            stake = chance * self._costs.get(name, WRONG_COST)
            doubt, risk = doubt + chance, risk + stake
            if stake > worst:
                worst, suspect = stake, concept
        return risk / doubt if doubt else WRONG_COST, suspect

    def _query(self, concept: ScoredConcept, reply: Reply, slots: dict[str, Slot], turn_confidence: float) -> Finding:
        """Confirm a doubtful concept if that stands a chance of a yes, and otherwise ask again."""
        if self._reply_reader.is_yes_or_no(concept):
            return _unsure_answer(reply, slots, turn_confidence)
        slot = self._reply_reader.slot_of(concept, reply.question.asked)
        advice: NextAct = {"act": "confirm", "name": slot or concept["name"]}
        chance = concept["confidence"]
        reason: Reason = "unsure_concept"
        if (value := concept.get("value")) is not None:
            if slot is not None:  # Of rival values, the likeliest that has not been refused.
                rivals = ((each["value"], each["confidence"]) for each in reply.given.get(slot, [concept]))
                refused = slots.get(slot, BLANK).refused
                value, chance = next((each for each in rivals if each[0] not in refused), (value, 0.0))
            advice["value"], reason = value, "unsure_value"
        if chance >= CONFIRM_FROM:
            return Finding("confirm", reason, turn_confidence, advice, slot)
        return Finding("reprompt", reason, turn_confidence, {"act": "request", "name": slot} if slot else None, slot)


def _is_answer(reply: Reply, length: int) -> bool:
    if any(each["name"] in reply.question.slots for each in (*reply.set_aside, *filter(None, [reply.doubted]))):
        return True
    if reply.question.asked in reply.denied or (reply.question.yes_or_no and max(reply.yes, reply.no) >= ACCEPT_FROM):
        return True
    if reply.question.asked in reply.given and reply.given[reply.question.asked][0]["confidence"] >= LIKELY_ANSWER:
        return True
    hint = reply.runner_up["confidence"] if reply.runner_up else 0.0
    if reply.meant or max(reply.yes, reply.no, hint) >= LIKELY_ANSWER:
        return length <= SHORT_ANSWER
    return not reply.question.is_open and length <= BARE_ANSWER


def _unsure_answer(reply: Reply, slots: dict[str, Slot], turn_confidence: float) -> Finding:
    return Finding(
        "reprompt",
        "unsure_answer",
        turn_confidence,
        None,
        reply.question.asked if reply.question.asked in slots else None,
    )
