"""Words as numbers. A word is split into tokens once, however often it is heard."""

from collections.abc import Sequence
from sys import getsizeof

import numpy as np
import numpy.typing as npt

from sayagain.arrays import Ints, Records, empty_rows, inner, kernel, record, zero_rows
from sayagain.text import word_tokens

UNKNOWN, NUMERAL, EDGE = 0, 1, 2
RESERVED = ("<unknown>", "<numeral>", "<edge>")  # EDGE stands before the first word and after the last.

_MOST_BYTES = 32 << 20  # Some 70,000 ordinary words.
_WORD_BYTES, _TOKEN_BYTES = 250, 100  # What the tables hold for each, beside its letters.
_MIXER = 0x2545F4914F6CDD1D  # Odd, with its bits well spread.
_ENTRY = record(ints="key form")
_NEW_WORD = record(ints="place key start stop")  # Its place among the words, its hash and its bytes.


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
        self._hashed = self._bytes = 0
        self._by_hash = np.zeros(1024, _ENTRY)  # An open table from the hash of a word's bytes to its form.
        self._forms: dict[tuple[str, ...], int] = {(): 0}
        self.spelled: list[tuple[str, ...]] = [()]
        self.offsets: Ints = np.zeros(1024, np.int64)
        self.tokens: Ints = np.zeros(1024, np.int64)

    def __missing__(self, word: str) -> int:
        spelled = word_tokens(word)
        self._bytes += _WORD_BYTES + 2 * getsizeof(word) + _TOKEN_BYTES * len(spelled)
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

    def forms(self, words: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int64, len(words))

    def split(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        """The forms of the texts' words, and how many each text has, without making a string of any known word."""
        joined = "\n".join(texts)
        if joined.count("\n") >= len(texts) or not joined.isascii():  # Only then can other white space part words.
            joined = "\n".join([" ".join(text.split()) for text in texts])
        data, counts = f"{joined}\n".encode(errors="surrogatepass"), np.zeros(len(texts), np.int64)
        forms, unknown = np.empty(len(data) // 2, np.int64), empty_rows(len(data) // 2, _NEW_WORD)
        words, new = _split(np.frombuffer(data, np.uint8), self._by_hash, forms, unknown, counts)
        if new:
            learned: dict[int, int] = {}
            for place, key, start, stop in unknown[:new].tolist():
                if key not in learned:
                    learned[key] = self[data[start:stop].decode(errors="surrogatepass")]
                forms[place] = learned[key]
            self._remember(np.array(list(learned.items()), _ENTRY))
        return forms[:words], counts

    def _remember(self, entries: Records) -> None:
        """The table stays at least three quarters empty, so that a look-up seldom reads a second slot."""
        self._hashed += len(entries)
        if 4 * self._hashed > len(self._by_hash):
            known, self._by_hash = self._by_hash, zero_rows(8 << self._hashed.bit_length(), _ENTRY)
            _insert(self._by_hash, known)
        _insert(self._by_hash, entries)

    def trim(self) -> None:
        """Keep memory bounded. Earlier forms lose their meaning, so call this between batches."""
        if self._bytes > _MOST_BYTES:
            self._start_over()


@inner
def _slot(table: Records, key: int) -> int:
    slot = (key >> 24) & (len(table) - 1)
    while table[slot].key != key and table[slot].key != 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _insert(table: Records, entries: Records) -> None:
    for entry in entries:
        if entry.key:
            table[_slot(table, entry.key)] = entry


@kernel
def _split(data: npt.NDArray[np.uint8], table: Records, forms: Ints, unknown: Records, counts: Ints) -> tuple[int, int]:
    """Return how many words there are, and how many of them are `unknown`. A line feed ends a text."""
    words = new = text = start = key = 0
    for place in range(len(data)):
        byte = np.int64(data[place])
        if byte > 32 or byte < 9 or 13 < byte < 28:  # Not white space, as `str.split` has it.
            key = (key ^ (key >> 29) ^ (byte + 1)) * _MIXER  # type: ignore[assignment]
            continue
        if place > start:
            slot = _slot(table, key | 1)
            forms[words] = table[slot].form
            if not table[slot].key:
                word, new = unknown[new], new + 1
                word.place, word.key, word.start, word.stop = words, key | 1, start, place
            words, counts[text] = words + 1, counts[text] + 1
        text, start, key = text + int(byte == 10), place + 1, 0
    return words, new
