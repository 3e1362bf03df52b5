"""What was learned in one world, as it stands after an edit that numbers the states anew."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.world.schema import Cell
from gridsim.world.states import copy_cells
from gridsim.world.transitions import Counts, World


def same_states(old: World, new: World, shift: Cell) -> bool:
    """Whether every state and action has the same number in both. `shift` is how far each cell has moved."""
    alike = (old.space, old.actions, shift) == (new.space, new.actions, (0, 0))
    return alike and np.array_equal(old.item_ids, new.item_ids)


def carried_over(
    source: NDArray[Any], old: World, target: NDArray[Any], new: World, shift: Cell, visits: Counts
) -> NDArray[Any]:
    """Fills what it can of `target` from `source`, both [state, ...], and returns it.

    A new item starts the same with and without it. For one that has gone, each cell keeps whichever of the two states
    had more of the old `visits`.
    """
    grids: NDArray[Any] = old.space.as_grids(source)
    counts: NDArray[Any] = old.space.as_grids(visits)
    bits = _new_bits(old, new, shift)
    for gone in reversed([bit for bit, each in enumerate(bits) if each is None]):
        pairs, tries = (each.reshape(-1, 2, 1 << gone, *each.shape[1:]) for each in (grids, counts))
        mostly_held = np.asarray(tries[:, 1].sum(axis=-1) > tries[:, 0].sum(axis=-1))
        chosen = mostly_held.reshape(*mostly_held.shape, *[1] * (source.ndim - 1))
        grids = np.where(chosen, pairs[:, 1], pairs[:, 0]).reshape(-1, *grids.shape[1:])
        counts = np.maximum(tries[:, 1], tries[:, 0]).reshape(-1, *counts.shape[1:])
    sets, kept = np.arange(new.space.sets), [each for each in bits if each is not None]
    sources = sum(((sets >> bit & 1) << place for place, bit in enumerate(kept)), np.zeros_like(sets))
    copy_cells(grids[sources] if new.space.items else grids, new.space.as_grids(target), shift)
    return target


def state_after(state: int, old: World, new: World, shift: Cell) -> int | None:
    """None if its cell has been cut off."""
    (row, col), collected = old.space.decode(state), old.space.collected(state)
    kept = sum(
        1 << bit for place, bit in enumerate(_new_bits(old, new, shift)) if bit is not None and collected >> place & 1
    )
    cell = row + shift[0], col + shift[1]
    return new.space.encode(cell, kept) if new.space.contains(cell) else None


def _new_bits(old: World, new: World, shift: Cell) -> list[int | None]:
    """For each old item."""
    bits = {tuple(each): bit for bit, each in enumerate(new.item_ids.tolist())}
    return [
        bits.get((0, 0, name) if name else (row + shift[0], col + shift[1], 0))
        for row, col, name in old.item_ids.tolist()
    ]
