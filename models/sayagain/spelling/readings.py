"""What a token may stand for, as the arcs of a small lattice from node 0 to node 1.

A word in a spelling is read in each of six ways, with chances that go by its *shape*: its length, and whether it is a
word of the language. `Channel.shapes` counts those ways in labelled turns, and `Channel.words` counts what each word
really stood for. So labels alone teach the letters, digits and fillers of any language.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sayagain.arrays import record
from sayagain.caching import bounded_cache
from sayagain.spelling import channel as units
from sayagain.spelling.channel import MIXED, SAID, SIZE, SPELLED, Channel, Cuts, numbered
from sayagain.spelling.sounds import PRONOUNCED, letters_like, pronounce
from sayagain.spelling.tokens import ECHOED, PLAINLY, Tokeniser
from sayagain.values.spelled import SYMBOLS, folded

ARC = record(ints="source target unit way token", floats="weight")

# A word stands for nothing, its own letters, its initial, letters that sound like it, or one or two unknown symbols.
FILLER, OWN, INITIAL, SOUND, ONE, TWO = WAYS = range(6)
KNOWN, FRAME = len(WAYS), len(WAYS) + 1  # It is listed or learned; or the arc belongs to no word.
OTHER = "*"  # In `Channel.words`: something too long to keep.

_BY_KIND = {
    "echo": (0.85, 0.02, 0.1, 0.01, 0.01, 0.01),
    "filler": (0.93, 0.03, 0.005, 0.02, 0.01, 0.005),
    "short": (0.05, 0.7, 0.08, 0.1, 0.05, 0.02),
    "word": (0.45, 0.1, 0.15, 0.2, 0.06, 0.04),
    "unknown": (0.25, 0.45, 0.15, 0.0, 0.1, 0.05),
    "address": (0.02, 0.95, 0.005, 0.015, 0.005, 0.005),
}
_LISTED = 0.9  # That a word of an alphabet, or the name of a letter, stands for that letter.
_SHAPE_COUNT, _WORD_COUNT = 10.0, 2.5  # How many labels the priors of a shape and of a word are worth.
_STRAY = 0.02  # That a said word is no part of the name, or that a common word is.
_OTHER_WORD = 0.02  # That a said word stands for one that it does not resemble.
_FAINT = 2e-3


class TokenReading(NamedTuple):
    way: int
    weight: float
    manner: int
    symbols: str


class Template(NamedTuple):
    """A token's arcs, and its likeliest reading with that reading's weight if it was heard right."""

    arcs: bytes
    plain: str
    ceiling: float


class TokenReader:
    """Reads the tokens of one language through one recogniser's channel."""

    def __init__(self, tokeniser: Tokeniser, channel: Channel) -> None:
        self._tokeniser, self._channel = tokeniser, channel
        self._is_pronounced = tokeniser.numerals.language.code == PRONOUNCED
        self.frames = list(map(_frames, channel.cuts))
        self.template = bounded_cache(self._template)

    def shape(self, token: str, mode: int) -> str:
        """A kind in `_BY_KIND`, with the word's length."""
        key, letters = _key(token), self._tokeniser.letters
        if mode == MIXED:
            kind = "address"
        elif token[0] == ECHOED:
            kind = "echo"
        elif key in letters.fillers or key in letters.common:
            kind = "filler"
        elif len(key) < 3:
            kind = "short"
        else:
            kind = "word" if self._is_pronounced and pronounce(key) else "unknown"
        return f"{kind} {min(len(key), 6)}"

    def _template(self, token: str, mode: int) -> Template:
        bare = token.lstrip(ECHOED + PLAINLY)
        if mode == SAID:
            readings = list(self._learned(token.casefold(), mode, self._said(token)))
        elif len(bare) == 1 and not bare.islower() and len(symbol := folded(bare)) == 1 and symbol in SYMBOLS:
            manner = units.PLAIN if token[0] == PLAINLY else units.ECHO if token[0] == ECHOED else units.LONE
            readings = [TokenReading(KNOWN, 1.0, manner, symbol)]
        else:
            readings = list(self._learned(token, mode, self._spelled(token, mode)))
        merged: dict[tuple[int, int, str], float] = {}
        for way, weight, manner, symbols in readings:
            merged[way, manner, symbols] = merged.get((way, manner, symbols), 0.0) + weight
        readings = [TokenReading(way, weight, *rest) for (way, *rest), weight in merged.items() if weight >= _FAINT]  # type: ignore[arg-type]
        best = max(readings, key=lambda each: each.weight * (each.way < ONE or each.way == KNOWN))
        ceiling = 1.0 if mode == SAID and best.weight <= _STRAY else best.weight
        for each in numbered(best.symbols):
            ceiling *= self._channel.emit[best.manner * SIZE + each, each] * self._channel.base[mode, each]
        return Template(pack(_arcs(readings, mode)), best.symbols, float(ceiling))

    def _said(self, token: str) -> list[TokenReading]:
        key, letters = _key(token), self._tokeniser.letters
        words = "".join(each if each.isalpha() else " " for each in folded(token)).split()
        skipped, own = _STRAY, 1 - _STRAY - _OTHER_WORD
        if key in letters.fillers or not words:
            skipped, own = 1 - _STRAY, _STRAY / 10
        elif key in letters.common:
            own = _STRAY / 4
        return [
            TokenReading(FILLER, skipped, 0, ""),
            TokenReading(OWN, own, units.IN_WORD, " ".join([*words, ""])),
            TokenReading(ONE, min(_OTHER_WORD, own), 0, ""),
        ]

    def _spelled(self, token: str, mode: int) -> list[TokenReading]:
        key, shape, tokeniser = _key(token), self.shape(token, mode), self._tokeniser
        counts = self._channel.shapes.get(shape, [0.0] * len(WAYS))
        prior = _BY_KIND[shape.split()[0]]
        chance = [
            (count + _SHAPE_COUNT * each) / (sum(counts) + _SHAPE_COUNT)
            for count, each in zip(counts, prior, strict=True)
        ]
        listed = (tokeniser.alphabet.get(key) or tokeniser.letters.names.get(key, "")).split()
        share = _LISTED if listed else 0.0
        if mode == MIXED:  # "mike" is a name there, more often than an M.
            share *= 0.03 if key in tokeniser.letters.alphabet or key in ("mike", "charlie", "oscar", "victor") else 0.5
        elif token[0] == ECHOED or (key in tokeniser.letters.fillers and key not in tokeniser.alphabet):
            share *= 0.6
        own = "".join(filter(str.isalnum, key)).upper()
        sounds = letters_like(key) if self._is_pronounced else {}
        readings = [
            TokenReading(FILLER, chance[FILLER], 0, ""),
            TokenReading(OWN, chance[OWN], units.IN_WORD if mode == MIXED else units.JOINED, own),
            TokenReading(INITIAL, chance[INITIAL], units.PLAIN, own[:1]),
            *(TokenReading(SOUND, chance[SOUND] * weight, units.LONE, symbols) for symbols, weight in sounds.items()),
            TokenReading(ONE, chance[ONE], 0, ""),
            TokenReading(TWO, chance[TWO], 0, ""),
        ]
        manner = units.PLAIN if key in tokeniser.alphabet else units.LONE
        rest = (1 - share) / sum(each.weight for each in readings)
        return [
            *(each._replace(weight=each.weight * rest) for each in readings),
            *(TokenReading(KNOWN, share / len(listed), manner, symbols) for symbols in listed),
        ]

    def _learned(self, token: str, mode: int, readings: list[TokenReading]) -> Iterator[TokenReading]:
        counts = self._channel.words.get(word_key(token, mode), {})
        total = sum(counts.values()) + _WORD_COUNT
        for each in readings:
            yield each._replace(weight=each.weight * (_WORD_COUNT + counts.get(OTHER, 0)) / total)
        for symbols, count in counts.items():
            if symbols != OTHER:
                yield TokenReading(KNOWN, count / total, units.PLAIN, symbols)


def word_key(token: str, mode: int) -> str:
    return f"{mode}{token.casefold()}"


def pack(arcs: Iterable[tuple[int, int, int, int, float]]) -> bytes:
    """From the source, target, unit, way and weight of each. A node's loops and arrivals precede its departures."""
    return np.array([(*arc[:4], 0, arc[4]) for arc in arcs], ARC).tobytes()


def _frames(cuts: Cuts) -> tuple[bytes, bytes, bytes]:
    """The arcs that stand for a whole value unheard, for its start and for its end. Node 3 takes whole words."""

    def unheard(
        node: int, first: int, chance: float, goes_on: float, last: int
    ) -> list[tuple[int, int, int, int, float]]:
        arcs = [(0, node, first, FRAME, chance), (node, node, units.ANY, FRAME, goes_on), (node, 1, last, FRAME, 1.0)]
        return arcs if chance else []

    whole, some, space, nothing = [(0, 1, units.NOTHING, FRAME, 1.0)], units.ANY, units.ANY_SPACE, units.NOTHING
    head = unheard(2, some, cuts.start, cuts.start_goes_on, nothing) + unheard(3, some, cuts.first_words, 1.0, space)
    tail = unheard(2, some, cuts.end, cuts.end_goes_on, nothing) + unheard(3, space, cuts.last_words, 1.0, space)
    return pack(unheard(2, some, cuts.garbled, 1.0, nothing)), pack(whole + head), pack(whole + tail)


def _key(token: str) -> str:
    return folded(token.lstrip(ECHOED)).lower()


def _arcs(readings: Sequence[TokenReading], mode: int) -> Iterator[tuple[int, int, int, int, float]]:
    free = 2
    for way, weight, manner, symbols in readings:
        if way == ONE and mode != SPELLED:  # Any word at all.
            yield 0, free, units.ANY_BUT_SPACE, way, weight
            yield free, free, units.ANY_BUT_SPACE, way, 1.0 if mode == SAID else 0.5
            yield free, 1, units.ANY_SPACE if mode == SAID else units.NOTHING, way, 1.0
            free += 1
            continue
        steps = [manner * SIZE + symbol for symbol in numbered(symbols)] or [units.NOTHING]
        if way in (ONE, TWO):
            steps = [units.ANY_BUT_SPACE] * (1 + (way == TWO))
        nodes = [0, *range(free, free + len(steps) - 1), 1]
        free += len(steps) - 1
        for at, unit in enumerate(steps):
            yield nodes[at], nodes[at + 1], unit, way, 1.0 if at else weight
