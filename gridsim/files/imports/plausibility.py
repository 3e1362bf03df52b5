"""How much sense a choice of walls makes as a maze."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.files.imports.grid import SymbolGrid
from gridsim.files.imports.maze import Legend
from gridsim.world.schema import Cell
from gridsim.world.transitions import Mask


class Plausibility(NamedTuple):
    joined: float
    """The share of the floor that is in its largest piece."""
    enclosed: bool
    solvable: bool | None
    """None without both a start and a goal."""
    score: float
    """Only for comparing two readings of one grid."""


def plausibility(grid: SymbolGrid, legend: Legend) -> Plausibility:
    """A maze's floor is in one piece that reaches across it, inside a wall or else from corner to corner."""
    walls, starts, goals = (grid.where_meaning(legend, meaning) for meaning in ("wall", "start", "goal"))
    if walls.all():
        return Plausibility(0, False, None, 0)
    pieces, sizes = pieces_of(~walls)
    largest = pieces == sizes.argmax()
    joined = float(sizes.max() / sizes.sum())
    wall_share = border_of(walls).mean()
    enclosed = bool(min(walls.shape) > 2 and (wall_share >= 0.9 or (wall_share >= 2 / 3 and len(gaps(walls)) <= 2)))
    room = np.subtract(walls.shape, 2 * enclosed)
    reach = np.prod(np.minimum(1, [largest.any(axis=1).sum(), largest.any(axis=0).sum()] / room))
    solvable = bool(np.isin(pieces[goals], pieces[starts]).any()) if starts.any() and goals.any() else None
    layout = 1.5 if enclosed and sizes.max() > 2 else 1.25 if largest[0, 0] and largest[-1, -1] else 1
    return Plausibility(joined, enclosed, solvable, float(joined * reach * layout) + 2 * bool(solvable))


def pieces_of(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Each cell's connected piece, numbered from 1, and the size that goes with each number."""
    from scipy import ndimage

    pieces = np.zeros(mask.shape, np.int32)
    ndimage.label(mask, output=pieces)
    return pieces, np.bincount(pieces[mask], minlength=1)


def border_of(cells: NDArray[Any]) -> NDArray[Any]:
    """The outermost cells, clockwise from the top left."""
    if min(cells.shape) < 2:
        return cells.ravel()
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def gaps(walls: Mask) -> list[Cell]:
    """The first cell of each opening in the border, in reading order. A border that is mostly open has none."""
    is_open = ~border_of(walls)
    if min(walls.shape) < 3 or is_open.sum() > len(is_open) / 3:
        return []
    ring = border_of(np.arange(walls.size).reshape(walls.shape))
    ring, is_open = (np.roll(each, -is_open.argmin()) for each in (ring, is_open))
    stretches = np.split(ring, np.flatnonzero(np.diff(is_open)) + 1)
    return sorted(divmod(int(stretch.min()), walls.shape[1]) for stretch in stretches[1::2])
