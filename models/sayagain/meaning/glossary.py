"""Every phrase that means something in one domain: its concepts' phrases, their cues, and the language's markers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from sayagain.domain import Domain
from sayagain.languages.markers import MARKERS, kinds
from sayagain.languages.yes_and_no import USUAL_WORDS
from sayagain.text import tokens

Phrase = tuple[str, ...]
Meaning = TypeVar("Meaning")

_MOSTLY = 0.6  # A list with this fraction of everyday words is one of plain words, not of names.
_INFLECTED = kinds.FUNCTION | kinds.LIGHT | kinds.EVERYDAY


class PhraseTable(dict[Phrase, Meaning], Generic[Meaning]):
    """Phrases with their meanings, for longest match. Call `index` once it is filled."""

    def index(self) -> None:
        lengths: dict[str, set[int]] = {}
        for phrase in self:
            lengths.setdefault(phrase[0], set()).add(len(phrase))
        self.lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def matches(self, said: Phrase) -> list[tuple[int, int, Meaning]]:
        """The longest phrase at each place, unless it lies inside an earlier one."""
        found: list[tuple[int, int, Meaning]] = []
        reached, lengths = 0, self.lengths
        for start, token in enumerate(said):
            if token in lengths:
                for length in lengths[token]:
                    if reached < (end := start + length) <= len(said) and (meaning := self.get(said[start:end])):
                        reached = end
                        found.append((start, end, meaning))
                        break
        return found


class Named(NamedTuple):
    """A phrase for a concept and value. One that was learned may only go with them: "from", for a transfer."""

    phrase: Phrase
    name: str
    value: str | None
    is_listed: bool = True


class Glossary:
    """`known` are the words of labelled turns."""

    def __init__(self, domain: Domain, phrases: Iterable[Named], known: Iterable[str]) -> None:
        self.markers, self.namelike = markers_of(domain.language)
        self.has_grammar = bool(self.namelike)
        self.phrases = PhraseTable[list[Named]]()
        learned = []
        for each in phrases:
            if each.is_listed:
                self.phrases.setdefault(each.phrase, []).append(each)
            else:
                learned.append(each)
        in_values = {token for phrase, meanings in self.phrases.items() if meanings[0].value for token in phrase}
        taken = {token for phrase in self.phrases for token in phrase}
        taken |= {token for phrase in self.markers if len(phrase) > 1 for token in phrase}  # "don't CARE"
        for each in learned:
            core = tuple(token for token in each.phrase if not self.markers.get((token,), 0) & ~kinds.EVERYDAY)
            if core and taken.isdisjoint(core) and (each.value is None or core == each.phrase):
                self.phrases.setdefault(core, []).append(each)
        self.phrases.index()
        self.cues = PhraseTable[list[str]]()
        for name in domain.concepts:
            for cue in dict.fromkeys(_cues(domain, name)):
                self.cues.setdefault(cue, []).append(name)
        self.cues.index()
        # A stray part of a value explains nothing: beside another value, it suggests a longer one that is not listed.
        self.known = {*(set(known) - in_values), *_own_words(domain), *(token for cue in self.cues for token in cue)}
        in_names = {
            token for phrase, (first, *_) in self.phrases.items() if (first.value or "").istitle() for token in phrase
        }
        common = {token for token in in_names if (token,) in self.markers or token in self.namelike}  # "new", "long"
        harmless = {token for token in in_values if self.markers.get((token,), 0) & kinds.HARMLESS}
        self.parts = in_values - self.known - common - harmless
        self.homonyms = self._homonyms(domain)

    def _homonyms(self, domain: Domain) -> set[str]:
        """Names that are also everyday words, such as the town Hope."""
        found: set[str] = set()
        for concept in domain.concepts.values():
            if not concept.like:
                names = [value.casefold() for value in concept.values if value[0].isupper()]
                everyday = [name for name in names if (name,) in self.markers or name in self.namelike]
                found.update(everyday if len(everyday) < _MOSTLY * len(concept.values) else ())
        return found


@cache
def markers_of(language: str) -> tuple[PhraseTable[int], frozenset[str]]:
    """A language's markers with their kinds, and apart from them its namelike words."""
    table, markers = PhraseTable[int](), dict(MARKERS.get(language, {}))
    namelike = frozenset(tokens(markers.pop(kinds.NAMELIKE, "")))
    for kind, phrases in markers.items():
        for phrase in phrases.split(","):
            key = tuple(tokens(phrase))
            table[key] = table.get(key, 0) | kind
    for word in [phrase[0] for phrase, own in table.items() if len(phrase) == 1 and own & _INFLECTED]:
        for form in (word + "s", word + "ing", word.removesuffix("e") + "ing"):
            table.setdefault((form,), kinds.EVERYDAY)
    if language not in MARKERS:
        for role, kind in (("affirm", kinds.FILLER), ("negate", kinds.NO)):
            table |= {tuple(tokens(phrase)): kind for phrase in USUAL_WORDS.get(language, {}).get(role, ())}
    table.index()
    return table, namelike


def _cues(domain: Domain, name: str) -> Iterator[Phrase]:
    """Those listed, and the words of a concept's name that those like it lack: `to` for `to_account`."""
    concept = domain.concepts[name]
    if concept.role or not concept.has_value:
        return
    cues: list[Sequence[str]] = list(map(tokens, concept.cues))
    kin = [other for other, each in domain.concepts.items() if (each.like or other) == (concept.like or name)]
    if len(kin) > 1 and (concept.like or "_" in name):
        taken = {token for other in kin if other != name for token in tokens(other)}
        cues += [[token] for token in tokens(name) if token not in taken]
    for *first, last in cues:
        yield from ((*first, form) for form in _singular_and_plural(last))


def _own_words(domain: Domain) -> Iterator[str]:
    texts = [text for name, each in domain.concepts.items() for text in (name, each.description or "")]
    texts += [text for name, examples in domain.topics.items() for text in (name, *examples)]
    return (form for token in tokens(" ".join(texts)) for form in _singular_and_plural(token))


def _singular_and_plural(word: str) -> tuple[str, ...]:
    return (word, word.removesuffix("s") if word.endswith("s") else word + "s") if len(word) > 2 else (word,)
