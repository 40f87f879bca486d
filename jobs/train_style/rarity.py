"""Weighs terms by how many artists use them, so that one artist's habits count for little."""

import numpy as np
from scipy import sparse

from ...common.runtime.arrays import Array

_POWER = 1.5  # of the usual IDF
_FEWEST_USERS, _PRIVATE = 3, 0.1  # A term of fewer users keeps this share of its weight.


def term_weights(counts: sparse.csr_array, groups: Array) -> Array:
    """An IDF in which each group of songs is one document."""
    groups = np.unique(groups, return_inverse=True)[1]
    members = sparse.csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    users = np.bincount((members @ counts).indices, minlength=counts.shape[1])
    idf = 1 + np.log((1 + members.shape[0]) / (1 + users))
    return np.asarray(idf**_POWER * np.where(users < _FEWEST_USERS, _PRIVATE, 1), np.float32)
