"""All that can be measured in a batch of turns before anything learned from labels is applied."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from sayagain.arrays import Ints, Records, empty_rows, inner, kernel, record
from sayagain.calibration.logistic import logit
from sayagain.calibration.table import Table
from sayagain.concepts.catalogue import Catalogue
from sayagain.concepts.lexicon import Lexicon
from sayagain.concepts.mentions import Mentioned, MentionFinder
from sayagain.concepts.prompts import PromptReader, Prompts
from sayagain.confidence.columns import TURN
from sayagain.confidence.knowledge import Knowledge, knowledge_of
from sayagain.confidence.model import Inventory, UnderstandingModel
from sayagain.domain import Domain
from sayagain.priors import Priors
from sayagain.prompt import Question, read_prompt
from sayagain.recognition.agreement import agreement
from sayagain.recognition.evidence import NO_LATTICE, Evidence, Scales, gather
from sayagain.recognition.hypotheses import DERIVED, RANKED, TEXT
from sayagain.recognition.ngrams import Spotted, spot
from sayagain.recognition.vocabulary import EDGE, Vocabulary
from sayagain.text import has_unknown_word
from sayagain.turn import Turn
from sayagain.values import ValueReader

# How far from 0 and 1 a chance is held before it becomes log-odds: the rougher the estimate, the further.
FINE, USUAL, ROUGH = 2e-4, 1e-3, 0.01
SHORTEST = 0.02  # Seconds added to a duration, so that one of 0 has a logarithm.
_SLOWEST = 0.25  # Seconds a letter.
_LONG_WORD = 6 * _SLOWEST  # No word is too slow under this, since a caller may draw out a short one.

# What a turn's words and concepts have in common: whether it has a lattice, and any word at all; its best hypothesis's
# number of words, and the first token of the first two; and its prompt's last act with that act's name, and all of its
# acts together, as hashes that are 0 with no prompt.
SETTING = record(ints="has_lattice is_spoken length opening opening2 last_act all_acts")
AROUND = "left left2 left3 right right2 right3"  # The nearest token of each of the words on either side.


class Observation(Struct):
    """A batch of turns, measured. Turn `t` has the `words` from `word_offsets[t]` to `word_offsets[t + 1]`."""

    evidence: Evidence
    words: Records
    word_offsets: Ints
    settings: Records
    turn_features: Table
    spotted: Spotted
    priors: Priors
    questions: list[Question]
    mentioned: Mentioned
    prompts: Prompts


class FeatureExtractor:
    """Measures the turns of one domain."""

    def __init__(self, domain: Domain, inventory: Inventory, scales: Mapping[str, Scales], priors: Priors) -> None:
        self.priors = priors
        self.catalogue = catalogue = Catalogue(domain)
        self.vocabulary = Vocabulary(inventory.tokens)
        self.trie = inventory.trie
        self.scales = scales
        self._prompts = PromptReader(catalogue, inventory.prompt_inputs)
        self._sensitive = frozenset(name for name, concept in domain.concepts.items() if concept.sensitive)
        self._values, self._tokens = ValueReader(domain, priors), inventory.tokens
        self._finder: MentionFinder | None = None

    def knowledge(self, understanding: UnderstandingModel) -> Knowledge:
        return knowledge_of(self.catalogue, self.trie, self.priors, understanding)

    def observe(self, turns: Sequence[Turn], lexicon: Lexicon) -> Observation:
        """Mentions are those of the lexicon's phrases, listed or learned."""
        if self._finder is None or self._finder.lexicon is not lexicon:
            self._finder = MentionFinder(self.catalogue, self._values, self._tokens, self.trie, lexicon)
        evidence = gather(turns, self.vocabulary, self.scales)
        agreed = agreement(evidence)
        questions = [read_prompt(turn.prompt, self._sensitive) for turn in turns]
        prompts = self._prompts.read(questions)
        settings, (table, rows) = empty_rows(len(turns), SETTING), Table.zeros(len(turns), TURN)
        has_long_word = _describe(evidence.heard, evidence.arcs, *agreed, *prompts, settings, rows)
        if has_long_word or has_unknown_word(" ".join([hypotheses[0].text for hypotheses in evidence.lists])):
            rows["evidence.forced"] = _forced(evidence, agreed.words)
        spotted, mentioned = spot(self.trie, evidence), self._finder.find(evidence, agreed, questions)
        return Observation(
            evidence, agreed.words, agreed.offsets, settings, table, spotted, self.priors, questions, mentioned, prompts
        )


@kernel
def _describe(
    heard: Records,
    arcs: Records,
    offsets: Ints,
    words: Records,
    spreads: Records,
    act_offsets: Ints,
    acts: Records,
    settings: Records,
    out: Records,
) -> bool:
    """Fill in each turn's setting and features. Returns whether any word is long."""
    has_long_word = False
    for turn in range(len(heard)):
        own, spread, setting, row = heard[turn], spreads[turn], settings[turn], out[turn]
        setting.has_lattice, setting.is_spoken = (
            own.lattice != NO_LATTICE,
            spread.listed_words + spread.lattice_words > 0,
        )
        setting.length = offsets[turn + 1] - offsets[turn]
        setting.opening = setting.opening2 = EDGE
        for place in range(setting.length):
            arc = arcs[words[offsets[turn] + place].arc]
            has_long_word |= arc.end - arc.start > _LONG_WORD
            if place == 0:
                setting.opening = arc.first_token
            elif place == 1:
                setting.opening2 = arc.first_token
        setting.last_act = setting.all_acts = 0
        for place in range(act_offsets[turn], act_offsets[turn + 1]):
            setting.last_act = acts[place].named
            setting.all_acts += setting.last_act
        length, if_lattice = math.log1p(setting.length), if_known(1.0, setting.has_lattice > 0)
        row["evidence.text"] = own.listing == TEXT
        row["evidence.ranked"] = own.listing == RANKED
        row["evidence.derived"] = own.listing == DERIVED
        row["evidence.lattice"] = setting.has_lattice
        row["evidence.prompt"] = setting.last_act != 0
        row["evidence.length"] = length
        row["posterior.whole"] = logit(spread.best, USUAL)
        row["posterior.entropy"] = spread.entropy
        row["posterior.list_length"] = math.log1p(spread.listed_words) - length
        row["posterior.lattice_length"] = if_lattice * (math.log1p(spread.lattice_words) - length)
        row["posterior.lattice_entropy"] = if_lattice * math.sqrt(
            abs(spread.lattice_entropy) / (1 + spread.lattice_words)
        )
        row["own.whole"] = if_known(logit(own.confidence, ROUGH), own.confidence > 0)
        row["own.has_whole"] = own.confidence > 0
    return has_long_word


@inner
def if_known(value: float, is_known: bool) -> float:
    return value if is_known else math.nan


@inner
def tokens_around(arcs: Records, first: int, last: int) -> tuple[int, int, int, int, int, int]:
    """`AROUND` a stretch of words, given its first and last arcs."""
    left, one = _leftward(arcs, first)
    left, two = _leftward(arcs, left)
    right, four = _rightward(arcs, last)
    right, five = _rightward(arcs, right)
    return one, two, _leftward(arcs, left)[1], four, five, _rightward(arcs, right)[1]


@inner
def _leftward(arcs: Records, arc: int) -> tuple[int, int]:
    """The word arc before an arc, and its nearest token."""
    before = arcs[arc].before if arc >= 0 else -1
    return before, arcs[before].last_token if before >= 0 else EDGE


@inner
def _rightward(arcs: Records, arc: int) -> tuple[int, int]:
    after = arcs[arc].after if arc >= 0 else -1
    return after, arcs[after].first_token if after >= 0 else EDGE


def _forced(evidence: Evidence, words: Records) -> list[bool]:
    """Signs that other speech was forced onto a phrase list: an `[unk]`, or a word far too long for its letters."""
    forced = [has_unknown_word(hypotheses[0].text) for hypotheses in evidence.lists]
    seconds = evidence.arcs["end"][words["arc"]] - evidence.arcs["start"][words["arc"]]
    for row in (seconds > _LONG_WORD).nonzero()[0].tolist():
        word = evidence.words[words["place"][row]]
        forced[words["turn"][row]] |= word.isascii() and word.isalpha() and seconds[row] > _SLOWEST * len(word)
    return forced
