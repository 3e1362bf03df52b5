"""Rectangular parts of a map: selected, lifted out, flipped and put down again."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from gridsim.world import edits
from gridsim.world.level import FLOOR, Grid, Level
from gridsim.world.schema import Cell, Tile
from gridsim.world.transitions import Mask


class Region(NamedTuple):
    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def spanning(cls, first: Cell, last: Cell) -> "Region":
        top, left = min(first[0], last[0]), min(first[1], last[1])
        return cls(top, left, abs(first[0] - last[0]) + 1, abs(first[1] - last[1]) + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        """Of the part that is not above or to the left of the map."""
        return (
            slice(max(self.top, 0), max(self.top + self.rows, 0)),
            slice(max(self.left, 0), max(self.left + self.cols, 0)),
        )

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def mask(self, shape: tuple[int, int], *, hollow: bool = False) -> Mask:
        mask = np.zeros(shape, bool)
        mask[self.slices] = True
        if hollow:
            mask[Region(self.top + 1, self.left + 1, self.rows - 2, self.cols - 2).slices] = False
        return mask


class Block(NamedTuple):
    maps: Grid
    """[map, row, col]: each cell's place in `tiles`."""
    tiles: tuple[Tile, ...]
    region: Region
    """Where it was taken from. A portal that led inside this goes on leading to the same cell of the block."""


def copy(level: Level, region: Region) -> Block:
    used, maps = np.unique(level.maps[:, *region.slices], return_inverse=True)
    return Block(maps.astype(np.uint16), tuple(level.tiles[number] for number in used), region)


def erase(level: Level, region: Region) -> Level:
    return edits.paint_where(level, np.nonzero(region.mask(level.shape)), FLOOR)


def flip(block: Block, axis: Literal[0, 1]) -> Block:
    """Top to bottom for axis 0, and left to right for 1. Wind and portals are mirrored too."""
    first, count = block.region[axis], block.region[2 + axis]

    def mirrored(cell: Cell) -> Cell:
        across = 2 * first + count - 1 - cell[axis]
        return (cell[0], across) if axis else (across, cell[1])

    winds = ((tile.wind[0], -tile.wind[1]) if axis else (-tile.wind[0], tile.wind[1]) for tile in block.tiles)
    tiles = (
        replace(_redirected(tile, block.region, mirrored), wind=wind)
        for tile, wind in zip(block.tiles, winds, strict=True)
    )
    return block._replace(maps=np.flip(block.maps, axis + 1), tiles=tuple(tiles))


def paste(level: Level, block: Block, corner: Cell) -> Level:
    """With the block's top left at `corner`, which is in the map. What falls outside the map is left off."""
    down, across = corner[0] - block.region.top, corner[1] - block.region.left
    numbers = []
    for tile in block.tiles:
        level, number = edits.with_tile(
            level, _redirected(tile, block.region, lambda to: (to[0] + down, to[1] + across))
        )
        numbers.append(number)
    maps = level.maps.copy()
    target = maps[:, *block.region._replace(top=corner[0], left=corner[1]).slices]
    source = block.maps if len(block.maps) == len(maps) else block.maps[:1]
    target[:] = np.array(numbers, np.uint16)[source[:, : target.shape[1], : target.shape[2]]]
    return edits.with_maps(level, maps)


def _redirected(tile: Tile, inside: Region, move: Callable[[Cell], Cell]) -> Tile:
    return replace(tile, to=move(tile.to)) if tile.to and inside.contains(tile.to) else tile
