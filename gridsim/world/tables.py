"""Reading whole [state, action] tables. Going column by column is many times faster than NumPy's reductions
over so short an axis."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from gridsim.world.states import BLOCK, blocks
from gridsim.world.transitions import Counts, Floats, Mask

ActionSets = NDArray[np.uint8]
"""For each state, a set of actions: bit n is action n."""

RARE = 0.05
"""A cell is rarely visited if it has less than this share of the visits of the commonest."""

Reader = TypeVar("Reader", bound=Callable[[Any], NDArray[Any]])


def _in_blocks(read: Reader) -> Reader:
    """A large table is read several times as fast in blocks that are stored by column."""

    @functools.wraps(read)
    def read_in_blocks(table: NDArray[Any]) -> NDArray[Any]:
        if table.ndim != 2 or len(table) <= BLOCK:
            return read(table)
        return np.concatenate([read(np.asfortranarray(table[block])) for block in blocks(len(table))])

    return cast(Reader, read_in_blocks)


@_in_blocks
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


@_in_blocks
def greedy_sets(q: Floats) -> ActionSets:
    """The best actions of each state. Learned values tie only when they are exactly equal."""
    return as_sets(~(q < best_of(q)[..., None]))


@_in_blocks
def near_best_sets(q: Floats) -> ActionSets:
    """The actions of each state that are best to within rounding error, as values that were worked out need."""
    return as_sets(q >= (best_of(q) - 1e-12 * best_of(np.abs(q)))[..., None])
