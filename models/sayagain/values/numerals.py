"""Tokens become pieces, in which a number is its digits, whether it was spoken or written."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal, Protocol

from msgspec import Struct
from text_to_num import alpha2digit

from sayagain.caching import bounded_cache
from sayagain.languages.grammars import Language

Kind = Literal["spoken", "written", "ordinal", "word"]  # "double four" spells its digits, and so counts as written.

POINT = "·"  # A decimal point that, unlike "." and ",", cannot be read as anything else.
ORDINAL = "º"

_PARTS = re.compile(r"\d+(?:[.,:/-]\d+)*|\D+")
_GROUP = re.compile(b"\x01+")
_SPELLED = re.compile(r"([0-9]+)([^\W\d]*|\.)")
_SCALES = frozenset(str(10**power) for power in (2, 3, 5, 6, 7, 9, 12))
_SHORT_NUMBER = re.compile(rf"[0-9]{{1,4}}(?:[.,]\d\d?|{POINT}\d{{1,6}})?")


class NumberToken(Struct, frozen=True, gc=False):
    """A number or a word, with the span of its tokens. An ordinal's text ends in `ORDINAL`."""

    kind: Kind
    text: str
    start: int
    end: int
    words: tuple[str, ...] = ()  # As they were said, for a spoken number.
    scale: int = 0  # The 1000 of "2 thousand", where figures and words were multiplied.

    @property
    def is_cardinal(self) -> bool:
        return self.kind == "spoken" or self.kind == "written"


@cache
def numerals_of(language: Language) -> "Numerals":
    """One for all who read a language, so that they share what it has worked out."""
    return Numerals(language)


def digits_of(text: str) -> str:
    return text if text.isdecimal() else "".join(filter(str.isdecimal, text))


@bounded_cache
def unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


class Numerals:
    """The number words of one language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.spelled = bounded_cache(self._spelled)
        self._token = bounded_cache(self._read_token)
        self._openers = {*language.repeats, *language.points}
        self._closers = {*language.ordinal_endings, *language.multipliers, *(words[-1] for words in language.halves)}

    def is_numeric(self, token: str) -> bool:
        """Whether a token is a number or an ordinal, or part of one."""
        return token[:1].isdecimal() or self.spelled((token,)) is not None

    def pieces(self, tokens: Sequence[str]) -> list[NumberToken]:
        """The tokens as numbers and words, without fillers. Only a word such as "thousand" multiplies or adds them."""
        pieces: list[NumberToken] = []
        has_scale = False
        for piece in self._numbers(self._parts(tokens)):
            if piece.kind == "word":
                may_join = piece.text in self._closers
            elif piece.words and len(piece.text) > 2:
                may_join = has_scale = True
            else:
                may_join = bool(pieces) and (pieces[-1].text in self._openers or POINT in pieces[-1].text)
            pieces.append(piece)
            while may_join and len(pieces) > 1 and self._join_last(pieces):
                pass
        return self._sums(pieces) if has_scale and len(pieces) > 1 else pieces

    def _spelled(self, words: tuple[str, ...]) -> str | None:
        """The one number that all of these words spell, if they do."""
        if len(words) == 1 and words[0] in self.language.digit_words:
            return self.language.digit_words[words[0]]
        code = self.language.code
        if not self.language.has_number_words or not all(map(str.isalpha, words)):
            return None
        if code == "en" and words[-1].endswith("s"):  # "ones", "hundreds"
            return None
        number = _SPELLED.fullmatch(alpha2digit(" ".join(words), code, threshold=0))
        if number is None or (len(words) > 1 and number[1][0] == "0"):
            return None
        return number[1] + ORDINAL if number[2] else number[1]

    def _read_token(self, token: str) -> list[tuple[Kind, str, tuple[str, ...]]]:
        """The kind, text and words of each of its parts."""
        parts: list[tuple[Kind, str, tuple[str, ...]]] = []
        for part in () if token in self.language.fillers else _PARTS.findall(token):
            if part[0].isdecimal():
                parts.append(("written", "".join([str(unicodedata.decimal(mark, mark)) for mark in part]), ()))
            elif (number := self.spelled((part,))) is None:
                parts.append(("word", unaccented(part), ()))
            else:
                parts.append(("ordinal" if number.endswith(ORDINAL) else "spoken", number, (part,)))
        return parts

    def _parts(self, tokens: Sequence[str]) -> list[NumberToken]:
        """A piece a token, but `4pm` is two. Digits of any script become ASCII."""
        parts: list[NumberToken] = []
        for at, token in enumerate(tokens):
            if token.isdecimal() and token.isascii():  # Figures seldom repeat, so they are not cached.
                parts.append(NumberToken("written", token, at, at + 1))
            elif token != "-" or not parts or parts[-1].kind == "word":  # "555 -0147"
                for kind, text, words in self._token(token):
                    parts.append(NumberToken(kind, text, at, at + 1, words))
        if self.language.coins and not self.language.coins.keys().isdisjoint(tokens):
            self._mark_coins(parts)
        return parts

    def _mark_coins(self, parts: list[NumberToken]) -> None:
        """French "cents" are coins in "huit dollars et 25 cents" and "cinquante cents", but not in "deux cents"."""
        units = self.language.terms["unit"].keys() | self.language.terms["sign"].keys()
        for at, part in enumerate(parts):
            coin = self.language.coins.get(part.words[0]) if part.words else None
            if not coin or not at or not (before := parts[at - 1]).text.isdecimal() or len(before.text) > 2:
                continue
            if any(after.kind != "word" or after.text in units for after in parts[at + 1 : at + 2]):
                continue
            earlier = [each.text for each in parts[max(at - 6, 0) : at] if each.kind == "word"]
            earlier = [word for word in earlier if word not in self.language.joiners]
            has_tens = at > 1 and parts[at - 2].words and parts[at - 2].text in ("20", "30", "40", "50", "60")
            is_few = part.words[0].endswith("s") and (has_tens or int(before.text) in (10, *range(20, 100)))
            if (earlier and earlier[-1] in units) or is_few:
                parts[at] = NumberToken("word", coin, part.start, part.end)

    def _numbers(self, parts: list[NumberToken]) -> list[NumberToken]:
        """The parts, with the words of each number as one."""
        for part in parts if len(parts) > 1 else ():
            if part.words and len(part.text) > 1:
                break
        else:
            return parts  # Single digits make no longer number.
        words = tuple([part.words[0] if part.words else part.text for part in parts])
        numbers, at = [], 0
        while at < len(parts):
            part, end = parts[at], at + 1
            if part.words and end < len(parts) and (parts[end].kind != "word" or words[end] in self.language.joiners):
                end = self._number_end(words, at)
            if end > at + 1:
                text = self.spelled(words[at:end]) or ""
                kind: Kind = "ordinal" if text.endswith(ORDINAL) else "spoken"
                part = NumberToken(kind, text, part.start, parts[end - 1].end, words[at:end])
            numbers.append(part)
            at = end
        return numbers

    def _number_end(self, words: tuple[str, ...], start: int) -> int:
        """Where the longest number that begins at `start` ends."""
        end = start + 1
        while end < len(words):
            step = 2 if words[end] in self.language.joiners else 1
            if step == 2 and self.language.code == "en" and not self.is_scale(words[end - 1]):  # "twenty and five"
                break
            longer = words[start : end + step]
            if end + step > len(words) or self.spelled(longer[-1:]) is None or self.spelled(longer) is None:
                break
            end += step
        if end < len(words) and self.is_scale(words[end]):  # "four hundred five hundred" is not 405 and 100.
            for cut in range(start + 1, end):
                if self.is_scale(words[cut - 1]) and self.spelled(words[cut : end + 1]):
                    return cut
        return end

    def is_scale(self, word: str) -> bool:
        """Whether a word is "hundred", "thousand" or the like."""
        return self.spelled((word,)) in _SCALES

    def _join_last(self, pieces: list[NumberToken]) -> bool:
        """Join the last pieces if they are one number."""
        if pieces[-1].kind == "word":
            return self._ordinal(pieces) or self._multiple(pieces) or self._and_a_half(pieces)
        if pieces[-1].kind == "ordinal":
            return self._tens_and_ordinal(pieces)
        return self._repeat(pieces) or self._multiple(pieces) or self._decimals(pieces)

    def _ordinal(self, pieces: list[NumberToken]) -> bool:
        """As in "3rd"."""
        before, last = pieces[-2:]
        is_one = before.kind == "written" and before.end == last.end and last.text in self.language.ordinal_endings
        return is_one and _join(pieces, 2, before.text + ORDINAL, "ordinal")

    def _tens_and_ordinal(self, pieces: list[NumberToken]) -> bool:
        """As in "twenty 2nd"."""
        before, last = pieces[-2:]
        is_one = before.words and before.text in ("20", "30") and not last.words and len(last.text) == 2
        return bool(is_one) and _join(pieces, 2, before.text[0] + last.text, "ordinal")

    def _repeat(self, pieces: list[NumberToken]) -> bool:
        """As in "double four"."""
        before, last = pieces[-2:]
        is_one = before.text in self.language.repeats and last.is_cardinal and len(last.text) == 1
        return is_one and _join(pieces, 2, last.text * self.language.repeats[before.text], "written")

    def _multiple(self, pieces: list[NumberToken]) -> bool:
        """As in "2.5 million", "5k", "a hundred and one" and "half a million"."""
        before, last = pieces[-2:]
        factor = self.language.multipliers.get(last.text)
        if last.kind == "spoken" and last.words and self.is_scale(last.words[0]):
            if before.text in self.language.articles:
                return _join(pieces, 2, last.text, words=last.words)
            if before.text == self.language.half and len(last.words) == 1:
                return _join(pieces, 2, str(int(last.text) // 2))
            scale = int(self.spelled(last.words[:1]) or 1)
            is_unknown = last.words[0] in self.language.digit_words  # To text2num, which would have joined it.
            is_mixed = is_unknown or before.kind == "written" or POINT in before.text or 0 < before.scale < scale
            if is_mixed and len(last.words) == 1:
                factor = scale
            elif is_mixed and before.text.isdecimal() and len(before.text) < 4 and scale >= self._scale(last):
                return _join(pieces, 2, before.text + last.text[1:], scale=self._scale(last))  # "6 hundred and forty"
            elif is_mixed and len(last.words) == 2 and self._scale(last):  # "2 hundred thousand"
                factor = int(last.text)
        if factor and before.text == self.language.half and len(last.text) > 1:  # "une demi-douzaine"
            has_article = len(pieces) > 2 and pieces[-3].text == "1"
            return _join(pieces, 2 + has_article, str(factor // 2))
        if factor and before.text in self.language.articles and len(last.text) > 1:  # "a dozen", but not "a k"
            return _join(pieces, 2, str(factor), words=(last.text,), scale=factor)
        if not factor or not _SHORT_NUMBER.fullmatch(before.text):
            return False
        product = Decimal(before.text.replace(POINT, ".").replace(",", ".")) * factor
        return _join(pieces, 2, f"{product.normalize():f}".replace(".", POINT), scale=self._scale(last) or factor)

    def _scale(self, piece: NumberToken) -> int:
        """The 1000 of a number that ends in "thousand", or 0."""
        ends_in_one = piece.words and self.is_scale(piece.words[-1])
        return int(self.spelled(piece.words[-1:]) or 0) if ends_in_one else piece.scale

    def _sums(self, pieces: list[NumberToken]) -> list[NumberToken]:
        """Add what text2num could not: "6 hundred and 40", "two lakh fifty thousand", "2 hundred 50 thousand"."""
        summed: list[NumberToken] = []
        for at, piece in enumerate(pieces):
            summed.append(piece)
            count = 3 if len(summed) > 2 and summed[-2].text in self.language.joiners else 2
            if len(summed) < count or not piece.text.isdecimal() or piece.text[0] == "0" or len(piece.text) > 15:
                continue
            head, own = summed[-count], self._scale(piece)
            scale = self._scale(head)
            is_recited = not own and any(after.is_cardinal for after in pieces[at + 1 : at + 2])
            is_spelled = head.words and piece.words and head.words[-1] not in self.language.digit_words
            if not scale or not head.text.isdecimal() or is_recited or is_spelled:
                continue
            if int(piece.text) < scale:
                _join(summed, count, str(int(head.text) + int(piece.text)), scale=own)
            elif own > int(head.text) and int(piece.text) < own * scale:
                _join(summed, count, str(int(head.text) * own + int(piece.text)), scale=own)
        return summed

    def _and_a_half(self, pieces: list[NumberToken]) -> bool:
        """As in "two and a half" and "a million and a half"."""
        for words in self.language.halves:
            if pieces[-1].text != words[-1] or len(pieces) <= len(words):
                continue
            whole, *rest = pieces[-len(words) - 1 :]
            if whole.text.isdecimal() and tuple(piece.text for piece in rest) == words:
                scale = self._scale(whole)
                text = str(int(whole.text) + scale // 2) if scale else f"{whole.text}{POINT}5"
                return _join(pieces, len(words) + 1, text)
        return False

    def _decimals(self, pieces: list[NumberToken]) -> bool:
        """As in "three point one four"."""
        before, last = pieces[-2:]
        if not last.text.isdecimal():
            return False
        if before.text in self.language.points and len(pieces) > 2 and pieces[-3].text.isdecimal():
            count, head = 3, pieces[-3].text + POINT
        elif POINT in before.text[-6:] and last.kind == "spoken":
            count, head = 2, before.text
        else:
            return False
        if len(last.words) > 1 and self.is_scale(last.words[-1]) and (decimals := self.spelled(last.words[:-1])):
            _join(pieces, count, head + decimals)  # "two point five million" ends in a number that is really two.
            pieces.append(
                NumberToken("spoken", self.spelled(last.words[-1:]) or "", last.end - 1, last.end, last.words[-1:])
            )
            return True
        return _join(pieces, count, head + last.text)


def _join(
    pieces: list[NumberToken], count: int, text: str, kind: Kind = "spoken", words: tuple[str, ...] = (), scale: int = 0
) -> bool:
    """Make one piece of the last few."""
    pieces[-count:] = [NumberToken(kind, text, pieces[-count].start, pieces[-1].end, words, scale)]
    return True


class _Piece(Protocol):
    @property
    def kind(self) -> Kind: ...


def number_groups(pieces: Sequence[_Piece]) -> Iterator[tuple[int, int]]:
    """The spans of pieces that are cardinals with nothing between them."""
    for group in _GROUP.finditer(bytes([piece.kind in ("spoken", "written") for piece in pieces])):
        yield group.span()
