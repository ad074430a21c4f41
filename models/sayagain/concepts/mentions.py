"""Reads a batch's hypotheses once, and sums what they mention by their posteriors.

That gives candidates for typed values and for replies, and for any candidate the weight of each stance and of its cues.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import repeat
from operator import add, mul, sub
from zoneinfo import ZoneInfo

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sayagain.arrays import Ints, packed_rows
from sayagain.assertion import Doubts
from sayagain.concepts.candidates import CANDIDATE, Found
from sayagain.concepts.catalogue import Catalogue, value_key
from sayagain.concepts.lexicon import Lexicon
from sayagain.concepts.paths import REPLY, TYPED, Path, PathChooser, Wanted, WordBits
from sayagain.concepts.stances import Marked, StanceTally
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


class Mentioned(Struct, gc=False):
    """What a batch's hypotheses mention."""

    best: list[Sequence[Mention]]  # Those of each turn's best hypothesis.
    gists: list[Gist]
    found: list[Found]
    stances: StanceTally
    cue_of: Ints | None  # For each token of the inventory, the concept that it is a cue for, or -1.


class _Typed(Struct, gc=False):
    """A typed value of one turn, so far."""

    rank: int
    arcs: tuple[int, ...]
    listed: float = 0.0
    lattice: float = 0.0
    fitted: float = 0.0


class _Summary(Struct, frozen=True, gc=False):
    """An utterance, with what a turn's sums need of it."""

    said: Utterance
    marked: Sequence[Marked]
    typed: Sequence[Mention]
    has_stance: bool
    likeliest_reply: float


_Read = list[tuple[Path, _Summary]]


class MentionFinder:
    """Finds the mentions of one domain, by the phrases of one lexicon. `known` are the tokens of its inventory."""

    def __init__(
        self, catalogue: Catalogue, values: ValueReader, known: Sequence[str], trie: Trie, lexicon: Lexicon
    ) -> None:
        self.lexicon, self._catalogue, self._values = lexicon, catalogue, values
        self._actions = np.flatnonzero(~catalogue.has_value & ~catalogue.is_yes_or_no).tolist()
        self._zone = ZoneInfo(catalogue.domain.timezone)
        self._reader = UtteranceReader(catalogue.domain, values, self._phrases(known, trie), known)
        self._read_untyped = lru_cache(maxsize=_CACHED)(self._summarise)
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
        mentioned = Mentioned([], [], [], stances := StanceTally(), self._cue_of)
        rows: list[tuple[float, ...]] = []
        values: list[str] = []
        for turn, question in enumerate(questions):
            read = self._read_turn(evidence, chooser, turn, question)
            best, replies = read[0][1].said, _mean_replies(read)
            mentioned.best.append(best.mentions)
            mentioned.gists.append(best.gist if replies is best.gist.replies else replace(best.gist, replies=replies))
            has_read_lattice = has_typed = False
            for path, each in read:
                has_read_lattice, has_typed = has_read_lattice or path.lattice > 0, has_typed or bool(each.typed)
                if each.marked:
                    stances.add(turn, each.marked, path.listed, path.lattice)
            if best.doubts:
                self._add_doubts(agreed, turn, best.doubts, stances)
            if has_typed:
                self._add_typed(evidence, turn, read, has_read_lattice, rows, values)
            is_reply, yes, no = False, 0.0, 0.0
            if replies is not NO_REPLY:
                is_reply, (yes, no) = max(replies) >= _BELIEVED, _support(read)
                if question.yes_or_no:
                    self._add_replies(turn, best, replies, rows)
            has_substance = not (is_reply or best.is_withheld) and chooser.has_substance(turn)
            gives_value = bool(question.yes_or_no) and any(
                each.value and each.weight >= MEANT for each in best.mentions
            )
            stances.turns.append((has_read_lattice, has_substance, gives_value, yes, no))
        if rows:
            mentioned.found.append(Found(packed_rows(rows, CANDIDATE), values))
        return mentioned

    def _read_turn(self, evidence: Evidence, chooser: PathChooser, turn: int, question: Question) -> _Read:
        """The best hypothesis first."""
        asked, has_offer = question.slots, question.yes_or_no is not None
        for act in question.acts:
            if act.value:
                has_offer = True
        types, best = self._values.types, chooser.best(turn)
        moment = evidence.turns[turn].moment(self._zone) if types else None
        read = [(best, summary := self._read(best, moment, PromptBearing(asked, has_offer)))]
        if chooser.has_others(turn):
            said = summary.said
            wanted = Wanted(
                rivals=bool(types) and any(name in types and not self._gives(said, name) for name in asked),
                stances=said.is_withheld or summary.has_stance,
                replies=summary.likeliest_reply >= _WORTH_CHECKING or bool(question.yes_or_no and not said.mentions),
            )
            if types and not wanted.replies and len(asked) == 1 and isinstance(types.get(asked[0]), SpelledType):
                return read  # The rivals differ in the spelling, which `sayagain.identity` reads.
            for path in chooser.others(turn, best, wanted):
                setting = PromptBearing(asked, has_offer, wanted.replies or path.bits & REPLY > 0, False)
                read.append((path, self._read(path, moment, setting)))
        return read

    def _gives(self, said: Utterance, name: str) -> bool:
        is_complete = self._values.types[name].is_complete
        return (
            sum([each.weight for each in said.mentions if each.name == name and is_complete(each.value or "")]) > MEANT
        )

    def _read(self, path: Path, moment: datetime | None, setting: PromptBearing) -> _Summary:
        if not path.bits & TYPED and len(path.text) <= _LONGEST_CACHED:
            return self._read_untyped(path.text, None, setting)
        return self._summarise(path.text, moment, setting)

    def _summarise(self, text: str, moment: datetime | None, setting: PromptBearing) -> _Summary:
        said, ids = self._reader.read(text.split(), moment, setting), self._catalogue.name_ids
        marked: list[Marked] = []
        typed, has_stance = [], False
        if said.is_withheld:
            named = {ids[mention.name] for mention in said.mentions}
            marked += [(name, 0, "withheld", False) for name in self._actions if name not in named]
        for mention in said.mentions:
            if mention.stance:
                has_stance = True
        for mention in _standing(said.mentions) if len(said.mentions) > 1 else said.mentions:
            if mention.stance or mention.is_cued:
                key = 0 if mention.value is None else value_key(mention.value)
                marked.append((ids[mention.name], key, mention.stance, mention.is_cued))
            if mention.is_typed:
                typed.append(mention)
        replies = said.gist.replies
        return _Summary(said, marked or (), typed or (), has_stance, 0.0 if replies is NO_REPLY else max(replies))

    def _add_doubts(self, agreed: Agreement, turn: int, doubts: Doubts, stances: StanceTally) -> None:
        """Odd wording may be the recogniser's, so it counts as far as the hypotheses agree on it."""
        was_said = min(1.0, *agreed.words["listed"][agreed.offsets[turn] : agreed.offsets[turn + 1]].tolist())
        for name, value, doubt in doubts:
            key = 0 if value is None else value_key(value)
            stances.add(turn, [(self._catalogue.name_ids[name], key, "unasserted", False)], doubt * was_said, 0.0)

    def _add_typed(
        self,
        evidence: Evidence,
        turn: int,
        read: _Read,
        has_read_lattice: bool,
        rows: list[tuple[float, ...]],
        values: list[str],
    ) -> None:
        """A `CANDIDATE` for each value, so that "3" and "three" agree. Those on the same arcs share a mention."""
        gains, starts, ends = evidence.arcs["gain"].item, evidence.arcs["start"].item, evidence.arcs["end"].item
        mentions: dict[tuple[int, int], int] = {}
        measured: dict[tuple[int, ...], tuple[float, float]] = {}
        for (name, value), found in _typed_values(read, evidence.arcs["form"]).items():
            first, last = (arcs := found.arcs)[0], arcs[-1]
            if arcs not in measured:
                measured[arcs] = sum(map(gains, arcs)), sum(map(sub, map(ends, arcs), map(starts, arcs)))
            mention, (gain, seconds) = mentions.setdefault((first, last), len(rows)), measured[arcs]
            lattice = found.lattice if has_read_lattice else found.listed
            heard, fit = (found.listed + lattice) / 2, found.fitted / (found.listed + found.lattice)
            item = self._catalogue.typed_item(name)
            places = turn, item, value_key(value), mention, 0, found.rank, first, last, len(values)
            rows.append((*places, found.listed, lattice, heard, fit, 0, 0, gain, seconds))
            values.append(value)

    def _add_replies(self, turn: int, best: Utterance, replies: Replies, rows: list[tuple[float, ...]]) -> None:
        """A yes or a no in any wording answers a prompt that asks for one."""
        for name, reply in self._answers:
            is_implied = reply == _NO and bool(best.mentions)  # "Make it Friday" corrects without being a no.
            if (chance := replies[reply]) >= _LEAST_REPLY and not is_implied:
                rank = 0 if best.gist.replies[reply] >= _BELIEVED else -1
                places = turn, self._catalogue.first_item[name], 0, len(rows), 0, rank, -1, -1, -1
                rows.append((*places, chance, chance, chance, 1.0, 0, 0, np.nan, np.nan))


def _typed_values(read: _Read, forms: Ints) -> dict[tuple[str, str], _Typed]:
    """By concept and value. `forms` are those of the batch's arcs."""
    typed: dict[tuple[str, str], _Typed] = {}
    for path, each in read:
        weight = path.listed + path.lattice
        arcs: tuple[int, ...] = ()  # Those of its words.
        for mention in each.typed:
            if (known := typed.get(pair := (mention.name, mention.value or ""))) is None:
                arcs = arcs or tuple(filter(forms.item, path.arcs))
                known = typed[pair] = _Typed(path.rank, arcs[mention.start : mention.stop])
            known.fitted += weight * mention.weight
            known.listed += path.listed
            known.lattice += path.lattice
    return typed


def _support(read: _Read) -> tuple[float, float]:
    """The posterior of the hypotheses that are a yes, and a no. In the others, a phrase for one is an idiom."""
    yes = no = 0.0
    for path, each in read:
        replies = each.said.gist.replies
        if replies.yes > _DOUBTED:
            yes += path.listed * min((replies.yes - _DOUBTED) / (_BELIEVED - _DOUBTED), 1.0)
        if replies.no > _DOUBTED:
            no += path.listed * min((replies.no - _DOUBTED) / (_BELIEVED - _DOUBTED), 1.0)
    return yes, no


def _standing(mentions: Sequence[Mention]) -> Sequence[Mention]:
    """One mention for each concept and value. Of several, the last stands, unless it is said in passing."""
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


def _mean_replies(read: _Read) -> Replies:
    """Over the N-best list."""
    mean: Iterable[float] = NO_REPLY
    for path, each in read:
        if path.listed and (replies := each.said.gist.replies) is not NO_REPLY:
            if path.listed == 1 and len(read) == 1:
                return replies
            weighted = map(mul, replies, repeat(path.listed))
            mean = weighted if mean is NO_REPLY else map(add, mean, weighted)
    return NO_REPLY if mean is NO_REPLY else tuple.__new__(Replies, mean)
