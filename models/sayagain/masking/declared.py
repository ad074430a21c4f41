"""The secrets that a domain declares: the words of its sensitive concepts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from sayagain.decision import SUSPECT
from sayagain.domain import Domain
from sayagain.masking.runs import Run, all_tokens, owned_tokens
from sayagain.scored import Mention
from sayagain.text import tokens as tokenise
from sayagain.values import ValueType
from sayagain.values.digits import DISTINCTIVE

_FEWEST_GROUPS = 3  # Of a number that is recited like a code.
_LONG_AGO = timedelta(days=2 * 365)  # No appointment or delivery was so long ago, but most births were.


class DeclaredSecrets:
    """Finds a domain's sensitive values among words."""

    def __init__(self, domain: Domain, types: Mapping[str, ValueType]) -> None:
        sensitive = {name: concept for name, concept in domain.concepts.items() if concept.sensitive}
        self.names = frozenset(sensitive)
        self._types = types
        self.has_dates = any(concept.type == "date" for concept in sensitive.values())
        self.lengths = {n for each in sensitive.values() if each.type == "digits" for n in each.lengths or [0]}
        self._phrases: set[tuple[str, ...]] = set()
        for concept in sensitive.values():
            if concept.like not in sensitive:
                for value, phrases in [("", concept.phrases), *concept.values.items()]:
                    self._phrases |= {tuple(tokenise(phrase)) for phrase in (*phrases, value)}
        self._phrases.discard(())
        self._phrase_lengths: dict[str, set[int]] = {}
        for phrase in self._phrases:
            self._phrase_lengths.setdefault(phrase[0], set()).add(len(phrase))

    def may_begin(self, word: str) -> bool:
        """Whether a listed secret may begin in a word."""
        return any(token in self._phrase_lengths for token in all_tokens(word))

    def listed(self, words: Sequence[str]) -> set[int]:
        """The places of the words of listed secrets."""
        if not self._phrases:
            return set()
        tokens, owner = owned_tokens(words, range(len(words)))
        return {at for start, stop in self._phrase_spans(tokens) for at in owner[start:stop]}

    def typed(
        self, mentions: Sequence[Mention], wanted: Collection[str], moment: datetime | None, *, is_birth: bool
    ) -> tuple[set[int], set[int]]:
        """The places of typed secrets, and of the words that only could be one since another concept has its type."""
        hidden: set[int] = set()
        spared: set[int] = set()
        for each in mentions:
            if each.name in self.names and each.name in self._types:
                if self._is_another(each, mentions, wanted, moment, is_birth):
                    spared.update(range(each.start, each.stop))
                elif each.weight >= SUSPECT:
                    hidden.update(range(each.start, each.stop))
        return hidden, spared - hidden

    def resembles(self, runs: Sequence[Run]) -> bool:
        """Whether runs may be a sensitive string of digits that was heard a little wrong, or a good part of one."""
        count, groups = sum(len(run.digits) for run in runs), sum(len(run.numbers) for run in runs)
        if len(runs) > 1:
            is_recited = groups >= _FEWEST_GROUPS and count <= 2 * groups
        else:
            is_recited = groups >= _FEWEST_GROUPS or (count >= DISTINCTIVE and runs[0].telling > 4)
        return is_recited and any(count >= (min(length - 1, 6) if length else 4) for length in self.lengths)

    def _is_another(
        self,
        secret: Mention,
        mentions: Sequence[Mention],
        wanted: Collection[str],
        now: datetime | None,
        is_birth: bool,
    ) -> bool:
        """Every date could be a sensitive one. It is another's if that was asked for, or if it is no old date."""
        kind = self._types[secret.name]
        if kind.is_code or secret.name in wanted:
            return False
        rivals = [
            each
            for each in mentions
            if (each.start, each.stop) == (secret.start, secret.stop)
            and each.name not in self.names
            and each.name in self._types
        ]
        is_date = kind.concept.type == "date"
        if is_date and is_birth:
            return False
        if any(each.name in wanted for each in rivals):
            return True
        dates = [each for each in rivals if self._types[each.name].concept.type == "date"]
        if not is_date or not dates or kind.concept.prefer != "past":
            return False
        since = "" if now is None else (now - _LONG_AGO).date().isoformat()
        # Dates are ISO 8601, which sorts as text. One that differs by concept had no year.
        return any((each.value or "") >= since if since else each.value != secret.value for each in dates)

    def _phrase_spans(self, tokens: list[str]) -> Iterator[tuple[int, int]]:
        for start, token in enumerate(tokens):
            for length in self._phrase_lengths.get(token, ()):
                if tuple(tokens[start : start + length]) in self._phrases:
                    yield start, start + length
