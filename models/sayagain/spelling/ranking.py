"""The values that a caller's attempts suggest for one concept, and the probability of each.

The search scores a value by its prior and its likelihood. A log-linear model then shares belief among the values
found, and a logistic one says how likely the right one is to be among them. Both start from weights that serve with
no labels. They trust further attempts less than the first, since a recogniser tends to repeat its mistakes.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import exp, log, prod
from typing import NamedTuple

import numpy as np

from sayagain.arrays import Floats, Ints
from sayagain.calibration.logistic import Linear
from sayagain.clues import Attempt
from sayagain.spelling.channel import END, SAID, SIZE, Channel, numbered, written
from sayagain.spelling.lattice import Lattice, make_lattice
from sayagain.spelling.mending import respelled
from sayagain.spelling.model import Automaton, ValueModel
from sayagain.spelling.names import NAME_FEATURES, NameDescriber
from sayagain.spelling.readings import TokenReader
from sayagain.spelling.search import Heard, Prior, Scored, as_bytes, as_rows, chances_of, likelihoods, search, together
from sayagain.spelling.sounds import PRONOUNCED
from sayagain.values.patterns import LONGEST
from sayagain.values.spelled import Email, Name, Phone, SpelledType

# Of a value: the logs of its prior, of its symbols' base rates, of the likelihoods of said and spelled attempts, and of
# the latest's support. For a name, also whether it has just the letters that were spelled.
FEATURES = ("prior", "length", "said", "spelled", "latest", "as_spelled", *NAME_FEATURES)

_WIDTH, _MOST_VALUES = 20, 16
_MOST_RESPELLED = 2
_MOST_LATTICES, _MOST_SEARCHES = 1_024, 64
_TINY = 1e-300
_REPEATED = 0.6  # The power that is taken of the joint score of several spellings.
_LATEST = 0.05  # A little more goes to the latest attempt, as the caller may have changed the value.
_OVERRULING = 5.0  # The log odds for a name that has just the letters that were spelled, against what was said.
_ONLY_SAID = {"capitals": 2.0, "real": 1.0, "many_words": -1.0}
# More for `real` would suit common names, but a clean spelling of a rare one would no longer overrule what was said.
_SAID_AND_SPELLED = {"whole": 0.3, "capitals": 3.0, "real": 1.0, "one_word": -3.0, "many_words": -2.0}
_MOST_UNCALIBRATED = 0.88
_MOST_SAID = 0.85  # Many names have several spellings.
LISTED_PRIOR = Linear({"support": 0.45}, 2.4)
NAME_LISTED_PRIOR = Linear({"support": 0.45, "doubt": -0.5, "capitals": 1.0}, 1.2)


class FoundValues(NamedTuple):
    """Values as symbols. The first `searched` came from the speech alone, and the rest were put forward."""

    symbols: list[str]
    searched: int
    features: Floats
    support: Floats  # The log of how well the attempts bear each out: 0 for just what was heard.
    latest: Floats  # The log likelihood ratio of the latest attempt.
    least: Floats  # That of the attempt which bears each out least.
    best: int  # By prior and likelihood alone.
    lattices: list[Lattice]


def case_of(attempts: Sequence[Attempt]) -> str:
    """Whether a name was said, and whether there are no spellings, one or several."""
    spelled = sum([attempt.mode != SAID for attempt in attempts])
    return f"{'said ' * (spelled < len(attempts))}{min(spelled, 2)}"


def prior_choice(case: str) -> list[float]:
    power, latest = (_REPEATED, _LATEST) if case.endswith("2") else (1.0, 0.0)
    weights = {"prior": power, "said": power, "spelled": power, "latest": latest, "as_spelled": _OVERRULING}
    weights |= _ONLY_SAID if case == "said 0" else _SAID_AND_SPELLED if case.startswith("said") else {}
    return [(weights | {"tiny": -1.0}).get(name, 0.0) for name in FEATURES]


def even_automaton(kind: SpelledType) -> Automaton:
    """Each symbol that the pattern allows next is as likely as any other, and ending as all of them together.

    Addresses have few digits, and a name ends no more often than it goes on with any one letter.
    """
    pattern = kind.pattern
    moves, chances = np.zeros((len(pattern.moves), SIZE), np.int64), np.zeros((len(pattern.moves), SIZE))
    for state, (own, is_final) in enumerate(zip(pattern.moves, pattern.final, strict=True)):
        symbols = list(numbered("".join(own)))
        moves[state, symbols], chances[state, symbols], chances[state, END] = list(own.values()), 1.0, is_final
    if isinstance(kind, Email):
        chances[:, list(numbered("0123456789_+-"))] *= 0.1
    if not isinstance(kind, Name):
        chances[:, END] *= np.maximum(chances[:, END + 1 :].sum(axis=1), 1.0)
    return Automaton(moves, chances / chances.sum(axis=1, keepdims=True))


class ValueRanker:
    """Ranks the values of one concept, as heard through one channel."""

    def __init__(self, kind: SpelledType, channel: Channel, readings: TokenReader, model: ValueModel) -> None:
        self.kind, self.model, self._channel, self.readings = kind, model, channel, readings
        self._names = NameDescriber(model.words, is_pronounced=kind.locale.language.code == PRONOUNCED)
        self._is_name = isinstance(kind, Name)
        self._is_filtered = isinstance(kind, Phone) or bool(kind.concept.check or kind.concept.lengths)
        self._log_base = np.log(np.maximum(channel.base, 1e-6))
        self._log_base[:, END] = 0.0
        self._searched: dict[tuple[Attempt, ...], tuple[Scored, FoundValues]] = {}
        self._lattices: dict[Attempt, Lattice] = {}

    @cached_property
    def _prior(self) -> Prior:
        automaton = self.model.automaton or even_automaton(self.kind)
        return Prior(automaton.moves, automaton.chances)

    def lattice(self, attempt: Attempt) -> Lattice:
        if (lattice := self._lattices.get(attempt)) is None:
            if len(self._lattices) >= _MOST_LATTICES:
                self._lattices.clear()
            lattice = self._lattices[attempt] = make_lattice(attempt, self.readings)
        return lattice

    def heard(self, attempts: Sequence[Attempt]) -> Heard:
        return together([self.lattice(attempt) for attempt in attempts], self._channel)

    def likelihoods(self, attempts: Sequence[Attempt], values: Sequence[str]) -> Floats:
        return np.asarray(likelihoods(self.heard(attempts), as_rows(list(map(numbered, values)))).prod(axis=1))

    def garbled(self, attempts: Sequence[Attempt]) -> float:
        """The likelihood ratio of a value that none of the attempts resembles."""
        return prod([self._channel.cuts[each.mode].garbled * self.lattice(each).ceiling for each in attempts])

    def find(self, attempts: Sequence[Attempt], offered: Sequence[str] = ()) -> FoundValues:
        """The likeliest values, and then those that are `offered`, as symbols, if they are not among them."""
        if (key := tuple(attempts)) not in self._searched:  # Matching records asks about the same attempts again.
            if len(self._searched) >= _MOST_SEARCHES:
                self._searched.clear()
            wide = 3.0 if self._is_filtered else 1.5 if self._is_name else 1.0
            best = search(self.heard(attempts), self._prior, int(wide * _WIDTH), int(wide * _MOST_VALUES))
            self._searched[key] = best, self._described(attempts, best, ())
        best, found = self._searched[key]
        return found if set(offered).issubset(found.symbols) else self._described(attempts, best, offered)

    def _described(self, attempts: Sequence[Attempt], searched_for: Scored, offered: Sequence[str]) -> FoundValues:
        lattices = [self.lattice(attempt) for attempt in attempts]
        rows, prior, ratios, _ = searched_for
        symbols = list(map(written, as_bytes(rows)))
        whole = self._whole_hypotheses(attempts)
        more = [each for each in dict.fromkeys([*whole, *_combined(whole, lattices)]) if each not in symbols]
        searched = len(symbols) + len(more)
        more += [each for each in dict.fromkeys(offered) if each not in symbols + more and len(each) <= LONGEST]
        if more:
            added = as_rows(list(map(numbered, more)))
            rows, symbols = np.concatenate([rows, added]), symbols + more
            prior, ratios = (
                np.append(prior, chances_of(self._prior, added)),
                np.concatenate([ratios, likelihoods(self.heard(attempts), added)]),
            )
        if self._is_filtered:
            prior = prior * list(map(self.kind.odds, symbols))
        scores = prior * ratios.prod(axis=1)
        kept = self._distinct(symbols, scores, searched) if self._is_name else scores.nonzero()[0]
        if len(kept) < len(symbols):
            searched, symbols = int((kept < searched).sum()), [symbols[at] for at in kept.tolist()]
            rows, prior, ratios, scores = rows[kept], prior[kept], ratios[kept], scores[kept]

        modes = [attempt.mode for attempt in attempts]
        logs, bases = np.log(ratios + _TINY), self._log_base[modes][:, rows].sum(axis=2).T
        ceilings = [log(lattice.ceiling) for lattice in lattices]
        alone = logs + bases - ceilings
        features = np.zeros((len(symbols), len(FEATURES)))
        features[:, 0], features[:, 1], features[:, 4] = np.log(prior), bases[:, 0], alone[:, -1]
        for at, mode in enumerate(modes):
            features[:, 2 + (mode != SAID)] += logs[:, at]
        if self._is_name and symbols:
            features[:, 6:] = self._names.describe(symbols, attempts, whole)
            spelled = {each.plain for each in lattices if each.mode != SAID and each.is_tidy and len(modes) > 1}
            features[:, 5] = [not spelled.isdisjoint([each.replace(" ", ""), *each.split()]) for each in symbols]
        support = (
            alone.max(axis=1)
            if len(modes) == 1
            else np.maximum(alone.max(axis=1), logs.sum(axis=1) + bases[:, 0] - sum(ceilings))
        )
        best = int(scores[:searched].argmax()) if searched else 0
        return FoundValues(
            symbols, searched, features, np.minimum(support, 0.0), logs[:, -1], logs.min(axis=1), best, lattices
        )

    def shares(self, found: FoundValues, case: str) -> Floats:
        """Those of the values that were searched for sum to 1."""
        scores = (found.features * (self.model.choice.get(case) or prior_choice(case))).sum(axis=1)
        weights = np.exp(np.minimum(scores - scores[: found.searched].max(), 20.0))
        return np.asarray(weights / weights[: found.searched].sum())

    def listed_features(self, found: FoundValues, shares: Floats, attempts: Sequence[Attempt]) -> dict[str, float]:
        best = int(shares[: found.searched].argmax())
        prior, length, _, _, latest, as_spelled, *of_name = found.features[best].tolist()
        symbols, support = found.symbols[best], float(found.support[best])
        total = sum([weight for _, weight in attempts[0].hypotheses])
        return dict(zip(NAME_FEATURES, of_name, strict=True)) | {
            "support": max(support, -20.0),
            "is_exact": float(support > -1),
            "latest": max(latest, -20.0),
            "share": log(shares[best]),
            "doubt": -log(attempts[0].hypotheses[0][1] / total),
            "rivals": log(len(attempts[0].hypotheses)),
            "repeats": log(sum([attempt.times for attempt in attempts])),
            "typical": (prior - length) / len(symbols),
            "length": log(len(symbols)),
            "agreement": float(len({lattice.plain.replace(" ", "") for lattice in found.lattices}) < len(attempts)),
            "as_spelled": as_spelled,
        }

    def probabilities(self, found: FoundValues, attempts: Sequence[Attempt]) -> tuple[Floats, float]:
        """The share of each value, and the chance that the right one was found."""
        if not found.searched:
            return np.zeros(len(found.symbols)), 0.0
        case = case_of(attempts)
        shares = self.shares(found, case)
        features, model = (
            self.listed_features(found, shares, attempts),
            self.model.listed.get(case) or prior_listed(case),
        )
        odds = model.bias + sum([weight * features[name] for name, weight in model.weights.items()])
        listed = 1 / (1 + exp(min(-odds, 40.0)))
        return shares, listed if case in self.model.listed else min(
            listed, _MOST_SAID if case == "said 0" else _MOST_UNCALIBRATED
        )

    def heard_forms(self, attempts: Sequence[Attempt]) -> dict[str, str]:
        """The words of a name as the best hypothesis to have them wrote them, by their symbols."""
        forms: dict[str, str] = {}
        for attempt in attempts:
            for text, _ in attempt.hypotheses if attempt.mode == SAID else ():
                for word in text.split():
                    key = f"{word.upper()} " if word.isascii() and word.isalpha() else self.kind.symbols(word)
                    if not all(f"{part} " in forms for part in key.split()):
                        forms[key] = word
        return forms

    def write(self, symbols: str, forms: Mapping[str, str]) -> str | None:
        """A name's words are written as labels have them, or else as they were heard."""
        if not self._is_name:
            return self.kind.write(symbols)
        words, at, parts = [], 0, symbols.split()
        while at < len(parts):
            size = 2 if at + 1 < len(parts) and f"{parts[at]} {parts[at + 1]} " in forms else 1
            key = " ".join([*parts[at : at + size], ""])
            words.append(self.model.forms.get(key) or self.kind.canonical(forms.get(key, key)) or "")
            at += size
        return " ".join(words) or None

    def _whole_hypotheses(self, attempts: Sequence[Attempt]) -> dict[str, float]:
        """The names that were heard just so, with their part of the weight. A prior must not push them off the beam."""
        whole: dict[str, float] = {}
        for attempt in attempts:
            total = sum([weight for _, weight in attempt.hypotheses]) if attempt.mode == SAID else 0
            for text, weight in attempt.hypotheses if total else ():
                symbols = "".join([self.readings.template(word, SAID).plain for word in text.split()])
                if 0 < len(symbols) <= LONGEST:
                    whole[symbols] = whole.get(symbols, 0.0) + weight / total
        return whole

    def _distinct(self, symbols: list[str], scores: Floats, searched: int) -> Ints:
        """Of names that differ only in their spaces, the likeliest stands for all."""
        best: dict[str, int] = {}
        listed = scores.tolist()
        for at, each in enumerate(symbols):
            key = each.replace(" ", "") if at < searched else f"{each}+"
            if listed[at] > (listed[best[key]] if key in best else 0):
                best[key] = at
        return np.array(sorted(best.values()), np.int64)


def _combined(whole: Mapping[str, float], lattices: Sequence[Lattice]) -> list[str]:
    """The likeliest names that were said, with each spelling put in. The beam drops a word that nobody spelled."""
    spellings = [each.plain.replace(" ", "") for each in lattices if each.mode != SAID]
    said = sorted(whole, key=whole.__getitem__, reverse=True)[:_MOST_RESPELLED] if spellings else ()
    names = [f"{name} " for held in said for letters in spellings for name in respelled(held.split(), letters)]
    return [name for name in names if len(name) <= LONGEST]


def prior_listed(case: str) -> Linear:
    return NAME_LISTED_PRIOR if case == "said 0" else LISTED_PRIOR
