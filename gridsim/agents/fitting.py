"""Weights for given features that give values already known."""

import numpy as np

from gridsim.agents.features import Features
from gridsim.world.transitions import Floats, Mask

_MOST_FITTING_ROUNDS = 40


def fit(x: Features, table: Floats, matters: Mask) -> Floats:
    """The weights that come nearest to the table where it matters, by least squares."""
    if x.index.shape[1] == 1:  # a feature for each state, which is a table
        return table.copy()
    if not table[matters].any():
        return np.zeros((x.size, table.shape[1]))
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import lsqr

    index, value = x.index[matters].astype(np.int64), x.value[matters]
    X = csr_array((value.ravel(), index.ravel(), np.arange(len(index) + 1) * index.shape[1]), (len(index), x.size))
    return np.stack(
        [lsqr(X, q, atol=1e-12, btol=1e-12, iter_lim=_MOST_FITTING_ROUNDS)[0] for q in table[matters].T], axis=1
    )
