"""Which concept a value belongs to, going by the cue words near it."""

from collections.abc import Iterator, Sequence

from sayagain.domain import Domain
from sayagain.languages.markers import kinds
from sayagain.meaning.glossary import Glossary, Phrase
from sayagain.meaning.units import JOINED, STOP, Unit, nearest

# How surely a cue settles it: "two DAYS"; "TO my savings"; "to MY savings" and "a ROOM for two"; anything further off.
COUNTED, BESIDE, APART, NEAR = 1.0, 0.9, 0.8, 0.5
_REACH = 6  # Units, as in "RETURN the car to you on the eighth".
# What may stand between a cue and a value that is still beside it.
_AFTER_PREPOSITION = kinds.DETERMINER | kinds.FILLER
_AFTER_WORD = _AFTER_PREPOSITION | kinds.PREPOSITION | kinds.COPULA


class CueFinder:
    """A cue points to one mention. A preposition points forward; a noun after a number points back ("two rooms")."""

    def __init__(self, domain: Domain, glossary: Glossary) -> None:
        self._cues, self._concepts = glossary.cues, domain.concepts
        self._slots = domain.slots
        likes: dict[str, list[str]] = {}
        for name, concept in domain.concepts.items():
            if concept.like and not concept.role and name in domain.slots:
                likes.setdefault(concept.like, []).append(name)
        self.ends = {root: names[0] for root, names in likes.items() if len(names) == 1}

    def find(self, tokens: Phrase, units: Sequence[Unit]) -> dict[int, tuple[str, float]]:
        """The concept and the strength of the best cue of each mention that has one, by the mention's place."""
        found: dict[int, tuple[str, float]] = {}
        cues = [] if self._cues.lengths.keys().isdisjoint(tokens) else self._cues.matches(tokens)
        ending = {unit.end: at for at, unit in enumerate(units) if not unit.name} if cues else {}
        for _, end, names in cues:
            if end in ending:
                for place, name, strength in self._targets(units, ending[end], names, found):
                    if strength > found.get(place, ("", 0.0))[1]:
                        found[place] = name, strength
                    units[ending[end]].cue = BESIDE
                    break
        if self.ends:
            self._pair(units, found)
        return found

    def _targets(
        self, units: Sequence[Unit], cue: int, names: Sequence[str], found: dict[int, tuple[str, float]]
    ) -> Iterator[tuple[int, str, float]]:
        """The mentions that a cue could point to, best first."""
        is_grammar = units[cue].kinds & (kinds.PREPOSITION | kinds.DETERMINER | kinds.TO)
        behind = []
        if not is_grammar:
            for place in range(cue - 1, max(cue - 3, -1), -1):  # "two adult tickets"
                if units[place + 1].gap != JOINED or units[place].kinds & kinds.HARMLESS:
                    break
                if found.get(place, ("", 0.0))[1] < BESIDE and (name := self._fitting(units[place], names)):
                    behind.append((place, name, COUNTED if units[place].is_typed else APART))
                if units[place].name:
                    break
        if behind and units[behind[0][0]].is_typed:
            yield behind[0]
        strength = APART if units[cue].kinds & kinds.DETERMINER else BESIDE
        for place in range(cue + 1, min(cue + 1 + _REACH, len(units))):
            unit = units[place]
            if unit.gap == STOP or unit.kinds & kinds.BOUNDARY:
                break
            if name := self._fitting(unit, names):
                if strength > NEAR or not behind:
                    yield place, name, strength
                break
            if not is_grammar:
                strength = min(strength, APART)
            elif strength == NEAR and unit.kinds & kinds.DETERMINER:
                break  # The word before it was a verb: "to hear my balance".
            if not unit.kinds & (_AFTER_PREPOSITION if is_grammar else _AFTER_WORD):
                strength = NEAR
                if is_grammar and (place > cue + 2 or unit.kinds & (kinds.PREPOSITION | kinds.FUNCTION | kinds.LIGHT)):
                    break  # The "to" of "to leave from Leeds" is no cue.
        yield from behind

    def _fitting(self, unit: Unit, names: Sequence[str]) -> str | None:
        """The concept, among those that share a cue, that a mention could give its value to."""
        kinds_read = {self._concepts[each.name].type for each in unit.readings} if unit.is_typed else ()
        fitting = [
            name
            for name in names
            if self._concepts[name].type in kinds_read or any(each.name == name for each in unit.readings)
        ]
        return unit.name if unit.name in fitting else next(iter(fitting), None)

    def by_elimination(self, units: Sequence[Unit]) -> Iterator[tuple[Unit, str]]:
        """A value with no cue leaves a slot to the one that has a cue for it, if it fits another."""
        taken = {unit.name: unit.value for unit in units if unit.name and unit.cue and not unit.stance}
        for unit in units if taken else ():
            if not unit.cue and not unit.stance and taken.get(unit.name, unit.value) != unit.value:
                kin = [name for name in self._slots if (self._concepts[name].like or name) == unit.family]
                if len(free := [name for name in kin if name not in taken]) == 1:
                    yield unit, free[0]

    def doubt_against_prompt(self, units: Sequence[Unit], asked: Sequence[str]) -> None:
        """ "Come to Leeds" in answer to "Where from?": the cue and the prompt disagree, and either may be right."""
        given = {unit.name for unit in units}
        unanswered = {
            self._concepts[name].like or name for name in asked if name in self._concepts and name not in given
        }
        for unit in units if unanswered else ():
            if unit.cue and unit.family in unanswered and unit.name not in asked and not unit.is_correction:
                unit.take("unexplained")

    def _pair(self, units: Sequence[Unit], found: dict[int, tuple[str, float]]) -> None:
        """In "Leeds to York", the first value is the concept's and the second belongs to the one that is like it."""
        for at, unit in enumerate(units):
            if unit.kinds & kinds.TO:
                first, last = nearest(units, at, -1, kinds.FILLER), nearest(units, at, 1, kinds.DETERMINER)
                if first and last and first.family == last.family and first.family in self.ends:
                    found.setdefault(units.index(first), (first.family, BESIDE))
                    if found.get(units.index(last), ("", 0.0))[1] < BESIDE:
                        found[units.index(last)] = self.ends[first.family], BESIDE
                    unit.cue = BESIDE
