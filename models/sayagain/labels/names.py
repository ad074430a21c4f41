"""Finding a known name from the way that someone typed it."""

import bisect
import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

_SEPARATORS = re.compile(r"[\s_-]+")
_COMPARE_ALL = 200  # With more names than this, only those that begin or end most alike are compared.
_NEIGHBOURS = 3


def fold(name: str) -> str:
    """A name without its letter case, its Unicode form, and its choice of space, dash or underscore."""
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", name).casefold()).strip()


class Names:
    """Known names, each found by its own spelling or by any that folds to the same."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._exact = dict.fromkeys(names)
        self._folded = {fold(name): name for name in reversed(self._exact)}
        self._hints: dict[str, str] = {}

    def find(self, typed: str) -> str | None:
        return typed if typed in self._exact else self._folded.get(fold(typed))

    def adopt(self, typed: str) -> str:
        """The known spelling of a name; a new name becomes known as it was typed."""
        if (known := self.find(typed)) is None:
            known = self._folded[fold(typed)] = unicodedata.normalize("NFC", typed.strip())
            self._exact[known] = None
        return known

    def hint(self, typed: str) -> str:
        """The end of a message, naming the nearest known name; empty if there are no names."""
        if typed not in self._hints:
            key = fold(typed)[:100]
            nearest = difflib.get_close_matches(key, self._candidates(key), n=1, cutoff=0)
            self._hints[typed] = f"; the nearest is {self._folded[nearest[0]]!r}" if nearest else ""
        return self._hints[typed]

    def _candidates(self, key: str) -> list[str]:
        if len(self._folded) <= _COMPARE_ALL:
            return list(self._folded)
        forwards, backwards = self._sorted
        return _around(forwards, key) + [name[::-1] for name in _around(backwards, key[::-1])]

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self._folded), sorted(name[::-1] for name in self._folded)


def _around(names: list[str], key: str) -> list[str]:
    at = bisect.bisect(names, key)
    return names[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
