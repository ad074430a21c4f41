"""One-against-the-rest linear SVMs, at a cost that grows with the examples and not with examples times topics."""

import warnings

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from sayagain.arrays import Ints, Singles
from sayagain.training.topics.matrices import by_topic, used_columns

GROUP = 16  # Topics that are fitted on the same rows.
KEY_FEATURES = 60  # Of a topic, by which the examples that resemble it are found.
RIVALS = 120  # Examples of other groups that each topic brings in for resembling it.
BYSTANDERS = 1000  # Examples drawn at random for each group.


def fit_svms(
    vectors: csr_matrix,
    labels: Ints,
    topics: int,
    rng: np.random.Generator,
    *,
    cost: float,
    least_weight: float = 0.0,
    most_exact: int = 0,
) -> tuple[csr_matrix, Singles]:
    """Weights by topic and feature, without those under `least_weight`, and each topic's offset.

    An SVM depends only on the examples near its hyperplane. So a group of neighbouring topics is fitted on its own
    examples, on those of other topics that resemble them most, and on a sample of the rest. While examples
    times topics is within `most_exact`, every topic is fitted on every example.
    """
    exact = topics <= GROUP or len(labels) * topics <= most_exact
    rivals = None if exact else _rivals(vectors, labels, topics)
    weights, offsets = [], np.zeros(topics, np.float32)
    for group in np.array_split(np.arange(topics), 1 if exact else -(-topics // GROUP)):
        rows = np.arange(len(labels))
        if rivals is not None:
            bystanders = rng.choice(rows, min(BYSTANDERS, len(rows)), replace=False)
            rows = np.unique(np.concatenate([rows[np.isin(labels, group)], bystanders, *(rivals[t] for t in group)]))
        near, features = used_columns(vectors[rows].astype(np.float64))
        for topic in group:
            normal, offsets[topic] = _hyperplane(near, labels[rows] == topic, cost, int(rng.integers(2**31)))
            kept = np.flatnonzero(abs(normal) > least_weight)
            weights.append(csr_matrix((normal[kept], features[kept], [0, len(kept)]), (1, vectors.shape[1])))
    return vstack(weights, "csr", np.float32), offsets


def _hyperplane(vectors: csr_matrix, own: np.ndarray, cost: float, seed: int) -> tuple[np.ndarray, float]:
    if own.all() or not own.any() or not vectors.nnz:  # There is nothing to tell apart.
        return np.zeros(vectors.shape[1]), 0.0 if own.any() else -1.0
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm = LinearSVC(C=cost, dual=True, tol=0.1, max_iter=100, random_state=seed).fit(vectors, own)
    return svm.coef_[0], float(svm.intercept_[0])


def _rivals(vectors: csr_matrix, labels: Ints, topics: int) -> list[Ints]:
    """For each topic, the other examples that have most of its key features."""
    sums = by_topic(vectors, labels, topics)
    totals = np.asarray(sums.sum(axis=0)).ravel()
    by_feature = vectors.T.tocsr()
    rivals = []
    for topic in range(topics):
        own = sums[topic]
        own.data *= np.sqrt(own.data / totals[own.indices])
        own.data[np.argsort(-own.data, kind="stable")[KEY_FEATURES:]] = 0
        own.eliminate_zeros()
        likeness = own @ by_feature
        others = labels[likeness.indices] != topic
        rivals.append(likeness.indices[others][np.argsort(-likeness.data[others], kind="stable")[:RIVALS]])
    return rivals
