"""Searches from many nodes at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from gridsim.world.transitions import Mask

Nodes = NDArray[np.integer[Any]]


def search(graph: sparse.csr_array, sources: Nodes) -> tuple[Nodes, Nodes]:
    """Breadth first: the nodes reached, nearest first, and the node that each was reached from."""
    root = graph.shape[0]
    rows = np.append(graph.indptr, graph.indptr[-1] + len(sources)).astype(np.int32)
    columns = np.append(graph.indices, sources.astype(np.int32))
    rooted = sparse.csr_array((np.broadcast_to(1.0, len(columns)), columns, rows), shape=(root + 1, root + 1))
    order, came_from = csgraph.breadth_first_order(rooted, root)
    return order[1:], came_from[:-1]


def reached(graph: sparse.csr_array, sources: Nodes) -> Mask:
    mask = np.zeros(graph.shape[0], bool)
    mask[search(graph, sources)[0]] = True
    return mask


def reversed_graph(graph: sparse.csr_array) -> sparse.csr_array:
    return graph.T.tocsr()
