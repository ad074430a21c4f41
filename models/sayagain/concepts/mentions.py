"""Reads a batch's hypotheses once, and sums what they mention by their posteriors.

That gives candidates for typed values and for replies, and for any candidate the weight of each stance and of its cues.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from operator import add, sub
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sayagain.arrays import Ints
from sayagain.assertion import Doubts
from sayagain.concepts.candidates import CANDIDATE, Found
from sayagain.concepts.catalogue import Catalogue, value_key
from sayagain.concepts.lexicon import Lexicon
from sayagain.concepts.paths import REPLY, TYPED, Path, PathChooser, Wanted, WordBits
from sayagain.concepts.stances import StanceTally
from sayagain.concepts.token_bits import TokenBits
from sayagain.decision import MEANT
from sayagain.meaning import Named, PromptBearing, Utterance, UtteranceReader
from sayagain.prompt import Question
from sayagain.recognition.agreement import Agreement
from sayagain.recognition.evidence import Evidence
from sayagain.recognition.ngrams import Trie, ngrams_of
from sayagain.replies import NO_REPLY, Replies
from sayagain.scored import Gist, Mention
from sayagain.values import ValueReader
from sayagain.values.spelled import SpelledType

_LEAST_REPLY = 0.05
_WORTH_CHECKING = 0.3  # From this chance of a reply in the best hypothesis, the others have their say.
_DOUBTED, _BELIEVED = 0.2, 0.6  # Between these chances of a yes, a phrase for yes goes from an idiom to a reply.
_LONGEST_CACHED = 80  # Characters. Short replies are the ones that recur, and a few thousand take little memory.
_CACHED = 8192
_NO = Replies._fields.index("no")
_DECISIVE = (None, "negated", "retracted")


class Mentioned(NamedTuple):
    """What a batch's hypotheses mention."""

    best: list[Sequence[Mention]]  # Those of each turn's best hypothesis.
    gists: list[Gist]
    found: list[Found]
    stances: StanceTally
    cue_of: Ints | None  # For each token of the inventory, the concept that it is a cue for, or -1.


class _Typed(Struct, gc=False):
    """A typed value of one turn, so far."""

    rank: int
    arcs: Sequence[int]
    listed: float = 0.0
    lattice: float = 0.0
    fitted: float = 0.0


class MentionFinder:
    """Finds the mentions of one domain, by the phrases of one lexicon. `known` are the tokens of its inventory."""

    def __init__(
        self, catalogue: Catalogue, values: ValueReader, known: Sequence[str], trie: Trie, lexicon: Lexicon
    ) -> None:
        self.lexicon, self._catalogue, self._values = lexicon, catalogue, values
        self._actions = np.flatnonzero(~catalogue.has_value & ~catalogue.is_yes_or_no).tolist()
        self._zone = ZoneInfo(catalogue.domain.timezone)
        self._reader = UtteranceReader(catalogue.domain, values, self._phrases(known, trie), known)
        self._read_untyped = lru_cache(maxsize=_CACHED)(
            lambda text, setting: self._reader.read(text.split(), None, setting)
        )
        self._answers = [(name, reply) for name, reply in enumerate(catalogue.reply.tolist()) if reply >= 0]
        cues = self._reader.glossary.cues
        cue_of = [catalogue.name_ids[cues[token,][0]] if (token,) in cues else -1 for token in known]
        self._cue_of = np.array(cue_of) if max(cue_of) >= 0 else None
        self._word_bits = WordBits(TokenBits(self._reader, values, known).of)

    def _phrases(self, known: Sequence[str], trie: Trie) -> Iterator[Named]:
        catalogue, links = self._catalogue, self.lexicon.phrases
        nodes = np.arange(len(links.offsets) - 1).repeat(np.diff(links.offsets)).tolist()
        names = catalogue.name.tolist()
        for ngram, item, fit in zip(ngrams_of(trie, nodes), links.target.tolist(), links.weight.tolist(), strict=True):
            phrase = tuple([known[token] for token in ngram])
            yield Named(phrase, catalogue.names[names[item]], catalogue.values[item], is_listed=fit == 1)

    def find(self, evidence: Evidence, agreed: Agreement, questions: Sequence[Question]) -> Mentioned:
        chooser = PathChooser(evidence, self._word_bits.of(evidence.vocabulary))
        mentioned = Mentioned([], [], [], StanceTally(len(questions)), self._cue_of)
        rows: list[tuple[float, ...]] = []
        values: list[str] = []
        for turn, question in enumerate(questions):
            read = self._read_turn(evidence, chooser, turn, question)
            replies = _mean_replies(read)
            best = read[0][1]
            mentioned.best.append(best.mentions)
            mentioned.gists.append(best.gist if replies is best.gist.replies else replace(best.gist, replies=replies))
            mentioned.stances.has_substance[turn] = (
                max(replies) < _BELIEVED and not best.is_withheld and chooser.has_substance(turn)
            )
            if question.yes_or_no:
                mentioned.stances.gives_value[turn] = any(each.value and each.weight >= MEANT for each in best.mentions)
            typed = self._tally(evidence, turn, read, mentioned.stances)
            if best.doubts:
                self._add_doubts(agreed, turn, best.doubts, mentioned.stances)
            if typed:
                self._add_typed(evidence, turn, typed, mentioned.stances.has_read_lattice[turn], rows, values)
            if replies is not NO_REPLY:
                self._add_replies(turn, question, read, replies, rows, mentioned.stances)
        if rows:
            mentioned.found.append(Found(np.array(rows, CANDIDATE), values))
        return mentioned

    def _read_turn(
        self, evidence: Evidence, chooser: PathChooser, turn: int, question: Question
    ) -> list[tuple[Path, Utterance]]:
        """The best hypothesis first."""
        setting = PromptBearing(question.slots, bool(question.yes_or_no) or any([act.value for act in question.acts]))  # noqa: C419
        types, best = self._values.types, chooser.best(turn)
        moment = evidence.turns[turn].moment(self._zone) if types else None
        read = [(best, said := self._read(best, moment, setting))]
        if chooser.has_others(turn):
            wanted = Wanted(
                rivals=any([name in types and not self._gives(said, name) for name in question.slots]),  # noqa: C419
                stances=said.is_withheld or any([each.stance for each in said.mentions]),  # noqa: C419
                replies=max(said.gist.replies) >= _WORTH_CHECKING or bool(question.yes_or_no and not said.mentions),
            )
            if (
                not wanted.replies
                and len(question.slots) == 1
                and isinstance(types.get(question.slots[0]), SpelledType)
            ):
                return read  # The rivals differ in the spelling, which `sayagain.identity` reads.
            whole, bare = (PromptBearing(setting.asked, setting.has_offer, gist, False) for gist in (True, False))
            for path in chooser.others(turn, best, wanted):
                read.append((path, self._read(path, moment, whole if wanted.replies or path.bits & REPLY else bare)))
        return read

    def _gives(self, said: Utterance, name: str) -> bool:
        is_complete = self._values.types[name].is_complete
        return (
            sum([each.weight for each in said.mentions if each.name == name and is_complete(each.value or "")]) > MEANT
        )

    def _read(self, path: Path, moment: datetime | None, setting: PromptBearing) -> Utterance:
        if not path.bits & TYPED and len(text := " ".join(path.words)) <= _LONGEST_CACHED:
            return self._read_untyped(text, setting)
        return self._reader.read(path.words, moment, setting)

    def _tally(
        self, evidence: Evidence, turn: int, read: list[tuple[Path, Utterance]], stances: StanceTally
    ) -> dict[tuple[str, str], _Typed]:
        """Add up stances and cues, and return the turn's typed values."""
        typed: dict[tuple[str, str], _Typed] = {}
        ids = self._catalogue.name_ids
        for path, utterance in read:
            weight = path.listed + path.lattice
            if path.lattice:
                stances.has_read_lattice[turn] = True
            if utterance.is_withheld and path.listed:
                for name in set(self._actions) - {ids[mention.name] for mention in utterance.mentions}:
                    stances.add(turn, name, 0, path.listed, "withheld", False)
            arcs: Sequence[int] = ()  # Those of its words.
            for mention in _standing(utterance.mentions):
                if mention.stance or mention.is_cued:
                    key = 0 if mention.value is None else value_key(mention.value)
                    stances.add(turn, ids[mention.name], key, weight, mention.stance, mention.is_cued)
                if mention.is_typed:
                    if (known := typed.get(pair := (mention.name, mention.value or ""))) is None:
                        arcs = arcs or list(filter(evidence.arcs["form"].item, path.arcs))
                        known = typed[pair] = _Typed(path.rank, arcs[mention.start : mention.stop])
                    known.fitted += weight * mention.weight
                    known.listed += path.listed
                    known.lattice += path.lattice
        return typed

    def _add_doubts(self, agreed: Agreement, turn: int, doubts: Doubts, stances: StanceTally) -> None:
        """Odd wording may be the recogniser's, so it counts as far as the hypotheses agree on it."""
        was_said = min(agreed.words["listed"][agreed.offsets[turn] : agreed.offsets[turn + 1]].tolist())
        for name, value, doubt in doubts:
            key = 0 if value is None else value_key(value)
            stances.add(turn, self._catalogue.name_ids[name], key, doubt * min(was_said, 1.0), "unasserted", False)

    def _add_typed(
        self,
        evidence: Evidence,
        turn: int,
        typed: dict[tuple[str, str], _Typed],
        has_read_lattice: bool,
        rows: list[tuple[float, ...]],
        values: list[str],
    ) -> None:
        """A `CANDIDATE` for each value, so that "3" and "three" agree. Those on the same arcs share a mention."""
        gains, starts, ends = (evidence.arcs[field].item for field in ("gain", "start", "end"))
        mentions: dict[tuple[int, int], int] = {}
        for (name, value), found in typed.items():
            first, last = found.arcs[0], found.arcs[-1]
            mention, gain = mentions.setdefault((first, last), len(rows)), sum(map(gains, found.arcs))
            seconds = sum(map(sub, map(ends, found.arcs), map(starts, found.arcs)))
            lattice = found.lattice if has_read_lattice else found.listed
            heard, fit = (found.listed + lattice) / 2, found.fitted / (found.listed + found.lattice)
            item = self._catalogue.typed_item(name)
            places = turn, item, value_key(value), mention, 0, found.rank, first, last, len(values)
            rows.append((*places, found.listed, lattice, heard, fit, 0, 0, gain, seconds))
            values.append(value)

    def _add_replies(
        self,
        turn: int,
        question: Question,
        read: list[tuple[Path, Utterance]],
        replies: Replies,
        rows: list[tuple[float, ...]],
        stances: StanceTally,
    ) -> None:
        """A yes or a no in any wording answers a prompt that asks for one. A phrase for one may be an idiom instead."""
        for name, reply in self._answers:
            is_implied = reply == _NO and bool(read[0][1].mentions)  # "Make it Friday" corrects without being a no.
            if question.yes_or_no and (chance := replies[reply]) >= _LEAST_REPLY and not is_implied:
                rank = 0 if read[0][1].gist.replies[reply] >= _BELIEVED else -1
                places = turn, self._catalogue.first_item[name], 0, len(rows), 0, rank, -1, -1, -1
                rows.append((*places, chance, chance, chance, 1.0, 0, 0, np.nan, np.nan))
            support = 0.0
            for path, utterance in read:
                if (chance := utterance.gist.replies[reply]) > _DOUBTED:
                    support += path.listed * min((chance - _DOUBTED) / (_BELIEVED - _DOUBTED), 1.0)
            stances.reply_support[turn, reply] = support


def _standing(mentions: Sequence[Mention]) -> Sequence[Mention]:
    """One mention for each concept and value. Of several, the last stands, unless it is said in passing."""
    if len(mentions) < 2:
        return mentions
    standing: dict[tuple[str, str | None], Mention] = {}
    for mention in mentions:
        known = standing.get(key := (mention.name, mention.value))
        if known is None:
            standing[key] = mention
        elif mention.start < known.stop or mention.stance == known.stance:
            standing[key] = max(known, mention, key=lambda each: (each.is_cued, each.weight))
        elif mention.stance in _DECISIVE and mention.weight > known.weight / 2:
            standing[key] = mention
    return list(standing.values())


def _mean_replies(read: list[tuple[Path, Utterance]]) -> Replies:
    """Over the N-best list."""
    mean: Iterable[float] = NO_REPLY
    for path, each in read:
        if path.listed and (replies := each.gist.replies) is not NO_REPLY:
            mean = list(map(add, mean, map(path.listed.__mul__, replies)))
    return NO_REPLY if mean is NO_REPLY else Replies._make(mean)
