"""Ways to change a level. Each returns a new one, and acts on all of the level's maps."""

import functools
import itertools
import string
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.items import Item
from gridsim.world.level import BUILT_IN_TILES, FLOOR, GOAL, MAX_TILE_KINDS, START, Grid, Level
from gridsim.world.schema import MAX_SIDE, Cell, Tile
from gridsim.world.states import copy_cells

OPEN = TAKEN = ""
"""As `as_seen` gives them: the `door` of a tile that stands open, and the `key` of one whose item has gone."""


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
    return paint_where(level, tuple(np.transpose(inside)), tile) if inside else level


def paint_where(level: Level, where: Sequence[NDArray[np.intp]], tile: Tile) -> Level:
    """As `paint`, given an array of rows and one of columns."""
    painted, number = with_tile(level, tile)
    if (level.maps[:, where[0], where[1]] == number).all():
        return level
    maps = level.maps.copy()
    maps[:, where[0], where[1]] = number
    return painted.replace(maps=maps)


def connected(level: Level, stage: int, cell: Cell) -> NDArray[np.bool_]:
    """[row, col]: the cells that a flood fill from `cell` covers."""
    from scipy import ndimage

    alike = np.array([tile == level.tile_at(cell, stage) for tile in level.tiles])[level.maps[stage]]
    groups = np.zeros(alike.shape, np.int32)
    ndimage.label(alike, output=groups)
    return np.asarray(groups == groups[cell])


def resize(level: Level, rows: int, cols: int) -> Level:
    """Adds floor, or cuts, at the bottom and the right."""
    return move_edges(level, bottom=rows - level.shape[0], right=cols - level.shape[1])


def move_edges(level: Level, *, top: int = 0, right: int = 0, bottom: int = 0, left: int = 0) -> Level:
    """Adds that many rows or columns of floor at each edge, or cuts them off if the number is negative."""
    shape = level.shape[0] + top + bottom, level.shape[1] + left + right
    check_size(*shape)
    level, floor = with_tile(level, FLOOR)
    maps = np.full((len(level.maps), *shape), floor, np.uint16)
    copy_cells(level.maps, maps, (top, left))
    legend = {
        symbol: replace(tile, to=(tile.to[0] + top, tile.to[1] + left)) if tile.to else tile
        for symbol, tile in level.legend.items()
    }
    policy = None if level.policy is None else np.zeros(shape, np.uint8)
    if level.policy is not None and policy is not None:
        copy_cells(level.policy[None], policy[None], (top, left))
    origin = level.origin[0] + top, level.origin[1] + left
    return with_maps(level.replace(legend=legend, policy=policy, origin=origin), maps)


def with_map(level: Level, grid: Grid) -> Level:
    """Another map, of any size, under the same rules."""
    return with_maps(level.replace(change_steps=()), grid[None])


def with_maps(level: Level, maps: Grid) -> Level:
    """A portal whose far end is off the new maps becomes floor, and a policy of another size goes."""
    fits = level.policy is not None and level.policy.shape == maps.shape[1:]
    resized = level.replace(maps=maps, policy=level.policy if fits else None)
    legend = {key: FLOOR if tile.to and not resized.contains(tile.to) else tile for key, tile in level.legend.items()}
    return resized.replace(legend=legend)


@functools.lru_cache(maxsize=16)
def as_seen(level: Level, holding: tuple[Item, ...]) -> Level:
    """How it looks to an agent that holds these: they are gone from the map, and their doors stand open."""
    keys = {item.key for item in holding if item.key}
    legend = {symbol: _taken(tile) if tile.key in keys else tile for symbol, tile in level.legend.items()}
    legend = {symbol: replace(tile, door=OPEN) if tile.door in keys else tile for symbol, tile in legend.items()}
    level = level.replace(legend=legend) if keys else level
    for cell in (item.cell for item in holding if not item.key and level.contains(item.cell)):
        maps = level.maps.copy()
        for stage in (stage for stage in range(len(maps)) if level.tile_at(cell, stage).once):
            level, maps[stage][cell] = with_tile(level, _taken(level.tile_at(cell, stage)))
        level = level.replace(maps=maps)
    return level


def _taken(tile: Tile) -> Tile:
    return replace(tile, once=False, key=TAKEN, reward=None, noise=0.0)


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


def with_tile(level: Level, tile: Tile) -> tuple[Level, int]:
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
