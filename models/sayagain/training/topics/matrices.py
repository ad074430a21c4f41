"""Between the sparse matrices of serving and those of scipy."""

import numpy as np
from scipy.sparse import csr_matrix

from sayagain.topics.sparse import Sparse


def to_scipy(matrix: Sparse) -> csr_matrix:
    return csr_matrix((matrix.values, matrix.columns, matrix.starts), (len(matrix), matrix.width), copy=True)


def from_scipy(matrix: csr_matrix) -> Sparse:
    rows = matrix.tocsr()
    rows.sort_indices()
    return Sparse(
        rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data.astype(np.float32), rows.shape[1]
    )


def by_topic(matrix: csr_matrix, labels: np.ndarray, topics: int) -> csr_matrix:
    """The sum of each topic's rows. Out-of-domain rows are left out."""
    inside = np.flatnonzero(labels >= 0)
    return csr_matrix((np.ones(len(inside), np.float32), (labels[inside], inside)), (topics, len(labels))) @ matrix


def used_columns(matrix: csr_matrix) -> tuple[csr_matrix, np.ndarray]:
    """The matrix without its empty columns, and the numbers of those that are left."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    return csr_matrix((matrix.data, columns, matrix.indptr), (matrix.shape[0], len(used))), used
