"""One call between a scripted caller and a plain telephone menu that trusts the recogniser's best hypothesis."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from typing import Any

from sentences import PATTERNS, SLOTS, Sentence, compose, draw_goal, spoken_forms

Fields = dict[str, Any]
Channel = Callable[[str], Fields]  # From what is said to the recogniser's evidence.

NEEDS = {
    "balance": ["account"],
    "transfer": ["account", "to_account", "amount"],
    "pay_bill": ["payee", "amount", "date"],
    "block_card": ["card"],
    "trade": ["order", "company", "quantity"],
    "agent": [],
}
TOPIC_SHARES = {"balance": 5, "transfer": 5, "pay_bill": 4, "block_card": 3, "trade": 4, "agent": 2}
CONFIRMED = {"amount": 0.5, "quantity": 0.5, "account": 0.35, "company": 0.2}  # How often the menu asks outright.
SILENCE = 0.03
CHANGE_OF_MIND = 0.15
DEV_ONLY = 0.4
OUT_OF_DOMAIN = 0.35  # Of dev calls.


class Conversation:
    """Plays a call and logs its labelled turns."""

    def __init__(self, call_id: str, start: datetime, channel: Channel, random: Random, *, dev: bool) -> None:
        self.call_id, self.now, self.channel, self.random, self.dev = call_id, start, channel, random, dev
        self.goal = draw_goal(start.date(), random)
        self.said: dict[str, str] = {}  # The true state.
        self.held: dict[str, str] = {}  # What the menu believes.
        self.latest: str | None = None  # The slot that it has just filled.
        self.turns: list[Fields] = []

    def play(self, topic: str | None = None, *, strays: bool | None = None) -> list[Fields]:
        """The whole call. `strays` makes it open with a request that is out of the domain."""
        prompt = [{"act": "greet"}]
        if strays is None:
            strays = self.dev and self._happens(OUT_OF_DOMAIN)
        if strays:
            self._say(prompt, PATTERNS["out_of_domain"], in_domain=False)
            prompt = [{"act": "help"}]
        topic = topic or self._draw_topic()
        self._serve(topic, prompt)
        if topic != "agent":
            prompt, second = [{"act": "anything_else"}], self._draw_topic()
            if not self.said.keys() & NEEDS[second] and self._happens(0.5):
                self._serve(second, prompt)
            elif self._happens(0.3):
                self._say(prompt, PATTERNS["replies"]["goodbye"])
        self.turns[-1]["end"] = True
        return self.turns

    def _serve(self, topic: str, prompt: list[Fields]) -> None:
        patterns = PATTERNS["requests"][topic]["dev_only" if self.dev and self._happens(DEV_ONLY) else "common"]
        self._say(prompt, patterns, topic=topic)
        for slot in NEEDS[topic]:
            for _ in range(1 if slot == "card" else 2):
                if slot not in self.held:
                    self._request(slot)
            # A wrong value always comes to light: callers object when they hear it read back.
            if slot in self.held and (self.held[slot] != self.goal[slot] or self._happens(CONFIRMED.get(slot, 0))):
                self._confirm(slot)

    def _request(self, slot: str) -> None:
        prompt = [{"act": "request", "name": slot}]
        if self.latest and self.held[self.latest] == self.goal[self.latest] and self._happens(0.6):
            prompt.insert(0, {"act": "implicit_confirm", "name": self.latest, "value": self.held[self.latest]})
        self._say(prompt, PATTERNS["answers"][slot])

    def _confirm(self, slot: str) -> None:
        offered = self.held.pop(slot)
        prompt = [{"act": "confirm", "name": slot, "value": offered}]
        reply = "agree"
        if offered != self.goal[slot]:
            reply = self.random.choice(["disagree", "correct", "correct"])
        elif slot == "account" and "to_account" not in self.said and self._happens(3 * CHANGE_OF_MIND):
            reply, self.goal["account"] = "deny", self.goal["not_account"]
        elif slot in ("amount", "quantity") and self._happens(CHANGE_OF_MIND):
            reply, self.goal[slot] = "change", draw_goal(self.now.date(), self.random)[slot]
        if slot == "account" and reply in ("correct", "deny"):
            reply, self.goal["not_account"] = "deny", offered
        self._say(prompt, [pattern.replace("{slot}", f"{{{slot}}}") for pattern in PATTERNS["replies"][reply]])
        if reply == "agree":
            self.held[slot] = offered
        elif slot not in self.held:
            self._request(slot)

    def _say(self, prompt: list[Fields], patterns: list[str], **labels: Any) -> None:
        if self._happens(SILENCE):
            self._log(prompt, Sentence())
        self._log(prompt, compose(self.random.choice(patterns), self.goal, self.now.date(), self.random), **labels)

    def _log(self, prompt: list[Fields], sentence: Sentence, **labels: Any) -> None:
        evidence = self.channel(sentence.text)
        self.now += timedelta(seconds=3 + len(sentence.text) // 12)
        self.latest = None
        for slot in filter(SLOTS.__contains__, sentence.phrases):
            self.said[slot] = self.goal[slot]
            if value := self._understand(slot, sentence, evidence["nbest"][0]["text"]):
                self.held[slot] = value
                self.latest = slot if slot != "card" else None
        concepts = [{"name": name} | ({"value": value} if value else {}) for name, value in sentence.concepts.items()]
        truth = {"text": sentence.text, "concepts": concepts, "state": dict(self.said), **labels}
        head = {"call_id": self.call_id, "turn": len(self.turns), "time": self.now.isoformat(), "prompt": prompt}
        self.turns.append(head | evidence | {"truth": truth})

    def _understand(self, slot: str, sentence: Sentence, heard: str) -> str | None:
        """The value with the longest phrase among the heard words, leaving aside the phrases of other slots."""
        heard = f" {heard} "
        if f" {sentence.phrases[slot]} " in heard:
            return self.goal[slot]
        for phrase in sentence.phrases.values():
            heard = heard.replace(f" {phrase} ", " ")
        others = {sentence.concepts[other] for other in sentence.phrases if other != slot}
        found = [
            (len(form), value)
            for value, forms in spoken_forms(slot, self.now.date()).items()
            for form in forms
            if f" {form} " in heard and value not in others
        ]
        return max(found)[1] if found else None

    def _draw_topic(self) -> str:
        return self.random.choices(list(TOPIC_SHARES), list(TOPIC_SHARES.values()))[0]

    def _happens(self, probability: float) -> bool:
        return self.random.random() < probability
