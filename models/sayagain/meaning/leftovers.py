"""Accounting for every word: mentions that are said in passing, and those with unexplained words beside them."""

from collections.abc import Mapping, Sequence

from sayagain.domain import Domain
from sayagain.languages.markers import kinds
from sayagain.meaning.corrections import MARKS
from sayagain.meaning.glossary import Glossary
from sayagain.meaning.segmenting import Spoken
from sayagain.meaning.units import JOINED, STOP, Unit, clause_around, nearest, rest_of_clause
from sayagain.values import ValueType

_UNFINISHED = kinds.DETERMINER | kinds.PREPOSITION | kinds.AND
_GLUE = kinds.DETERMINER | kinds.PREPOSITION | kinds.AND | kinds.FILLER  # "half OF THE fifty", "fifty A month"


class Leftovers:
    """The safety net under the other rules: what they cannot explain is doubted."""

    def __init__(self, domain: Domain, glossary: Glossary, types: Mapping[str, ValueType]) -> None:
        self._concepts, self._glossary = domain.concepts, glossary
        self._codes = frozenset(name for name, kind in types.items() if kind.is_code)
        self._counts = frozenset(name for name, kind in types.items() if kind.is_count)

    def mark_passing(self, said: Spoken, units: Sequence[Unit], asked: Sequence[str], *, is_aside: bool) -> None:
        """`is_aside` says that the turn as a whole asks for time, a repeat or a person."""
        for at, unit in enumerate(units):
            if unit.value is None:
                continue
            if unit.cue:
                if not unit.is_typed and _is_infinitive(units, at):
                    unit.take("unclear")
                continue
            if unit.is_typed and self._is_interjection(said, unit):
                is_other = True
            elif unit.is_typed:
                is_count = any(each.name in self._counts for each in unit.readings)
                is_named = unit.name not in self._counts and at > 0 and units[at - 1].kinds & kinds.DETERMINER
                is_unwanted = (is_count and unit.name not in asked) or _has_rival(units, unit)
                is_other = bool(is_named or is_unwanted) and self._is_pronoun(said, units, at)
            else:
                is_other = unit.end - unit.start == 1 and self._is_other_word(said, units, at, asked)
            if is_other or (is_aside and not _stands_alone(units, at)):  # "Just one moment."
                unit.take("incidental")

    def _is_interjection(self, said: Spoken, unit: Unit) -> bool:
        """An "oh" by itself is no zero."""
        return bool(self._glossary.markers.get(said.tokens[unit.start : unit.end], 0) & kinds.FILLER)

    def _is_pronoun(self, said: Spoken, units: Sequence[Unit], at: int) -> bool:
        """As in "can you find one" and "that's the one", but not "a table for one" or "one ticket"."""
        own = self._glossary.markers.get(said.tokens[units[at].start : units[at].end], 0)
        if not own & kinds.LIGHT:
            return bool(own & kinds.DETERMINER)  # French "un".
        before, after = nearest(units, at, -1, kinds.FILLER), nearest(units, at, 1, 0)
        is_counting = after and not after.kinds & (kinds.HARMLESS | kinds.OPERATOR)
        return not is_counting and bool(after or before) and not (before and before.kinds & (kinds.PREPOSITION | MARKS))

    def _is_other_word(self, said: Spoken, units: Sequence[Unit], at: int, asked: Sequence[str]) -> bool:
        """Whether a listed word is used in its everyday sense: "I hope so", "help checking my balance"."""
        unit, token = units[at], said.tokens[units[at].start]
        is_name = unit.value is not None and unit.value[0].isupper()
        if not (is_name or token.endswith("ing") or token in self._glossary.homonyms):
            return False
        before, after = nearest(units, at, -1, kinds.FILLER), nearest(units, at, 1, 0)
        if at and units[at - 1].kinds & kinds.FUNCTION:  # The "like" of "I like" is no filler.
            before = units[at - 1]
        left = before.kinds if before else 0
        if token not in self._glossary.homonyms:
            is_gerund = (
                token.endswith("ing") and after and after.kinds & kinds.DETERMINER and before and not before.name
            )
            if token.endswith("ing") and left & kinds.PLEASANTRY:  # "Thanks for checking."
                return True
            is_verb = is_name and left & (kinds.SUBJECT | kinds.COPULA | kinds.BOUNDARY) == kinds.SUBJECT
            return bool(is_verb or (is_gerund and not left & (kinds.DETERMINER | kinds.PREPOSITION)))
        word = said.words[said.places[unit.start]]
        if word.istitle() and at > 0 and unit.gap != STOP and not all(map(str.istitle, said.words)):
            return False
        if unit.name in asked and left & (kinds.COPULA | kinds.KNOWN | kinds.OPERATOR) and not left & kinds.DETERMINER:
            return False
        if unit.name in asked and before and (not left or self._follows_copula(units, before)):
            return False
        is_alone = (before is None or bool(left & (kinds.NO | kinds.NEGATOR))) and (after is None or unit.name in asked)
        return not (is_alone or left & kinds.PREPOSITION)

    def _follows_copula(self, units: Sequence[Unit], article: Unit) -> bool:
        before = nearest(units, units.index(article), -1, kinds.FILLER)
        return bool(article.kinds & kinds.DETERMINER and before and before.kinds & kinds.COPULA)

    def mark_unexplained(self, said: Spoken, units: Sequence[Unit], asked: Sequence[str]) -> None:
        """In a language whose grammar we lack, any unknown word could be a negation, however far away it is."""
        has_unknown = not self._glossary.has_grammar and any(not unit.kinds and not unit.name for unit in units)
        for at, unit in enumerate(units):
            if not unit.name or unit.stance:
                continue
            if has_unknown or (unit.name in self._codes and _has_letter(said, units)):
                unit.stance = "unexplained"
            elif not unit.is_action:
                self._check_sides(said, units, at, asked)
            elif (
                at > 1 and units[at - 2].kinds & kinds.DETERMINER and not units[at - 1].kinds and not units[at - 1].name
            ):
                unit.stance = "unexplained"  # "the light switch"
        if unexplained := [unit for unit in units if unit.stance == "unexplained"]:
            plain = {unit.name for unit in units if unit.value is not None and not unit.stance}
            for unit in unexplained:
                unit.stance = "unclear" if unit.name in plain else unit.stance

    def has_loose_ends(self, said: Spoken, units: Sequence[Unit]) -> bool:
        """Signs of a value that was not caught: a stray word of one ("with skim"), or a cut-off end ("and a")."""
        parts = self._glossary.parts
        if not parts.isdisjoint(said.tokens) and any(
            not unit.name and said.tokens[unit.start] in parts for unit in units
        ):
            return True
        last = len(units) - 1
        while last >= 0 and units[last].kinds & _UNFINISHED and not units[last].kinds & (kinds.LIGHT | kinds.FUNCTION):
            last -= 1
        return last < len(units) - 2 or (
            last == len(units) - 2 and bool(units[last].name or units[-1].kinds & kinds.AND)
        )

    def _check_sides(self, said: Spoken, units: Sequence[Unit], at: int, asked: Sequence[str]) -> None:
        unit = units[at]
        before, after = nearest(units, at, -1, kinds.FILLER), nearest(units, at, 1, kinds.FILLER)
        if unit.is_typed:
            sides = nearest(units, at, -1, _GLUE & ~kinds.AND), nearest(units, at, 1, _GLUE, gap=STOP)
            if any(each and each.kinds & kinds.MODIFIER and not self._leads_on(units, each) for each in sides):
                unit.take("unclear")
            if (
                after
                and not after.name
                and not after.kinds & ~(kinds.EVERYDAY | kinds.KNOWN)
                and unit.name in self._counts
            ):
                if unit.cue or unit.name in asked:
                    after = None  # The noun that it counts: "three tickets".
                elif self._concepts[unit.name].cues and not after.kinds:
                    unit.take("unclear")  # It counts something else: "two chipped teeth".
        if after and after.kinds & (kinds.COPULA | kinds.FUNCTION):  # What is said of it: "Friday would be dreadful".
            beyond = nearest(
                units, at, 1, kinds.COPULA | kinds.FUNCTION | kinds.FILLER | kinds.AUXILIARY | kinds.DETERMINER
            )
            is_predicate = any(each.kinds & kinds.COPULA for each in units[at + 1 : at + 4])
            after = beyond if is_predicate else None
            if after and after.kinds & kinds.LIMIT and not after.kinds & kinds.PREPOSITION:
                unit.take("unclear")
        if before and before.kinds & kinds.PARTITIVE and not unit.is_typed:
            before = nearest(units, units.index(before), -1, 0)
        is_name = (
            unit.name in self._codes or (unit.value or "").istitle()
        )  # "A new tyre" is a tyre; New Leeds is no Leeds.
        if is_name and not unit.is_typed and _is_in_longer_name(said, unit):
            unit.take("unclear")
        elif is_name and not (unit.is_typed or unit.cue) and _is_common_noun(said, units, at):
            unit.take("unexplained")
        for each in (before, after):
            if (
                each
                and not each.kinds
                and not each.name
                and (is_name or said.tokens[each.start] not in self._glossary.namelike)
            ):
                unit.take("unexplained")

    def _leads_on(self, units: Sequence[Unit], word: Unit) -> bool:
        """Whether a word that could change a value is a cue, or sets a limit on the next value instead."""
        if word.cue:
            return True
        following = nearest(units, units.index(word), 1, kinds.DETERMINER)
        return bool(word.kinds & kinds.LIMIT and following and following.stance == "limit")


def _is_infinitive(units: Sequence[Unit], at: int) -> bool:
    """Whether the "to" that seems to be a value's cue makes a verb of it: "trying to park the car"."""
    if not (0 < at < len(units) - 1 and units[at - 1].kinds & kinds.TO and (units[at].value or "").islower()):
        return False
    after = units[at + 1]
    return after.gap == JOINED and bool(after.kinds & kinds.DETERMINER) and not after.kinds & kinds.PREPOSITION


def _has_rival(units: Sequence[Unit], unit: Unit) -> bool:
    """Whether a lone word is outdone by a fuller value of its concept: "do you have ONE for two pm"."""
    return unit.end - unit.start == 1 and any(each.name == unit.name and each.end - each.start > 1 for each in units)


def _is_in_longer_name(said: Spoken, unit: Unit) -> bool:
    """Whether it is among two or more other words with capitals, as in "the Grand Hotel Leeds"."""
    words, others = said.words, 0
    if all(word[0].isupper() for word in words):
        return False
    for at, step in (said.places[unit.start] - 1, -1), (said.places[unit.end - 1] + 1, 1):
        while 0 < at < len(words) and words[at].istitle() and words[min(at, at - step)][-1].isalpha():
            others, at = others + (len(words[at]) > 2), at + step
    return others > 1


def _is_common_noun(said: Spoken, units: Sequence[Unit], at: int) -> bool:
    """Whether a name has no capital and ends a phrase such as "on the market"."""
    if at < 2 or not (units[at - 1].kinds & kinds.DEFINITE and units[at - 2].kinds & kinds.PREPOSITION):
        return False
    unit, is_last = units[at], next(rest_of_clause(units, at), None) is None
    return is_last and unit.end - unit.start == 1 and said.words[said.places[unit.start]].islower()


def _has_letter(said: Spoken, units: Sequence[Unit]) -> bool:
    """Whether the caller spells something that no value explains, as in "K for king, four eight one"."""
    return any(not unit.name and not unit.kinds and len(said.tokens[unit.start]) == 1 for unit in units)


def _stands_alone(units: Sequence[Unit], at: int) -> bool:
    """Whether a value is all that its clause says, as in "Hold on, it's fifty"."""
    plain = kinds.FILLER | kinds.SUBJECT | kinds.COPULA | kinds.PREPOSITION | kinds.HEDGE | kinds.BOUNDARY | kinds.KNOWN
    clause = clause_around(units, at)
    return all(each.name or each.kinds & plain for each in clause) or (
        at == len(units) - 1 and units[at].gap == JOINED and bool(units[at - 1].kinds & (kinds.COPULA | kinds.HEDGE))
    )
