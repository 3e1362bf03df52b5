"""Random mazes."""

import math
import random

import numpy as np

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world import edits
from gridsim.world.level import GOAL, START, Level
from gridsim.world.routes import suited_to_its_path

_FLOOR, _WALL = 0, 1
_SHARE_OPENED_FOR_LOOPS = 0.12


def random_maze(rows: int, cols: int, seed: int, *, loops: bool = False) -> Level:
    """A depth-first maze inside a wall, from the top left to the bottom right."""
    edits.check_size(rows, cols)
    if min(rows, cols) < 5:
        raise GridsimError(_("A maze needs at least 5 rows and 5 columns."))
    draw = random.Random(seed).random  # the one method whose results Python promises to keep
    grid = np.full((rows, cols), _WALL, np.uint16)
    unvisited = {(row, col) for row in range(1, rows - 1, 2) for col in range(1, cols - 1, 2)}
    last, trail, opened = max(unvisited), [(1, 1)], [(1, 1)]
    unvisited.remove((1, 1))
    while trail:
        row, col = trail[-1]
        ways = [cell for cell in ((row - 2, col), (row, col + 2), (row + 2, col), (row, col - 2)) if cell in unvisited]
        if ways:
            chosen = ways[int(draw() * len(ways))]
            unvisited.remove(chosen)
            trail.append(chosen)
            opened += [chosen, ((row + chosen[0]) // 2, (col + chosen[1]) // 2)]
        else:
            trail.pop()
    grid[*np.transpose(opened)] = _FLOOR
    if loops:
        inner = np.argwhere(grid[1 : last[0] + 1, 1 : last[1] + 1] == _WALL) + 1
        doors = sorted(inner[inner.sum(axis=1) % 2 == 1].tolist(), key=lambda door: draw())
        grid[*np.transpose(doors[: math.ceil(len(doors) * _SHARE_OPENED_FOR_LOOPS)])] = _FLOOR
    name = _("Maze {rows}×{cols}, seed {seed}").format(rows=rows, cols=cols, seed=seed)
    return suited_to_its_path(edits.paint(edits.paint(Level(grid[None], name=name), [(1, 1)], START), [last], GOAL))
