"""Chooses the tokens, n-grams and phrases that a bundle can notice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from sayagain.concepts.catalogue import Catalogue
from sayagain.concepts.lexicon import Lexicon, links, part_links, parts_of
from sayagain.concepts.prompts import prompt_inputs
from sayagain.confidence.model import Inventory
from sayagain.intake import truth_of
from sayagain.masking import LogMasker, mask_text
from sayagain.recognition.evidence import gather
from sayagain.recognition.ngrams import Ngram, build_trie
from sayagain.recognition.vocabulary import NUMERAL, RESERVED, UNKNOWN, Vocabulary
from sayagain.text import tokens
from sayagain.training.synonyms import find_synonyms
from sayagain.turn import Turn

_MOST_NGRAMS = 12_000  # The commonest are kept, so that the trie stays small whatever the log.
_HYPOTHESES_READ = 5  # Later ones add few n-grams that these lack.
# An n-gram becomes a phrase of an item if turns with it mostly mean the item, and it explains more than one that no
# listed phrase does. Its precision counts a little more than its uses, so that a rare one is never certain.
_LEAST_PRECISION, _LEAST_EXPLAINED, _EXTRA_USES = 0.7, 2, 0.5


@dataclass
class Phrasebook:
    """An inventory with what training needs to know of it."""

    inventory: Inventory
    nodes: Mapping[Ngram, int]
    listed: list[tuple[int, Ngram]]  # Each item with each of its phrases.
    lexicon: Lexicon  # Of those phrases.
    synonyms: set[tuple[int, Ngram]]  # Items, each with a word that one turn alone seems to use for it.
    said: list[Ngram]  # What each turn's caller said, as far as is known, without secrets.


def take_inventory(catalogue: Catalogue, turns: Sequence[Turn]) -> Phrasebook:
    """The domain's phrases, and the 1- to 3-grams heard in two calls or more. Secrets and numerals are left out."""
    texts = _texts(LogMasker(catalogue.domain), turns)
    by_call: dict[str, set[tuple[str, ...]]] = {}
    for turn, own in zip(turns, texts, strict=True):
        heard = by_call.setdefault(turn.call_id, set())
        for text in set(own):
            heard.update(zip(text), zip(text, text[1:]), zip(text, text[1:], text[2:]))  # noqa: B905, RUF007
    counts = Counter(chain.from_iterable(by_call.values()))
    common = sorted((ngram for ngram, count in counts.items() if count > 1), key=lambda ngram: (-counts[ngram], ngram))
    common = common[:_MOST_NGRAMS]
    phrases = [*catalogue.phrases(), *catalogue.inflections()]
    synonyms = find_synonyms(catalogue, phrases, [(turn, own[0]) for turn, own in zip(turns, texts, strict=True)])
    common += sorted({(word,) for _, word in synonyms}.difference(common))
    known = {token for ngram in common for token in ngram if not any(map(str.isdigit, token))}
    known.update(*(spelled for _, spelled in phrases))
    vocabulary = Vocabulary([*RESERVED, *sorted(known)])

    def numbered(text: Sequence[str]) -> Ngram:
        return tuple(map(vocabulary.token_id, text))

    listed = list(dict.fromkeys((item, numbered(spelled)) for item, spelled in phrases))
    own_texts = {item: text for item, text in reversed(listed) if catalogue.values[item] is not None}
    pairs = [pair for text in own_texts.values() for pair in parts_of(text, 2)]
    ngrams = [ngram for ngram in map(numbered, common) if UNKNOWN not in ngram]
    trie, nodes = build_trie(len(vocabulary.token_ids), ngrams + pairs, [text for _, text in listed])
    lexicon = Lexicon(
        phrases=links(len(nodes), [(nodes[text], item, 1.0) for item, text in listed]),
        parts=part_links(own_texts, nodes),
        spelling=links(
            len(catalogue.values), [(item, token, 1.0) for item, text in own_texts.items() for token in text]
        ),
    )
    acts = Counter(key for turn in turns for act in turn.acts for key in prompt_inputs(act.act, act.name))
    acts = Counter({key: count for key, count in acts.items() if mask_text(key) == key})
    inventory = Inventory(list(vocabulary.token_ids), trie, sorted(key for key, count in acts.items() if count > 2))
    rare = {(item, numbered([word])) for item, word in synonyms}
    return Phrasebook(inventory, nodes, listed, lexicon, rare, [numbered(own[0]) for own in texts])


def learn_phrases(phrasebook: Phrasebook, examples: Sequence[tuple[Ngram, set[int]]]) -> Lexicon:
    """Add what else callers say for an item: n-grams that nearly always come with it where no listed phrase does.

    An example is what was said, with the items that it meant.
    """
    listed: dict[int, list[Ngram]] = {}
    for item, text in phrasebook.listed:
        listed.setdefault(item, []).append(text)
    uses: Counter[Ngram] = Counter()
    with_item: dict[int, Counter[Ngram]] = {}
    unexplained: dict[int, list[set[Ngram]]] = {}
    for said, items in examples:
        heard = {part for size in (1, 2, 3) for part in parts_of(said, size) if part in phrasebook.nodes}
        heard = {part for part in heard if UNKNOWN not in part and NUMERAL not in part}
        uses.update(heard)
        for item in items:
            with_item.setdefault(item, Counter()).update(heard)
            if not any(text in parts_of(said, len(text)) for text in listed.get(item, ())):
                unexplained.setdefault(item, []).append(heard)
    triples = [(phrasebook.nodes[text], item, 1.0) for item, text in phrasebook.listed]
    for item, left in unexplained.items():
        precision = {part: count / (uses[part] + _EXTRA_USES) for part, count in with_item[item].items()}
        reliable = {part for part, fraction in precision.items() if fraction >= _LEAST_PRECISION}
        while support := Counter(part for heard in left for part in heard & reliable):
            best = max(support, key=lambda part: (support[part] * precision[part] ** 2, -len(part), part))
            if support[best] < _LEAST_EXPLAINED:
                break
            triples.append((phrasebook.nodes[best], item, precision[best]))
            left = [heard for heard in left if best not in heard]
        rare = {part for heard in left for part in heard if (item, part) in phrasebook.synonyms}
        triples += [(phrasebook.nodes[part], item, precision[part]) for part in rare]
    return Lexicon(links(len(phrasebook.nodes), triples), phrasebook.lexicon.parts, phrasebook.lexicon.spelling)


def _texts(masker: LogMasker, turns: Sequence[Turn]) -> list[list[tuple[str, ...]]]:
    """Each turn's transcript if it has one, and then its leading hypotheses, as tokens without secrets."""
    texts = []
    for turn, watch in zip(turns, masker.watches(turns), strict=True):
        hypotheses = turn.nbest or gather([turn], Vocabulary(), {}).lists[0]
        transcript = truth_of(turn).text
        own = [each.text for each in hypotheses[:_HYPOTHESES_READ]]
        own = own if transcript is None else [transcript, *own]
        texts.append([tuple(tokens(masker.scrub(text, turn, watch))) for text in own])
    return texts
