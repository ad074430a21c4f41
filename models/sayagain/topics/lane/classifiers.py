"""Lane's three topic classifiers (§3.2 to §3.4). Each gives a raw score for every text and topic."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct

from sayagain.arrays import Floats, Singles
from sayagain.topics.lane.features import counts
from sayagain.topics.sparse import Sparse
from sayagain.topics.words import Words


class LanguageModels(Struct):
    """A Witten-Bell n-gram model a topic, and in the last column one of all topics together (§3.2).

    `seen` counts n-grams. `totals` and `kinds` count the tokens that follow each n-gram, and the distinct ones; their
    last row is for the empty history. `tokens` is the size of the vocabulary, with one more for any unknown token.
    """

    seen: Sparse
    totals: Sparse
    kinds: Sparse
    tokens: int
    ratio: bool

    def scores(self, texts: Sequence[Words], order: int, rows: Mapping[str, int]) -> Floats:
        """The log-likelihood a token; with `ratio`, less that of the model of all topics."""
        scores = np.array([np.log(self.probabilities(tokens, order, rows)).mean(axis=0) for tokens in texts])
        return scores[:, :-1] - scores[:, -1:] if self.ratio else scores[:, :-1]

    def probabilities(self, tokens: Words, order: int, rows: Mapping[str, int]) -> Floats:
        """`P(w|h) = (c(hw) + kinds(h) P(w|h′)) / (c(h) + kinds(h))`, where `h′` is `h` without its first token.

        Below a topic's 1-grams are those of all topics, and below these every token is as likely as another.
        """
        probabilities = np.full((len(tokens), self.seen.width), 1 / self.tokens)
        histories = np.full(len(tokens), len(rows), np.int32)
        for back in range(min(order, len(tokens))):
            runs = (" ".join(tokens[end - back : end + 1]) for end in range(back, len(tokens)))
            grams = np.array([rows.get(run, -1) for run in runs], np.int32)
            totals, kinds = self.totals.take(histories), self.kinds.take(histories)
            seen, shorter = self.seen.take(grams), probabilities[back:]
            if not back:
                shorter[:, :-1] = (seen[:, -1:] + kinds[:, -1:] / self.tokens) / (totals[:, -1:] + kinds[:, -1:])
            np.divide(seen + kinds * shorter, totals + kinds, out=shorter, where=totals > 0)
            histories = grams[:-1]
        return probabilities


class LatentSpace(Struct):
    """Latent semantic analysis (§3.3): each feature's vector in the reduced space, and each topic's, of length 1."""

    features: Singles
    topics: Singles

    def scores(self, texts: Sequence[Words], order: int, rows: Mapping[str, int]) -> Floats:
        """The cosine between each text and each topic; 0 for a text with no known feature."""
        found = counts(texts, order, rows)
        weighted = self.features[found.columns] * found.values[:, None]
        points = np.array([part.sum(axis=0) for part in np.split(weighted, found.starts[1:-1])])
        lengths = np.maximum(np.sqrt(np.vecdot(points, points)), 1e-12)
        return np.asarray(np.vecdot(points[:, None], self.topics) / lengths[:, None], np.float64)


class Hyperplanes(Struct):
    """A linear SVM a topic, against the rest (§3.4), by feature and topic. Each normal has length 1."""

    normals: Sparse
    offsets: Singles

    def scores(self, texts: Sequence[Words], order: int, rows: Mapping[str, int]) -> Floats:
        """The signed distance from each text to each topic's hyperplane."""
        return np.asarray(counts(texts, order, rows).times(self.normals) + self.offsets, np.float64)
