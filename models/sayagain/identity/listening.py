"""What one turn adds to a call's attempts at one spelled value."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sayagain.arrays import Floats
from sayagain.clues import NO_CLUE, Attempt, Clue
from sayagain.identity.repair import chance_of_rest
from sayagain.spelling.channel import MIXED, SAID, SPELLED
from sayagain.spelling.mending import mended, only_doubt, symbol_confidences, with_word
from sayagain.spelling.names import with_spelled_accents
from sayagain.spelling.pooling import attempt_of, attempts_in, joined, pooled
from sayagain.spelling.ranking import FoundValues, ValueRanker, case_of
from sayagain.spelling.sounds import sounds_of
from sayagain.spelling.tokens import PLAINLY
from sayagain.spelling.utterance import Spelling
from sayagain.values.spelled import Email, Name, Phone

# A value on file is so many times likelier: enough to beat a letter that sounds like its own, and not any other.
ON_FILE = 1500.0

_LEAST = 0.01  # Values below this are not listed.
_MOST_VALUES = 6
_REFUSED = 0.02  # The factor on a value that the caller has said no to.
_MENDED = 0.95  # That a correction was heard right, and left nothing else wrong.
_UNHEARD_REST = 0.8  # The factor on that where the value has not been read back.
_UNCHECKED = 0.7  # The most for a value that passes its check only once a symbol is taken for another.
_WHOLE = 0.3  # Below this, words that could begin a value are taken for its first piece.
_CLEAR = -2.5  # The support of a value that is what was heard, or nearly.
_SUPPORTED = -12.5  # The least support with which a value on file may show: one symbol unheard, and one misheard.
_SAME_SOUND = 300.0  # The factor for a corrected name that sounds as it did: "Ann with an E" is Anne.
_HOMOPHONE = 0.1  # What a name on file gets of the belief in one that was said and sounds the same.
_LONGEST_PHONE = 11


class Expectation(NamedTuple):
    """What bears on the words, besides earlier attempts."""

    held: str | None = None  # The value that was read back, or else believed.
    is_correcting: bool = False  # The turn has a "no" or a "sorry".
    refused: Sequence[str] = ()
    on_file: Mapping[str, float] = {}  # Values, each with the chance that it is this caller's.
    matched: Callable[[tuple[Attempt, ...]], dict[str, float]] | None = (
        None  # More, from the records that attempts fit.
    )

    def given(self, attempts: tuple[Attempt, ...]) -> "Expectation":
        known = self.matched(attempts) if self.matched else None
        return self._replace(on_file=known | dict(self.on_file)) if known else self


class Hearing(NamedTuple):
    """The values of a slot after a turn, in `clue.readings`."""

    clue: Clue
    is_calibrated: bool = True
    is_telling: bool = True  # If not, the readings are the earlier ones. The attempt may yet help a later one.


class Listener:
    """Listens for one concept, through one recogniser."""

    def __init__(self, ranker: ValueRanker) -> None:
        self.ranker, self.kind = ranker, ranker.kind
        self._is_name = isinstance(self.kind, Name)
        self._mode = MIXED if isinstance(self.kind, Email) else SPELLED

    def hear(self, readings: Sequence[tuple[Spelling, float]], before: Clue, context: Expectation) -> Hearing | None:
        """None if the words say nothing of the value. `readings` are those of the hypotheses, with their weights."""
        best = readings[0][0]
        if best.retracted and (earlier := attempts_in([(best.retracted, 1.0)], self._mode)):
            held = best.retracted.said or self.plain(best.retracted)
            if hearing := self._mend(readings, tuple(earlier), held, NO_CLUE, context, is_instant=True):
                return hearing
        if context.held and (context.is_correcting or before.position or best.position or best.denied):
            attempts = before.attempts or (self._as_attempt([(self.kind.symbols(context.held), 1.0)]),)
            if hearing := self._mend(readings, attempts, context.held, before, context):
                return hearing
        if not (new := attempts_in(readings, self._mode)):
            return None
        if before.is_begun and not context.is_correcting and (whole := self._completed(before.attempts[-1], new[-1])):
            before, new = replace(before, attempts=before.attempts[:-1]), [whole]
        if context.is_correcting and self._begins(self.ranker.lattice(new[-1]).plain):
            before = NO_CLUE
        attempts = pooled(before.attempts, new)
        found = self.ranker.find(attempts)
        is_repeat = len(attempts) > len(new) and attempts[0].mode == new[0].mode
        if is_repeat and found.searched and found.least[found.best] < 0:  # They disagree, so the value may be new.
            alone = self.ranker.find(new)
            if alone.searched and alone.support[alone.best] > _CLEAR and not self._is_part_of_name(alone, found):
                attempts = tuple(new)
        context = context.given(attempts)
        found = self.ranker.find(attempts, list(map(self.kind.symbols, context.on_file)))
        ranked = self._ranked(found, attempts, context)
        if (not ranked or ranked[0][1] < _WHOLE) and self._begins(found.lattices[-1].plain):
            return Hearing(
                Clue(attempts, self._written(ranked, attempts, context) if len(attempts) > 1 else (), is_begun=True)
            )
        if not ranked or found.latest[found.symbols.index(ranked[0][0])] <= 0:
            return Hearing(replace(before, attempts=attempts, is_begun=False), is_telling=False)
        clue = Clue(attempts, self._written(ranked, attempts, context), symbol_confidences(ranked), only_doubt(ranked))
        return Hearing(clue, case_of(attempts) in self.ranker.model.listed)

    def plain(self, utterance: Spelling) -> str:
        """The symbols of an utterance, with each token read the likeliest way."""
        mode, tokens = (self._mode, utterance.spelled) if utterance.spelled else (SAID, utterance.said)
        return "".join([self.ranker.readings.template(token, mode).plain for token in tokens.split()])

    def _ranked(self, found: FoundValues, attempts: Sequence[Attempt], context: Expectation) -> list[tuple[str, float]]:
        """The likeliest values as symbols, with their probabilities."""
        shares, listed = self.ranker.probabilities(found, attempts)
        chances = shares * listed
        if context.on_file or context.refused:
            factors, unlisted = np.ones(len(shares)), 1 - listed
            chances[found.searched :] = 0.0
            places = {symbols.replace(" ", ""): at for at, symbols in reversed(list(enumerate(found.symbols)))}
            for value, chance in context.on_file.items():
                at = places.get(self.kind.symbols(value).replace(" ", ""))
                if at is not None and (share := self._supported(found, shares, at)):
                    chances[at], factors[at] = share * max(listed, _WHOLE), 1 + ON_FILE * chance
            for value in context.refused:
                if (at := places.get(self.kind.symbols(value).replace(" ", ""))) is not None:
                    factors[at] = _REFUSED
            chances *= factors
            chances /= chances.sum() + unlisted + 1e-4
        if self.kind.concept.check:
            chances = np.where(found.support > _CLEAR, chances, np.minimum(chances, _UNCHECKED))
        order = (-chances).argsort(kind="stable")[:_MOST_VALUES].tolist()
        return [
            (found.symbols[at], chance)
            for at, chance in zip(order, chances[order].tolist(), strict=True)
            if chance >= _LEAST
        ]

    def _supported(self, found: FoundValues, shares: Floats, at: int) -> float:
        """A value's share of belief if the speech bears out all of it, so that to show it gives nothing away."""
        symbols = found.symbols[at]
        if all(each.mode == SAID for each in found.lattices):
            sounds = self._sounds(symbols)
            alike = [
                place
                for place in range(found.searched)
                if found.support[place] > 2 * _CLEAR and sounds & self._sounds(found.symbols[place])
            ]
            if alike:
                return float(max(shares[at], _HOMOPHONE * shares[alike].max()))
        is_ahead = all(len(each.plain) < len(symbols) and symbols.startswith(each.plain) for each in found.lattices)
        return float(shares[at]) if not is_ahead and found.support[at] > _SUPPORTED else 0.0

    def _sounds(self, symbols: str) -> set[str]:
        return sounds_of(symbols, self.kind.locale.language.code)

    def _written(
        self, ranked: Sequence[tuple[str, float]], attempts: Sequence[Attempt], context: Expectation
    ) -> tuple[tuple[str, float], ...]:
        values: dict[str, float] = {}
        forms = self.ranker.heard_forms(attempts)
        filed = {self.kind.symbols(value).replace(" ", ""): value for value in context.on_file} if self._is_name else {}
        for symbols, chance in ranked:
            if value := filed.get(symbols.replace(" ", "")) or self.ranker.write(symbols, forms):
                value = with_spelled_accents(value, attempts) if self._is_name and not filed else value
                values[value] = values.get(value, 0.0) + chance
        return tuple([(value, min(round(chance, 4), 0.9999)) for value, chance in values.items()])

    def _is_part_of_name(self, alone: FoundValues, found: FoundValues) -> bool:
        return self._is_name and len(alone.symbols[alone.best].split()) < len(found.symbols[found.best].split())

    def _begins(self, plain: str) -> bool:
        if self._is_name or not plain or self.kind.pattern.state_after(plain) is None:
            return False
        if isinstance(self.kind, Phone):
            return len(plain) < _LONGEST_PHONE + 2 * plain.startswith("+") and not self.kind.odds(plain)
        return not self.kind.pattern.fits(plain) or len(plain) < max(self.kind.concept.lengths, default=0)

    def _completed(self, start: Attempt, rest: Attempt) -> Attempt | None:
        """The two as one, unless the second does better as a fresh start."""
        if not (whole := joined(start, rest)):
            return None
        head, tail = self.ranker.lattice(start).plain, self.ranker.lattice(rest).plain
        if len(head) > 2 and tail.startswith(head):
            return None
        together, alone = (self.ranker.find([each]).support.max(initial=-np.inf) for each in (whole, rest))
        return whole if alone < _CLEAR and (together > max(alone, 2 * _CLEAR) or self._begins(head + tail)) else None

    def _mend(
        self,
        readings: Sequence[tuple[Spelling, float]],
        attempts: tuple[Attempt, ...],
        value: str,
        before: Clue,
        context: Expectation,
        *,
        is_instant: bool = False,
    ) -> Hearing | None:
        """The value with a part changed, if the reply is no more than a part."""
        best, held = readings[0][0], self.kind.symbols(value)
        if best.said:
            words = value.split()
            if best.spelled or len(best.said.split()) >= len(words):
                return None
            whole = [
                (Spelling(" ".join(with_word(words, each.said.split()))), weight)
                for each, weight in readings
                if 0 < len(each.said.split()) <= len(words)
            ]
            return self.hear(whole, NO_CLUE, context._replace(held=None))
        part = self.plain(best)
        if not part or len(part) > (2 if self._is_name else (len(held) + 1) // 2):
            return None
        chances: dict[str, float] = {}
        sure = _MENDED * (_UNHEARD_REST if is_instant else 1.0)
        if before.position and before.readings:  # The caller was asked about one letter, and has not heard the rest.
            sure *= chance_of_rest(before, is_refused=before.readings[0][0] in context.refused)
        for each, weight in readings[:4]:
            part, old = self.plain(each), self.plain(each.denied) if each.denied else ""
            position = each.position or (before.position if len(part) == 1 else 0)
            options = mended(held, part, old, position, is_instant=is_instant) if 0 < len(part) < len(held) else []
            for symbols, share in self._shares(options, held, attempts):
                chances[symbols] = chances.get(symbols, 0.0) + sure * weight * share
        ranked = sorted([each for each in chances.items() if each[1] >= _LEAST], key=lambda each: -each[1])[
            :_MOST_VALUES
        ]
        if not ranked:
            return None
        as_one = (self._as_attempt(ranked),)
        written = self._written(ranked, attempts, context.given(as_one))
        clue = Clue(as_one, written, symbol_confidences(ranked), only_doubt(ranked))
        return Hearing(clue, bool(self.ranker.model.listed))

    def _shares(self, options: list[str], held: str, attempts: tuple[Attempt, ...]) -> list[tuple[str, float]]:
        """How the earlier attempts divide belief among the options that make a value."""
        options = [each for each in options if self.kind.pattern.fits(each) and self.kind.odds(each)]
        if len(options) < 2:
            return [(each, 1.0) for each in options]
        scores = self.ranker.likelihoods(attempts, options)
        if self._is_name:
            sounds = self._sounds(held)
            scores *= [1.0 if sounds.isdisjoint(self._sounds(each)) else _SAME_SOUND for each in options]
        return list(zip(options, (scores / scores.sum()).tolist(), strict=True))

    def _as_attempt(self, ranked: Sequence[tuple[str, float]]) -> Attempt:
        """As if the caller had given these values clearly."""
        if self._is_name:
            attempt = attempt_of(SAID, [(symbols.title().strip(), chance) for symbols, chance in ranked])
        else:
            marked = [
                (" ".join(each if each.isalnum() else PLAINLY + each for each in symbols), chance)
                for symbols, chance in ranked
            ]
            attempt = attempt_of(self._mode, marked)
        return attempt or Attempt(self._mode, (("x", 1.0),))
