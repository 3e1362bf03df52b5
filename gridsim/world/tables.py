"""Reading whole [state, action] tables. Going column by column is many times faster than NumPy's reductions
over so short an axis."""

import functools

import numpy as np
from numpy.typing import NDArray

from gridsim.world.transitions import Counts, Floats, Mask

ActionSets = NDArray[np.uint8]
"""For each state, a set of actions: bit n is action n."""

RARE = 0.05
"""A cell is rarely visited if it has less than this share of the visits of the commonest."""


def best_of(table: Floats) -> Floats:
    result: Floats = functools.reduce(np.fmax, np.moveaxis(table, -1, 0))
    return result


def total_of(visits: Counts) -> Counts:
    result: Counts = functools.reduce(np.add, np.moveaxis(visits, -1, 0))
    return result


def as_sets(chosen: Mask) -> ActionSets:
    bits = (column.astype(np.uint8) << action for action, column in enumerate(np.moveaxis(chosen, -1, 0)))
    result: ActionSets = functools.reduce(np.bitwise_or, bits)
    return result


def as_mask(sets: ActionSets, actions: int) -> Mask:
    return np.stack([sets >> action & 1 == 1 for action in range(actions)], axis=-1)


def greedy_sets(q: Floats) -> ActionSets:
    """The best actions of each state. Learned values tie only when they are exactly equal."""
    return as_sets(~(q < best_of(q)[..., None]))


def near_best_sets(q: Floats) -> ActionSets:
    """The actions of each state that are best to within rounding error, as values that were worked out need."""
    return as_sets(q >= (best_of(q) - 1e-12 * best_of(np.abs(q)))[..., None])
