"""Grades as counts: every claim that their decisions make, whether it holds, and the call that it came from."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sayagain.arrays import Bools, Floats
from sayagain.evaluation.grades import Basis, Grade, Grades, basis_of

Claim = tuple[float, bool]  # A score, and whether what it claims is right.


class Trials:
    """Claims of one kind, all added before any is counted.

    Equal claims are counted together, so a resample of calls costs one pass and no sort.
    """

    def __init__(self) -> None:
        self._numbers: dict[Claim, int] = {}
        self._claims, self._calls = array("i"), array("i")

    def add(self, call: int, score: float, right: bool | None) -> None:
        """A claim that has no label is left out."""
        if right is not None:
            self._claims.append(self._numbers.setdefault((score, right), len(self._numbers)))
            self._calls.append(call)

    def __len__(self) -> int:
        return len(self._claims)

    def counted(self, draws: Floats | None = None) -> tuple[Floats, Bools, Floats]:
        """The distinct claims, and how often each occurs when call `i` is drawn `draws[i]` times (by default, once)."""
        scores, rights, by_call = self._table
        calls = by_call.shape[1]
        return scores, rights, by_call @ (np.ones(calls) if draws is None else draws[:calls])

    @cached_property
    def hits(self) -> int:
        _, rights, counts = self.counted()
        return int(counts[rights].sum())

    @cached_property
    def _table(self) -> tuple[Floats, Bools, csr_array]:
        scores, rights = np.array(list(self._numbers), float).reshape(-1, 2).T
        shape = len(scores), max(self._calls, default=-1) + 1
        by_call = csr_array((np.ones(len(self)), (np.asarray(self._claims), np.asarray(self._calls))), shape)
        return scores, rights == 1, by_call


@dataclass
class SlotTrials:
    """The state's value for a slot, after each call's first and last attempt at it, and after every one."""

    first: Trials
    last: Trials
    every: Trials


@dataclass
class Judged:
    """Every claim of a set of grades. Calls are numbered as they first appear."""

    turns: int
    basis: Basis | None
    undecided: int = 0
    confirmed: int = 0  # Of the turns in `meaning`.
    calls: int = 0
    words: Trials = field(default_factory=Trials)
    concepts: Trials = field(default_factory=Trials)  # A missed concept has confidence 0.
    topics: Trials = field(default_factory=Trials)  # The likeliest topic of each turn that is in the domain.
    domain: Trials = field(default_factory=Trials)  # The domain score; "right" is being in the domain.
    admitted: Trials = field(default_factory=Trials)  # The same, scored 1 if the decision says inside.
    state: Trials = field(default_factory=Trials)  # Every slot is right, in each turn with a goal so far.
    # A decided turn is right as a whole, by the `basis`; scored as the accept threshold sees it.
    meaning: Trials = field(default_factory=Trials)
    accepted: Trials = field(default_factory=Trials)  # The same, scored 1 if the verdict is accept.
    confirmable: Trials = field(default_factory=Trials)  # Those of `meaning` whose verdict is accept or confirm.
    slots: dict[str, SlotTrials] = field(default_factory=dict)  # For each spelled slot.
    records: Trials = field(default_factory=Trials)  # The first record of each turn that lists any.
    last_records: Trials = field(default_factory=Trials)  # The same at the end of each call whose caller has one.

    def add(self, call: int, grade: Grade) -> None:
        """The claims that stand by themselves, whatever the rest of the call."""
        for confidence, right in grade.words:
            self.words.add(call, confidence, right)
        for _, confidence, right in grade.concepts:
            self.concepts.add(call, confidence, right)
        if grade.in_domain:
            self.topics.add(call, grade.topic_confidence, grade.topic == grade.taken_for)
        self.domain.add(call, grade.domain_score, grade.in_domain)
        self.admitted.add(call, grade.admitted, grade.in_domain)
        self.state.add(call, 1, grade.state_right)
        self.undecided += grade.verdict is None
        if (is_right := grade.is_right(self.basis)) is not None:
            self.meaning.add(call, grade.confidence, is_right)
            self.accepted.add(call, grade.verdict == "accept", is_right)
            self.confirmed += grade.verdict == "confirm"
            if grade.verdict in ("accept", "confirm"):
                self.confirmable.add(call, grade.confidence, is_right)
        if grade.record and grade.record[0]:
            self.records.add(call, *grade.record[:2])


def judge(grades: Grades) -> Judged:
    """Gather each part of each decision for which there is a label."""
    judged = Judged(len(grades), basis_of(grades))
    attempts: dict[str, dict[int, list[Claim]]] = {slot: defaultdict(list) for each in grades for slot in each.spelled}
    numbers: dict[str, int] = {}
    last_records: dict[int, Claim] = {}
    for each in grades:
        judged.add(call := numbers.setdefault(each.call_id, len(numbers)), each)
        for slot, belief, right in each.given:
            if slot in attempts:
                attempts[slot][call].append((belief, right))
        if each.record and each.record[2]:
            last_records[call] = each.record[:2]
    judged.calls = len(numbers)
    judged.slots = {slot: _slot_trials(by_call) for slot, by_call in attempts.items()}
    judged.last_records = _trials(last_records.items())
    return judged


def _slot_trials(attempts: dict[int, list[Claim]]) -> SlotTrials:
    return SlotTrials(
        first=_trials((call, claims[0]) for call, claims in attempts.items()),
        last=_trials((call, claims[-1]) for call, claims in attempts.items()),
        every=_trials((call, claim) for call, claims in attempts.items() for claim in claims if claim[0]),
    )


def _trials(claims: Iterable[tuple[int, Claim]]) -> Trials:
    trials = Trials()
    for call, claim in claims:
        trials.add(call, *claim)
    return trials
