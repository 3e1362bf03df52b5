"""Ways to change a level. Each returns a new one, and acts on all of the level's maps."""

import itertools
import string
from collections.abc import Sequence

import numpy as np

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.level import BUILT_IN_TILES, FLOOR, GOAL, MAX_TILE_KINDS, START, Grid, Level
from gridsim.world.schema import MAX_SIDE, Cell, Tile


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        message = _("A map has 1 to {most} rows and columns, and this one would be {rows} × {cols}.")
        raise GridsimError(message.format(most=MAX_SIDE, rows=rows, cols=cols))


def blank(rows: int, cols: int) -> Level:
    """An empty room with a start at the top left and a goal at the bottom right."""
    check_size(rows, cols)
    room = Level(np.zeros((1, rows, cols), np.uint16))
    return paint(paint(room, [(rows - 1, cols - 1)], GOAL), [(0, 0)], START)


def paint(level: Level, cells: Sequence[Cell], tile: Tile) -> Level:
    """Puts `tile` on those of `cells` that are inside the map. If nothing changes, returns `level` itself."""
    inside = [cell for cell in cells if level.contains(cell)]
    if not inside:
        return level
    rows, cols = np.transpose(inside)
    painted, number = _with_tile(level, tile)
    if (level.maps[:, rows, cols] == number).all():
        return level
    maps = level.maps.copy()
    maps[:, rows, cols] = number
    return painted.replace(maps=maps)


def resize(level: Level, rows: int, cols: int) -> Level:
    """Adds floor, or cuts, at the bottom and the right. A portal whose far end is cut off becomes floor."""
    check_size(rows, cols)
    level, floor = _with_tile(level, FLOOR)
    maps = np.full((len(level.maps), rows, cols), floor, np.uint16)
    kept = level.maps[:, :rows, :cols]
    maps[:, : kept.shape[1], : kept.shape[2]] = kept
    return _with_maps(level, maps)


def with_map(level: Level, grid: Grid) -> Level:
    """Another map, of any size, under the same rules."""
    return _with_maps(level.replace(change_steps=()), grid[None])


def _with_maps(level: Level, maps: Grid) -> Level:
    resized = level.replace(maps=maps)
    legend = {key: FLOOR if tile.to and not resized.contains(tile.to) else tile for key, tile in level.legend.items()}
    return resized.replace(legend=legend)


def line(first: Cell, last: Cell) -> list[Cell]:
    """The cells from one to the other, each sharing a side with the next, so a wall along them has no gap."""
    (row, col), cells = first, [first]
    down, across = last[0] - row, last[1] - col
    while (row, col) != last:
        rows_done, cols_done = abs(row - first[0]), abs(col - first[1])
        if (2 * rows_done + 1) * abs(across) < (2 * cols_done + 1) * abs(down):
            row += 1 if down > 0 else -1
        else:
            col += 1 if across > 0 else -1
        cells.append((row, col))
    return cells


def _with_tile(level: Level, tile: Tile) -> tuple[Level, int]:
    """The level with `tile` in its legend, and its place there."""
    tiles = level.tiles
    if tile in tiles:
        return level, tiles.index(tile)
    if len(tiles) >= MAX_TILE_KINDS:
        raise GridsimError(_("A level can have at most {most} kinds of tile.").format(most=MAX_TILE_KINDS))
    # One character each, however many are needed: a map of one column has no spaces to part longer ones.
    letters = itertools.chain(string.ascii_uppercase, string.digits, map(chr, itertools.count(0x4E00)))
    symbol = next(each for each in letters if each not in level.legend and each not in BUILT_IN_TILES)
    return level.replace(legend={**level.legend, symbol: tile}), len(tiles)
