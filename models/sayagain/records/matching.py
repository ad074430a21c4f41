"""The probability that each record is the caller's, given all that the call has said.

Each slot gives every value on file a *ratio*: how much likelier the speech is from a caller who has that value than
from a stranger. A stranger's value is as likely to be one that others have on file as to be any at all. The slots'
ratios multiply, and compete with the caller's being in no record.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sayagain.arrays import Floats, Ints
from sayagain.clues import MAX_MATCHES, NO_CLUE, Attempt, Clue
from sayagain.decision import ScoredRecord
from sayagain.dialogue.state import AFFIRMED, DialogueState
from sayagain.domain import Domain
from sayagain.records.partial_dates import UNHEARD, completions, partial_date
from sayagain.records.table import BLANK, Column, Records, find_sorted
from sayagain.scored import ScoredTurn
from sayagain.spelling.channel import numbered
from sayagain.spelling.ranking import ValueRanker
from sayagain.spelling.search import Heard, likelihoods, search
from sayagain.values import CanonicalForms
from sayagain.values.spelled import SpelledType

MOST_RECORDS = 5

_KNOWN_CALLER = 0.9  # That a caller is in some record.
_STALE = 0.02  # That a record's value is not the one that its caller gives.
_TRUST = 0.8  # The power that is taken of a likelihood, since the model of hearing is surer than it should be.
_NEAR_MISS = 0.01  # Of the doubt about a date or number, the part that goes to each value one digit away.
_PART_HEARD = 0.8  # That the parts of a date which were heard are right.
_LEAST = 0.002
_WIDTH, _MOST_VALUES = 48, 48
_MOST_CANDIDATES = 20_000  # Records that one slot puts forward, by its likeliest values.
_RESCORED = 48  # The leading records are scored on every slot, whichever found them.
_MOST_CACHED = 2_048
_KINDS_OF_VALUE = {"date": 36_500.0, "time": 200.0}


class _Evidence(NamedTuple):
    """One slot's ratios for some `values`, in order. `heard` and `scale` give that of any other."""

    values: Ints
    ratios: Floats
    heard: Heard | None = None
    scale: float = 0.0


_Posterior = tuple[Ints, Floats, dict[str, Floats]]


class Matcher:
    """Matches calls to one version of the records."""

    def __init__(self, domain: Domain, records: Records) -> None:
        self.records, self.columns = records, records.columns
        self._domain, self._forms = domain, CanonicalForms(domain)
        self._cache: dict[tuple[object, ...], _Evidence] = {}
        self._latest: tuple[object, _Posterior] | None = None

    def update(
        self,
        clues: dict[str, Clue],
        heard: Collection[str],
        unmasked: ScoredTurn,
        shown: str,
        after: DialogueState,
        secrets: Collection[str],
        rankers: Mapping[str, ValueRanker],
    ) -> tuple[dict[str, Clue], list[ScoredRecord]]:
        """The clues with what the turn said of the slots that are not spelled, and the likeliest records.

        `shown` is the turn's text if it holds no secret, and else empty.
        """
        clues, told = clues.copy(), []
        for name in self.columns:
            slot, clue = after.slots.get(name), clues.get(name, NO_CLUE)
            if name in secrets:
                said = [each for each in unmasked.concepts if each["name"] == name and "stance" not in each]
                if name not in rankers and said:
                    clues[name] = replace(
                        clue, readings=tuple([(each["value"], each["confidence"]) for each in said[:MOST_RECORDS]])
                    )
                told += [name] * bool(said or name in heard)
            elif slot and (name not in rankers or (slot.beliefs and slot.checked == AFFIRMED)):
                clues[name] = Clue(readings=() if slot.masks else slot.beliefs)
                if not clues[name].readings and self._domain.concepts[name].type == "date":
                    clues[name] = self._partial(name, clue, shown if name in unmasked.question.slots else "")
        refused = {name: slot.refused for name, slot in after.slots.items() if name not in secrets}
        live = {name: replace(clue, matches=()) if name in told else clue for name, clue in clues.items()}
        rows, chances, ratios = self._posterior(live, rankers, refused)
        for name in told:
            if name in ratios:
                best = [at for at in range(min(len(rows), MAX_MATCHES)) if ratios[name][at] > 1]
                matches = {self.records.ids[rows[at]].decode(): float(f"{ratios[name][at]:.3g}") for at in best}
                earlier = {key: ratio for key, ratio in clues[name].matches if key not in matches}
                clues[name] = replace(clues[name], matches=tuple((matches | earlier).items())[:MAX_MATCHES])
        listed: dict[str, float] = {}  # Rows may share an id, as when a customer has two addresses.
        for row, chance in zip(rows[: 2 * MOST_RECORDS].tolist(), chances.tolist(), strict=False):
            key = self.records.ids[row].decode()
            listed[key] = listed.get(key, 0.0) + chance
        best_first = sorted(listed.items(), key=lambda each: -each[1])[:MOST_RECORDS]
        return clues, [
            {"id": key, "confidence": min(round(chance, 4), 0.9999)} for key, chance in best_first if chance >= _LEAST
        ]

    def values_on_file(
        self, name: str, clues: dict[str, Clue], rankers: Mapping[str, ValueRanker], attempts: tuple[Attempt, ...]
    ) -> dict[str, float]:
        """The likeliest records' values for a spelled slot after some attempts, each with its probability."""
        if name not in self.columns:
            return {}
        rows, chances, _ = self._posterior(clues | {name: Clue(attempts)}, rankers, {})
        column = self.columns[name]
        values: dict[int, float] = {}
        for at, chance in zip(column.value[rows[:_RESCORED]].tolist(), chances.tolist(), strict=False):
            if at != BLANK and chance >= _LEAST:
                values[at] = values.get(at, 0.0) + chance
        written = (
            (self._forms.written(name, column.texts[at].decode(errors="ignore")), chance)
            for at, chance in values.items()
        )
        return {value: chance for value, chance in written if value}

    def _partial(self, name: str, earlier: Clue, text: str) -> Clue:
        if date := partial_date(text, self._forms.types[name].locale):
            return Clue(readings=((date, _PART_HEARD),))
        return earlier if earlier.readings and UNHEARD in earlier.readings[0][0] else NO_CLUE

    def _posterior(
        self, clues: Mapping[str, Clue], rankers: Mapping[str, ValueRanker], refused: Mapping[str, Sequence[str]]
    ) -> _Posterior:
        """The leading records, best first, with their probabilities and each slot's ratios.

        A turn asks before the dialogue step and after it, and mostly of the same clues.
        """
        heard = [
            (name, each.matches, each.attempts or each.readings) for name, each in clues.items() if each != NO_CLUE
        ]
        key = heard, rankers, [(name, values) for name, values in refused.items() if values]
        if self._latest is None or self._latest[0] != key:
            self._latest = key, self._find_posterior(clues, rankers, refused)
        return self._latest[1]

    def _find_posterior(
        self, clues: Mapping[str, Clue], rankers: Mapping[str, ValueRanker], refused: Mapping[str, Sequence[str]]
    ) -> _Posterior:
        carried: dict[str, _Evidence] = {}  # By record rather than by value.
        evidence: dict[str, _Evidence] = {}
        for name, clue in clues.items():
            if name in self.columns and clue.matches:
                carried[name] = _sorted(
                    find_sorted(self.records.ids, [key.encode() for key, _ in clue.matches]),
                    np.array([ratio for _, ratio in clue.matches]),
                )
            elif name in self.columns and (clue.attempts or clue.readings) and len(self.columns[name].keys):
                evidence[name] = self._evidence(name, clue, rankers.get(name))
        put_forward = [each.values for each in carried.values()]
        put_forward += [rows for name, each in evidence.items() for rows in _holders(self.columns[name], each)]
        rows = np.unique(np.concatenate([np.zeros(0, np.int64), *put_forward]))
        ratios = {name: _looked_up(each, rows) for name, each in carried.items()}
        for name, each in evidence.items():
            values = self.columns[name].value[rows]
            ratios[name] = np.where(values == BLANK, 1.0, _looked_up(each, values))
        if not len(rows):
            return rows, np.zeros(0), {}
        leading = (-_product(ratios)).argsort(kind="stable")[:_RESCORED]
        for name, each in evidence.items():
            column = self.columns[name]
            missed = leading[ratios[name][leading] == 0]
            if each.heard and len(missed):
                ratios[name][missed] = _likelihoods(each.heard, column, column.value[rows[missed]]) * each.scale
            if ruled_out := refused.get(name):
                places = column.find([self._key(name, value) for value in ruled_out])
                ratios[name][np.isin(column.value[rows], places[places != BLANK])] = 0.0
        joint, count = _product(ratios), len(self.records.ids)
        total = joint.sum() + (count - len(rows)) * _STALE ** len(ratios) + count * (1 - _KNOWN_CALLER) / _KNOWN_CALLER
        order = (-joint).argsort(kind="stable")[:MAX_MATCHES]
        return rows[order], joint[order] / total, {name: each[order] for name, each in ratios.items()}

    def _evidence(self, name: str, clue: Clue, ranker: ValueRanker | None) -> _Evidence:
        key = name, ranker, clue.attempts or clue.readings
        if (evidence := self._cache.get(key)) is None:
            if len(self._cache) >= _MOST_CACHED:
                self._cache.clear()
            is_spelled = ranker is not None and bool(clue.attempts)
            evidence = self._spelled(name, clue, ranker) if ranker and is_spelled else self._believed(name, clue)
            self._cache[key] = evidence
        return evidence

    def _spelled(self, name: str, clue: Clue, ranker: ValueRanker) -> _Evidence:
        column, heard = self.columns[name], ranker.heard(clue.attempts)
        on_file, anywhere = search(heard, column.prior, _WIDTH, _MOST_VALUES), ranker.find(clue.attempts)
        ratios = on_file.ratios.prod(axis=1) ** _TRUST
        any_value = np.exp(anywhere.features[:, 0] + _TRUST * anywhere.features[:, 2:4].sum(axis=1)).sum()
        garbled = ranker.garbled(clue.attempts) ** _TRUST
        scale = 1 / float(((on_file.prior * ratios).sum() + any_value) / 2 + garbled)
        return _sorted(on_file.rows, ratios * scale)._replace(heard=heard, scale=scale)

    def _believed(self, name: str, clue: Clue) -> _Evidence:
        """From the values that are believed, and those that differ from them in one digit."""
        column = self.columns[name]
        chances: dict[bytes, float] = {}
        doubt = max(1 - sum(chance for _, chance in clue.readings), _STALE)
        for value, _ in clue.readings[:2]:
            chances |= {self._key(name, near): doubt * _NEAR_MISS for near in _one_digit_away(value)}
        for value, chance in clue.readings:
            every = completions(value) if UNHEARD in value and self._domain.concepts[name].type == "date" else [value]
            chances |= {self._key(name, each): chance / len(every) for each in every}
        values = column.find(list(chances))
        held = (column.offsets[values + 1] - column.offsets[values]) / len(self.records.ids)
        return _sorted(values, np.array(list(chances.values())) * 2 / (np.abs(held) + 1 / self._variety(name, clue)))

    def _variety(self, name: str, clue: Clue) -> float:
        """Roughly how many values a stranger might have."""
        concept = self._domain.concepts[name]
        if not concept.type:
            return max(len(concept.values), 1)
        return _KINDS_OF_VALUE.get(concept.type) or 10.0 ** min(len(clue.readings[0][0]), 12)

    def _key(self, name: str, value: str) -> bytes:
        kind = self._forms.types.get(name)
        return numbered(kind.symbols(value)) if isinstance(kind, SpelledType) else value.encode()


def _sorted(values: Ints, ratios: Floats) -> _Evidence:
    order = values.argsort()
    order = order[values[order] != BLANK]
    return _Evidence(values[order], ratios[order])


def _looked_up(evidence: _Evidence, wanted: Ints) -> Floats:
    """0 for those that it does not list."""
    if not len(evidence.values):
        return np.zeros(len(wanted))
    places = evidence.values.searchsorted(wanted)
    return np.asarray(evidence.ratios.take(places, mode="clip") * (evidence.values.take(places, mode="clip") == wanted))


def _holders(column: Column, evidence: _Evidence) -> Iterator[Ints]:
    room = _MOST_CANDIDATES
    for at in evidence.values[(-evidence.ratios).argsort(kind="stable")][: (evidence.ratios > _STALE).sum()].tolist():
        rows = column.holders[column.offsets[at] : column.offsets[at + 1]][:room]
        room -= len(rows)
        yield rows  # type: ignore[misc]


def _likelihoods(heard: Heard, column: Column, values: Ints) -> Floats:
    return np.asarray(likelihoods(heard, column.prior.values[values]).prod(axis=1) ** _TRUST)


def _product(ratios: Mapping[str, Floats]) -> Floats:
    return np.asarray(prod([(1 - _STALE) * each + _STALE for each in ratios.values()]))


def _one_digit_away(value: str) -> list[str]:
    places = [at for at, symbol in enumerate(value) if symbol.isdecimal()]
    return [f"{value[:at]}{digit}{value[at + 1 :]}" for at in places for digit in range(10)]
