"""What a text's own words say of its topic: a linear score for every topic, and a close look at a few."""

import numpy as np
import numpy.typing as npt
from msgspec import Struct

from sayagain.arrays import Floats, Ints, Singles, kernel
from sayagain.topics.grams import KIND, WORD
from sayagain.topics.spans import MEASURES, Spans
from sayagain.topics.sparse import Indices, Sparse
from sayagain.topics.vectors import BLOCK_OF_KIND, BLOCK_SHARES, FLAT, MILD, RARE, TOPICAL, FeatureIndex, Vectors

SPACES = ("flat", "rare", "topical")  # The weightings in which texts are compared with exemplars.
EVIDENCE = ("svm", "cover", *(f"{space} {measure}" for space in SPACES for measure in MEASURES))


class Postings(Struct):
    """Which exemplars have each feature.

    Feature `f` has the cells from `starts[f]`. Cell `c` is about topic `topics[c]`, and lists that topic's exemplars,
    by their number within it, from `cell_starts[c]`.
    """

    starts: Indices
    topics: Indices
    cell_starts: Indices
    exemplars: npt.NDArray[np.uint8]


class Lexical(Struct):
    """One-against-the-rest SVMs, by feature and topic, and the exemplars. `scales` are those of their vectors."""

    vocabulary: FeatureIndex
    svm: Sparse
    offsets: Singles
    postings: Postings
    scales: Singles
    spans: Spans
    most_exemplars: int

    def margins(self, vectors: Vectors) -> Singles:
        """The SVM score of each text for each topic."""
        return vectors.matrix(MILD, len(self.svm)).times(self.svm) + self.offsets

    def compare(self, vectors: Vectors, candidates: Ints) -> tuple[Floats, Floats]:
        """For each text and candidate topic, its `cover` and the measures of `spans`.

        `cover` is the fraction of the text's words, weighted by rarity, that the topic's exemplars use.
        """
        similarities = np.empty((*candidates.shape, len(SPACES), self.most_exemplars), np.float32)
        cover = np.zeros(candidates.shape)
        postings = self.postings.starts, self.postings.topics, self.postings.cell_starts, self.postings.exemplars
        exemplars = self.spans.starts, self.scales, self.vocabulary.weights
        texts = vectors.grams.keys, vectors.grams.starts, vectors.rows, vectors.values
        places = np.zeros(len(self.offsets), np.uint8)
        sums = np.zeros((candidates.shape[1], self.most_exemplars, len(BLOCK_SHARES), len(SPACES)), np.float32)
        _overlap(texts, postings, exemplars, candidates, places, sums, similarities, cover)
        return cover, self.spans.measure(similarities, candidates)


@kernel
def _overlap(
    texts: tuple[Ints, Ints, Indices, Singles],
    postings: tuple[Indices, Indices, Indices, npt.NDArray[np.uint8]],
    exemplars: tuple[Ints, Singles, Singles],
    candidates: Ints,
    places: npt.NDArray[np.uint8],
    sums: Singles,
    similarities: Singles,
    cover: Floats,
) -> None:
    """Dot products with the candidates' exemplars. `places` and `sums` are scratch space, zero between texts."""
    keys, starts, rows, values = texts
    cells, cell_topics, cell_starts, numbers = postings
    topic_starts, scales, weights = exemplars
    for text in range(len(candidates)):
        for place in range(candidates.shape[1]):
            places[candidates[text, place]] = place + 1
        rarity = 1e-9
        for entry in range(starts[text], starts[text + 1]):
            row, kind = rows[entry], keys[entry] & KIND
            word_rarity = values[entry, RARE] if kind == WORD else 0.0
            rarity += word_rarity
            if row < 0:
                continue
            block = np.uint64(BLOCK_OF_KIND[kind])
            flat = values[entry, FLAT] * weights[row, FLAT]
            rare = values[entry, RARE] * weights[row, RARE]
            topical = values[entry, TOPICAL] * weights[row, TOPICAL]
            for cell in range(np.uint64(cells[row]), np.uint64(cells[row + 1])):
                if places[np.uint32(cell_topics[cell])]:
                    listed = np.uint64(places[cell_topics[cell]] - 1)
                    cover[text, listed] += word_rarity
                    for posting in range(np.uint64(cell_starts[cell]), np.uint64(cell_starts[cell + np.uint64(1)])):
                        exemplar = numbers[posting]
                        sums[listed, exemplar, block, FLAT] += flat
                        sums[listed, exemplar, block, RARE] += rare
                        sums[listed, exemplar, block, TOPICAL] += topical
        for place in range(candidates.shape[1]):
            topic = candidates[text, place]
            places[topic] = 0
            cover[text, place] /= rarity
            first = np.uint64(topic_starts[topic])
            for number in range(np.uint64(topic_starts[topic + 1] - topic_starts[topic])):
                for space in range(len(SPACES)):
                    similarity = np.float32(0)
                    for part in range(len(BLOCK_SHARES)):
                        similarity += sums[place, number, part, space] * scales[first + number, part, space]
                        sums[place, number, part, space] = 0
                    similarities[text, place, space, number] = similarity
