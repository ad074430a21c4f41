"""Lane's features (§3.1): counts of token n-grams, over one of three token sets."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from sayagain.errors import SayagainError
from sayagain.topics.sparse import Sparse
from sayagain.topics.words import Words

TokenSet = Literal["base", "surface", "tagged"]
TAGGER_FILES = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz", "nl": "morphmodel_dutch.pgz"}


@cache
def tokeniser(token_set: TokenSet, language: str) -> Callable[[Words], Words]:
    """What turns words into tokens: their base forms, themselves, or each with its part of speech."""
    if token_set == "surface":
        return lambda words: words
    code = language.replace("_", "-").partition("-")[0].lower()
    return _lemmatiser(code) if token_set == "base" else _tagger(code)


def _lemmatiser(language: str) -> Callable[[Words], Words]:
    from simplemma import lemmatize

    try:
        lemmatize("a", language)
    except ValueError as error:
        raise SayagainError(f"there are no base forms for the language {language!r}") from error
    return lambda words: tuple("_".join(lemmatize(word, language).casefold().split()) for word in words)


def _tagger(language: str) -> Callable[[Words], Words]:
    if language not in TAGGER_FILES:
        raise SayagainError(f"there are parts of speech for {', '.join(TAGGER_FILES)}, but not for {language!r}")
    try:
        from HanTa import HanoverTagger
    except ImportError as error:
        raise SayagainError("parts of speech need the `tagger` extra: pip install 'sayagain[tagger]'") from error
    # Given a bare name, the tagger would unpickle a file of that name in the working folder.
    tagger = HanoverTagger.HanoverTagger(str(Path(HanoverTagger.__file__).with_name(TAGGER_FILES[language])))

    def tag(words: Words) -> Words:
        tags = tagger.tag_sent(list(words), taglevel=0, casesensitive=False)
        return tuple(f"{word}/{tag}" for word, tag in zip(words, tags, strict=True))

    return tag


def ngrams(tokens: Words, order: int) -> Iterator[str]:
    """Every run of 1 to `order` tokens."""
    for size in range(1, order + 1):
        for start in range(len(tokens) - size + 1):
            yield " ".join(tokens[start : start + size])


def counts(texts: Sequence[Words], order: int, rows: Mapping[str, int]) -> Sparse:
    """How often each text has each of the n-grams in `rows`."""
    found = [Counter(rows[gram] for gram in ngrams(tokens, order) if gram in rows) for tokens in texts]
    return Sparse(
        np.cumsum([0, *map(len, found)]),
        np.array([row for text in found for row in text], np.int32),
        np.array([count for text in found for count in text.values()], np.float32),
        len(rows),
    )
