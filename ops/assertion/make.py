"""Fit the weights of `sayagain.assertion`, and write them into the package.

    python ops/assertion/make.py en fr

Each language has a file of model-written, model-labelled turns, one a line, such as

    q|[+D friday] because my sister is away on [-D the ninth]

`q` says that the prompt asked for the first mention, and `o` that it was open. A mention is asserted (`+`), not
asserted (`-`), or worth a confirmation (`~`). It is an action (V), a thing (T), a name (N), a date (D), a time (H), a
count (Q) or an amount (A). With --held-out, a fifth of the turns are kept out of the fit and measured, and nothing is
written.
"""

import argparse
import gzip
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import yaml
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import sayagain.assertion
from sayagain.assertion import frames
from sayagain.assertion.frames import UNFAMILIAR, Framer, Vocabulary, class_by_form
from sayagain.assertion.judge import STEPS_PER_LOGIT, Weights
from sayagain.text import tokens

HERE = Path(__file__).parent
MENTION = re.compile(r"\[([-+~])([VTNDHQA]) ([^\]]+)\]")
KINDS = {"V": frames.ACTION, "T": frames.LISTED, "N": frames.LISTED, "D": frames.DATE, "H": frames.TIME}
KINDS |= {"Q": frames.COUNT, "A": frames.AMOUNT}
LEAST_TURNS = 6  # For a word to have a symbol of its own.
LEAST_USES = 3  # For a feature to have a weight.
LEAST_STEP = 4  # Smaller weights are many, and change nothing.
FREEDOM = 0.3
NEIGHBOURS = 20  # Turns that lie together may share their wording, so they are held out together.


class Turn(NamedTuple):
    words: list[str]
    spans: list[tuple[int, int, int]]
    labels: list[str]
    is_answer: bool


def read_turn(line: str) -> Turn:
    prompt, _, text = re.sub(r" (?=[?!;:])", "", line).partition("|")
    spans, labels = [], []
    while mention := MENTION.search(text):
        before = text[: mention.start()]
        start = len((before + "x").split()) - 1  # It may begin within a word, as in "d'annuler".
        spans.append((start, len((before + mention[3]).split()), KINDS[mention[2]]))
        labels.append(mention[1])
        text = before + mention[3] + text[mention.end() :]
    return Turn(text.split(), spans, labels, prompt == "q")


def make_vocabulary(language: str, turns: list[Turn]) -> Vocabulary:
    listed = yaml.load((HERE / "classes.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)[language]
    endings = sorted(listed["endings"], key=len, reverse=True)
    names = [*listed["classes"], *(f"-{ending}" for ending in endings)]
    classes = {name: symbol for symbol, name in enumerate(names, UNFAMILIAR + 1)}
    by_ending = {ending: classes[f"-{ending}"] for ending in endings}
    class_of = {token: classes[name] for name, own in reversed(listed["classes"].items()) for token in own.split()}
    counts = Counter(token for turn in turns for token in set(tokens(" ".join(around(turn)))))
    common = sorted(token for token, count in counts.items() if count >= LEAST_TURNS)
    symbols = {token: (own, own) for token, own in class_of.items()}
    for symbol, token in enumerate(common, max(classes.values()) + 1):
        symbols[token] = symbol, class_of.get(token) or class_by_form(token, by_ending)
    groups = {key: frozenset(map(classes.get, listed[key])) for key in ("openers", "leading", "replying", "plain")}
    return Vocabulary(symbols, by_ending, **groups)


def around(turn: Turn) -> list[str]:
    return [word for at, word in enumerate(turn.words) if not any(start <= at < stop for start, stop, _ in turn.spans)]


def examples(framer: Framer, turns: list[Turn]) -> tuple[list[dict[int, int]], np.ndarray, np.ndarray]:
    """Each mention's features, whether it is doubtful, and its weight: with its turn's punctuation, and without."""
    rows, doubtful, weights = [], [], []
    for turn in turns:
        forms = dict.fromkeys(framer.frame(words, turn.spans) for words in (turn.words, unpunctuated(turn.words)))
        for frame in forms:
            for number, (at, label) in enumerate(zip(frame.places, turn.labels, strict=True)):
                rows.append(dict.fromkeys(framer.features(frame, at, turn.is_answer and not number).tolist(), 1))
                doubtful.append(label != "+")
                weights.append(len(forms) ** -0.5)
    return rows, np.array(doubtful), np.array(weights)


def unpunctuated(words: list[str]) -> list[str]:
    return [word.rstrip(",.?!;:\"”’')") or word for word in words]


def fit(language: str, turns: list[Turn]) -> Weights:
    vocabulary = make_vocabulary(language, turns)
    rows, doubtful, weights = examples(Framer(vocabulary), turns)
    vectoriser = DictVectorizer()
    x = vectoriser.fit_transform(rows)
    kept = np.flatnonzero(x.sum(axis=0) >= LEAST_USES)
    model = LogisticRegression(C=FREEDOM, fit_intercept=False, max_iter=500).fit(x[:, kept], doubtful, weights)
    steps = np.rint(model.coef_[0] * STEPS_PER_LOGIT).astype(int).tolist()
    named = zip(kept.tolist(), steps, strict=True)
    return Weights(vocabulary, {vectoriser.feature_names_[at]: step for at, step in named if abs(step) >= LEAST_STEP})


def measure(weights: Weights, turns: list[Turn]) -> str:
    rows, doubtful, _ = examples(Framer(weights.vocabulary), turns)
    scores = np.array([sum(weights.steps.get(feature, 0) for feature in row) for row in rows])
    caught = np.mean(scores[doubtful] > np.quantile(scores[~doubtful], 0.95))
    return f"AUC {roc_auc_score(doubtful, scores):.3f}; passing 95% of asserted mentions stops {caught:.0%} of the rest"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("languages", nargs="+")
    parser.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    for language in options.languages:
        turns = list(map(read_turn, gzip.decompress((HERE / f"{language}.txt.gz").read_bytes()).decode().splitlines()))
        if options.held_out:
            parts = [[turn for at, turn in enumerate(turns) if (at // NEIGHBOURS % 5 == 0) == own] for own in (0, 1)]
            print(language, measure(fit(language, parts[0]), parts[1]))
            continue
        weights = fit(language, turns)
        path = Path(sayagain.assertion.__file__).with_name(f"{language}.msgpack")
        path.write_bytes(msgspec.msgpack.encode(weights))
        print(f"{path.name}: {len(turns):,} turns, {len(weights.steps):,} weights")


if __name__ == "__main__":
    main()
