"""Words that a single labelled turn teaches, as "a roomy car" does for `Full-size`."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sayagain.concepts.catalogue import Catalogue, value_key
from sayagain.intake import truth_of
from sayagain.meaning.glossary import markers_of
from sayagain.text import tokens
from sayagain.turn import Turn

_STEM = 4  # Letters, so that "priced" goes with the concept `price`.


def find_synonyms(
    catalogue: Catalogue, phrases: Iterable[tuple[int, Sequence[str]]], said: Sequence[tuple[Turn, Sequence[str]]]
) -> set[tuple[int, str]]:
    """Each item that a turn has no phrase for, with the one word of that turn that could stand for it.

    It is a word that no other turn has: the only such, or the only one beside a word that describes the concept.
    Turns count only where their words are known, and names are left out, since they may be the caller's.
    """
    listed: dict[int, list[str]] = {}
    for item, phrase in phrases:
        listed.setdefault(item, []).append(f" {' '.join(phrase)} ")
    pairs = enumerate(zip(catalogue.name.tolist(), catalogue.keys.tolist(), strict=True))
    items = {(catalogue.names[name], key): item for item, (name, key) in pairs if not catalogue.sensitive[name]}
    uses = Counter(word for _, words in said for word in set(words))
    familiar = set(" ".join(text for own in listed.values() for text in own).split())
    familiar.update(*markers_of(catalogue.domain.language)[0])
    found = set()
    for turn, words in said:
        truth, text = truth_of(turn), f" {' '.join(words)} "
        written = truth.text or (turn.text if not (turn.nbest or turn.graph or turn.confusion) else None) or ""
        labels = truth.concepts or () if written else ()
        names = set(tokens(" ".join(word for word in written.split()[1:] if word[0].isupper())))
        rare = [at for at, word in enumerate(words) if uses[word] == 1 and word.isalpha() and word not in familiar]
        meant = {(items.get((each.name, value_key(each.value)), -1), each.name) for each in labels if each.value}
        missed = [(item, name) for item, name in meant if item in listed and not any(map(text.count, listed[item]))]
        if len(missed) == 1:
            ((item, concept),) = missed
            about = tokens(f"{concept.replace('_', ' ')} {catalogue.domain.concepts[concept].description or ''}")
            stems = {word[:_STEM] for word in about if word not in familiar or len(word) > _STEM or word in concept}
            beside = [at for at in rare if not stems.isdisjoint(word[:_STEM] for word in words[at + 1 : at + 2])]
            if len(chosen := beside or rare) == 1 and words[chosen[0]] not in names:
                found.add((item, words[chosen[0]]))
    return found
