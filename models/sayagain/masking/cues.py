"""Where words name or describe a secret, or name one of the domain's concepts."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate, chain
from typing import Literal, NamedTuple

from sayagain.caching import bounded_cache
from sayagain.domain import Domain
from sayagain.languages import secret_words
from sayagain.masking.runs import all_tokens
from sayagain.text import tokens
from sayagain.values.numerals import unaccented

Kind = Literal[
    "card", "card_number", "short_secret", "part", "ending", "birth", "private"
]  # "private": any other that a domain declares.


class Cue(NamedTuple):
    """Words `start` up to `stop` speak of something."""

    kind: Kind
    start: int
    stop: int


_SOURCES: dict[Kind, tuple[str, ...]] = {
    "short_secret": secret_words.SHORT_SECRET,
    "card_number": secret_words.CARD_NUMBER,
    "card": secret_words.CARD,
    "part": secret_words.PART,
    "ending": secret_words.ENDING,
    "birth": secret_words.BIRTH,
}
_PATTERNS = {kind: re.compile(rf"(?<!\S)(?:{'|'.join(sources)})(?!\S)") for kind, sources in _SOURCES.items()}
_SECRETS: tuple[Kind, ...] = ("short_secret", "card_number", "card")
_TELLING_FIRST: tuple[Kind, ...] = ("card_number", "short_secret", "card")
_KEY_WORD = re.compile(rf"(?<!\S)(?:{'|'.join(secret_words.KEY_WORDS)})(?!\S)")
_CAMEL = re.compile(r"[a-z](?=[A-Z])")
_GENERAL = frozenset({"number", "numero", "no", "of", "de", "code", "id", "date", "to", "not"})


@bounded_cache
def _spelled(word: str) -> str:
    return " ".join(map(unaccented, all_tokens(word))) or "_"


def find_cues(words: Sequence[str], kinds: Sequence[Kind] = tuple(_SOURCES)) -> list[Cue]:
    """The cues among words. "The number on the back of the card" is a short secret, and so no card number."""
    if not any(map(is_key_word, words)):
        return []
    spelled = list(map(_spelled, words))
    text = " ".join(spelled)
    ends = list(accumulate(len(word) + 1 for word in spelled))
    cues: list[Cue] = []
    taken: set[int] = set()
    for kind in kinds:
        for match in _PATTERNS[kind].finditer(text):
            cue = Cue(kind, bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1) + 1)
            if kind == "short_secret":
                taken.update(range(cue.start, cue.stop))
            if kind != "card_number" or cue.start not in taken:
                cues.append(cue)
    return cues


@bounded_cache
def is_key_word(word: str) -> bool:
    """Whether a word may be part of a cue. Words of which none is cannot hold one."""
    return _KEY_WORD.search(_spelled(word)) is not None


@bounded_cache
def secret_in(text: str) -> Kind | None:
    """The most telling way in which a sentence, or a name such as `cardNumber`, speaks of a secret."""
    spaced = text if text.islower() else _CAMEL.sub(r"\g<0> ", text)
    kinds = {cue.kind for cue in find_cues(spaced.replace("_", " ").split(), _SECRETS)}
    return next((kind for kind in _TELLING_FIRST if kind in kinds), None)


class ConceptNames:
    """The words of typed concepts' names and `cues` that point to just one of them, as "tracking" does."""

    def __init__(self, domain: Domain) -> None:
        owners = defaultdict(set)
        for name, concept in domain.concepts.items():
            if concept.type and concept.role is None:
                cues = [words[0] for words in map(tokens, concept.cues) if len(words) == 1 and len(words[0]) > 4]
                for word in {*tokens(name.replace("_", " ")), *cues} - _GENERAL:
                    owners[word].add(name)
        self._owner = {word: names.pop() for word, names in owners.items() if len(names) == 1}

    def named(self, words: Sequence[str]) -> Collection[str]:
        return set(filter(None, map(self._owner.get, chain.from_iterable(map(all_tokens, words)))))
