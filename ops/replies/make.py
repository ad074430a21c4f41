"""Fit the weights of `sayagain.replies`, and write them into the package.

    python ops/replies/make.py CORPORA en fr

CORPORA is a folder with `clinc150`, `banking50`, `slurp` and `bookings`, each holding a `train.jsonl.gz` of turns.
With --held-out, a sixth of the wording is kept out of the fit and measured, and nothing is written.
"""

import argparse
import random
from collections import Counter
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
from scipy import sparse, special
from utterances import REPLY_PARTS, Wording, compose, plain, read_wording

import sayagain.replies
from sayagain.replies import Replies
from sayagain.replies.ngrams import (
    GOVERNORS,
    MAX_WEIGHT,
    STEPS_PER_LOGIT,
    SYMBOL_BITS,
    UNFAMILIAR,
    NgramModel,
    Weights,
    features_of,
    pack,
    symbols_of,
)

UTTERANCES = 170_000
MIN_COUNT = 5  # A feature that is rarer has no weight.
MIN_WEIGHT = 0.44  # Halfway through the fit, a feature whose weights are all smaller is dropped.
RIDGE, LASSO = 0.4, 0.35
COSTLY = [Replies._fields.index(reply) for reply in ("yes", "wait", "repeat", "person", "goodbye")]
FALSE_REPEATS = 4  # How many more times an utterance counts once one of these was falsely found in it.
EPOCHS, BATCHES = 16, 50


def make_vocabulary(wording: Wording) -> dict[str, tuple[int, ...]]:
    heads = [*wording.governors, *sorted(wording.familiar - wording.rewrites.keys() - set(wording.governors))]
    symbols = {word: symbol for symbol, word in enumerate(heads, min(GOVERNORS))}
    if max(symbols.values()) >> SYMBOL_BITS:
        raise ValueError(f"{len(symbols)} symbols do not fit in {SYMBOL_BITS} bits")

    def rewritten(word):
        if word in symbols:
            return (symbols[word],)
        return tuple(symbol for part in wording.rewrites[word] for symbol in rewritten(part))

    return {word: rewritten(word) for word in [*heads, *wording.rewrites]}


def choose_cues(wording: Wording, vocabulary, utterances, targets) -> tuple[str, ...]:
    """The words of replies, less the commonest words of other text that every reply can do without."""
    cores = {frozenset(symbols_of(core, vocabulary)[:-1]) for core in wording.cores(REPLY_PARTS)}
    cues = set().union(*cores) - {UNFAMILIAR}
    ordinary = (words for words, target in zip(utterances, targets, strict=True) if not target.any())
    for symbol, _ in Counter(s for words in ordinary for s in symbols_of(words, vocabulary)).most_common(300):
        if all(len(core & cues) > 1 for core in cores if symbol in core):
            cues.discard(symbol)
    return tuple(word for word, symbols in vocabulary.items() if cues.intersection(symbols))


def regress(counts, targets, ceiling):
    """Logistic regression of each column of `targets`, whose cells are probabilities, with weights up to `ceiling`.

    The elastic net is minimised by proximal AdaGrad, since scikit-learn's solvers take no bounds.
    """
    batches = [(counts[start::BATCHES], targets[start::BATCHES]) for start in range(BATCHES)]
    weights, squares = np.zeros_like(ceiling), np.ones_like(ceiling)
    for epoch in range(EPOCHS):
        if epoch == EPOCHS // 2:
            weak = np.abs(weights).max(axis=1) < MIN_WEIGHT
            weights[weak], squares[weak] = 0, np.inf
        for rows, wanted in batches:
            gradient = rows.T @ (special.expit(rows @ weights) - wanted)
            squares += gradient**2
            step = (1 - epoch / EPOCHS) / np.sqrt(squares)
            weights -= step * (gradient + RIDGE / BATCHES * weights)
            shrinkage = step * (LASSO / BATCHES)
            weights = np.minimum(weights - np.clip(weights, -shrinkage, shrinkage), ceiling)
    return weights


def fit(wording: Wording, count: int = UTTERANCES) -> Weights:
    """Each feature has a weight that counts anywhere, and one that is added in the opening.

    The first is never in favour of a yes: later words can take a yes back, but cannot add up to one.
    The fit is made twice, the second time with more of the utterances that the first got wrong.
    """
    vocabulary = make_vocabulary(wording)
    utterances, targets = compose(wording, count, random.Random(0))
    plain_utterances, plain_targets = plain(wording)
    utterances, targets = utterances + plain_utterances, np.vstack([targets, plain_targets])
    openings, others = zip(*(features_of(symbols_of(words, vocabulary)) for words in utterances), strict=True)
    features, occurrences = np.unique(list(chain(*openings, *others)), return_counts=True)
    features = features[occurrences >= MIN_COUNT]

    def counted(rows):
        flat = np.array(list(chain.from_iterable(rows)))
        columns = np.searchsorted(features, flat).clip(max=len(features) - 1)
        cells = ((features[columns] == flat).astype(np.float32), columns, np.cumsum([0, *map(len, rows)]))
        return sparse.csr_array(cells, shape=(len(rows), len(features)))

    in_opening = counted(openings)
    counts = sparse.hstack([in_opening + counted(others), in_opening], format="csr")
    counts.sum_duplicates()
    ceiling = np.full((2 * len(features), len(Replies._fields)), np.inf, np.float32)
    ceiling[: len(features), Replies._fields.index("yes")] = 0
    found = special.expit(counts @ regress(counts, targets, ceiling))
    false = (found[:, COSTLY] - targets[:, COSTLY] > 0.4).any(axis=1)
    missed = (targets - found > 0.5).any(axis=1)
    again = np.repeat(np.arange(len(targets)), 1 + FALSE_REPEATS * false + missed)
    anywhere, added = np.split(regress(counts[again], targets[again], ceiling), 2)

    def table(weights):
        steps = np.rint(weights * STEPS_PER_LOGIT).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int)
        return {f: pack(row) for f, row in zip(features.tolist(), steps.tolist(), strict=True) if any(row)}

    cues = choose_cues(wording, vocabulary, utterances, targets)
    others = {feature: row for feature, row in table(anywhere).items() if feature}  # The bias is in the opening.
    return Weights(vocabulary, cues, opening=table(anywhere + added), others=others)


def report(model: NgramModel, wording: Wording) -> None:
    utterances, targets = compose(wording, 10_000, random.Random(1))
    found = np.array([[0] * 7 if model.cues.isdisjoint(u) else list(model.probabilities(u)) for u in utterances])
    said, unsaid = targets >= 0.8, targets <= 0.2  # Doubtful labels are not scored.
    print(f"all seven right: {1 - ((said & (found < 0.5)) | (unsaid & (found >= 0.5))).any(axis=1).mean():.1%}")
    for reply, p, positive, negative in zip(Replies._fields, found.T, said.T, unsaid.T, strict=True):
        rates = (
            f"at {t}: {(p[positive] >= t).mean():.1%} found, {(p[negative] >= t).mean():.2%} false" for t in (0.5, 0.8)
        )
        print(f"{reply:8}", "; ".join(rates))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("languages", nargs="+")
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_args()
    for language in arguments.languages:
        wording = read_wording(language, arguments.corpora)
        if arguments.held_out:
            seen, unseen = wording.split()
            report(NgramModel(fit(seen)), unseen)
        else:
            path = Path(sayagain.replies.__file__).with_name(f"{language}.msgpack")
            print(path.name, path.write_bytes(msgspec.msgpack.encode(fit(wording))), "bytes")


if __name__ == "__main__":
    main()
