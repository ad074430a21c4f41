"""Spelled values and records, before the dialogue step and after it."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from sayagain.clues import NO_CLUE, Clue
from sayagain.decision import MEANT, Reason, ScoredConcept
from sayagain.dialogue.state import AFFIRMED, BLANK, DialogueState
from sayagain.domain import Domain
from sayagain.identity.expecting import on_file
from sayagain.identity.finding import Finder, ValueEvidence
from sayagain.identity.listening import Expectation, Hearing
from sayagain.identity.repair import repair
from sayagain.identity.revising import with_values, word_span
from sayagain.masking.sealing import Sealer
from sayagain.scored import Judgement, ScoredTurn, Unfinished
from sayagain.spelling.model import SpellingModel
from sayagain.turn import Turn
from sayagain.values import CanonicalForms
from sayagain.values.base import BLANK_MASK, MASK, SEALED
from sayagain.values.spelled import SpelledType

if TYPE_CHECKING:
    from sayagain.records.matching import Matcher

_HEDGED = 0.45  # The most for a value that was given as a guess or as one of two.
_DENIED = 0.9


class Pending(NamedTuple):
    """What `Identifier.hear` leaves for `Identifier.conclude`."""

    clues: dict[str, Clue]  # All of the call's, in the clear.
    heard: list[str]  # The concepts whose clues this turn has changed.
    unmasked: ScoredTurn


class Identifier:
    """Serves one domain. `secrets` are the concepts whose values call state must not show."""

    def __init__(
        self, domain: Domain, models: Mapping[str, SpellingModel], secrets: frozenset[str], sealer: Sealer | None
    ) -> None:
        self._domain, self._models, self._secrets, self._sealer = domain, models, secrets, sealer
        self._forms = CanonicalForms(domain)
        self.types = {
            name: kind
            for name, kind in self._forms.types.items()
            if isinstance(kind, SpelledType) and not kind.concept.role
        }
        self._finders: dict[str | None, Finder] = {}

    def finder(self, recogniser: str | None) -> Finder:
        """Recognisers without labels share one."""
        key = (recogniser or "") if (recogniser or "") in self._models else None
        if key not in self._finders:
            self._finders[key] = Finder(self._domain, self.types, None if key is None else self._models[key])
        return self._finders[key]

    def hear(
        self, turn: Turn, scored: ScoredTurn, before: DialogueState, matcher: "Matcher | None"
    ) -> tuple[ScoredTurn, Pending]:
        """The turn with its spelled values, each rated on all the call's attempts at it."""
        clues = {name: self._opened(clue, turn.call_id) if clue.sealed else clue for name, clue in before.clues.items()}
        heard: list[str] = []
        if not self.types:
            return scored, Pending(clues, heard, scored)
        question, finder, replies = scored.question, self.finder(turn.recogniser), scored.gist.replies
        awaited = [name for name in question.slots if name in self.types]
        if not question.slots:  # With no question, a piece goes on from the last, and a "no" is about it.
            is_correcting = scored.gist.corrects or replies.no >= MEANT
            awaited = [name for name, clue in clues.items() if clue.is_begun or clue.position]
            if awaited:  # So masking takes the digits for this value's too.
                scored = replace(scored, question=replace(question, slots=tuple(awaited)))
            awaited = awaited or [name for name in before.latest if is_correcting and name in self.types][:1]
        for name, said in finder.find(scored, awaited).items():
            listener, best = finder.listeners[name], said.readings[0][0]
            earlier = clues.get(name, NO_CLUE)
            if name not in awaited or (name not in before.slots and not earlier.is_begun):
                earlier = NO_CLUE
            context = self._context(turn, scored, before, name, earlier)
            if matcher:
                context = context._replace(matched=partial(matcher.values_on_file, name, clues, finder.rankers))
            hearing = listener.hear(said.readings, earlier, context)
            if hearing and name not in awaited and not hearing.clue.readings:
                continue
            if hearing and not best.stance:
                clues[name] = replace(hearing.clue, matches=earlier.matches)
                heard.append(name)
            scored = self._revised(
                scored,
                name,
                said,
                hearing,
                context,
                self._denied(listener.plain(best.denied), context, name) if best.denied else None,
            )
        if not self._secrets.isdisjoint(awaited):
            scored = replace(scored, secret={*scored.secret, *finder.telling(scored)})
        return scored, Pending(clues, heard, scored)

    def conclude(
        self,
        turn: Turn,
        pending: Pending,
        masked: ScoredTurn,
        judgement: Judgement,
        after: DialogueState,
        matcher: "Matcher | None",
    ) -> tuple[Judgement, DialogueState]:
        """The judgement with the cheapest repair and the likeliest records, and the state with the call's clues."""
        clues = pending.clues
        is_hidden = masked.revealed or masked.text != pending.unmasked.text
        if is_hidden:  # An attempt may hold digits of a card.
            clues |= {name: NO_CLUE for name in pending.heard if name not in self._secrets}
        if judgement.next["act"] != "wait":
            clues |= {
                name: replace(clue, is_begun=False)
                for name, clue in clues.items()
                if clue.is_begun and name not in pending.heard
            }
        judgement = self._repaired(judgement, after, clues)
        for name, belief in judgement.state.items():
            clue = clues.get(name, NO_CLUE)
            if clue.characters and clue.readings[0][0] == belief["value"] and after.slots[name].checked != AFFIRMED:
                belief["characters"] = list(clue.characters)
        if matcher:
            rankers = self.finder(turn.recogniser).rankers if self.types else {}
            clues, records = matcher.update(
                clues, pending.heard, pending.unmasked, "" if is_hidden else masked.text, after, self._secrets, rankers
            )
            judgement = replace(judgement, records=records)
        kept = {
            name: self._closed(clue, turn.call_id) if name in self._secrets else clue for name, clue in clues.items()
        }
        return judgement, replace(after, clues={name: clue for name, clue in kept.items() if clue != NO_CLUE})

    def _context(self, turn: Turn, scored: ScoredTurn, before: DialogueState, name: str, earlier: Clue) -> Expectation:
        slot, question = before.slots.get(name, BLANK), scored.question
        offered = [act.value for act in question.acts if act.name == name and act.value and MASK not in act.value]
        believed = earlier.readings[0][0] if earlier.readings else None
        held = self._forms.written(name, offered[0]) if len(offered) == 1 else believed
        refused = [clear for value in slot.refused if (clear := self._clear(value, turn.call_id))]
        is_refusal = scored.gist.replies.no >= MEANT
        if is_refusal and held and question.yes_or_no == "confirm":
            refused.append(held)
        expected = on_file(self._forms, name, turn.expected.get(name, ())) if turn.expected else {}
        return Expectation(held, is_refusal or scored.gist.corrects, refused, expected)

    def _denied(self, symbols: str, context: Expectation, name: str) -> str | None:
        """The value that "not Smith" or "not D" rules out."""
        kind = self.types[name]
        if context.held and symbols.strip() and symbols.strip() in kind.symbols(context.held):
            return context.held
        return kind.write(symbols)

    def _revised(
        self,
        scored: ScoredTurn,
        name: str,
        said: ValueEvidence,
        hearing: Hearing | None,
        context: Expectation,
        denied: str | None,
    ) -> ScoredTurn:
        best, clue = said.readings[0][0], hearing.clue if hearing and hearing.is_telling else NO_CLUE
        concepts: list[ScoredConcept] = [
            {"name": name, "value": value, "confidence": round(chance * said.claim, 4)}
            for value, chance in clue.readings
        ]
        if concepts and concepts[0]["value"] == context.held and scored.question.yes_or_no and best.start:
            yes = round(scored.gist.replies.yes * scored.clarity, 4)  # "Yes, K7Q2BX"
            concepts = [concepts[0] | {"confidence": yes}] if yes > max(concepts[0]["confidence"], MEANT) else concepts
        if best.stance:
            concepts = [
                each | {"confidence": min(each["confidence"], _HEDGED), "stance": best.stance} for each in concepts[:1]
            ]
        parts = [each for each in (best, best.denied, best.retracted) if each and each.stop]
        start = 0 if best.position else min([each.start for each in parts], default=0)
        span = word_span(scored, start, max([each.stop for each in parts], default=0))
        if denied and all(each["value"] != denied for each in concepts[:1]):
            concepts = [each for each in concepts if each["value"] != denied]
            concepts.append(
                {"name": name, "value": denied, "confidence": 0.01, "stance": "negated", "negated": _DENIED}
            )
        if name in self._secrets:
            scored = replace(scored, secret={*scored.secret, *range(*span)})
        if not concepts and not clue.is_begun:
            return scored
        scored = with_values(scored, name, concepts, span, takes_words=clue.is_begun)
        is_kept = name not in self._secrets or self._sealer is not None
        if clue.is_begun:
            scored = replace(scored, unfinished=Unfinished(name, is_stuck=not is_kept))
        if hearing and clue.readings and (not hearing.is_calibrated or len(scored.concepts) == len(concepts)):
            parts_left = [part for part in scored.uncalibrated if part != "concepts"]
            uncalibrated = parts_left + ["concepts"] * (not hearing.is_calibrated)
            scored = replace(scored, calibrated=hearing.is_calibrated, uncalibrated=uncalibrated)
        if clue.readings and is_kept and not best.stance:
            scored = replace(scored, summed=(*scored.summed, name))
        return scored

    def _repaired(self, judgement: Judgement, after: DialogueState, clues: dict[str, Clue]) -> Judgement:
        """Also notes in `clues` which letter is being asked about."""
        advice, name = judgement.next, judgement.next.get("name", "")
        is_in_doubt = not {"unsure_value", "unsure_state", "value_refused", "nothing_understood"}.isdisjoint(
            judgement.reasons
        )
        if is_in_doubt and name in self.types and advice["act"] in ("confirm", "request") and "names" not in advice:
            advice = repair(advice, self.types[name], after.slots.get(name, BLANK), clues.get(name, NO_CLUE))
        if advice["act"] not in ("wait", "repeat"):
            for each, clue in clues.items():
                if clue.position or each == name:
                    clues[each] = replace(clue, position=advice.get("position", 0) if each == name else 0)
        if advice is judgement.next:
            return judgement
        reason: Reason = "unsure_letter" if "position" in advice else "needs_spelling"
        return replace(judgement, verdict="reprompt", reasons=[*judgement.reasons, reason], next=advice)

    def _clear(self, value: str, call_id: str) -> str | None:
        if value.startswith(SEALED):
            return self._sealer.open(value, call_id) if self._sealer else None
        return value

    def _closed(self, clue: Clue, call_id: str) -> Clue:
        rest = replace(clue, matches=())
        if self._sealer is None or rest == NO_CLUE:
            return Clue(matches=clue.matches)
        return Clue(
            matches=clue.matches, sealed=self._sealer.seal(msgspec.json.encode(rest).decode(), BLANK_MASK, call_id)
        )

    def _opened(self, clue: Clue, call_id: str) -> Clue:
        text = self._clear(clue.sealed, call_id)
        return replace(msgspec.json.decode(text, type=Clue) if text else NO_CLUE, matches=clue.matches)
