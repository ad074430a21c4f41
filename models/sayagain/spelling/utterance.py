"""Which words of a hypothesis give a spelled value, and which lead up to it, take it back or deny it."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from sayagain.caching import bounded_cache
from sayagain.decision import Stance
from sayagain.spelling.mending import with_word
from sayagain.spelling.tokens import Tokeniser, WordPart
from sayagain.text import tokens
from sayagain.values.spelled import Email, Name, Phone, SpelledType, folded

_LEAST_SPELLED = 3  # Symbols in a row, for a spelling to be told from initials.
_REACH = 4  # Words on either side of a value that can disown it.
_RESPELLED = 0.4  # How like a said word a spelling must be to stand for it, rather than for the next word.


class Spelling(NamedTuple):
    """What a hypothesis says of one value. Tokens have spaces between."""

    said: str = ""  # The words of a name.
    spelled: str = ""
    start: int = 0  # The places of the words that it takes up.
    stop: int = 0
    stance: Stance | None = None  # If it is a guess, or one of two.
    position: int = 0  # "the third letter", counted from 1, or from -1 at the end.
    denied: "Spelling | None" = None
    retracted: "Spelling | None" = None


class SpellingReader:
    """Reads hypotheses for one concept."""

    def __init__(self, name: str, kind: SpelledType, tokeniser: Tokeniser) -> None:
        self._tokeniser, self._letters = tokeniser, (letters := tokeniser.letters)
        self._is_name, self._is_address = isinstance(kind, Name), isinstance(kind, Email)
        self._marks = "._-@+" if self._is_address else "+" if isinstance(kind, Phone) else ""
        talk = letters.fillers | letters.common
        self._talk = (talk if self._is_name else talk | letters.disowning) - letters.names.keys()
        self._markers = letters.retractions | letters.refusals | letters.negators | letters.hedges
        self._disowning = letters.disowning | letters.negators
        about = f"{name.replace('_', ' ')} {kind.concept.description or ''}"
        words = {folded(word).lower() for word in tokens(about) if len(word) > 3} - letters.common - letters.fillers
        self.cues = frozenset(words | {folded(tokens(cue)[-1]).lower() for cue in kind.concept.cues})
        self.read = bounded_cache(self._read)

    def _read(self, text: str, is_spelling: bool) -> Spelling:
        text = text.title() if self._is_name and text.isupper() and not is_spelling else text
        words = self._tokeniser.words(text)
        return self.in_context(words, self.read_words(text, words, is_spelling))

    def in_context(self, words: Sequence[WordPart], found: Spelling) -> Spelling:
        """Doubts "K7Q2BX is the old one". In "it was K7Q2BX" and "not B but D", the word only leads up to the value."""
        disowning = [word for word in words if word.key in self._disowning]
        places = [word.place for word in disowning if not (self._is_name and word.place and word.text.istitle())]
        if not (places and found.stop) or found.denied or found.stance:
            return found
        start, stop = found.start, found.stop
        # Talk after a value may be within its span, as it could be misheard letters. It is if symbols follow it.
        symbols = [word.place for word in words if word.place < stop and self._tokeniser.is_symbolic(word)]
        last = stop - 1 if self._is_address else max([start, *symbols[:-1]])
        is_near = any(1 < start - place <= _REACH or last < place < stop + _REACH for place in places)
        return found._replace(stance="unclear") if is_near else found

    def read_words(self, text: str, words: Sequence[WordPart], is_spelling: bool) -> Spelling:
        """`is_spelling` says that the prompt asked for a spelling."""
        keys = [word.key for word in words]
        if self._markers.isdisjoint(keys) and "or" not in keys:
            return self._value(text, words, is_spelling)
        letters = self._letters
        clauses: list[list[WordPart]] = [[]]
        denied: list[WordPart] = []
        into = clauses[0]
        stance: Stance | None = None
        for at, word in enumerate(words):
            if self._is_address and (word.is_joined or (at + 1 < len(words) and words[at + 1].is_joined)):
                into.append(word)
            elif word.key in letters.retractions or (word.key in letters.refusals and self._stands_apart(words, at)):
                clauses.append(into := [])
            elif word.key in letters.negators:
                into = denied
                if clauses[-1] and clauses[-1][-1].key in letters.copulas:
                    clauses[-1].pop()
            elif word.key in letters.hedges or (word.key == "or" and self._is_choice(words, at)):
                if self._value(text, clauses[-1], is_spelling).stop:
                    stance = "choice" if at + 1 < len(words) else "unclear"
                    break
                stance = "unclear"
            elif into is denied and denied and self._ends_denial(denied, word):
                clauses.append(into := [word])
            else:
                into.append(word)
        values = [each for clause in clauses if (each := self._value(text, clause, is_spelling)).stop]
        refused = self._value(text, denied, is_spelling)
        last = values[-1] if values else Spelling()
        if values and not refused.stop and keys[-1] in letters.retractions | letters.refusals and not clauses[-1]:
            last, values = Spelling(), [last, last]  # "K7Q2DX, no, wait"
        return last._replace(
            stance=stance,
            denied=refused if refused.stop else None,
            retracted=values[-2] if len(values) > 1 else None,
        )

    def _ends_denial(self, denied: Sequence[WordPart], word: WordPart) -> bool:
        """A pause does, unless the caller pauses after every letter."""
        if word.key in self._letters.copulas or word.key == "but":
            return True
        return denied[-1].pauses and not (word.pauses and len(word.key) == 1 and not denied[-1].is_joined)

    def _stands_apart(self, words: Sequence[WordPart], at: int) -> bool:
        """Whether a "no" is a word, rather than an N and an O among other letters."""
        before, after = words[max(at - 1, 0) : at], words[at + 1 : at + 2]
        if words[at].pauses or any(word.key in self._markers or word.key in self._talk for word in (*before, *after)):
            return True
        if not after:
            return not before
        if before:
            return after[0].key == words[0].key or (self._is_name and min(len(before[0].key), len(after[0].key)) > 3)
        return not self._is_name or len(after[0].key) > 2 or len(words) < 3

    def _is_choice(self, words: Sequence[WordPart], at: int) -> bool:
        """Whether an "or" offers a choice, rather than being an R."""
        before, after = words[:at], words[at + 1 :]
        if not before or not after:
            return False
        if self._is_name and min(len(before[-1].key), len(after[0].key)) > 2:
            return True
        first, second = ("".join([word.key for word in side]) for side in (before[-len(after) :], after))
        return len(second) > 3 and Indel.normalized_similarity(first, second) > 0.5

    def _value(self, text: str, words: Sequence[WordPart], is_spelling: bool) -> Spelling:
        position = self._position(words)
        words = self._without_sequel(self._without_lead_in(words, position))
        if not any(map(self._is_telling, words)) and [word.key for word in words] not in (["a"], ["i"]):
            return Spelling()
        span = words[0].place, words[-1].place + 1
        if not self._is_name:
            return Spelling("", " ".join(self._tokeniser.spelled(words, self._marks)), *span, position=position[0])
        said, spelled = self._said_and_spelled(words, is_spelling)
        names = [each for each in self._tokeniser.said(text, said) if each.casefold() not in self.cues]
        if names and spelled and all(map(self._tokeniser.is_symbolic, spelled)):
            word = self._run_together(spelled)[0].text
            if len(word) <= max(map(len, names)) + 2 and word.isalpha():  # It overrules the word that it spells.
                names = names if folded(word) in map(folded, names) else with_word(names, [word])
        return Spelling(" ".join(names), " ".join(self._tokeniser.spelled(spelled)), *span, position=position[0])

    def _is_telling(self, word: WordPart) -> bool:
        if word.key in ("a", "i"):
            return word.is_joined or word.text == "A"
        return (
            word.key not in self._talk
            and word.key not in self.cues
            and not (self._is_name and word.key in self._letters.introductions)
        )

    def _position(self, words: Sequence[WordPart]) -> tuple[int, int]:
        """The position that an opening such as "the third letter" names, and the number of words up to there."""
        for at, word in enumerate(words[:4]):
            if word.key not in self._letters.edges and not self._tokeniser.is_ordinal(word):
                if len(word.key) == 1 or word.key.isdecimal():
                    break
            elif 1 < len(words) - at < 9 and words[at + 1].key in self._letters.parts:
                return self._letters.edges.get(word.key) or self._tokeniser.is_ordinal(word), at + 2
        return 0, 0

    def _without_lead_in(self, words: Sequence[WordPart], position: tuple[int, int]) -> Sequence[WordPart]:
        """After "my reference is" or "this is", nothing that came before matters."""
        letters, start = self._letters, position[1]
        for at, word in enumerate(words[:-1]):
            if at < start:
                continue
            if word.key in self.cues or (self._is_name and word.key in letters.introductions):
                if not all(each.key in self._talk for each in words[at + 1 :]) and not self._is_within(
                    words, start, at
                ):
                    start = at + 1
            elif word.key in letters.copulas and (at or len(word.key) > 2):
                lead = [each.key for each in words[start:at] if each.key not in ("i", "a", "the", "and", "okay")]
                is_talk = letters.fillers.issuperset(lead) if self._is_name else self._talk.issuperset(lead[:2])
                if is_talk and all(len(key) > 1 and not key.isdecimal() for key in lead):
                    start = at + 1
        while start < len(words) - 1 and words[start].pauses and words[start].key in letters.fillers:
            start += 1
        return words[start:]

    def _is_within(self, words: Sequence[WordPart], start: int, at: int) -> bool:
        """Whether a cue stands within the value: "first name Ann, last name Lee", or "ann at email dot com"."""
        before = [word.key for word in words[start:at] if word.key not in self._talk]
        if self._is_name:
            return (start > 0 and bool(before)) or (
                bool(before)
                and words[at - 1].key in self._letters.fillers
                and words[at].key in self.cues
                and words[at - 1].key not in ("my", "the")
            )
        if self._is_address:
            return any(key in self._letters.marks or key in "._@" for key in (*before[-1:], words[at + 1].key))
        return len(words[at].key) < 4 and sum(len(key) == 1 for key in before) > 1

    def _without_sequel(self, words: Sequence[WordPart]) -> Sequence[WordPart]:
        """Without another sentence that follows the value: "K7Q2BX, and I want to add a bag"."""
        least, common = 1 if self._is_name else _LEAST_SPELLED, self._letters.common
        for at in range(least, len(words) - 1):
            if words[at].key == "and" and words[at + 1].key in ("my", "the", "its") and len(words) > at + 2:
                is_more_of_it = self._is_name and words[at + 2].key in self._letters.fillers - {"number"}
                if not is_more_of_it:
                    return words[:at]
            if words[at].key in common and len(words[at].key) > 2 and words[at].key in self._talk:
                stop = at
                while (
                    stop > least
                    and not words[stop].is_joined
                    and not words[stop - 1].is_joined
                    and words[stop - 1].key in ("and", "i", "but", "so", "im", "i_am")
                ):
                    stop -= 1
                opens = stop < at or words[stop - 1].pauses or not (self._is_name or self._is_address)
                if opens and (stop < at or len(words[at + 1].key) > 1) and words[0].key not in self._talk & common:
                    return words[:stop]
        return words

    def _said_and_spelled(
        self, words: Sequence[WordPart], is_spelling: bool
    ) -> tuple[Sequence[WordPart], Sequence[WordPart]]:
        """A name may be said, spelled, or said and then spelled in whole or in part."""
        tokeniser, letters = self._tokeniser, self._letters
        words = [word for word in words if word.key not in "._-"]
        lone = [at for at, word in enumerate(words) if tokeniser.is_symbolic(word)]
        if len(lone) < (1 if is_spelling else _LEAST_SPELLED) and (len(lone) < len(words) or not lone):
            is_run = is_spelling and all(len(word.key) < 3 for word in words)
            has_link = len(lone) == 1 and lone[0] == 0 and len(words) == 3 and words[1].key in letters.links
            return ((), words) if is_run or has_link else (words, ())
        said = [
            word for word in words[: lone[0]] if word.key not in letters.fillers and word.key not in letters.copulas
        ]
        spelling = words[lone[0] :]
        if not said or any(
            len(word.key) < 3 or word.key in letters.names or word.key in tokeniser.alphabet for word in said
        ):
            return (), words
        spelled = "".join([word.key[0] for word in spelling if tokeniser.is_symbolic(word)])
        whole = [word.key for word in said] + ["".join([word.key for word in said])]
        is_respelled = len(said) < lone[0] or any(
            Indel.normalized_similarity(key, spelled) >= _RESPELLED for key in whole
        )
        if is_respelled and (not is_spelling or len(spelled) >= len(said[-1].key) - 1):
            return said, spelling
        is_clean = len(spelled) == len(spelling) >= _LEAST_SPELLED and len(said[-1].key) > 3 - (not is_spelling)
        return ([*said, *self._run_together(spelling)], ()) if is_clean and not is_spelling else ((), words)

    def _run_together(self, spelling: Sequence[WordPart]) -> list[WordPart]:
        """As in "Dana S M Y T H": the spelling as one more word."""
        tokens = self._tokeniser.spelled(spelling)
        word = "".join([self._tokeniser.alphabet.get(token) or token.lstrip("!~") for token in tokens]).capitalize()
        return [WordPart(word, word.lower(), -1)]
