"""Made-up calls that take a decider down each of its paths, so that whatever loads on first use has loaded."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from sayagain.domain import Domain
from sayagain.languages.markers import kinds, marker_words
from sayagain.languages.yes_and_no import USUAL_WORDS
from sayagain.prompting.wording import Wording
from sayagain.turn import Act, Bin, Graph, Hypothesis, Turn, Word
from sayagain.values import value_types

_MADE_UP = "zörb"  # No domain's word, and no recogniser's name.


def rehearsal(domain: Domain, wording: Wording, recognisers: Iterable[str]) -> Iterator[Turn]:
    """A call about each concept through each recogniser, and one turn through a recogniser that has no labels."""
    no = next(iter(USUAL_WORDS.get(domain.language, {}).get("negate", ())), _MADE_UP)
    negator = min(marker_words(domain.language, kinds.NEGATOR), default=_MADE_UP)
    yield _with_all_evidence(Turn("", 0, recogniser=_MADE_UP, prompt=f"{_MADE_UP}?"), f"{no} 1", negator)
    for recogniser in [*recognisers] or [""]:
        yield Turn("", 0, recogniser=recogniser, text=no)
        for name, value, said in _examples(domain):
            call = partial(Turn, f"{recogniser} {name}", recogniser=recogniser)
            yield _with_all_evidence(call(0), f"{_MADE_UP} {said} {_MADE_UP}", negator)
            if name in domain.slots:
                yield call(1, prompt=wording.say({"act": "request", "name": name}), text=_MADE_UP)
                yield call(2, prompt=[Act("request", name)], text=said)
                yield call(3, prompt=[Act("confirm", name, value)], text=f"{no} 1")


def _examples(domain: Domain) -> Iterator[tuple[str, str | None, str]]:
    """Each concept with a value, if it takes one, and words for that."""
    types = value_types(domain)
    for name, concept in domain.concepts.items():
        if kind := types.get(name):
            yield from ((name, value, kind.say(value)) for value in kind.examples(1, Random(0)))
        else:
            value = next(iter(concept.values), None)
            yield name, value, value or next(iter(concept.phrases), name)


def _with_all_evidence(turn: Turn, text: str, rival: str) -> Turn:
    """Its lattices have a rival for each word."""
    words = text.split()
    timed = [Word(word, float(at), at + 1.0, -1.0, 0.5) for at, word in enumerate(words)]
    arcs = [(at, at + 1, each, -1.0, -1.0) for at, word in enumerate(words) for each in (word, rival)]
    turn.nbest = [Hypothesis(text, -1.0, words=timed), Hypothesis(_MADE_UP, -4.0)]
    turn.graph = Graph([*map(float, range(len(words) + 1))], arcs)
    turn.confusion = [Bin({rival: 0.4, word: 0.6}) for word in words]
    turn.phone_loop = [(0.0, float(len(words)), -1.0)]
    return turn
