"""Reads one hypothesis: its mentions, each with its stance, and what it says as a reply."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from sayagain.assertion import AssertionJudge, Doubts
from sayagain.decision import MEANT
from sayagain.domain import Domain
from sayagain.languages.markers import kinds
from sayagain.meaning.corrections import MARKS, Correction, corrections, could_be_without, replace_whole, withdraw
from sayagain.meaning.cues import NEAR, CueFinder
from sayagain.meaning.glossary import Glossary, Named, Phrase
from sayagain.meaning.leftovers import Leftovers
from sayagain.meaning.narration import narrate
from sayagain.meaning.negation import NEGATING, negate, negate_by_no, withheld_words
from sayagain.meaning.questions import QUESTIONING, question
from sayagain.meaning.ranges import OPENING, open_values, rival_values
from sayagain.meaning.replies import ReplyFinder
from sayagain.meaning.segmenting import Segmenter, Spoken, spoken
from sayagain.meaning.units import STOP, Reading, Unit
from sayagain.replies import NO_REPLY, Replies
from sayagain.scored import Gist, Mention
from sayagain.values import ValueReader

_CLEAR_PAUSE = 0.8
_LONGEST_AMENDMENT = 8  # Units.
_ASIDES = Replies._fields.index("unsure")  # From here on, replies are about the call rather than the question.


class PromptBearing(Struct, frozen=True, gc=False):
    """What a hypothesis's reading depends on, besides its words and the time."""

    asked: tuple[str, ...] = ()
    has_offer: bool = False  # The prompt put a value up, so an opening "no" is a reply to it.
    has_gist: bool = True  # Without one, it is read only for its mentions.
    is_best: bool = True  # The best hypothesis's wording is judged for them all.


class Utterance(Struct, frozen=True, gc=False):
    """A hypothesis, read."""

    mentions: Sequence[Mention]
    gist: Gist
    is_withheld: bool = False  # It negates, supposes or interrupts, and asserts no concept.
    doubts: Doubts = ()


class UtteranceReader:
    """Reads the hypotheses of one domain. `phrases` and `known` are as for `Glossary`."""

    def __init__(
        self,
        domain: Domain,
        values: ValueReader,
        phrases: Iterable[Named],
        known: Iterable[str] = (),
    ) -> None:
        concepts = domain.concepts
        answers = {name for name, concept in concepts.items() if concept.role in ("affirm", "negate")}
        self.glossary = Glossary(domain, (each for each in phrases if each.name not in answers), known)
        self._language = domain.language
        self._values, self._slots = values, frozenset(domain.slots)
        self._segmenter, self._cues = Segmenter(domain, self.glossary), CueFinder(domain, self.glossary)
        self._leftovers, self._replies = (
            Leftovers(domain, self.glossary, values.types),
            ReplyFinder(domain, self.glossary),
        )
        self._judge = AssertionJudge(domain, (cue[0] for cue in self.glossary.cues if len(cue) == 1))
        self._denials = {each.like: name for name, each in concepts.items() if each.role == "deny"}
        shared = {each.like for name, each in concepts.items() if name in self._slots}
        self._lone_slots = {name for name in self._slots if name not in shared and not concepts[name].like}
        # A concept such as `confirm_area` beside the slot `area` is the domain's own way to ask about a value.
        self._askings = {
            name for name, each in concepts.items() if each.like in self._slots and not each.role
        } - self._slots
        limits = [names for cue, names in self.glossary.cues.items() if self.glossary.markers.get(cue, 0) & kinds.LIMIT]
        self._deadlines = frozenset(name for names in limits for name in names)
        self.reply_words, self.reply_cues = self._replies.words, self._replies.cues

    def read(self, words: Sequence[str], moment: datetime | None, setting: PromptBearing) -> Utterance:
        said = spoken(words)
        units, aside = self._segmenter.units(said, self._typed(said.tokens, 0, moment, setting.asked), setting.asked)
        marks = covered = 0
        named = []
        for unit in units:
            marks |= unit.kinds
            if unit.name:
                named.append(unit)
                covered += unit.end - unit.start
        replies = self._replies.read(said, marks) if setting.has_gist else NO_REPLY
        if named:
            self._give_stances(said, units, marks, moment, setting, replies)
            if marks & MARKS:  # A correction may have made a mention of other words.
                named = [unit for unit in units if unit.name]
        elif setting.has_gist and not marks & kinds.BOUNDARY:
            replies = self._replies.without_mentions(said, units, replies)
        mentions = self._mentions(said, named + aside, moment) if named or aside else []
        if aside:
            mentions.sort(key=lambda mention: mention.start)
        withheld = withheld_words(said.tokens, units) if marks & (kinds.REFUSAL | kinds.SUPPOSING) else ()
        is_loose = covered > 0 and setting.has_gist and self._leftovers.has_loose_ends(said, units)
        gist = Gist(replies, len(said.tokens) - covered, marks & MARKS > 0, withheld, is_loose)
        is_withheld = bool(withheld) or (
            replies is not NO_REPLY and max(replies.unsure, replies.wait, replies.repeat) >= _CLEAR_PAUSE
        )
        is_judged = setting.is_best and named and covered < len(said.tokens)
        doubts = self._judge.doubts(words, mentions, setting.asked, is_reply=setting.has_offer) if is_judged else ()
        for unit in named:
            if unit.stance is None:
                return Utterance(mentions, gist, False, doubts)
            is_withheld |= unit.stance in ("negated", "questioned")
        return Utterance(mentions, gist, is_withheld, doubts)

    def mentions(self, said: Spoken, moment: datetime | None) -> list[Mention]:
        """The mentions of a system's sentence, with their cues and negations. It corrects nothing and is no reply."""
        units, _ = self._segmenter.units(said, self._typed(said.tokens, 0, moment, ()), ())
        named = [unit for unit in units if unit.readings]
        if named:
            for place, (name, strength) in self._cues.find(said.tokens, units).items():
                if strength > NEAR:
                    self._assign(said, units[place], name, moment)
                    units[place].cue = strength
            self._leftovers.mark_passing(said, units, (), is_aside=False)
            if any(unit.kinds & NEGATING for unit in units):
                negate(units)
        return self._mentions(said, named, moment)

    def _typed(self, said: Phrase, shift: int, moment: datetime | None, asked: tuple[str, ...]) -> list[Reading]:
        matches = self._values.read(said, moment, asked) if self._values.types else ()
        return [Reading(each.name, each.value, each.start + shift, each.end + shift, each.weight) for each in matches]

    def _give_stances(
        self,
        said: Spoken,
        units: list[Unit],
        marks: int,
        moment: datetime | None,
        setting: PromptBearing,
        replies: Replies,
    ) -> None:
        """The rules, from the surest to the least sure."""
        asked = setting.asked
        for unit in units if self._values.types else ():
            if unit.kinds in (0, kinds.KNOWN) and not unit.name and self._values.is_numeric(said.tokens[unit.start]):
                unit.kinds = kinds.MODIFIER  # A number that no reading explains.
        cued = self._cues.find(said.tokens, units)
        for place, (name, strength) in cued.items():
            if strength > NEAR or units[place].name not in asked or name in asked:
                self._assign(said, units[place], name, moment)
                units[place].cue = strength
        is_aside = replies is not NO_REPLY and max(replies[_ASIDES:]) >= MEANT
        self._leftovers.mark_passing(said, units, asked, is_aside=is_aside)
        if marks & NEGATING:
            negate(units)
        if marks & MARKS:
            for correction in corrections(units):
                self._correct(said, correction, moment)
        if marks & kinds.NO:
            is_punctuated = said.ending == STOP
            negate_by_no(units, opening=None if setting.has_offer else "negated" if is_punctuated else "unclear")
        if marks & QUESTIONING:
            question(units, self._slots, asked)
        if len(units) > 2:
            narrate(said.tokens, units, asked, self._language)
        if marks & OPENING:
            open_values(units, self._slots, self._deadlines)
        self._leftovers.mark_unexplained(said, units, asked)
        if cued:
            for unit, name in self._cues.by_elimination(units):
                self._assign(said, unit, name, moment)
                unit.cue = NEAR
            self._cues.doubt_against_prompt(units, asked)
        if marks & kinds.AND or any(said.gaps):
            rival_values(units, self._lone_slots)

    def _assign(self, said: Spoken, unit: Unit, name: str, moment: datetime | None) -> None:
        """Give a mention to a concept. A typed value is read again as if that concept had been asked for."""
        if unit.is_typed and name in self._values.types:
            start, end = min(each.start for each in unit.readings), max(each.end for each in unit.readings)
            again = self._typed(said.tokens[start:end], start, moment, (name,))
            if not any(each.name == name for each in again):
                return
            unit.readings = again
        if own := [each for each in unit.readings if each.name == name]:
            self._segmenter.settle(unit, max(own, key=lambda each: each.weight))

    def _correct(self, said: Spoken, correction: Correction, moment: datetime | None) -> None:
        if could_be_without(correction, self._slots):
            correction.mistake.take("unexplained")
            return
        if self._amend(said, correction, moment):
            return
        pairs = replace_whole(correction)
        for old, new in pairs:
            new.is_correction = True
            if not new.cue and not new.is_action:  # It takes the part of the value that it replaces.
                self._assign(said, new, old.name, moment)
                new.cue = old.cue
        if not pairs:
            withdraw(correction)

    def _amend(self, said: Spoken, correction: Correction, moment: datetime | None) -> bool:
        """As in "April twelfth, I mean thirteenth". The words of the part become a mention of the whole new value."""
        old, rest = correction.mistake, correction.rest[:_LONGEST_AMENDMENT]
        if not (old.is_typed and rest) or old.stance or any(each.cue and each.family != old.family for each in rest):
            return False
        shift, words = rest[0].start, said.tokens[rest[0].start : rest[-1].end]
        readings = [
            Reading(old.name, new.value, new.start + shift, new.end + shift, each.weight)
            for each in old.readings
            if each.name == old.name and (new := self._values.amend(old.name, each.value or "", words, moment))
        ]
        used = [unit for unit in rest if readings and unit.start < readings[0].end and readings[0].start < unit.end]
        if not used or any(unit.kinds & (NEGATING | kinds.NO) for unit in rest if unit.end <= used[0].start):
            return False
        for unit in used:
            unit.kinds, unit.readings, unit.name, unit.family, unit.value = kinds.FILLER, (), "", "", None
        new_unit, old.stance = used[0], "retracted"
        new_unit.kinds, new_unit.readings, new_unit.is_typed, new_unit.cue = 0, readings, True, old.cue
        self._segmenter.settle(new_unit, max(readings, key=lambda each: each.weight))
        return True

    def _mentions(self, said: Spoken, units: Sequence[Unit], moment: datetime | None) -> list[Mention]:
        """A negated value is what a concept that denies it means, if the domain has one."""
        mentions, places = [], said.places
        for unit in units:
            denial = self._denials.get(unit.name) if unit.stance == "negated" else None
            if denial:
                self._assign(said, unit, denial, moment)
            cued = unit.name if unit.cue or denial else None
            for each in unit.readings:
                name, stance = each.name, unit.stance
                if stance and (name == denial or (name in self._askings and stance in ("unclear", "questioned"))):
                    stance = None
                start, stop = places[each.start], places[each.end - 1] + 1
                mentions.append(
                    Mention(name, each.value, start, stop, each.weight, unit.is_typed, name == cued, stance)
                )
        return mentions
