"""Tokens: the one form in which hypotheses, labels and domain phrases are compared."""

import re
import unicodedata
from itertools import chain

import regex

from sayagain.caching import bounded_cache

_NOT_SPEECH = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\+\+.*\+\+|%hesitation")
_UNKNOWN = re.compile(r"[<\[]unk(?:nown)?[>\]]", re.IGNORECASE)
_ELISION = re.compile(r"\b(qu|[cdjlmnst])['’ʼ](?=[aeiouhyàâéèêîôœ])")
_NEGATIVE = re.compile(r"[-−][$€£]?\.?\d[\d.,]*+[^\d-]{0,3}")
_BARE_POINT = re.compile(r"^(\$?)\.(?=\d{1,3}\W?$)")  # ".5" is not 5.
_APOSTROPHES = str.maketrans("", "", "'’ʼ`")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_UNSPACED}]+")  # Text in a script that puts no spaces between words.
_TOKEN = regex.compile(
    rf"\d+(?:[.,:/-]\d+)*(?:(?![{_UNSPACED}])\p{{L}})*"  # A written number keeps its marks and its suffix.
    rf"|[{_UNSPACED}\p{{Sc}}]"
    rf"|(?:(?![{_UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}])+"
)


@bounded_cache
def word_tokens(word: str) -> tuple[str, ...]:
    """The tokens of one space-free word: none for noises and punctuation, several for `twenty-five` or `$12.50`.

    Scripts that are written without spaces give a token a character. A minus sign is a token too.
    """
    if word.isascii() and word.isalpha():
        return (word.lower(),)
    folded = unicodedata.normalize("NFKC", word).casefold()
    if _NOT_SPEECH.fullmatch(folded):
        return ()
    if _NEGATIVE.fullmatch(folded):
        return ("-", *word_tokens(folded[1:]))
    folded = _BARE_POINT.sub(r"\g<1>0.", folded)
    return tuple(_TOKEN.findall(_ELISION.sub(r"\1 ", folded).translate(_APOSTROPHES)))


def tokens(text: str) -> list[str]:
    """The tokens of a text, whatever its letter case, punctuation and Unicode form."""
    return list(chain.from_iterable(map(word_tokens, text.split())))


def has_unknown_word(text: str) -> bool:
    """Whether the recogniser marked speech that it had no word for."""
    return _UNKNOWN.search(text) is not None
