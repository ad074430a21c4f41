"""Corrections of one part of a value, and the confidence in each of its symbols."""

from collections.abc import Iterator, Sequence
from operator import eq

from rapidfuzz.distance import JaroWinkler, Levenshtein

_MOST_TAKEN_BACK = 3  # Symbols, in "K 7 Q 2 D, sorry, B X".


def mended(held: str, part: str, old: str = "", position: int = 0, *, is_instant: bool = False) -> list[str]:
    """The ways in which some symbols could correct a value. The attempts that led to the value choose among them.

    The caller may have named the `old` symbols or their `position`. `is_instant`: both came in one breath.
    """
    size = len(part)
    if position:
        places = [at for at, symbol in enumerate(held) if symbol != " "]
        if abs(position) > len(places):
            return []
        start = places[position - 1] if position > 0 else places[position] - size + 1
        return [held[:start] + part + held[start + size :]] if start >= 0 else []
    if old:
        return [held[:at] + part + held[at + len(old) :] for at in range(len(held)) if held.startswith(old, at)]
    starts = range(len(held.rstrip()) - size + 1)
    if size > 1:  # A group that is said again resembles itself. If it opens the value, it starts the value afresh.
        starts = [at for at in starts[1:] if 2 * sum(map(eq, held[at:], part)) >= size]  # type: ignore[assignment]
    found = [held[:at] + part + held[at + size :] for at in starts if " " not in held[at : at + size]]
    if held.endswith(" ") and size == 1:  # "Ann with an E"
        found += [held[:at] + part + held[at:] for at in range(1, len(held))]
    elif is_instant and not held.endswith(" "):
        found += [held[:-cut] + part for cut in range(1, max(size, _MOST_TAKEN_BACK) + 1)]
    return [each for each in dict.fromkeys(found) if each != held or is_instant]


def with_word(held: Sequence[str], words: Sequence[str]) -> list[str]:
    """A name with some words in place of those that are most like them."""
    new = " ".join(words).casefold()
    starts = range(len(held) - len(words) + 1)
    at = max(
        reversed(starts),
        key=lambda at: _likeness(" ".join(held[at : at + len(words)]).casefold(), new),
    )
    return [*held[:at], *words, *held[at + len(words) :]]


def respelled(held: Sequence[str], letters: str) -> list[str]:
    """A name after some letters were spelled, which may be those of one word, or of its first two."""
    if len(held) < 2 or len(letters) < 2:
        return []
    first, second, *rest = held
    cut = max(range(1, len(letters)), key=lambda at: _likeness(letters[:at], first) + _likeness(letters[at:], second))
    return [" ".join(words) for words in (with_word(held, [letters]), [letters[:cut], letters[cut:], *rest])]


def _likeness(one: str, other: str) -> float:
    return JaroWinkler.similarity(one, other) + 0.2 * (one[:1] == other[:1])


def symbol_confidences(ranked: Sequence[tuple[str, float]]) -> tuple[float, ...]:
    """For each symbol of the best value, but for spaces: the chance that it is right. Other doubt is spread evenly."""
    best = ranked[0][0].replace(" ", "")
    doubts = [max(1 - sum([chance for _, chance in ranked]), 0.0) / len(best)] * len(best)
    for rival, chance in ranked[1:]:
        for at in set(_differing(best, rival.replace(" ", ""))):
            doubts[at] += chance
    return tuple([round(max(1 - doubt, 0.0), 3) for doubt in doubts])


def only_doubt(ranked: Sequence[tuple[str, float]]) -> tuple[int, float]:
    """The symbol of the best value, counted from 1, in whose place most belief has another and nothing else new."""
    best, chances = ranked[0][0].replace(" ", ""), {0: 0.0}
    for rival, chance in ranked[1:]:
        if len(rival := rival.replace(" ", "")) == len(best) == sum(map(eq, best, rival)) + 1:
            at = list(map(eq, best, rival)).index(False) + 1
            chances[at] = chances.get(at, 0.0) + chance
    position = max(chances, key=chances.__getitem__)
    return position, min(round(chances[position], 3), 1.0)


def _differing(best: str, rival: str) -> Iterator[int]:
    return (min(edit.src_pos, len(best) - 1) for edit in Levenshtein.editops(best, rival))
