"""Words as numbers. A word is split into tokens once, however often it is heard."""

from collections.abc import Iterable, Sequence

import numpy as np

from sayagain.arrays import Ints
from sayagain.text import word_tokens

UNKNOWN, NUMERAL, EDGE = 0, 1, 2
RESERVED = ("<unknown>", "<numeral>", "<edge>")  # EDGE stands before the first word and after the last.

_MOST_REMEMBERED = 100_000


class Vocabulary(dict[str, int]):
    """Gives each word its *form*: a number shared by all its spellings, and 0 for no word.

    Form `f` has the tokens `spelled[f]`, whose ids are `tokens[offsets[f]:offsets[f + 1]]`. Token ids are fixed by
    the bundle. Forms are handed out as words arrive, so they are only ever compared for equality.
    """

    def __init__(self, known: Sequence[str] = RESERVED) -> None:
        super().__init__()
        self.token_ids = {token: index for index, token in enumerate(known)}
        self._start_over()

    def _start_over(self) -> None:
        self.clear()
        self._forms: dict[tuple[str, ...], int] = {(): 0}
        self.spelled: list[tuple[str, ...]] = [()]
        self.offsets: Ints = np.zeros(1024, np.int64)
        self.tokens: Ints = np.zeros(1024, np.int64)

    def __missing__(self, word: str) -> int:
        spelled = word_tokens(word)
        form = self[word] = self._forms.setdefault(spelled, len(self.spelled))
        if form == len(self.spelled):
            self.spelled.append(spelled)
            start = self.offsets[form]
            stop = start + len(spelled)
            if form + 2 > len(self.offsets):
                self.offsets = np.resize(self.offsets, 2 * form)
            if stop > len(self.tokens):
                self.tokens = np.resize(self.tokens, 2 * stop)
            self.offsets[form + 1] = stop
            self.tokens[start:stop] = [self.token_id(token) for token in spelled]
        return form

    def token_id(self, token: str) -> int:
        return self.token_ids.get(token, NUMERAL if token[0].isdigit() else UNKNOWN)

    def forms(self, words: Iterable[str], count: int) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int64, count)

    def trim(self) -> None:
        """Keep memory bounded. Earlier forms lose their meaning, so call this between batches."""
        if len(self) > _MOST_REMEMBERED:
            self._start_over()
