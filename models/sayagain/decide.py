"""Deciding turns with a bundle."""

import os
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

import numpy as np
from msgspec.structs import replace

from sayagain.bundle import Bundle, load_bundle, trustworthy
from sayagain.calls import STATE_FORMAT, CallState, RecentCalls, resume_call
from sayagain.checking import Check, Checker
from sayagain.corpus.recording import RecordingFolder
from sayagain.decision import Decision, NextAct
from sayagain.dialogue import NEW_CALL, Dialogue
from sayagain.dialogue.history import apply_history, rescored_slots
from sayagain.dialogue.recital import NO_RECITAL
from sayagain.dialogue.redaction import with_redacted_answer
from sayagain.errors import InputError
from sayagain.identity.expecting import with_expected
from sayagain.intake import make_turn
from sayagain.masking import Masker, read_key
from sayagain.masking.turns import TurnMasker
from sayagain.parts import PartReader
from sayagain.prompting import SentenceReader
from sayagain.prompting.grounding import Grounder
from sayagain.rehearsal import rehearsal
from sayagain.scored import Judgement, ScoredTurn, write_decision
from sayagain.scoring import TurnScorer
from sayagain.turn import Turn
from sayagain.values import CanonicalForms
from sayagain.values.types import has_spelled

if TYPE_CHECKING:  # Only domains that use them import them.
    from sayagain.identity.stage import Identifier
    from sayagain.records.file import RecordFile

Path = str | os.PathLike[str]
Outcome = Decision | InputError
Key = bytes | str | os.PathLike[str]  # A key, or the path of a file that holds one.

_BATCH = 256  # Larger batches fall out of the processor's cache.


class Decider:
    """Decides turns with one bundle. It serves one thread at a time.

    A decision depends only on the bundle and the call's turns so far, however they are batched. With `reveal_key`,
    decisions show sensitive values, and call state holds them encrypted under that key. With `records`, the path of
    a CSV file, they also say whose record the caller's may be. With `record`, each turn is kept in that folder,
    masked.
    """

    def __init__(
        self, bundle: Bundle, *, reveal_key: Key | None = None, records: Path | None = None, record: Path | None = None
    ) -> None:
        self.bundle = bundle = trustworthy(bundle)
        self.name = bundle.name
        self._dialogue = Dialogue(bundle.domain, bundle.dialogue)
        key = read_key(reveal_key) if isinstance(reveal_key, str | os.PathLike) else reveal_key
        self._masker = Masker(bundle.domain, key)
        self._parts = PartReader(bundle.domain, self._masker)
        self.scorer = TurnScorer(bundle)
        self._prompts = SentenceReader(bundle.domain, bundle.prompts)
        self._grounder = Grounder(bundle.domain, self.scorer.score, self._masker)
        self._checker = Checker(bundle.domain, self._masker, self._prompts.wording)
        self._zone = ZoneInfo(bundle.domain.timezone)
        self._rescored = rescored_slots(bundle.domain)
        self._calls = RecentCalls()
        self._recording = None if record is None else RecordingFolder(record)
        self._forms = CanonicalForms(bundle.domain)
        self.records: RecordFile | None = None
        self._identifier: Identifier | None = None
        if records is not None:
            from sayagain.records import file

            self.records = file.RecordFile(records, bundle.domain)
        if self.records or has_spelled(bundle.domain):
            from sayagain.identity import stage

            self._identifier = stage.Identifier(
                bundle.domain, bundle.spelling, self._masker.secret_names, self._masker.sealer
            )
        # Once glibc has freed a block this large it keeps freed memory, rather than faulting it in anew for each batch.
        np.empty(16 << 20, np.uint8)

    def decide(self, turn: Turn | Mapping[str, Any]) -> Decision | None:
        """Decide a call's next turn. One that holds only partial results gives None. Raises `InputError`."""
        checked = turn if isinstance(turn, Turn) else make_turn(turn)
        if checked is None:
            return None
        (outcome,) = self.advance([checked], self._calls)
        if isinstance(outcome, InputError):
            raise outcome
        return outcome

    def decide_many(self, turns: Iterable[Turn | Mapping[str, Any]]) -> list[Outcome]:
        """Decide turns in order, several times faster than one by one. A refused turn gives its error."""
        checked = [turn if isinstance(turn, Turn) else _checked(turn) for turn in turns]
        outcomes = iter(self.advance([turn for turn in checked if isinstance(turn, Turn)], self._calls))
        return [next(outcomes) if isinstance(turn, Turn) else turn for turn in checked]

    def advance(self, turns: Sequence[Turn], calls: MutableMapping[str, CallState]) -> list[Outcome]:
        """`decide_many` for a caller that keeps the calls' states itself, in `calls`.

        An ended call stays there, so that a repeat of its last turn gets the same decision, until the caller drops it.
        """
        return self._advance(turns, calls, self._recording)

    def _advance(
        self, turns: Sequence[Turn], calls: MutableMapping[str, CallState], record: RecordingFolder | None
    ) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for start in range(0, len(turns), _BATCH):
            batch = turns[start : start + _BATCH]
            for turn in batch:
                if type(turn.prompt) is not list and turn.prompt:
                    turn.prompt = self._prompts.read(turn)
            for turn, scored in zip(batch, self.scorer.score(batch), strict=True):
                outcome = scored if isinstance(scored, InputError) else self.conclude(turn, scored, calls)
                if isinstance(outcome, InputError):
                    outcomes.append(outcome)
                    continue
                outcomes.append(decision := write_decision(turn, self.name, *outcome))
                if record:
                    record(self.masked(turn, decision, calls[turn.call_id]))
        return outcomes

    def check(self, call_id: str, values: Mapping[str, object], calls: Mapping[str, CallState] | None = None) -> Check:
        """Whether the caller gave these values of slots. It changes nothing. Raises `InputError`.

        `calls` is for a caller that keeps the states itself, as with `advance`.
        """
        state = (self._calls if calls is None else calls).get(call_id)
        return self._checker.check(call_id, values, *((state.after, state.time) if state else (NEW_CALL, None)))

    def masked(self, turn: Turn, decision: Decision, state: CallState) -> Turn:
        """A copy of a turn that is fit to keep, given its decision and the state that it left."""
        before, after = ((each.recital or NO_RECITAL).watch for each in (state.before, state.after))
        return self._turn_masker.mask(turn, decision, before, after)

    @cached_property
    def _turn_masker(self) -> TurnMasker:
        return TurnMasker(self.bundle.domain)

    def warm_up(self) -> None:
        """Compile or load the loops, and build the tables, that a first caller would otherwise wait for."""
        turns = rehearsal(self.bundle.domain, self._prompts.wording, self.bundle.confidence_model.recognisers)
        self._advance(list(turns), {}, None)

    def conclude(
        self, turn: Turn, scored: ScoredTurn, calls: MutableMapping[str, CallState]
    ) -> tuple[ScoredTurn, Judgement] | InputError:
        """The stages that see the call so far, in order. The call's new state goes into `calls`."""
        state = calls.get(turn.call_id)
        time = turn.seconds(self._zone) if isinstance(turn.time, str) else turn.time
        if isinstance(resumed := resume_call(state, turn.turn, time), InputError):
            return resumed
        before, first = resumed
        if scored.question.sentence:
            scored = self._grounder.settle(turn, scored, before)
        elif turn.prompt is None and before.advised:
            scored = self._grounder.hint(turn, scored, before)
        if (history := self.bundle.history) and (before.slots or before.stalled) and scored.calibrated:
            scored = apply_history(history, self._rescored, before, scored)
        if turn.expected:
            scored = with_expected(scored, turn.expected, self._forms, before.slots)
        if identifier := self._identifier:
            matcher = self.records.matcher if self.records else None  # Another thread may replace it.
            scored, pending = identifier.hear(turn, scored, before, matcher)
        secrets = self._masker.find(turn, scored, before.recital or NO_RECITAL)
        scored, amended, recital = self._parts.read(turn, scored, before, secrets)
        scored = self._masker.conceal(turn.call_id, scored, secrets)
        if scored.question.secret:
            scored = with_redacted_answer(scored)
        judgement, after = self._dialogue.step(amended, scored)
        if recital is not after.recital:
            after = replace(after, recital=recital)
        if identifier:
            judgement, after = identifier.conclude(turn, pending, scored, judgement, after, matcher)
        calls[turn.call_id] = CallState(turn.turn, time, turn.end, before, after, first, STATE_FORMAT)
        scored, judgement = self._masker.reveal(turn.call_id, scored, judgement)
        advice, wording = judgement.next, self._prompts.wording
        is_echo = "asked_to_repeat" in judgement.reasons and advice["act"] == "repeat"
        is_outside = judgement.verdict == "out_of_domain" and advice["act"] == "repeat" and scored.question.is_open
        worded: NextAct = {"act": "out_of_domain"} if is_outside else advice
        if sentence := wording.say_again(scored.question.acts) if is_echo else wording.say(worded):
            advice["say"] = sentence
        return scored, judgement


def load(
    folder: Path, *, reveal_key: Key | None = None, records: Path | None = None, record: Path | None = None
) -> Decider:
    """A decider for the bundle in a folder. Raises `BundleError`, or `SayagainError` for the other paths."""
    return Decider(load_bundle(folder), reveal_key=reveal_key, records=records, record=record)


def _checked(fields: Mapping[str, Any]) -> Turn | InputError:
    try:
        return make_turn(fields) or InputError("partial", "the turn holds only partial results")
    except InputError as error:
        return error
