"""Masking one domain's decisions, before the dialogue sees a turn and again after it."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from sayagain.caching import bounded_cache
from sayagain.decision import MEANT, Belief, Decision, NextAct, ScoredConcept, ScoredWord
from sayagain.dialogue.recital import Recital, Watch
from sayagain.domain import Domain
from sayagain.masking.cues import secret_in
from sayagain.masking.finding import SecretFinder
from sayagain.masking.hiding import ValueHider
from sayagain.masking.long_numbers import long_numbers
from sayagain.masking.masks import Secrets, masked_words, with_words
from sayagain.masking.rules import Speech
from sayagain.masking.runs import all_tokens
from sayagain.masking.sealing import Sealer, mask_of
from sayagain.prompt import SLOT_ACTS, Question
from sayagain.scored import Judgement, ScoredTurn
from sayagain.turn import Act, Hypothesis, Turn
from sayagain.values import CanonicalForms
from sayagain.values.base import MASK, SEALED
from sayagain.values.digits import LONG

_OVERHEARD = 5  # The leading hypotheses, in any of which a secret's name counts.
_TELLING = 3  # Digits. With fewer in the best hypothesis, the others are not searched for a card.
_MISREAD = 0.1  # The most confidence in an amount or a date that was read from what is surely a secret.
_NOTHING = Secrets()


class Masker:
    """Hides secrets. With `reveal_key`, decisions show them and call state seals them."""

    def __init__(self, domain: Domain, reveal_key: bytes | None = None) -> None:
        self.sealer = None if reveal_key is None else Sealer(reveal_key)
        self._concepts = domain.concepts
        self._zone = ZoneInfo(domain.timezone)
        self._finder = finder = SecretFinder(domain)
        self._hider = ValueHider(domain, finder)
        self._forms = CanonicalForms(domain)
        self.secret_names = finder.secret_names
        self._guarded = finder.secret_names.union(finder.types)
        self._speaks_of_secret = bounded_cache(finder.spoken_of)
        self._is_harmless = bounded_cache(finder.is_harmless)

    def find(self, turn: Turn, scored: ScoredTurn, recital: Recital) -> Secrets | None:
        """A turn's secrets, and what the call must watch for next. None if there is neither."""
        finder, watch, question = self._finder, recital.watch, scored.question
        is_due = watch or recital.start or scored.secret or not self.secret_names.isdisjoint(recital.given)
        if not is_due and self._is_calm(turn, scored):
            return None
        at_risk = [each for each in scored.concepts if each["name"] in self._guarded]
        words = [word["word"] for word in scored.words]
        count = sum(map(finder.run_finder.most_digits, words))
        speech = Speech(
            words,
            question,
            scored.mentions,
            turn.moment(self._zone) if at_risk and finder.declared.has_dates else None,
            scored.secret,
            is_elsewhere=finder.is_elsewhere(each["name"] for each in scored.concepts if each["confidence"] >= MEANT),
            awaited=recital.start.slot if recital.start else None,
            overheard=count >= _TELLING and any(map(_names_secret, (turn.nbest or ())[1:_OVERHEARD])),
        )
        secrets = finder.find(speech, watch)
        # Another hypothesis may hold a card of which this one has scraps. Those are hidden already if one is due.
        is_open = (count >= _TELLING or at_risk) and not secrets.is_asked
        others = {each.text for each in turn.nbest or ()} - {scored.text} if is_open else ()
        long = [
            run.digits
            for text in others
            if self._most_digits(text) >= LONG
            for run in long_numbers(finder.run_finder.runs(text.split()))
            if len(run.digits) >= LONG
        ]
        if at_risk or long:
            self._hider.add_rivals(secrets, speech, [each for each in at_risk if "value" in each], long)
        if secrets.ending and not finder.may_end(secrets.ending.digits, secrets):
            secrets.ending = None
        return secrets

    def conceal(self, call_id: str, scored: ScoredTurn, secrets: Secrets | None) -> ScoredTurn:
        """The turn with its text, words, values and prompt masked.

        With a key, the text and words stay clear, and values are sealed rather than masked.
        """
        if secrets is not None:
            scored = self._conceal_speech(call_id, scored, secrets)
        question = scored.question
        for act in question.acts:
            # The value of any other act only ever compares with the state's.
            value = act.value if act.act in SLOT_ACTS or act.name in self._guarded else None
            if value and (act.name in self.secret_names or MASK in value or self._most_digits(value) > 2):
                question = self._conceal_acts(call_id, question, secrets or _NOTHING)
                break
        if question.sentence:  # Its acts are all that later stages need.
            question = replace(question, sentence=None)
        return scored if question is scored.question else replace(scored, question=question)

    def mask_prompt(self, call_id: str, question: Question, watch: Watch | None) -> Question:
        """A prompt that is to be kept, with the values of all its acts masked."""
        masked = self._conceal_acts(call_id, question, Secrets(watch=watch))
        return replace(masked, sentence=question.sentence and self._masked_text(question.sentence, watch))

    def reveal(self, call_id: str, scored: ScoredTurn, judgement: Judgement) -> tuple[ScoredTurn, Judgement]:
        """The same with sealed values opened. One that this key cannot open shows as its mask."""
        parts = scored.concepts, judgement.state, judgement.next
        if not self._has_seals(*parts):
            return scored, judgement
        concepts, state, advice = parts = copy.deepcopy(parts)
        revealed = scored.revealed
        for holder, key, _ in _values(*parts):
            if (token := holder[key]).startswith(SEALED):
                if value := self.sealer and self.sealer.open(token, call_id):
                    holder[key], revealed = value, True
                else:
                    _show_mask(holder, key, mask_of(token))
        return replace(scored, concepts=concepts, revealed=revealed), replace(judgement, state=state, next=advice)

    def for_display(self, decision: Decision) -> Decision:
        """A decision with its masks on, for pages and logs. It needs neither the turn, the call nor the key.

        Nothing in a `revealed` decision tells which of its numbers are secret, so all of them are masked.
        """
        if "records" in decision:  # They say who is calling.
            decision = decision.copy()
            del decision["records"]
        if not decision.get("revealed"):
            return decision
        shown, finder = copy.deepcopy(decision), self._finder
        del shown["revealed"]
        if "next" in shown:
            shown["next"].pop("say", None)
        words = [word["word"] for word in shown["words"]]
        secrets = finder.find(Speech(words))
        secrets.runs = secrets.heard
        names = {concept["name"] for concept in shown["concepts"]} & self.secret_names
        if finder.spelled_secrets or any(name not in finder.types or not finder.types[name].is_code for name in names):
            secrets.words.update(range(len(words)))  # It may have been said in words that only the model knows.
        else:
            secrets.words |= {at for run in secrets.runs for at in run.places if run is not secrets.ending}
        shown["text"], shown["words"] = self._mask_speech(shown["text"], shown["words"], secrets)
        values = list(_values(shown["concepts"], shown["state"], shown.get("next")))
        secret_values = {holder[key] for holder, key, name in values if name in self.secret_names}
        for holder, key, name in values:
            value, concept = holder[key], self._concepts.get(name)
            if value == decision["text"] and concept is None:
                holder[key] = shown["text"]
            elif name in self._guarded or value in secret_values:
                is_shown = secrets.ending is not None and value == secrets.ending.digits
                _show_mask(holder, key, self._hider.mask(name, value, Secrets(is_continued=not is_shown)))
            elif concept and value not in concept.values and self._most_digits(value):
                _show_mask(holder, key, self._masked_text(value, Watch("reading")))
        return shown

    def _is_calm(self, turn: Turn, scored: ScoredTurn) -> bool:
        """Whether a turn surely neither holds a secret nor speaks of one. Most are, and need no number parsed."""
        finder, question = self._finder, scored.question
        for act in question.acts:
            if self._speaks_of_secret(act.act, act.name):
                return False
        if question.sentence and secret_in(question.sentence):
            return False
        for each in scored.concepts if self._guarded else ():
            if each["name"] in self.secret_names or (
                each["name"] in self._guarded and len(each.get("value", "")) >= LONG
            ):
                return False
        words = scored.text.split()
        is_plain = finder.are_plain(words)
        if not is_plain and not self._is_harmless(scored.text):
            return False
        is_numeric = not is_plain and self._most_digits(scored.text) >= _TELLING
        if not is_numeric and not (self._guarded and any(each["name"] in self._guarded for each in scored.concepts)):
            return True
        others = (turn.nbest or ())[1:]
        if any(self._most_digits(each.text) >= LONG for each in others):
            return False
        return not (is_numeric and any(map(_names_secret, others[: _OVERHEARD - 1])))

    def _most_digits(self, text: str) -> int:
        return sum(map(self._finder.run_finder.most_digits, text.split()))

    def _has_seals(self, concepts: list[ScoredConcept], state: dict[str, Belief], advice: NextAct) -> bool:
        """Without a key, only a state that another worker left can bring one."""
        for belief in state.values():
            if belief["value"].startswith(SEALED):
                return True
        if not (self.sealer or "value" in advice or "values" in advice):
            return False
        rest = _values(concepts if self.sealer else [], {}, advice)
        return any(holder[key].startswith(SEALED) for holder, key, _ in rest)

    def _hide(self, value: str, mask: str, call_id: str) -> str:
        return mask if self.sealer is None else self.sealer.seal(value, mask, call_id)

    def _conceal_acts(self, call_id: str, question: Question, secrets: Secrets) -> Question:
        acts, masks = [], []
        for act in question.acts:
            if act.name and act.value and self._hider.is_mask(act.name, act.value):
                masks.append(act.value)
            elif hidden := self._mask_of_act(act, secrets.watch):
                acts.append(act := replace(act, value=self._hide(*hidden, call_id)))
                masks += [] if self.sealer else [hidden[1]]
                continue
            acts.append(act)
        return replace(question, acts=acts, masks=tuple(masks))

    def _mask_of_act(self, act: Act, watch: Watch | None) -> tuple[str, str] | None:
        """An act's value and its mask, if it is secret. In its canonical form, it gets the caller's mask and seal."""
        name, value = act.name or "", act.value
        concept = self._concepts.get(name)
        if not value or (concept and not concept.sensitive and value in concept.values):
            return None
        if name in self._guarded:
            canonical = self._forms.canonical(name, value)
            if self._hider.is_secret(name, canonical or value, is_claimed=self._is_whole(name, canonical)):
                return canonical or value, self._hider.mask(name, canonical or value, _NOTHING)
            if canonical:
                return None
        elif concept is None and secret_in(name):
            watch = Watch("reading")
        mask = self._masked_text(value, watch)
        return None if mask == value else (value, mask)

    def _is_whole(self, name: str, value: str | None) -> bool:
        return value is not None and name in self._finder.types and self._finder.types[name].is_complete(value)

    def _masked_text(self, text: str, watch: Watch | None) -> str:
        words = text.split()
        secrets = self._finder.find(Speech(words), watch)
        return with_words(text, masked_words(words, secrets, self._finder.run_finder))

    def _conceal_speech(self, call_id: str, scored: ScoredTurn, secrets: Secrets) -> ScoredTurn:
        words = [word["word"] for word in scored.words]
        if joined := set(scored.secret).difference(secrets.weighed, *[run.places for run in secrets.runs]):
            secrets = replace(secrets, words=secrets.words | joined)  # They have turned out to be part of a secret.
        if self._guarded:
            hidden = self._hider.hidden(scored.concepts, Speech(words, scored.question, scored.mentions), secrets)
            if any(hidden):
                pairs = zip(scored.concepts, hidden, strict=True)
                concepts = [self._hidden(each, secrets, call_id) if is_hidden else each for each, is_hidden in pairs]
                concepts.sort(key=lambda each: -each["confidence"])
                shown = {(each["name"], each.get("value")) for each in concepts}
                mentions = [each for each in scored.mentions if (each.name, each.value) in shown]
                scored = replace(scored, concepts=concepts, mentions=mentions)
        if not secrets.runs and not secrets.words and scored.text.split() == words:
            return scored
        text, masked = self._mask_speech(scored.text, scored.words, secrets)
        places = secrets.places
        mentions = [each for each in scored.mentions if places.isdisjoint(range(each.start, each.stop))]
        if self.sealer is None:
            return replace(scored, text=text, words=masked, mentions=mentions)
        return replace(scored, mentions=mentions, revealed=bool(places) or text != scored.text)

    def _hidden(self, concept: ScoredConcept, secrets: Secrets, call_id: str) -> ScoredConcept:
        value = concept["value"]
        if "masked" in concept:
            return concept
        name, kind = concept["name"], self._finder.types.get(concept["name"])
        if secrets.is_certain and kind and not kind.is_code and name not in self.secret_names:
            concept = concept | {"confidence": min(concept["confidence"], _MISREAD)}
        hidden = self._hide(value, self._hider.mask(name, value, secrets), call_id)
        return concept | {"value": hidden} if self.sealer else concept | {"value": hidden, "masked": True}

    def _mask_speech(self, text: str, scored: list[ScoredWord], secrets: Secrets) -> tuple[str, list[ScoredWord]]:
        words, finder = [each["word"] for each in scored], self._finder
        masked = masked_words(words, secrets, finder.run_finder)
        if masked != words:
            scored = [each | {"word": word} for each, word in zip(scored, masked, strict=True)]
        if (written := text.split()) != words:
            masked = masked_words(written, self._respelled(written, words, secrets), finder.run_finder)
        return text if masked == written else with_words(text, masked), scored

    def _respelled(self, written: list[str], words: Sequence[str], secrets: Secrets) -> Secrets:
        """The secrets of a text with its own spelling: "$1,200" beside the words "twelve hundred dollars"."""
        own = self._finder.find(Speech(written))
        starts, own_starts = ({run.start for run in each.runs} for each in (secrets, own))
        shown = {run.digits for run in secrets.heard if run.start not in starts}
        is_any = bool(secrets.runs) or secrets.is_asked
        own.runs = [run for run in own.heard if (is_any or run.start in own_starts) and run.digits not in shown]
        own.ending = next((run for run in own.runs if secrets.ending and run.digits == secrets.ending.digits), None)
        hidden = {token for at in secrets.words for token in all_tokens(words[at])}
        own.words |= {at for at, word in enumerate(written) if not hidden.isdisjoint(all_tokens(word))}
        return own


def _names_secret(hypothesis: Hypothesis) -> bool:
    return secret_in(hypothesis.text) in ("card_number", "short_secret")


def _values(
    concepts: list[ScoredConcept], state: dict[str, Belief], advice: NextAct | None
) -> Iterator[tuple[Any, str | int, str]]:
    """Where each value of a decision stands, as a container and a key, with the name of its concept."""
    for concept in concepts:
        if "value" in concept:
            yield concept, "value", concept["name"]
    for slot, belief in state.items():
        yield belief, "value", slot
    if advice:
        if "value" in advice:
            yield advice, "value", advice.get("name", "")
        for at in range(len(advice.get("values", ()))):
            yield advice["values"], at, advice.get("name", "")


def _show_mask(holder: Any, key: str | int, mask: str) -> None:
    holder[key] = mask
    if "confidence" in holder:
        holder["masked"] = True
